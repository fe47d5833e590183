"""Beside the board in a lesson: what it teaches, and the list of lessons."""

from dataclasses import dataclass

from rich.segment import Segment
from textual import events
from textual.message import Message

from krgle.play.language import _
from krgle.play.lessons.course import Course
from krgle.tui.drawing.rows import Row, padded, wrapped
from krgle.tui.widgets.drawn import Drawn


class LessonPanel(Drawn):
    @dataclass
    class Clicked(Message):
        index: int

    def __init__(self, course: Course) -> None:
        super().__init__()
        self._course = course
        self._list_top = 0

    def draw(self, width: int, height: int) -> list[Row]:
        course, inks = self._course, self.look.inks
        place = _("Lesson {number}, task {task} of {count}").format(
            number=course.lesson_index + 1,
            task=course.task_index + 1,
            count=len(course.lesson.tasks),
        )
        rows = [
            [Segment(place, inks.quiet)],
            [Segment(_(course.lesson.title), inks.accent)],
            [],
            *wrapped(_(course.lesson.text), width - 1),
        ]
        self._list_top = max(len(rows), min(height, 20) - len(course.lessons))
        rows += [[]] * (self._list_top - len(rows))
        for index, lesson in enumerate(course.lessons):
            tick = self.look.glyphs.tick if course.is_done(lesson) else " "
            ink = inks.banner if lesson is course.lesson else inks.quiet
            title = f"{tick} {index + 1}. {_(lesson.title)}"
            rows.append([Segment(padded(title, width - 1, self.look), ink)])
        return rows

    def on_click(self, event: events.Click) -> None:
        if 0 <= event.y - self._list_top < len(self._course.lessons):
            self.post_message(self.Clicked(event.y - self._list_top))
