"""One setting on the menu, with all its values in plain sight."""

from collections.abc import Callable
from typing import Generic, TypeVar

from rich.segment import Segment
from textual import events

from krgle.tui.drawing.rows import Row, wrapped
from krgle.tui.widgets.chooser import Chooser

Value = TypeVar("Value")

LABEL_WIDTH = 13


class OptionRow(Chooser, Generic[Value]):
    def __init__(
        self,
        label: str,
        options: dict[Value, str],
        value: Value,
        explain: Callable[[Value], str] | None = None,
    ) -> None:
        super().__init__(len(options), list(options).index(value))
        self._label, self._options, self._explain = label, options, explain

    @property
    def value(self) -> Value:
        return list(self._options)[self.index]

    def choose(self, index: int) -> None:
        super().choose(index)
        self.refresh(layout=True)

    def draw(self, width: int, height: int) -> list[Row]:
        inks = self.look.inks
        label = f"{self.look.glyphs.pointer if self.has_focus else ' '} {self._label}"
        row = [Segment(label.ljust(LABEL_WIDTH), inks.accent if self.has_focus else inks.strong)]
        for index, text in self._shown(width).items():
            chosen = inks.banner if self.has_focus else inks.strong
            row += [Segment(text, chosen if index == self.index else inks.quiet), Segment("  ")]
        explanation = self._explain(self.value) if self._explain else ""
        indent = Segment(" " * LABEL_WIDTH)
        lines = wrapped(explanation, width - LABEL_WIDTH, inks.quiet)
        return [row, *([indent, *line] for line in lines)]

    def on_click(self, event: events.Click) -> None:
        left = LABEL_WIDTH
        for index, text in self._shown(self.size.width).items():
            if event.y == 0 and left <= event.x < left + len(text):
                self.choose((index + 1) % len(self._options) if text[0] == "<" else index)
                return
            left += len(text) + 2

    def _shown(self, width: int) -> dict[int, str]:
        """Every option if they fit; on a narrow screen, only the chosen one."""
        names = list(self._options.values())
        texts = {
            index: f"({'*' if index == self.index else ' '}) {name}"
            for index, name in enumerate(names)
        }
        if LABEL_WIDTH + len("  ".join(texts.values())) <= width:
            return texts
        return {self.index: f"< {names[self.index]} >"}
