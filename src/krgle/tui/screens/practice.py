"""Lessons and puzzles: a task on the board, and the answer to each try."""

import asyncio
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.geometry import Size
from textual.widgets import OptionList

from krgle.learn.lessons import Course, first_game
from krgle.learn.practice import Practice
from krgle.learn.puzzles import PuzzleBook
from krgle.play.entry import Phase
from krgle.rules import Turn
from krgle.text import prompts, status
from krgle.text.events import describe_turn_briefly
from krgle.text.language import N_, _
from krgle.text.tasks import describe_setting
from krgle.tui.drawing.scene import entry_scene, history_scene
from krgle.tui.drawing.tiles import Mark
from krgle.tui.keys import key
from krgle.tui.screens.base import Context, OpenGame
from krgle.tui.screens.table import EntryScreen, Line, in_background
from krgle.tui.widgets.controls import Label
from krgle.tui.widgets.scoreboard import PointsBoard

_SECONDS_A_TURN = 0.7


class PracticeScreen(EntryScreen):
    SMALLEST = Size(62, 16)
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter,space", "go_on"),
        key("u,r", "restart", N_("again"), N_("Start this task again")),
        key("t", "hint", N_("hint"), N_("Show which stone to move, and then the whole turn")),
    ]

    def __init__(self, context: Context, practice: Practice) -> None:
        super().__init__(context, practice.game)
        self.practice = practice
        self.turns_shown = 0
        """The opponent's answer is known all at once, but played out a turn at a time."""
        self._is_unanswered = self._has_moved = False

    def show_panel(self) -> None:
        raise NotImplementedError

    def onward(self) -> str:
        """What to do once the task is solved."""
        return _("Press Enter to go on.")

    def footer_actions(self) -> list[str]:
        return ["hint", "restart", "skip(1)", "skip(-1)", "app.menu"]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "go_on" or self._is_answering or self.practice.is_judged

    def show(self) -> None:
        practice, styles = self.practice, self.text_styles
        if self._is_answering or practice.is_judged:
            scene = history_scene(self.game, self.turns_shown)
            self.prompt.show(*self._verdict())
        else:
            scene, ask = entry_scene(self.game, self.entry), (practice.ask, styles.accent)
            if practice.hint and practice.is_hint_whole:
                scene.mark_hint(practice.hint, self.entry)
            elif practice.hint and self.entry.phase is Phase.STONE:
                scene.mark(1 << practice.hint.origin, Mark.HINT)
            # A refusal takes the first line, so the task moves down rather than vanish.
            instruction = self.instruction("" if self._has_moved else prompts.how_to_pick())
            self.prompt.show(*((self.notice, ask) if self.notice else (ask, instruction)))
        if not scene.is_won:
            scene.ghosts = self.game.rules.needed[practice.builder]
        self.board.show(scene)
        self.show_panel()

    def may_pick(self) -> bool:
        """After a miss, the next pick is already a new try."""
        self._hurry()
        was_solved = self.practice.response.is_solved
        if self.practice.is_judged:
            self.action_go_on()
        return not was_solved

    def turn_entered(self, turn: Turn) -> None:
        self.practice.play(turn)
        self._has_moved = True
        self._is_unanswered, self.turns_shown = True, self.game.turn_count
        self.show()
        self._answer()

    def action_go_on(self) -> None:
        if self._is_answering:
            self._hurry()
        else:
            self.practice.go_on()
            self._catch_up()

    def action_restart(self) -> None:
        self._hurry()
        self.practice.restart()
        self._catch_up()

    def action_skip(self, by: int) -> None:
        self._hurry()
        self.practice.skip(by)
        self._catch_up()

    def action_hint(self) -> None:
        self._hurry()
        practice = self.practice
        if not practice.response.is_solved:
            practice.go_on()
            practice.take_hint()
            self._catch_up()
            self.say(practice.hint_text, self.text_styles.strong)

    @property
    def _is_answering(self) -> bool:
        return self._is_unanswered or self.turns_shown < self.game.turn_count

    @work(group="answer", exclusive=True)
    async def _answer(self) -> None:
        task, game = self.practice.task, self.game.copy()
        self.practice.accept(await in_background(lambda stop: task.respond(game, stop)))
        self._is_unanswered = False
        while self._is_answering and self.app.animation_level != "none":
            await asyncio.sleep(_SECONDS_A_TURN)
            self.turns_shown += 1
            self.show()
        self._catch_up()

    def _hurry(self) -> None:
        """A key that comes before the answer is whole is not lost: the answer is finished first."""
        if self._is_answering:
            self.workers.cancel_group(self, "answer")
            if self._is_unanswered:
                self.practice.accept(self.practice.task.respond(self.game))
            self._catch_up()

    def _catch_up(self) -> None:
        self.game = self.practice.game
        self._is_unanswered, self.turns_shown = False, self.game.turn_count
        self.begin_turn()
        self.show()

    def _verdict(self) -> list[Line]:
        styles, response = self.text_styles, self.practice.response
        if self._is_answering:
            return [(prompts.thinking(self.practice.side.opponent), styles.quiet)]
        if response.miss:
            return [
                (response.miss, styles.problem),
                (_("Press Enter to try again."), styles.strong),
            ]
        reply = describe_turn_briefly(self.game, self.game.turn_count - 1) if response.line else ""
        onward = f"{reply} {self.onward()}".lstrip()
        return [(self.practice.praise, styles.banner), (onward, styles.strong)]


