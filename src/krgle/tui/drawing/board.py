"""Lays tiles, coordinates and the centre line out as a board, and finds the square at a cell."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from rich.segment import Segment

from krgle.rules.squares import (
    DARK,
    FILES,
    RANKS,
    SIZE,
    Square,
    contains,
    file_of,
    name_of,
    rank_of,
    square_at,
    turned,
)
from krgle.tui.drawing.canvas import style_of
from krgle.tui.drawing.look import Look
from krgle.tui.drawing.rows import Row
from krgle.tui.drawing.scene import Mark, Scene
from krgle.tui.drawing.tiles import Tile, draw_tile, ground, tile_width

_LABEL_WIDTH = 2
# The centre line has a row and a column to itself before these tiles, so no stone can break it.
_NEAR, _FAR = 3, 6
_PICKABLE = (Mark.CHOICE, Mark.CAPTURING_CHOICE, Mark.HINT)
_HEADINGS = {(True, True): 0, (True, False): 1, (False, False): 2, (False, True): 3}


@dataclass(frozen=True)
class BoardLayout:
    tile_height: int
    flipped: bool = False

    @classmethod
    def fitting(cls, width: int, height: int, flipped: bool) -> "BoardLayout":
        """The largest board that fits, or else the smallest there is."""
        tile_height = 1
        while (larger := cls(tile_height + 1)).width <= width and larger.height <= height:
            tile_height += 1
        return cls(tile_height, flipped)

    @property
    def width(self) -> int:
        return _LABEL_WIDTH + len(self._columns)

    @property
    def height(self) -> int:
        return len(self._rows) + 1

    def square(self, column: int, row: int) -> Square:
        """The square in a column and row of tiles, counted from the top left."""
        square = square_at(column, SIZE - 1 - row)
        return turned(square) if self.flipped else square

    def square_under(self, x: int, y: int) -> Square | None:
        x -= _LABEL_WIDTH
        if 0 <= x < len(self._columns) and 0 <= y < len(self._rows):
            return self.square(self._columns[x], self._rows[y])
        return None

    @cached_property
    def _columns(self) -> list[int]:
        return _tile_by_cell(tile_width(self.tile_height))

    @cached_property
    def _rows(self) -> list[int]:
        return _tile_by_cell(self.tile_height)


def _tile_by_cell(tile_size: int) -> list[int]:
    """The line's own cells count as part of the tiles outside it."""
    return [index for index in range(SIZE) for _ in range(tile_size + (index in (_NEAR - 1, _FAR)))]


def draw_board(scene: Scene, layout: BoardLayout, look: Look) -> list[Row]:
    rows: list[Row] = []
    for row in range(SIZE):
        if row in (_NEAR, _FAR):
            rows.append(_line_row(row, layout, look))
        squares = [layout.square(column, row) for column in range(SIZE)]
        tiles = tuple(_tile(scene, square, layout.flipped) for square in squares)
        rows += _tile_rows(tiles, row, layout, look)
    rows.append(_file_labels(scene, layout, look))
    return rows


def _tile(scene: Scene, square: Square, flipped: bool) -> Tile:
    mark, heading = scene.marks.get(square), 0
    if mark is Mark.TRAIL:
        origin, target = scene.step.origin, scene.step.target
        east, north = file_of(target) > file_of(origin), rank_of(target) > rank_of(origin)
        heading = _HEADINGS[east != flipped, north != flipped]
    return Tile(
        dark=contains(DARK, square),
        stone=scene.position.side_at(square),
        ghost=contains(scene.ghosts, square),
        mark=mark,
        heading=heading,
        cursor=square == scene.cursor,
        label=name_of(square) if mark in _PICKABLE else "",
    )


@lru_cache(maxsize=64)
def _tile_rows(tiles: tuple[Tile, ...], row: int, layout: BoardLayout, look: Look) -> list[Row]:
    rank = rank_of(layout.square(0, row))
    on_cursor = any(tile.cursor for tile in tiles)
    rows = [[Segment(" " * _LABEL_WIDTH)] for _ in range(layout.tile_height)]
    label = RANKS[rank].ljust(_LABEL_WIDTH)
    rows[(layout.tile_height - 1) // 2] = [
        Segment(label, look.inks.accent if on_cursor else look.inks.quiet)
    ]
    for column, tile in enumerate(tiles):
        gutter = [_line_column(column, row, look)] if column in (_NEAR, _FAR) else []
        for cells, drawn in zip(rows, draw_tile(tile, layout.tile_height, look), strict=True):
            cells += gutter
            cells += drawn
    return rows


def _is_dark(column: int, row: int) -> bool:
    return (column + row) % 2 == 0


def _gap(outer_is_dark: bool, half_block: str, look: Look) -> Segment:
    """A cell of the line's row or column away from the centre: the two tiles share it."""
    outer, inner = ground(outer_is_dark, look), ground(not outer_is_dark, look)
    if look.round_stones:
        return Segment(half_block, style_of(inner.paper, outer.paper))
    return Segment(outer.glyph, style_of(outer.ink, outer.paper))


def _line(outer_is_dark: bool, half_block: str, box_index: int, look: Look) -> Segment:
    if look.round_stones:
        return Segment(half_block, style_of(look.palette.line, ground(outer_is_dark, look).paper))
    return Segment(
        look.glyphs.heavy_box[box_index], style_of(look.palette.line, look.palette.black)
    )


def _line_column(column: int, row: int, look: Look) -> Segment:
    outer_is_dark = _is_dark(column - (column == _NEAR), row)
    inner_half = "▐" if column == _NEAR else "▌"
    if _NEAR <= row < _FAR:
        return _line(outer_is_dark, inner_half, 5, look)
    return _gap(outer_is_dark, inner_half, look)


@lru_cache(maxsize=8)
def _line_row(row: int, layout: BoardLayout, look: Look) -> Row:
    top = row == _NEAR
    inner_half = "▄" if top else "▀"
    corners = {_NEAR: ("▗", 0), _FAR: ("▖", 1)} if top else {_NEAR: ("▝", 3), _FAR: ("▘", 2)}
    cells = [Segment(" " * _LABEL_WIDTH)]
    for column in range(SIZE):
        if column in corners:
            cells.append(_line(False, *corners[column], look))
        outer_is_dark = _is_dark(column, row - top)
        if _NEAR <= column < _FAR:
            cell = _line(outer_is_dark, inner_half, 4, look)
        else:
            cell = _gap(outer_is_dark, inner_half, look)
        cells.append(Segment(cell.text * tile_width(layout.tile_height), cell.style))
    return cells


def _file_labels(scene: Scene, layout: BoardLayout, look: Look) -> Row:
    cells = [Segment(" " * _LABEL_WIDTH)]
    for column in range(SIZE):
        file = file_of(layout.square(column, 0))
        on_cursor = scene.cursor is not None and file_of(scene.cursor) == file
        label = " " * (column in (_NEAR, _FAR)) + FILES[file].center(tile_width(layout.tile_height))
        cells.append(Segment(label, look.inks.accent if on_cursor else look.inks.quiet))
    return cells
