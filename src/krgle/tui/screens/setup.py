"""Setting up a position, to play or to study."""

from typing import ClassVar

from textual.binding import BindingType

from krgle.play.controllers.setup import SetupController
from krgle.play.new_game import NewGame
from krgle.text.language import N_
from krgle.tui.context import Context
from krgle.tui.keys import command, key
from krgle.tui.screens.base import MENU_KEY, bindings_for
from krgle.tui.screens.study import StudyScreen
from krgle.tui.screens.table import TableScreen
from krgle.tui.widgets.controls import KeyList

_STEPS = ("change_side", "undo", "reset", "play", "study")


class SetupScreen(TableScreen[SetupController]):
    BINDINGS: ClassVar[list[BindingType]] = [
        command("t", SetupController.change_side, N_("side"), N_("Change the side to move")),
        command("u", SetupController.undo, N_("undo"), N_("Take a change back")),
        command("r", SetupController.redo, help=N_("Make an undone change again")),
        command("n", SetupController.reset, N_("reset"), N_("Back to the usual start")),
        command("p", SetupController.play, N_("play"), N_("Play from here")),
        key("s", "study", N_("study"), N_("Study it")),
        MENU_KEY,
    ]

    def __init__(self, context: Context, choices: NewGame) -> None:
        keys = KeyList(context.look.styles, bindings_for(self, *_STEPS))
        super().__init__(context, SetupController(choices), keys)
        self.table.rows_wanted = len(_STEPS)

    def footer_actions(self) -> list[str]:
        return [*_STEPS, "app.menu"]

    def action_study(self) -> None:
        if study := self.controller.study():
            self.app.push_screen(StudyScreen(self.context, study))
        self.table.show()
