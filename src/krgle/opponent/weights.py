"""What each feature of a position is worth."""

from typing import NamedTuple

_TURNS_OF_ENDGAME = 30
_MOST_TURNS_TO_PLAY_FOR_POINTS = 100


class Weights(NamedTuple):
    """Each is a worth to the side that has the feature. The units are arbitrary."""

    step: int
    """Each step that the pattern still takes on an empty board."""
    held: int
    """Each square of the pattern that is held."""
    on_blank: int
    """Each stone on a centre square that the pattern needs empty."""
    complete: int
    """One shade's share of the pattern standing, with nothing in its way."""
    outlying: int
    """Each stone two steps from the centre."""
    on_edge: int
    """Each stone three steps from the centre, which is as far as a captive can be sent."""
    in_middle: int = 0
    """A stone on e5, which lies on a line with every other dark square of the centre."""
    touching: int = 0
    """Each two stones next to one another: they hem each other in, and are captured together."""
    mobility: int = 0
    """Each square that a stone can step to."""
    siege: int = 0
    """Each step already made towards both ends of a line through an enemy in the centre."""
    threat: int = 0
    """A capture that is one step away. It ties the enemy down, even if it can be dodged."""
    threat_to_point: int = 0
    """On top of that, for each captive that holds a square of its pattern."""

    # These count only for the side whose turn it is, and only on the better of its two shades.
    captive: int = 0
    """Each stone that the capture takes."""
    captive_in_centre: int = 0
    captive_with_point: int = 0
    point_in_reach: int = 0
    """A step that gains a square of the pattern."""

    # Each is added to the weight that it names, little by little, as the count nears.
    held_at_limit: int = 0
    in_middle_at_limit: int = 0
    threat_to_point_at_limit: int = 0
    captive_with_point_at_limit: int = 0
    point_in_reach_at_limit: int = 0
    lead_at_limit: int = 0

    # These count only where the lead decides a level count.
    lead: int = 0
    """Having led last."""
    draw_when_ahead: int = 0
    """A repetition, to a side that would win the count now."""

    def with_turns_left(self, turns_left: int | None) -> "Weights":
        if turns_left is None or turns_left > _MOST_TURNS_TO_PLAY_FOR_POINTS:
            return self
        elapsed = max(0, _TURNS_OF_ENDGAME - turns_left)
        weights = self._asdict()
        for name, gain in self._asdict().items():
            if name.endswith("_at_limit"):
                weights[name.removesuffix("_at_limit")] += gain * elapsed // _TURNS_OF_ENDGAME
        # A siege helps to finish the pattern. For points it is not worth the time that it takes.
        return Weights(**weights)._replace(siege=0)


NAIVE = Weights(step=-100, held=50, on_blank=-50, complete=100, outlying=-20, on_edge=-40)
"""A first game's view: head for the pattern, with no thought of what could be captured."""
