"""Every saved game, with its board."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from krgle.play.session import Session
from krgle.records.record import RecordError
from krgle.records.saved import DamagedFile, SavedGame, load_saved, saved_names
from krgle.records.writer import write_shared
from krgle.rules import START
from krgle.text.events import describe_outcome, describe_turn
from krgle.text.files import describe_damage, disk_trouble, record_summary
from krgle.text.language import N_, _
from krgle.text.terms import refusal
from krgle.tui.drawing.scene import Scene, history_scene
from krgle.tui.keys import key
from krgle.tui.screens.base import Context, OpenGame
from krgle.tui.screens.dialogs import Confirmation, ExportDialog
from krgle.tui.screens.table import Line, TableScreen
from krgle.tui.widgets.controls import Label
from krgle.tui.widgets.game_list import GameList


class SavedGamesScreen(TableScreen):
    AUTO_FOCUS = "GameList"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "open", N_("open"), N_("Continue the game, or replay it if it is over")),
        key("l", "review", N_("review"), N_("Review: what decided it?")),
        key("e", "export", N_("export"), N_("Export it to a file")),
        key("d,delete", "delete", N_("delete"), N_("Delete it")),
        key("escape", "app.menu", N_("menu"), N_("Back to the menu")),
    ]

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.board.can_focus = False
        self._heading = Label(id="list-heading")
        self._when_empty: Line = _("No games yet. Every game you play is saved here."), ""
        try:
            names = saved_names()
        except RecordError as error:
            names, self._when_empty = [], (refusal(error), self.text_styles.problem)
        self._list = GameList(names, context.look)

    def compose_panel(self) -> ComposeResult:
        yield from (self._heading, self._list)

    def footer_actions(self) -> list[str]:
        return ["open", "review", "export", "delete", "app.menu"]

    def fit(self, width: int, height: int) -> None:
        super().fit(width, height)
        # Where there is room for only one of them, the list matters more.
        self.board.display, self.panel.display = self.panel.display, True

    def show(self) -> None:
        saved, count = self._list.current, len(self._list.names)
        place = f" ({self._list.index + 1}/{count})" if count else ""
        self._heading.show((_("Saved games") + place, self.text_styles.strong))
        scene, lines = Scene(START), [self._when_empty]
        if isinstance(saved, DamagedFile):
            lines = [(describe_damage(saved), self.text_styles.problem)]
        elif saved:
            game = saved.record.game
            scene = history_scene(game, game.turn_count)
            lines = [(record_summary(saved.record, 20), self.text_styles.strong)]
            if game.outcome:
                lines.append((describe_outcome(game, game.outcome), ""))
            elif game.turn_count:
                lines.append((describe_turn(game, game.turn_count - 1), ""))
        self.board.show(scene)
        self.prompt.show(*([self.notice] if self.notice else lines))

    def on_game_list_moved(self) -> None:
        self.notice = None
        self.show()

    def on_game_list_opened(self) -> None:
        self.action_open()

    def action_open(self) -> None:
        if saved := self._reread():
            self.post_message(OpenGame(Session.from_saved(saved)))

    def action_review(self) -> None:
        if saved := self._reread():
            self.post_message(OpenGame(Session.from_saved(saved, is_replay=True), "", True))

    def action_export(self) -> None:
        if saved := self._reread():
            dialog = ExportDialog(self.context, write_shared(saved.record), saved.path)
            self.app.push_screen(dialog, lambda report: self.say(report) if report else None)

    def action_delete(self) -> None:
        if self._list.current:
            self.app.push_screen(
                Confirmation(self.context, _("Delete this game for good?")), self._delete
            )

    def _reread(self) -> SavedGame | None:
        """Another running copy may have played on since the row was drawn."""
        saved = self._list.current and load_saved(self._list.current.path.name)
        if isinstance(saved, DamagedFile):
            self.complain(describe_damage(saved))
            return None
        return saved

    def _delete(self, is_confirmed: bool | None) -> None:
        if not (is_confirmed and self._list.current):
            return
        try:
            self._list.current.path.unlink(missing_ok=True)
        except OSError as error:
            self.complain(_("Not deleted: {cause}.").format(cause=disk_trouble(error)))
        else:
            self._list.drop_current()
