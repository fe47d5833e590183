"""The flow of a game in play: turns, the computer, hints, the coach, clocks and endings."""

import time
from collections.abc import Callable
from functools import partial

from krgle.analysis.hints import Hint, suggest
from krgle.opponent.search import choose_turn
from krgle.play.cards import game_cards, scoreboard
from krgle.play.coach import coaching, remember_coaching
from krgle.play.comment import CommentDraft
from krgle.play.controllers.base import Departure, Job, View
from krgle.play.controllers.session import SessionController
from krgle.play.endings import action_for, is_finish_offered
from krgle.play.entry import Entry
from krgle.play.match import game_after
from krgle.play.messages import GameMessages
from krgle.play.player import is_persons_turn, sides_of_people
from krgle.play.scene import entry_scene, history_scene
from krgle.play.session import Session
from krgle.play.settings import Settings
from krgle.play.standings import MatchScore, PastGames, Standings
from krgle.records.record import Coached
from krgle.rules import PASS, Game, IllegalTurnError, Side, Turn
from krgle.rules.head_start import free_steps
from krgle.rules.outcome import Ending
from krgle.text import prompts, status
from krgle.text.hints import describe_coaching
from krgle.text.language import _
from krgle.text.line import Line, Tone

# Long enough to see one's own turn land, or to read that one had to pass.
PAUSE_SECONDS, _PAUSE_AFTER_A_PASS = 0.5, 1.5


