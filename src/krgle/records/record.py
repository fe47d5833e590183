"""What a `.krgle` file holds, and what can be wrong with one."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple

from krgle.opponent.levels import Computer
from krgle.records.history import Action, History
from krgle.records.notes import Note, joined_comments
from krgle.rules import START, Game, InputError, Side
from krgle.rules.clock import TimeControl
from krgle.rules.head_start import HeadStart

NEWEST_FORMAT = 2
SUFFIX = ".krgle"
UNFINISHED = "*"


class Coached(StrEnum):
    """Whom the coach warns."""

    TEACH = "teach"
    """Nobody, but each rule is explained once."""
    BOTH = "both"
    WHITE = "white"
    BLACK = "black"
    OFF = "off"

    @property
    def sides(self) -> list[Side]:
        return [side for side in Side if self in (Coached.BOTH, side)]

    @property
    def for_both(self) -> "Coached | None":
        """This choice, if it treats the two players alike."""
        return None if len(self.sides) == 1 else self

    @property
    def next(self) -> "Coached":
        order = list(Coached)
        return order[(order.index(self) + 1) % len(order)]


class Match(NamedTuple):
    """A game's place in a series between the same two players."""

    id: str
    """That of the first game, unless the match was agreed before that game had one."""
    first_players_side: Side = Side.WHITE
    """The side now held by whoever had White in the first game."""

    @classmethod
    def parse(cls, text: str) -> "Match":
        id, side = text.rsplit(" ", 1)
        return cls(id, Side(side))

    def __str__(self) -> str:
        return f"{self.id} {self.first_players_side}"


@dataclass
class Record:
    history: History
    white: str = ""
    black: str = ""
    date: str = ""
    computer: Computer | None = None
    clock: TimeControl | None = None
    head_start: HeadStart | None = None
    game_id: str = ""
    """The same in every file of one game, so that its result is counted once."""
    match: Match | None = None
    """None for a game that follows no other."""
    is_practice: bool = False
    """The result says nothing of the players, so it counts in no score."""
    practice_id: str = ""
    """The same in every file of one practice game, whose `game_id` is that of its origin."""
    is_set_aside: bool = False
    """Nobody has played in it since it branched off or was replaced, so it is not continued."""
    split_from: str = ""
    """For practice in a window that was behind: the name of the file that went on without it."""
    coach: Coached | None = None
    """A choice made for these players, which outranks the settings."""
    last_played: datetime | None = None
    save_order: int = 0
    """Where `last_played` would sort this save too early, the time to sort by: see `order_of`."""
    seconds_left: int | None = None
    """The mover's, in a turn that was left in the middle."""
    title: str = ""
    """Whatever stands above the first tag."""
    other_tags: tuple[tuple[str, str], ...] = ()
    """Those that mean nothing to this program."""
    notes: dict[int, Note] = field(default_factory=dict)
    """By the number of turns, done or undone, that they follow. So 0 is before the first."""

    @property
    def game(self) -> Game:
        return self.history.game

    @property
    def result(self) -> str:
        return self.game.outcome.result if self.game.outcome else UNFINISHED

    @property
    def is_set_up(self) -> bool:
        """Whether the game starts from a position other than the usual one or a head start's."""
        return self.game.start != START and not self.head_start

    def is_computer(self, side: Side) -> bool:
        return self.computer is not None and self.computer.side is side

    def do(self, action: Action) -> None:
        """Makes the action. Notes go with the undone turns that it drops."""
        turn_count, is_redo = self.game.turn_count, action == self.history.next_action
        self.history.do(action)
        if not is_redo:
            self._drop_notes_after(turn_count)

    def note_after(self, turn_count: int) -> Note:
        return self.notes.get(turn_count, Note())

    def annotate(self, turn_count: int, **parts: Any) -> None:
        self.notes[turn_count] = self.note_after(turn_count)._replace(**parts)

    def add_comments(self, notes: dict[int, Note]) -> None:
        """Takes in the comments of another copy of these turns, and loses none of its own."""
        for count, note in notes.items():
            if note.comment:
                own = self.note_after(count).comment
                self.annotate(count, comment=joined_comments(own, note.comment))

    def take_remarks_from(self, other: "Record") -> None:
        """Replaces all that people write round the moves, and its time, with another copy's."""
        self.last_played, self.save_order = other.last_played, other.save_order
        self.white, self.black, self.date = other.white, other.black, other.date
        self.title, self.other_tags, self.notes = other.title, other.other_tags, other.notes

    def notes_until(self, turn_count: int) -> dict[int, Note]:
        return {count: note for count, note in self.notes.items() if count <= turn_count}

    def times_left(self, turn_count: int) -> dict[Side, float]:
        """Returns each side's seconds, as last noted by then; nothing if there is no clock."""
        if not self.clock:
            return {}
        left, first = dict.fromkeys(Side, float(self.clock.seconds)), self.game.start.to_move
        for count, note in sorted(self.notes_until(turn_count).items()):
            if note.clock is not None:
                left[first if count % 2 else first.opponent] = note.clock
        return left

    def copy(self) -> "Record":
        return replace(self, history=self.history.copy(), notes=dict(self.notes))

    def as_kept_line(self) -> "Record":
        """Returns the record as a practice game of its own, in which nobody has played yet."""
        return replace(self, is_practice=True, practice_id="", is_set_aside=True, split_from="")

    def branch(self, line: History, shared_turns: int) -> "Record":
        """Returns a record of another line, with the notes of the turns that the two share."""
        record = replace(self, history=line, seconds_left=None)
        record._drop_notes_after(shared_turns)
        return record

    def _drop_notes_after(self, turn_count: int) -> None:
        self.notes = self.notes_until(turn_count)
        # A review's summary is about the whole game.
        if 0 in self.notes:
            self.annotate(0, review="", review_mark="")


def new_id() -> str:
    return uuid.uuid4().hex[:12]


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
