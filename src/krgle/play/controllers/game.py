"""The flow of a game in play: turns, the computer, hints, the coach, clocks and endings."""

import time
from collections import Counter
from collections.abc import Callable
from functools import partial

from krgle.analysis.advice import best_capture
from krgle.analysis.hints import Hint, suggest
from krgle.learn.ladder import Ladder, level_at_stake
from krgle.learn.rivalry import all_time_score, are_named_friends
from krgle.opponent.levels import Level
from krgle.opponent.search import choose_turn
from krgle.play.cards import game_cards
from krgle.play.coach import coach
from krgle.play.controllers.base import Job, View
from krgle.play.controllers.turns import TurnController
from krgle.play.entry import Entry, Phase
from krgle.play.scene import Scene, entry_scene, history_scene
from krgle.play.session import Session
from krgle.play.settings import Coached, Settings
from krgle.rules import Game, IllegalTurnError, Pattern, Side, Turn
from krgle.rules.head_start import after_free_step, free_steps
from krgle.rules.outcome import Ending
from krgle.text import events, prompts, status
from krgle.text.files import not_saved
from krgle.text.hints import describe_coaching, describe_hint
from krgle.text.ladder import describe_rung, describe_suggestion
from krgle.text.language import _, ngettext
from krgle.text.line import Line, Tone
from krgle.text.names import Names

# Long enough to see one's own turn land, or to read that one had to pass.
PAUSE_SECONDS, _PAUSE_AFTER_A_PASS = 0.5, 1.5
_TURNS_WITH_ADVICE_ON_PICKING = 2
_LONGEST_NAME_IN_TALLY = 8


