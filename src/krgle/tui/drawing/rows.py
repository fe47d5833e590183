"""Rows of styled text. Nothing here reads markup, so a player's name can only ever be text."""

import textwrap
from itertools import zip_longest
from typing import TypeAlias

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style

from krgle.tui.drawing.look import Look

Row: TypeAlias = list[Segment]


def clipped(text: str, width: int, look: Look) -> str:
    if cell_len(text) <= width:
        return text
    ellipsis = look.glyphs.ellipsis
    return set_cell_size(text, max(0, width - len(ellipsis))) + ellipsis


def padded(text: str, width: int, look: Look) -> str:
    return set_cell_size(clipped(text, width, look), width)


def wrapped(text: str, width: int, style: Style | None = None) -> list[Row]:
    lines = (line for part in text.split("\n") for line in textwrap.wrap(part, max(1, width)))
    return [[Segment(line, style)] for line in lines]


def beside(blocks: list[list[Row]], widths: list[int]) -> list[Row]:
    """Blocks of rows set next to each other, each in a column of the given width."""
    return [
        [
            segment
            for row, width in zip(rows, widths, strict=True)
            for segment in Segment.adjust_line_length(row or [], width)
        ]
        for rows in zip_longest(*blocks)
    ]
