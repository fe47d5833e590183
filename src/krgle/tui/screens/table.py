"""The base of every screen that has a board: it passes keys on to one controller."""

from collections.abc import Callable
from typing import Generic, TypeVar

from textual.app import ComposeResult
from textual.geometry import Region
from textual.widget import Widget

from krgle.play.controllers.base import Controller, Departure, View
from krgle.play.controllers.session import SessionController
from krgle.play.destination import OpenGame, Page
from krgle.play.new_game import NewGame
from krgle.play.session import Session
from krgle.rules import Rules
from krgle.text.language import N_
from krgle.tui.context import Context
from krgle.tui.keys import key
from krgle.tui.screens.base import BaseScreen, Open
from krgle.tui.screens.dialogs import Confirmation
from krgle.tui.widgets.table import Table

Flow = TypeVar("Flow", bound=Controller)
NEW_TERMS_KEY = key("z", "new_terms", N_("new terms"), N_("Rematch on new terms"))


class TableScreen(BaseScreen, Generic[Flow]):
    CSS_PATH = "../styles/table.tcss"
    AUTO_FOCUS = "Board"

    def __init__(self, context: Context, controller: Flow, *panel: Widget) -> None:
        super().__init__(context)
        self.controller = controller
        self.table = Table(context, controller, self.show_panel, *panel)

    @property
    def rules(self) -> Rules:
        return self.controller.rules or super().rules

    @property
    def session(self) -> Session | None:
        return self.controller.session

    def question_before_leaving(self) -> str:
        return self.controller.question_before_leaving()

    def compose_content(self) -> ComposeResult:
        yield self.table

    def fit(self, width: int, height: int) -> None:
        self.table.fit(width, height)

    def dialog_place(self) -> Region:
        return self.table.panel_region if self.table.panel.display else Region()

    def show_panel(self, view: View) -> None:
        """Brings the widgets between the cards up to date."""

    def tell(self, command: Callable[..., object], *arguments: object) -> None:
        """Tells the controller what the player did. If that answers with a game, opens it."""
        answer = command(*arguments)
        if isinstance(answer, Session):
            self.post_message(Open(OpenGame(answer)))
        elif isinstance(answer, Departure):
            self.app.push_screen(
                Confirmation(self.context, answer.question),
                lambda yes: self.tell(answer.go) if yes else None,
            )
        self.table.show()

    def say(self, report: str | None) -> None:
        """Shows a dialog's report, if it made one."""
        if report:
            self.tell(self.controller.say, report)

    def action_tell(self, command: str) -> None:
        self.tell(getattr(self.controller, command))

    def action_new_terms(self) -> None:
        from krgle.tui.screens.house_rules import NextGame

        controller = self.controller
        if not isinstance(controller, SessionController):
            return

        def accept(terms: NewGame | None) -> None:
            if terms:
                self.tell(controller.accept_terms, terms, self.context.settings)

        if proposal := controller.propose_terms():
            self.app.push_screen(NextGame(self.context, proposal), accept)
        self.table.show()

    def on_table_closed(self) -> None:
        self.controller.is_closed = False
        # The first of the stack is Textual's own.
        if self is self.app.screen_stack[1]:
            self.post_message(Open(Page.MENU))
        elif question := self.controller.question_before_closing():
            self.app.push_screen(Confirmation(self.context, question), self._close)
        else:
            self._close(True)

    def _close(self, is_confirmed: bool | None) -> None:
        if is_confirmed:
            self.dismiss()
