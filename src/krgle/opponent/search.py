"""Choosing a turn: the time to think, and the turns at the root of the search."""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from random import Random
from threading import Event
from time import perf_counter
from typing import NamedTuple

from krgle.opponent.halves import EVERY_EDGE_SQUARE, EVERY_SQUARE, KEY, Half, PlacementBreadth
from krgle.opponent.levels import Level
from krgle.opponent.referee import US, key_of, stones_of
from krgle.opponent.styles import STYLES, Style, weights_for
from krgle.opponent.tree import COST_OF_DELAY, DECIDED, INFINITY, WIN, Tree
from krgle.opponent.weights import Weights
from krgle.rules import PASS, Game, Turn
from krgle.rules.errors import check_type
from krgle.rules.game import REPETITIONS_TO_DRAW
from krgle.rules.squares import DARK, SquareSet

# A position seen before is no draw yet, but going back to it is no progress either.
_COST_OF_REPEATING = 30
# Enough to pass over a capture, unless it wins or nothing else avoids a loss.
_COST_OF_BEING_OVERLOOKED = 10_000
# The rest is kept for unwinding the search and freeing its tables, which grow with the time.
_SHARE_SPENT_THINKING = 0.95


def choose_turn(
    game: Game,
    level: str = "expert",
    seconds: float = 1.0,
    seed: int | None = None,
    *,
    stop: Event | None = None,
) -> Turn:
    """Returns a legal turn for the side to move. The game is left as it was.

    `expert` thinks for up to `seconds`. `beginner`, `casual` and `strong` look a fixed number of
    turns ahead instead, so with the same `seed` they choose the same turn on any machine.
    Setting `stop` from another thread ends the search at once, with the best turn so far.

    Raises `ValueError` for an unknown level, a time that is not positive, or a finished game.
    """
    check_type("game", game, Game)
    level = Level(level)
    check_seconds(seconds)
    game.check_open()
    budget = Budget(seconds if level is Level.EXPERT else math.inf, stop)
    return best_turn(game, STYLES[level], budget, Random(seed)).turn


class OutOfTimeError(Exception):
    """Unwinds a search whose time is up, or which was told to stop."""


class Budget:
    """Time that starts to run now, and that another thread can end early by setting `stop`."""

    def __init__(self, seconds: float = math.inf, stop: Event | None = None) -> None:
        self._deadline = perf_counter() + seconds * _SHARE_SPENT_THINKING
        self._stop = stop or Event()

    def check(self) -> None:
        if perf_counter() > self._deadline or self._stop.is_set():
            raise OutOfTimeError


class NodeBudget(Budget):
    """A budget of positions searched rather than of time, so that results repeat."""

    def __init__(self, nodes: int, stop: Event | None = None) -> None:
        super().__init__(stop=stop)
        self.nodes_left = nodes

    def check(self) -> None:
        self.nodes_left -= 1
        if self.nodes_left < 0 or self._stop.is_set():
            raise OutOfTimeError


def check_seconds(seconds: float) -> None:
    if isinstance(seconds, bool) or not isinstance(seconds, int | float):
        raise ValueError(f"seconds must be a number, not {seconds!r}")
    if not 0 < seconds < math.inf:
        raise ValueError(f"seconds must be positive and finite, not {seconds!r}")


class SearchResult(NamedTuple):
    turn: Turn
    score: int
    depth: int
    """How many turns ahead the search looked to reach it."""
    line: tuple[Turn, ...] = ()
    """The turns that it expects of both sides, from `turn` on, as far as it knows them."""

    @property
    def wins_in(self) -> int | None:
        """Own turns to a win that the search foresees. It prunes, so this is no proof."""
        if self.score <= DECIDED:
            return None
        return (round((WIN - self.score) / COST_OF_DELAY) + 1) // 2

    @property
    def loses_in(self) -> int | None:
        """The opponent's turns to a win that the search foresees. This is no proof either."""
        if self.score >= -DECIDED:
            return None
        return round((WIN + self.score) / COST_OF_DELAY) // 2


