"""What lessons and puzzles share: one task at a time, tried until it is solved."""

from abc import ABC, abstractmethod
from threading import Event
from typing import NamedTuple, Protocol

from krgle.analysis.solver import Goal, refutation, stubbornest_reply
from krgle.rules import Game, Side, Turn
from krgle.rules.threats import Moment, threat
from krgle.text import status
from krgle.text.tasks import describe_refutation, describe_task_hint


class Response(NamedTuple):
    """To one turn of the player's. If it neither misses nor solves, the task goes on."""

    miss: str = ""
    """Why the turn fails."""
    line: tuple[Turn, ...] = ()
    """The opponent's best reply, or the turns that refute a miss."""
    is_solved: bool = False


class Task(Protocol):
    def new_game(self) -> Game: ...

    def respond(self, game: Game, stop: Event | None = None) -> Response:
        """Returns the answer to the turn just made in `game`, which is left as it is."""

    def solution(self, game: Game, stop: Event | None = None) -> Turn | None: ...


class StoredProgress(Protocol):
    """Where lessons and puzzles keep what the player has done."""

    lessons_done: list[str]
    puzzles_solved: list[str]
    puzzles_tried: list[str]
    puzzle_reach: int
    last_puzzle: str

    def save(self) -> None: ...


class Heading(NamedTuple):
    place: str
    title: str
    text: str


def respond_exactly(game: Game, goal: Goal, stop: Event | None = None) -> Response:
    """Returns the response for a goal that has to be met whatever the opponent does."""
    if (line := refutation(game, goal, stop=stop)) is not None:
        return Response(describe_refutation(game, line), line)
    if game.outcome or game.turn_count == goal.turns:
        return Response(is_solved=True)
    reply, after = stubbornest_reply(game, goal, stop=stop), game.copy()
    after.play(reply)
    is_over = bool(after.outcome) or after.turn_count == goal.turns
    # A defender is not asked for one more turn when there is nothing left to stop.
    return Response("", (reply,), is_over or not (goal.must_win or threat(Moment.of(after))))


class TaskSeries(ABC):
    """Its user plays a turn, has the task respond on a thread, and hands that to `accept`."""

    game: Game
    response: Response
    hint: Turn | None

    @property
    @abstractmethod
    def task(self) -> Task: ...

    @property
    @abstractmethod
    def heading(self) -> Heading: ...

    @property
    @abstractmethod
    def ask(self) -> str:
        """What the player is to do now."""

    @property
    @abstractmethod
    def praise(self) -> str: ...

    @abstractmethod
    def advance(self) -> None:
        """Goes from a solved task to the one that follows it."""

    @abstractmethod
    def skip(self, by: int) -> None:
        """Leaves the task as it is, for a later or an earlier one."""

    @abstractmethod
    def _note_solved(self) -> None: ...

    def _note_trouble(self) -> None:  # noqa: B027 (a lesson keeps no score)
        """Notes that the player has missed, or taken a hint."""

    @property
    def side(self) -> Side:
        return self.game.start.to_move

    @property
    def builder(self) -> Side:
        """The side whose pattern the task is about."""
        return self.side

    def describe_goal(self, squares: str) -> str:
        """Returns how to win. `squares` is this screen's name for the builder's pattern."""
        return status.goal(self.game.rules, squares)[0]

    @property
    def do_blockers_matter(self) -> bool:
        """Whether the player has been taught that the rest of the centre must be clear."""
        return True

    @property
    def do_points_matter(self) -> bool:
        """Whether the task ends in a count."""
        return self.game.rules.limit is not None and self.game.rules.limit <= 2

    @property
    def idea(self) -> str:
        """What a solved task turned on, if the praise does not say."""
        return ""

    @property
    def is_judged(self) -> bool:
        """The task has been solved or missed, so no turn is wanted."""
        return self.response.is_solved or bool(self.response.miss)

    @property
    def is_finished(self) -> bool:
        """The course ends with the task just solved, and every lesson of it is done."""
        return False

    @property
    def hint_text(self) -> str:
        return describe_task_hint(self.hint, self.is_hint_whole) if self.hint else ""

    def restart(self) -> None:
        self.game = self.task.new_game()
        self._begin_turn()

    def play(self, turn: Turn) -> None:
        self.game.play(turn)
        self._begin_turn()

    def accept(self, response: Response) -> None:
        self.response = response
        for turn in response.line:
            self.game.play(turn)
        if response.is_solved:
            self._note_solved()
        elif response.miss:
            self._note_trouble()

    def go_on(self) -> None:
        """Goes to the next task, or back to just before a miss."""
        if self.response.is_solved:
            self.advance()
        elif self.response.miss:
            self.game = self.game.copy(self.game.turn_count - len(self.response.line) - 1)
            self.response = Response()

    def take_hint(self, solution: Turn | None) -> None:
        """Takes a hint: the first gives away the stone, and the second the whole turn."""
        self.is_hint_whole = self.hint is not None
        self.hint = solution
        self._note_trouble()

    def _begin_turn(self) -> None:
        self.response = Response()
        self.hint = None
        self.is_hint_whole = False