class GameController(TurnController):
    def __init__(
        self, session: Session, settings: Settings, warning: str = "", is_paced: bool = False
    ) -> None:
        """With `is_paced`, the computer waits a moment before it replies."""
        self.session, self._settings, self._is_paced = session, settings, is_paced
        super().__init__()
        self._warning = warning
        """Stays up through the computer's reply, until the player next does something."""
        self._hint: Hint | None = None
        self._ladder: Ladder | None = None
        self._standing: list[Line] = []
        """How these two have fared in all their games, once this one is over."""
        self._first_capture_on_offer: dict[Side, int] = {}
        self._turns_entered = 0
        self._is_hidden = self._was_unsaved = False
        # Nobody's time runs until they have had a look at a game that they come back to.
        self._is_paused = session.game.turn_count > 0
        settings.has_played = True
        settings.save()
        self._follow_change(told=max(0, self.game.turn_count - 1))

    @property
    def game(self) -> Game:
        return self.session.game

    @property
    def names(self) -> Names:
        return self.session.names

    @property
    def coached(self) -> Coached:
        return self._from_first_game(self._settings.coach_for_now or self._settings.coach)

    @property
    def is_coached(self) -> bool:
        """Whether a person is to move, and has the coach's help."""
        is_persons_turn = self.session.is_live and not self.session.computer_to_move
        return is_persons_turn and self.game.position.to_move in self.coached.sides

    @property
    def next_level(self) -> Level | None:
        """The level that the ladder suggests, now that the game is over."""
        return self._ladder.suggestion if self._ladder else None

    @property
    def endings(self) -> list[tuple[Ending, Side]]:
        """The ways to end the game that are on offer, each with who would resign."""
        session = self.session
        endings = [] if self.game.rules.limit else [(Ending.FINISH, session.person)]
        endings += [(Ending.RESIGN, side) for side in session.people]
        endings += [(ending, session.person) for ending in (Ending.DRAW, Ending.COUNT)]
        return endings if session.is_live else []

    @property
    def pattern_picker(self) -> Side:
        """Who picks the pattern of a rematch: the loser, if that is a person."""
        winner = self.game.outcome and self.game.outcome.winner
        return winner.opponent if winner and not self.session.computer else self.session.person

    def view(self) -> View:
        session, game = self.session, self.game
        wants_a_turn = session.is_live and not session.computer_to_move
        scene = (
            entry_scene(game, self.entry) if wants_a_turn else history_scene(game, game.turn_count)
        )
        if session.computer:
            scene.show_pattern(game.rules, session.person)
        lines = self._news()
        lines += self._guidance(scene) if wants_a_turn else [*self._notices(), *self._standing]
        heading = [Line(status.game_title(game, game.turn_count), Tone.PROMPT)]
        if session.match.games:
            heading.append(Line(session.describe_tally(_LONGEST_NAME_IN_TALLY), Tone.DETAIL))
        cards = game_cards(game, game.turn_count, scene, session)
        return View(scene, lines, heading, cards)

    def advise(self, scene: Scene | None = None) -> list[Line]:
        """Returns the coach's lines and any warning of a draw. The coach marks `scene`."""
        game, lines = self.game, []
        if self.is_coached and not self.session.free_steps_left:
            may_teach = self._first_capture_on_offer.get(game.position.to_move) == game.turn_count
            scene = scene or Scene(game.position, is_half_made=self.entry.is_half_made)
            lines = coach(game, self.entry, self.names, scene, may_teach)
        repetition = "" if self.entry.previous else status.repetition_warning(game)
        return lines + [Line(repetition, Tone.NOTABLE)] * bool(repetition)

    def head_start_news(self) -> str:
        """Returns what is left of the head start, or an empty string."""
        count, side = self.session.free_steps_left, self.names[self.game.position.to_move]
        template = ngettext(
            "Head start: {side} has {count} free step left.",
            "Head start: {side} has {count} free steps left.",
            count,
        )
        return template.format(side=side, count=count) if count else ""

    def undo(self) -> None:
        if self.entry.is_half_made:
            # The step is on the board already, so it is what the player means to take back.
            self._begin_turn()
        else:
            self._change(self.session.undo)

    def redo(self) -> None:
        self._change(self.session.redo)

    def hint(self) -> None:
        if self._prepare_for_pick():
            game = self.game.copy()
            self.say(_("Looking for a good turn..."))
            found = partial(self._show_hint, self.entry)
            self.jobs["search"] = Job(lambda stop: suggest(game, stop=stop), found)

    def set_coach(self, coached: Coached | None = None) -> None:
        """With nobody named, goes on to the next choice."""
        coached, settings = coached or self.coached.next, self._settings
        settings.coach, settings.coach_for_now = self._from_first_game(coached), None
        settings.save()
        self.say(describe_coaching(coached.sides, self.names))

    def propose(self, ending: Ending, side: Side) -> str | None:
        """Returns the question to ask before `end`, or refuses and returns None."""
        try:
            self.session.check_ending(ending)
        except IllegalTurnError as error:
            self.refuse(error)
            return None
        return prompts.ending_question(
            self.game, ending, side, self.names, bool(self.session.computer)
        )

    def end(self, ending: Ending, side: Side) -> None:
        self._change(partial(self.session.end, ending, side))

    def rematch(self, level: Level | None = None, pattern: Pattern | None = None) -> Session | None:
        """Returns the next game, or refuses and returns None."""
        if not self.game.outcome:
            self.refuse(_("A rematch follows the end of this game."))
            return None
        return self.session.rematch(level, pattern)

    def tick(self) -> bool:
        """Ends the game if the side to move has run out of time. Returns whether it did."""
        has_fallen = self.session.judge_clock()
        if has_fallen:
            self._follow_change(told=self.game.turn_count)
        return has_fallen

    def set_paused(self, is_paused: bool | None = None) -> None:
        """Stops or starts the clock. With no argument, does the other of the two."""
        is_paused = not self._is_paused if is_paused is None else is_paused
        self._is_paused = is_paused and self.session.timekeeper.is_timed and self.session.is_live
        self.session.timekeeper.pause(self._is_paused or self._is_hidden)

    def set_hidden(self, is_hidden: bool) -> None:
        """While the players cannot see the board, no clock runs and the computer waits."""
        if is_hidden != self._is_hidden:
            self._is_hidden = is_hidden
            if self.jobs.pop("search", None):
                self.notice = None
            self.set_paused(self._is_paused)
            self._let_the_computer_move()

    def _prepare_for_pick(self) -> bool:
        self._warning = ""
        self.set_paused(False)
        self._skip_pauses()
        if self.session.computer_to_move:
            self._warning = _("That came while the computer was thinking, so it did not count.")
        return self.session.is_live and not self.session.computer_to_move

    def _check(self, entry: Entry) -> None:
        if self.session.free_steps_left and entry.phase is not Phase.TARGET:
            after_free_step(self.game.rules, entry.position, entry.turn)

    def _play(self, turn: Turn) -> None:
        self._turns_entered += 1
        self._change(partial(self.session.play, turn))

    def _change(self, change: Callable[[], None]) -> None:
        """Whatever comes after the flag has fallen was meant for a game that is no longer on."""
        told = self.game.turn_count
        try:
            if not self.tick():
                change()
                self._follow_change(told)
        except IllegalTurnError as error:
            self.refuse(error)

    def _follow_change(self, told: int) -> None:
        """`told` is how many of the game's turns the players have heard of."""
        self._hint, self._ladder, self._standing = None, None, []
        self.jobs.clear()
        self._begin_turn()
        self._events = [
            Line(text)
            for text in [*events.story(self.game, told, self.names), self.head_start_news()]
            if text
        ]
        error = self.session.save_error
        if error and not self._was_unsaved:
            self._events.append(Line(not_saved(error), Tone.DANGER))
        self._was_unsaved = error is not None
        self.set_paused(self._is_paused)
        self._let_the_computer_move()
        self._note_capture_on_offer()
        record = self.session.record
        if level := level_at_stake(record):
            self.jobs["standing"] = Job(
                lambda _stop: Ladder.load(), partial(self._show_ladder, level)
            )
        elif self.game.outcome and are_named_friends(record):
            self.jobs["standing"] = Job(lambda _stop: all_time_score(record), self._show_score)

    def _note_capture_on_offer(self) -> None:
        """A side's first chance to capture is explained, unless it has captured before."""
        game, side = self.game, self.game.position.to_move
        if side not in self._first_capture_on_offer and best_capture(game.rules, game.position):
            has_captured = any(turn.captives for turn in game.turns[-2::-2])
            self._first_capture_on_offer[side] = -1 if has_captured else game.turn_count

    def _let_the_computer_move(self) -> None:
        session, game = self.session, self.game
        if not (session.computer and session.computer_to_move) or self._is_hidden:
            return
        pause = _PAUSE_AFTER_A_PASS if session.has_just_passed else PAUSE_SECONDS * self._is_paced
        due, level, game = time.monotonic() + pause, session.computer.level, game.copy()

        def reply(turn: Turn) -> None:
            if session.free_steps_left and turn not in (
                allowed := free_steps(game.rules, game.position)
            ):
                turn = allowed[0]
            play = partial(self._change, partial(session.play, turn))
            self.jobs["search"] = Job.pause(due - time.monotonic(), play)

        self.jobs["search"] = Job(lambda stop: choose_turn(game, level, stop=stop), reply)

    def _show_hint(self, asked_at: Entry, hint: Hint) -> None:
        self._hint, self.notice = hint, None
        # A pick that the hint does not use is dropped, unless it was made while waiting.
        if self.entry is asked_at and self.entry.turn.step != hint.turn.step:
            self.entry, self.focus = Entry.begin(self.game), hint.turn.origin
        self._events = [self._hint_line(hint)]

    def _hint_line(self, hint: Hint) -> Line:
        return Line(
            describe_hint(hint, self.names[self.game.position.to_move.opponent]), Tone.NOTABLE
        )

    def _show_ladder(self, level: Level, ladder: Ladder) -> None:
        self._ladder = ladder
        text = (
            f"{describe_rung(level, *ladder.tally(level))} {describe_suggestion(ladder.suggestion)}"
        )
        self._events = self._standing = [Line(text.strip())]

    def _show_score(self, score: Counter[Side | None]) -> None:
        if score.total() > 1:
            first = self.session.match.first_player
            wins = [(str(self.names[it]), score[it]) for it in (first, first.opponent)]
            tally = events.describe_tally(wins, score[None])
            self._events = self._standing = [
                Line(_("All your games: {tally}.").format(tally=tally))
            ]

    def _news(self) -> list[Line]:
        """Returns what has just happened and, before each side's first turn, the goal."""
        game = self.game
        if self.entry.phase is Phase.PLACE:
            return [Line(prompts.capture_in_hand(self.entry.turn.captives))]
        goal = [Line(text) for text in status.goal(game.rules, _("the bright squares"))]
        if self.session.free_steps_left:
            return [Line(self.head_start_news(), Tone.NOTABLE), goal[0]]
        news = events.headline(game, game.turn_count, self.names)
        if game.turn_count > 1 or news.tone is not Tone.NEWS:
            return [news]
        return (
            [news, goal[0]] if game.turn_count else [*goal, Line(_("Stones step diagonally."))][:2]
        )

    def _guidance(self, scene: Scene) -> list[Line]:
        """Marks the scene, and returns the lines that follow the news on a person's turn."""
        notices, hint = self._notices(), self._hint
        advice = self.advise(None if hint and not self.entry.previous else scene)
        if hint:
            scene.mark_hint(hint.turn, self.entry, hint.route)
            notices = notices or [self._hint_line(hint)]
        if notices:
            # A warning of defeat is never covered.
            advice = notices + [line for line in advice if line.tone is Tone.DANGER]
        # The lit card says whose turn it is, so the prompt comes only with more to say.
        remark = self._remark()
        is_prompted = remark or self.entry.previous or self.typed_file
        return [*advice, self.prompt(remark)] if is_prompted else advice

    def _notices(self) -> list[Line]:
        if self._is_paused:
            return [Line(_("Paused. Press p, or pick a stone, to go on."), Tone.NOTABLE)]
        error = self.session.save_error
        warning = not_saved(error) if error else self._warning
        return [self.notice] if self.notice else [Line(warning, Tone.DANGER)] * bool(warning)

    def _remark(self) -> str:
        if countdown := status.countdown(self.game.turns_left):
            return countdown
        if self.game.has_stalled:
            return _("no end in sight? o can call the finish, in ten moves")
        if self._turns_entered >= _TURNS_WITH_ADVICE_ON_PICKING:
            return ""
        if self.session.record.undone:
            return _("r brings back the turns that were undone")
        return prompts.how_to_pick()

    def _from_first_game(self, coached: Coached) -> Coached:
        """Returns the choice swapped if the players have: help follows a player."""
        return coached if self.session.match.first_player is Side.WHITE else coached.swapped
