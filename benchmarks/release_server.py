"""Runs one commit's expert for `benchmarks.release`: a game in, a turn out, one a line.

It is a script, and imports `krgle` late, so that no module of today's can stand in for an old one.
"""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory


def serve() -> None:
    from krgle import Blanks, Captures, Game, Pattern, Position, Rules
    from krgle.opponent import choose_turn

    # The first release loads its search on first use, which must not come out of a turn's time.
    choose_turn(Game(Rules(Pattern.parse("cross"))), "beginner", 1.0, 0)
    print("ready", flush=True)
    for request in map(json.loads, sys.stdin):
        rules = Rules(
            Pattern.parse(request["pattern"]),
            blanks=Blanks(request["blanks"]),
            captures=Captures(request["captures"]),
            limit=request["limit"],
        )
        # The first release has no rule for ties.
        rules = replace(rules, ties=request["ties"]) if hasattr(rules, "ties") else rules
        game = Game(rules, Position.parse(request["start"]))
        for turn in request["turns"]:
            game.play(game.parse_turn(turn))
        print(choose_turn(game, "expert", request["seconds"], request["seed"]), flush=True)


def main(repository: str, commit: str) -> None:
    with TemporaryDirectory() as folder:
        archive = Path(folder, "source.zip")
        export = ["git", "-C", repository, "archive", f"--output={archive}", f"{commit}:src"]
        if subprocess.run(export).returncode == 0:
            sys.path.insert(0, str(archive))
            serve()


if __name__ == "__main__":
    main(*sys.argv[1:])
