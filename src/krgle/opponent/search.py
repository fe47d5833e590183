"""The root of the search: iterative deepening over the turns that could be played now."""

from contextlib import suppress
from random import Random
from typing import NamedTuple

from krgle.opponent.budget import Budget, OutOfTimeError
from krgle.opponent.collector import collector_paused
from krgle.opponent.halves import KEY, US, Half, key_of, stones_of
from krgle.opponent.levels import Style
from krgle.opponent.placements import EVERYWHERE, WIDE, Breadth
from krgle.opponent.tree import DECIDED, DELAY, INFINITY, WIN, Tree
from krgle.rules import PASS, Game, Turn
from krgle.rules.squares import DARK, SquareSet

# A position seen before is no draw yet, but going back to it is no progress either.
_COST_OF_REPEATING = 30
# Enough to pass over a capture, unless it wins or nothing else avoids a loss.
_COST_OF_BEING_OVERLOOKED = 10_000


class Verdict(NamedTuple):
    turn: Turn
    score: int
    depth: int
    """How many turns ahead the search looked to reach it."""

    @property
    def wins_in(self) -> int | None:
        """Own turns to a win that the search foresees. It prunes, so this is no proof."""
        return (round((WIN - self.score) / DELAY) + 1) // 2 if self.score > DECIDED else None


class _Candidate(NamedTuple):
    turn: Turn
    dark: Half
    light: Half
    bias: int


def best_turn(game: Game, style: Style, budget: Budget, chance: Random) -> Verdict:
    """However short the budget, this takes a win in one and does not hand one over."""
    with collector_paused:
        return _Search(game, style, budget, chance).run()


class _Search:
    def __init__(self, game: Game, style: Style, budget: Budget, chance: Random) -> None:
        self._game, self._style, self._budget, self._chance = game, style, budget, chance
        self._tree = Tree(game, style.weights, budget)
        self._key = key_of(game.position, game.position.to_move)
        self._overlooks_captures = chance.random() < style.oversight
        self._verdict = Verdict(PASS, 0, 0)

    def run(self) -> Verdict:
        with suppress(OutOfTimeError):
            self._deepen(WIDE, shallowest=1)
            if self._verdict.score < -DECIDED:
                # A captive put in its own side's way can be the only defence.
                self._budget.check()
                self._deepen(EVERYWHERE, shallowest=self._verdict.depth)
        return self._verdict

    def _deepen(self, breadth: Breadth, shallowest: int) -> None:
        candidates = self._candidates(breadth)
        # If time runs out, the turn already chosen gives way only to one shown to be better.
        candidates.sort(key=lambda candidate: candidate.turn != self._verdict.turn)
        deepest = min(self._style.depth, self._game.turns_left or INFINITY)
        for depth in range(shallowest, deepest + 1):
            self._put_best_first(candidates, depth)
            if abs(self._verdict.score) > DECIDED or len(candidates) < 2:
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
                self._verdict = Verdict(turn, score, depth)

    def _candidates(self, breadth: Breadth) -> list[_Candidate]:
        tree = self._tree
        dark, light = tree.dark.half_of(self._key), tree.light.half_of(self._key)
        options = tree.dark.list_options(dark, US, breadth)
        options += tree.light.list_options(light, US, breadth)
        return [
            self._candidate(half, light) if shade == DARK else self._candidate(dark, half)
            for _, half, shade in sorted(options, reverse=True)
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
