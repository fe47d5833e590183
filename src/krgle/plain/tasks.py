"""Lessons and puzzles, a line a turn."""

from collections.abc import Callable

from krgle.learn.tasks import TaskSeries
from krgle.plain import reports
from krgle.plain.dialogue import ask, say
from krgle.plain.prompt import Command, PlainPrompt
from krgle.play.controllers.tasks import TaskController
from krgle.text import status
from krgle.text.language import N_, _
from krgle.text.tasks import describe_setting
from krgle.text.terms import square_list


class PlainTasks(PlainPrompt):
    controller: TaskController

    def __init__(self, series: TaskSeries) -> None:
        self._series, self.controller = series, TaskController(series)

    def run(self) -> None:
        """Returns on `quit` or after the last lesson; raises `EOFError` when input ends."""
        series = self._series
        say(_("Type a turn like g3-f4, or help."))
        self._introduce()
        while self._is_playing and not series.is_finished:
            if line := ask(self._question()):
                self._handle_line(line)
            elif series.response.is_solved:
                self._move(self.controller.go_on)
            self._catch_up()
            if series.response.miss:
                say(_("That turn is taken back."))
                self.controller.go_on()
        if series.is_finished:
            say(_("You know the game! Start krgle again to play one, or to solve puzzles."))

    def _question(self) -> str:
        if self._series.response.is_solved:
            return _("Press Enter to go on.")
        is_picking = self.controller.entry.previous
        return (
            f"{self.controller.prompt(has_marks=False).text}." if is_picking else self._series.ask
        )

    def _introduce(self) -> None:
        game, entry = self.controller.game, self.controller.entry
        place, title, text = self._series.heading
        squares = square_list(game.rules.needed[self._series.builder])
        say(f"{place}: {title}.", text, f"{describe_setting(game)}.")
        say(self._series.describe_goal(squares), status.diagram(game.position))
        say(*reports.stones(game, entry, self.controller.names))
        if self._series.do_points_matter:
            say(*reports.progress(game, entry, self.controller.names))
        elif self._series.do_blockers_matter:
            say(*reports.shapes(game, self.controller.names))

    def _enter(self, line: str) -> None:
        if not self._series.response.is_solved:
            super()._enter(line)

    def _move(self, change: Callable[[], object]) -> None:
        change()
        self._introduce()

    def _skip(self, by: int) -> None:
        self._move(lambda: self.controller.skip(by))

    def _own_commands(self) -> list[Command]:
        return [
            Command(
                N_("hint"),
                N_("tell which stone to move, and then the whole turn"),
                self.controller.hint,
            ),
            Command(
                N_("undo"), N_("start this task again"), lambda: self._move(self.controller.restart)
            ),
            Command(N_("next"), N_("go to another lesson or puzzle"), lambda: self._skip(1)),
            Command(N_("previous"), N_("go to the one before"), lambda: self._skip(-1)),
        ]
