"""Keeps the second half of a double click off whatever the first half opened."""

from collections.abc import Sequence

from textual import events

_DOUBLE_CLICK_SECONDS = 0.5


class DoubleClickGuard:
    """Without it, a double click on "Agree a draw" would land on the "Yes" that confirms it."""

    def __init__(self) -> None:
        self._press: events.MouseDown | None = None
        self._pressed_on: Sequence[object] = ()
        self._ignoring = False

    def lets_through(self, event: events.Event, screens: Sequence[object]) -> bool:
        if not isinstance(event, events.MouseDown | events.MouseUp) or event.is_forwarded:
            return True
        if isinstance(event, events.MouseDown):
            self._ignoring = (
                self._press is not None
                and screens != self._pressed_on
                and event.screen_offset == self._press.screen_offset
                and event.time - self._press.time < _DOUBLE_CLICK_SECONDS
            )
            if not self._ignoring:
                self._press, self._pressed_on = event, screens
        return not self._ignoring
