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
    """Repaints only the rows that changed and never asks for a layout, so keys feel instant.

    It hands finished rows straight to the compositor, so CSS borders and padding do not apply.
    """

    ALLOW_SELECT = False

    def __init__(self, *, classes: str | None = None) -> None:
        super().__init__(classes=classes)
        self._rows: list[Row] = []
        self._drawn_at: Size | None = None
        self._strips: dict[int, Strip] = {}
        self._base_style: Style | None = None

    @property
    def look(self) -> Look:
        return self.host.look

    def draw(self, width: int, height: int) -> list[Row]:
        raise NotImplementedError

    def redraw(self) -> None:
        if self._drawn_at is None:
            return
        before, self._rows = self._rows, self.draw(*self._drawn_at)
        changed = [y for y, (old, new) in enumerate(zip_longest(before, self._rows)) if old != new]
        for y in changed:
            self._strips.pop(y, None)
        if changed:
            self.refresh(*(Region(0, y, self._drawn_at.width, 1) for y in changed))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.draw(width, container.height))

    def render_lines(self, crop: Region) -> list[Strip]:
        size = self.outer_size
        if self._drawn_at != size:
            self._drawn_at, self._rows, self._strips = size, self.draw(*size), {}
        return [self._strip(y, size.width).crop(crop.x, crop.right) for y in crop.line_range]

    def _strip(self, y: int, width: int) -> Strip:
        if y not in self._strips:
            self._base_style = self._base_style or self.rich_style
            row = self._rows[y] if y < len(self._rows) else []
            self._strips[y] = Strip(row).adjust_cell_length(width).apply_style(self._base_style)
        return self._strips[y]
