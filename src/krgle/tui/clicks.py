"""Keeps the second half of a double click off whatever the first half brought up."""

from collections.abc import Sequence

from textual import events

_DOUBLE_CLICK_SECONDS = 0.5


def repeats(earlier: events.MouseDown | None, press: events.MouseDown) -> bool:
    return (
        earlier is not None
        and press.screen_offset == earlier.screen_offset
        and press.time - earlier.time < _DOUBLE_CLICK_SECONDS
    )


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
            self._ignoring = screens != self._pressed_on and repeats(self._press, event)
            if not self._ignoring:
                self._press, self._pressed_on = event, screens
        return not self._ignoring
