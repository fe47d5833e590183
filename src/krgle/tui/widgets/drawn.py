"""The base of every widget that draws itself row by row."""

from itertools import zip_longest

from rich.style import Style
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from krgle.tui.drawing.look import Look
from krgle.tui.drawing.rows import Row
from krgle.tui.host import Hosted


class Drawn(Widget, Hosted):
    """Repaints only the rows that changed and never asks for a layout, so keys feel instant."""

    ALLOW_SELECT = False

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self._rows: list[Row] = []
        self._drawn_at: Size | None = None
        self._base_style = Style()

    @property
    def look(self) -> Look:
        return self.host.look

    def draw(self, width: int, height: int) -> list[Row]:
        raise NotImplementedError

    def redraw(self) -> None:
        if self._drawn_at is None:
            return
        before, self._rows = self._rows, self.draw(*self._drawn_at)
        changed = [
            Region(0, y, self._drawn_at.width, 1)
            for y, (old, new) in enumerate(zip_longest(before, self._rows))
            if old != new
        ]
        if changed:
            self.refresh(*changed)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.draw(width, container.height))

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_at != self.size:
            self._drawn_at = self.size
            self._rows = self.draw(*self.size)
        # Looked up once a repaint: asking for it on every row is a fifth of the cost.
        self._base_style = self.rich_style
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        row = self._rows[y] if y < len(self._rows) else []
        width = self._drawn_at.width if self._drawn_at else 0
        return Strip(row).adjust_cell_length(width).apply_style(self._base_style)
