"""A game's clocks, kept in step with the times that its record notes."""

import math
import time
from threading import Lock, Thread

from krgle.records.record import Record
from krgle.rules import Reason, Side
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

    def __init__(self, record: Record) -> None:
        self._record = record
        control = None if record.computer else record.clock
        self._clock = Clock(control, awake_seconds) if control else None
        self._is_paused = record.game.turn_count > 0
        """Nobody's time runs until they have had a look at a game that they come back to."""
        self.is_hidden = False
        """The players cannot see the board."""
        if self._clock:
            left, mover = record.times_left(record.game.turn_count), record.game.position.to_move
            if record.seconds_left is not None:
                left[mover] = min(left[mover], record.seconds_left)
            self._clock.set(left)

    @property
    def is_paused(self) -> bool:
        return self._is_paused and self.is_timed and not self._record.game.outcome

    @property
    def is_timed(self) -> bool:
        return self._clock is not None

    @property
    def is_running(self) -> bool:
        return bool(self._clock and self._clock.running_for)

    @property
    def has_run_out(self) -> bool:
        """For the side to move."""
        return self._clock is not None and self._clock.left(self._record.game.position.to_move) == 0

    def times_left(self, turn_count: int) -> dict[Side, float]:
        """Returns each side's seconds at a point in the game."""
        game = self._record.game
        if not self._clock or turn_count != game.turn_count:
            return self._record.times_left(turn_count)
        left = {side: self._clock.left(side) for side in Side}
        if game.outcome and game.outcome.winner and game.outcome.reason is Reason.TIME:
            # The record notes times only beside turns, and the loser never made theirs.
            left[game.outcome.winner.opponent] = 0
        return left

    def pause(self, is_paused: bool) -> None:
        self._is_paused = is_paused and not self._record.game.outcome
        self.run()

    def hide(self, is_hidden: bool) -> None:
        self.is_hidden = is_hidden
        self.run()

    def run(self) -> None:
        """Runs the clock of whoever is to move, from the second turn until the end."""
        if self._clock:
            game = self._record.game
            is_running = game.turn_count and not (game.outcome or self._is_paused or self.is_hidden)
            self._clock.run_for(game.position.to_move if is_running else None)

    def note_turn(self) -> None:
        """Gives the side that has just moved its added seconds, and records what it has left."""
        if self._clock:
            seconds = self._clock.end_turn(self._record.game.position.to_move.opponent)
            self._record.annotate(self._record.game.turn_count, clock=math.ceil(seconds))

    def note_time_used(self) -> bool:
        """Records how much of this turn's time has gone. Returns whether there was news."""
        game, before = self._record.game, self._record.seconds_left
        if self._clock:
            seconds = math.ceil(self._clock.left(game.position.to_move))
            if seconds < self._record.times_left(game.turn_count)[game.position.to_move]:
                self._record.seconds_left = seconds
        return self._record.seconds_left != before

    def wind_back(self) -> None:
        """Goes back to the times at the start of this turn."""
        if self._clock:
            self._clock.set(self._record.times_left(self._record.game.turn_count))
