"""The comment on the turn in view, in as many rows as there are for it."""

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from krgle.text.language import _
from krgle.tui.drawing.canvas import Row
from krgle.tui.drawing.cards import fitted
from krgle.tui.drawing.lines import wrapped
from krgle.tui.drawing.look import TextStyles
from krgle.tui.widgets.rows import Rows

MOST_ROWS = 4


class CommentLabel(Rows):
    def __init__(self, key_to_open: str) -> None:
        super().__init__(id="comment")
        self._key_to_open = key_to_open
        self.text = ""

    def rows_wanted(self, width: int) -> int:
        return min(len(wrapped(self.text, width)), MOST_ROWS) if self.text else 0

    def rows_within(self, width: int, height: int, styles: TextStyles) -> list[Row]:
        """Returns the comment or, if it will not fit, its beginning and how to read the rest."""
        texts, italic = wrapped(self.text, width) if self.text else [], Style(italic=True)
        if len(texts) <= height:
            return [(Segment(text, italic),) for text in texts]
        if height < 1:
            return []
        hint = _("{key} opens it").format(key=self._key_to_open)
        last = fitted(" ".join(texts[height - 1 :]), width - cell_len(hint) - 1)
        rows: list[Row] = [(Segment(text, italic),) for text in texts[: height - 1]]
        return [*rows, (Segment(last, italic), Segment(f" {hint}", Style.parse(styles.accent)))]

    def show(self, rows: list[Row]) -> None:
        self.styles.height, self.display = len(rows), bool(rows)
        self.show_rows(rows)
