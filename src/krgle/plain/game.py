"""One game, a line a turn."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from krgle.analysis.hints import suggest
from krgle.analysis.review import review
from krgle.learn.ladder import level_at_stake
from krgle.opponent import choose_turn
from krgle.opponent.levels import Level
from krgle.plain import reports
from krgle.plain.dialogue import ask, confirmed, is_word, one_of, say
from krgle.plain.table import Command, PlainTable
from krgle.play.coach import Coached, advise, is_coached, risky_squares
from krgle.play.entry import Entry, Phase
from krgle.play.session import Ending, Session
from krgle.play.settings import Settings
from krgle.rules import PASS, Game, Side, Turn
from krgle.rules.text import as_notation
from krgle.text import prompts, status
from krgle.text.events import (
    change_of_lead,
    describe_result,
    describe_tally,
    describe_turn,
    finish_called,
    player_name,
)
from krgle.text.files import describe_players, game_summary, not_saved, rescue
from krgle.text.hints import (
    describe_advice,
    describe_coaching,
    describe_hint,
    describe_risks,
)
from krgle.text.language import N_, _
from krgle.text.review import report
from krgle.text.terms import clock_face, pattern_name

_LONGEST_NAME = 40


class PlainGame(PlainTable):
    def __init__(self, session: Session, settings: Settings) -> None:
        self._settings = settings
        self._begin(session)

    @property
    def game(self) -> Game:
        return self.session.game

    def run(self) -> None:
        """Returns on `quit`; raises `EOFError` when input ends."""
        while self._is_playing:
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
            session.timekeeper.pause(False)
            if line:
                self._obey(line)

    @contextmanager
    def _clock_stopped(self) -> Iterator[None]:
        was_paused = self.session.timekeeper.is_paused
        self.session.timekeeper.pause(True)
        yield
        self.session.timekeeper.pause(was_paused)

    def _begin(self, session: Session) -> None:
        self.session, self._entry = session, Entry.begin(session.game)
        game, record = session.game, session.record
        so_far = game_summary(record) if record.line else pattern_name(game.rules.pattern)
        say(f"{describe_players(record, _LONGEST_NAME)}: {so_far}.")
        say(*status.goal(game.rules, _("your pattern's squares")))
        say(*reports.progress(game, self._entry))
        say(_("Type a turn like g3-f4, or help."))
        self._tell_from(max(0, game.turn_count - 1))
        session.timekeeper.pause(False)

    @property
    def _is_coached(self) -> bool:
        return is_coached(self.session, self._settings.coach)

    def _question(self) -> str:
        game = self.game
        if game.outcome:
            return _("Type rematch, review, undo or quit.")
        if self._entry.phase is not Phase.STONE:
            return f"{prompts.instruction(self._entry)}."
        side, times = game.position.to_move, self.session.timekeeper.times_left(game.turn_count)
        details = player_name(self.session, side), times and clock_face(times[side])
        detail = ", ".join(
            str(each) for each in (*details, status.countdown(game.turns_left)) if each
        )
        return prompts.instruction(self._entry) + (f" ({detail})." if detail else ".")

    def _enter(self, line: str) -> None:
        if as_notation(line) == str(PASS) and self.session.has_just_passed:
            return
        super()._enter(line)
        if self._entry.previous and self._is_coached:
            risky = risky_squares(self.game, self._entry)
            say(describe_risks(risky, self._entry.choices, self._entry.position.to_move))

    def _turn_entered(self, turn: Turn) -> None:
        self._change(partial(self.session.play, turn))

    def _change(self, change: Callable[[], None]) -> None:
        told = self.game.turn_count
        change()
        self._entry = Entry.begin(self.game)
        self._tell_from(told)
        if error := self.session.take_warning():
            say(not_saved(error))

    def _tell_from(self, first_index: int) -> None:
        game = self.game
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
        if level := level_at_stake(self.session):
            say(*reports.rung_after_a_game(level))

    def _list_steps(self) -> None:
        super()._list_steps()
        if self._is_coached and not self._entry.previous:
            say(*reports.losing_steps(self.game, self._entry))

    def _undo(self) -> None:
        if self._entry.previous:
            self._entry = Entry.begin(self.game)
        else:
            self._change(self.session.undo)
        say(_("Taken back."))

    def _hint(self) -> None:
        game = self.game
        game.check_open()
        say(describe_hint(suggest(game), game.position.to_move))

    def _end(self, ending: Ending, side: Side | None = None) -> None:
        self.session.check_ending(ending)
        with self._clock_stopped():
            question = prompts.ending_question(self.session, ending, side or self.session.person)
            if confirmed(question):
                self._change(partial(self.session.end, ending, side))

    def _resign(self, whom: str = "") -> None:
        self._end(Ending.RESIGN, one_of(self.session.people, whom) if whom else None)

    def _coach(self, whom: str = "") -> None:
        coached = (
            one_of(Coached, whom) if whom else self._settings.coach.seen_from(self.session).next
        )
        self._settings.remember(coach=coached.seen_from(self.session))
        say(describe_coaching(coached))

    def _review(self) -> None:
        game = self.game
        say(_("Reviewing the game..."))
        self.session.timekeeper.pause(True)
        say(*report(game, list(review(game.copy()))))
        self._pause()

    def _pause(self) -> None:
        self.session.timekeeper.pause(True)
        if self.session.timekeeper.is_timed:
            say(_("The clock is stopped until the next line."))

    def _read_out(self, lines: list[str]) -> None:
        say(*lines)
        self._pause()

    def _rematch(self, level: str = "") -> None:
        chosen = one_of(Level, level) if level else None
        if not self.game.outcome:
            say(_("A rematch follows the end of this game."))
        elif self._may_leave():
            say(*rescue(self.session))
            self._begin(self.session.rematch(chosen))

    def _quit(self) -> None:
        self._is_playing = not self._may_leave()

    def _may_leave(self) -> bool:
        self.session.make_sure_saved()
        question = _("This game could not be saved. Leave it anyway?")
        return not self.session.save_error or confirmed(question)

    def _own_commands(self) -> list[Command]:
        return [
            Command(N_("undo"), N_("take a turn back"), self._undo),
            Command(N_("redo"), N_("make it again"), lambda: self._change(self.session.redo)),
            Command(N_("hint"), N_("suggest a turn"), self._hint),
            Command(N_("resign"), N_("give up; add white or black to say who"), self._resign, True),
            Command(N_("draw"), N_("agree a draw"), partial(self._end, Ending.DRAW)),
            Command(N_("count"), N_("agree to count points now"), partial(self._end, Ending.COUNT)),
            Command(N_("finish"), N_("agree on ten more moves"), partial(self._end, Ending.FINISH)),
            Command(
                N_("coach"), N_("whom it helps: add both, white, black or off"), self._coach, True
            ),
            Command(N_("pause"), N_("stop the clock"), self._pause),
            Command(
                N_("rematch"),
                N_("play again with sides swapped; add a level to change the computer's"),
                self._rematch,
                True,
            ),
            Command(N_("review"), N_("tell the turning points of the game"), self._review),
            Command(
                N_("ladder"),
                N_("tell your results against each level"),
                lambda: say(*reports.whole_ladder()),
            ),
        ]
