"""The comment on the turn in view."""

from textwrap import wrap

from krgle.tui.drawing.look import TextStyles
from krgle.tui.widgets.controls import Label

_MOST_ROWS = 4


class CommentLabel(Label):
    def __init__(self) -> None:
        super().__init__(id="comment")
        self.rows = 0

    def show_comment(self, comment: str, hint: str, width: int, styles: TextStyles) -> None:
        """Shows the comment, or its beginning and the `hint` on how to read the rest."""
        rows = [(row, "italic") for line in comment.splitlines() for row in wrap(line, width)]
        if len(rows) > _MOST_ROWS:
            rows[_MOST_ROWS - 1 :] = [(hint, styles.accent)]
        self.show(*rows)
        self.rows, self.display = len(rows), bool(rows)
