"""A row of commands, each with its key and each clickable."""

from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from textual import events

from krgle.tui.drawing.rows import Row, clipped
from krgle.tui.widgets.drawn import Drawn


class Command(NamedTuple):
    key: str
    label: str
    action: str = ""

    @property
    def width(self) -> int:
        return cell_len(f" {self.key} {self.label} ")


class KeyBar(Drawn):
    def __init__(self, commands: list[Command] | None = None) -> None:
        super().__init__()
        self.commands = commands or []

    def show(self, commands: list[Command]) -> None:
        if commands != self.commands:
            self.commands = commands
            self.redraw()

    def draw(self, width: int, height: int) -> list[Row]:
        row = []
        for key, label, _ in self._fitting(width):
            row.append(Segment(f" {key} ", self.look.inks.accent))
            row.append(Segment(clipped(label, width - len(key) - 2, self.look) + " "))
        return [row]

    def on_click(self, event: events.Click) -> None:
        right = 0
        for command in self._fitting(self.size.width):
            right += command.width
            if event.x < right:
                if command.action:
                    self.app.call_later(self._run, command.action)
                return

    async def _run(self, action: str) -> None:
        if self.is_on_top:
            await self.app.run_action(action, self.screen)

    def _fitting(self, width: int) -> list[Command]:
        """The last two, help and the way out, are the last to go when room is short."""
        commands = list(self.commands)
        while len(commands) > 2 and sum(command.width for command in commands) - 1 > width:
            del commands[-3]
        return commands
