"""The board, and miniatures of it."""

from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.binding import BindingType
from textual.message import Message
from textual.reactive import var

from krgle.play.scene import Mark, Scene
from krgle.rules import START
from krgle.rules.squares import (
    FILES,
    MIDDLE,
    RANKS,
    SIZE,
    Square,
    contains,
    distance,
    file_of,
    name_of,
    rank_of,
    square_at,
    squares_in,
)
from krgle.text.language import N_
from krgle.tui.compat.input import is_double_click
from krgle.tui.drawing.board import BoardLayout, Journey, Tiles, board_line, board_tiles, line_of
from krgle.tui.drawing.look import Look
from krgle.tui.drawing.tiles import tile_width
from krgle.tui.keys import key
from krgle.tui.widgets.rows import Rows

_NEAR_MISSES = "j0"
_JOURNEY_SECONDS = 0.45
_TYPING = N_("Type squares: this steps g3 to f4; a1 then places a captive")
_STEERING = N_("Move the cursor")
_VISITING = N_("Move the cursor through the legal choices")


class Board(Rows, can_focus=True):
    """Click, drag, cursor and typing all end in one message: a square was picked."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *(key(k, f"type('{k}')", "", _TYPING, "g3f4") for k in FILES + RANKS + _NEAR_MISSES),
        key("left", "move_cursor(-1, 0)", help=_STEERING),
        key("right", "move_cursor(1, 0)", help=_STEERING),
        key("up", "move_cursor(0, 1)", help=_STEERING),
        key("down", "move_cursor(0, -1)", help=_STEERING),
        key("tab", "next_choice(1)", help=_VISITING),
        key("shift+tab", "next_choice(-1)", help=_VISITING),
        key(
            "enter,space",
            "pick_cursor",
            help=N_("Pick the cursor's square; a click or a drag picks too"),
        ),
        key("escape,backspace", "back", N_("back"), N_("Go back one pick; so does a right-click")),
    ]

    travelled: var[float] = var(1.0, init=False)
    """How much of their way the captives in the air have come."""

    @dataclass
    class Picked(Message):
        square: Square

    @dataclass
    class Dragged(Message):
        origin: Square
        target: Square

    @dataclass
    class Typed(Message):
        character: str

    @dataclass
    class Pasted(Message):
        text: str

    class BackedOut(Message):
        pass

    def __init__(self, look: Look) -> None:
        super().__init__()
        self.look, self.geometry = look, BoardLayout(1, look.flipped)
        self.scene = Scene(START)
        self.cursor: Square | None = None
        self._focus: Square | None = None
        self.is_cursor_shown = True
        self._journeys: list[tuple[Square, Square]] = []
        self._tiles: Tiles = ()
        self._press: events.MouseDown | None = None
        self._dragged_from: Square | None = None

    def show(self, scene: Scene, focus: Square | None) -> None:
        if focus != self._focus:
            self._focus = self.cursor = focus
        journeys = scene.journeys_since(self.scene)
        if journeys or scene.position != self.scene.position:
            self._journeys = journeys if self.app.animation_level != "none" else []
        self.scene = scene
        if self.cursor is None and scene.choices:
            self.cursor = min(
                squares_in(scene.choices), key=lambda square: distance(square, MIDDLE)
            )
        if journeys and self._journeys:
            self.travelled = 0.0
            self.animate("travelled", 1.0, duration=_JOURNEY_SECONDS, easing="in_out_sine")
        self._redraw()

    def fit(self, layout: BoardLayout, look: Look) -> None:
        self.geometry, self.look, self._tiles = layout, look, ()
        self.styles.width, self.styles.height = layout.width, layout.height
        self._redraw()

    def watch_travelled(self) -> None:
        self._redraw()

    def action_type(self, character: str) -> None:
        self.is_cursor_shown &= character in FILES
        self.post_message(self.Typed(character))

    def action_move_cursor(self, right: int, up: int) -> None:
        way, cursor = -1 if self.geometry.flipped else 1, self._cursor_or_middle
        file, rank = file_of(cursor) + way * right, rank_of(cursor) + way * up
        self.put_cursor(square_at(file, rank) if 0 <= file < SIZE and 0 <= rank < SIZE else cursor)

    def action_next_choice(self, direction: int) -> None:
        # In the prompt's order, which for a captive begins at the edge and not in the centre.
        choices = sorted(squares_in(self.scene.choices), key=name_of)[::direction]
        if self.is_cursor_shown and self.cursor in choices:
            self.put_cursor(choices[(choices.index(self.cursor) + 1) % len(choices)])
        elif choices:
            self.put_cursor(choices[0])

    def action_pick_cursor(self) -> None:
        # Enter out of habit, after a typed turn, only brings the cursor back.
        if self.is_cursor_shown:
            self.post_message(self.Picked(self._cursor_or_middle))
        self.put_cursor(self._cursor_or_middle)

    def action_back(self) -> None:
        self.post_message(self.BackedOut())

    def put_cursor(self, square: Square) -> None:
        self.cursor, self.is_cursor_shown = square, True
        self._redraw()

    def on_paste(self, event: events.Paste) -> None:
        self.post_message(self.Pasted(event.text))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        square = self._dragged_from = self.geometry.square_under(event.x, event.y)
        is_repeat, self._press = is_double_click(self._press, event), event
        if square is None:
            return
        # Neither the second half of a double click nor taking hold of a captive is a mistake.
        is_captive = self.scene.marks.get(square) is Mark.CAPTIVE and self.scene.is_half_made
        if contains(self.scene.choices, square) or not (is_repeat or is_captive):
            self._pick(square)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        square = self.geometry.square_under(event.x, event.y)
        if event.button and square is not None and self._is_dragging_to(square):
            self.put_cursor(square)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        square = self.geometry.square_under(event.x, event.y)
        if square is not None and self._dragged_from is not None and self._is_dragging_to(square):
            self.is_cursor_shown = False
            self.post_message(self.Dragged(self._dragged_from, square))
        self._dragged_from = None

    @property
    def _cursor_or_middle(self) -> Square:
        return MIDDLE if self.cursor is None else self.cursor

    def _is_dragging_to(self, square: Square) -> bool:
        origin = self._dragged_from
        if origin is None or origin == square:
            return False
        return self.scene.marks.get(origin) is (
            Mark.CAPTIVE if self.scene.is_half_made else Mark.PICKED
        )

    def _pick(self, square: Square) -> None:
        # Someone who types or clicks has no use for a cursor over the last turn's marks.
        self.cursor, self.is_cursor_shown = square, False
        self.post_message(self.Picked(square))

    def _redraw(self) -> None:
        layout, drawn = self.geometry, self._tiles
        cursor = self.cursor if self.is_cursor_shown and self.scene.choices else None
        journeys = [Journey(*way, self.travelled) for way in self._journeys if self.travelled < 1]
        self._tiles = board_tiles(self.scene, layout, cursor, journeys)
        changed = {row for row, tiles in enumerate(drawn) if tiles != self._tiles[row]}
        self.show_rows(
            [
                self.rows[y]
                if drawn and y // layout.tile_height not in changed
                else board_line(self._tiles, y, layout, self.look)
                for y in range(layout.height)
            ]
        )


class Miniature(Rows):
    """A few squares on their own."""

    def __init__(self, tiles: Tiles, tile_height: int, look: Look) -> None:
        super().__init__()
        self._tile_height, self._look = tile_height, look
        self.styles.width = len(tiles[0]) * tile_width(tile_height)
        self.styles.height = len(tiles) * tile_height
        self.show(tiles)

    def show(self, tiles: Tiles) -> None:
        height = len(tiles) * self._tile_height
        self.show_rows([line_of(tiles, y, self._tile_height, self._look) for y in range(height)])
