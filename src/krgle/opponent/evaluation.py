"""What each feature of a position is worth, and how well one side stands on one shade."""

from typing import NamedTuple, TypeAlias

from krgle.opponent.geometry import (
    EDGE,
    OUTLYING,
    Flanks,
    assignment_to,
    beside,
    closing_squares,
    flanks_of,
    reach_of,
    siege_progress,
    touching_pairs,
)
from krgle.opponent.referee import PatternShare
from krgle.rules import Rules, Side
from krgle.rules.legal_turns import closed_lines
from krgle.rules.squares import CENTRE, SquareSet, squares_in

_TURNS_OF_ENDGAME = 30


class Weights(NamedTuple):
    """Each is a worth to the side that has the feature. The units are arbitrary."""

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
    lead: int = 0
    """Having led last, where that decides a level count."""
    lead_at_limit: int = 0
    """What the lead gains on top of that, little by little, as points near being counted."""
    draw_when_ahead: int = 0
    """A repetition, to a side that would win the count now, where the lead decides a level one."""

    def with_turns_left(self, turns_left: int | None) -> "Weights":
        if turns_left is None or turns_left >= _TURNS_OF_ENDGAME:
            return self
        elapsed = _TURNS_OF_ENDGAME - turns_left
        return self._replace(
            held=self.held + self.held_at_limit * elapsed // _TURNS_OF_ENDGAME,
            lead=self.lead + self.lead_at_limit * elapsed // _TURNS_OF_ENDGAME,
        )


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
    lead=47,
    lead_at_limit=205,
    draw_when_ahead=-400,
)
"""Fitted to win 40-move games and to finish games without a limit, on all six patterns.

The lead's weights are not fitted. It wins a level count and no other, so it is half a held square.
"""

NAIVE = Weights(
    step=-100, held=50, held_at_limit=0, on_blank=-50, complete=100, outlying=-20, on_edge=-40
)
"""A first game's view: head for the pattern, with no thought of what could be captured."""


Formation: TypeAlias = tuple[SquareSet, int, SquareSet, int, Flanks]
"""Stones, and what is known of them without the enemy: score, neighbours, reach and flanks."""

# A threat ties the enemy down even when it is the enemy's turn and the capture can be dodged.
_PERCENT_OF_THREAT_THAT_LASTS = 30


class SideOnShade:
    """Judges one side's stones of one shade. Far fewer sets of them recur than positions do."""

    def __init__(self, rules: Rules, side: Side, shade: SquareSet, weights: Weights) -> None:
        self.share = PatternShare(rules, side, shade)
        self._assignment = assignment_to(shade, self.share.needed)
        self._weights = weights
        self._scores_alone: dict[SquareSet, int] = {}
        self._formations: dict[SquareSet, Formation] = {}

    def forget(self) -> None:
        self._scores_alone.clear()
        self._formations.clear()

    def score_alone(self, own: SquareSet) -> int:
        """The part of the score that does not depend on the enemy."""
        score = self._scores_alone.get(own)
        if score is None:
            weights = self._weights
            score = self._scores_alone[own] = (
                weights.step * self._assignment.steps(own)
                + weights.held * (own & self.share.needed).bit_count()
                + weights.on_blank * (own & CENTRE & ~self.share.needed).bit_count()
                + weights.outlying * (own & OUTLYING).bit_count()
                + weights.on_edge * (own & EDGE).bit_count()
                + weights.touching * touching_pairs(own)
            )
        return score

    def formation(self, own: SquareSet) -> Formation:
        formation = self._formations.get(own)
        if formation is None:
            score = self.score_alone(own)
            formation = (own, score, beside(own) & ~own, reach_of(own), flanks_of(own))
            self._formations[own] = formation
        return formation

    def assess(self, formation: Formation, enemy_formation: Formation) -> tuple[int, int, bool]:
        """The side's score, what being on turn would add to it, and whether it is complete."""
        own, score, neighbours, reach, _ = formation
        enemy, _, _, _, enemy_flanks = enemy_formation
        weights = self._weights
        targets = neighbours & ~enemy
        score += weights.mobility * targets.bit_count()
        if enemy_flanks:
            score += weights.siege * siege_progress(reach, enemy_flanks)
        if complete := self.share.is_complete(own, enemy):
            score += weights.complete
        if neighbours & enemy and (capturing := closing_squares(own, enemy) & targets):
            threat = self._threat(own, enemy, capturing)
            lasting = threat * _PERCENT_OF_THREAT_THAT_LASTS // 100
            return score + lasting, threat - lasting, complete
        return score, 0, complete

    def _threat(self, own: SquareSet, enemy: SquareSet, targets: SquareSet) -> int:
        weights = self._weights
        greatest = 0
        for target in squares_in(targets):
            captives = sum(closed_lines(own, enemy, target))
            greatest = max(
                greatest,
                weights.threat_per_captive * captives.bit_count()
                + weights.threat_per_blocker * (captives & CENTRE).bit_count(),
            )
        return weights.threat + greatest
