"""What playing a game and looking through it have in common: its panel, its news and sharing it."""

import math
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content

from krgle.play.session import Session
from krgle.records.files import LARGEST_FILE
from krgle.records.record import Record
from krgle.rules import PASS, Game
from krgle.text import status
from krgle.text.events import (
    change_of_lead,
    describe_outcome,
    describe_turn,
    describe_turn_briefly,
    finish_called,
    player_name,
)
from krgle.text.language import N_, _
from krgle.tui.drawing.scene import Scene
from krgle.tui.keys import key
from krgle.tui.screens.base import Context, OpenGame
from krgle.tui.screens.dialogs import ExportDialog, Question
from krgle.tui.screens.table import EntryScreen, Line
from krgle.tui.widgets.controls import Label
from krgle.tui.widgets.move_list import MoveList
from krgle.tui.widgets.scoreboard import Scoreboard

_LONGEST_NAME = 24


class GameScreen(EntryScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("s", "share", N_("share"), N_("Export or copy the game")),
        key("n", "rematch", N_("rematch"), N_("Rematch, sides swapped")),
    ]

    def __init__(self, context: Context, session: Session) -> None:
        super().__init__(context, session.game)
        self.session = session
        self.scoreboard = Scoreboard(session, context.look)
        self.aside, self.move_list = Label(id="aside"), MoveList(context.look)

    @property
    def shared_text(self) -> str:
        return self.session.shared_text

    def fit(self, width: int, height: int) -> None:
        super().fit(width, height)
        self.scoreboard.fit(self.panel_width, self.board.geometry.tile_height)

    def show_game(self, scene: Scene, record: Record, turn_count: int) -> None:
        self.board.show(scene)
        self.scoreboard.show(record.game, turn_count, scene.position, self.context.look)
        self.move_list.show(record, turn_count)

    def show_prompt(self, *lines: Line | Content) -> None:
        """News, instruction and advice. If they will not fit, the last goes to the panel."""
        shown = [line for line in map(Content.assemble, lines) if line]
        spilt: list[Content] = []
        while len(shown) > 2 and self._rows_for(shown) > self.prompt_height:
            if self.panel.display:
                spilt.insert(0, shown.pop())
            else:
                del shown[0 if self.entry.previous or self.board.typed_file else 1]
        self.aside.show(*spilt)
        self.aside.display = bool(spilt)
        self.prompt.show(*shown)

    def _rows_for(self, lines: list[Content]) -> int:
        return sum(math.ceil(len(line) / max(1, self.prompt_width)) for line in lines)

    def news(self, game: Game, turn_count: int) -> Line:
        """What has just happened at this point of the game. Nothing else takes its line."""
        is_latest = turn_count == game.turn_count
        if is_latest and (outcome := game.outcome):
            name = player_name(self.session, outcome.winner) if outcome.winner else ""
            return (
                f" {describe_outcome(game, outcome, name[:_LONGEST_NAME])} ",
                self.text_styles.banner,
            )
        if is_latest and game.is_finish_just_called:
            return finish_called(game), self.text_styles.accent
        if not turn_count:
            return status.goal(game.rules, _("the pale circles"))[0], ""
        lead = change_of_lead(game, turn_count)
        text = f"{describe_turn(game, turn_count - 1)} {lead}".strip()
        if len(text) > self.prompt_width:
            text = f"{describe_turn_briefly(game, turn_count - 1)} {lead}"
        return text, self.text_styles.accent if lead or game.turns[turn_count - 1] == PASS else ""

    def action_rematch(self) -> None:
        if self.session.game.outcome:
            self.post_message(OpenGame(self.session.rematch()))
        else:
            self.complain(_("A rematch follows the end of this game. For a new game, press m."))

    def action_share(self) -> None:
        offers = [_("Export it to a file"), _("Copy its record"), _("Copy this position")]
        self.app.push_screen(Question(self.context, _("Share the game"), offers), self._share)

    def _share(self, answer: int | None) -> None:
        text = self.shared_text
        if answer == 0:
            source = self.session.source
            dialog = ExportDialog(self.context, text, source.path if source else None)
            self.app.push_screen(dialog, lambda report: self.say(report) if report else None)
        elif answer == 1 and len(text.encode()) > LARGEST_FILE:
            self.complain(
                _("Not exported: {cause}.").format(cause=_("a record cannot be over 1 MB"))
            )
        elif answer:
            self.app.copy_to_clipboard(text if answer == 1 else str(self.game.position))
            self.say(_("Sent to the clipboard. If your terminal blocks that, export instead."))
