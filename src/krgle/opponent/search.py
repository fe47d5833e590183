"""Choosing a turn: the time to think, the turns at the root, and alpha-beta below them."""

import math
from contextlib import suppress
from random import Random
from threading import Event
from time import perf_counter
from typing import NamedTuple

from krgle.opponent.evaluation import Weights
from krgle.opponent.halves import (
    COMPLETE,
    EVERY_EDGE_SQUARE,
    EVERY_SQUARE,
    KEY,
    SCORE,
    THEM,
    US,
    Half,
    Halves,
    PlacementBreadth,
    RatedTurn,
    key_of,
    stones_of,
)
from krgle.opponent.levels import STYLES, Level, Style
from krgle.rules import PASS, Game, Turn
from krgle.rules.errors import check_type
from krgle.rules.game import REPETITIONS_TO_DRAW
from krgle.rules.squares import DARK, LIGHT, SquareSet

WIN = 1_000_000
COST_OF_DELAY = 1_000
"""What a win loses for each turn that it takes: more than any level misjudges by."""
DECIDED = WIN // 2
"""Only wins and losses score further from zero than this."""
INFINITY = 2 * WIN

MOST_POSITIONS_KEPT = 200_000
_WORTH_OF_A_SPARE_POINT = 50
_DEEPEST_EARLY_CUTOFF = 3
_LIKELY_GAIN_OF_A_TURN = 60
_DOUBT_PER_TURN = 100
_TRIED_AT_THE_HORIZON = 3
_MORE_TRIED_PER_TURN = 4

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

    @property
    def wins_in(self) -> int | None:
        """Own turns to a win that the search foresees. It prunes, so this is no proof."""
        if self.score <= DECIDED:
            return None
        return (round((WIN - self.score) / COST_OF_DELAY) + 1) // 2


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
        self._tree = _Tree(game, style.weights, budget)
        self._key = key_of(game.position, game.position.to_move)
        self._overlooks_captures = chance.random() < style.oversight
        self._result = SearchResult(PASS, 0, 0)

    def run(self) -> SearchResult:
        with suppress(OutOfTimeError):
            self._deepen(EVERY_EDGE_SQUARE, shallowest=1)
            if self._result.score < -DECIDED:
                # A captive put in its own side's way can be the only defence.
                self._budget.check()
                self._deepen(EVERY_SQUARE, shallowest=self._result.depth)
        return self._result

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
                score = -self._tree.score(dark, light, 1, depth - 1, -to_beat - 1, -to_beat)
            if score > to_beat:
                score = -self._tree.score(dark, light, 1, depth - 1, -INFINITY, -to_beat)
            if score > to_beat:
                best = score + bias
                candidates.insert(0, candidates.pop(index))
                self._result = SearchResult(turn, score, depth)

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


def turn_between(before: tuple[SquareSet, SquareSet], after: tuple[SquareSet, SquareSet]) -> Turn:
    """The turn that makes this change to the mover's stones and to the opponent's."""
    (ours, theirs), (ours_next, theirs_next) = before, after
    return Turn(
        origin=(ours & ~ours_next).bit_length() - 1,
        target=(ours_next & ~ours).bit_length() - 1,
        captives=theirs & ~theirs_next,
        placements=theirs_next & ~theirs,
    )


