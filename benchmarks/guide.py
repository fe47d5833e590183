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
LIMITS = {"traditional": None, str(LIMIT): LIMIT}
# The guide is for people new to the game, and this level repeats its games on any machine.
PLAYER = Computer(Level.CASUAL)


class Summary(NamedTuple):
    games: int
    decided: int
    white_wins: int
    median_moves: int | None

    def as_cells(self) -> str:
        decided = f"{self.decided} of {self.games}"
        return f"{decided} | {self.median_moves or '-'} | {self.white_wins} of {self.decided}"


def self_play(rules: Rules, games: int) -> Summary:
    fixtures = [Fixture(rules, PLAYER, PLAYER, seed, MOVE_CAP) for seed in range(games)]
    return summarise(play_all(f"{rules.pattern}, limit {rules.limit or 'none'}", fixtures))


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
    parser.add_argument("--games", type=int, default=200, help="for each pattern and limit")
    games = parser.parse_args().games
    if games < 1:
        parser.error("--games must be at least 1")
    guide: dict[str, object] = {"move_cap": MOVE_CAP}
    print("| pattern | limit | decided | median moves | won by White |\n|---|---|---|---|---|")
    for pattern in PUBLISHED:
        entry = guide[str(pattern)] = {}
        for name, limit in LIMITS.items():
            summary = self_play(Rules(pattern, limit=limit), games)
            entry[name] = summary._asdict()
            print(f"| {pattern} | {limit or 'none'} | {summary.as_cells()} |", flush=True)
    GUIDE.write_text(json.dumps(guide, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
