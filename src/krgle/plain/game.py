"""One game, a line a turn."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from krgle.opponent import choose_turn
from krgle.opponent.hints import suggest
from krgle.opponent.review import review
from krgle.plain import reports
from krgle.plain.dialogue import around_ctrl_z, ask, confirmed, is_word, one_of, say
from krgle.play.coach import Coached, advise, is_coached, risky_squares
from krgle.play.entry import Entry, Phase
from krgle.play.language import _
from krgle.play.session import Ending, Session
from krgle.play.settings import Settings
from krgle.play.wording import prompts, status
from krgle.play.wording.events import (
    change_of_lead,
    describe_result,
    describe_tally,
    describe_turn,
    finish_called,
    player_name,
)
from krgle.play.wording.files import describe_players, game_summary, not_saved, rescue
from krgle.play.wording.hints import (
    describe_advice,
    describe_coaching,
    describe_hint,
    describe_risks,
)
from krgle.play.wording.review import report
from krgle.play.wording.terms import clock_face, pattern_name, refusal
from krgle.rules import PASS, Game, InputError, Side, UnreadableTurnError
from krgle.rules.errors import N_
from krgle.rules.text import as_notation

_LONGEST_NAME = 40
_SHORT_COMMANDS = {"u": "undo", "r": "redo", "t": "hint", "?": "help", "q": "quit"}


class PlainGame:
    def __init__(self, session: Session, settings: Settings) -> None:
        self._settings = settings
        self._playing = True
        self._commands = self._command_table()
        self._begin(session)

    def run(self) -> None:
        """Returns on `quit`; raises `EOFError` when input ends."""
        with around_ctrl_z(self._clock_stopped):
            while self._playing:
                session = self.session
                if session.computer and session.computer_to_move:
                    turn = choose_turn(session.game, session.computer.level)
                    self._change(partial(session.play, turn))
                    continue
                line = ask(self._question())
                if session.judge_clock():
                    self._change(lambda: None)
                    # Anything but leaving was meant for a game that is no longer on.
                    line = line if line == "q" or is_word(line, "quit") else ""
                session.pause_clock(False)
                if line:
                    self._obey(line)

    @contextmanager
    def _clock_stopped(self) -> Iterator[None]:
        was_paused = self.session.is_clock_paused
        self.session.pause_clock(True)
        yield
        self.session.pause_clock(was_paused)

    def _begin(self, session: Session) -> None:
        self.session, self._entry = session, Entry.begin(session.game)
        game, record = session.game, session.record
        so_far = game_summary(record) if record.line else pattern_name(game.rules.pattern)
        say(f"{describe_players(record, _LONGEST_NAME)}: {so_far}.")
        say(*status.goal(game.rules, _("your pattern's squares")))
        say(*reports.progress(game, self._entry))
        say(_("Type a turn like g3-f4, or help."))
        self._tell_from(max(0, game.turn_count - 1))
        session.pause_clock(False)

    @property
    def _is_coached(self) -> bool:
        return is_coached(self.session, self._settings.coach)

    def _question(self) -> str:
        game = self.session.game
        if game.outcome:
            return _("Type rematch, review, undo or quit.")
        if self._entry.phase is not Phase.STONE:
            return f"{prompts.instruction(self._entry)}."
        side, times = game.position.to_move, self.session.times_left(game.turn_count)
        details = player_name(self.session, side), times and clock_face(times[side])
        detail = ", ".join(
            str(each) for each in (*details, status.countdown(game.turns_left)) if each
        )
        return prompts.instruction(self._entry) + (f" ({detail})." if detail else ".")

    def _obey(self, line: str) -> None:
        line = _SHORT_COMMANDS.get(line.lower(), line)
        command = next((act for word, _help, act in self._commands if is_word(line, word)), None)
        word, _space, whom = line.partition(" ")
        if whom and is_word(word, "resign"):
            command = partial(self._resign, whom)
        elif whom and is_word(word, "coach"):
            command = partial(self._coach, whom)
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
        except InputError as error:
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
        if self._entry.previous and self._is_coached:
            risky = risky_squares(self.session.game, self._entry)
            say(describe_risks(risky, self._entry.choices, self._entry.position.to_move))

    def _change(self, change: Callable[[], None]) -> None:
        told = self.session.game.turn_count
        change()
        self._entry = Entry.begin(self.session.game)
        self._tell_from(told)
        if error := self.session.take_warning():
            say(not_saved(error))

    def _tell_from(self, first_index: int) -> None:
        game = self.session.game
        for index in range(first_index, game.turn_count):
            say(describe_turn(game, index), change_of_lead(game, index + 1))
        if not game.outcome:
            say(finish_called(game) if game.is_finish_just_called else "")
            say(status.repetition_warning(game))
            if self._is_coached:
                say(*describe_advice(advise(game)))
            if status.is_time_to_suggest_finishing(game) and not self.session.computer_to_move:
                say(_("No end in sight? Type finish to agree on ten more moves."))
            return
        say(describe_result(game, game.outcome))
        if self.session.match.games:
            say(f"{describe_tally(self.session, _LONGEST_NAME)}.")

    def _report(self, lines: Callable[[Game, Entry], list[str]]) -> Callable[[], None]:
        return lambda: say(*lines(self.session.game, self._entry))

    def _list_steps(self) -> None:
        game, entry = self.session.game, self._entry
        say(*reports.legal_steps(game, entry))
        if self._is_coached and not entry.previous:
            say(*reports.losing_steps(game, entry))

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
        with self._clock_stopped():
            question = prompts.ending_question(self.session, ending, side or self.session.person)
            if confirmed(question):
                self._change(partial(self.session.end, ending, side))

    def _resign(self, whom: str) -> None:
        self._end(Ending.RESIGN, one_of(self.session.people, whom))

    def _coach(self, whom: str = "") -> None:
        coached = (
            one_of(Coached, whom) if whom else self._settings.coach.seen_from(self.session).next
        )
        self._settings.remember(coach=coached.seen_from(self.session))
        say(describe_coaching(coached))

    def _review(self) -> None:
        game = self.session.game
        say(_("Reviewing the game..."))
        self.session.pause_clock(True)
        say(*report(game, list(review(game.until()))))
        self._pause()

    def _pause(self) -> None:
        self.session.pause_clock(True)
        if self.session.clock:
            say(_("The clock is stopped until the next line."))

    def _explain_the_rules(self) -> None:
        say(*reports.rules(self.session.game, self._entry))
        self._pause()

    def _rematch(self) -> None:
        if not self.session.game.outcome:
            say(_("A rematch follows the end of this game."))
        elif self._may_leave():
            say(*rescue(self.session))
            self._begin(self.session.rematch())

    def _help(self) -> None:
        say(_("A turn is g3-f4 or g3f4. Add @a1 to place a captive, or wait to be asked."))
        say(*(f"{_(word)}: {_(text)}" for word, text, _act in self._commands))
        self._pause()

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
            (N_("steps"), N_("list the legal steps"), self._list_steps),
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
            (N_("finish"), N_("agree on ten more moves"), partial(self._end, Ending.FINISH)),
            (N_("coach"), N_("whom it helps: add both, white, black or off"), self._coach),
            (N_("pause"), N_("stop the clock"), self._pause),
            (N_("rematch"), N_("play again with sides swapped"), self._rematch),
            (N_("review"), N_("tell the turning points of the game"), self._review),
            (N_("rules"), N_("explain the rules"), self._explain_the_rules),
            (N_("help"), N_("list these commands"), self._help),
            (N_("quit"), N_("leave the game"), self._quit),
        ]
