"""The moves so far. Only the rows in view are drawn, however long the game."""

from dataclasses import dataclass
from functools import lru_cache

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.message import Message

from krgle.records.history import Action
from krgle.records.notes import Note
from krgle.records.record import Record
from krgle.rules import Side, Turn
from krgle.tui.drawing.canvas import Row
from krgle.tui.drawing.look import Look
from krgle.tui.widgets.rows import Rows

_NUMBER_WIDTH, _WIDEST_COLUMN = 5, 19


class MoveList(Rows):
    """Not a `ScrollView`, whose growing would lay the whole screen out again on every move."""

    @dataclass
    class Clicked(Message):
        turn_count: int

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._text_styles = look.styles
        self._turns: list[Turn | None] = []
        """Two a move, so that a game which Black began starts with a gap."""
        self._free_steps: list[tuple[Action | None, ...]] = []
        """A row each, with the step in its side's column. Their rows count back from -1."""
        self._notes: dict[int, Note] = {}
        self._gap = self._on_view = self._top = 0
        self._height = self._column_width = 0

    def show(self, record: Record, turn_count: int) -> None:
        self._gap = int(record.game.start.to_move is Side.BLACK and record.game.turn_count > 0)
        turns, history = [*[None] * self._gap, *record.game.turns], record.history
        indent = [None] * (history.start.to_move is Side.BLACK)
        free_steps = [(*indent, step) for step in history.free_steps_made]
        shown = turns, free_steps, dict(record.notes), turn_count
        if shown != (self._turns, self._free_steps, self._notes, self._on_view):
            self._turns, self._free_steps, self._notes, self._on_view = shown
            self._bring_into_view()

    def on_resize(self) -> None:
        width, self._height = self.size
        self._column_width = min((width - _NUMBER_WIDTH - 1) // 2, _WIDEST_COLUMN)
        self._bring_into_view()

    def _bring_into_view(self) -> None:
        row = (self._on_view + self._gap - 1) // 2
        self._put_on_top(min(max(self._top, row - self._height + 1), row))

    def on_click(self, event: events.Click) -> None:
        index = 2 * (self._top + event.y) + (event.x > _NUMBER_WIDTH + self._column_width)
        if self._gap <= index < len(self._turns):
            self.post_message(self.Clicked(index + 1 - self._gap))

    def on_mouse_scroll_up(self) -> None:
        self._put_on_top(self._top - 1)

    def on_mouse_scroll_down(self) -> None:
        self._put_on_top(self._top + 1)

    def _row(self, move: int, width: int) -> Row:
        if move < 0:
            steps = "".join(str(step or "").ljust(width + 1) for step in self._free_steps[move])
            return (
                Segment("+ ".rjust(_NUMBER_WIDTH) + steps, Style.parse(self._text_styles.quiet)),
            )
        number = f"{move + 1}. ".rjust(_NUMBER_WIDTH)[:_NUMBER_WIDTH]
        row = [Segment(number, Style.parse(self._text_styles.quiet))]
        for index, turn in enumerate(self._turns[2 * move : 2 * move + 2], 2 * move):
            count = index + 1 - self._gap
            text = _briefly(turn, _signs(self._notes.get(count, Note())), width) if turn else ""
            style = Style.parse(self._text_styles.chosen if turn and count == self._on_view else "")
            row += [Segment(text, style), Segment(" " * (width + 1 - len(text)))]
        return tuple(row)

    def _put_on_top(self, top: int) -> None:
        moves, height, column = (len(self._turns) + 1) // 2, self._height, self._column_width
        self._top = max(-len(self._free_steps), min(top, moves - height))
        in_view = range(self._top, min(self._top + height, moves))
        self.show_rows([self._row(move, column) for move in in_view])


def _signs(note: Note) -> str:
    """Returns what follows a turn: its mark, and an asterisk if it has a comment."""
    return f"{note.shown_mark[:2]}*" if note.comment else note.shown_mark[:2]


@lru_cache(maxsize=256)
def _briefly(turn: Turn, signs: str, width: int) -> str:
    """Returns the turn within `width`, dropping first its x part, which is optional."""
    room = width - len(signs)
    text = str(turn if len(str(turn)) <= room else turn._replace(captives=0))
    return (text if len(text) <= room else f"{text[: room - 1]}…") + signs
