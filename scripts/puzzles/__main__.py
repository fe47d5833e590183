"""Mines the puzzles from self-play, or proves those that are shipped.

uv run python -m scripts.puzzles mine
uv run python -m scripts.puzzles prove
"""

import json
import sys
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path

from krgle.learn.puzzles import PUZZLES_FILE, load_puzzles
from krgle.opponent.search import Budget
from scripts.puzzles.choosing import Candidate, choose, graded
from scripts.puzzles.claims import flaws
from scripts.puzzles.files import fields_of, mined
from scripts.puzzles.waiting import is_quick_to_answer

GAMES = 300


def line_of(candidate: Candidate) -> str:
    puzzle, idea, difficulty, game_seed = candidate
    fields = fields_of(puzzle) | {"idea": idea, "difficulty": difficulty, "game": game_seed}
    return json.dumps(fields) + "\n"


def mine(seeds: range, notes: Path) -> None:
    candidates = list(graded(mined(seeds, notes)))
    print(f"{len(candidates)} candidates with an idea, from {len(seeds)} games", flush=True)
    chosen = choose(candidates)
    PUZZLES_FILE.write_text("".join(map(line_of, chosen)), encoding="utf-8")
    for kind, count in Counter(it.puzzle.kind for it in chosen).items():
        print(f"{kind}: {count}")


def prove() -> bool:
    puzzles, sound = load_puzzles(), 0
    for puzzle in puzzles:
        found = list(flaws(puzzle, Budget()))
        if not is_quick_to_answer(puzzle):
            found.append("it is slow to answer")
        for flaw in found:
            print(f"{puzzle.id}: {flaw}")
        sound += not found
    print(f"{sound} of {len(puzzles)} puzzles proved")
    return sound == len(puzzles)


def main() -> None:
    parser = ArgumentParser(prog="python -m scripts.puzzles")
    commands = parser.add_subparsers(dest="command", required=True)
    mining = commands.add_parser("mine", help=f"play games and rewrite {PUZZLES_FILE.name}")
    mining.add_argument("--seed", type=int, default=0, help="of the first game; the rest count on")
    mining.add_argument("--games", type=int, default=GAMES)
    mining.add_argument(
        "--notes",
        type=Path,
        default=Path(".puzzles_cache", "candidates.jsonl"),
        help="keeps each game's candidates for the next run; delete it to play the games again",
    )
    commands.add_parser("prove", help="prove every claim of every puzzle")
    arguments = parser.parse_args()
    if arguments.command == "mine":
        mine(range(arguments.seed, arguments.seed + arguments.games), arguments.notes)
    elif not prove():
        sys.exit(1)


if __name__ == "__main__":
    main()
