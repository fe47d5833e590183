"""A search for judging turns: bounded by nodes, never misjudging, and able to score any turn."""

from contextlib import suppress
from threading import Event
from typing import NamedTuple

from krgle.opponent.halves import EVERY_EDGE_SQUARE, EVERY_SQUARE, KEY, PlacementBreadth
from krgle.opponent.levels import weights_for
from krgle.opponent.referee import US, key_of, stones_of
from krgle.opponent.search import Budget, OutOfTimeError, SearchResult, turn_between
from krgle.opponent.tree import DECIDED, INFINITY, Tree
from krgle.rules import PASS, Game, Turn
from krgle.rules.squares import DARK

# A depth left unfinished is wasted, so none is begun once the first number is spent.
NODES_TO_BEGIN_A_DEPTH = 500
MOST_NODES = 3_000
DEEPEST = 8


class NodeBudget(Budget):
    """Runs out after so many positions have been looked into, however long that takes."""

    def __init__(self, nodes: int, stop: Event | None = None) -> None:
        super().__init__(stop=stop)
        self.nodes_left = nodes

    def check(self) -> None:
        self.nodes_left -= 1
        if self.nodes_left < 0 or self._stop.is_set():
            raise OutOfTimeError


class Comparison(NamedTuple):
    best: SearchResult
    played: SearchResult


class Analysis:
    """Of an open game's position as it is now; the game may then move on."""

    def __init__(self, game: Game, stop: Event | None = None) -> None:
        self._position = game.position
        self._last_depth = game.turns_left or INFINITY
        self._budget = NodeBudget(MOST_NODES, stop)
        self._tree = Tree(game, weights_for(game.rules), self._budget.check)
        self._turns = self._list_turns(EVERY_EDGE_SQUARE)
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
        """The best turn and `turn`, at the greatest depth for which both have a score."""
        if turn == self.best.turn:
            return Comparison(self.best, self.best)
        self._budget.nodes_left = MOST_NODES
        with suppress(OutOfTimeError):
            for best in self.by_depth:
                score = self._score(turn, best.depth, -INFINITY, INFINITY)
                comparison = Comparison(best, SearchResult(turn, score, best.depth))
        return comparison

    def _can_deepen(self, deepest: int) -> bool:
        return self.best.depth < min(deepest, self._last_depth) and abs(self.best.score) <= DECIDED

    def _may_begin_a_depth(self) -> bool:
        return MOST_NODES - self._budget.nodes_left < NODES_TO_BEGIN_A_DEPTH

    def _best_at(self, depth: int) -> SearchResult:
        best = SearchResult(PASS, -INFINITY, depth)
        for tried, turn in enumerate(self._turns.copy()):
            if tried and self._score(turn, depth, best.score, best.score + 1) <= best.score:
                continue
            score = self._score(turn, depth, best.score, INFINITY)
            if score > best.score:
                best = SearchResult(turn, score, depth)
                self._turns.insert(0, self._turns.pop(tried))
        if best.score < -DECIDED and not self._tries_every_square:
            # A captive put in its own side's way can be the only defence.
            self._tries_every_square = True
            self._turns = list(dict.fromkeys(self._turns + self._list_turns(EVERY_SQUARE)))
            return self._best_at(depth)
        return best

    def _score(self, turn: Turn, depth: int, alpha: int, beta: int) -> int:
        tree, key = self._tree, key_of(self._position.after(turn), self._position.to_move)
        return tree.score_of_turn(
            tree.dark.half_of(key), tree.light.half_of(key), depth, alpha, beta
        )

    def _list_turns(self, breadth: PlacementBreadth) -> list[Turn]:
        """Most promising first."""
        tree, key = self._tree, key_of(self._position, self._position.to_move)
        dark, light = tree.dark.half_of(key), tree.light.half_of(key)
        rated = tree.dark.list_turns(dark, US, breadth) + tree.light.list_turns(light, US, breadth)
        keys = (
            half[KEY] | (light if shade == DARK else dark)[KEY]
            for _, half, shade in sorted(rated, reverse=True)
        )
        return [turn_between(stones_of(key), stones_of(after)) for after in keys] or [PASS]
