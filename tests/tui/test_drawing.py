from itertools import combinations

import pytest
from rich.cells import cell_len
from rich.color import Color, ColorSystem

from krgle.rules import START, Side
from krgle.rules.squares import SQUARES
from krgle.tui.drawing.board import BoardLayout, draw_board
from krgle.tui.drawing.look import Colours, Look
from krgle.tui.drawing.scene import Mark, Scene
from krgle.tui.drawing.themes import THEMES
from krgle.tui.drawing.tiles import Tile, draw_tile

LOOKS = [Look(colours, ascii_only) for colours in Colours for ascii_only in (False, True)]
ON_VACANT = [None, Mark.CHOICE, Mark.CAPTURING_CHOICE, Mark.TRAIL, Mark.PLACED, Mark.HINT]
ON_STONES = [
    None,
    Mark.SELECTED,
    Mark.AT_STAKE,
    Mark.TRAIL,
    Mark.PLACED,
    Mark.BLOCKER,
    Mark.WINNING,
]


def text_of(rows):
    return tuple("".join(segment.text for segment in row) for row in rows)


def luminance(colour, system):
    """As WCAG defines it. Lightness is what every kind of colour blindness leaves."""
    channels = Color.parse(colour).downgrade(system).get_truecolor().normalized
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("look", LOOKS, ids=str)
@pytest.mark.parametrize("height", [1, 2, 3, 6])
def test_marks_cursor_and_ghost_differ_with_every_colour_removed(look, height):
    tiles = [Tile(True, mark=mark) for mark in ON_VACANT]
    tiles += [Tile(True, Side.WHITE, mark=mark) for mark in ON_STONES]
    tiles += [Tile(True, ghost=True)]
    tiles += [tile._replace(cursor=True) for tile in tiles]
    if not look.round_stones:
        tiles += [Tile(True, Side.BLACK)]
    if look.colours is not Colours.MANY:
        tiles += [Tile(False)]
    assert len({text_of(draw_tile(tile, height, look)) for tile in tiles}) == len(tiles)


@pytest.mark.parametrize("system", [ColorSystem.TRUECOLOR, ColorSystem.EIGHT_BIT])
@pytest.mark.parametrize("name", THEMES)
def test_stones_and_shades_differ_in_lightness(name, system):
    theme = THEMES[name]
    ladder = [luminance(c, system) for c in (theme.black, theme.dark, theme.light, theme.white)]
    for darker, lighter in combinations(ladder, 2):
        assert (lighter + 0.05) / (darker + 0.05) >= 1.5


@pytest.mark.parametrize("look", LOOKS, ids=str)
@pytest.mark.parametrize("layout", [BoardLayout(1), BoardLayout(2, flipped=True), BoardLayout(5)])
def test_a_click_lands_on_the_square_drawn_there(look, layout):
    for square in SQUARES[::8]:
        lines = text_of(draw_board(Scene(START, marks={square: Mark.HINT}), layout, look))
        assert (len(lines), set(map(cell_len, lines))) == (layout.height, {layout.width})
        y = next(y for y, line in enumerate(lines) if "?" in line)
        assert layout.square_under(lines[y].index("?"), y) == square