class RootSearch:
    """Lists and scores the turns of the game's current position. The game may then move on."""

    def __init__(self, game: Game, weights: Weights, budget: Budget) -> None:
        self._position = game.position
        self._tree = Tree(game, weights, budget.check)

    def list_turns(self, breadth: PlacementBreadth) -> list[Turn]:
        """Returns the turns to search, most promising first; none if the mover must pass."""
        tree, (dark, light) = self._tree, self._halves_after(PASS)
        rated = tree.dark.list_turns(dark, US, breadth) + tree.light.list_turns(light, US, breadth)
        keys = (
            half[KEY] | (light if shade == DARK else dark)[KEY]
            for _, half, shade in sorted(rated, reverse=True)
        )
        before = stones_of(dark[KEY] | light[KEY])
        return [turn_between(before, stones_of(key)) for key in keys]

    def score(self, turn: Turn, depth: int, alpha: int = -INFINITY, beta: int = INFINITY) -> int:
        """Returns the mover's score after `turn`, or only a bound if it is outside the window."""
        return self._tree.score_of_turn(*self._halves_after(turn), depth, alpha, beta)

    def improvements(
        self, turns: list[Turn], depth: int, biases: Mapping[Turn, int] | None = None
    ) -> Iterator[SearchResult]:
        """Yields each turn that beats all before it, and moves it to the front of `turns`.

        A turn's bias counts in the comparison, but is left out of the score that is yielded.
        """
        best = -INFINITY
        for index, turn in enumerate(turns.copy()):
            bias = biases[turn] if biases else 0
            to_beat = best - bias
            # Showing that a turn is no better costs far less than finding its score.
            if index and self.score(turn, depth, to_beat, to_beat + 1) <= to_beat:
                continue
            score = self.score(turn, depth, to_beat)
            if score > to_beat:
                best = score + bias
                turns.insert(0, turns.pop(index))
                yield SearchResult(turn, score, depth)

    def expected_keys(self, turn: Turn) -> list[int]:
        """Returns the key of the position after `turn`, then after each best turn from there."""
        return list(self._tree.expected_keys(*self._halves_after(turn)))

    def _halves_after(self, turn: Turn) -> tuple[Half, Half]:
        key = key_of(self._position.after(turn), self._position.to_move)
        return self._tree.dark.half_of(key), self._tree.light.half_of(key)


def best_turn(game: Game, style: Style, budget: Budget, chance: Random) -> SearchResult:
    """Searches ever deeper, as far as the style and the budget allow, and returns the best turn.

    However short the budget, it takes a win in one and does not hand one over.
    """
    root = RootSearch(game, style.weights or weights_for(game.rules), budget)
    overlooks_captures = chance.random() < style.oversight
    deepest = min(style.depth, game.turns_left or INFINITY)
    best, keys = SearchResult(PASS, 0, 0), root.expected_keys(PASS)

    def bias(turn: Turn) -> int:
        cost = _COST_OF_REPEATING * game.times_seen(game.position.after(turn))
        if turn.captives and overlooks_captures:
            cost += _COST_OF_BEING_OVERLOOKED
        return chance.randint(0, style.misjudgement) - cost

    def deepen(turns: list[Turn], shallowest: int) -> None:
        nonlocal best, keys
        biases = {turn: bias(turn) for turn in turns}
        # If time runs out, the turn already chosen gives way only to one shown to be better.
        turns.sort(key=lambda turn: turn != best.turn)
        for depth in range(shallowest, deepest + 1):
            for result in root.improvements(turns, depth, biases):
                # Read now: a deeper search that is cut short would leave the table half rewritten.
                best, keys = result, root.expected_keys(result.turn)
            if abs(best.score) > DECIDED or len(turns) < 2:
                break

    with suppress(OutOfTimeError):
        deepen(root.list_turns(EVERY_EDGE_SQUARE), shallowest=1)
        if best.score < -DECIDED:
            # A captive put in its own side's way can be the only defence.
            budget.check()
            deepen(root.list_turns(EVERY_SQUARE), shallowest=best.depth)
    return best._replace(line=line_through(game, keys))


def line_through(game: Game, keys: list[int]) -> tuple[Turn, ...]:
    """Returns the turns that lead to each position, stopping at a draw by repetition."""
    position, us = game.position, game.position.to_move
    line, reached = [], []
    for key in keys:
        before, after = stones_of(key_of(position, us)), stones_of(key)
        if position.to_move is not us:
            before, after = before[::-1], after[::-1]
        line.append(turn_between(before, after))
        position = position.after(line[-1])
        reached.append(position)
        if game.times_seen(position) + reached.count(position) >= REPETITIONS_TO_DRAW:
            break
    return tuple(line)


def turn_between(before: tuple[SquareSet, SquareSet], after: tuple[SquareSet, SquareSet]) -> Turn:
    """Returns the turn that makes this change to the mover's stones and to the opponent's."""
    (ours, theirs), (ours_next, theirs_next) = before, after
    return Turn(
        origin=(ours & ~ours_next).bit_length() - 1,
        target=(ours_next & ~ours).bit_length() - 1,
        captives=theirs & ~theirs_next,
        placements=theirs_next & ~theirs,
    )
