"""Puzzles as lines of JSON: the shipped file, and the notes that spare a second run its games."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from krgle.learn.puzzles import Puzzle
from scripts.puzzles.mining import candidates_from


def fields_of(puzzle: Puzzle) -> dict[str, Any]:
    return {
        "id": puzzle.id,
        "kind": puzzle.kind,
        "rules": {"pattern": str(puzzle.rules.pattern), **puzzle.rules.house_rules},
        "start": str(puzzle.start),
        "turns": list(map(str, puzzle.turns)),
        "must_win": puzzle.goal.must_win,
        "within": puzzle.goal.turns,
    }


def mined(seeds: range, notes: Path) -> Iterator[tuple[int, list[Puzzle]]]:
    """Yields each game's candidates, from the notes if there, or else by playing and noting it."""
    notes.parent.mkdir(parents=True, exist_ok=True)
    with notes.open("a+", encoding="utf-8") as file:
        file.seek(0)
        known = dict(map(json.loads, file))
        for seed in seeds:
            if seed not in known:
                known[seed] = list(map(fields_of, candidates_from(seed)))
                print(json.dumps([seed, known[seed]]), file=file, flush=True)
            yield seed, list(map(Puzzle.from_fields, known[seed]))
