"""What every controller has: picks, a notice, and jobs for the front end to run."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from threading import Event
from typing import Any, Generic, NamedTuple, TypeVar

from krgle.play.cards import Card, Scoreboard
from krgle.play.scene import Scene
from krgle.play.session import Session
from krgle.records.history import History
from krgle.rules import InputError, Rules
from krgle.rules.squares import FILES, RANKS, Square, parse_square
from krgle.text.language import _
from krgle.text.line import Line, Tone
from krgle.text.terms import refusal

Answer = TypeVar("Answer")


@dataclass(eq=False)
class Job(Generic[Answer]):
    """Something slow. `work` may run on another thread, and returns early once `stop` is set."""

    work: Callable[[Event], Answer]
    on_done: Callable[[Answer], None]
    is_pause: bool = False
    """It only gives the player time to look, so it may be cut short."""
    stop: Event = field(default_factory=Event)

    @staticmethod
    def pause(seconds: float, then: Callable[[], None]) -> "Job[bool]":
        return Job(lambda stop: stop.wait(seconds), lambda _stopped: then(), is_pause=True)


class View(NamedTuple):
    scene: Scene
    lines: list[Line]
    """For under the board."""
    heading: Sequence[Line] = ()
    cards: Sequence[Card] = ()
    scoreboard: Scoreboard | None = None


class Departure(NamedTuple):
    """A way into another game that would lose something here. Nothing is done until `go`."""

    question: str
    go: Callable[[], Session]


class Controller(ABC):
    session: Session | None = None
    """The game that is open, if there is one to save."""

    def __init__(self) -> None:
        self.notice: Line | None = None
        """The answer to what the player last did. It lasts until they do something else."""
        self.typed_file = ""
        """The letter of a square whose number is still to come."""
        self.focus: Square | None = None
        """Where a cursor would be most use."""
        self.is_closed = False
        """The player has backed out altogether."""
        self.jobs: dict[str, Job[Any]] = {}
        """By purpose. A front end runs each, and hands its answer to `take_answer`."""

    @property
    def rules(self) -> Rules | None:
        """Those in force, if there is a game on the board."""
        return None

    @abstractmethod
    def view(self) -> View:
        """Returns what to show. Asking changes nothing."""

    def question_before_leaving(self, kept: History | None = None) -> str:
        """Returns what to ask if leaving would lose something, or else an empty string.

        `kept` is the history of the game that is to be opened, if there is one.
        """
        return ""

    def question_before_closing(self) -> str:
        """Returns what to ask before going back to the screen that this was opened from."""
        return self.question_before_leaving()

    def pick(self, square: Square, was_typed: bool = False) -> None:
        self.notice, self.typed_file, self.focus = None, "", square

    def drag(self, origin: Square, target: Square) -> None:
        """Drops on `target` the stone on `origin`, which is picked already or is a captive."""
        self.pick(target)

    def paste(self, text: str) -> None:
        self.notice = None

    def back(self) -> None:
        self.notice, self.typed_file = None, ""

    def type(self, character: str) -> None:
        file, self.typed_file = self.typed_file, character if character in FILES else ""
        if file and character in RANKS:
            self.pick(parse_square(file + character), was_typed=True)
        elif not self.typed_file:
            self.refuse(
                _("Type a square as its letter, a to i, then its number: g3."), was_typed=True
            )

    def say(self, text: str, tone: Tone = Tone.NOTABLE) -> None:
        self.notice = Line(text, tone)

    def refuse(self, reason: InputError | str, was_typed: bool = False) -> None:
        """Shows why something was not done. `was_typed` matters only while a turn is entered."""
        self.say(reason if isinstance(reason, str) else refusal(reason), Tone.REFUSAL)

    def take_answer(self, job: Job[Answer], answer: Answer) -> None:
        """Takes a job's answer, unless the job has been dropped meanwhile."""
        if job in self.jobs.values():
            self.jobs = {purpose: other for purpose, other in self.jobs.items() if other is not job}
            job.on_done(answer)

    def run_next_job(self) -> None:
        """Runs one job on this thread, without pausing."""
        job = next(iter(self.jobs.values()))
        self.take_answer(job, None if job.is_pause else job.work(job.stop))

    def _leave_for(self, history: History, open_game: Callable[[], Session]) -> Session | Departure:
        """Opens and returns the game with that history, unless the player must be asked first."""
        question = self.question_before_leaving(history)
        return Departure(question, open_game) if question else open_game()

    def _skip_pauses(self) -> None:
        while pause := next((job for job in self.jobs.values() if job.is_pause), None):
            self.take_answer(pause, None)
