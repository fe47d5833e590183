"""Draws one square of the board, at any size and for any terminal."""

from functools import lru_cache
from typing import NamedTuple

from krgle.play.scene import Mark
from krgle.rules import Side
from krgle.tui.drawing.canvas import Canvas, Cell, Row, blend
from krgle.tui.drawing.look import DANGER, GLOW, HINT, PAPER, TRAIL, Colours, Look, Tint

Shift = tuple[int, int]


class Tile(NamedTuple):
    dark: bool
    centre: bool = False
    needed: bool = False
    """It is a square of the pattern on show."""
    stone: Side | None = None
    mark: Mark | None = None
    sign: str = ""
    """Takes the place of the mark's own: an arrow, or the number of a step on a route."""
    trail: bool = False
    cursor: bool = False
    dimmed: bool = False
    is_muted: bool = False
    """It belongs to a pattern that is not the one on the board."""
    line: str = ""
    """The side along which the line round the centre runs: left, right or below."""
    passing: tuple[tuple[Side, int, int], ...] = ()
    """Each stone that is being carried over this square, and its offset in cells."""


_SIGNS = {
    Mark.PICKED: "<",
    Mark.CHOICE: "+",
    Mark.CAPTIVE: "×",
    Mark.LOSING: "!",
    Mark.SUGGESTED: "✓",
    Mark.HARMFUL: "?",
    Mark.WINNING: "*",
}
_TRAIL_SIGN = "~"
_TINTS = {Mark.CAPTIVE: DANGER, Mark.HARMFUL: DANGER, Mark.SUGGESTED: HINT}
_ROOM_FOR_A_LINE = 6
"""From this height, a stone leaves the top and bottom rows of its square free."""


def tile_width(height: int) -> int:
    """Returns an odd width, so that a tile has a middle. Cells are twice as tall as wide."""
    return 2 * height + 1


@lru_cache(maxsize=1024)
def draw_tile(tile: Tile, height: int, look: Look) -> tuple[Row, ...]:
    canvas = Canvas(tile_width(height), height, _ground(tile, look))
    if height == 1:
        _draw_line(canvas, tile.line, look)
        _draw_small(canvas, tile, look)
        return canvas.rows()
    if tile.stone:
        _draw_stone(canvas, tile.stone, look, is_dimmed=tile.dimmed and not tile.mark)
    _draw_line(canvas, tile.line, look)
    if tile.cursor:
        _draw_cursor(canvas, tile, look)
    (_draw_sign if look.is_lettered else _draw_mark)(canvas, tile, look)
    for side, right, down in tile.passing:
        _draw_stone(canvas, side, look, shift=(right, down))
    return canvas.rows()


def _tint(tile: Tile) -> Tint | None:
    """Returns the square's tint. In the centre, only the picked stone's may hide the pattern."""
    if tile.mark is Mark.PICKED:
        return GLOW
    if tile.centre:
        return None
    return _TINTS.get(tile.mark) if tile.mark in _TINTS else TRAIL if tile.trail else None


