"""Which ideas win games: the casual level, blind to one idea at a time, against itself."""

from dataclasses import dataclass
from random import Random

from benchmarks.pairings import Pairing, play_pairing, score_of
from benchmarks.players import Computer
from krgle.opponent.levels import STYLES, Level
from krgle.opponent.search import Budget, best_turn
from krgle.rules import Game, Turn

GAMES = 240
IDEAS = {
    "captures that are one step away": ("threat", "threat_per_captive", "threat_per_blocker"),
    "distance from the centre": ("outlying", "on_edge"),
    "room to move": ("mobility", "touching"),
    "points as the limit nears": ("held_at_limit",),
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
        weights = style.weights._replace(**dict.fromkeys(IDEAS[self.idea], 0))
        return best_turn(game, style._replace(weights=weights), Budget(), Random(seed)).turn


def main() -> None:
    for idea in IDEAS:
        pairing = Pairing(BlindTo(idea), Computer(Level.CASUAL), GAMES)
        print(f"{pairing}\n  {score_of(play_pairing(pairing))}", flush=True)


if __name__ == "__main__":
    main()
