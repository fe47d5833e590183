"""A page of help."""

from collections.abc import Callable
from typing import TypeAlias

from krgle.tui.drawing.look import Look
from krgle.tui.drawing.rows import Row
from krgle.tui.widgets.drawn import Drawn

Content: TypeAlias = Callable[[int, Look], list[Row]]
"""Draws the page at a given width."""


class Page(Drawn):
    def __init__(self, content: Content) -> None:
        super().__init__()
        self._content = content

    def show(self, content: Content) -> None:
        self._content = content
        self.redraw()
        self.refresh(layout=True)

    def draw(self, width: int, height: int) -> list[Row]:
        return self._content(width, self.look)
