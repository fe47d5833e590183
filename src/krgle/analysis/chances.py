"""From a search's score to winning chances, by curves fitted to self-play."""

import math
from dataclasses import replace
from enum import Enum, auto
from itertools import pairwise
from statistics import mean
from typing import NamedTuple

from krgle.opponent.search import SearchResult
from krgle.opponent.tree import DECIDED
from krgle.rules import Game, Rules, Ties
from krgle.rules.game import MOVES_TO_FINISH
from krgle.rules.ruleset import LONGEST_LIMIT

# The search prunes, so a win that it foresees is not quite certain.
FORESEEN_WIN = 0.99
_SUREST_ESTIMATE = 0.98
EARLIEST_COUNT = 30
"""In moves. A count sooner would be a race that White often wins, and nobody calls it so soon."""


class CountKind(Enum):
    """What ends a game in which nobody makes the pattern."""

    COUNT = auto()
    COUNT_OR_LEAD = auto()
    CALLED = auto()
    """The same, after a call of the finish. Those are other games, and less sure."""

    @classmethod
    def of(cls, game: Game) -> "CountKind":
        if game.finish_call:
            return cls.CALLED
        return cls.COUNT_OR_LEAD if game.rules.ties is Ties.LEAD else cls.COUNT


class Outlook(NamedTuple):
    """What, beside the score, bears on the chances of the side to move."""

    finish: CountKind
    turns_left: int
    lead: int
    """1 if it is the mover's, -1 if the opponent's, 0 if nobody's or of no account."""

    @classmethod
    def of(cls, game: Game) -> "Outlook":
        """Returns the outlook in a game that has a limit."""
        assert game.turns_left is not None
        finish = CountKind.of(game)
        lead = None if finish is CountKind.COUNT else game.lead
        sign = 0 if lead is None else 1 if lead is game.position.to_move else -1
        return cls(finish, game.turns_left, sign)


class Curve(NamedTuple):
    """An ordered logistic model of loss, draw and win. Its terms are in log-odds."""

    per_thousand: float
    """The first thousand of the search's score."""
    power: float
    """What the score is raised to. Below 1, each further thousand counts for less."""
    lead: float
    last_turn: float
    """Having the last turn before the count."""
    draw_margin: float
    """The advantage at which a win becomes as likely as not."""

    def win_and_loss(self, outlook: Outlook, score: float) -> tuple[float, float]:
        advantage = (
            self.per_thousand * math.copysign(abs(score / 1000) ** self.power, score)
            + self.lead * outlook.lead
            + self.last_turn * _odd_or_even(outlook.turns_left)
        )
        return _logistic(advantage - self.draw_margin), _logistic(-advantage - self.draw_margin)


# Printed by `python -m scripts.curves`. The inner keys of the curves are turns left.
TEMPO = 86
CURVES = {
    CountKind.COUNT_OR_LEAD: {
        12: Curve(per_thousand=4.5, power=1.03, lead=0.36, last_turn=0.3, draw_margin=0.04),
        25: Curve(per_thousand=3.6, power=1.05, lead=0.2, last_turn=0.01, draw_margin=0.03),
        45: Curve(per_thousand=1.68, power=0.93, lead=0.02, last_turn=0.02, draw_margin=0.01),
    },
    CountKind.COUNT: {
        12: Curve(per_thousand=4.69, power=1.21, lead=0.0, last_turn=0.31, draw_margin=1.34),
        25: Curve(per_thousand=3.18, power=0.91, lead=0.0, last_turn=0.15, draw_margin=1.07),
        45: Curve(per_thousand=2.3, power=0.9, lead=0.0, last_turn=0.16, draw_margin=1.16),
    },
    CountKind.CALLED: {
        14: Curve(per_thousand=3.44, power=0.69, lead=0.44, last_turn=0.42, draw_margin=0.18),
        19: Curve(per_thousand=3.29, power=0.78, lead=-0.26, last_turn=0.28, draw_margin=0.13),
    },
}


def with_a_limit(game: Game) -> Game:
    """Returns a copy of an open game. With no limit, it is given a count that the lead can decide.

    That comes ten moves on, as if the finish were called, but not before `EARLIEST_COUNT`.
    """
    if game.rules.limit:
        return game.copy()
    limit = game.turn_count // 2 + MOVES_TO_FINISH
    if limit < EARLIEST_COUNT:
        return _replayed(game, replace(game.rules, limit=EARLIEST_COUNT, ties=Ties.LEAD), 0)
    if limit > LONGEST_LIMIT:
        # No limit is that long, so the moves are numbered afresh.
        moves_dropped = game.turn_count // 2 - LONGEST_LIMIT // 2
        game = _replayed(game, game.rules, first=2 * moves_dropped)
    game = game.copy()
    game.call_finish()
    return game


def chances_of(outlook: Outlook, *by_depth: SearchResult) -> float:
    """Returns the expected score of the side to move, a draw counting a half.

    Scores swing from one depth to the next, so the mean of those given is used.
    """
    deepest = by_depth[-1]
    if abs(deepest.score) > DECIDED:
        return FORESEEN_WIN if deepest.score > 0 else 1 - FORESEEN_WIN
    if deepest.depth == outlook.turns_left:
        # The search saw as far as the count, and found no winner.
        return 0.5
    score = mean(without_tempo(result, TEMPO) for result in by_depth)
    win, loss = _curve_for(outlook).win_and_loss(outlook, score)
    return min(max((1 + win - loss) / 2, 1 - _SUREST_ESTIMATE), _SUREST_ESTIMATE)


def without_tempo(result: SearchResult, tempo: int) -> int:
    """Returns the score without the bonus of the side that moved last in the search."""
    return result.score - tempo * _odd_or_even(result.depth)


def _replayed(game: Game, rules: Rules, first: int) -> Game:
    replayed = Game(rules, game.positions[first])
    for turn in game.turns[first:]:
        replayed.play(turn)
    return replayed


def _curve_for(outlook: Outlook) -> Curve:
    """Returns a blend of the two nearest fitted curves, or the nearest if beyond them all."""
    curves = CURVES[outlook.finish]
    for fewer, more in pairwise(curves):
        if outlook.turns_left <= more:
            share = max(0, outlook.turns_left - fewer) / (more - fewer)
            pairs = zip(curves[fewer], curves[more], strict=True)
            return Curve(*(near + share * (far - near) for near, far in pairs))
    return curves[max(curves)]


def _odd_or_even(turns: int) -> int:
    return 1 if turns % 2 else -1


def _logistic(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2
