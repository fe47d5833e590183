"""Alpha-beta below the root: what a position is worth, looking so many turns ahead."""

from krgle.opponent.budget import Budget
from krgle.opponent.halves import (
    COMPLETE,
    KEY,
    SCORE,
    THEM,
    US,
    Half,
    Halves,
    Option,
    key_of,
    stones_of,
)
from krgle.opponent.weights import Weights
from krgle.rules import Game
from krgle.rules.game import REPETITIONS_TO_DRAW
from krgle.rules.squares import DARK, LIGHT

WIN = 1_000_000
DELAY = 1_000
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


class Tree:
    """Scores are for the side to move. `ply` counts turns from the root: even ones are ours."""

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
        self._transpositions: dict[tuple[int, int], tuple[int, int, int, Option]] = {}

    def score(self, dark: Half, light: Half, ply: int, depth: int, alpha: int, beta: int) -> int:
        side = ply & 1
        if complete := dark[COMPLETE] & light[COMPLETE]:
            # If both patterns stand, the side that has just moved wins.
            return WIN - DELAY * ply if complete == 1 << side else DELAY * ply - WIN
        key = dark[KEY] | light[KEY]
        if ply == self._last_ply:
            return self._score_on_points(key, ply)
        if key in self._drawn[side]:
            return 0

        lead = dark[SCORE] + light[SCORE]
        estimate = (-lead if side else lead) + max(dark[side], light[side])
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
        options = sorted(
            self.dark.options(dark, side) + self.light.options(light, side), reverse=True
        ) or [(0, dark, DARK)]  # A pass changes neither half.
        if favourite:
            options.remove(favourite)
            options.insert(0, favourite)
        best, favourite = self._best_of(options, dark, light, ply, depth, alpha, beta)

        if len(self._transpositions) > MOST_POSITIONS_KEPT:
            self._transpositions.clear()
        lower, upper = best if best > alpha else -INFINITY, best if best < beta else INFINITY
        self._transpositions[key] = depth, lower, upper, favourite
        return best

    def _best_of(
        self,
        options: list[Option],
        dark: Half,
        light: Half,
        ply: int,
        depth: int,
        alpha: int,
        beta: int,
    ) -> tuple[int, Option]:
        # Within sight of the limit only points count, and the ordering knows little of them.
        may_prune = self._last_ply - ply > depth
        most_tried = _TRIED_AT_THE_HORIZON + _MORE_TRIED_PER_TURN * (depth - 1)
        best, favourite = -INFINITY, options[0]
        for tried, option in enumerate(options):
            # While every turn so far loses, the unpromising ones are tried as well.
            if tried >= most_tried and may_prune and best > -DECIDED:
                break
            _, half, shade = option
            new_dark, new_light = (half, light) if shade == DARK else (dark, half)
            score = INFINITY
            if tried and depth > 1:
                # Showing that a turn is no better costs far less than finding its score.
                score = -self.score(new_dark, new_light, ply + 1, depth - 1, -alpha - 1, -alpha)
            if score > alpha:
                score = -self.score(new_dark, new_light, ply + 1, depth - 1, -beta, -alpha)
            best = max(best, score)
            if score > alpha:
                alpha, favourite = score, option
                if alpha >= beta:
                    break
        return best, favourite

    def _score_on_points(self, key: int, ply: int) -> int:
        ours, theirs = stones_of(key)
        lead = (ours & self._needed[US]).bit_count() - (theirs & self._needed[THEM]).bit_count()
        if lead == 0:
            return 0
        winner = US if lead > 0 else THEM
        # The margin counts a little, so that neither side gives points away once it is all over.
        win = WIN - DELAY * ply + _WORTH_OF_A_SPARE_POINT * abs(lead)
        return win if winner == ply & 1 else -win
