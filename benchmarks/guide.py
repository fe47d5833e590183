"""What to expect of each pattern, from self-play."""

from argparse import ArgumentParser
from statistics import median_low
from typing import NamedTuple

from benchmarks.arguments import parse_with_names
from benchmarks.matches import Fixture, Played, play_all
from benchmarks.pairings import MOVE_CAP
from benchmarks.players import Computer
from krgle.opponent.levels import Level
from krgle.rules import PUBLISHED, Kind, Pattern, Reason, Side

# The guide is for people new to the game, and these levels repeat their games on any machine.
ENTRIES = {
    "classic": (Kind.CLASSIC, Level.CASUAL),
    "beginners": (Kind.CLASSIC, Level.BEGINNER),
    "quick": (Kind.QUICK, Level.CASUAL),
}
COLUMNS = ("Pattern", "Decided", "By the pattern", "Median moves", "Won by White")


class Summary(NamedTuple):
    games: int
    decided: int
    white_wins: int
    median_moves: int | None
    by_pattern: int

    def as_cells(self) -> tuple[object, ...]:
        decided = f"{self.decided} of {self.games}"
        return decided, self.by_pattern, self.median_moves or "-", self.white_wins


def self_play(pattern: Pattern, entry: str, games: int) -> Summary:
    kind, level = ENTRIES[entry]
    rules, player = kind.rules(pattern), Computer(level)
    fixtures = [Fixture(rules, player, player, seed, MOVE_CAP) for seed in range(games)]
    return summarise(play_all(f"{entry}, {pattern}", fixtures))


def summarise(games: list[Played]) -> Summary:
    decided = [played for played in games if played.winner]
    return Summary(
        games=len(games),
        decided=len(decided),
        white_wins=sum(played.winner is Side.WHITE for played in decided),
        median_moves=median_low(played.moves for played in decided) if decided else None,
        by_pattern=sum(played.reason is Reason.PATTERN for played in decided),
    )


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_table(entry: str, games: int) -> None:
    print(f"\n{entry}\n")
    print_row(*COLUMNS)
    print("|---" * len(COLUMNS) + "|")
    for pattern in PUBLISHED:
        print_row(pattern, *self_play(pattern, entry, games).as_cells())


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="for each row")
    arguments = parse_with_names(parser, "entry", ENTRIES)
    if arguments.games < 1:
        parser.error("--games must be at least 1")
    for entry in arguments.names:
        print_table(entry, arguments.games)


if __name__ == "__main__":
    main()
