"""What to expect of each pattern, from self-play: writes the menu's guide and prints its table."""

import argparse
import json
from pathlib import Path
from statistics import median_low

from benchmarks.matches import Fixture, Played, play_all
from benchmarks.players import Computer
from krgle.opponent.levels import Level
from krgle.rules import PUBLISHED, Rules, Side

GUIDE = Path(__file__).parent.parent / "src" / "krgle" / "play" / "guide.json"
MOVE_CAP = 100
LIMITS = {"traditional": None, "40": 40}
PLAYER = Computer(Level.CASUAL)


def summary(games: list[Played]) -> dict[str, int | None]:
    decided = [game for game in games if game.winner]
    return {
        "games": len(games),
        "decided": len(decided),
        "white_wins": sum(game.winner is Side.WHITE for game in decided),
        "median_moves": median_low(game.moves for game in decided) if decided else None,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="for each pattern and limit")
    count = parser.parse_args().games
    guide: dict[str, object] = {"move_cap": MOVE_CAP}
    for pattern in PUBLISHED:
        entry = guide[str(pattern)] = {}
        for name, limit in LIMITS.items():
            rules = Rules(pattern, limit=limit)
            fixtures = [Fixture(rules, PLAYER, PLAYER, seed, MOVE_CAP) for seed in range(count)]
            entry[name] = summary(play_all(f"{pattern}, {name}", fixtures))
            print(pattern, name, entry[name])
    GUIDE.write_text(json.dumps(guide, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
