"""The puzzles, read from their data file, and one player's way through them."""

import json
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from threading import Event
from typing import Any

from krgle.analysis.solver import Goal, solving_turn
from krgle.learn.tasks import Heading, Response, StoredProgress, TaskSeries, respond_exactly
from krgle.rules import Game, InputError, Position, Rules, Side, Turn
from krgle.rules.squares import name_of
from krgle.text.events import describe_outcome, describe_turn
from krgle.text.language import N_, _, ngettext
from krgle.text.names import SIDES
from krgle.text.tasks import describe_count, describe_danger
from krgle.text.terms import squares_with_and

PUZZLES_FILE = Path(__file__).with_name("puzzles.jsonl")
# In places along the list. The reach settles where two puzzles in three are solved unaided.
_STEP_UP, _STEP_DOWN = 4, 8


class PuzzleKind(StrEnum):
    WIN_IN_TWO = "win-in-two"
    WIN_IN_THREE = "win-in-three"
    DEFEND = "defend"
    PLACE = "place"
    LEAD = "lead"


class Idea(StrEnum):
    """What a puzzle's first step, its key, rests on."""

    PLACEMENT = "placement"
    """The key captures, and only a few of its placements work."""
    CAPTURE = "capture"
    """The key captures, and would fail without that or, before a count, it takes away a point."""
    BLOCK = "block"
    """The key takes a square that the opponent needs for a win, or for a capture that refutes."""
    AMBUSH = "ambush"
    """The solver captures later in the main line."""
    QUIET = "quiet"
    """The key gains no point and brings the pattern no nearer."""


@dataclass(frozen=True)
class Puzzle:
    id: str
    kind: PuzzleKind
    rules: Rules
    start: Position
    turns: tuple[Turn, ...]
    """The main line."""
    goal: Goal
    idea: Idea | None = None

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> "Puzzle":
        start = Position.parse(fields["start"])
        return cls(
            fields["id"],
            PuzzleKind(fields["kind"]),
            Rules(**fields["rules"]),
            start,
            tuple(map(Turn.read, fields["turns"])),
            Goal(start.to_move, fields["must_win"], fields["within"]),
            Idea(fields["idea"]) if "idea" in fields else None,
        )

    @property
    def ends_in_a_count(self) -> bool:
        return self.goal.turns == self.new_game().turns_left

    @property
    def trick(self) -> str:
        """The idea in a line, untranslated. Two puzzles with the same line share their trick."""
        if self.idea is Idea.CAPTURE:
            if not self.goal.must_win:
                return N_("The idea: a capture on {captives} spoils the threat.")
            if self.ends_in_a_count:
                return N_("The idea: a capture on {captives} costs your opponent a point.")
            return N_("The idea: first capture what is in the way, on {captives}.")
        return {
            Idea.PLACEMENT: N_("The idea: it matters where a captive goes, here to {placements}."),
            Idea.BLOCK: N_("The idea: get to {target} before your opponent can use it."),
            Idea.AMBUSH: N_("The idea: the step to {target} sets up a capture."),
        }.get(self.idea or Idea.QUIET, N_("The idea: a quiet step to {target} comes first."))

    def new_game(self) -> Game:
        return Game(self.rules, self.start)

    def respond(self, game: Game, stop: Event | None = None) -> Response:
        return respond_exactly(game, self.goal, stop)

    def solution(self, game: Game, stop: Event | None = None) -> Turn | None:
        return solving_turn(game, self.goal, stop=stop) if game.turn_count else self.turns[0]


def load_puzzles() -> list[Puzzle]:
    """Returns the puzzles, easiest first."""
    lines = PUZZLES_FILE.read_text(encoding="utf-8").splitlines()
    return [Puzzle.from_fields(json.loads(line)) for line in lines]


def parse_puzzle_number(text: str) -> int:
    numbers = range(1, len(load_puzzles()) + 1)
    if text not in map(str, numbers):
        raise InputError("the puzzles are numbered from 1 to {last}", last=numbers[-1])
    return int(text)


