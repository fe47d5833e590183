"""What each feature of a position is worth."""

from typing import NamedTuple

from krgle.rules import Game


class Weights(NamedTuple):
    step: int = 100
    straying: int = 30
    held: int = 150
    on_blank: int = 50
    blocking: int = 150
    siege: int = 40
    threat: int = 200


def weights_for(game: Game, *, sees_threats: bool) -> tuple[Weights, Weights]:
    """For the side that is thinking, then for its opponent."""
    weights = Weights() if sees_threats else Weights(siege=0, threat=0)
    return weights, weights
