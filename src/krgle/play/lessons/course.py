"""One player's way through the lessons."""

from krgle.opponent.levels import Level
from krgle.play.computer import Computer
from krgle.play.lessons.syllabus import Lesson, Task, load_lessons
from krgle.play.session import Session
from krgle.play.settings import FIRST_GAME_PATTERN, OFFERED_LIMIT, Settings
from krgle.rules import Game, Rules, Side, Turn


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
    game = Game(Rules(FIRST_GAME_PATTERN, limit=OFFERED_LIMIT))
    return Session.new(game, computer=Computer(Side.BLACK, Level.BEGINNER))