class PuzzleBook(TaskSeries):
    """Offers harder puzzles after one is solved unaided, and easier ones after a miss or a hint."""

    def __init__(self, progress: StoredProgress, number: int | None = None) -> None:
        """Goes on from this number, or else from one left unsolved or one that suits the player."""
        self._progress = progress
        self._reach = number - 1 if number else progress.puzzle_reach
        self.puzzles = load_puzzles()
        indexes = {puzzle.id: index for index, puzzle in enumerate(self.puzzles)}
        self._offered = [indexes[id] for id in progress.puzzles_solved if id in indexes]
        """Those solved on earlier days, in that order, and then those of today."""
        self._place = len(self._offered)
        """In `_offered`, so that the player can go back to a puzzle and forward again."""
        self._offered.append(number - 1 if number else self._one_to_begin_with())
        self.restart()

    @property
    def task(self) -> Puzzle:
        return self.puzzles[self._index]

    @property
    def heading(self) -> Heading:
        grades = _("easy"), _("medium"), _("hard")
        place = _("Puzzle {number}, {grade}").format(
            number=self._index + 1, grade=grades[self._index * len(grades) // len(self.puzzles)]
        )
        title = {
            PuzzleKind.WIN_IN_TWO: _("Win in two"),
            PuzzleKind.WIN_IN_THREE: _("Win in three"),
            PuzzleKind.DEFEND: _("Find the only defence"),
            PuzzleKind.PLACE: _("Place the captive"),
            PuzzleKind.LEAD: _("Take the lead"),
        }[self.task.kind]
        text = _("Solved: {solved} of {count}").format(
            solved=sum(map(self._is_solved, self.puzzles)), count=len(self.puzzles)
        )
        return Heading(f"{place} ✓" if self._is_solved(self.task) else place, title, text)

    @property
    def ask(self) -> str:
        game = self.game
        if game.turn_count:
            return f"{describe_turn(game, game.turn_count - 1)} {self._aim}"
        if self.task.kind is PuzzleKind.PLACE:
            return " ".join([self._aim, _("Only one placement works.")])
        return self._aim

    @property
    def praise(self) -> str:
        if outcome := self.game.outcome:
            return _("Solved! {outcome}.").format(outcome=describe_outcome(self.game, outcome))
        return _("Solved! Your defence holds.")

    @property
    def idea(self) -> str:
        key = self.game.turns[0]
        return _(self.task.trick).format(
            target=name_of(key.target),
            captives=squares_with_and(key.captives),
            placements=squares_with_and(key.placements),
        )

    @property
    def do_points_matter(self) -> bool:
        return self.task.ends_in_a_count

    @property
    def builder(self) -> Side:
        return self.side if self.task.goal.must_win else self.side.opponent

    def describe_goal(self, squares: str) -> str:
        if self.builder is not self.side:
            return describe_danger(self.game.rules, self.builder, squares)
        if self.task.ends_in_a_count:
            return describe_count(squares)
        return super().describe_goal(squares)

    def restart(self) -> None:
        super().restart()
        if not self._is_solved(self.task):
            self._progress.last_puzzle = self.task.id
            self._progress.save()

    def advance(self) -> None:
        """Goes to a new puzzle, or back to the newest if that was left unsolved."""
        self._place = len(self._offered) - 1
        self.skip(1 if self._is_solved(self.task) else 0)

    def skip(self, by: int) -> None:
        self._place = max(0, self._place + by)
        if self._place == len(self._offered):
            self._offered.append(self._most_suitable())
        self.restart()

    @property
    def _index(self) -> int:
        return self._offered[self._place]

    @property
    def _aim(self) -> str:
        game, goal = self.game, self.task.goal
        count = (goal.turns - game.turn_count + 1) // 2
        if not goal.must_win and game.turn_count:
            template = _("{side} threatens again. Stop that too.")
        elif not goal.must_win:
            template = (
                _("{side} threatens to win. Stop that.")
                if count == 1
                else _("{side} threatens to win. Hold out for two moves.")
            )
        elif self.task.ends_in_a_count:
            template = ngettext(
                "Win the count: {count} turn each, you first.",
                "Win the count: {count} turns each, you first.",
                count,
            )
        else:
            template = ngettext("Win in {count} turn.", "Win in {count} turns.", count)
        return template.format(count=count, side=SIDES[goal.side.opponent])

    def _is_solved(self, puzzle: Puzzle) -> bool:
        return puzzle.id in self._progress.puzzles_solved

    def _one_to_begin_with(self) -> int:
        for index, puzzle in enumerate(self.puzzles):
            if puzzle.id == self._progress.last_puzzle and not self._is_solved(puzzle):
                return index
        return self._most_suitable()

    def _most_suitable(self) -> int:
        """Returns the first unsolved one from the reach up, or else down, that has a new trick."""
        last = [self.puzzles[index] for index in self._offered[-1:]]

        def unsuitability(index: int) -> tuple[int, ...]:
            is_solved, above = self._is_solved(self.puzzles[index]), index - self._reach
            is_repeat = any(puzzle.trick == self.puzzles[index].trick for puzzle in last)
            return is_repeat, self._offered.count(index), is_solved, above < 0, abs(above)

        return min(range(len(self.puzzles)), key=unsuitability)

    def _note_solved(self) -> None:
        self._move_reach(_STEP_UP)
        if not self._is_solved(self.task):
            self._progress.puzzles_solved.append(self.task.id)
            self._progress.save()

    def _note_trouble(self) -> None:
        self._move_reach(-_STEP_DOWN)

    def _move_reach(self, by: int) -> None:
        """Moves the reach, once a puzzle: only the first try says anything of the player."""
        if self.task.id not in self._progress.puzzles_tried and not self._is_solved(self.task):
            self._progress.puzzles_tried.append(self.task.id)
            self._reach = max(0, min(self._reach + by, len(self.puzzles) - 1))
            self._progress.puzzle_reach = self._reach
            self._progress.save()
