"""How strong each level is. Run it on a quiet machine: the expert plays by the clock."""

from argparse import ArgumentParser
from dataclasses import replace
from random import Random
from statistics import median_low

from benchmarks.arguments import parse_with_names
from benchmarks.pairings import Pairing, Seated, play_pairing, score_of, share_with_interval
from benchmarks.players import Baseline, Computer
from benchmarks.release import Release
from krgle.opponent.levels import Level
from krgle.rules import PUBLISHED, Captures, Kind, Outcome, Pattern, Reason, Rules
from krgle.rules.squares import CENTRE, set_of, squares_in

BEGINNER, CASUAL, STRONG, EXPERT = map(Computer, Level)
# Far less than the expert's usual second, for far more games.
HURRIED_EXPERT = Computer(Level.EXPERT, seconds=0.1)
SECONDS_AGAINST_A_COMMIT = 0.05
QUICK = Kind.QUICK.rules


def custom_patterns(count: int, seed: int) -> tuple[Pattern, ...]:
    """Returns patterns of three squares or more: a random opening could complete smaller ones."""
    chance, patterns = Random(seed), []
    while len(patterns) < count:
        pattern = Pattern(set_of(chance.sample(list(squares_in(CENTRE)), chance.randint(3, 8))))
        if pattern not in (*PUBLISHED, *patterns):
            patterns.append(pattern)
    return tuple(patterns)


def quick_capturing_one_line(pattern: Pattern) -> Rules:
    return replace(QUICK(pattern), captures=Captures.ONE)


PAIRINGS = {
    "newcomer": Pairing(Baseline(depth=1), BEGINNER, 120),
    "casual": Pairing(CASUAL, BEGINNER, 120),
    "strong": Pairing(STRONG, CASUAL, 120),
    "expert": Pairing(EXPERT, STRONG, 36),
    "baseline": Pairing(HURRIED_EXPERT, Baseline(depth=4), 36),
    "finish": Pairing(HURRIED_EXPERT, Baseline(depth=1), 72, Kind.CLASSIC.rules),
    "quick-casual": Pairing(CASUAL, BEGINNER, 120, QUICK),
    "quick-strong": Pairing(STRONG, CASUAL, 120, QUICK),
    "quick-expert": Pairing(EXPERT, STRONG, 36, QUICK),
}


def pairings_against(commit: str) -> dict[str, Pairing]:
    ours, theirs = (
        Computer(Level.EXPERT, SECONDS_AGAINST_A_COMMIT),
        Release(commit, SECONDS_AGAINST_A_COMMIT),
    )
    return {
        "40 moves": Pairing(ours, theirs, 204),
        "Quick": Pairing(ours, theirs, 204, QUICK),
        "custom patterns": Pairing(ours, theirs, 60, QUICK, custom_patterns(10, seed=0)),
        "one line a capture": Pairing(ours, theirs, 48, quick_capturing_one_line),
    }


def on_pattern(games: list[Seated], pattern: Pattern) -> list[Seated]:
    return [(side, played) for side, played in games if played.game.rules.pattern == pattern]


def report_finishing(games: list[Seated]) -> None:
    for pattern in PUBLISHED:
        tries = on_pattern(games, pattern)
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


def measure(name: str, pairing: Pairing) -> None:
    games = play_pairing(pairing)
    print(f"{name}: {pairing}")
    if pairing.rules_for(PUBLISHED[0]).limit:
        print(f"  {score_of(games)}")
        for pattern in pairing.patterns:
            print(f"    {pattern}: {score_of(on_pattern(games, pattern))}")
    else:
        report_finishing(games)
    slowest = max(played.slowest_turn[side] for side, played in games)
    print(f"  slowest turn of {pairing.player}: {1000 * slowest:.0f} ms", flush=True)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--against", metavar="COMMIT", help="play that commit's expert instead")
    arguments = parse_with_names(parser, "pairing", PAIRINGS)
    named = {name: PAIRINGS[name] for name in arguments.names}
    for name, pairing in (
        pairings_against(arguments.against) if arguments.against else named
    ).items():
        measure(name, pairing)


if __name__ == "__main__":
    main()
