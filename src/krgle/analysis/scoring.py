"""A search for judging turns: bounded by nodes, never misjudging, and able to score any turn."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from threading import Event
from typing import NamedTuple

from krgle.opponent.geometry import EDGE
from krgle.opponent.halves import EVERY_EDGE_SQUARE, EVERY_SQUARE, PlacementBreadth
from krgle.opponent.search import NodeBudget, OutOfTimeError, RootSearch, SearchResult, line_through
from krgle.opponent.styles import weights_for
from krgle.opponent.tree import DECIDED, INFINITY
from krgle.rules import PASS, Game, Turn
from krgle.rules.squares import CENTRE

# A depth left unfinished is wasted, so none is begun once the first number is spent.
NODES_TO_BEGIN_A_DEPTH = 500
MOST_NODES = 3_000
DEEPEST = 8
DEEPEST_COMPARISON = 14
TURNS_SOLVED = 7
"""This near a count, the search goes all the way to it, and tries every step."""
_NODES_TO_SOLVE, _NODES_TO_SOLVE_FURTHER = 300_000, 20_000
# A captive does least on the edge, unless it is put in its own side's way.
_PLACEMENTS_SOLVED = (PlacementBreadth(EDGE, 2), PlacementBreadth(CENTRE, CENTRE.bit_count()))
# Most of a depth's cost is in ruling out the other turns, so a comparison keeps only the best.
_RIVALS_KEPT = 2


class Comparison(NamedTuple):
    """Two turns scored at one depth, since scores swing with depth."""

    best: SearchResult
    played: SearchResult
    nodes: int
    """Spent on comparing them so far."""


class Analysis:
    """The best turn at each depth in an open game's position. The game may then move on."""

    def __init__(self, game: Game, stop: Event | None = None) -> None:
        self._game = game.copy()
        self._last_depth = game.turns_left or INFINITY
        self._budget = NodeBudget(MOST_NODES, stop)
        self._root = RootSearch(game, weights_for(game.rules), self._budget)
        self._turns = self._root.list_turns(EVERY_EDGE_SQUARE) or [PASS]
        self._tries_every_square = False
        # The first depth looks into no position, so it needs no budget.
        self.by_depth = [self._best_at(1)]
        with suppress(OutOfTimeError):
            while (
                self.best.depth < min(DEEPEST, self._last_depth)
                and not is_decided(self.best)
                and self._nodes_spent < NODES_TO_BEGIN_A_DEPTH
            ):
                self.by_depth.append(self._best_at(self.best.depth + 1))
        with suppress(OutOfTimeError):
            if self._last_depth <= TURNS_SOLVED and not is_decided(self.best):
                listed = chain.from_iterable(map(self._root.list_turns, _PLACEMENTS_SOLVED))
                turns = [*dict.fromkeys([self.best.turn, *listed])]
                self.by_depth.append(self._solved(turns, _NODES_TO_SOLVE))

    @property
    def best(self) -> SearchResult:
        return self.by_depth[-1]

    @property
    def _nodes_spent(self) -> int:
        """On the first look, which is all that `MOST_NODES` bounds."""
        return MOST_NODES - self._budget.nodes_left

    def comparisons(self, turn: Turn, nodes: int) -> Iterator[Comparison]:
        """Yields the best turn beside `turn` at each depth from 1, until `nodes` are spent."""
        self._budget.nodes_left = nodes
        with suppress(OutOfTimeError):
            for depth in range(1, min(DEEPEST_COMPARISON, self._last_depth) + 1):
                played = self._with_line(SearchResult(turn, self._root.score(turn, depth), depth))
                if depth > self.best.depth and not is_decided(self.best):
                    self.by_depth.append(self._best_at(depth, is_narrow=True))
                best = self.by_depth[:depth][-1]
                if best.turn == turn or best.score <= played.score:
                    best = played
                yield Comparison(best, played, nodes - self._budget.nodes_left)
                if is_decided(best) and is_decided(played):
                    return

    def solved_comparison(self, turn: Turn, is_lost: bool = False) -> Comparison | None:
        """Returns the best turn beside `turn`, each scored by who wins, if the count is near.

        For a turn that `is_lost`, the likeliest other turns are solved from a move further off.
        """
        with suppress(OutOfTimeError):
            if self._last_depth <= TURNS_SOLVED:
                best, played = self.best, self._solved([turn], _NODES_TO_SOLVE)
            elif is_lost and self._last_depth <= TURNS_SOLVED + 2:
                rivals = [rival for rival in self._turns if rival != turn][:_RIVALS_KEPT]
                played = self._solved([turn], _NODES_TO_SOLVE_FURTHER)
                best = self._solved(rivals or [turn], _NODES_TO_SOLVE_FURTHER)
            else:
                return None
            is_as_good = _result_of(played) >= _result_of(best) and best.wins_in != 1
            return Comparison(played if is_as_good else best, played, 0)
        return None

    def _solved(self, turns: list[Turn], nodes: int) -> SearchResult:
        """Returns a turn that wins, or else one that draws, or else the first.

        Asking only who wins costs a fraction of asking by how much.
        """
        self._budget.nodes_left, depth = nodes, self._last_depth
        for turn in turns:
            if (score := self._root.score(turn, depth, DECIDED, DECIDED + 1)) > DECIDED:
                return self._with_line(SearchResult(turn, score, depth))
        for turn in turns:
            if self._root.score(turn, depth, -DECIDED, 1 - DECIDED) > -DECIDED:
                return self._with_line(SearchResult(turn, 0, depth))
        score = self._root.score(turns[0], depth, -DECIDED, 1 - DECIDED)
        return self._with_line(SearchResult(turns[0], score, depth))

    def _best_at(self, depth: int, is_narrow: bool = False) -> SearchResult:
        turns = self._turns[:_RIVALS_KEPT] if is_narrow else self._turns
        *_, best = self._root.improvements(turns, depth)
        if best.score < -DECIDED and is_narrow:
            return self._best_at(depth)
        if best.score < -DECIDED and not self._tries_every_square:
            # A captive put in its own side's way can be the only defence.
            self._tries_every_square = True
            self._turns = list(dict.fromkeys(self._turns + self._root.list_turns(EVERY_SQUARE)))
            return self._best_at(depth)
        return self._with_line(best)

    def _with_line(self, result: SearchResult) -> SearchResult:
        return result._replace(line=line_through(self._game, self._root.expected_keys(result.turn)))


def _result_of(result: SearchResult) -> int:
    """Returns 1 for a win that the search foresees, -1 for a loss, and else 0."""
    if not is_decided(result):
        return 0
    return 1 if result.score > 0 else -1


def is_decided(result: SearchResult) -> bool:
    """Returns whether the search foresees a win for either side."""
    return abs(result.score) > DECIDED
