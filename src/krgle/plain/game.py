"""One game, a line a turn."""

from collections.abc import Callable
from functools import partial

from krgle.opponent import choose_turn
from krgle.opponent.hints import suggest
from krgle.plain import reports
from krgle.plain.dialogue import ask, confirmed, is_word, say
from krgle.play.entry import Entry, Phase
from krgle.play.language import _
from krgle.play.session import Ending, Session
from krgle.play.wording import prompts, status
from krgle.play.wording.events import describe_result, describe_tally, describe_turn, player_name
from krgle.play.wording.files import describe_players, game_summary, not_saved, rescue
from krgle.play.wording.hints import describe_hint
from krgle.play.wording.terms import pattern_name, refusal
from krgle.rules import PASS, Game, IllegalTurnError, Side, UnreadableTurnError
from krgle.rules.errors import N_
from krgle.rules.text import as_notation, unaccented

_LONGEST_NAME = 40
_SHORT_COMMANDS = {"u": "undo", "r": "redo", "t": "hint", "?": "help", "q": "quit"}


class PlainGame:
    def __init__(self, session: Session) -> None:
        self._playing = True
        self._commands = self._command_table()
        self._begin(session)

    def run(self) -> None:
        """Returns on `quit`; raises `EOFError` when input ends."""
        while self._playing:
            session = self.session
            if session.computer and session.computer_to_move:
                turn = choose_turn(session.game, session.computer.level)
                self._change(partial(session.play, turn))
            elif line := ask(self._question()):
                self._obey(line)

    def _begin(self, session: Session) -> None:
        self.session, self._entry = session, Entry.begin(session.game)
        game, record = session.game, session.record
        so_far = game_summary(record) if record.line else pattern_name(game.rules.pattern)
        say(f"{describe_players(record, _LONGEST_NAME)}: {so_far}.", status.goal())
        say(*reports.progress(game, self._entry))
        say(_("Type a turn like g3-f4, or help."))
        self._tell_from(max(0, game.turn_count - 1))

    def _question(self) -> str:
        game = self.session.game
        if game.outcome:
            return _("Type rematch, undo or quit.")
        if self._entry.phase is not Phase.STONE:
            return f"{prompts.instruction(self._entry)}."
        name = player_name(self.session, game.position.to_move)
        return prompts.instruction(self._entry) + (f" ({name})." if name else ".")

    def _obey(self, line: str) -> None:
        line = _SHORT_COMMANDS.get(line.lower(), line)
        command = next((act for word, _help, act in self._commands if is_word(line, word)), None)
        for side in self.session.people:
            if unaccented(line) in (f"resign {side}", unaccented(f"{_('resign')} {_(side)}")):
                command = partial(self._end, Ending.RESIGN, side)
        try:
            if command:
                command()
            else:
                self._enter(line)
        except UnreadableTurnError as error:
            if self._entry.previous:
                say(*reports.legal_steps(self.session.game, self._entry))
            else:
                say(refusal(error), _("Type help for the commands."))
        except IllegalTurnError as error:
            say(refusal(error))

    def _enter(self, line: str) -> None:
        if as_notation(line) == str(PASS) and self.session.has_just_passed:
            return
        self.session.game.check_open()
        before, self._entry = self._entry, self._entry.enter(line)
        if self._entry.phase is Phase.DONE:
            self._change(partial(self.session.play, self._entry.turn))
        elif self._entry.phase is Phase.PLACE and before.phase is not Phase.PLACE:
            say(prompts.capture_in_hand(self._entry))

    def _change(self, change: Callable[[], None]) -> None:
        told = self.session.game.turn_count
        change()
        self._entry = Entry.begin(self.session.game)
        self._tell_from(told)
        if error := self.session.take_warning():
            say(not_saved(error))

    def _tell_from(self, first_index: int) -> None:
        game = self.session.game
        say(*(describe_turn(game, index) for index in range(first_index, game.turn_count)))
        if not game.outcome:
            say(status.blocked_win(game.rules, game.position), status.repetition_warning(game))
            return
        say(describe_result(game, game.outcome))
        if self.session.match.games:
            say(f"{describe_tally(self.session, _LONGEST_NAME)}.")

    def _report(self, report: Callable[[Game, Entry], list[str]]) -> Callable[[], None]:
        return lambda: say(*report(self.session.game, self._entry))

    def _undo(self) -> None:
        if self._entry.previous:
            self._entry = Entry.begin(self.session.game)
        else:
            self._change(self.session.undo)
        say(_("Taken back."))

    def _hint(self) -> None:
        game = self.session.game
        game.check_open()
        say(describe_hint(suggest(game), game.position.to_move))

    def _end(self, ending: Ending, side: Side | None = None) -> None:
        self.session.check_ending(ending)
        if confirmed(prompts.ending_question(self.session, ending, side or self.session.person)):
            self._change(partial(self.session.end, ending, side))

    def _rematch(self) -> None:
        if not self.session.game.outcome:
            say(_("A rematch follows the end of this game."))
        elif self._may_leave():
            say(*rescue(self.session))
            self._begin(self.session.rematch())

    def _help(self) -> None:
        say(_("A turn is g3-f4 or g3f4. Add @a1 to place a captive, or wait to be asked."))
        say(*(f"{_(word)}: {_(text)}" for word, text, _act in self._commands))

    def _quit(self) -> None:
        self._playing = not self._may_leave()

    def _may_leave(self) -> bool:
        self.session.make_sure_saved()
        question = _("This game could not be saved. Leave it anyway?")
        return not self.session.save_error or confirmed(question)

    def _command_table(self) -> list[tuple[str, str, Callable[[], None]]]:
        return [
            (N_("board"), N_("draw the board"), self._report(reports.board)),
            (N_("stones"), N_("list each side's stones"), self._report(reports.stones)),
            (N_("steps"), N_("list the legal steps"), self._report(reports.legal_steps)),
            (N_("captures"), N_("list the captures on offer"), self._report(reports.captures)),
            (N_("progress"), N_("say how near each side is"), self._report(reports.progress)),
            (N_("last"), N_("repeat the last turn"), self._report(reports.last_turn)),
            (N_("undo"), N_("take a turn back"), self._undo),
            (N_("redo"), N_("make it again"), lambda: self._change(self.session.redo)),
            (N_("hint"), N_("suggest a turn"), self._hint),
            (
                N_("resign"),
                N_("give up; add white or black to say who"),
                partial(self._end, Ending.RESIGN),
            ),
            (N_("draw"), N_("agree a draw"), partial(self._end, Ending.DRAW)),
            (N_("count"), N_("agree to count points now"), partial(self._end, Ending.COUNT)),
            (N_("rematch"), N_("play again with sides swapped"), self._rematch),
            (N_("rules"), N_("explain the rules"), self._report(reports.rules)),
            (N_("help"), N_("list these commands"), self._help),
            (N_("quit"), N_("leave the game"), self._quit),
        ]
