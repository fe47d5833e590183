"""Wraps a line for the player into rows, in the style of its tone."""

from functools import lru_cache

from rich.console import Console
from rich.text import Text

from krgle.text.line import Line, Tone
from krgle.tui.drawing.canvas import Row
from krgle.tui.drawing.look import Look

_CONSOLE = Console()


@lru_cache(maxsize=64)
def line_rows(line: Line, width: int, look: Look) -> list[Row]:
    styles = look.styles
    words = f" {line.text} " if line.tone is Tone.RESULT else line.text
    text = Text.assemble((words, styles.of(line.tone)), (line.remark, styles.quiet))
    return [tuple(row.render(_CONSOLE)) for row in text.wrap(_CONSOLE, max(1, width))]
