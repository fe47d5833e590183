"""The programs that take part in matches."""

from dataclasses import dataclass
from random import Random
from typing import Protocol

from benchmarks.baseline import baseline_turn
from krgle.opponent import choose_turn
from krgle.opponent.levels import Level
from krgle.opponent.search import Budget, NodeBudget, best_turn
from krgle.opponent.styles import STYLES, Style
from krgle.rules import Game, Turn


class Player(Protocol):
    def choose(self, game: Game, seed: int) -> Turn: ...


@dataclass(frozen=True)
class Computer:
    level: Level
    seconds: float = 1.0

    def __str__(self) -> str:
        return f"expert at {self.seconds:g} s" if self.level is Level.EXPERT else self.level

    def choose(self, game: Game, seed: int) -> Turn:
        return choose_turn(game, self.level, self.seconds, seed)


@dataclass(frozen=True)
class CountingExpert:
    """The expert with a count of nodes in place of its clock, so that its games repeat."""

    nodes: int

    def __str__(self) -> str:
        return f"expert at {self.nodes:,} nodes"

    def choose(self, game: Game, seed: int) -> Turn:
        return best_turn(game, STYLES[Level.EXPERT], NodeBudget(self.nodes), Random(seed)).turn


@dataclass(frozen=True)
class Styled:
    """The search at a fixed depth, in a style that need not be any level's."""

    style: Style

    def choose(self, game: Game, seed: int) -> Turn:
        return best_turn(game, self.style, Budget(), Random(seed)).turn


@dataclass(frozen=True)
class Baseline:
    depth: int

    def __str__(self) -> str:
        return f"{self.depth}-turn baseline"

    def choose(self, game: Game, seed: int) -> Turn:
        return baseline_turn(game, self.depth, seed)
