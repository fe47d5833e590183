"""The rows of a form for what goes with any kind of game: a clock and a head start."""

from collections.abc import Iterator
from dataclasses import replace

from textual.widget import Widget

from krgle.play.new_game import NewGame
from krgle.rules import Side
from krgle.rules.clock import TimeControl
from krgle.rules.head_start import MOST_STEPS, HeadStart
from krgle.text.language import _
from krgle.text.names import names_in_record
from krgle.tui.drawing.look import TextStyles
from krgle.tui.widgets.controls import Choice

_CLOCKS = (TimeControl(3, 2), TimeControl(5, 3), TimeControl(10, 5))
_USUAL_STEPS = 4


class Extras:
    def __init__(self, choices: NewGame, styles: TextStyles) -> None:
        clocks = {it: _clock_name(it) for it in (None, *_CLOCKS, choices.clock)}
        side, steps = choices.head_start or (None, _USUAL_STEPS)
        counts = {count: str(count) for count in range(1, MOST_STEPS + 1)}
        self._clock = Choice(_("Clock"), clocks, choices.clock, styles)
        self._helped = Choice(_("Head start"), _players(choices), side, styles)
        self._steps = Choice(_("Free steps"), counts, steps, styles)
        self.show(choices)

    def __iter__(self) -> Iterator[Widget]:
        yield from (self._clock, self._helped, self._steps)

    def applied_to(self, choices: NewGame) -> NewGame:
        side = self._helped.value
        head_start = HeadStart(side, self._steps.value) if side else None
        return replace(choices, clock=self._clock.value, head_start=head_start)

    def show(self, choices: NewGame) -> None:
        """Shows the rows that apply, with the players' names."""
        self._clock.display = choices.computer is None
        self._steps.display = self._helped.value is not None
        self._helped.rename(_players(choices))


def _clock_name(clock: TimeControl | None) -> str:
    return _("{minutes} min +{increment} s").format(**clock._asdict()) if clock else _("none")


def _players(choices: NewGame) -> dict[Side | None, str]:
    names = names_in_record(choices.record())
    return {side: str(names[side]) if side else _("none") for side in (None, *Side)}
