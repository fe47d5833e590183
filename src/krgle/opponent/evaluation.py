"""How well one side stands on one shade."""

from krgle.opponent.assignment import assignment_to
from krgle.opponent.geometry import RINGS, beside, closing_squares
from krgle.opponent.weights import Weights
from krgle.rules import Rules, Side
from krgle.rules.squares import CENTRE, SquareSet


class Camp:
    """One side's stones of one shade, measured against its pattern."""

    def __init__(self, rules: Rules, side: Side, shade: SquareSet, weights: Weights) -> None:
        self.needed = rules.needed[side] & shade
        self.barred = rules.barred[side] & shade
        self._blocks = rules.barred[side.opponent] & shade
        self._assignment = assignment_to(shade, self.needed)
        self._weights = weights
        self._standings: dict[SquareSet, int] = {}

    def is_complete(self, own: SquareSet, enemy: SquareSet) -> bool:
        return own & CENTRE == self.needed and not enemy & self.barred

    def standing(self, own: SquareSet) -> int:
        if (known := self._standings.get(own)) is not None:
            return known
        weights = self._weights
        straying = sum(steps * (own & ring).bit_count() for steps, ring in enumerate(RINGS, 1))
        standing = self._standings[own] = (
            weights.held * (own & self.needed).bit_count()
            + weights.blocking * (own & self._blocks).bit_count()
            - weights.on_blank * (own & CENTRE & ~self.needed).bit_count()
            - weights.step * self._assignment.steps(own)
            - weights.straying * straying
        )
        return standing

    def assess(self, own: SquareSet, enemy: SquareSet) -> tuple[int, int]:
        can_capture = closing_squares(own, enemy) & beside(own) & ~(own | enemy)
        return self.standing(own), self._weights.threat if can_capture else 0
