from itertools import combinations, product

import pytest
from rich.cells import cell_len
from rich.color import Color

from krgle.analysis.review import Grade
from krgle.play.entry import Entry
from krgle.play.scene import Mark, Scene, entry_scene, history_scene
from krgle.rules import START, Side, Turn
from krgle.rules.squares import SQUARES, parse_square, set_of, squares_in
from krgle.text.line import Line
from krgle.tui.drawing.board import BoardLayout, Journey, board_line, board_tiles
from krgle.tui.drawing.graph import Graph
from krgle.tui.drawing.lines import line_rows
from krgle.tui.drawing.look import THEMES, Colours, Look
from krgle.tui.drawing.tiles import Tile, draw_tile
from tests.games import TWO_CAPTIVES, game_of

LOOKS = [Look(colours, ascii_only) for colours in Colours for ascii_only in (False, True)]
ON_VACANT = [None, Mark.CHOICE, Mark.LOSING, Mark.SUGGESTED, Mark.HARMFUL]
ON_STONES = [None, Mark.PICKED, Mark.CAPTIVE, Mark.SUGGESTED, Mark.WINNING]
ON_STONES += [Mark.HARMFUL]


def text_of(rows):
    return tuple("".join(segment.text for segment in row) for row in rows)


def luminance(colour):
    """As WCAG defines it. Lightness is what every kind of colour blindness leaves."""
    channels = colour.get_truecolor().normalized
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(one, other):
    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def differ_without_hue(one, other, look):
    if text_of(one) != text_of(other):
        return True
    styles = [[s.style for row in rows for s in row for _ in s.text] for rows in (one, other)]
    return any(
        a.reverse != b.reverse
        or (
            look.colours is not Colours.NONE
            and any(
                x and y and contrast(x, y) > 1.2
                for x, y in [(a.color, b.color), (a.bgcolor, b.bgcolor)]
            )
        )
        for a, b in zip(*styles, strict=True)
    )


@pytest.mark.parametrize("look", LOOKS, ids=str)
@pytest.mark.parametrize("height", [1, 2, 3, 6])
def test_no_mark_depends_on_hue_alone(look, height):
    tiles = [Tile(True, mark=mark) for mark in ON_VACANT]
    tiles += [Tile(True, stone=Side.WHITE, mark=mark) for mark in ON_STONES]
    tiles += [
        Tile(True, stone=Side.WHITE, has_moved=True),
        Tile(True, stone=Side.BLACK),
    ]
    tiles += [Tile(True, cursor=True), Tile(True, stone=Side.WHITE, cursor=True)]
    for pair in combinations(tiles, 2):
        # These two are never on the board together.
        if {tile.mark for tile in pair} == {Mark.PICKED, Mark.WINNING}:
            continue
        assert differ_without_hue(*(draw_tile(tile, height, look) for tile in pair), look), pair


@pytest.mark.parametrize("look", LOOKS, ids=str)
@pytest.mark.parametrize("mark", [None, *(it for it in Mark if it is not Mark.WINNING)])
def test_no_mark_hides_a_squares_shade(look, mark):
    dark, light = (draw_tile(Tile(shade, mark=mark), 2, look) for shade in (True, False))
    assert dark != light


@pytest.mark.parametrize("palette", [palette for theme in THEMES.values() for palette in theme])
def test_stones_and_squares_differ_in_lightness(palette):
    def least_contrast(pairs):
        return min(contrast(*map(Color.parse, pair)) for pair in pairs)

    board, centre, whites, blacks = palette[:4]
    squares = [*board, *centre, *whites, *blacks]
    assert least_contrast(product([palette.black], squares)) >= 3
    assert least_contrast(product([palette.white], squares)) >= 1.5
    assert least_contrast([board, *zip(whites, blacks, strict=True)]) >= 1.5
    assert least_contrast(product(centre, whites)) >= 1.5


def lines_of(scene, layout, look, journeys=()):
    tiles = board_tiles(scene, layout, None, journeys)
    return text_of(board_line(tiles, y, layout, look) for y in range(layout.height))


