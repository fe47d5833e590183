"""The lessons, read from their data file, and one player's way through them."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from krgle.opponent.levels import Level
from krgle.play.lessons.goals import GOALS, Attempt
from krgle.play.players import Computer
from krgle.play.session import Session
from krgle.play.settings import FIRST_GAME_PATTERN, Settings
from krgle.rules import Game, Kind, Pattern, Position, Rules, Side, Turn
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


class Course:
    def __init__(self, settings: Settings) -> None:
        """Starts at the first lesson not yet done."""
        self._settings = settings
        self.lessons = load_lessons()
        undone = (index for index, lesson in enumerate(self.lessons) if not self.is_done(lesson))
        self.open_lesson(next(undone, 0))

    @property
    def lesson(self) -> Lesson:
        return self.lessons[self.lesson_index]

    @property
    def task(self) -> Task:
        return self.lesson.tasks[self.task_index]

    @property
    def attempted(self) -> bool:
        return bool(self.game.turns)

    @property
    def miss(self) -> str | None:
        return self.task.miss(self.game) if self.attempted else None

    @property
    def solved(self) -> bool:
        return self.attempted and not self.miss

    @property
    def finished(self) -> bool:
        return self.solved and self.task is self.lessons[-1].tasks[-1]

    def is_done(self, lesson: Lesson) -> bool:
        return lesson.id in self._settings.lessons_done

    def open_lesson(self, index: int) -> None:
        self.lesson_index, self.task_index = index % len(self.lessons), 0
        self.retry()

    def retry(self) -> None:
        self.game = self.task.new_game()

    def attempt(self, turn: Turn) -> None:
        self.game.play(turn)
        if self.solved and self.task is self.lesson.tasks[-1] and not self.is_done(self.lesson):
            self._settings.finish_lesson(self.lesson.id)

    def advance(self) -> None:
        if self.task is self.lesson.tasks[-1]:
            self.open_lesson(self.lesson_index + 1)
        else:
            self.task_index += 1
            self.retry()


def first_game() -> Session:
    """Where the last lesson leads: a game that is gentle and sure to end."""
    game = Game(Kind.QUICK.rules(FIRST_GAME_PATTERN))
    return Session.new(game, computer=Computer(Side.BLACK, Level.BEGINNER))
