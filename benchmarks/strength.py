"""How strong each level is. Run it on a quiet machine: the expert plays by the clock."""

import argparse
import math
from collections.abc import Iterator
from itertools import product
from statistics import median_low
from typing import NamedTuple

from benchmarks.matches import Fixture, Played, play_all
from benchmarks.players import Baseline, Computer, Player
from krgle.opponent.levels import Level
from krgle.rules import PUBLISHED, Outcome, Reason, Rules, Side

LIMIT = 40
MOVES_TO_FINISH = 100
_Z_FOR_95_PERCENT = 1.96


class Pairing(NamedTuple):
    player: Player
    rival: Player
    games: int
    limit: int | None = LIMIT


BEGINNER, CASUAL, STRONG, EXPERT = map(Computer, Level)
HURRIED_EXPERT = Computer(Level.EXPERT, seconds=0.1)
PAIRINGS = {
    "newcomer": Pairing(Baseline(depth=1), BEGINNER, 120),
    "casual": Pairing(CASUAL, BEGINNER, 120),
    "strong": Pairing(STRONG, CASUAL, 120),
    "expert": Pairing(EXPERT, STRONG, 36),
    "baseline": Pairing(EXPERT, Baseline(depth=4), 36),
    "hurried": Pairing(HURRIED_EXPERT, Baseline(depth=4), 120),
    "finish": Pairing(HURRIED_EXPERT, Baseline(depth=1), 72, limit=None),
}

Seated = tuple[Side, Played]
"""A game, and the side that the pairing's player had in it."""


def fixtures(pairing: Pairing) -> Iterator[tuple[Side, Fixture]]:
    """The same number of openings for each pattern, each played from both sides."""
    player, rival, games, limit = pairing
    openings = games // (2 * len(PUBLISHED))
    for seed, (pattern, _) in enumerate(product(PUBLISHED, range(openings))):
        rules = Rules(pattern, limit=limit)
        yield Side.WHITE, Fixture(rules, player, rival, seed, MOVES_TO_FINISH)
        yield Side.BLACK, Fixture(rules, rival, player, seed, MOVES_TO_FINISH)


def wilson_interval(share: float, games: int) -> tuple[float, float]:
    """Draws make a score vary less than this assumes, so the interval errs on the wide side."""
    spread = _Z_FOR_95_PERCENT**2 / games
    middle = share + spread / 2
    margin = math.sqrt(spread * share * (1 - share) + spread**2 / 4)
    return (middle - margin) / (1 + spread), (middle + margin) / (1 + spread)


def share_with_interval(points: float, games: int) -> str:
    low, high = wilson_interval(points / games, games)
    return f"{points / games:.1%} (95% interval {low:.0%} to {high:.0%})"


def report_score(games: list[Seated]) -> None:
    won = sum(game.winner is side for side, game in games)
    drawn = sum(game.winner is None for _, game in games)
    score = share_with_interval(won + drawn / 2, len(games))
    print(f"  won {won}, drew {drawn}, lost {len(games) - won - drawn}: {score}")


def report_finishing(games: list[Seated]) -> None:
    for pattern in PUBLISHED:
        tries = [(side, game) for side, game in games if game.fixture.rules.pattern == pattern]
        moves = [
            game.moves for side, game in tries if game.outcome == Outcome(side, Reason.PATTERN)
        ]
        print(
            f"  {pattern}: completed {len(moves)} of {len(tries)},",
            share_with_interval(len(moves), len(tries)),
            f"in a median of {median_low(moves)} moves" if moves else "",
        )


def measure(pairing: Pairing) -> None:
    title = f"{pairing.player} against {pairing.rival}"
    sides, to_play = zip(*fixtures(pairing), strict=True)
    games = list(zip(sides, play_all(title, to_play), strict=True))
    print(title)
    if pairing.limit:
        report_score(games)
    else:
        report_finishing(games)
    slowest = max(game.slowest_turn[side] for side, game in games)
    print(f"  slowest turn of {pairing.player}: {1000 * slowest:.0f} ms", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairings", nargs="*", help=f"any of {', '.join(PAIRINGS)}; default: all")
    names = parser.parse_args().pairings or PAIRINGS
    if unknown := [name for name in names if name not in PAIRINGS]:
        parser.error(f"unknown pairing: {', '.join(unknown)}")
    for name in names:
        measure(PAIRINGS[name])


if __name__ == "__main__":
    main()
