"""A box over the current screen."""

from typing import ClassVar

from textual.binding import BindingType
from textual.screen import ModalScreen

from krgle.tui.host import Hosted, on_keys


class Dialog(ModalScreen[None], Hosted):
    BINDINGS: ClassVar[list[BindingType]] = [on_keys("escape", "close")]

    def action_close(self) -> bool:
        """False if it was closed already, as by the first half of a double click."""
        if not self.is_on_top:
            return False
        self.app.pop_screen()
        return True
