"""A record, a turn at a time."""

from krgle.plain.dialogue import LONGEST_NAME, ask, say
from krgle.plain.prompt import Command, PlainPrompt
from krgle.play.controllers.study import StudyController
from krgle.play.session import Session
from krgle.text.events import describe_outcome, describe_turn
from krgle.text.files import record_summary
from krgle.text.language import N_, _


class PlainReplay(PlainPrompt):
    controller: StudyController

    def __init__(self, session: Session) -> None:
        self._record, self.controller = session.record, StudyController(session, 0)

    def run(self) -> None:
        """Returns on `quit`; raises `EOFError` when input ends."""
        say(self._record.title, f"{record_summary(self._record, LONGEST_NAME)}.")
        if steps := self._record.history.free_steps_made:
            side = self.controller.names[self._record.history.start.to_move]
            template = _("{side} has a head start: {steps}.")
            say(template.format(side=side, steps=", ".join(map(str, steps))))
        say(_("Press Enter for each turn, or type help."))
        self._tell_turn()
        while self._is_playing:
            self._handle_line(ask("") or "next")

    def _tell_turn(self) -> None:
        """Says the turn in view with its comment and, after the last, how the game stands."""
        game, names = self._record.game, self.controller.names
        count = self.controller.turn_told
        if count:
            text = describe_turn(game, count - 1, names)
            mark = self._record.notes[count].shown_mark if count in self._record.notes else ""
            say(f"{game.move_number(count - 1)}. {text} {mark}".strip())
        say(self._comment())
        if count == game.turn_count:
            self._tell_end()

    def _comment(self) -> str:
        comment = self.controller.comment
        return _("Comment: {text}").format(text=comment) if comment else ""

    def _tell_end(self) -> None:
        game = self._record.game
        if game.outcome:
            say(f"{describe_outcome(game, game.outcome, self.controller.names)}.")
        say(_("That is the end of the record. Type previous or quit."))

    def _next(self) -> None:
        if self.controller.turn_told == self._record.game.turn_count:
            self._tell_end()
        else:
            self.controller.look_by(1)
            self._tell_turn()

    def _previous(self) -> None:
        self.controller.look_by(-1)
        if not self.controller.turn_told:
            say(_("Nobody has moved yet."))
        self._tell_turn()

    def _enter(self, line: str) -> None:
        say(_("Press Enter for each turn, or type help."))

    def _help(self) -> None:
        say(*self._command_list())

    def _own_commands(self) -> list[Command]:
        return [
            Command(N_("next"), N_("tell the next turn, as Enter does"), self._next),
            Command(N_("previous"), N_("go to the one before"), self._previous),
        ]
