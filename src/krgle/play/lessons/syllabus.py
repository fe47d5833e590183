"""The lessons, read from their data file. Their texts are English until shown."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from krgle.play.lessons.goals import GOALS, Attempt
from krgle.rules import Game, Pattern, Position, Rules
from krgle.rules.squares import parse_square


@dataclass(frozen=True)
class Task:
    pattern: str
    position: str
    ask: str
    praise: str
    goal: str
    square: str = "e5"
    count: int = 1

    def new_game(self) -> Game:
        return Game(Rules(Pattern.parse(self.pattern)), Position.parse(self.position))

    def miss(self, game: Game) -> str | None:
        """Why the turn made in `game` does not meet the goal; None if it does."""
        return GOALS[self.goal](Attempt(game, parse_square(self.square), self.count))


@dataclass(frozen=True)
class Lesson:
    id: str
    title: str
    text: str
    tasks: tuple[Task, ...]


def load_lessons() -> list[Lesson]:
    data = tomllib.loads(Path(__file__).with_name("lessons.toml").read_text(encoding="utf-8"))
    return [
        Lesson(
            lesson["id"],
            lesson["title"],
            lesson["text"],
            tuple(Task(lesson["pattern"], **task) for task in lesson["task"]),
        )
        for lesson in data["lesson"]
    ]
