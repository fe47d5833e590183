"""The base of the menu's rows: one of several things, chosen by arrow keys or a click."""

from typing import ClassVar

from textual.binding import BindingType
from textual.message import Message

from krgle.tui.host import on_keys
from krgle.tui.widgets.drawn import Drawn


class Chooser(Drawn, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        on_keys("left", "shift(-1)"),
        on_keys("right,space", "shift(1)"),
    ]

    class Changed(Message):
        pass

    def __init__(self, count: int, index: int) -> None:
        super().__init__()
        self._count, self.index = count, index

    def choose(self, index: int) -> None:
        self.index = index
        self.redraw()
        self.post_message(self.Changed())

    def action_shift(self, by: int) -> None:
        self.choose((self.index + by) % self._count)

    def watch_has_focus(self, _has_focus: bool) -> None:
        self.redraw()
