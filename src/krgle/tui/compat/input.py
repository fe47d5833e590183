"""Hands keys and clicks to the screens one at a time, so that they act in the order given."""

import asyncio

from textual import events, work
from textual.app import App
from textual.errors import NoWidget
from textual.message_pump import MessagePump
from textual.widget import Widget

from krgle.rules.squares import FILES

_LEFT_BUTTON, _RIGHT_BUTTON = 1, 3
_ROUNDS_TO_SETTLE = 2
_FRAME_SECONDS = 1 / 60
_WORD_KEYS = {
    "backspace": "ctrl+w",
    **dict.fromkeys(("b", "left"), "ctrl+left"),
    **dict.fromkeys(("f", "right"), "ctrl+right"),
}


class TextEditor:
    """Marks a widget in which text is typed."""


def is_double_click(earlier: events.MouseDown | None, press: events.MouseDown) -> bool:
    """Returns whether `press` is the second half of a double click."""
    return (
        earlier is not None
        and press.screen_offset == earlier.screen_offset
        and press.time - earlier.time < App.CLICK_CHAIN_TIME_THRESHOLD
    )


class InputQueueApp(App[None]):
    """Each widget has a queue of its own, so in a burst a key could overtake the message that the
    one before it caused, or land on a screen that is about to go. Here each waits its turn."""

    def __init__(self, *, ansi_color: bool) -> None:
        super().__init__(ansi_color=ansi_color)
        self._input: asyncio.Queue[events.Event] = asyncio.Queue()
        self._press: events.MouseDown | None = None
        self._pressed_on: object = None
        self._is_press_ignored = False
        self._stale_before = 0.0

    def on_ready(self) -> None:
        self._hand_over_input()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            self._input.put_nowait(event)
        else:
            await super().on_event(event)

    def drop_earlier_input(self) -> None:
        self._stale_before = events.Event().time

    def action_focus_next(self, by: int = 1) -> None:
        """Goes by the widgets' order. Textual goes by place, which a new row lacks at first."""
        rows = sorted(self.screen.focus_chain, key=list(self.screen.query(Widget)).index)
        if rows:
            at = rows.index(self.focused) + by if self.focused in rows else 0
            self.screen.set_focus(rows[at % len(rows)])

    def action_focus_previous(self) -> None:
        self.action_focus_next(-1)

    @work(group="input")
    async def _hand_over_input(self) -> None:
        await _drained(self)
        while True:
            event = self._filter_mouse(await self._input.get())
            if event and event.time >= self._stale_before:
                for each in self._without_alt(event):
                    await self._hand_over(each)

    async def _hand_over(self, event: events.Event) -> None:
        if self.screen_stack:
            target = self._target_of(event)
            await super().on_event(event)
            if isinstance(event, events.MouseMove):
                return
            if self._input.empty():
                # Nothing is waiting, so the repaint goes first.
                await asyncio.sleep(_FRAME_SECONDS)
            await self._settle(target)

    def _filter_mouse(self, event: events.Event) -> events.Event | None:
        """Returns the event to act on. Stock widgets take any button for the left one."""
        if not isinstance(event, events.MouseDown | events.MouseUp):
            return event
        if event.button != _LEFT_BUTTON:
            # The right one goes back.
            goes_back = event.button == _RIGHT_BUTTON and isinstance(event, events.MouseDown)
            return events.Key("escape", None) if goes_back else None
        if isinstance(event, events.MouseDown):
            # A double click on "Agree a draw" must not land on the "Yes" that confirms it.
            is_new_screen = self.screen is not self._pressed_on
            self._is_press_ignored = is_new_screen and is_double_click(self._press, event)
            if not self._is_press_ignored:
                self._press, self._pressed_on = event, self.screen
        return None if self._is_press_ignored else event

    def _without_alt(self, event: events.Event) -> list[events.Event]:
        """Returns what a key with Alt stands for. Most terminals send Alt+B as Esc and then b."""
        if not (isinstance(event, events.Key) and event.key.startswith("alt+")):
            return [event]
        key = event.key.removeprefix("alt+")
        if isinstance(self.focused, TextEditor):
            return [events.Key(_WORD_KEYS[key], None)] if key in _WORD_KEYS else []
        if len(key) == 1 and key.lower() in FILES:
            return [events.Key("escape", None), events.Key(key, key)]
        return []

    def _target_of(self, event: events.Event) -> Widget:
        try:
            if isinstance(event, events.MouseEvent):
                return self.screen.get_widget_at(event.x, event.y)[0]
        except NoWidget:
            pass
        return self.focused or self.screen

    async def _settle(self, target: Widget) -> None:
        """Waits for an event to bubble up to its binding, and then for what that posts."""
        rounds = 0
        while rounds < _ROUNDS_TO_SETTLE and self.screen_stack:
            screen = self.screen
            for node in target.ancestors_with_self:
                await _drained(node)
            await _drained(self)
            if self.screen_stack:
                rounds = rounds + 1 if self.screen is screen else 0
                target = self.focused or self.screen


async def _drained(node: MessagePump) -> None:
    """Returns once `node` has handled every message that it has now, or has gone."""
    reached = asyncio.get_running_loop().create_future()
    if node.is_running and node.call_later(_reach, reached):
        lifetime = [node.task] if isinstance(node, Widget) else []
        await asyncio.wait([reached, *lifetime], return_when=asyncio.FIRST_COMPLETED)


def _reach(future: asyncio.Future[None]) -> None:
    future.set_result(None)