@pytest.mark.parametrize("look", LOOKS, ids=str)
@pytest.mark.parametrize("layout", [BoardLayout(1), BoardLayout(2, flipped=True), BoardLayout(5)])
def test_a_click_lands_on_the_square_drawn_there(look, layout):
    for square in squares_in(START.vacant & set_of(SQUARES[::8])):
        lines = lines_of(Scene(START, marks={square: Mark.HARMFUL}), layout, look)
        assert set(map(cell_len, lines)) == {layout.width}
        y = next(y for y, line in enumerate(lines) if "?" in line)
        assert layout.square_under(lines[y].index("?"), y) == square


def test_a_captive_leaves_when_it_is_placed_and_is_seen_on_its_way():
    game = game_of(start=TWO_CAPTIVES)
    stepped = Entry.begin(game).enter("g3-f4")
    before, half, placed = (
        entry_scene(game, it) for it in (stepped.back(), stepped, stepped.enter("a1"))
    )
    e5, d6, a1, i9 = map(parse_square, ["e5", "d6", "a1", "i9"])
    assert (half.journeys_since(before), placed.journeys_since(half)) == ([], [(e5, a1)])
    game.play("g3-f4@a1,i9")
    assert history_scene(game, 1).journeys_since(before) == [(e5, a1), (d6, i9)]

    layout = BoardLayout(2)
    lines = lines_of(placed, layout, Look(Colours.NONE), [Journey(e5, a1, 0.5)])
    x, y = layout.corner_of(parse_square("c3"))
    assert (lines[y][x + 2], "B" in lines[-3]) == ("B", False)


def test_the_graph_rises_from_the_bottom_with_whites_chances():
    graph, look = Graph(2, {0: 0, 1: 0.5, 2: 1}), Look(ascii_only=True, colours=Colours.NONE)
    assert text_of(graph.line(y, 3, 3, look) for y in range(2)) == ("  #", " ##")


def test_the_graph_has_the_marks_of_the_move_list_and_never_runs_two_together():
    marks = {2: Grade.BLUNDER, 6: Grade.MISTAKE, 7: Grade.MISTAKE, 9: Grade.SLIP, 13: Grade.BLUNDER}
    assert text_of([Graph(13, {}, marks).line(2, 14, 3, Look())]) == ("▲ ??  ?· ?! ??",)


@pytest.mark.parametrize("look", LOOKS, ids=str)
@pytest.mark.parametrize("height", [1, 2, 3, 6])
def test_whose_square_it_is_shows_round_any_stone(look, height):
    for dark, stone, mark in product((True, False), Side, (None, Mark.CAPTIVE, Mark.SUGGESTED)):
        tiles = [
            Tile(dark, True, owners, bool(owners), stone, mark=mark, has_moved=True)
            for owners in [(), (Side.WHITE,), (Side.BLACK,), (Side.BLACK, Side.WHITE)]
        ]
        for pair in combinations(tiles, 2):
            assert differ_without_hue(*(draw_tile(it, height, look) for it in pair), look), pair


@pytest.mark.parametrize("colours", [Colours.SIXTEEN, Colours.PALETTE, Colours.TRUE])
@pytest.mark.parametrize("height", [2, 3, 4, 6])
def test_no_mark_bites_into_a_stone(colours, height):
    def outline(**marks):
        rows = draw_tile(Tile(True, stone=Side.WHITE, **marks), height, Look(colours))
        # A dot lies in the middle.
        return [row[: height - (height > 2)].replace("░", " ") for row in text_of(rows)]

    for marks in [{"cursor": True}, {"has_moved": True}, *({"mark": it} for it in ON_STONES)]:
        assert outline(**marks) == outline(), marks


@pytest.mark.parametrize(("flipped", "arrow"), [(False, "↖"), (True, "↘")])
def test_a_marked_turn_points_from_its_origin_to_its_target(flipped, arrow):
    scene = Scene(START)
    scene.mark_turn(Turn.read("g3-f4"), Mark.SUGGESTED)
    assert "".join(lines_of(scene, BoardLayout(2, flipped), Look())).count(arrow) == 1


def test_a_short_line_is_broken_at_a_line_break_in_its_remark():
    rows = line_rows(Line("One", remark=" two\nthree"), 40, Look())
    assert ["".join(part.text for part in row) for row in rows] == ["One two", "three"]
