"""Rows of ready-made text. Only those that change are painted again."""

from collections.abc import Sequence
from itertools import zip_longest

from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from krgle.tui.drawing.canvas import Row


class Rows(Widget):
    rows: Sequence[Row] = ()

    def show_rows(self, rows: Sequence[Row]) -> None:
        drawn, self.rows = self.rows, rows
        for y, (before, now) in enumerate(zip_longest(drawn, rows)):
            if before != now:
                self.refresh(Region(0, y, self.size.width, 1))

    def render_line(self, y: int) -> Strip:
        row = Strip(self.rows[y] if y < len(self.rows) else ())
        return row.adjust_cell_length(self.size.width).apply_style(self.visual_style.rich_style)
