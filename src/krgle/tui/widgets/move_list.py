"""The moves so far. Only the rows in view are drawn, however long the game."""

from dataclasses import dataclass

from rich.segment import Segment
from textual import events
from textual.message import Message

from krgle.rules import Game, Side, Turn
from krgle.tui.drawing.rows import Row, padded
from krgle.tui.widgets.drawn import Drawn

_NUMBER_WIDTH = 5


class MoveList(Drawn):
    @dataclass
    class Clicked(Message):
        turn_count: int

    def __init__(self, game: Game) -> None:
        super().__init__()
        self._game = game
        self._skipped = int(game.positions[0].to_move is Side.BLACK)
        self._turn_count = game.turn_count
        self._top = 0
        self._following = True

    def show(self, turn_count: int) -> None:
        self._following |= turn_count != self._turn_count
        self._turn_count = turn_count
        self.redraw()

    def draw(self, width: int, height: int) -> list[Row]:
        game = self._game
        moves = game.moves_begun
        if self._following:
            current = game.move_number(self._turn_count - 1) - 1
            self._top = min(max(self._top, current - height + 1), current)
        self._top = max(0, min(self._top, moves - height))
        return [self._row(move, width) for move in range(self._top, min(moves, self._top + height))]

    def on_click(self, event: events.Click) -> None:
        second = event.x > _NUMBER_WIDTH + self._column_width(self.size.width)
        index = 2 * (self._top + event.y) + second - self._skipped
        if 0 <= index < len(self._game.turns):
            self.post_message(self.Clicked(index + 1))

    def on_mouse_scroll_up(self) -> None:
        self._scroll_by(-1)

    def on_mouse_scroll_down(self) -> None:
        self._scroll_by(1)

    def _scroll_by(self, rows: int) -> None:
        self._top, self._following = self._top + rows, False
        self.redraw()

    def _column_width(self, width: int) -> int:
        return (width - _NUMBER_WIDTH - 1) // 2

    def _row(self, move: int, width: int) -> Row:
        inks, turns, column = self.look.inks, self._game.turns, self._column_width(width)
        row = [Segment(f"{move + 1}. ".rjust(_NUMBER_WIDTH)[:_NUMBER_WIDTH], inks.quiet)]
        for index in (2 * move - self._skipped, 2 * move + 1 - self._skipped):
            text = _briefly(turns[index], column) if 0 <= index < len(turns) else ""
            ink = inks.urgent if text and index == self._turn_count - 1 else inks.plain
            row += [Segment(padded(text, column, self.look), ink), Segment(" ")]
        return row


def _briefly(turn: Turn, width: int) -> str:
    """The notation lets a capture go without its x part, which is what to drop for room."""
    return str(turn if len(str(turn)) <= width else turn._replace(captives=0))
