"""Runs one search at a time beside the screen."""

from collections.abc import Callable
from threading import Event
from typing import TypeVar

from textual.widget import Widget

from krgle.rules import Game

Answer = TypeVar("Answer")


class Thinker:
    def __init__(self, owner: Widget) -> None:
        self._owner = owner
        self._stop = Event()

    def start(
        self, game: Game, search: Callable[[Game, Event], Answer], deliver: Callable[[Answer], None]
    ) -> None:
        """Search a copy of the game. `deliver` runs on the screen's thread, unless stopped."""
        self.stop()
        stop = self._stop = Event()
        copy = game.until()

        def hand_over(answer: Answer) -> None:
            if not stop.is_set():
                deliver(answer)

        def think() -> None:
            self._owner.call_later(hand_over, search(copy, stop))

        def begin() -> None:
            if not stop.is_set():
                self._owner.run_worker(think, thread=True)

        # The player's own turn is drawn before the search competes for the interpreter.
        self._owner.call_after_refresh(begin)

    def stop(self) -> None:
        self._stop.set()
