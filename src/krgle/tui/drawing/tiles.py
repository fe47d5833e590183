"""Draws one square of the board, at any size and for any terminal."""

from functools import lru_cache
from typing import NamedTuple

from krgle.play.scene import Mark
from krgle.rules import Side
from krgle.tui.drawing.canvas import Canvas, Cell, Row, blend
from krgle.tui.drawing.look import DANGER, GLOW, HINT, PAPER, ROUTE, TRAIL, Colours, Look, Tint

Shift = tuple[int, int]


class Tile(NamedTuple):
    dark: bool
    centre: bool = False
    stone: Side | None = None
    ghost: bool = False
    mark: Mark | None = None
    route_step: int = 0
    """Which step of a route comes here. The hinted step is the first."""
    trail: bool = False
    cursor: bool = False
    dimmed: bool = False
    in_miniature: bool = False
    """Its shade does not matter, so it needs no texture where colours are few."""
    line: str = ""
    """The side along which the line round the centre runs: left, right or below."""
    passing: tuple[tuple[Side, int, int], ...] = ()
    """Each stone that is being carried over this square, and its offset in cells."""


_SIGNS = {
    Mark.PICKED: "<",
    Mark.CHOICE: "+",
    Mark.CAPTURING_CHOICE: "×",
    Mark.AT_STAKE: "×",
    Mark.TAKEN_FROM: "×",
    Mark.PLACED: "@",
    Mark.BLOCKER: "#",
    Mark.ENDANGERED: "!",
    Mark.RISKY: "!",
    Mark.IN_THE_WAY: "×",
    Mark.HINT: "✓",
    Mark.MISTAKE: "?",
    Mark.WINNING: "*",
}
_TRAIL_SIGN = "~"
_DANGERS = (Mark.CAPTURING_CHOICE, Mark.AT_STAKE)
_ROOM_FOR_A_LINE = 6
"""From this height, a stone leaves the top and bottom rows of its square free."""


def tile_width(height: int) -> int:
    """Cells are about twice as tall as wide, and an odd width gives a tile a middle."""
    return 2 * height + 1


