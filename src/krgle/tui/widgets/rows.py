"""Rows of ready-made text. Only those that change are painted again."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest

from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from krgle.tui.drawing.canvas import Row


class Rows(Widget):
    """It can have no border or padding, since it skips Textual's work for those."""

    def __init__(self, *children: Widget, id: str | None = None) -> None:
        super().__init__(*children, id=id)
        self.rows: Sequence[Row] = ()
        self._strips: dict[int, Strip] = {}
        self._width = 0

    def show_rows(self, rows: Sequence[Row]) -> None:
        drawn, self.rows = self.rows, rows
        changed = [y for y, (old, new) in enumerate(zip_longest(drawn, rows)) if old != new]
        for y in changed:
            self._strips.pop(y, None)
        if changed:
            self.refresh(*(Region(0, y, self._width, 1) for y in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._width != (width := self.size.width):
            self._strips, self._width = {}, width
        if missing := [y for y in crop.line_range if y not in self._strips]:
            style = self.visual_style.rich_style
            for y in missing:
                self._strips[y] = _strip(self.rows[y] if y < len(self.rows) else (), width, style)
        strips = [self._strips[y].crop(*crop.column_span) for y in crop.line_range]
        for line_filter in self.get_line_filters():
            strips = [
                strip.apply_filter(line_filter, self.background_colors[1]) for strip in strips
            ]
        return strips


@lru_cache(maxsize=512)
def _strip(row: Row, width: int, style: Style) -> Strip:
    """Returns a cached strip. It keeps its escape codes, so a row that comes back is free."""
    return Strip(row).adjust_cell_length(width).apply_style(style)
