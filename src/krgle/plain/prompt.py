"""The prompt of a game or a task, where a line is a command, or a turn or part of one."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import ClassVar, NamedTuple

from krgle.plain import reports
from krgle.plain.dialogue import is_word, say
from krgle.play.controllers.turns import TurnController
from krgle.play.entry import Entry, Phase
from krgle.rules import Game, InputError, Turn, UnreadableTurnError
from krgle.rules.turn import is_square_list
from krgle.text import prompts
from krgle.text.language import N_, _
from krgle.text.line import Line
from krgle.text.names import Names
from krgle.text.terms import refusal


class Command(NamedTuple):
    word: str
    help: str
    act: Callable[..., None]
    takes_a_word: bool = False
    """It may be followed by one more word, which `act` is then given."""


class PlainPrompt(ABC):
    controller: TurnController
    _is_playing = True
    _SHORT_COMMANDS: ClassVar = {"u": "undo", "r": "redo", "t": "hint", "?": "help", "q": "quit"}

    @abstractmethod
    def _own_commands(self) -> list[Command]: ...

    def _handle_line(self, line: str) -> None:
        try:
            if not self._run_command(self._SHORT_COMMANDS.get(line.lower(), line)):
                self._enter(line)
        except UnreadableTurnError as error:
            if self.controller.entry.previous:
                self._list_steps()
            else:
                say(refusal(error), _("Type help for the commands."))
        except InputError as error:
            say(refusal(error))

    def _run_command(self, line: str) -> bool:
        first, _space, rest = line.partition(" ")
        for command in self._commands():
            if is_word(line, command.word):
                command.act()
                return True
            if command.takes_a_word and is_word(first, command.word):
                command.act(rest.strip())
                return True
        return False

    def _enter(self, line: str) -> None:
        controller, before = self.controller, self.controller.entry
        controller.game.check_open()
        if not (before.previous and is_square_list(line)):
            # A line that is no turn at all was more likely meant as a command.
            Turn.read(line)
        controller.enter(line)
        if controller.entry.phase is Phase.PLACE and before.phase is not Phase.PLACE:
            say(prompts.capture_in_hand(controller.entry.turn.captives))

    def _catch_up(self) -> None:
        """Waits for the controller's jobs, and tells all that it has to say."""
        controller = self.controller
        while True:
            self._tell(controller.take_events())
            if not controller.jobs:
                break
            controller.run_next_job()
        say(controller.notice.text if controller.notice else "")
        controller.notice = None

    def _tell(self, events: list[Line]) -> None:
        say(*(line.text for line in events))

    def _report(self, lines: Callable[[Game, Entry, Names], list[str]]) -> Callable[[], None]:
        return lambda: say(
            *lines(self.controller.game, self.controller.entry, self.controller.names)
        )

    def _list_steps(self) -> None:
        say(
            *reports.legal_steps(self.controller.game, self.controller.entry, self.controller.names)
        )

    def _read_out(self, lines: list[str]) -> None:
        """Says something that takes a while to read."""
        say(*lines)

    def _help(self) -> None:
        turns = _("A turn is g3-f4 or g3f4. Add @a1 to place a captive, or wait to be asked.")
        self._read_out([turns, *self._command_list()])

    def _command_list(self) -> list[str]:
        return [f"{_(command.word)}: {_(command.help)}" for command in self._commands()]

    def _quit(self) -> None:
        self._is_playing = False

    def _commands(self) -> list[Command]:
        return [
            Command(N_("board"), N_("draw the board"), self._report(reports.board)),
            Command(N_("stones"), N_("list each side's stones"), self._report(reports.stones)),
            Command(N_("steps"), N_("list the legal steps"), self._list_steps),
            Command(
                N_("captures"), N_("list the captures on offer"), self._report(reports.captures)
            ),
            Command(
                N_("progress"), N_("say how near each side is"), self._report(reports.progress)
            ),
            Command(N_("last"), N_("repeat the last turn"), self._report(reports.last_turn)),
            *self._own_commands(),
            Command(
                N_("rules"),
                N_("explain the rules"),
                lambda: self._read_out(reports.rules(self.controller.game.rules)),
            ),
            Command(
                N_("strategy"), N_("tell how to win"), lambda: self._read_out(reports.how_to_win())
            ),
            Command(N_("help"), N_("list these commands"), self._help),
            Command(N_("quit"), N_("leave the game"), self._quit),
        ]