@lru_cache(maxsize=1024)
def draw_tile(tile: Tile, height: int, look: Look) -> tuple[Row, ...]:
    canvas = Canvas(tile_width(height), height, _ground(tile, look))
    if height == 1:
        _draw_small(canvas, tile, look)
        return canvas.rows()
    if tile.stone:
        _draw_stone(canvas, tile.stone, look, is_dimmed=tile.dimmed and not tile.mark)
    elif tile.ghost and tile.mark is not Mark.IN_THE_WAY:
        _draw_ghost(canvas, tile, look)
    elif tile.in_miniature and not look.has_many_colours:
        canvas.write(canvas.width // 2, (height - 1) // 2, "·", look.palette.black)
    if tile.line:
        _draw_line(canvas, tile.line, look)
    if tile.cursor:
        _draw_cursor(canvas, look)
    (_draw_sign if look.is_lettered else _draw_mark)(canvas, tile, look)
    for side, right, down in tile.passing:
        _draw_stone(canvas, side, look, shift=(right, down))
    return canvas.rows()


def _tint(tile: Tile) -> Tint | None:
    if tile.mark in (Mark.PICKED, Mark.WINNING):
        return GLOW
    if tile.mark in _DANGERS:
        return DANGER
    if tile.mark is Mark.HINT:
        return HINT
    if tile.mark is Mark.ROUTE:
        return ROUTE
    return TRAIL if tile.trail else None


def _ground(tile: Tile, look: Look) -> Cell:
    shades, tint = look.palette.centre if tile.centre else look.palette.board, _tint(tile)
    match look.colours:
        case Colours.TRUE if tile.dimmed and tint is not GLOW:
            return Cell(background=blend(shades.of(tile.dark), PAPER, 0.45))
        case Colours.TRUE if tint:
            return Cell(background=blend(shades.of(tile.dark), tint.true, tint.strength))
        case Colours.TRUE | Colours.PALETTE:
            return Cell(background=(tint.of_256 if tint else shades).of(tile.dark))
        case Colours.SIXTEEN if tile.in_miniature:
            return Cell(background=look.palette.board.dark)
        case Colours.SIXTEEN if look.ascii_only:
            return Cell(background=shades.of(tile.dark))
        case Colours.SIXTEEN if tile.dark:
            # A grey stipple calms a colour down, and on the grey board it does not show.
            return Cell("▒", look.palette.board.dark, tint.of_16 if tint else shades.dark)
        case Colours.SIXTEEN:
            return Cell("░", shades.light, tint.of_16 if tint else shades.dark)
    return Cell("░" if tile.dark and not tile.in_miniature else " ")


def _colour_of(side: Side, look: Look) -> str:
    return look.palette.white if side is Side.WHITE else look.palette.black


def _radius(canvas: Canvas) -> float:
    return 1.1 * (canvas.height - 2) if canvas.height >= _ROOM_FOR_A_LINE else 0.385 * canvas.width


def _draw_stone(
    canvas: Canvas, side: Side, look: Look, shift: Shift = (0, 0), is_dimmed: bool = False
) -> None:
    colour = _colour_of(side, look)
    if not look.is_lettered:
        if is_dimmed and look.colours is Colours.TRUE:
            colour = blend(colour, PAPER, 0.4)
        canvas.disc(_radius(canvas), colour, shift)
        return
    # Neither is solid: on a background that we cannot know, that could read as either side.
    is_white = side is Side.WHITE
    if look.ascii_only:
        ring = ".-.()'-'" if is_white else ".=.[]'='"
    else:
        ring = "╭─╮││╰─╯" if is_white else "╔═╗║║╚═╝"
    letter, contrast = look.initials[not is_white], _colour_of(side.opponent, look)
    x, y = canvas.width // 2 + shift[0], (canvas.height - 1) // 2 + shift[1]
    if look.ascii_only and canvas.height == 2:
        canvas.write(x - 1, y, ring[3] + letter + ring[4], contrast, colour)
    else:
        _draw_ring(canvas, ring, colour, shift, fill=colour)
        canvas.write(x, y, letter, contrast, colour, _weight(look))


def _draw_ghost(canvas: Canvas, tile: Tile, look: Look) -> None:
    """Pale for either side: a dark ghost is lost on the dark squares."""
    white = look.palette.white
    if look.ascii_only and canvas.height == 2:
        canvas.write(1, 0, "( )", white)
    elif look.has_many_colours and not look.ascii_only:
        pale = blend(
            _ground(tile, look).background or PAPER,
            blend(look.palette.centre.light, white, 0.5),
            0.7,
        )
        # Smaller than a stone, so that it is not taken for one.
        canvas.disc(0.68 * _radius(canvas), pale)
    else:
        _draw_ring(canvas, "...::'''" if look.ascii_only else "╭╌╮╎╎╰╌╯", white)


def _draw_ring(
    canvas: Canvas, glyphs: str, foreground: str, shift: Shift = (0, 0), fill: str | None = None
) -> None:
    """`glyphs` are the top's three, the two sides, then the bottom's three."""
    margin = (canvas.height - 2) // 3
    top, bottom, left = margin, canvas.height - 1 - margin, 1 + 2 * margin
    inner = canvas.width - 2 * left - 2
    for y in range(top, bottom + 1):
        piece = {top: glyphs[:3], bottom: glyphs[5:]}.get(y) or " ".join(glyphs[3:5])
        canvas.write(
            left + shift[0], y + shift[1], piece[0] + piece[1] * inner + piece[2], foreground
        )
        if top < y < bottom:
            canvas.write(left + 1 + shift[0], y + shift[1], " " * inner, foreground, fill)


def _draw_mark(canvas: Canvas, tile: Tile, look: Look) -> None:
    """Dots on the squares, and a badge at the shoulder of a stone."""
    palette, middle, row = look.palette, canvas.width // 2, (canvas.height - 1) // 2
    shadow = palette.black
    if look.colours is Colours.TRUE:
        shadow = blend(_ground(tile, look).background or PAPER, shadow, 0.7)
    if tile.mark in (Mark.CHOICE, Mark.CAPTURING_CHOICE):
        foreground = shadow if tile.mark is Mark.CHOICE else palette.white
        if canvas.height % 2:
            canvas.write(middle, row, "●", foreground)
        else:
            canvas.disc(0.55 + 0.5 * (canvas.height // 6), foreground)
    elif tile.mark in (None, Mark.PICKED, Mark.PLACED):
        if tile.trail and not (tile.stone or look.has_many_colours):
            canvas.write(middle, row, _TRAIL_SIGN, shadow)
    elif tile.mark is Mark.TAKEN_FROM:
        canvas.write(middle, row, _SIGNS[tile.mark], shadow)
    elif tile.mark is Mark.IN_THE_WAY:
        canvas.write(middle, row, _SIGNS[tile.mark], palette.white, style=_weight(look))
    elif tile.mark:
        x, y = (canvas.width - 1, 0) if tile.stone else (middle, row)
        foreground = palette.black if tile.mark is Mark.WINNING else palette.white
        background = None if tile.mark in (Mark.WINNING, Mark.HINT) else palette.badge
        background = palette.black if tile.mark in (Mark.BLOCKER, Mark.ROUTE) else background
        canvas.write(x, y, _sign_of(tile, look), foreground, background, _weight(look))


def _sign_of(tile: Tile, look: Look) -> str:
    if tile.mark is Mark.ROUTE:
        return str(tile.route_step)
    # Many colours show a trail by its lightness; with fewer it needs a sign.
    trail = _TRAIL_SIGN if tile.trail and not look.has_many_colours else ""
    return _SIGNS[tile.mark] if tile.mark else trail


def _draw_sign(canvas: Canvas, tile: Tile, look: Look) -> None:
    """Signs flank a stone, and stand in the middle of a vacant square."""
    if not (sign := _sign_of(tile, look)):
        return
    foreground, row = look.palette.black, (canvas.height - 1) // 2
    is_urgent = tile.mark in (*_DANGERS, Mark.RISKY, Mark.PICKED, Mark.WINNING)
    style = "reverse" if is_urgent and not look.has_many_colours else ""
    if tile.stone:
        canvas.write(0, row, ">" if tile.mark is Mark.PICKED else sign, foreground, style=style)
        canvas.write(canvas.width - 1, row, sign, foreground, style=style)
    else:
        text = sign if tile.ghost else f" {sign} "
        canvas.write((canvas.width - len(text)) // 2, row, text, foreground, style=style)


def _draw_small(canvas: Canvas, tile: Tile, look: Look) -> None:
    """Three cells: the stone or the ghost in the middle, between the cursor and a sign."""
    palette = look.palette
    stone = next((side for side, right, _ in tile.passing if abs(right) < 2), tile.stone)
    if stone and look.is_lettered and not tile.in_miniature:
        foreground, background = _colour_of(stone.opponent, look), _colour_of(stone, look)
        canvas.write(
            1, 0, look.initials[stone is Side.BLACK], foreground, background, _weight(look)
        )
    elif stone:
        canvas.write(1, 0, "●", _colour_of(stone, look))
    elif tile.ghost:
        canvas.write(1, 0, "○", palette.white)
    elif tile.in_miniature and not look.has_many_colours:
        canvas.write(1, 0, "·", palette.black)
    if sign := _sign_of(tile, look):
        is_in_the_way = tile.mark is Mark.IN_THE_WAY
        foreground = palette.white if tile.mark in _DANGERS or is_in_the_way else palette.black
        x = 2 if (stone or tile.ghost) and not is_in_the_way else 1
        canvas.write(x, 0, sign, foreground, style=_weight(look))
    if tile.cursor:
        canvas.write(0, 0, "►", palette.black)


def _draw_line(canvas: Canvas, side: str, look: Look) -> None:
    is_bare = look.colours is Colours.NONE
    if not is_bare and (look.ascii_only or canvas.height < _ROOM_FOR_A_LINE):
        return
    foreground = look.palette.black
    if side != "below":
        for y in range(canvas.height):
            canvas.write(
                *((0, y, "▏") if side == "left" else (canvas.width - 1, y, "▕")), foreground
            )
    elif is_bare:
        canvas.underline()
    else:
        canvas.write(0, canvas.height - 1, "▁" * canvas.width, foreground)


def _draw_cursor(canvas: Canvas, look: Look) -> None:
    right, bottom = canvas.width - 1, canvas.height - 1
    style = "reverse" if look.colours is Colours.NONE else ""
    for x, y, corner in [(0, 0, "┏"), (right, 0, "┓"), (0, bottom, "┗"), (right, bottom, "┛")]:
        canvas.write(x, y, corner, look.palette.black, style=style)


def _weight(look: Look) -> str:
    """With sixteen colours, bold turns black to grey."""
    return "" if look.colours is Colours.SIXTEEN else "bold"
