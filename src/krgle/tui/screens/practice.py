"""Lessons and puzzles: a task on the board, and the answer to each try."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.geometry import Size
from textual.widgets import OptionList

from krgle.learn.lessons import Course
from krgle.learn.practice import Practice
from krgle.play.controllers.base import View
from krgle.play.controllers.practice import PracticeController
from krgle.play.destination import OpenGame
from krgle.rules import Rules
from krgle.text.language import N_, _
from krgle.text.tasks import describe_setting
from krgle.tui.context import Context
from krgle.tui.keys import key
from krgle.tui.screens.base import MENU_KEY, BaseScreen, Open
from krgle.tui.widgets.controls import Label
from krgle.tui.widgets.table import TABLE_CSS, Table

_ROOM_FOR_THE_LIST = 32


class PracticeScreen(BaseScreen):
    CSS_PATH = TABLE_CSS
    AUTO_FOCUS = "Board"
    SMALLEST = Size(62, 16)
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter,space", "go_on"),
        key("n,pagedown", "skip(1)", N_("next"), N_("Another lesson or puzzle")),
        key("p,pageup", "skip(-1)", N_("previous"), N_("The one before")),
        key("u,r", "restart", N_("again"), N_("Start this task again")),
        key("t", "hint", N_("hint"), N_("Show which stone to move, and then the whole turn")),
        MENU_KEY,
    ]

    def __init__(self, context: Context, practice: Practice) -> None:
        super().__init__(context)
        self.practice = practice
        self.controller = PracticeController(practice, self.app.animation_level != "none")
        self._text, self._lessons = Label(id="task"), OptionList(id="lessons", compact=True)
        self._lessons.can_focus = False
        self._lessons.display = isinstance(practice, Course)
        self.table = Table(context, self.controller, self._show_panel, self._text, self._lessons)
        self.table.rows_wanted = 9

    @property
    def rules(self) -> Rules:
        return self.practice.game.rules

    def compose_content(self) -> ComposeResult:
        yield self.table

    def footer_actions(self) -> list[str]:
        return ["hint", "restart", "skip(1)", "skip(-1)", "app.menu"]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "go_on" or not self.controller.wants_a_turn

    def fit(self, width: int, height: int) -> None:
        self.table.fit(width, height)

    def action_go_on(self) -> None:
        if session := self.controller.first_game():
            self.post_message(Open(OpenGame(session)))
        else:
            self.table.tell(self.controller.go_on)

    def action_restart(self) -> None:
        self.table.tell(self.controller.restart)

    def action_skip(self, by: int) -> None:
        self.table.tell(self.controller.skip, by)

    def action_hint(self) -> None:
        self.table.tell(self.controller.hint)

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        if isinstance(self.practice, Course):
            self.action_skip(message.option_index - self.practice.lesson_index)

    def _show_panel(self, view: View) -> None:
        practice, styles = self.practice, self.context.look.styles
        if isinstance(practice, Course):
            self._text.show((practice.heading.text, ""))
            self._list_lessons(practice)
        else:
            goal = practice.describe_goal(_("the bright squares"))
            self._text.show(
                (describe_setting(practice.game), styles.strong),
                (goal, ""),
                (practice.heading.text, styles.quiet),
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
