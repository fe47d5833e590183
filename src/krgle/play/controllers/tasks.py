"""The flow of lessons and puzzles: a try, the answer played out, and the way on."""

from collections.abc import Callable
from functools import partial

from krgle.learn.tasks import Response, TaskSeries
from krgle.opponent.levels import Computer, Level
from krgle.play.cards import game_cards
from krgle.play.controllers.base import Job, View
from krgle.play.controllers.turns import TurnController
from krgle.play.entry import Phase
from krgle.play.match import start_game
from krgle.play.new_game import NewGame
from krgle.play.player import seated
from krgle.play.scene import Mark, entry_scene, history_scene
from krgle.play.session import Session
from krgle.rules import Game, Kind, Side, Turn
from krgle.rules.pattern import FIRST_GAME_PATTERN
from krgle.rules.squares import Square
from krgle.text import prompts
from krgle.text.events import describe_turn
from krgle.text.language import _
from krgle.text.line import Line, Tone
from krgle.text.status import held_count

SECONDS_A_TURN = 0.7


class TaskController(TurnController):
    """Whatever the player does while the solver is at work waits for it, and is not lost."""

    def __init__(self, series: TaskSeries, is_paced: bool = False) -> None:
        """Opens the task. With `is_paced`, an answer is played out a turn at a time."""
        self.series, self._is_paced = series, is_paced
        super().__init__()
        self.turns_shown = 0
        self._has_moved = False
        self._waiting: list[Callable[[], None]] = []

    @property
    def game(self) -> Game:
        return self.series.game

    @property
    def wants_a_turn(self) -> bool:
        return not ("answer" in self.jobs or self.series.is_judged)

    def view(self) -> View:
        series = self.series
        if self.wants_a_turn:
            scene, ask = entry_scene(self.game, self.entry), Line(series.ask, Tone.NOTABLE)
            if series.hint and series.is_hint_whole:
                scene.mark_hint(series.hint, self.entry)
            elif series.hint and self.entry.phase is Phase.STONE:
                scene.mark(1 << series.hint.origin, Mark.SUGGESTED)
            # A notice takes the first line, so the task moves down rather than vanish.
            prompt = self.prompt("" if self._has_moved else prompts.how_to_pick())
            lines = [self.notice, ask] if self.notice else [ask, prompt]
        else:
            scene, lines = history_scene(self.game, self.turns_shown), self._verdict()
        place, title, _text = series.heading
        heading = [Line(place, Tone.DETAIL), Line(title, Tone.NOTABLE)]
        cards = game_cards(self.game, self.turns_shown, scene)
        if not series.do_points_matter:
            cards = [card._replace(standing=held_count(card.progress)) for card in cards]
        if not series.do_blockers_matter:
            bare = [card.progress._replace(enemy_blockers=0, own_blockers=0) for card in cards]
            cards = [
                card._replace(progress=progress) for card, progress in zip(cards, bare, strict=True)
            ]
        return View(scene, lines, heading, cards)

    def pick(self, square: Square, was_typed: bool = False) -> None:
        self._when_free(partial(super().pick, square, was_typed))

    def paste(self, text: str) -> None:
        self._when_free(partial(super().paste, text))

    def go_on(self) -> Session | None:
        """Cuts the answer short; after that, goes to the next task or takes a miss back.

        After the last lesson, returns a game that is gentle and sure to end.
        """
        if self.series.is_finished and not self.jobs:
            rules = Kind.QUICK.rules(FIRST_GAME_PATTERN)
            return start_game(NewGame(rules, seated(computer=Computer(Side.BLACK, Level.BEGINNER))))
        if self.turns_shown < self.game.turn_count:
            self._skip_pauses()
        else:
            self._move(self.series.go_on)
        return None

    def restart(self) -> None:
        self._move(self.series.restart)

    def skip(self, by: int) -> None:
        self._move(partial(self.series.skip, by))

    def hint(self) -> None:
        self._when_free(self._find_hint)

    def _when_free(self, command: Callable[[], None]) -> None:
        self._skip_pauses()
        if self.jobs:
            self._waiting.append(command)
        else:
            command()

    def _do_what_waited(self) -> None:
        waiting, self._waiting = self._waiting, []
        for command in waiting:
            self._when_free(command)

    def _move(self, change: Callable[[], None]) -> None:
        def move() -> None:
            change()
            self._begin_turn()

        self._when_free(move)

    def _begin_turn(self) -> None:
        super()._begin_turn()
        self.turns_shown = self.game.turn_count

    def _prepare_for_pick(self) -> bool:
        """Takes back a miss, so that the pick is a new try. Returns whether it may go ahead."""
        was_solved = self.series.response.is_solved
        if self.series.is_judged:
            self.go_on()
        return not (was_solved or self.jobs)

    def _play(self, turn: Turn) -> None:
        self.series.play(turn)
        self._has_moved = True
        self._begin_turn()
        self._events = [Line(describe_turn(self.game, self.game.turn_count - 1))]
        self.jobs["answer"] = Job(partial(self.series.task.respond, self.game.copy()), self._answer)

    def _answer(self, response: Response) -> None:
        self.series.accept(response)
        if response.miss:
            self._events = [Line(response.miss, Tone.DANGER)]
        elif response.is_solved:
            replies = range(self.turns_shown, self.game.turn_count)
            self._events = [Line(describe_turn(self.game, index)) for index in replies]
            self._events.append(Line(self.series.praise, Tone.RESULT))
            self._events.append(Line(self.series.idea))
        self._play_out(0)
        self._do_what_waited()

    def _play_out(self, turns: int = 1) -> None:
        self.turns_shown += turns
        if self._is_paced and self.turns_shown < self.game.turn_count:
            self.jobs["answer"] = Job.pause(SECONDS_A_TURN, self._play_out)
        else:
            self._begin_turn()

    def _find_hint(self) -> None:
        series = self.series

        def show(solution: Turn | None) -> None:
            series.take_hint(solution)
            self.say(series.hint_text, Tone.PROMPT)
            self._do_what_waited()

        if not series.response.is_solved:
            self.go_on()
            self.jobs["hint"] = Job(partial(series.task.solution, self.game.copy()), show)

    def _verdict(self) -> list[Line]:
        series, response = self.series, self.series.response
        if self.jobs:
            return [Line(prompts.thinking(self.names[series.side.opponent]), Tone.DETAIL)]
        if response.miss:
            return [
                Line(response.miss, Tone.DANGER),
                Line(_("Press Enter to try again."), Tone.PROMPT),
            ]
        reply = describe_turn(self.game, self.game.turn_count - 1) if response.line else ""
        onward = (
            _("You know the game! Enter plays the computer; m sets up a game for two.")
            if series.is_finished
            else _("Press Enter to go on.")
        )
        idea = [Line(series.idea, Tone.NOTABLE)] if series.idea else []
        return [
            Line(series.praise, Tone.RESULT),
            *idea,
            Line(f"{reply} {onward}".lstrip(), Tone.PROMPT),
        ]
