"""What a `.krgle` file holds, and what can be wrong with one."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Any

from krgle.records.notes import Note
from krgle.rules import Game, InputError, Reason, Side, Ties, Turn
from krgle.rules.clock import TimeControl
from krgle.rules.head_start import HeadStart

NEWEST_FORMAT = 2
SUFFIX = ".krgle"
UNFINISHED = "*"
GAME_ID = "GameId"
"""A tag that is the same in every file of one game, so that its result is counted once."""
HEAD_START = "HeadStart"
"""A tag that says whose steps led to the start position, for a rematch."""
FREE_STEPS_LEFT = "FreeStepsLeft"
"""A tag for a head start that is still being made."""
TIME_LEFT = "TimeLeft"
"""A tag for a turn that was left in the middle: the count of turns, and the mover's seconds."""
UNRATED = "Unrated"
"""A tag for a game whose result says nothing of its players, such as a copy or a study."""


@dataclass
class Record:
    game: Game
    white: str = ""
    black: str = ""
    date: str = ""
    computer: str = ""
    clock: TimeControl | None = None
    title: str = ""
    """Whatever stands above the first tag."""
    other_tags: tuple[tuple[str, str], ...] = ()
    undone: list[Turn] = field(default_factory=list)
    """Turns that were taken back, in the order that redo would play them."""
    undone_call: int | None = None
    """After how many turns along `line` a call of the finish was taken back."""
    notes: dict[int, Note] = field(default_factory=dict)
    """By the number of turns along `line` that they follow, so 0 is before the first."""

    @property
    def line(self) -> list[Turn]:
        return self.game.turns + self.undone

    @property
    def result(self) -> str:
        return self.game.outcome.result if self.game.outcome else UNFINISHED

    @property
    def format(self) -> int:
        """The lowest whose readers get this game right."""
        is_lost_on_time = self.game.outcome and self.game.outcome.reason is Reason.TIME
        return 2 if is_lost_on_time or self.game.rules.ties is Ties.LEAD else 1

    def name(self, side: Side) -> str:
        return self.white if side is Side.WHITE else self.black

    def tag(self, name: str) -> str:
        """Returns the value of one of the other tags, or an empty string."""
        return dict(self.other_tags).get(name, "")

    def set_tag(self, name: str, value: str) -> None:
        """An empty value removes the tag."""
        kept = tuple(tag for tag in self.other_tags if tag[0] != name)
        self.other_tags = (*kept, (name, value)) if value else kept

    @property
    def head_start(self) -> HeadStart | None:
        with suppress(InputError):
            return HeadStart.parse(self.tag(HEAD_START))
        return None

    def unrated(self) -> "Record":
        record = replace(self)
        record.set_tag(UNRATED, "yes")
        return record

    def drop_review_summary(self) -> None:
        if 0 in self.notes:
            self.annotate(0, review="")

    def annotate(self, turn_count: int, **parts: Any) -> None:
        self.notes[turn_count] = self.notes.get(turn_count, Note())._replace(**parts)

    def notes_until(self, turn_count: int) -> dict[int, Note]:
        return {count: note for count, note in self.notes.items() if count <= turn_count}

    def times_left(self, turn_count: int) -> dict[Side, float]:
        """Returns each side's seconds, as last noted by then; nothing if there is no clock."""
        if not self.clock:
            return {}
        left, positions = dict.fromkeys(Side, float(self.clock.seconds)), self.game.positions
        for count, note in sorted(self.notes.items()):
            if count <= turn_count and note.clock is not None:
                left[positions[count].to_move.opponent] = note.clock
        return left

    def copy(self, turn_count: int) -> "Record":
        """Returns a record of the first turns of `line`, with their notes and nothing to redo."""
        game = self.game.copy(turn_count)
        for turn in self.line[game.turn_count : turn_count]:
            if game.turn_count == self.undone_call:
                game.call_finish()
            game.play(turn)
        notes = self.notes_until(turn_count)
        return replace(self, game=game, undone=[], undone_call=None, notes=notes)


class RecordError(InputError):
    """A file is not a record. `line` is None where the whole file is at fault."""

    def __init__(self, template: str, line: int | None = None, **values: object) -> None:
        super().__init__(template, **values)
        self.line = line


@contextmanager
def at_line(line: int) -> Iterator[None]:
    """Gives the engine's refusals a line number."""
    try:
        yield
    except InputError as error:
        raise RecordError(error.template, line, **error.values) from error
