"""Alpha-beta below the root: what a position is worth, looking so many turns ahead."""

from collections.abc import Callable, Iterator
from itertools import count

from krgle.opponent.halves import COMPLETE, KEY, SCORE, Half, Halves, RatedTurn
from krgle.opponent.referee import Referee, key_of, winner_by_pattern
from krgle.opponent.weights import Weights
from krgle.rules import Game
from krgle.rules.squares import DARK, LIGHT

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


class Tree:
    """One search's tables. Scores are for the side to move; `check_time` raises to stop it."""

    def __init__(self, game: Game, weights: Weights, check_time: Callable[[], None]) -> None:
        us = game.position.to_move
        weights = weights.with_turns_left(game.turns_left)
        self.dark = Halves(game.rules, us, DARK, weights)
        self.light = Halves(game.rules, us, LIGHT, weights)
        self._check_time = check_time
        self._referee = Referee(game)
        self._worth_of_lead = weights.lead
        # A draw that scored nothing would tempt the side ahead whenever its shape was the worse.
        is_ahead = self._referee.lead_matters and game.winner_on_points is us
        self._worth_of_draw = weights.draw_when_ahead if is_ahead else 0
        self._last_ply = game.turns_left or INFINITY
        # Only repetitions of the game so far count, so no score depends on the path to it.
        drawing = game.positions_one_short_of_a_draw
        self._drawn = [
            {key_of(position, us) for position in drawing if position.to_move is side}
            for side in (us, us.opponent)
        ]
        # (position, ply, lead) -> (depth searched, lower bound, upper bound, best turn)
        self._transpositions: dict[tuple[int, int, int], tuple[int, int, int, RatedTurn]] = {}

    def score_of_turn(self, dark: Half, light: Half, depth: int, alpha: int, beta: int) -> int:
        """Returns our score after our turn to these halves. `depth` includes that turn."""
        return -self._score(dark, light, self._referee.lead_now, 1, depth - 1, -beta, -alpha)

    def expected_keys(self, dark: Half, light: Half) -> Iterator[int]:
        """Yields the key after our turn to these halves, then after each best turn from there."""
        lead = self._referee.lead_now
        for ply in count(1):
            key = dark[KEY] | light[KEY]
            yield key
            lead = self._referee.lead_at(key, ply, lead)
            if not (known := self._transpositions.get((key, ply, lead))):
                return
            _, half, shade = known[-1]
            dark, light = (half, light) if shade == DARK else (dark, half)

    def _score(
        self, dark: Half, light: Half, lead: int, ply: int, depth: int, alpha: int, beta: int
    ) -> int:
        """Returns the score for the side to move. `lead` is as it was before the last turn."""
        if complete := dark[COMPLETE] & light[COMPLETE]:
            return _final_score(winner_by_pattern(complete, ply), ply)
        side, key, referee = ply & 1, dark[KEY] | light[KEY], self._referee
        if ply == self._last_ply:
            return _final_score(referee.winner_on_points(key, lead), ply, abs(referee.margin(key)))
        if key in self._drawn[side]:
            return -self._worth_of_draw if side else self._worth_of_draw

        advantage = dark[SCORE] + light[SCORE]
        if referee.lead_matters:
            lead = referee.lead_at(key, ply, lead)
            advantage += self._worth_of_lead * lead
        # Written out, since this runs at every leaf and a call to `max` costs more.
        on_turn = dark[side] if dark[side] > light[side] else light[side]
        estimate = on_turn - advantage if side else on_turn + advantage
        if depth == 0:
            return estimate
        may_prune = ply > 1 and self._last_ply - ply > depth and beta > -DECIDED
        if may_prune and depth <= _DEEPEST_EARLY_CUTOFF:
            # So far ahead that listing the turns, the costly part, is unlikely to change anything.
            danger = max(dark[1 - side], light[1 - side]) // 2 + _DOUBT_PER_TURN * (depth - 1)
            if estimate + _LIKELY_GAIN_OF_A_TURN - danger >= beta:
                return beta
        return self._look_up_or_search(dark, light, lead, ply, depth, alpha, beta)

    def _look_up_or_search(
        self, dark: Half, light: Half, lead: int, ply: int, depth: int, alpha: int, beta: int
    ) -> int:
        self._check_time()
        # With the ply in it, a key also fixes the side to move and the turns left. Two paths
        # to one position can leave the lead in different hands, and so have different scores.
        key = dark[KEY] | light[KEY], ply, lead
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
        best, favourite = self._best_of(turns, dark, light, lead, ply, depth, alpha, beta)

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
        lead: int,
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
                score = -self._score(
                    new_dark, new_light, lead, ply + 1, depth - 1, -alpha - 1, -alpha
                )
            if score > alpha:
                score = -self._score(new_dark, new_light, lead, ply + 1, depth - 1, -beta, -alpha)
            if score > best:
                best = score
            if score > alpha:
                alpha, favourite = score, turn
                if alpha >= beta:
                    break
        return best, favourite


def _final_score(winner: int | None, ply: int, spare_points: int = 0) -> int:
    if winner is None:
        return 0
    # The margin counts a little, so that neither side gives points away once it is all over.
    win = WIN - COST_OF_DELAY * ply + _WORTH_OF_A_SPARE_POINT * spare_points
    return win if winner == ply & 1 else -win
