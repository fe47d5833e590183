"""The flow of a game in play: turns, the computer, hints, the coach, clocks and endings."""

import time
from collections.abc import Callable
from functools import partial

from krgle.analysis.hints import Hint, suggest
from krgle.learn.ladder import Ladder, level_at_stake
from krgle.opponent.levels import Level
from krgle.opponent.search import choose_turn
from krgle.play.coach import coach
from krgle.play.controllers.base import Job, View
from krgle.play.controllers.turns import TurnController
from krgle.play.entry import Entry, Phase
from krgle.play.scene import Scene, entry_scene, history_scene
from krgle.play.session import Session
from krgle.play.settings import Coached, Settings
from krgle.rules import Game, IllegalTurnError, Side, Turn
from krgle.rules.outcome import Ending
from krgle.text import events, prompts, status
from krgle.text.files import not_saved
from krgle.text.hints import describe_coaching, describe_hint
from krgle.text.ladder import describe_rung, describe_suggestion
from krgle.text.language import _
from krgle.text.line import Line, Tone

# Long enough to see one's own turn land, or to read that one had to pass.
PAUSE_SECONDS, _PAUSE_AFTER_A_PASS = 0.5, 1.5
_TURNS_WITH_ADVICE_ON_PICKING = 2
_LONGEST_NAME = 24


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
        self._turns_entered = 0
        self._is_paused = self._is_hidden = self._was_unsaved = False
        settings.has_played = True
        settings.save()
        self._follow_change(told=max(0, self.game.turn_count - 1))

    @property
    def game(self) -> Game:
        return self.session.game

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
        mover, *friend = self.session.people
        endings = [(ending, mover) for ending in (Ending.RESIGN, Ending.DRAW, Ending.COUNT)]
        endings += [(Ending.RESIGN, side) for side in friend]
        endings += [] if self.game.rules.limit else [(Ending.FINISH, mover)]
        return endings if self.session.is_live else []

    def view(self) -> View:
        session, game = self.session, self.game
        winner = game.outcome and game.outcome.winner
        name = session.name_of(winner)[:_LONGEST_NAME] if winner else ""
        news = events.headline(game, game.turn_count, name)
        notices = self._notices()
        if not session.is_live:
            return View(history_scene(game, game.turn_count), [news, *self._standing(), *notices])
        if session.computer_to_move:
            thinking = Line(prompts.thinking(game.position.to_move), Tone.PROMPT)
            return View(history_scene(game, game.turn_count), [news, thinking, *notices])
        scene, prompt = entry_scene(game, self.entry), self.prompt(self._remark())
        advice = (self.advise(scene) or self._goal())[:1]
        if self._hint:
            scene.mark_hint(self._hint.turn, self.entry, self._hint.route)
        if self.entry.phase is Phase.PLACE:
            news = Line(prompts.capture_in_hand(self.entry.turn.captives))
        if notices:
            # A warning of defeat is never covered.
            advice = notices + [line for line in advice if line.tone is Tone.DANGER]
        elif not (game.turn_count or self.entry.previous):
            # The second line of the goal belongs under its first.
            return View(scene, [news, *advice, prompt])
        return View(scene, [news, prompt, *advice])

    def advise(self, scene: Scene | None = None) -> list[Line]:
        """Returns the coach's lines and any warning of a draw. The coach marks `scene`."""
        scene = scene or entry_scene(self.game, self.entry)
        lines = coach(self.game, self.entry, scene) if self.is_coached else []
        repetition = status.repetition_warning(self.game)
        return lines + [Line(repetition, Tone.NOTABLE)] * bool(
            repetition and not self.entry.previous
        )

    def undo(self) -> None:
        if self.entry.phase in (Phase.LINE, Phase.PLACE):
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
        self.say(describe_coaching(coached.sides))

    def propose(self, ending: Ending, side: Side) -> str | None:
        """Returns the question to ask before `end`, or refuses and returns None."""
        try:
            self.session.check_ending(ending)
        except IllegalTurnError as error:
            self.refuse(error)
            return None
        return prompts.ending_question(self.game, ending, side, bool(self.session.computer))

    def end(self, ending: Ending, side: Side) -> None:
        self._change(partial(self.session.end, ending, side))

    def rematch(self, level: Level | None = None) -> Session | None:
        """Returns the next game, or refuses and returns None."""
        if not self.game.outcome:
            self.refuse(_("A rematch follows the end of this game."))
            return None
        return self.session.rematch(level)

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
        self._hint = self._ladder = None
        self.jobs.clear()
        self._begin_turn()
        self._events = [Line(text) for text in events.story(self.game, told)]
        error = self.session.save_error
        if error and not self._was_unsaved:
            self._events.append(Line(not_saved(error), Tone.DANGER))
        self._was_unsaved = error is not None
        self.set_paused(self._is_paused)
        self._let_the_computer_move()
        if level_at_stake(self.session.record):
            self.jobs["ladder"] = Job(lambda _stop: Ladder.load(), self._show_ladder)

    def _let_the_computer_move(self) -> None:
        session, game = self.session, self.game
        if not (session.computer and session.computer_to_move) or self._is_hidden:
            return
        pause = _PAUSE_AFTER_A_PASS if session.has_just_passed else PAUSE_SECONDS * self._is_paced
        due, level, game = time.monotonic() + pause, session.computer.level, game.copy()

        def reply(turn: Turn) -> None:
            play = partial(self._change, partial(session.play, turn))
            self.jobs["search"] = Job.pause(due - time.monotonic(), play)

        self.jobs["search"] = Job(lambda stop: choose_turn(game, level, stop=stop), reply)

    def _show_hint(self, asked_at: Entry, hint: Hint) -> None:
        self._hint = hint
        # A pick that the hint does not use is dropped, unless it was made while waiting.
        if self.entry is asked_at and self.entry.turn[:2] != hint.turn[:2]:
            self.entry, self.focus = Entry.begin(self.game), hint.turn.origin
        self.say(describe_hint(hint, self.game.position.to_move))

    def _show_ladder(self, ladder: Ladder) -> None:
        self._ladder = ladder
        self._events = self._standing()

    def _standing(self) -> list[Line]:
        if not (self._ladder and self.session.computer):
            return []
        level = self.session.computer.level
        rung = describe_rung(level, *self._ladder.tally(level))
        return [Line(f"{rung} {describe_suggestion(self.next_level)}".strip())]

    def _notices(self) -> list[Line]:
        if self._is_paused:
            return [Line(_("Paused. Press p, or pick a stone, to go on."), Tone.NOTABLE)]
        error = self.session.save_error
        warning = not_saved(error) if error else self._warning
        return [self.notice] if self.notice else [Line(warning, Tone.DANGER)] * bool(warning)

    def _goal(self) -> list[Line]:
        """Returns the goal before each side's first turn. The first news has its start."""
        if self.game.turn_count > 1 or self.entry.previous:
            return []
        goal = [*status.goal(self.game.rules, _("the pale circles")), _("Stones step diagonally.")]
        return [Line(goal[0 if self.game.turn_count else 1], Tone.ADVICE)]

    def _remark(self) -> str:
        if countdown := status.countdown(self.game.turns_left):
            return countdown
        if status.is_time_to_suggest_finishing(self.game):
            return _("no end in sight? o can call the finish, in ten moves")
        if self._turns_entered >= _TURNS_WITH_ADVICE_ON_PICKING:
            return ""
        if self.session.record.undone:
            return _("r brings back the turns that were undone")
        return prompts.how_to_pick()

    def _from_first_game(self, coached: Coached) -> Coached:
        """Help for one side is help for one player, who changes sides in each rematch."""
        return coached if self.session.match.first_player is Side.WHITE else coached.swapped
