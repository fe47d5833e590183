"""Draws a player's card: stone, name and clock, over the pattern and how far along it they are."""

from functools import lru_cache

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style

from krgle.play.cards import Card
from krgle.text.language import _
from krgle.text.status import held_count, still_needed, to_clear
from krgle.text.terms import clock_face
from krgle.tui.drawing.board import line_of, pattern_tiles
from krgle.tui.drawing.canvas import Row
from krgle.tui.drawing.look import Look
from krgle.tui.drawing.tiles import Tile, draw_tile, tile_width


@lru_cache(maxsize=64)
def card_rows(card: Card, width: int, tile_height: int, look: Look) -> list[Row]:
    """Returns the card's rows. With a `tile_height` of 0 there is only the first."""
    clock = "" if card.seconds is None else clock_face(card.seconds)
    if not tile_height:
        return [_title_row(card, width, look, clock or held_count(card.progress))]
    room = width - 3 * tile_width(tile_height) - 1
    texts = [card.standing, still_needed(card.progress, room), to_clear(card.progress, room)]
    texts = [""] * (tile_height - 1) + [text for text in texts if text]
    tiles = pattern_tiles(card.progress.needed, card.progress.held, card.side, look.flipped)
    if not card.is_on_board:
        tiles = [[tile._replace(is_muted=True) for tile in row] for row in tiles]
    rows, styles = [_title_row(card, width, look, clock)], look.styles
    for y in range(3 * tile_height):
        text = texts[y] if y < len(texts) else ""
        style = Style.parse(styles.card) + Style.parse(
            styles.strong if text == card.standing else styles.quiet
        )
        rows.append(
            (*line_of(tiles, y, tile_height, look), Segment(_fitted(f" {text}", room + 1), style))
        )
    return rows


def caption_row(card: Card, other: Card, look: Look) -> Row:
    """Returns the row on a card's inner side. Where the patterns differ, it says whose is shown."""
    if card.is_on_board and not other.is_on_board:
        return (Segment(_("◄ showing this player's shape"), Style.parse(look.styles.accent)),)
    return ()


def _title_row(card: Card, width: int, look: Look, corner: str) -> Row:
    styles = look.styles
    style = Style.parse(styles.banner if card.is_lit else styles.card)
    (stone,) = draw_tile(Tile(dark=False, stone=card.side), 1, look)
    corner = f" {corner} " if corner else ""
    title = _fitted(f" {card.title}", width - tile_width(1) - len(corner))
    corner_style = Style.parse(styles.alarm) if card.is_short_of_time else style
    return (*stone, Segment(title, style), Segment(corner, corner_style))


def _fitted(text: str, width: int) -> str:
    return (
        set_cell_size(text, width)
        if cell_len(text) <= width
        else f"{set_cell_size(text, width - 1)}…"
    )
