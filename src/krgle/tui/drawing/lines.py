"""Wraps a line for the player into rows, in the style of its tone."""

from functools import lru_cache

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from krgle.text.line import Line, Tone
from krgle.tui.drawing.canvas import Row
from krgle.tui.drawing.look import Look

_CONSOLE = Console()


@lru_cache(maxsize=64)
def line_rows(line: Line, width: int, look: Look, is_roomy: bool = False) -> list[Row]:
    """Returns the line's rows. A banner takes the whole width, and with room a margin too."""
    styles = look.styles
    if line.tone is Tone.BANNER:
        style = Style.parse(styles.banner) + Style.from_meta({"banner": True})
        margin = [""] if is_roomy else []
        rows = [*margin, *wrapped(line.text, width - 2), *margin]
        return [(Segment(_centred(row.strip(), width), style),) for row in rows]
    words = f" {line.text} " if line.tone is Tone.RESULT else line.text
    parts = (words, styles.of(line.tone)), (line.remark, styles.quiet)
    whole = words + line.remark
    if cell_len(whole) <= width and whole.isprintable():
        # Most lines fit, and wrapping is slow.
        return [tuple(Segment(text, Style.parse(style)) for text, style in parts if text)]
    text = Text.assemble(*parts)
    return [tuple(row.render(_CONSOLE)) for row in text.wrap(_CONSOLE, max(1, width))]


@lru_cache(maxsize=8)
def wrapped(text: str, width: int) -> list[str]:
    """Returns the text in rows of so many cells, of which a wide character takes two."""
    return [str(row).rstrip() for row in Text(text).wrap(_CONSOLE, max(1, width))]


def _centred(text: str, width: int) -> str:
    return set_cell_size(" " * ((width - cell_len(text)) // 2) + text, width)
