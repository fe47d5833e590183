"""A game's clocks, kept in step with the times that its record notes."""

import math
import time

from krgle.records.record import Record
from krgle.rules import Side
from krgle.rules.clock import Clock


class Timekeeper:
    """In a game that is not timed, nothing here has any effect."""

    def __init__(self, record: Record, may_run: bool) -> None:
        self._record, self._game = record, record.game
        self._clock = Clock(record.clock, time.monotonic) if record.clock and may_run else None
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
