"""The answers in a dialog, one a row."""

from dataclasses import dataclass

from rich.segment import Segment
from textual import events
from textual.message import Message

from krgle.tui.drawing.rows import Row, padded
from krgle.tui.widgets.drawn import Drawn


class AnswerList(Drawn):
    @dataclass
    class Clicked(Message):
        index: int

    def __init__(self, answers: list[tuple[str, str]], index: int) -> None:
        """Each answer is its key and its text."""
        super().__init__()
        self._answers, self.index = answers, index

    def shift(self, by: int) -> None:
        self.index = (self.index + by) % len(self._answers)
        self.redraw()

    def draw(self, width: int, height: int) -> list[Row]:
        look, rows = self.look, []
        key_width = max(len(key) for key, _ in self._answers)
        for index, (key, text) in enumerate(self._answers):
            chosen = index == self.index
            line = f"{look.glyphs.pointer if chosen else ' '} {key:{key_width}}  {text}"
            rows.append([Segment(padded(line, width, look), look.inks.banner if chosen else None)])
        return rows

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.Clicked(event.y))
