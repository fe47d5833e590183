"""Which ideas win games: the casual level, blind to one idea at a time, against itself."""

from dataclasses import dataclass
from random import Random

from benchmarks.pairings import Pairing, play_pairing, score_of
from benchmarks.players import Computer
from krgle.opponent.levels import Level
from krgle.opponent.search import Budget, best_turn
from krgle.opponent.styles import STYLES, weights_for
from krgle.opponent.weights import Weights
from krgle.rules import Game, Turn

GAMES = 960
IDEAS = {
    "captures that are one step away": tuple(
        name for name in Weights._fields if name.startswith(("threat", "captive"))
    ),
    "distance from the centre": ("outlying", "on_edge"),
    "room to move": ("mobility", "touching"),
    "points as the limit nears": tuple(
        name for name in Weights._fields if name.endswith("_at_limit")
    ),
    "steps to the pattern": ("step",),
}
"""Each idea, and the weights that express it."""


@dataclass(frozen=True)
class BlindTo:
    idea: str

    def __str__(self) -> str:
        return f"casual, blind to {self.idea},"

    def choose(self, game: Game, seed: int) -> Turn:
        style = STYLES[Level.CASUAL]
        weights = weights_for(game.rules)._replace(**dict.fromkeys(IDEAS[self.idea], 0))
        return best_turn(game, style._replace(weights=weights), Budget(), Random(seed)).turn


def main() -> None:
    for idea in IDEAS:
        pairing = Pairing(BlindTo(idea), Computer(Level.CASUAL), GAMES)
        print(f"{pairing}\n  {score_of(play_pairing(pairing))}", flush=True)


if __name__ == "__main__":
    main()
