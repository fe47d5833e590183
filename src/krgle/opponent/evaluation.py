"""How well one side stands on one shade."""

from typing import TypeAlias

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
from krgle.opponent.weights import Weights
from krgle.rules import Rules, Side
from krgle.rules.legal_turns import closed_lines
from krgle.rules.squares import CENTRE, MIDDLE, SquareSet, squares_in

Formation: TypeAlias = tuple[SquareSet, int, SquareSet, SquareSet, int, Flanks]
"""Stones, and what is known of them without the enemy: their score, their neighbours, the
neighbours that would gain a point, and for sieges their reach and flanks."""


class SideOnShade:
    """Judges one side's stones of one shade. Far fewer sets of them recur than positions do."""

    def __init__(self, rules: Rules, side: Side, shade: SquareSet, weights: Weights) -> None:
        self.share = PatternShare(rules, side, shade)
        self._enemy_needs = rules.needed[side.opponent]
        self._assignment = assignment_to(shade, self.share.needed)
        self._weights = weights
        self._scores_alone: dict[SquareSet, int] = {}
        self._formations: dict[SquareSet, Formation] = {}

    def forget(self) -> None:
        self._scores_alone.clear()
        self._formations.clear()

    def score_alone(self, own: SquareSet) -> int:
        """Returns the part of the score that does not depend on the enemy."""
        score = self._scores_alone.get(own)
        if score is None:
            weights = self._weights
            score = self._scores_alone[own] = (
                weights.step * self._assignment.steps(own)
                + weights.held * (own & self.share.needed).bit_count()
                + weights.on_blank * (own & CENTRE & ~self.share.needed).bit_count()
                + weights.outlying * (own & OUTLYING).bit_count()
                + weights.on_edge * (own & EDGE).bit_count()
                + weights.in_middle * (own >> MIDDLE & 1)
                + weights.touching * touching_pairs(own)
            )
        return score

    def formation(self, own: SquareSet) -> Formation:
        formation = self._formations.get(own)
        if formation is None:
            needed, neighbours = self.share.needed, beside(own) & ~own
            gains = beside(own & ~needed) & needed
            reach, flanks = (reach_of(own), flanks_of(own)) if self._weights.siege else (0, ())
            formation = (own, self.score_alone(own), neighbours, gains, reach, flanks)
            self._formations[own] = formation
        return formation

    def assess(self, formation: Formation, enemy_formation: Formation) -> tuple[int, int, bool]:
        """Returns the score, what being on turn would add, and whether the share is complete."""
        own, score, neighbours, gains, reach, _ = formation
        enemy, _, _, _, _, enemy_flanks = enemy_formation
        weights = self._weights
        targets = neighbours & ~enemy
        score += weights.mobility * targets.bit_count()
        if enemy_flanks:
            score += weights.siege * siege_progress(reach, enemy_flanks)
        if complete := self.share.is_complete(own, enemy):
            score += weights.complete
        on_turn = weights.point_in_reach if gains & targets else 0
        if neighbours & enemy and (capturing := closing_squares(own, enemy) & targets):
            worth, points = self._best_capture(own, enemy, capturing)
            score += weights.threat + weights.threat_to_point * points
            on_turn += worth
        return score, on_turn, complete

    def _best_capture(
        self, own: SquareSet, enemy: SquareSet, targets: SquareSet
    ) -> tuple[int, int]:
        """Returns the best capture's worth, and the points that the enemy would lose by it."""
        weights = self._weights
        captures = []
        for target in squares_in(targets):
            captives = sum(closed_lines(own, enemy, target))
            points = (captives & self._enemy_needs).bit_count()
            worth = (
                weights.captive * captives.bit_count()
                + weights.captive_in_centre * (captives & CENTRE).bit_count()
                + weights.captive_with_point * points
            )
            captures.append((worth, points))
        return max(captures)
