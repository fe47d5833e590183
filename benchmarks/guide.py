"""What to expect of each pattern, from self-play: writes the menu's guide and prints its table."""

import argparse
import json
from pathlib import Path
from statistics import median_low
from typing import NamedTuple

from benchmarks.matches import Fixture, Played, play_all
from benchmarks.pairings import LIMIT, MOVE_CAP
from benchmarks.players import Computer
from krgle.opponent.levels import Level
from krgle.rules import PUBLISHED, Rules, Side

GUIDE = Path(__file__).parent.parent / "src" / "krgle" / "play" / "guide.json"
# The guide is for people new to the game, and these levels repeat their games on any machine.
ENTRIES = {
    "beginners": (Level.BEGINNER, None),
    "traditional": (Level.CASUAL, None),
    str(LIMIT): (Level.CASUAL, LIMIT),
}


class Summary(NamedTuple):
    games: int
    decided: int
    white_wins: int
    median_moves: int | None

    def as_cells(self) -> str:
        decided = f"{self.decided} of {self.games}"
        return f"{decided} | {self.median_moves or '-'} | {self.white_wins} of {self.decided}"


def self_play(rules: Rules, level: Level, games: int) -> Summary:
    player = Computer(level)
    fixtures = [Fixture(rules, player, player, seed, MOVE_CAP) for seed in range(games)]
    return summarise(play_all(f"{rules.pattern}, {level}, limit {rules.limit or 'none'}", fixtures))


def summarise(games: list[Played]) -> Summary:
    decided = [played for played in games if played.winner]
    return Summary(
        games=len(games),
        decided=len(decided),
        white_wins=sum(played.winner is Side.WHITE for played in decided),
        median_moves=median_low(played.moves for played in decided) if decided else None,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="for each row")
    games = parser.parse_args().games
    if games < 1:
        parser.error("--games must be at least 1")
    guide: dict[str, object] = {"move_cap": MOVE_CAP}
    print(
        "| Pattern | Level | Limit | Decided | Median moves | Won by White |\n" + "|---" * 6 + "|"
    )
    for pattern in PUBLISHED:
        entry = guide[str(pattern)] = {}
        for name, (level, limit) in ENTRIES.items():
            summary = self_play(Rules(pattern, limit=limit), level, games)
            entry[name] = summary._asdict()
            print(f"| {pattern} | {level} | {limit or 'none'} | {summary.as_cells()} |", flush=True)
    GUIDE.write_text(json.dumps(guide, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
