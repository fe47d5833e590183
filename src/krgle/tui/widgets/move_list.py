"""The moves so far. Only the rows in view are drawn, however long the game."""

from dataclasses import dataclass
from itertools import zip_longest

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from krgle.records.notes import Note
from krgle.records.record import Record
from krgle.rules import Side, Turn
from krgle.tui.drawing.look import Look

_NUMBER_WIDTH = 5


class MoveList(Widget):
    """Not a `ScrollView`, whose growing would lay the whole screen out again on every move."""

    @dataclass
    class Clicked(Message):
        turn_count: int

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._text_styles = look.styles
        self._turns: list[Turn | None] = []
        """Two a move, so that a game which Black began starts with a gap."""
        self._notes: dict[int, Note] = {}
        self._rows: list[list[Segment]] = []
        self._gap = self._on_view = self._top = 0

    def show(self, record: Record, turn_count: int) -> None:
        self._gap = int(record.game.start.to_move is Side.BLACK)
        shown = [*[None] * self._gap, *record.game.turns], record.notes, turn_count
        if shown != (self._turns, self._notes, self._on_view):
            self._turns, self._notes, self._on_view = shown[0], dict(record.notes), turn_count
            self.on_resize()

    def on_resize(self) -> None:
        row = (self._on_view + self._gap - 1) // 2
        self._put_on_top(min(max(self._top, row - self.size.height + 1), row))

    def on_click(self, event: events.Click) -> None:
        index = 2 * (self._top + event.y) + (event.x > _NUMBER_WIDTH + self._column_width)
        if self._gap <= index < len(self._turns):
            self.post_message(self.Clicked(index + 1 - self._gap))

    def on_mouse_scroll_up(self) -> None:
        self._put_on_top(self._top - 1)

    def on_mouse_scroll_down(self) -> None:
        self._put_on_top(self._top + 1)

    def render_line(self, y: int) -> Strip:
        row = self._rows[y] if y < len(self._rows) else []
        return (
            Strip(row).adjust_cell_length(self.size.width).apply_style(self.visual_style.rich_style)
        )

    def _row(self, move: int, width: int) -> list[Segment]:
        number = f"{move + 1}. ".rjust(_NUMBER_WIDTH)[:_NUMBER_WIDTH]
        row = [Segment(number, Style.parse(self._text_styles.quiet))]
        for index, turn in enumerate(self._turns[2 * move : 2 * move + 2], 2 * move):
            count = index + 1 - self._gap
            text = _briefly(turn, self._notes.get(count, Note()).shown_mark, width) if turn else ""
            style = Style.parse(self._text_styles.chosen if turn and count == self._on_view else "")
            row += [Segment(text, style), Segment(" " * (width + 1 - len(text)))]
        return row

    @property
    def _column_width(self) -> int:
        return (self.size.width - _NUMBER_WIDTH - 1) // 2

    def _put_on_top(self, top: int) -> None:
        moves, (width, height), column = (len(self._turns) + 1) // 2, self.size, self._column_width
        self._top = max(0, min(top, moves - height))
        in_view = range(self._top, min(self._top + height, moves))
        drawn, self._rows = self._rows, [self._row(move, column) for move in in_view]
        for y, (before, now) in enumerate(zip_longest(drawn, self._rows)):
            if before != now:
                self.refresh(Region(0, y, width, 1))


def _briefly(turn: Turn, mark: str, width: int) -> str:
    """The notation lets a capture go without its x part, which is what to drop for room."""
    room = width - len(mark[:2])
    text = str(turn if len(str(turn)) <= room else turn._replace(captives=0))
    return (text if len(text) <= room else f"{text[: room - 1]}…") + mark[:2]
