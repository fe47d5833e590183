"""Draw a pattern of your own."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Center, Vertical

from krgle.play.language import _
from krgle.play.wording.terms import step_count
from krgle.rules import Pattern
from krgle.tui.host import on_keys
from krgle.tui.screens.dialog import Dialog
from krgle.tui.widgets.key_bar import Command, KeyBar
from krgle.tui.widgets.pattern_grid import PatternGrid
from krgle.tui.widgets.text import Text


class PatternEditor(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        on_keys("left", "move(-1, 0)"),
        on_keys("right", "move(1, 0)"),
        on_keys("up", "move(0, -1)"),
        on_keys("down", "move(0, 1)"),
        on_keys("space", "toggle_stone"),
        on_keys("enter", "accept"),
    ]

    def __init__(self, pattern: Pattern | None, accept: Callable[[Pattern], None]) -> None:
        super().__init__()
        self._accept = accept
        self._grid = PatternGrid(pattern.squares if pattern else 0)
        self._verdict = Text(self._verdict_text())

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Text(_("Your own pattern, as White sees it"), "strong", classes="question")
            yield Center(self._grid)
            yield self._verdict
            yield KeyBar(
                [
                    Command(_("Space"), _("stone on/off"), "toggle_stone"),
                    Command("Enter", _("done"), "accept"),
                    Command("Esc", _("cancel"), "close"),
                ]
            )

    def action_move(self, right: int, down: int) -> None:
        self._grid.move_cursor(right, down)

    def action_toggle_stone(self) -> None:
        self._grid.toggle()

    def action_accept(self) -> None:
        if self._grid.squares and self.action_close():
            self._accept(Pattern(self._grid.squares))

    def on_pattern_grid_changed(self) -> None:
        self._verdict.show(self._verdict_text())

    def _verdict_text(self) -> str:
        if not self._grid.squares:
            return _("Put down at least one stone: click, or use the arrows.")
        steps = step_count(Pattern(self._grid.squares).fewest_steps)
        return _("Unopposed, this takes {steps}.").format(steps=steps)
