"""The puzzles, read from their data file, and one player's way through them."""

import json
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from threading import Event
from typing import Any

from krgle.analysis.solver import Goal, solving_turn
from krgle.learn.practice import Heading, Practice, Progress, Response, respond_exactly
from krgle.rules import Game, InputError, Position, Rules, Side, Turn
from krgle.text.events import describe_outcome, describe_turn
from krgle.text.language import _, ngettext
from krgle.text.names import SIDES
from krgle.text.tasks import describe_count, describe_danger

PUZZLES_FILE = Path(__file__).with_name("puzzles.jsonl")
# In places along the list. The reach settles where two puzzles in three are solved unaided.
_STEP_UP, _STEP_DOWN = 4, 8


class PuzzleKind(StrEnum):
    WIN_IN_TWO = "win-in-two"
    WIN_IN_THREE = "win-in-three"
    DEFEND = "defend"
    PLACE = "place"
    LEAD = "lead"


@dataclass(frozen=True)
class Puzzle:
    id: str
    kind: PuzzleKind
    rules: Rules
    start: Position
    turns: tuple[Turn, ...]
    """The main line."""
    goal: Goal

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
        )

    @property
    def ends_in_a_count(self) -> bool:
        return self.goal.turns == self.new_game().turns_left

    def new_game(self) -> Game:
        return Game(self.rules, self.start)

    def respond(self, game: Game, stop: Event | None = None) -> Response:
        return respond_exactly(game, self.goal, stop)

    def solution(self, game: Game, stop: Event | None = None) -> Turn | None:
        return solving_turn(game, self.goal, stop=stop) if game.turn_count else self.turns[0]


def load_puzzles() -> list[Puzzle]:
    """Easiest first."""
    lines = PUZZLES_FILE.read_text(encoding="utf-8").splitlines()
    return [Puzzle.from_fields(json.loads(line)) for line in lines]


def parse_puzzle_number(text: str) -> int:
    numbers = range(1, len(load_puzzles()) + 1)
    if text not in map(str, numbers):
        raise InputError("the puzzles are numbered from 1 to {last}", last=numbers[-1])
    return int(text)


class PuzzleBook(Practice):
    """Offers harder puzzles after one is solved unaided, and easier ones after a miss or a hint."""

    def __init__(self, progress: Progress, number: int | None = None) -> None:
        """Goes on from the puzzle of this number, or else from one that suits the player."""
        self._progress = progress
        self._reach = number - 1 if number else progress.puzzle_reach
        self.puzzles = load_puzzles()
        self._offered: list[int] = []
        self._place = 0
        """In `_offered`, so that the player can go back to a puzzle and forward again."""
        self._counted: set[str] = set()
        self._offered.append(number - 1 if number else self._most_suitable())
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
    def builder(self) -> Side:
        return self.side if self.task.goal.must_win else self.side.opponent

    def describe_goal(self, squares: str) -> str:
        if self.builder is not self.side:
            return describe_danger(self.game.rules, self.builder, squares)
        if self.task.ends_in_a_count:
            return describe_count(squares)
        return super().describe_goal(squares)

    def advance(self) -> None:
        self._place = len(self._offered) - 1
        self.skip(1)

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

    def _most_suitable(self) -> int:
        """Of the unsolved ones not offered yet, the first from the reach up, or else down."""

        def unsuitability(index: int) -> tuple[int, ...]:
            is_solved, above = self._is_solved(self.puzzles[index]), index - self._reach
            return self._offered.count(index), is_solved, above < 0, abs(above)

        return min(range(len(self.puzzles)), key=unsuitability)

    def _note_solved(self) -> None:
        self._move_reach(_STEP_UP)
        if not self._is_solved(self.task):
            self._progress.puzzles_solved.append(self.task.id)
            self._progress.save()

    def _note_trouble(self) -> None:
        self._move_reach(-_STEP_DOWN)

    def _move_reach(self, by: int) -> None:
        """Only the first thing to happen in a new puzzle says anything about the player."""
        if self.task.id not in self._counted and not self._is_solved(self.task):
            self._counted.add(self.task.id)
            self._reach = max(0, min(self._reach + by, len(self.puzzles) - 1))
            self._progress.puzzle_reach = self._reach
            self._progress.save()
