"""The fewest steps that bring stones of one shade to their targets, on an empty board."""

from functools import cache
from itertools import permutations

from krgle.rules.position import DARK_STONES, LIGHT_STONES
from krgle.rules.squares import DARK, SquareSet, distance, squares_in


class Assignment:
    """Tries every pairing of stones with targets at once.

    Each pairing has one byte of a long integer. A stone's share of all the pairings is looked up,
    so five additions total the 120 of them, some twenty times faster than a loop would.
    """

    def __init__(self, shade: SquareSet, targets: SquareSet) -> None:
        stone_count = DARK_STONES if shade == DARK else LIGHT_STONES
        squares = list(squares_in(targets))
        spare = len(squares)
        roles = [*range(spare), *[spare] * (stone_count - spare)]
        pairings = sorted(set(permutations(roles)))
        steps_by_role = {
            square: bytes(distance(square, target) for target in squares).ljust(256, b"\0")
            for square in squares_in(shade)
        }
        self._pairing_count = len(pairings)
        self._shares = [
            {
                square: int.from_bytes(roles_of_stone.translate(steps))
                for square, steps in steps_by_role.items()
            }
            for roles_of_stone in map(bytes, zip(*pairings, strict=True))
        ]

    def steps(self, stones: SquareSet) -> int:
        """With stones missing, as captives are, the others take the targets that suit them."""
        totals = 0
        for shares, square in zip(self._shares, squares_in(stones), strict=False):
            totals += shares[square]
        return min(totals.to_bytes(self._pairing_count))


@cache
def assignment_to(shade: SquareSet, targets: SquareSet) -> Assignment:
    """Shared between searches, which is safe since it never changes. There are only 48."""
    return Assignment(shade, targets)