def _ground(tile: Tile, look: Look) -> Cell:
    palette, tint = look.palette, _tint(tile)
    shades = palette.pattern if tile.needed else palette.centre if tile.centre else palette.board
    if tile.is_muted:
        if look.colours is Colours.NONE:
            return Cell("▒" if tile.needed else " ")
        greys = ("#a8a8a8", "#444444") if look.has_many_colours else ("white", "bright_black")
        return Cell(background=greys[not tile.needed])
    match look.colours:
        case Colours.TRUE if tile.dimmed and not tile.needed:
            return Cell(background=blend(shades.of(tile.dark), PAPER, 0.45))
        case Colours.TRUE if tint:
            return Cell(background=blend(shades.of(tile.dark), tint.true, tint.strength))
        case Colours.TRUE | Colours.PALETTE:
            return Cell(background=(tint.of_256 if tint else shades).of(tile.dark))
        case Colours.SIXTEEN if look.ascii_only:
            return Cell(background=shades.of(tile.dark))
        case Colours.SIXTEEN if tile.dark:
            # A grey stipple calms a colour down, and on the grey board it does not show.
            return Cell(
                "░" if tile.centre else "▒", palette.board.dark, tint.of_16 if tint else shades.dark
            )
        case Colours.SIXTEEN:
            return Cell("░", shades.light, tint.of_16 if tint else shades.dark)
    return Cell((" ░", "▒▓")[tile.needed][tile.dark])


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
    """Draws a dot or a badge on a vacant square, and a badge at the shoulder of a stone."""
    palette, middle, row = look.palette, canvas.width // 2, (canvas.height - 1) // 2
    sign, colour = _sign_of(tile, look), _sign_colour(tile, look)
    if tile.mark is Mark.CHOICE and canvas.height % 2:
        canvas.write(middle, row, "●", colour)
    elif tile.mark is Mark.CHOICE:
        canvas.disc(0.55 + 0.5 * (canvas.height // 6), colour)
    elif badge := _badge_colour(tile, look):
        x, y, text = (canvas.width - 1, 0, sign) if tile.stone else (middle - 1, row, f" {sign} ")
        canvas.write(x, y, text, palette.white, badge, _weight(look))
    elif sign and tile.mark is not Mark.PICKED:
        canvas.write(*((canvas.width - 1, 0) if tile.stone else (middle, row)), sign, colour)


def _sign_of(tile: Tile, look: Look) -> str:
    if tile.mark:
        return tile.sign or _SIGNS[tile.mark]
    # Many colours show a trail by its tint; with fewer it needs a sign.
    return tile.sign or (_TRAIL_SIGN if tile.trail and not look.has_many_colours else "")


def _sign_colour(tile: Tile, look: Look) -> str:
    is_on_dark = tile.centre and not tile.needed and tile.mark is not Mark.PICKED
    return look.palette.white if is_on_dark else look.palette.black


def _badge_colour(tile: Tile, look: Look) -> str | None:
    if tile.mark in (Mark.CAPTIVE, Mark.LOSING, Mark.HARMFUL):
        return look.palette.red
    return look.palette.blue if tile.mark is Mark.SUGGESTED else None


def _write_sign(canvas: Canvas, x: int, text: str, tile: Tile, look: Look) -> None:
    badge, row = _badge_colour(tile, look), (canvas.height - 1) // 2
    is_urgent = tile.mark in (Mark.CAPTIVE, Mark.LOSING, Mark.HARMFUL, Mark.PICKED, Mark.WINNING)
    style = "reverse" if is_urgent and look.colours is Colours.NONE else ""
    colour = look.palette.white if badge else _sign_colour(tile, look)
    canvas.write(x, row, text, colour, badge, style)


def _draw_sign(canvas: Canvas, tile: Tile, look: Look) -> None:
    """Draws a sign beside a lettered stone, or in the middle of a vacant square."""
    if sign := _sign_of(tile, look):
        x, text = (canvas.width - 1, sign) if tile.stone else (canvas.width // 2 - 1, f" {sign} ")
        _write_sign(canvas, x, text, tile, look)


def _draw_small(canvas: Canvas, tile: Tile, look: Look) -> None:
    """Draws three cells: the stone in the middle, between the cursor and a sign."""
    stone = next((side for side, right, _ in tile.passing if abs(right) < 2), tile.stone)
    if stone and look.is_lettered:
        letter, colour = look.initials[stone is Side.BLACK], _colour_of(stone.opponent, look)
        canvas.write(1, 0, letter, colour, _colour_of(stone, look), _weight(look))
    elif stone:
        canvas.write(1, 0, "●", _colour_of(stone, look))
    if sign := _sign_of(tile, look):
        _write_sign(canvas, 2 if stone else 1, sign, tile, look)
    if tile.cursor:
        canvas.write(0, 0, "►", _sign_colour(tile, look))


def _draw_line(canvas: Canvas, side: str, look: Look) -> None:
    is_bare = look.colours is Colours.NONE
    if not side or (not is_bare and (look.ascii_only or canvas.height < _ROOM_FOR_A_LINE)):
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


def _draw_cursor(canvas: Canvas, tile: Tile, look: Look) -> None:
    right, bottom = canvas.width - 1, canvas.height - 1
    style = "reverse" if look.colours is Colours.NONE else ""
    for x, y, corner in [(0, 0, "┏"), (right, 0, "┓"), (0, bottom, "┗"), (right, bottom, "┛")]:
        canvas.write(x, y, corner, _sign_colour(tile, look), style=style)


def _weight(look: Look) -> str:
    """Returns the style of a letter. With sixteen colours, bold would turn black to grey."""
    return "" if look.colours is Colours.SIXTEEN else "bold"
