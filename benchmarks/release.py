"""An earlier commit's expert as a player: its own code, in a process of its own."""

import json
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from subprocess import PIPE, Popen

from krgle.rules import Game, Turn

REPOSITORY = Path(__file__).parent.parent
_SERVER = Path(__file__).with_name("release_server.py")


@dataclass(frozen=True)
class Release:
    commit: str
    seconds: float
    repository: Path = REPOSITORY

    def __str__(self) -> str:
        return f"the expert of {self.commit} at {self.seconds:g} s"

    def choose(self, game: Game, seed: int) -> Turn:
        """Returns that commit's turn. Today's engine referees."""
        request = {
            "pattern": game.rules.pattern.rows,
            "blanks": game.rules.blanks,
            "captures": game.rules.captures,
            "limit": game.rules.limit,
            "ties": game.rules.ties,
            "start": str(game.start),
            "turns": list(map(str, game.turns)),
            "seconds": self.seconds,
            "seed": seed,
        }
        server = server_for(self)
        print(json.dumps(request), file=server.stdin, flush=True)
        return game.parse_turn(server.stdout.readline())


@cache
def server_for(release: Release) -> Popen[str]:
    """Returns this process's server for a commit. The server exits when its input closes."""
    command = [sys.executable, _SERVER, release.repository, release.commit]
    server = Popen(command, stdin=PIPE, stdout=PIPE, text=True)
    if not server.stdout.readline():
        server.communicate()
        raise LookupError(
            f"cannot run commit {release.commit}; in a shallow clone, try git fetch --unshallow"
        )
    return server
