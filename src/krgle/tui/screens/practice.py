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
from krgle.text import status
from krgle.text.language import N_, _
from krgle.text.tasks import describe_setting
from krgle.tui.context import Context
from krgle.tui.keys import key
from krgle.tui.screens.base import MENU_KEY, BaseScreen, Open
from krgle.tui.widgets.controls import Label
from krgle.tui.widgets.scoreboard import PointsBoard
from krgle.tui.widgets.table import Table


class PracticeScreen(BaseScreen):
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
        self._heading, self._setting = Label(), Label()
        self._points, self._lessons = (
            PointsBoard(context.look),
            OptionList(id="lessons", compact=True),
        )
        self._lessons.can_focus = False
        is_course = isinstance(practice, Course)
        self._heading.id = "task" if is_course else "puzzle"
        panel = [self._lessons] if is_course else [self._points, self._setting]
        self.table = Table(context, self.controller, self._show_panel, self._heading, *panel)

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
        if isinstance(self.practice, Course):
            self._show_lesson(self.practice)
        else:
            self._show_puzzle(view)

    def _show_lesson(self, course: Course) -> None:
        game, styles = course.game, self.context.look.styles
        place, title, text = course.heading
        points = ""
        if game.rules.limit == 1:
            points = status.points_and_lead(game.copy(self.controller.turns_shown))
        self._heading.show(
            (place, styles.quiet), (title, styles.accent), (points, styles.strong), (text, "")
        )
        signs = ["✓" if course.is_done(lesson) else " " for lesson in course.lessons]
        signs[course.lesson_index] = "►"
        self._lessons.set_options(
            Content(f"{sign} {number}. {_(lesson.title)}")
            for number, (sign, lesson) in enumerate(zip(signs, course.lessons, strict=True), 1)
        )
        self._lessons.highlighted = course.lesson_index

    def _show_puzzle(self, view: View) -> None:
        look, game = self.context.look, self.practice.game
        styles, (place, title, solved) = look.styles, self.practice.heading
        self._heading.show(
            (place, styles.quiet), (title, styles.accent), (describe_setting(game), styles.strong)
        )
        self._points.fit(self.table.panel_width, self.table.board.geometry.tile_height)
        self._points.show(game, self.controller.turns_shown, view.scene.position, look)
        # Stones hide the circles, and some puzzles begin with every one of them covered.
        has_circles = game.rules.needed[self.practice.builder] & game.start.vacant
        squares = _("the pale circles") if has_circles else _("the pattern's squares")
        self._setting.show(
            (self.practice.describe_goal(squares), ""), ("", ""), (solved, styles.quiet)
        )