class _Tree:
    """Alpha-beta below the root: what a position is worth, looking so many turns ahead.

    Scores are for the side to move. `ply` counts turns from the root: even ones are ours.
    """

    def __init__(self, game: Game, weights: Weights, budget: Budget) -> None:
        us = game.position.to_move
        weights = weights.with_turns_left(game.turns_left)
        self.dark = Halves(game.rules, us, DARK, weights)
        self.light = Halves(game.rules, us, LIGHT, weights)
        self._budget = budget
        self._needed = game.rules.needed[us], game.rules.needed[us.opponent]
        self._last_ply = game.turns_left or INFINITY
        # Only repetitions of the game so far count, so no score depends on the path to it.
        self._drawn = [
            {
                key_of(position, us)
                for position in set(game.positions)
                if position.to_move is side and game.times_seen(position) + 1 >= REPETITIONS_TO_DRAW
            }
            for side in (us, us.opponent)
        ]
        # (position, ply) -> (depth searched, lower bound, upper bound, best turn)
        self._transpositions: dict[tuple[int, int], tuple[int, int, int, RatedTurn]] = {}

    def score(self, dark: Half, light: Half, ply: int, depth: int, alpha: int, beta: int) -> int:
        side = ply & 1
        if complete := dark[COMPLETE] & light[COMPLETE]:
            # If both patterns stand, the side that has just moved wins.
            return WIN - COST_OF_DELAY * ply if complete == 1 << side else COST_OF_DELAY * ply - WIN
        key = dark[KEY] | light[KEY]
        if ply == self._last_ply:
            return self._score_on_points(key, ply)
        if key in self._drawn[side]:
            return 0

        advantage = dark[SCORE] + light[SCORE]
        estimate = (-advantage if side else advantage) + max(dark[side], light[side])
        if depth == 0:
            return estimate
        may_prune = ply > 1 and self._last_ply - ply > depth and beta > -DECIDED
        if may_prune and depth <= _DEEPEST_EARLY_CUTOFF:
            # So far ahead that listing the turns, the costly part, is unlikely to change anything.
            danger = max(dark[1 - side], light[1 - side]) // 2 + _DOUBT_PER_TURN * (depth - 1)
            if estimate + _LIKELY_GAIN_OF_A_TURN - danger >= beta:
                return beta
        return self._look_up_or_search(dark, light, ply, depth, alpha, beta)

    def _look_up_or_search(
        self, dark: Half, light: Half, ply: int, depth: int, alpha: int, beta: int
    ) -> int:
        self._budget.check()
        # With the ply in it, a key also fixes the side to move and the turns left.
        key = dark[KEY] | light[KEY], ply
        favourite = None
        if known := self._transpositions.get(key):
            depth_searched, lower, upper, favourite = known
            if depth_searched >= depth:
                if lower >= beta or lower == upper:
                    return lower
                if upper <= alpha:
                    return upper

        side = ply & 1
        turns = sorted(
            self.dark.turns(dark, side) + self.light.turns(light, side), reverse=True
        ) or [(0, dark, DARK)]  # A pass changes neither half.
        if favourite:
            turns.remove(favourite)
            turns.insert(0, favourite)
        best, favourite = self._best_of(turns, dark, light, ply, depth, alpha, beta)

        if len(self._transpositions) > MOST_POSITIONS_KEPT:
            self._transpositions.clear()
        lower, upper = best if best > alpha else -INFINITY, best if best < beta else INFINITY
        self._transpositions[key] = depth, lower, upper, favourite
        return best

    def _best_of(
        self,
        turns: list[RatedTurn],
        dark: Half,
        light: Half,
        ply: int,
        depth: int,
        alpha: int,
        beta: int,
    ) -> tuple[int, RatedTurn]:
        # Within sight of the limit only points count, and the ordering knows little of them.
        may_prune = self._last_ply - ply > depth
        most_tried = _TRIED_AT_THE_HORIZON + _MORE_TRIED_PER_TURN * (depth - 1)
        best, favourite = -INFINITY, turns[0]
        for tried, turn in enumerate(turns):
            # While every turn so far loses, the unpromising ones are tried as well.
            if tried >= most_tried and may_prune and best > -DECIDED:
                break
            _, half, shade = turn
            new_dark, new_light = (half, light) if shade == DARK else (dark, half)
            score = INFINITY
            if tried and depth > 1:
                # Showing that a turn is no better costs far less than finding its score.
                score = -self.score(new_dark, new_light, ply + 1, depth - 1, -alpha - 1, -alpha)
            if score > alpha:
                score = -self.score(new_dark, new_light, ply + 1, depth - 1, -beta, -alpha)
            best = max(best, score)
            if score > alpha:
                alpha, favourite = score, turn
                if alpha >= beta:
                    break
        return best, favourite

    def _score_on_points(self, key: int, ply: int) -> int:
        ours, theirs = stones_of(key)
        margin = (ours & self._needed[US]).bit_count() - (theirs & self._needed[THEM]).bit_count()
        if margin == 0:
            return 0
        winner = US if margin > 0 else THEM
        # The margin counts a little, so that neither side gives points away once it is all over.
        win = WIN - COST_OF_DELAY * ply + _WORTH_OF_A_SPARE_POINT * abs(margin)
        return win if winner == ply & 1 else -win
