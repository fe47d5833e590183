"""How well one side stands on one shade."""

from typing import TypeAlias

from krgle.opponent.assignment import assignment_to
from krgle.opponent.geometry import EDGE, OUTLYING, beside, closing_squares, touching_pairs
from krgle.opponent.siege import Flanks, flanks_of, reach_of, siege_progress
from krgle.opponent.weights import Weights
from krgle.rules import Rules, Side
from krgle.rules.legal_turns import closed_lines
from krgle.rules.squares import CENTRE, SquareSet, squares_in

Formation: TypeAlias = tuple[SquareSet, int, SquareSet, int, Flanks]
"""Stones, and what is known of them without the enemy: standing, neighbours, reach and flanks."""

# A threat ties the enemy down even when it is the enemy's turn and the capture can be dodged.
_PERCENT_OF_THREAT_THAT_LASTS = 30


class Camp:
    """Judges one side's stones of one shade. Far fewer sets of them recur than positions do."""

    def __init__(self, rules: Rules, side: Side, shade: SquareSet, weights: Weights) -> None:
        self._needed = rules.needed[side] & shade
        self._barred = rules.barred[side] & shade
        self._assignment = assignment_to(shade, self._needed)
        self._weights = weights
        self._standings: dict[SquareSet, int] = {}
        self._formations: dict[SquareSet, Formation] = {}

    def forget(self) -> None:
        self._standings.clear()
        self._formations.clear()

    def is_complete(self, own: SquareSet, enemy: SquareSet) -> bool:
        return own & CENTRE == self._needed and not enemy & self._barred

    def standing(self, own: SquareSet) -> int:
        """The part of the score that does not depend on the enemy."""
        standing = self._standings.get(own)
        if standing is None:
            weights = self._weights
            standing = self._standings[own] = (
                weights.step * self._assignment.steps(own)
                + weights.held * (own & self._needed).bit_count()
                + weights.on_blank * (own & CENTRE & ~self._needed).bit_count()
                + weights.outlying * (own & OUTLYING).bit_count()
                + weights.on_edge * (own & EDGE).bit_count()
                + weights.touching * touching_pairs(own)
            )
        return standing

    def formation(self, own: SquareSet) -> Formation:
        formation = self._formations.get(own)
        if formation is None:
            formation = (own, self.standing(own), beside(own) & ~own, reach_of(own), flanks_of(own))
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
        if complete := self.is_complete(own, enemy):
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
