"""The lessons."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.geometry import Size

from krgle.play.language import _
from krgle.play.lessons.course import Course, first_game
from krgle.rules import Side, Turn
from krgle.rules.squares import Square
from krgle.tui.captions import leaving_commands
from krgle.tui.drawing.scene import history_scene
from krgle.tui.host import on_keys
from krgle.tui.screens.board_screen import BoardScreen
from krgle.tui.widgets.key_bar import Command
from krgle.tui.widgets.lesson_panel import LessonPanel
from krgle.tui.widgets.prompt import Line


class LessonScreen(BoardScreen):
    SMALLEST = Size(62, 16)
    BINDINGS: ClassVar[list[BindingType]] = [
        on_keys("u,r", "retry"),
        on_keys("n,pagedown", "skip(1)"),
        on_keys("p,pageup", "skip(-1)"),
    ]

    def __init__(self, course: Course) -> None:
        super().__init__(course.game, Side.WHITE)
        self.course = course
        self._lesson_panel = LessonPanel(course)

    def compose_panel(self) -> ComposeResult:
        yield self._lesson_panel

    def show(self) -> None:
        course = self.course
        if course.attempted:
            scene = history_scene(self.game, 1)
            scene.ghosts = self.game.rules.needed[Side.WHITE]
            news, instruction = self._verdict()
            first = Command("Enter", _("go on") if course.solved else _("try again"), "pick_cursor")
        else:
            scene = self.entry_scene()
            news, instruction = Line(_(course.task.ask), "accent"), self.instruction()
            first = Command("Esc", _("back"), "back")
        self.board.show(scene)
        self.prompt.show(self.message or news, instruction)
        self._lesson_panel.redraw()
        skips = [Command("n", _("next"), "skip(1)"), Command("p", _("previous"), "skip(-1)")]
        self.key_bar.show([first, *skips, *leaving_commands()])

    def instruction(self) -> Line:
        # A refusal takes the task's line, so the task moves down rather than vanish.
        return Line(_(self.course.task.ask), "accent") if self.message else super().instruction()

    def pick(self, square: Square) -> None:
        if self.course.attempted:
            solved = self.course.solved
            self.action_pick_cursor()
            if solved:
                return
        super().pick(square)

    def reason_to_wait(self) -> str:
        return self._verdict()[1].text if self.course.attempted else ""

    def turn_entered(self, turn: Turn) -> None:
        self.course.attempt(turn)
        self.begin_turn()
        self.show()

    def action_pick_cursor(self) -> None:
        if self.course.finished:
            self.host.play(first_game())
        elif self.course.solved:
            self.course.advance()
            self._begin_task()
        elif self.course.attempted:
            self.action_retry()
        else:
            super().action_pick_cursor()

    def action_retry(self) -> None:
        self.course.retry()
        self._begin_task()

    def action_skip(self, lessons: int) -> None:
        self.course.open_lesson(self.course.lesson_index + lessons)
        self._begin_task()

    def on_lesson_panel_clicked(self, message: LessonPanel.Clicked) -> None:
        self.action_skip(message.index - self.course.lesson_index)

    def _begin_task(self) -> None:
        self.game = self.course.game
        self.begin_turn()
        self.show()

    def _verdict(self) -> tuple[Line, Line]:
        if miss := self.course.miss:
            return Line(miss, "problem"), Line(_("Press Enter to try again."), "strong")
        if self.course.finished:
            onward = _("You know the game! Enter plays the computer; m sets up a game for two.")
        else:
            onward = _("Press Enter to go on.")
        return Line(_(self.course.task.praise), "banner"), Line(onward, "strong")
