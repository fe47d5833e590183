"""The lessons, read from their data file, and one player's way through them."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event
from typing import Any

from krgle.learn.goals import GOALS, GOALS_AFTER_A_REPLY, Attempt
from krgle.learn.tasks import Heading, Response, StoredProgress, TaskSeries, respond_exactly
from krgle.rules import Game, Pattern, Rules, Turn
from krgle.rules.squares import parse_square
from krgle.text.language import _


@dataclass(frozen=True)
class LessonTask:
    pattern: str
    position: str
    ask: str
    praise: str
    goal: str
    square: str = "e5"
    count: int = 1
    house_rules: dict[str, Any] = field(default_factory=dict)

    def new_game(self) -> Game:
        return Game(Rules(Pattern.parse(self.pattern), **self.house_rules), self.position)

    def respond(self, game: Game, stop: Event | None = None) -> Response:
        if self.goal in GOALS_AFTER_A_REPLY:
            return respond_exactly(game, GOALS_AFTER_A_REPLY[self.goal], stop)
        miss = GOALS[self.goal](Attempt(game, parse_square(self.square), self.count))
        return Response(miss or "", is_solved=not miss)

    def solution(self, game: Game, stop: Event | None = None) -> Turn | None:
        for turn in game.legal_turns():
            trial = game.copy()
            trial.play(turn)
            if self.respond(trial, stop).is_solved:
                return turn
        return None


@dataclass(frozen=True)
class Lesson:
    id: str
    title: str
    text: str
    tasks: tuple[LessonTask, ...]


def load_lessons() -> list[Lesson]:
    data = tomllib.loads(Path(__file__).with_name("lessons.toml").read_text(encoding="utf-8"))
    return [
        Lesson(
            lesson["id"],
            lesson["title"],
            lesson["text"],
            tuple(LessonTask(lesson["pattern"], **task) for task in lesson["task"]),
        )
        for lesson in data["lesson"]
    ]


class Course(TaskSeries):
    def __init__(self, progress: StoredProgress) -> None:
        """Starts at the first lesson not yet done."""
        self._progress = progress
        self.lessons = load_lessons()
        self._open(self._first_not_done() or 0)

    @property
    def lesson(self) -> Lesson:
        return self.lessons[self.lesson_index]

    @property
    def task(self) -> LessonTask:
        return self.lesson.tasks[self._task_index]

    @property
    def heading(self) -> Heading:
        place = _("Lesson {number}, task {task} of {count}").format(
            number=self.lesson_index + 1, task=self._task_index + 1, count=len(self.lesson.tasks)
        )
        place = f"{place} ✓" if self.is_done(self.lesson) else place
        return Heading(place, _(self.lesson.title), _(self.lesson.text))

    @property
    def ask(self) -> str:
        return _(self.task.ask)

    @property
    def praise(self) -> str:
        return _(self.task.praise)

    @property
    def is_finished(self) -> bool:
        ends_the_course = self.task is self.lessons[-1].tasks[-1] or self._has_just_done_lesson
        return self.response.is_solved and ends_the_course and self._first_not_done() is None

    @property
    def do_blockers_matter(self) -> bool:
        return any(lesson.id == "win" for lesson in self.lessons[: self.lesson_index + 1])

    def is_done(self, lesson: Lesson) -> bool:
        return lesson.id in self._progress.lessons_done

    def advance(self) -> None:
        if self.task is not self.lesson.tasks[-1]:
            self._open(self.lesson_index, self._task_index + 1)
        elif self.lesson is self.lessons[-1]:
            self._open(self._first_not_done() or 0)
        else:
            self.skip(1)

    def skip(self, by: int) -> None:
        self._open((self.lesson_index + by) % len(self.lessons))

    def _first_not_done(self) -> int | None:
        indices = (index for index, lesson in enumerate(self.lessons) if not self.is_done(lesson))
        return next(indices, None)

    def _open(self, lesson_index: int, task_index: int = 0) -> None:
        self._has_just_done_lesson = False
        self.lesson_index, self._task_index = lesson_index, task_index
        self.restart()

    def _note_solved(self) -> None:
        if self.task is self.lesson.tasks[-1] and not self.is_done(self.lesson):
            self._has_just_done_lesson = True
            self._progress.lessons_done.append(self.lesson.id)
            self._progress.save()
