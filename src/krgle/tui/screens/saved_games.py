"""Every saved game, with its board."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from krgle.play.controllers.saved import SavedGamesController
from krgle.play.destination import OpenGame
from krgle.play.session import Session
from krgle.records.writer import write_shared
from krgle.text.language import N_, _
from krgle.tui.context import Context
from krgle.tui.keys import key
from krgle.tui.screens.base import MENU_KEY, BaseScreen, Open
from krgle.tui.screens.dialogs import Confirmation
from krgle.tui.screens.sharing import ExportDialog
from krgle.tui.widgets.game_list import GameList
from krgle.tui.widgets.table import TABLE_CSS, Table


class SavedGamesScreen(BaseScreen):
    CSS_PATH = TABLE_CSS
    AUTO_FOCUS = "GameList"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "open", N_("open"), N_("Continue the game, or replay it if it is over")),
        key("l", "review", N_("review"), N_("Review: what decided it?")),
        key("e", "export", N_("export"), N_("Export it to a file")),
        key("d,delete", "delete", N_("delete"), N_("Delete it")),
        key("escape", "app.menu", N_("menu"), N_("Back to the menu")),
        MENU_KEY,
    ]

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.controller = SavedGamesController()
        self._list = GameList(self.controller, context.look)
        self.table = Table(context, self.controller, lambda _view: self._list.show(), self._list)
        self.table.board.can_focus = False

    def compose_content(self) -> ComposeResult:
        yield self.table

    def footer_actions(self) -> list[str]:
        return ["open", "review", "export", "delete", "app.menu"]

    def fit(self, width: int, height: int) -> None:
        table = self.table
        table.fit(width, height)
        # Where there is room for only one of them, the list matters more.
        table.board.display, table.panel.display = table.panel.display, True

    def on_game_list_moved(self) -> None:
        self.table.show()

    def on_game_list_opened(self) -> None:
        self.action_open()

    def action_open(self, with_review: bool = False) -> None:
        if saved := self.controller.read_chosen():
            session = Session.from_saved(saved, is_replay=with_review)
            self.post_message(Open(OpenGame(session, with_review=with_review)))
        self.table.show()

    def action_review(self) -> None:
        self.action_open(with_review=True)

    def action_export(self) -> None:
        if saved := self.controller.read_chosen():
            self.app.push_screen(
                ExportDialog(self.context, write_shared(saved.record), saved.path),
                lambda report: self.table.tell(self.controller.say, report) if report else None,
            )
        self.table.show()

    def action_delete(self) -> None:
        if self.controller.names:
            self.app.push_screen(
                Confirmation(self.context, _("Delete this game for good?")),
                lambda yes: self.table.tell(self.controller.delete) if yes else None,
            )
