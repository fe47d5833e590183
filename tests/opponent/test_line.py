"""The line of play that a search expects."""

from random import Random

import pytest
from hypothesis import assume, given

from krgle.opponent.referee import key_of
from krgle.opponent.search import Budget, NodeBudget, best_turn, line_through
from krgle.opponent.styles import Style
from krgle.rules import PASS, Outcome, Reason, Side
from tests import strategies
from tests.games import TWO_CAPTIVES, WHITE_STUCK, game_of
from tests.opponent.positions import AWAY, arranged


def searched(game, depth, budget=None):
    return best_turn(game, Style(depth, misjudgement=0), budget or Budget(), Random(0))


def played_out(game, line):
    game = game.copy()
    for turn in line:
        game.play(turn)
    return game


@given(strategies.games)
def test_the_line_begins_with_the_turn_and_is_legal_under_any_rules(game):
    assume(not game.outcome)
    result = searched(game, depth=3)
    assert result.line[0] == result.turn
    assert played_out(game, result.line).turn_count == game.turn_count + len(result.line)


def test_the_line_is_as_long_as_the_search_was_deep():
    assert len(searched(game_of(start=TWO_CAPTIVES), depth=4).line) == 4


def test_the_line_of_a_foreseen_win_ends_in_it():
    game = arranged("d4 e5 h8", AWAY)
    line = searched(game, depth=5).line
    assert (len(line), played_out(game, line).outcome) == (3, Outcome(Side.WHITE, Reason.PATTERN))


@pytest.mark.parametrize("nodes", [0, 30, 300])
def test_the_line_survives_running_out_of_time(nodes):
    game = game_of(start=TWO_CAPTIVES)
    result = searched(game, depth=40, budget=NodeBudget(nodes))
    assert result.line[0] == result.turn
    assert played_out(game, result.line).turn_count >= result.depth


def test_a_pass_is_part_of_the_line():
    assert searched(game_of(start=WHITE_STUCK), depth=2).line == (PASS,)


def test_the_line_ends_at_a_third_repetition():
    shuffle = "i3-h4 a7-b6 h4-i3 b6-a7"
    keys = [key_of(position, Side.WHITE) for position in game_of(shuffle).positions[1:]]
    game = game_of()
    assert played_out(game, line_through(game, 3 * keys)).outcome.reason is Reason.REPETITION
