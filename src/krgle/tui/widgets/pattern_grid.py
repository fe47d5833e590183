"""The centre as a grid to put stones on."""

from textual import events
from textual.message import Message

from krgle.rules import Side
from krgle.rules.squares import CENTRE_ROWS, DARK, SquareSet, contains
from krgle.tui.drawing.miniatures import tile_picture
from krgle.tui.drawing.rows import Row
from krgle.tui.drawing.tiles import Tile, tile_width
from krgle.tui.widgets.drawn import Drawn

_TILE_HEIGHT = 2
_SIDE = len(CENTRE_ROWS)


class PatternGrid(Drawn):
    class Changed(Message):
        pass

    def __init__(self, squares: SquareSet) -> None:
        super().__init__()
        self.squares = squares
        self._column = self._row = 1

    def move_cursor(self, right: int, down: int) -> None:
        self._column, self._row = (self._column + right) % _SIDE, (self._row + down) % _SIDE
        self.redraw()

    def toggle(self) -> None:
        self.squares ^= 1 << CENTRE_ROWS[self._row][self._column]
        self.redraw()
        self.post_message(self.Changed())

    def draw(self, width: int, height: int) -> list[Row]:
        cursor = CENTRE_ROWS[self._row][self._column]
        tiles = [
            [
                Tile(
                    dark=contains(DARK, square),
                    stone=Side.WHITE if contains(self.squares, square) else None,
                    cursor=square == cursor,
                )
                for square in row
            ]
            for row in CENTRE_ROWS
        ]
        return tile_picture(tiles, _TILE_HEIGHT, self.look)

    def on_click(self, event: events.Click) -> None:
        self._column, self._row = event.x // tile_width(_TILE_HEIGHT), event.y // _TILE_HEIGHT
        self.toggle()
