"""Lays tiles out as the board, or as a miniature of its centre."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

from rich.segment import Segment
from rich.style import Style

from krgle.play.scene import Mark, Scene
from krgle.rules import PASS, Side
from krgle.rules.squares import (
    BOARD,
    CENTRE,
    CENTRE_ROWS,
    DARK,
    DIAGONALS,
    FILES,
    RANKS,
    SIZE,
    SQUARES,
    Square,
    SquareSet,
    contains,
    file_of,
    rank_of,
    set_of,
    square_at,
    squares_in,
    turned,
)
from krgle.tui.drawing.canvas import Row
from krgle.tui.drawing.look import Look
from krgle.tui.drawing.tiles import Tile, draw_tile, tile_width

Tiles = Sequence[Sequence[Tile]]

_RANKS_WIDTH = 2
_ARROWS = dict(zip(DIAGONALS, "↗↖↘↙", strict=True))
_LINE = (
    {(column, row): "below" for column in (3, 4, 5) for row in (2, 5)}
    | {(2, row): "right" for row in (3, 4, 5)}
    | {(6, row): "left" for row in (3, 4, 5)}
)


class Journey(NamedTuple):
    """A captive on its way, drawn between the squares instead of at its goal."""

    origin: Square
    goal: Square
    progress: float


class BoardLayout(NamedTuple):
    tile_height: int
    flipped: bool = False

    @classmethod
    def fitting(cls, width: int, height: int, flipped: bool = False) -> "BoardLayout":
        """Returns the largest layout that fits."""
        widest = ((width - _RANKS_WIDTH) // SIZE - 1) // 2
        return cls(max(1, min(widest, (height - 1) // SIZE)), flipped)

    @property
    def tile_width(self) -> int:
        return tile_width(self.tile_height)

    @property
    def width(self) -> int:
        return _RANKS_WIDTH + SIZE * self.tile_width

    @property
    def height(self) -> int:
        return SIZE * self.tile_height + 1

    def square_in(self, column: int, row: int) -> Square:
        square = square_at(column, SIZE - 1 - row)
        return turned(square) if self.flipped else square

    def square_under(self, x: int, y: int) -> Square | None:
        column, row = (x - _RANKS_WIDTH) // self.tile_width, y // self.tile_height
        return self.square_in(column, row) if 0 <= column < SIZE and 0 <= row < SIZE else None

    def corner_of(self, square: Square) -> tuple[int, int]:
        """Returns the top left cell of a square."""
        seen = turned(square) if self.flipped else square
        row = SIZE - 1 - rank_of(seen)
        return _RANKS_WIDTH + file_of(seen) * self.tile_width, row * self.tile_height


def board_tiles(
    scene: Scene, layout: BoardLayout, cursor: Square | None, journeys: Sequence[Journey] = ()
) -> list[list[Tile]]:
    """Returns the tiles row by row, as they are seen."""
    needed = (scene.needed.get(side, 0) for side in Side)
    tiles = dict(zip(SQUARES, _bare_tiles(*needed, layout.flipped), strict=True))

    def change(squares: SquareSet, **parts: Any) -> None:
        for square in squares_in(squares):
            tiles[square] = tiles[square]._replace(**parts)

    awaited = set_of(journey.goal for journey in journeys)
    for side in Side:
        change(scene.position.stones(side) & ~awaited, stone=side)
    for square, mark in scene.marks.items():
        change(1 << square & ~awaited, mark=mark)
    for number, square in enumerate(scene.route, 2):
        change(1 << square & ~set_of(scene.arrows), mark=Mark.SUGGESTED, sign=str(number))
    arrows = scene.arrows
    if scene.turn != PASS and scene.turn.origin not in scene.marks:
        last_step = {scene.turn.origin: scene.turn.target - scene.turn.origin}
        arrows = arrows if scene.position.side_at(scene.turn.origin) else last_step | arrows
    for square, direction in arrows.items():
        change(1 << square, sign=_ARROWS[-direction if layout.flipped else direction])
    change(scene.moved & ~awaited, has_moved=True)
    change(0 if cursor is None else 1 << cursor, cursor=True)
    change((BOARD & ~CENTRE) * scene.is_decided, dimmed=True)
    for square in SQUARES if journeys else ():
        change(1 << square, passing=tuple(_passing(scene, layout, square, journeys)))
    seen = list(tiles.values())[:: -1 if layout.flipped else 1]
    return [seen[first : first + SIZE] for first in reversed(range(0, len(seen), SIZE))]


@cache
def _bare_tiles(whites: SquareSet, blacks: SquareSet, flipped: bool) -> list[Tile]:
    """Returns each square with no stones, given the squares that each side needs."""
    far_first = [(Side.BLACK, blacks), (Side.WHITE, whites)][:: -1 if flipped else 1]
    tiles = []
    for square in SQUARES:
        seen = turned(square) if flipped else square
        needed_by = tuple(side for side, needed in far_first if contains(needed, square))
        is_rival = bool(needed_by) and whites != blacks
        line = _LINE.get((file_of(seen), SIZE - 1 - rank_of(seen)), "")
        tiles.append(
            Tile(contains(DARK, square), contains(CENTRE, square), needed_by, is_rival, line=line)
        )
    return tiles


def _passing(
    scene: Scene, layout: BoardLayout, square: Square, journeys: Sequence[Journey]
) -> Iterator[tuple[Side, int, int]]:
    for origin, goal, progress in journeys:
        right, down = (
            round(start + (end - start) * progress) - here
            for start, end, here in zip(*map(layout.corner_of, (origin, goal, square)), strict=True)
        )
        is_over = abs(right) < layout.tile_width and abs(down) < layout.tile_height
        if is_over and (side := scene.position.side_at(goal)):
            yield side, right, down


def board_line(tiles: Tiles, y: int, layout: BoardLayout, look: Look) -> Row:
    """Returns one line of text, with its rank beside it; the last has the files."""
    quiet, order = Style.parse(look.styles.quiet), -1 if layout.flipped else 1
    row, line = divmod(y, layout.tile_height)
    if row >= SIZE:
        files = "".join(file.center(layout.tile_width) for file in FILES[::order])
        return (Segment(" " * _RANKS_WIDTH + files, quiet),)
    rank = RANKS[::-order][row] if line == (layout.tile_height - 1) // 2 else ""
    return (Segment(rank.ljust(_RANKS_WIDTH), quiet), *line_of(tiles, y, layout.tile_height, look))


def line_of(tiles: Tiles, y: int, tile_height: int, look: Look) -> Row:
    row, line = divmod(y, tile_height)
    return tuple(chain.from_iterable(draw_tile(t, tile_height, look)[line] for t in tiles[row]))


def pattern_tiles(
    needed: SquareSet, held: SquareSet, side: Side = Side.WHITE, flipped: bool = False
) -> list[list[Tile]]:
    """Returns the centre with a side's pattern, and its stones on the squares that are held.

    Its shades do not matter here, so all its squares are dark.
    """
    is_own_colour = side is Side.BLACK and needed != set_of(map(turned, squares_in(needed)))

    def tile(square: Square) -> Tile:
        needed_by, stone = (side,) * contains(needed, square), contains(held, square) and side
        return Tile(True, True, needed_by, is_own_colour, stone or None, is_miniature=True)

    return [[tile(turned(square) if flipped else square) for square in row] for row in CENTRE_ROWS]
