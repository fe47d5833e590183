"""A search for judging turns: bounded by nodes, never misjudging, and able to score any turn."""

from contextlib import suppress
from threading import Event
from typing import NamedTuple

from krgle.opponent.halves import EVERY_EDGE_SQUARE, EVERY_SQUARE
from krgle.opponent.search import NodeBudget, OutOfTimeError, RootSearch, SearchResult
from krgle.opponent.styles import weights_for
from krgle.opponent.tree import DECIDED, INFINITY
from krgle.rules import PASS, Game, Turn

# A depth left unfinished is wasted, so none is begun once the first number is spent.
NODES_TO_BEGIN_A_DEPTH = 500
MOST_NODES = 3_000
DEEPEST = 8


class Comparison(NamedTuple):
    best: SearchResult
    played: SearchResult


class Analysis:
    """The best turn at each depth in an open game's position. The game may then move on."""

    def __init__(self, game: Game, stop: Event | None = None) -> None:
        self._last_depth = game.turns_left or INFINITY
        self._budget = NodeBudget(MOST_NODES, stop)
        self._root = RootSearch(game, weights_for(game.rules), self._budget)
        self._turns = self._root.list_turns(EVERY_EDGE_SQUARE) or [PASS]
        self._tries_every_square = False
        # The first depth looks into no position, so it needs no budget.
        self.by_depth = [self._best_at(1)]
        with suppress(OutOfTimeError):
            while self._can_deepen(DEEPEST) and self._may_begin_a_depth():
                self.by_depth.append(self._best_at(self.best.depth + 1))

    @property
    def best(self) -> SearchResult:
        return self.by_depth[-1]

    def deepen(self, depth: int, nodes: int) -> None:
        """Look `depth` turns ahead, or as near to that as so many more nodes allow."""
        self._budget.nodes_left = nodes
        with suppress(OutOfTimeError):
            while self._can_deepen(depth):
                self.by_depth.append(self._best_at(self.best.depth + 1))

    def compare(self, turn: Turn) -> Comparison:
        """Returns the best turn and `turn`, at the greatest depth for which both have a score."""
        if turn == self.best.turn:
            return Comparison(self.best, self.best)
        self._budget.nodes_left = MOST_NODES
        with suppress(OutOfTimeError):
            for best in self.by_depth:
                score = self._root.score(turn, best.depth)
                comparison = Comparison(best, SearchResult(turn, score, best.depth))
        return comparison

    def _can_deepen(self, deepest: int) -> bool:
        return self.best.depth < min(deepest, self._last_depth) and abs(self.best.score) <= DECIDED

    def _may_begin_a_depth(self) -> bool:
        return MOST_NODES - self._budget.nodes_left < NODES_TO_BEGIN_A_DEPTH

    def _best_at(self, depth: int) -> SearchResult:
        *_, best = self._root.improvements(self._turns, depth)
        if best.score < -DECIDED and not self._tries_every_square:
            # A captive put in its own side's way can be the only defence.
            self._tries_every_square = True
            self._turns = list(dict.fromkeys(self._turns + self._root.list_turns(EVERY_SQUARE)))
            return self._best_at(depth)
        return best
