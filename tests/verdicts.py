"""Verdicts made up for tests, with no search."""

from itertools import pairwise

from krgle.analysis.faults import Fault, Finding
from krgle.analysis.review import LEAST_LOSS_FOR, Verdict
from krgle.rules import Kind, Pattern, Side, Turn
from tests.games import random_game

PLAYED = Turn.read("g3-f4")


def verdict_of(index, before=0.5, after=0.5, loss=0.0):
    mark = next((mark for mark, least in LEAST_LOSS_FOR.items() if loss >= least), None)
    verdict = Verdict(index, list(Side)[index % 2], PLAYED, before, after, loss, mark)
    # Each mark has a reason, and an answer of its own.
    if not mark:
        return verdict
    return verdict._replace(better=Turn(index, index + 1), finding=Finding(Fault.MISSES_CAPTURE))


def lost_by_white(percents):
    """Returns a game that White resigned, and verdicts that give White these chances in turn."""
    game = random_game(Kind.QUICK.rules(Pattern.parse("cross")), 0, len(percents) - 1)
    game.resign(Side.WHITE)
    return game, [
        verdict_of(at, before / 100, after / 100, max(0, (before - after) * (-1) ** at) / 100)
        for at, (before, after) in enumerate(pairwise(percents))
    ]
