"""The board."""

from dataclasses import dataclass

from textual import events
from textual.message import Message

from krgle.rules.squares import Square
from krgle.tui.clicks import repeats
from krgle.tui.drawing.board import BoardLayout, draw_board
from krgle.tui.drawing.rows import Row
from krgle.tui.drawing.scene import Scene
from krgle.tui.widgets.drawn import Drawn

_LEFT_BUTTON, _RIGHT_BUTTON = 1, 3


class Board(Drawn):
    @dataclass
    class Picked(Message):
        square: Square
        is_repeat: bool
        """The second half of a double click."""

    @dataclass
    class Hovered(Message):
        square: Square

    class BackedOut(Message):
        pass

    def __init__(self) -> None:
        super().__init__()
        self.scene: Scene | None = None
        self.geometry = BoardLayout(1)
        self._last_press: events.MouseDown | None = None

    def show(self, scene: Scene | None) -> None:
        self.scene = scene
        self.redraw()

    def fit(self, width: int, height: int) -> None:
        """Take the largest size that this much room allows."""
        self.geometry = BoardLayout.fitting(width, height, self.host.settings.flipped)
        self.styles.width, self.styles.height = self.geometry.width, self.geometry.height

    def draw(self, width: int, height: int) -> list[Row]:
        return draw_board(self.scene, self.geometry, self.look) if self.scene else []

    def on_mouse_down(self, event: events.MouseDown) -> None:
        square = self.geometry.square_under(event.x, event.y)
        if event.button == _RIGHT_BUTTON:
            self.post_message(self.BackedOut())
        elif event.button == _LEFT_BUTTON and square is not None:
            self.post_message(self.Picked(square, repeats(self._last_press, event)))
            self._last_press = event

    def on_mouse_move(self, event: events.MouseMove) -> None:
        square = self.geometry.square_under(event.x, event.y)
        if square is not None:
            self.post_message(self.Hovered(square))
