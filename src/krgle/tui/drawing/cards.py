"""Draws the players' cards and the scoreboard."""

from dataclasses import replace
from functools import lru_cache
from itertools import chain, repeat

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style

from krgle.play.cards import Card, Scoreboard
from krgle.rules import Side
from krgle.text.language import _
from krgle.text.prompts import to_move
from krgle.text.status import held_count, still_needed, to_clear
from krgle.text.terms import clock_face
from krgle.tui.drawing.board import line_of, pattern_tiles
from krgle.tui.drawing.canvas import Row
from krgle.tui.drawing.figures import large
from krgle.tui.drawing.look import Look
from krgle.tui.drawing.tiles import Tile, draw_tile, tile_width

_LARGE_SCORE_WIDTH, _SHORTEST_NAME = 9, 3
_ROOM_FOR_BOTH = 39
"""The width of a one-line card that has the points beside the clock."""


@lru_cache(maxsize=64)
def card_rows(card: Card, width: int, tile_height: int, look: Look) -> list[Row]:
    """Returns the card's rows. With a `tile_height` of 0 there is only the first."""
    clock = "" if card.seconds is None else clock_face(card.seconds)
    if not tile_height:
        points = held_count(card.progress)
        both = f"{points}  {clock}".strip()
        return [_title_row(card, width, look, both if width >= _ROOM_FOR_BOTH else clock or points)]
    styles, room = look.styles, width - 3 * tile_width(tile_height) - 1
    to_do = [] if card.is_final else [say(card.progress, room) for say in (still_needed, to_clear)]
    texts = [(card.standing, styles.strong), *((text, styles.quiet) for text in to_do if text)]
    if clock and tile_height > 1 and not look.ascii_only and len(large(clock)[0]) <= room:
        texts += [("", "")] * (3 - len(texts))
        texts += [(row, styles.problem if card.is_short_of_time else "") for row in large(clock)]
        clock = ""
    elif tile_height > 1:
        texts.insert(0, ("", ""))
    tiles = pattern_tiles(card.progress.needed, card.progress.held, card.side, look.flipped)
    rows = [_title_row(card, width, look, clock)]
    for y, (text, style) in zip(
        range(3 * tile_height), chain(texts, repeat(("", ""))), strict=False
    ):
        words = Segment(fitted(f" {text}", room + 1), Style.parse(f"{styles.card} {style}"))
        rows.append((*line_of(tiles, y, tile_height, look), words))
    return rows


@lru_cache(maxsize=16)
def score_rows(board: Scoreboard, width: int, is_large: bool, look: Look) -> list[Row]:
    """Returns each name beside its points, White's on the left, and then the moves left."""
    styles, is_large = look.styles, is_large and not look.ascii_only
    room = (width - (_LARGE_SCORE_WIDTH if is_large else 5)) // 2 - 1
    white, black = (fitted(str(replace(board.names, longest=room)[side]), room) for side in Side)
    left, right = (Style.parse(styles.accent if side is board.leader else "") for side in Side)
    figures = [large(sign) if is_large else [sign] for sign in "{}:{}".format(*board.points)]
    quiet, blank = Style.parse(styles.quiet), Segment(" " * room)
    names = [Segment(white.strip().rjust(room), left)]
    if is_large:
        # Without a label, large figures could be taken for games won.
        names = [Segment(_("points").rjust(room), quiet), *names, blank]
    rows: list[Row] = [
        (
            name,
            Segment(f" {whites}", left),
            Segment(f" {colon} ", quiet),
            Segment(f"{blacks} {black * (y == len(names) // 2)}", right),
        )
        for y, (name, whites, colon, blacks) in enumerate(zip(names, *figures, strict=True))
    ]
    style = Style.parse(styles.alarm if board.is_closing else styles.strong)
    return [*rows, (Segment(board.title.center(width), style),)]


def _title_row(card: Card, width: int, look: Look, corner: str) -> Row:
    styles = look.styles
    style = Style.parse(styles.banner if card.is_lit else styles.card)
    (stone,) = draw_tile(Tile(dark=False, stone=card.side), 1, look)
    corner = f" {corner} " if corner else ""
    room = width - tile_width(1) - len(corner)
    title = fitted(f" {_title(card, room - 1)}", room)
    corner_style = Style.parse(styles.alarm) if card.is_short_of_time else style
    return (*stone, Segment(title, style), Segment(corner, corner_style))


def _title(card: Card, room: int) -> str:
    """Returns the name, the wins and whose turn it is. Only the name gives way to fit."""
    for longest in range(card.names.longest, _SHORTEST_NAME - 1, -1):
        name = replace(card.names, longest=longest)[card.side]
        if card.wins is not None:
            # Some fonts draw the star wider than its cell.
            name = replace(name, text=f"{name} ★ {card.wins}")
        title = to_move(name) if card.is_lit else str(name)
        if cell_len(title) <= room:
            break
    return title


def fitted(text: str, width: int) -> str:
    """Returns the text padded to the width, or cut to it with an ellipsis."""
    return (
        set_cell_size(text, width)
        if cell_len(text) <= width
        else f"{set_cell_size(text, width - 1)}…"
    )
