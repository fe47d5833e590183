"""Lessons and puzzles, a line a turn."""

from krgle.learn.practice import Practice
from krgle.plain import reports
from krgle.plain.dialogue import ask, say
from krgle.plain.table import Command, PlainTable
from krgle.play.entry import Entry
from krgle.rules import Game, Turn
from krgle.text import prompts, status
from krgle.text.events import describe_turn
from krgle.text.language import N_, _
from krgle.text.tasks import describe_setting
from krgle.text.terms import square_list


class PlainPractice(PlainTable):
    def __init__(self, practice: Practice) -> None:
        self._practice = practice

    @property
    def game(self) -> Game:
        return self._practice.game

    def run(self) -> None:
        """Returns on `quit` or after the last lesson; raises `EOFError` when input ends."""
        say(_("Type a turn like g3-f4, or help."))
        self._introduce()
        while self._is_playing:
            line = ask(self._question())
            if line:
                self._obey(line)
            elif self._practice.response.is_solved:
                self._practice.advance()
                self._introduce()

    def _question(self) -> str:
        if self._practice.response.is_solved:
            return _("Press Enter to go on.")
        return (
            f"{prompts.instruction(self._entry)}." if self._entry.previous else self._practice.ask
        )

    def _introduce(self) -> None:
        game, (place, title, text) = self.game, self._practice.heading
        self._entry = Entry.begin(game)
        squares = square_list(game.rules.needed[self._practice.builder])
        say(f"{place}: {title}.", text, f"{describe_setting(game)}.")
        say(self._practice.describe_goal(squares), status.diagram(game.position))
        say(*reports.stones(game, self._entry), *reports.progress(game, self._entry))

    def _enter(self, line: str) -> None:
        if not self._practice.response.is_solved:
            super()._enter(line)

    def _turn_entered(self, turn: Turn) -> None:
        practice, index = self._practice, self.game.turn_count
        practice.play(turn)
        say(describe_turn(self.game, index))
        response = practice.task.respond(self.game)
        practice.accept(response)
        if response.miss:
            say(response.miss, _("That turn is taken back."))
            practice.go_on()
        elif response.is_solved:
            say(describe_turn(self.game, index + 1) if response.line else "", practice.praise)
        self._entry = Entry.begin(self.game)
        if practice.is_finished:
            say(_("You know the game! Start krgle again to play one, or to solve puzzles."))
            self._quit()

    def _restart(self) -> None:
        self._practice.restart()
        self._introduce()

    def _skip(self, by: int) -> None:
        self._practice.skip(by)
        self._introduce()

    def _hint(self) -> None:
        practice = self._practice
        if not practice.response.is_solved:
            practice.take_hint()
            say(practice.hint_text)

    def _own_commands(self) -> list[Command]:
        return [
            Command(
                N_("hint"), N_("tell which stone to move, and then the whole turn"), self._hint
            ),
            Command(N_("undo"), N_("start this task again"), self._restart),
            Command(N_("next"), N_("go to another lesson or puzzle"), lambda: self._skip(1)),
            Command(N_("previous"), N_("go to the one before"), lambda: self._skip(-1)),
        ]