class LessonScreen(PracticeScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("n,pagedown", "skip(1)", N_("next"), N_("The next lesson")),
        key("p,pageup", "skip(-1)", N_("previous"), N_("The lesson before")),
    ]

    def __init__(self, context: Context) -> None:
        self.course = Course(context.settings)
        super().__init__(context, self.course)
        self._text, self._lessons = Label(id="task"), OptionList(id="lessons", compact=True)
        self._lessons.can_focus = False

    def compose_panel(self) -> ComposeResult:
        yield from (self._text, self._lessons)

    def show_panel(self) -> None:
        course, game, styles = self.course, self.game, self.text_styles
        place, title, text = course.heading
        points = ""
        if game.rules.limit == 1:
            points = status.points_and_lead(game.copy(self.turns_shown))
        self._text.show(
            (place, styles.quiet), (title, styles.accent), (points, styles.strong), (text, "")
        )
        signs = ["✓" if course.is_done(lesson) else " " for lesson in course.lessons]
        signs[course.lesson_index] = "►"
        self._lessons.set_options(
            Content(f"{sign} {number}. {_(lesson.title)}")
            for number, (sign, lesson) in enumerate(zip(signs, course.lessons, strict=True), 1)
        )
        self._lessons.highlighted = course.lesson_index

    def onward(self) -> str:
        if self.course.is_finished:
            return _("You know the game! Enter plays the computer; m sets up a game for two.")
        return super().onward()

    def action_go_on(self) -> None:
        if self.course.is_finished and not self._is_answering:
            self.post_message(OpenGame(first_game()))
        else:
            super().action_go_on()

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        self.action_skip(message.option_index - self.course.lesson_index)


class PuzzleScreen(PracticeScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("n,pagedown", "skip(1)", N_("next"), N_("Another puzzle")),
        key("p,pageup", "skip(-1)", N_("previous"), N_("The puzzle before")),
    ]

    def __init__(self, context: Context, number: int | None = None) -> None:
        super().__init__(context, PuzzleBook(context.settings, number))
        self._heading, self._setting = Label(id="puzzle"), Label()
        self._points = PointsBoard(context.look)

    def compose_panel(self) -> ComposeResult:
        yield from (self._heading, self._points, self._setting)

    def fit(self, width: int, height: int) -> None:
        super().fit(width, height)
        self._points.fit(self.panel_width, self.board.geometry.tile_height)

    def show_panel(self) -> None:
        styles, game = self.text_styles, self.game
        place, title, solved = self.practice.heading
        self._heading.show(
            (place, styles.quiet), (title, styles.accent), (describe_setting(game), styles.strong)
        )
        self._points.show(game, self.turns_shown, self.board.scene.position, self.context.look)
        # Stones hide the circles, and some puzzles begin with every one of them covered.
        has_circles = game.rules.needed[self.practice.builder] & game.start.vacant
        squares = _("the pale circles") if has_circles else _("the pattern's squares")
        goal = self.practice.describe_goal(squares)
        self._setting.show((goal, ""), ("", ""), (solved, styles.quiet))
