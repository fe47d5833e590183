"""Every saved game, with its board."""

from typing import ClassVar

from textual.binding import BindingType

from krgle.play.controllers.base import View
from krgle.play.controllers.saved import SavedGamesController
from krgle.text.language import N_, _
from krgle.tui.context import Context
from krgle.tui.keys import command, key
from krgle.tui.screens.base import MENU_KEY
from krgle.tui.screens.dialogs import Confirmation
from krgle.tui.screens.sharing import ExportDialog
from krgle.tui.screens.table import TableScreen
from krgle.tui.widgets.game_list import GameList


class SavedGamesScreen(TableScreen[SavedGamesController]):
    AUTO_FOCUS = "GameList"
    BINDINGS: ClassVar[list[BindingType]] = [
        command("enter", SavedGamesController.open, N_("open"), N_("Go back to the game")),
        key("l", "review", N_("review"), N_("Review: what decided it?")),
        key("e", "export", N_("export"), N_("Export it to a file")),
        key("d,delete", "delete", N_("delete"), N_("Delete it")),
        key("escape", "app.menu", N_("menu"), N_("Back to the menu")),
        MENU_KEY,
    ]

    def __init__(self, context: Context) -> None:
        controller = SavedGamesController(context.last_chosen)
        self._list = GameList(controller, context.look)
        super().__init__(context, controller, self._list)
        self.table.board.can_focus = False

    def show_panel(self, view: View) -> None:
        self._list.show()
        if self.controller.names:
            self.context.last_chosen = self.controller.names[self.controller.index]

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
        self.tell(self.controller.open)

    def action_review(self) -> None:
        from krgle.play.controllers.review import ReviewController
        from krgle.tui.screens.study import StudyScreen

        if session := self.controller.open():
            study = ReviewController(session, 0)
            study.review()
            self.app.push_screen(StudyScreen(self.context, study))
        self.table.show()

    def action_export(self) -> None:
        if session := self.controller.open():
            dialog = ExportDialog(self.context, session, session.shared_text)
            self.app.push_screen(dialog, self.say)
        self.table.show()

    def action_delete(self) -> None:
        if self.controller.names:
            self.app.push_screen(
                Confirmation(self.context, _("Delete this game for good?")),
                lambda yes: self.tell(self.controller.delete) if yes else None,
            )
