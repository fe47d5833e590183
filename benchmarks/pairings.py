"""A match between two programs over several patterns, and how sure its score is."""

import math
from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

from benchmarks.matches import Fixture, Played, play_all
from benchmarks.players import Player
from krgle.rules import PUBLISHED, Pattern, Rules, Side

LIMIT = 40
MOVE_CAP = 100
_Z_FOR_95_PERCENT = 1.96


def with_limit(pattern: Pattern) -> Rules:
    return Rules(pattern, limit=LIMIT)


class Pairing(NamedTuple):
    player: Player
    rival: Player
    games: int
    rules_for: Callable[[Pattern], Rules] = with_limit
    patterns: tuple[Pattern, ...] = PUBLISHED

    def __str__(self) -> str:
        return f"{self.player} against {self.rival}"


Seated = tuple[Side, Played]
"""A game, and the side that the pairing's player had in it."""


def fixtures(pairing: Pairing) -> Iterator[tuple[Side, Fixture]]:
    """Yields the same number of openings for each pattern, each played from both sides."""
    player, rival, games, rules_for, patterns = pairing
    openings = games // (2 * len(patterns))
    for seed, (pattern, _) in enumerate(product(patterns, range(openings))):
        rules = rules_for(pattern)
        yield Side.WHITE, Fixture(rules, player, rival, seed, MOVE_CAP)
        yield Side.BLACK, Fixture(rules, rival, player, seed, MOVE_CAP)


def play_pairing(pairing: Pairing) -> list[Seated]:
    sides, to_play = zip(*fixtures(pairing), strict=True)
    return list(zip(sides, play_all(str(pairing), to_play), strict=True))


def wilson_interval(share: float, games: int) -> tuple[float, float]:
    """Returns a score's confidence interval. Draws reduce variance, so it errs on the wide side."""
    spread = _Z_FOR_95_PERCENT**2 / games
    middle = share + spread / 2
    margin = math.sqrt(spread * share * (1 - share) + spread**2 / 4)
    return (middle - margin) / (1 + spread), (middle + margin) / (1 + spread)


def share_with_interval(points: float, games: int) -> str:
    low, high = wilson_interval(points / games, games)
    return f"{points / games:.1%} (95% interval {low:.0%} to {high:.0%})"


def score_of(games: list[Seated]) -> str:
    won = sum(played.winner is side for side, played in games)
    drawn = sum(played.winner is None for _, played in games)
    score = share_with_interval(won + drawn / 2, len(games))
    return f"won {won}, drew {drawn}, lost {len(games) - won - drawn}: {score}"
