"""Setting up a position, to play or to study."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.message import Message

from krgle.play.controllers.setup import SetupController
from krgle.play.destination import OpenGame
from krgle.play.session import Session
from krgle.rules import Game, Rules
from krgle.text.language import N_, _
from krgle.tui.context import Context
from krgle.tui.keys import key
from krgle.tui.screens.base import MENU_KEY, BaseScreen, Open, bindings_for
from krgle.tui.screens.dialogs import Confirmation
from krgle.tui.screens.study import StudyScreen
from krgle.tui.widgets.controls import KeyList
from krgle.tui.widgets.table import TABLE_CSS, Table


class SetupScreen(BaseScreen):
    CSS_PATH = TABLE_CSS
    AUTO_FOCUS = "Board"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("t", "change_side", N_("side"), N_("Change the side to move")),
        key("u", "reset", N_("reset"), N_("Back to the usual start")),
        key("p", "play", N_("play"), N_("Play from here")),
        key("s", "study", N_("study"), N_("Study it")),
        MENU_KEY,
    ]

    @dataclass
    class Studied(Message):
        """Tells the app of a game whose comments must be saved before leaving."""

        session: Session

    def __init__(self, context: Context, rules: Rules, seat: Callable[[Game], Session]) -> None:
        super().__init__(context)
        self.controller = SetupController(rules, seat)
        keys = KeyList(context.look.styles, bindings_for(self, *self.footer_actions()[:-1]))
        self.table = Table(context, self.controller, lambda _view: None, keys)
        self.table.rows_wanted = 4

    @property
    def rules(self) -> Rules:
        return self.controller.rules

    def compose_content(self) -> ComposeResult:
        yield self.table

    def footer_actions(self) -> list[str]:
        return ["change_side", "reset", "play", "study", "app.menu"]

    def fit(self, width: int, height: int) -> None:
        self.table.fit(width, height)

    def question_before_leaving(self) -> str:
        return _("Leave this position? It is not kept.") if self.controller.has_unused_work else ""

    def on_table_closed(self) -> None:
        self.controller.is_closed = False
        if question := self.question_before_leaving():
            self.app.push_screen(Confirmation(self.context, question), self._leave)
        else:
            self.dismiss()

    def _leave(self, is_confirmed: bool | None) -> None:
        if is_confirmed:
            self.dismiss()

    def action_change_side(self) -> None:
        self.table.tell(self.controller.change_side)

    def action_reset(self) -> None:
        self.table.tell(self.controller.reset)

    def action_play(self) -> None:
        if session := self.controller.play():
            self.post_message(Open(OpenGame(session)))
        self.table.show()

    def action_study(self) -> None:
        if session := self.controller.studied:
            self.post_message(self.Studied(session))
            self.app.push_screen(StudyScreen(self.context, session, session.game.turn_count))
