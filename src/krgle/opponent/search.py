"""Iterative-deepening alpha-beta."""

from random import Random
from typing import NamedTuple

from krgle.opponent.budget import Budget, OutOfTimeError
from krgle.opponent.halves import COMPLETE, KEY, SCORE, US, Half, Halves, stones_of
from krgle.opponent.levels import Style
from krgle.opponent.weights import weights_for
from krgle.rules import PASS, Game, Turn
from krgle.rules.squares import DARK, LIGHT

WIN = 1_000_000


class Verdict(NamedTuple):
    turn: Turn
    score: int


class Search:
    def __init__(self, game: Game, style: Style, budget: Budget) -> None:
        self._game, self._style, self._budget = game, style, budget
        us = game.position.to_move
        weights = weights_for(game, sees_threats=style.sees_threats)
        self._dark = Halves(game.rules, us, DARK, weights)
        self._light = Halves(game.rules, us, LIGHT, weights)
        self._needed = game.rules.needed[us], game.rules.needed[us.opponent]
        self._last_ply = game.turns_left

    def run(self, chance: Random) -> Verdict:
        dark, light = self._dark.of(self._game.position), self._light.of(self._game.position)
        roots = [(c, light) for _, c, _ in self._dark.list_options(dark, US, 3)]
        roots += [(dark, c) for _, c, _ in self._light.list_options(light, US, 3)]
        if not roots:
            return Verdict(PASS, 0)
        bias = {root: chance.randint(0, self._style.misjudgement) for root in roots}
        best = -2 * WIN
        try:
            for depth in range(self._style.depth):
                best = -2 * WIN
                for root in list(roots):
                    score = bias[root] - self._search(*root, 1, depth, -2 * WIN, bias[root] - best)
                    if score > best:
                        best = score
                        roots.remove(root)
                        roots.insert(0, root)
                if abs(best) > WIN // 2:
                    break
        except OutOfTimeError:
            pass
        ours, theirs = stones_of(dark[KEY] | light[KEY])
        own, enemy = stones_of(roots[0][0][KEY] | roots[0][1][KEY])
        origin, target = (ours & ~own).bit_length() - 1, (own & ~ours).bit_length() - 1
        return Verdict(Turn(origin, target, theirs & ~enemy, enemy & ~theirs), best)

    def _search(self, dark: Half, light: Half, ply: int, depth: int, alpha: int, beta: int) -> int:
        side = ply & 1
        sign = 1 - 2 * side
        if complete := dark[COMPLETE] & light[COMPLETE]:
            return (WIN - 1000 * ply) * (1 if complete == 1 << side else -1)
        if ply == self._last_ply:
            ours, theirs = stones_of(dark[KEY] | light[KEY])
            lead = (ours & self._needed[0]).bit_count() - (theirs & self._needed[1]).bit_count()
            return sign * (WIN - 1000 * ply) * ((lead > 0) - (lead < 0))
        if not depth:
            return sign * (dark[SCORE] + light[SCORE]) + max(dark[2 + side], light[2 + side])
        self._budget.check()
        options = self._dark.options(dark, side) + self._light.options(light, side)
        for _, child, shade in sorted(options, reverse=True) or [(0, dark, DARK)]:
            pair = (child, light) if shade == DARK else (dark, child)
            alpha = max(alpha, -self._search(*pair, ply + 1, depth - 1, -beta, -alpha))
            if alpha >= beta:
                break
        return alpha
