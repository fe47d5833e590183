"""How strong each level is. Run it on a quiet machine: the expert plays by the clock."""

import argparse
from statistics import median_low

from benchmarks.pairings import Pairing, Seated, play_pairing, score_of, share_with_interval
from benchmarks.players import Baseline, Computer
from krgle.opponent.levels import Level
from krgle.rules import PUBLISHED, Kind, Outcome, Reason

BEGINNER, CASUAL, STRONG, EXPERT = map(Computer, Level)
HURRIED_EXPERT = Computer(Level.EXPERT, seconds=0.1)
PAIRINGS = {
    "newcomer": Pairing(Baseline(depth=1), BEGINNER, 120),
    "casual": Pairing(CASUAL, BEGINNER, 120),
    "strong": Pairing(STRONG, CASUAL, 120),
    "expert": Pairing(EXPERT, STRONG, 36),
    "baseline": Pairing(EXPERT, Baseline(depth=4), 36),
    "hurried": Pairing(HURRIED_EXPERT, Baseline(depth=4), 120),
    "finish": Pairing(HURRIED_EXPERT, Baseline(depth=1), 72, Kind.CLASSIC.rules),
    "quick-casual": Pairing(CASUAL, BEGINNER, 120, Kind.QUICK.rules),
    "quick-strong": Pairing(STRONG, CASUAL, 120, Kind.QUICK.rules),
    "quick-expert": Pairing(EXPERT, STRONG, 36, Kind.QUICK.rules),
}


def report_finishing(games: list[Seated]) -> None:
    for pattern in PUBLISHED:
        tries = [(side, played) for side, played in games if played.game.rules.pattern == pattern]
        moves = [
            played.moves
            for side, played in tries
            if played.game.outcome == Outcome(side, Reason.PATTERN)
        ]
        print(
            f"  {pattern}: completed {len(moves)} of {len(tries)},",
            share_with_interval(len(moves), len(tries)),
            f"in a median of {median_low(moves)} moves" if moves else "",
        )


def measure(name: str) -> None:
    pairing = PAIRINGS[name]
    games = play_pairing(pairing)
    print(f"{name}: {pairing}")
    if pairing.rules_for(PUBLISHED[0]).limit:
        print(f"  {score_of(games)}")
    else:
        report_finishing(games)
    slowest = max(played.slowest_turn[side] for side, played in games)
    print(f"  slowest turn of {pairing.player}: {1000 * slowest:.0f} ms", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairings", nargs="*", help=f"any of {', '.join(PAIRINGS)}; default: all")
    names = parser.parse_args().pairings or PAIRINGS
    if unknown := [name for name in names if name not in PAIRINGS]:
        parser.error(f"unknown pairing: {', '.join(unknown)}")
    for name in names:
        measure(name)


if __name__ == "__main__":
    main()
