"""Text that wraps."""

from krgle.tui.drawing.rows import Row, wrapped
from krgle.tui.widgets.drawn import Drawn


class Text(Drawn):
    """Styled by CSS, or by the name of one of the look's inks."""

    def __init__(self, text: str = "", ink: str = "plain", *, classes: str | None = None) -> None:
        super().__init__(classes=classes)
        self.text, self._ink = text, ink

    def show(self, text: str) -> None:
        if text != self.text:
            self.text = text
            self.redraw()
            self.refresh(layout=True)

    def draw(self, width: int, height: int) -> list[Row]:
        return wrapped(self.text, width, getattr(self.look.inks, self._ink))
