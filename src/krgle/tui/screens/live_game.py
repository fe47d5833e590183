"""A game in play."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from krgle.opponent.levels import Level
from krgle.play.controllers.base import View
from krgle.play.controllers.game import GameController
from krgle.play.destination import OpenGame
from krgle.play.session import Session
from krgle.rules import Pattern, Rules, Side
from krgle.rules.outcome import Ending
from krgle.text.language import N_, _
from krgle.text.prompts import ending_offer
from krgle.tui.context import Context
from krgle.tui.keys import key
from krgle.tui.screens.base import MENU_KEY, BaseScreen, Open, bindings_for
from krgle.tui.screens.dialogs import Confirmation, Question
from krgle.tui.screens.house_rules import PatternPicker
from krgle.tui.screens.sharing import SHARE_KEY, share
from krgle.tui.widgets.controls import KeyList
from krgle.tui.widgets.move_list import MoveList
from krgle.tui.widgets.table import TABLE_CSS, Table

_TICK_SECONDS = 0.2
_NEXT_STEPS = ("rematch", "new_pattern", "review", "share", "app.menu")


class LiveGameScreen(BaseScreen):
    CSS_PATH = TABLE_CSS
    AUTO_FOCUS = "Board"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("u", "undo", N_("undo"), N_("Take a turn back")),
        key("r", "redo", N_("redo"), N_("Make an undone turn again")),
        key("t", "hint", N_("hint"), N_("Suggest a turn, and say why")),
        key("o", "end_game", N_("end game"), N_("Resign, agree a draw or count points")),
        key("pageup,left_square_bracket", "look_back", help=N_("Look back over the game")),
        key("l", "review", N_("review"), N_("Review: what decided it?")),
        key("w", "coach", N_("coach"), N_("Whom the coach warns: both sides, one or neither")),
        key("p", "pause", N_("pause"), N_("Stop or start the clock, if there is one")),
        key("x", "climb", help=N_("Next level, sides swapped")),
        key("home", "look_at(0)", help=N_("Look at the start")),
        key("left,up", "look_back_once_over"),
        SHARE_KEY,
        key("n", "rematch", N_("rematch"), N_("Rematch, sides swapped")),
        key("z", "new_pattern", help=N_("Rematch on a new pattern")),
        MENU_KEY,
    ]

    def __init__(self, context: Context, session: Session, warning: str = "") -> None:
        super().__init__(context)
        self.session, look = session, context.look
        is_paced = self.app.animation_level != "none"
        self.controller = GameController(session, context.settings, warning, is_paced)
        self._moves = MoveList(look)
        self._next_steps = KeyList(look.styles, id="next-steps")
        self.table = Table(
            context, self.controller, self._show_panel, self._next_steps, self._moves
        )
        self.table.board.is_cursor_shown = not session.game.turn_count

    @property
    def rules(self) -> Rules:
        return self.session.game.rules

    def compose_content(self) -> ComposeResult:
        yield self.table

    def footer_actions(self) -> list[str]:
        if self.session.game.outcome:
            return ["rematch", "review", "undo", "app.menu"]
        redo = ["redo"] if self.session.record.undone else []
        pause = ["pause"] if self.session.timekeeper.is_timed else []
        return ["undo", *redo, "hint", "end_game", "coach", *pause, "app.menu"]

    def footer_labels(self) -> dict[str, str]:
        coached = self.controller.coached
        if len(coached.sides) == 1:
            return {"coach": _("coach: {side}").format(side=self.session.names[coached.sides[0]])}
        return {"coach": _("coach: both") if coached.sides else _("coach: off")}

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "climb":
            return self.controller.next_level is not None
        return action not in ("look_back_once_over", "new_pattern") or not self.session.is_live

    def fit(self, width: int, height: int) -> None:
        self.controller.set_hidden(self.is_too_small or not self.is_active)
        self.table.fit(width, height)

    def on_mount(self) -> None:
        self.set_interval(_TICK_SECONDS, self._tick)

    def on_screen_resume(self) -> None:
        self.table.tell(self.controller.set_hidden, self.is_too_small)

    def on_screen_suspend(self) -> None:
        self.table.tell(self.controller.set_hidden, True)

    def on_move_list_clicked(self, message: MoveList.Clicked) -> None:
        self.action_look_at(message.turn_count)

    def action_undo(self) -> None:
        self.table.tell(self.controller.undo)

    def action_redo(self) -> None:
        self.table.tell(self.controller.redo)

    def action_hint(self) -> None:
        self.table.tell(self.controller.hint)

    def action_coach(self) -> None:
        self.table.tell(self.controller.set_coach)

    def action_pause(self) -> None:
        self.table.tell(self.controller.set_paused)

    def action_rematch(self, level: Level | None = None, pattern: Pattern | None = None) -> None:
        if session := self.controller.rematch(level, pattern):
            self.post_message(Open(OpenGame(session)))
        self.table.show()

    def action_new_pattern(self) -> None:
        picker = self.session.names[self.controller.pattern_picker]
        self.app.push_screen(
            PatternPicker(
                self.context,
                _("{side}, pick the next pattern").format(side=picker),
                self.rules.pattern,
            ),
            lambda pattern: self.action_rematch(pattern=pattern) if pattern else None,
        )

    def action_climb(self) -> None:
        self.action_rematch(self.controller.next_level)

    def action_share(self) -> None:
        record, position = self.session.shared_text, self.session.game.position
        report = partial(self.table.tell, self.controller.say)
        share(self.app, self.context, record, None, position, report)

    def action_look_back(self) -> None:
        self.action_look_at(self.session.game.turn_count - 1)

    action_look_back_once_over = action_look_back

    def action_look_at(self, turn_count: int) -> None:
        if 0 <= turn_count < self.session.game.turn_count:
            self._study(turn_count)

    def action_review(self) -> None:
        self._study(self.session.game.turn_count, with_review=True)

    def action_end_game(self) -> None:
        game, with_computer = self.session.game, bool(self.session.computer)
        if endings := self.controller.endings:
            offers = [
                ending_offer(game, *ending, self.session.names, with_computer) for ending in endings
            ]
            self.app.push_screen(
                Question(self.context, _("End the game?"), offers),
                lambda answer: None if answer is None else self._confirm(*endings[answer]),
            )

    def _confirm(self, ending: Ending, side: Side) -> None:
        if question := self.controller.propose(ending, side):
            self.app.push_screen(
                Confirmation(self.context, question),
                lambda yes: self.table.tell(self.controller.end, ending, side) if yes else None,
            )
        self.table.show()

    def _study(self, turn_count: int, with_review: bool = False) -> None:
        from krgle.tui.screens.study import StudyScreen

        self.app.push_screen(StudyScreen(self.context, self.session, turn_count, with_review))

    def _tick(self) -> None:
        if self.controller.tick() or self._is_shown_unsaved or self.session.timekeeper.is_running:
            self.table.show()

    def _show_panel(self, _view: View) -> None:
        session, game = self.session, self.session.game
        self._is_shown_unsaved = session.save_error is not None
        self._moves.show(session.record, game.turn_count)
        self._next_steps.display, self._moves.display = not session.is_live, session.is_live
        self.table.rows_wanted = 2 if session.is_live else len(_NEXT_STEPS) + 1
        if not session.is_live:
            climb = ["climb"] if self.controller.next_level else []
            self._next_steps.show_keys(bindings_for(self, *climb, *_NEXT_STEPS))
        self.show_footer()