class GameController(SessionController):
    def __init__(
        self,
        session: Session,
        settings: Settings,
        warning: str = "",
        is_paced: bool = False,
        shows_wins: bool = True,
    ) -> None:
        """Opens the game. With `is_paced`, the computer waits a moment before it replies.

        Without `shows_wins`, the tally is not counted before a new game has ended.
        """
        self.session, self._settings, self._is_paced = session, settings, is_paced
        self.record = session.record
        session.make_forced_turns()
        super().__init__()
        self.scratch_lines = []
        self.standings = Standings(self.record)
        self.messages = GameMessages(session, settings, warning)
        self._state_last_counted: object = None
        if session.is_new and not shows_wins:
            self._state_last_counted = self._score_state
        settings.has_played = True
        settings.save()
        self._follow_change(told=max(0, self.game.turn_count - 1))

    @property
    def game(self) -> Game:
        return self.session.game

    @property
    def person(self) -> Side:
        """The side whose player is at the keyboard."""
        return sides_of_people(self.record)[0]

    @property
    def coached(self) -> Coached:
        return coaching(self.record, self._settings)

    @property
    def comment(self) -> str:
        """What is written beside the latest turn, or the start."""
        return self.record.note_after(self.game.turn_count).comment

    def begin_comment(self) -> CommentDraft:
        return CommentDraft(self.session, self.game.turn_count)

    def view(self) -> View:
        game, standings = self.game, self.standings
        scene, prompt = history_scene(game, game.turn_count), None
        if is_persons_turn(self.record):
            scene, remark = entry_scene(game, self.entry), self.messages.remark()
            # The lit card says whose turn it is, so the prompt comes only with more to say.
            if remark or self.entry.previous or self.typed_file:
                prompt = self.prompt(remark)
        past_games = standings.describe_past_games()
        lines = self.messages.lines(self.entry, scene, self.notice, prompt, past_games)
        score = scoreboard(game, scene, self.names)
        heading = [] if score else [Line(status.game_title(game, game.turn_count), Tone.PROMPT)]
        if standings.why_it_does_not_count:
            heading.append(Line(standings.why_it_does_not_count, Tone.DETAIL))
        times = self.session.timekeeper.times_left(game.turn_count)
        cards = game_cards(game, game.turn_count, scene, self.names, times, standings.wins)
        return View(scene, lines, heading, cards, score)

    def accept_finish(self) -> None:
        if is_finish_offered(self.record):
            self.end(Ending.FINISH, self.person)

    def undo(self) -> None:
        if self.entry.is_half_made:
            # The step is on the board already, so it is what the player means to take back.
            self._begin_turn()
            return
        result_stands = self.session.counts and self.record.history.has_final_ending
        self._change(self.session.undo)
        if result_stands and self.record.is_practice:
            self.say(_("That result stands, so from here on this game is practice."))

    def redo(self) -> None:
        self._change(self.session.redo)

    def hint(self) -> None:
        if self._prepare_for_pick():
            game = self.game.copy()
            self.say(_("Looking for a good turn..."))
            found = partial(self._show_hint, self.entry)
            self.jobs["search"] = Job(lambda stop: suggest(game, stop=stop), found)

    def set_coach(self, coached: Coached | None = None) -> None:
        """Sets whom the coach warns. With no argument, cycles through the choices."""
        coached = self.record.coach = coached or self.coached.next
        self.session.save_details()
        if self.session.counts:
            remember_coaching(self.record, self._settings)
        self.say(describe_coaching(coached, self.names))

    def propose(self, ending: Ending, side: Side) -> str | None:
        """Returns the question to ask before `end`, or refuses and returns None."""
        try:
            action_for(self.record, ending, side)
        except IllegalTurnError as error:
            self.refuse(error)
            return None
        return prompts.ending_question(
            self.game, ending, side, self.names, bool(self.record.computer)
        )

    def end(self, ending: Ending, side: Side) -> None:
        """Ends the game, or calls its finish. `side` is who would resign."""
        self._change(lambda: self.session.do(action_for(self.record, ending, side)))

    def climb(self) -> Session | Departure | None:
        """Returns a rematch against the level that the ladder suggests."""
        level = self.standings.next_level
        return self._begin(game_after(self.session).terms.with_level(level)) if level else None

    def tick(self) -> bool:
        """Ends the game if the side to move has run out of time. Returns whether it did."""
        has_fallen = self.session.judge_clock()
        if has_fallen:
            self._follow_change(told=self.game.turn_count)
        self._events += self.messages.news_of_another_window()
        # A save that had failed may have come through.
        self._count_scores()
        return has_fallen

    def set_paused(self, is_paused: bool | None = None) -> None:
        """Stops or starts the clock. With no argument, does the other of the two."""
        timekeeper = self.session.timekeeper
        timekeeper.pause(not timekeeper.is_paused if is_paused is None else is_paused)

    def set_hidden(self, is_hidden: bool) -> None:
        """Stops the clock and the computer while the players cannot see the board."""
        if is_hidden != self.session.timekeeper.is_hidden:
            self.session.timekeeper.hide(is_hidden)
            if self.jobs.pop("search", None):
                self.notice = None
            self._let_the_computer_move()

    def _prepare_for_pick(self) -> bool:
        self.messages.warning = ""
        self.set_paused(False)
        self._skip_pauses()
        if not (is_persons_turn(self.record) or self.game.outcome):
            text = _("That came while the computer was thinking, so it did not count.")
            self.messages.warning = text
        return is_persons_turn(self.record)

    def _check_step(self, step: Turn) -> None:
        self.record.history.check_step(step)

    def _play(self, turn: Turn) -> None:
        self.messages.turns_entered += 1
        self._change(partial(self.session.do, turn))

    def _change(self, change: Callable[[], None]) -> None:
        """Applies the change, unless the mover has run out of time."""
        told = self.game.turn_count
        try:
            if not self.tick():
                change()
                self._follow_change(told)
        except IllegalTurnError as error:
            self.refuse(error)

    def _follow_change(self, told: int) -> None:
        """Starts whatever comes next. The players have heard of the first `told` turns."""
        self.messages.hint = None
        self.jobs.pop("search", None)
        self._begin_turn()
        self._events = [*self.messages.news_since(told), *self.messages.news_of_another_window()]
        self._count_scores()
        self._let_the_computer_move()

    @property
    def _score_state(self) -> object:
        """All that can change the scores from here. A failed save may yet come through."""
        return self.game.outcome, self.record.is_practice, self.session.save_error is None

    def _count_scores(self) -> None:
        """Counts the tally if that is due, and only then all past games, which can take long."""
        if self._state_last_counted == self._score_state:
            return
        self._state_last_counted = self._score_state
        standings, record = self.standings, self.record.copy()
        standings.past_games = PastGames()

        def show_match(score: MatchScore) -> None:
            standings.match = score
            if record.game.outcome or score.is_overruled:
                self._events.append(Line(standings.describe_match()))
            if standings.are_past_games_due:
                self.jobs["scores"] = Job(partial(PastGames.between, record), show_past_games)

        def show_past_games(past_games: PastGames) -> None:
            standings.past_games = past_games
            self._events.append(Line(standings.describe_past_games()))

        if self.session.is_new:
            count = partial(MatchScore.of_new_game, record)
        else:
            count = partial(MatchScore.of_game, record, self.session.file.name)
        self.jobs["scores"] = Job(count, show_match)

    def _show_entry(self, entry: Entry) -> None:
        super()._show_entry(entry)
        self.messages.choose_lesson(entry)

    def _let_the_computer_move(self) -> None:
        computer, game = self.record.computer, self.game
        is_its_turn = self.record.is_computer(game.position.to_move) and not game.outcome
        if not (computer and is_its_turn) or self.session.timekeeper.is_hidden:
            return
        pause = PAUSE_SECONDS if self._is_paced else 0
        if game.turns[-1:] == [PASS]:
            pause = _PAUSE_AFTER_A_PASS
        due, game = time.monotonic() + pause, game.copy()

        def reply(turn: Turn) -> None:
            if self.record.history.free_steps_left:
                allowed = free_steps(game.rules, game.position)
                turn = turn if turn in allowed else allowed[0]
            play = partial(self._change, partial(self.session.do, turn))
            self.jobs["search"] = Job.pause(due - time.monotonic(), play)

        self.jobs["search"] = Job(lambda stop: choose_turn(game, computer.level, stop=stop), reply)

    def _show_hint(self, asked_at: Entry, hint: Hint) -> None:
        self.messages.hint, self.notice = hint, None
        # A pick that the hint does not use is dropped, unless it was made while waiting.
        if self.entry is asked_at and self.entry.turn.step != hint.turn.step:
            self._show_entry(Entry.begin(self.game))
            self.focus = hint.turn.origin
        self._events = [self.messages.hint_line(hint)]
