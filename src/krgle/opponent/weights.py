"""What each feature of a position is worth to the side that has it. The units are arbitrary."""

from typing import NamedTuple

_TURNS_OF_ENDGAME = 30


class Weights(NamedTuple):
    step: int
    """Each step that the pattern still takes on an empty board."""
    held: int
    """Each square of the pattern that is held."""
    held_at_limit: int
    """What a held square gains on top of that, little by little, as points near being counted."""
    on_blank: int
    """Each stone on a centre square that the pattern needs empty."""
    complete: int
    """One shade's share of the pattern standing, with nothing in its way."""
    outlying: int
    """Each stone two steps from the centre."""
    on_edge: int
    """Each stone three steps from the centre, which is as far as a captive can be sent."""
    touching: int = 0
    """Each two stones next to one another: they hem each other in, and are captured together."""
    mobility: int = 0
    """Each square that a stone can step to."""
    siege: int = 0
    """Each step already made towards both ends of a line through an enemy in the centre."""
    threat: int = 0
    """A capture that is one step away."""
    threat_per_captive: int = 0
    threat_per_blocker: int = 0
    """On top of that, for each captive that stands in the centre."""

    def with_turns_left(self, turns_left: int | None) -> "Weights":
        if turns_left is None or turns_left >= _TURNS_OF_ENDGAME:
            return self
        gained = self.held_at_limit * (_TURNS_OF_ENDGAME - turns_left) // _TURNS_OF_ENDGAME
        return self._replace(held=self.held + gained)


TUNED = Weights(
    step=-62,
    held=94,
    held_at_limit=410,
    on_blank=0,
    complete=266,
    outlying=-105,
    on_edge=-186,
    touching=-41,
    mobility=35,
    siege=18,
    threat=75,
    threat_per_captive=135,
    threat_per_blocker=187,
)
"""Fitted to win 40-move games and to finish games without a limit, on all six patterns."""

NAIVE = Weights(
    step=-100, held=50, held_at_limit=0, on_blank=-50, complete=100, outlying=-20, on_edge=-40
)
"""A first game's view: head for the pattern, with no thought of what could be captured."""
