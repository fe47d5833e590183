"""Lessons and puzzles: a task on the board, and the answer to each try."""

from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content
from textual.geometry import Size
from textual.widgets import OptionList

from krgle.learn.lessons import Course
from krgle.learn.tasks import TaskSeries
from krgle.play.controllers.base import View
from krgle.play.controllers.tasks import TaskController
from krgle.text.language import N_, _
from krgle.text.status import pattern_in_view
from krgle.text.tasks import describe_setting
from krgle.tui.context import Context
from krgle.tui.keys import command, key
from krgle.tui.screens.base import MENU_KEY
from krgle.tui.screens.table import TableScreen
from krgle.tui.widgets.controls import Label

_ROOM_FOR_THE_LIST = 32


class TaskScreen(TableScreen[TaskController]):
    SMALLEST = Size(62, 16)
    BINDINGS: ClassVar[list[BindingType]] = [
        command("enter,space", TaskController.go_on),
        key("n,pagedown", "skip(1)", N_("next"), N_("Another lesson or puzzle")),
        key("p,pageup", "skip(-1)", N_("previous"), N_("The one before")),
        command("u,r", TaskController.restart, N_("again"), N_("Start this task again")),
        command(
            "t",
            TaskController.hint,
            N_("hint"),
            N_("Show which stone to move, and then the whole turn"),
        ),
        MENU_KEY,
    ]

    def __init__(self, context: Context, series: TaskSeries) -> None:
        self.series, controller = series, TaskController(series, context.is_animated)
        self._text, self._lessons = Label(id="task"), OptionList(id="lessons", compact=True)
        self._lessons.can_focus = False
        self._lessons.display = isinstance(series, Course)
        super().__init__(context, controller, self._text, self._lessons)
        self.table.rows_wanted = 9

    def footer_actions(self) -> list[str]:
        return ["hint", "restart", "skip(1)", "skip(-1)", "app.menu"]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return parameters != ("go_on",) or not self.controller.wants_a_turn

    def action_skip(self, by: int) -> None:
        self.tell(self.controller.skip, by)

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        if isinstance(self.series, Course):
            self.action_skip(message.option_index - self.series.lesson_index)

    def show_panel(self, view: View) -> None:
        series, styles = self.series, self.context.look.styles
        if isinstance(series, Course):
            self._text.show((series.heading.text, ""))
            self._list_lessons(series)
        else:
            goal = series.describe_goal(pattern_in_view(series.game.rules, series.builder))
            self._text.show(
                (describe_setting(series.game), styles.strong),
                (goal, ""),
                (series.heading.text, styles.quiet),
            )

    def _list_lessons(self, course: Course) -> None:
        self._lessons.display = self.app.size.height >= _ROOM_FOR_THE_LIST
        signs = ["✓" if course.is_done(lesson) else " " for lesson in course.lessons]
        signs[course.lesson_index] = "►"
        self._lessons.set_options(
            Content(f"{sign} {number}. {_(lesson.title)}")
            for number, (sign, lesson) in enumerate(zip(signs, course.lessons, strict=True), 1)
        )
        self._lessons.highlighted = course.lesson_index
