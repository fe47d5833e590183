"""The rows of a form for what goes with any kind of game: a clock and a head start."""

from collections.abc import Iterator
from dataclasses import replace

from textual.widget import Widget

from krgle.play.new_game import NewGame
from krgle.play.player import head_start_among, in_seat_order
from krgle.rules import START, Side
from krgle.rules.clock import TimeControl
from krgle.rules.head_start import MOST_STEPS
from krgle.text.language import _
from krgle.text.names import Names
from krgle.tui.drawing.look import TextStyles
from krgle.tui.widgets.controls import Choice

_CLOCKS = (TimeControl(3, 2), TimeControl(5, 3), TimeControl(10, 5))
_USUAL_STEPS = 4


class Extras:
    def __init__(self, choices: NewGame, names: Names, styles: TextStyles) -> None:
        clocks = {clock: _clock_name(clock) for clock in (None, *_CLOCKS, choices.clock)}
        counts = {count: str(count) for count in range(1, MOST_STEPS + 1)}
        self._clock = Choice(_("Clock"), clocks, choices.clock, styles)
        self._helped = Choice[Side | None](_("Head start"), {}, None, styles)
        self._steps = Choice(_("Free steps"), counts, _USUAL_STEPS, styles)
        self.show(choices, names)

    def __iter__(self) -> Iterator[Widget]:
        yield from (self._clock, self._helped, self._steps)

    def applied_to(self, choices: NewGame) -> NewGame:
        choices = choices.with_head_start(self._helped.value, self._steps.value)
        return replace(choices, clock=self._clock.value)

    def show(self, choices: NewGame, names: Names) -> None:
        """Shows the rows that apply, and who among the players has a head start."""
        side, steps = head_start_among(choices.players) or (None, self._steps.value)
        self._clock.display = not choices.is_against_computer
        sides = (None, *in_seat_order(choices.players))
        self._helped.show(
            {option: str(names[option]) if option else _("none") for option in sides}, side
        )
        self._helped.display = choices.position == START
        self._steps.display, self._steps.value = side is not None, steps


def _clock_name(clock: TimeControl | None) -> str:
    return _("{minutes} min +{increment} s").format(**clock._asdict()) if clock else _("none")
