"""One game, a line a turn."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from krgle.analysis.review import review
from krgle.analysis.story import Story
from krgle.opponent.levels import Level
from krgle.plain import reports
from krgle.plain.dialogue import LONGEST_NAME, ask, confirmed, is_word, is_yes, one_of, say
from krgle.plain.prompt import Command, PlainPrompt
from krgle.plain.replay import GAME_COMMANDS, PlainReplay
from krgle.play.coach import is_coached
from krgle.play.controllers.base import Departure
from krgle.play.controllers.game import GameController
from krgle.play.endings import has_finish_come_up, is_finish_offered
from krgle.play.new_game import NewGame
from krgle.play.player import sides_of_people
from krgle.play.session import Session
from krgle.play.settings import Settings
from krgle.records.record import Coached
from krgle.rules import InputError, Kind, Pattern, Side
from krgle.rules.outcome import Ending
from krgle.text import status
from krgle.text.files import describe_players, game_summary, rescue
from krgle.text.language import N_, _
from krgle.text.line import Tone
from krgle.text.names import side_name
from krgle.text.prompts import finish_offer
from krgle.text.review import report
from krgle.text.terms import clock_face, pattern_name


class PlainGame(PlainPrompt):
    controller: GameController

    def __init__(self, session: Session, settings: Settings) -> None:
        self._settings = settings
        self._begin(session)

    def run(self, first_line: str = "") -> None:
        """Returns on `quit`; raises `EOFError` when input ends."""
        if first_line:
            self._catch_up()
            self._handle_line(first_line)
        while self._is_playing:
            self._catch_up()
            line = ask(self._question())
            # Once the flag has fallen, anything but leaving was meant for a game that is over.
            is_in_time = not self.controller.tick()
            self.controller.set_paused(False)
            if line and (is_in_time or line == "q" or is_word(line, "quit")):
                self._handle_line(line)
        self._catch_up()

    def _begin(self, session: Session) -> None:
        self.session = session
        self.controller = GameController(session, self._settings, shows_wins=False)
        self._advised_at: object = None
        game, record = session.game, session.record
        so_far = (
            game_summary(record) if record.history.actions else pattern_name(game.rules.pattern)
        )
        say(f"{describe_players(record, LONGEST_NAME)}: {so_far}.")
        if game.outcome:
            return
        if self.controller.messages.is_goal_news:
            say(*status.goal(game.rules, _("your pattern's squares")))
        say(*reports.progress(game, self.controller.entry, self.controller.names))
        say(_("Type a turn like g3-f4, or help."))

    def _catch_up(self) -> None:
        super()._catch_up()
        controller = self.controller
        if controller.entry is self._advised_at:
            return
        self._advised_at = controller.entry
        self._tell(controller.messages.advice(controller.entry))
        if level := controller.standings.next_level:
            say(_("Type rematch {level} to play it.").format(level=_(level)))
        if is_finish_offered(controller.record) and not controller.entry.previous:
            say(finish_offer(), _("Type y to agree, or just play on."))

    def _enter(self, line: str) -> None:
        if is_finish_offered(self.session.record) and is_yes(line):
            self.controller.accept_finish()
        elif has_finish_come_up(self.session.game) and is_yes(line):
            self._end(Ending.FINISH)
        else:
            super()._enter(line)

    def _question(self) -> str:
        game, text = self.session.game, self.controller.prompt(has_marks=False).text
        if game.outcome:
            return _(
                "Type rematch, review, replay, undo or quit. To change the pattern: rematch ring."
            )
        side, times = game.position.to_move, self.session.timekeeper.times_left(game.turn_count)
        role = "" if self.controller.names[side].is_side else side_name(side)
        clock = clock_face(times[side]) if times else ""
        score = self.controller.view().scoreboard
        countdown = status.moves_left(game.turns_left or 0) if score and score.is_closing else ""
        details = role, clock, countdown
        detail = "" if self.controller.entry.previous else ", ".join(filter(None, details))
        return f"{text} ({detail})." if detail else f"{text}."

    def _list_steps(self) -> None:
        super()._list_steps()
        if is_coached(self.session.record, self._settings) and not self.controller.entry.previous:
            say(
                *reports.losing_steps(
                    self.session.game, self.controller.entry, self.controller.names
                )
            )

    def _undo(self) -> None:
        self.controller.undo()
        if not (self.controller.notice and self.controller.notice.tone is Tone.REFUSAL):
            say(_("Taken back."))

    def _hint(self) -> None:
        self.session.game.check_open()
        self.controller.hint()

    def _end(self, ending: Ending, side: Side | None = None) -> None:
        side = side or self.controller.person
        if question := self.controller.propose(ending, side):
            self.controller.set_hidden(True)
            if confirmed(question):
                self.controller.end(ending, side)
            self.controller.set_hidden(False)

    def _resign(self, whom: str = "") -> None:
        self._end(
            Ending.RESIGN, one_of(sides_of_people(self.session.record), whom) if whom else None
        )

    def _coach(self, whom: str = "") -> None:
        self.controller.set_coach(one_of(Coached, whom) if whom else None)

    def _review(self) -> None:
        """Opens the review of a finished game. One in play is only told, so that it can go on."""
        game = self.session.game
        if game.outcome:
            self._replay(PlainReplay.run_review)
            return
        say(_("Reviewing the game..."))
        self.controller.set_paused(True)
        story = Story.of(game, review(game), self.session.record.head_start)
        self._read_out(report(game, story, self.controller.names))

    def _replay(self, run: Callable[[PlainReplay], str] = PlainReplay.run) -> None:
        self.controller.set_hidden(True)
        line = run(PlainReplay(self.session, {**GAME_COMMANDS, "back": N_("return to the game")}))
        self.controller.set_hidden(False)
        if line != "back":
            self._handle_line(line)

    def _read_out(self, lines: list[str]) -> None:
        say(*lines)
        self.controller.set_paused(True)
        if self.session.timekeeper.is_timed:
            say(_("The clock is stopped until the next line."))

    def _rematch(self, word: str = "") -> None:
        controller = self.controller
        if not word:
            session = controller.play_again()
        elif next_game := controller.next_game():
            session = controller.accept_terms(_changed_by(word, next_game.terms), self._settings)
        else:
            return
        if isinstance(session, Departure):
            session = session.go() if confirmed(session.question) else None
        if session:
            say(*rescue(self.session.unsaved))
            self._begin(session)

    def _quit(self) -> None:
        question = self.controller.question_before_leaving()
        self._is_playing = bool(question) and not confirmed(question)

    def _own_commands(self) -> list[Command]:
        return [
            Command(N_("undo"), N_("take a turn back"), self._undo),
            Command(N_("redo"), N_("make it again"), self.controller.redo),
            Command(N_("hint"), N_("suggest a turn"), self._hint),
            Command(N_("resign"), N_("give up; add white or black to say who"), self._resign, True),
            Command(N_("draw"), N_("agree a draw"), partial(self._end, Ending.DRAW)),
            Command(N_("count"), N_("agree to count points now"), partial(self._end, Ending.COUNT)),
            Command(N_("finish"), N_("agree on ten more moves"), partial(self._end, Ending.FINISH)),
            Command(
                N_("coach"),
                N_("whom it warns: add both, white, black, teach or off"),
                self._coach,
                True,
            ),
            Command(N_("pause"), N_("stop the clock"), lambda: self._read_out([])),
            Command(N_("rematch"), GAME_COMMANDS["rematch"], self._rematch, True),
            Command(N_("review"), N_("tell the turning points of the game"), self._review),
            Command(N_("replay"), N_("hear the game again, a turn at a time"), self._replay),
            Command(N_("ladder"), GAME_COMMANDS["ladder"], lambda: say(*reports.whole_ladder())),
        ]


def _changed_by(word: str, terms: NewGame) -> NewGame:
    """Returns the terms with the level, the kind of game or the pattern that the word names."""
    for level in Level:
        if is_word(word, level):
            if not terms.is_against_computer:
                raise InputError("a level is for a game against the computer, not between friends")
            return terms.with_level(level)
    for kind in Kind:
        if is_word(word, kind):
            return replace(terms, rules=kind.rules(terms.rules.pattern))
    return terms.with_rules(pattern=Pattern.parse(word))
