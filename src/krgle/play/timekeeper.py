"""A game's clocks, kept in step with the times that its record notes."""

import math
import time
from threading import Lock, Thread

from krgle.records.record import Record
from krgle.rules import Side
from krgle.rules.clock import Clock

_HEARTBEAT_SECONDS, _LONGEST_GAP_SECONDS = 0.2, 1.0


class AwakeTime:
    """Counts seconds while this program runs, and not while it is stopped or the machine sleeps.

    No system clock does that everywhere. So a thread keeps looking, and a long gap is left out.
    """

    def __init__(self) -> None:
        self._lock = Lock()
        self._total, self._last_seen = 0.0, time.monotonic()
        self._heart = Thread(target=self._beat, daemon=True)

    def __call__(self) -> float:
        with self._lock:
            if not self._heart.ident:
                self._heart.start()
            before, self._last_seen = self._last_seen, time.monotonic()
            gap = self._last_seen - before
            self._total += gap if gap < _LONGEST_GAP_SECONDS else 0
            return self._total

    def _beat(self) -> None:
        while True:
            time.sleep(_HEARTBEAT_SECONDS)
            self()


awake_seconds = AwakeTime()


class Timekeeper:
    """In a game that is not timed, nothing here has any effect."""

    def __init__(self, record: Record, may_run: bool) -> None:
        self._record, self._game = record, record.game
        self._clock = Clock(record.clock, awake_seconds) if record.clock and may_run else None
        self.is_paused = True
        """Until a front end says that the players can see the game."""
        self.wind_back()

    @property
    def is_timed(self) -> bool:
        return self._clock is not None

    @property
    def is_running(self) -> bool:
        return bool(self._clock and self._clock.running_for)

    @property
    def has_run_out(self) -> bool:
        """For the side to move."""
        return self._clock is not None and self._clock.left(self._game.position.to_move) == 0

    def times_left(self, turn_count: int) -> dict[Side, float]:
        """Each side's seconds at a point in the game."""
        if self._clock and turn_count == self._game.turn_count:
            return {side: self._clock.left(side) for side in Side}
        return self._record.times_left(turn_count)

    def pause(self, is_paused: bool) -> None:
        self.is_paused = is_paused
        self.run()

    def run(self) -> None:
        """For whoever is to move, from the second turn until the end."""
        if self._clock:
            game = self._game
            is_running = game.turn_count and not (game.outcome or self.is_paused)
            self._clock.run_for(game.position.to_move if is_running else None)

    def note_turn(self) -> None:
        """Gives the side that has just moved its added seconds, and records what it has left."""
        if self._clock:
            seconds = self._clock.end_turn(self._game.position.to_move.opponent)
            self._record.annotate(self._game.turn_count, clock=math.ceil(seconds))

    def wind_back(self) -> None:
        """To the times at the start of this turn."""
        if self._clock:
            self._clock.set(self._record.times_left(self._game.turn_count))
