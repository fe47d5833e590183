"""Every saved game, with a preview."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical

from krgle.play.language import _
from krgle.play.session import Session
from krgle.play.wording.events import outcome_told, turn_told
from krgle.play.wording.files import damage_told, disk_trouble
from krgle.play.wording.terms import refusal
from krgle.records.record import RecordError
from krgle.records.saved import DamagedFile, SavedGame, load_saved, saved_names
from krgle.tui.drawing.board import BoardLayout
from krgle.tui.drawing.scene import history_scene
from krgle.tui.host import on_keys
from krgle.tui.screens.base import FullScreen
from krgle.tui.screens.export import ExportDialog
from krgle.tui.screens.question import confirmation
from krgle.tui.widgets.board import Board
from krgle.tui.widgets.game_list import GameList
from krgle.tui.widgets.key_bar import Command, KeyBar
from krgle.tui.widgets.prompt import Line, Prompt
from krgle.tui.widgets.text import Text

_LIST_WIDTH, _NARROWEST_LIST = 48, 36
_ROWS_AROUND = 5


class SavedGamesScreen(FullScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        on_keys("up", "move_by(-1)"),
        on_keys("down", "move_by(1)"),
        on_keys("pageup", "page_by(-1)"),
        on_keys("pagedown", "page_by(1)"),
        on_keys("home", "move_to_edge(False)"),
        on_keys("end", "move_to_edge(True)"),
        on_keys("enter", "open"),
        on_keys("e", "export"),
        on_keys("d,delete", "delete"),
        on_keys("escape,m", "app.menu"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._when_empty = Line(_("No games yet. Every game you play is saved here."))
        try:
            self._list = GameList(saved_names())
        except RecordError as error:
            self._list, self._when_empty = GameList([]), Line(refusal(error), "problem")
        self._heading = Text(ink="accent", classes="heading")
        self._preview, self._prompt = Board(), Prompt()

    def compose_content(self) -> ComposeResult:
        self.on_resize()
        self.on_game_list_moved()
        with Vertical(id="saved"):
            yield self._heading
            yield Horizontal(self._list, self._preview, id="top")
            yield self._prompt
            yield KeyBar(
                [
                    Command("Enter", _("open"), "open"),
                    Command("e", _("export"), "export"),
                    Command("d", _("delete"), "delete"),
                    Command("Esc", _("menu"), "app.menu"),
                    Command("q", _("quit"), "app.quit"),
                ]
            )

    def on_resize(self) -> None:
        width, height = self.app.size
        self._preview.display = width >= _NARROWEST_LIST + BoardLayout(1).width
        self._preview.fit(width - _LIST_WIDTH - 1, height - _ROWS_AROUND)

    def on_game_list_moved(self) -> None:
        saved, count = self._list.current, len(self._list.names)
        place = f" ({self._list.index + 1}/{count})" if count else ""
        self._heading.show(_("Saved games") + place)
        scene, detail = None, self._when_empty
        if isinstance(saved, DamagedFile):
            detail = Line(damage_told(saved), "problem")
        elif saved:
            game = saved.record.game
            scene = history_scene(game, game.turn_count)
            count = game.turn_count
            detail = Line(turn_told(game, count - 1) if count else "")
            if game.outcome:
                detail = Line(outcome_told(game, game.outcome))
        self._preview.show(scene)
        self._prompt.show(detail, Line())

    def on_game_list_opened(self) -> None:
        if self.is_on_top:
            self.action_open()

    def action_move_by(self, games: int) -> None:
        self._list.move_to(self._list.index + games)

    def action_page_by(self, pages: int) -> None:
        self.action_move_by(pages * self._list.page)

    def action_move_to_edge(self, last: bool) -> None:
        self._list.move_to(len(self._list.names) if last else 0)

    def action_open(self) -> None:
        if saved := self._reread():
            self.host.play(Session.from_saved(saved))

    def action_export(self) -> None:
        if saved := self._reread():
            self.app.push_screen(ExportDialog(saved.text, self._say, saved.path))

    def action_delete(self) -> None:
        if saved := self._list.current:
            question = _("Delete this game for good?")
            self.app.push_screen(confirmation(question, partial(self._delete, saved)))

    def _reread(self) -> SavedGame | None:
        """Another running copy may have played on since the row was drawn."""
        saved = self._list.current and load_saved(self._list.current.path.name)
        if isinstance(saved, DamagedFile):
            self._say(damage_told(saved), "problem")
            return None
        return saved

    def _delete(self, saved: SavedGame | DamagedFile) -> None:
        try:
            saved.path.unlink(missing_ok=True)
        except OSError as error:
            self._say(_("Not deleted: {cause}.").format(cause=disk_trouble(error)), "problem")
        else:
            self._list.drop_current()

    def _say(self, text: str, ink: str = "accent") -> None:
        self._prompt.show(Line(text, ink), Line())
