"""The two lines under the board: what has happened, and what to do next."""

from typing import NamedTuple

from rich.segment import Segment

from krgle.tui.drawing.rows import Row, padded, wrapped
from krgle.tui.widgets.drawn import Drawn


class Line(NamedTuple):
    text: str = ""
    ink: str = "plain"


class Prompt(Drawn):
    def __init__(self) -> None:
        super().__init__()
        self.news = self.instruction = Line()

    def show(self, news: Line, instruction: Line) -> None:
        self.news, self.instruction = news, instruction
        self.redraw()

    def draw(self, width: int, height: int) -> list[Row]:
        news, instruction = (self._rows_of(line, width) for line in (self.news, self.instruction))
        # When room is short, routine news gives way; a refusal or a warning does not.
        if self.news.ink == "plain" and len(news) + len(instruction) > height:
            news = []
        return (news + instruction)[:height]

    def _rows_of(self, line: Line, width: int) -> list[Row]:
        style = getattr(self.look.inks, line.ink)
        texts = [row[0].text for row in wrapped(line.text, width - 1)] or [""]
        return [[Segment(padded(f" {text}", width, self.look), style)] for text in texts]
