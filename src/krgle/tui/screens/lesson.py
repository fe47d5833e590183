"""The lessons."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.geometry import Size
from textual.widgets import OptionList

from krgle.play.language import _
from krgle.play.lessons.course import Course, first_game
from krgle.rules import Side, Turn
from krgle.rules.errors import N_
from krgle.tui.drawing.scene import entry_scene, history_scene
from krgle.tui.keys import key
from krgle.tui.screens.base import Context, OpenGame
from krgle.tui.screens.table import EntryScreen, Line
from krgle.tui.widgets.controls import Words


class LessonScreen(EntryScreen):
    SMALLEST = Size(62, 16)
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter,space", "go_on"),
        key("u,r", "retry", N_("again"), N_("Start this task again")),
        key("n,pagedown", "skip(1)", N_("next"), N_("The next lesson")),
        key("p,pageup", "skip(-1)", N_("previous"), N_("The lesson before")),
    ]

    def __init__(self, context: Context) -> None:
        self.course = Course(context.settings)
        super().__init__(context, self.course.game)
        self._text, self._lessons = Words(id="lesson"), OptionList(id="lessons", compact=True)
        self._lessons.can_focus = False

    def compose_panel(self) -> ComposeResult:
        yield from (self._text, self._lessons)

    def footer_actions(self) -> list[str]:
        return ["retry", "skip(1)", "skip(-1)", "app.menu"]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "go_on" or self.course.attempted

    def show(self) -> None:
        course, inks = self.course, self.inks
        if course.attempted:
            scene = history_scene(self.game, 1)
            scene.ghosts = self.game.rules.needed[Side.WHITE]
            self.prompt.show(*self._verdict())
        else:
            scene, task = entry_scene(self.game, self.entry), (_(course.task.ask), inks.accent)
            # A refusal takes the first line, so the task moves down rather than vanish.
            self.prompt.show(*((self.notice, task) if self.notice else (task, self.instruction())))
        self.board.show(scene)
        place = _("Lesson {number}, task {task} of {count}").format(
            number=course.lesson_index + 1,
            task=course.task_index + 1,
            count=len(course.lesson.tasks),
        )
        title, text = _(course.lesson.title), _(course.lesson.text)
        self._text.show((place, inks.quiet), (title, inks.accent), ("", ""), (text, ""))

    def on_mount(self) -> None:
        self._list_lessons()

    def may_pick(self) -> bool:
        """After a miss, the next pick is already a new try."""
        was_solved = self.course.solved
        if self.course.attempted:
            self.action_go_on()
        return not was_solved

    def turn_entered(self, turn: Turn) -> None:
        self.course.attempt(turn)
        self._begin_task()

    def action_go_on(self) -> None:
        if self.course.finished:
            self.post_message(OpenGame(first_game()))
        elif self.course.solved:
            self.course.advance()
            self._begin_task()
        else:
            self.action_retry()

    def action_retry(self) -> None:
        self.course.retry()
        self._begin_task()

    def action_skip(self, lessons: int) -> None:
        self.course.open_lesson(self.course.lesson_index + lessons)
        self._begin_task()

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        self.action_skip(message.option_index - self.course.lesson_index)

    def _begin_task(self) -> None:
        self.game = self.course.game
        self.begin_turn()
        self._list_lessons()
        self.show()

    def _list_lessons(self) -> None:
        course = self.course
        self._lessons.clear_options()
        for number, lesson in enumerate(course.lessons, 1):
            sign = "►" if lesson is course.lesson else "✓" if course.is_done(lesson) else " "
            self._lessons.add_option(Content(f"{sign} {number}. {_(lesson.title)}"))
        self._lessons.highlighted = self.course.lesson_index

    def _verdict(self) -> tuple[Line, Line]:
        inks = self.inks
        if miss := self.course.miss:
            return (miss, inks.problem), (_("Press Enter to try again."), inks.strong)
        if self.course.finished:
            onward = _("You know the game! Enter starts a Quick game; m sets one up for two.")
        else:
            onward = _("Press Enter to go on.")
        return (_(self.course.task.praise), inks.banner), (onward, inks.strong)
