"""What every full screen does: ask for more room when it has too little."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.geometry import Size
from textual.screen import Screen

from krgle.play.language import _
from krgle.tui.host import Hosted, on_keys
from krgle.tui.widgets.text import Text


class FullScreen(Screen[None], Hosted):
    BINDINGS: ClassVar[list[BindingType]] = [on_keys("q", "app.quit")]
    SMALLEST = Size(40, 16)

    def __init__(self) -> None:
        super().__init__()
        self._plea = Text(classes="plea")

    def compose_content(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield from self.compose_content()
        yield self._plea

    def on_resize(self) -> None:
        width, height = self.SMALLEST
        cramped = self.app.size.width < width or self.app.size.height < height
        if cramped:
            plea = _("Please make the window at least {width}x{height}. m: menu, q: quit")
            self._plea.show(plea.format(width=width, height=height))
        self._plea.display = cramped
