"""Choosing a turn: the time to think, and the turns at the root of the search."""

import math
from contextlib import suppress
from random import Random
from threading import Event
from time import perf_counter
from typing import NamedTuple

from krgle.opponent.halves import EVERY_EDGE_SQUARE, EVERY_SQUARE, KEY, Half, PlacementBreadth
from krgle.opponent.levels import STYLES, Level, Style, weights_for
from krgle.opponent.referee import US, key_of, stones_of
from krgle.opponent.tree import COST_OF_DELAY, DECIDED, INFINITY, WIN, Tree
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
    """A legal turn for the side to move. The game is left as it was.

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
        """Likewise, the opponent's turns to a win."""
        if self.score >= -DECIDED:
            return None
        return round((WIN + self.score) / COST_OF_DELAY) // 2


def best_turn(game: Game, style: Style, budget: Budget, chance: Random) -> SearchResult:
    """However short the budget, this takes a win in one and does not hand one over."""
    return _Root(game, style, budget, chance).run()


class _Candidate(NamedTuple):
    turn: Turn
    dark: Half
    light: Half
    bias: int


class _Root:
    """Iterative deepening over the turns that could be played now."""

    def __init__(self, game: Game, style: Style, budget: Budget, chance: Random) -> None:
        self._game, self._style, self._budget, self._chance = game, style, budget, chance
        self._tree = Tree(game, style.weights or weights_for(game.rules), budget.check)
        self._key = key_of(game.position, game.position.to_move)
        self._overlooks_captures = chance.random() < style.oversight
        self._result = SearchResult(PASS, 0, 0)
        self._expected_keys = [self._key]

    def run(self) -> SearchResult:
        with suppress(OutOfTimeError):
            self._deepen(EVERY_EDGE_SQUARE, shallowest=1)
            if self._result.score < -DECIDED:
                # A captive put in its own side's way can be the only defence.
                self._budget.check()
                self._deepen(EVERY_SQUARE, shallowest=self._result.depth)
        return self._result._replace(line=_line_through(self._game, self._expected_keys))

    def _deepen(self, breadth: PlacementBreadth, shallowest: int) -> None:
        candidates = self._candidates(breadth)
        # If time runs out, the turn already chosen gives way only to one shown to be better.
        candidates.sort(key=lambda candidate: candidate.turn != self._result.turn)
        deepest = min(self._style.depth, self._game.turns_left or INFINITY)
        for depth in range(shallowest, deepest + 1):
            self._put_best_first(candidates, depth)
            if abs(self._result.score) > DECIDED or len(candidates) < 2:
                break

    def _put_best_first(self, candidates: list[_Candidate], depth: int) -> None:
        best = -INFINITY
        for index, (turn, dark, light, bias) in enumerate(list(candidates)):
            to_beat = best - bias
            score = INFINITY
            if index:
                score = self._tree.score_of_turn(dark, light, depth, to_beat, to_beat + 1)
            if score > to_beat:
                score = self._tree.score_of_turn(dark, light, depth, to_beat, INFINITY)
            if score > to_beat:
                best = score + bias
                candidates.insert(0, candidates.pop(index))
                self._result = SearchResult(turn, score, depth)
                # Read now: a deeper search that is cut short would leave the table half rewritten.
                self._expected_keys = list(self._tree.expected_keys(dark, light))

    def _candidates(self, breadth: PlacementBreadth) -> list[_Candidate]:
        tree = self._tree
        dark, light = tree.dark.half_of(self._key), tree.light.half_of(self._key)
        turns = tree.dark.list_turns(dark, US, breadth)
        turns += tree.light.list_turns(light, US, breadth)
        return [
            self._candidate(half, light) if shade == DARK else self._candidate(dark, half)
            for _, half, shade in sorted(turns, reverse=True)
        ]

    def _candidate(self, dark: Half, light: Half) -> _Candidate:
        turn = turn_between(stones_of(self._key), stones_of(dark[KEY] | light[KEY]))
        bias = self._chance.randint(0, self._style.misjudgement)
        bias -= _COST_OF_REPEATING * self._game.times_seen(self._game.position.after(turn))
        if turn.captives and self._overlooks_captures:
            bias -= _COST_OF_BEING_OVERLOOKED
        return _Candidate(turn, dark, light, bias)


def _line_through(game: Game, keys: list[int]) -> tuple[Turn, ...]:
    """The turns that lead to each of these positions in order, unless a repetition comes first."""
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
    """The turn that makes this change to the mover's stones and to the opponent's."""
    (ours, theirs), (ours_next, theirs_next) = before, after
    return Turn(
        origin=(ours & ~ours_next).bit_length() - 1,
        target=(ours_next & ~ours).bit_length() - 1,
        captives=theirs & ~theirs_next,
        placements=theirs_next & ~theirs,
    )
