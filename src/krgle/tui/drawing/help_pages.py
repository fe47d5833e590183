"""The pages of help: rules, marks and keys."""

from rich.segment import Segment

from krgle.play.language import _
from krgle.play.wording.rulebook import finer_points, rules_in_brief
from krgle.play.wording.terms import rules_in_force
from krgle.rules import Rules, Side
from krgle.tui.drawing.look import Look
from krgle.tui.drawing.miniatures import tile_picture
from krgle.tui.drawing.rows import Row, beside, wrapped
from krgle.tui.drawing.scene import Mark
from krgle.tui.drawing.tiles import Tile

_COLUMN = 19
_WHITE, _BLACK = Side.WHITE, Side.BLACK
_LEGEND = {
    ".": Tile(True),
    "w": Tile(True, _WHITE),
    "+": Tile(True, mark=Mark.CHOICE),
    "s": Tile(True, _WHITE, mark=Mark.SELECTED),
    "x": Tile(True, _BLACK, mark=Mark.AT_STAKE),
    "a": Tile(True, _WHITE, mark=Mark.TRAIL, heading=3),
    "t": Tile(True, mark=Mark.TAKEN_FROM),
    "@": Tile(True, _BLACK, mark=Mark.PLACED),
    "*": Tile(True, _WHITE, mark=Mark.WINNING),
}
_SKETCHES = ("+.+ .s. +.+", "w.. .x. ..a", "w.@ .t. ..w")


def rules_page(rules: Rules, width: int, look: Look) -> list[Row]:
    win = rules.pattern.rows.replace("o", "*").replace("-", ".").replace("/", " ")
    panels = [
        [
            [Segment(f"{number}. {heading}", look.inks.accent)],
            *_sketch(sketch, look),
            *wrapped(text, _COLUMN - 2),
        ]
        for number, (heading, text), sketch in zip(
            "1234", rules_in_brief(), (*_SKETCHES, win), strict=True
        )
    ]
    rows = _in_columns(panels, _COLUMN, width)
    for point in finer_points() + rules_in_force(rules):
        rows += wrapped(point, width)
    return rows


def marks_page(width: int, look: Look) -> list[Row]:
    meanings = [
        (Tile(False, _WHITE), _("A white stone")),
        (Tile(False, _BLACK), _("A black stone")),
        (Tile(True, ghost=True), _("A square of the mover's pattern")),
        (Tile(True, cursor=True), _("The cursor")),
        (_LEGEND["s"], _("The stone you picked")),
        (Tile(True, mark=Mark.CHOICE, label="f4"), _("You may step or place here")),
        (Tile(True, mark=Mark.CAPTURING_CHOICE, label="f4"), _("A step here captures")),
        (_LEGEND["x"], _("That step would take this stone")),
        (Tile(True, mark=Mark.TRAIL), _("The last step")),
        (_LEGEND["t"], _("A stone was captured here")),
        (_LEGEND["@"], _("The captive was placed here")),
        (Tile(True, _BLACK, mark=Mark.BLOCKER), _("This stone stops a win")),
        (Tile(True, mark=Mark.HINT), _("The hinted turn")),
        (_LEGEND["*"], _("A winning stone")),
    ]
    entries = [
        beside([tile_picture([[tile]], 2, look), wrapped(text, 18)], [6, 19])
        for tile, text in meanings
    ]
    return _in_columns(entries, 25, width) + wrapped(
        _("Beside the board, [ ] is a square a side needs, and x is a stone in its way."), width
    )


def keys_page(width: int, look: Look) -> list[Row]:
    keys = [
        ("g3f4", _("Type squares: this steps g3 to f4; a1 then places a captive")),
        (_("Mouse"), _("Click a stone, then a square; right-click goes back")),
        (_("Arrows"), _("Move the cursor; Enter or Space picks its square")),
        ("Tab", _("Move the cursor through the legal choices")),
        ("Esc", _("Go back one pick")),
        ("", ""),
        ("u  r", _("Undo, redo")),
        ("t", _("Suggest a turn, and say why")),
        ("o", _("Resign, agree a draw or count points")),
        ("n", _("Rematch with sides swapped, once the game is over")),
        ("", ""),
        ("PgUp PgDn", _("Look back and forward (or [ and ], or click a move)")),
        ("Home End", _("Look at the start, or the latest turn")),
        ("p", _("Play on from the turn in view, as a new game")),
        ("s", _("Export the game, or copy it or its position")),
        ("", ""),
        ("v  k", _("Flip the board, change its colours")),
        ("m  q", _("Menu, quit: every turn is already saved")),
    ]
    return [
        row
        for key, text in keys
        for row in beside(
            [[[Segment(key, look.inks.accent)]], wrapped(text, width - 12)], [12, width - 12]
        )
    ]


def _sketch(text: str, look: Look) -> list[Row]:
    tiles = [
        [_LEGEND[letter]._replace(dark=(x + y) % 2 == 0) for x, letter in enumerate(row)]
        for y, row in enumerate(text.split())
    ]
    return tile_picture(tiles, 2, look)


def _in_columns(blocks: list[list[Row]], each: int, width: int) -> list[Row]:
    count, rows = max(1, width // each), []
    for first in range(0, len(blocks), count):
        band = blocks[first : first + count]
        rows += [*beside(band, [each] * len(band)), []]
    return rows
