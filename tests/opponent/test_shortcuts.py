"""The search's fast paths, each against the slow and obvious way."""

from itertools import permutations

import pytest
from hypothesis import given

from krgle.opponent.fitted import CLASSIC
from krgle.opponent.geometry import EDGE, assignment_to, flanks_of, reach_of, siege_progress
from krgle.opponent.halves import (
    COMPLETE,
    EVERY_EDGE_SQUARE,
    EVERY_SQUARE,
    KEY,
    ONE_EDGE_SQUARE,
    Halves,
)
from krgle.opponent.referee import THEM, US, key_of, stones_of
from krgle.opponent.search import turn_between
from krgle.rules import Side
from krgle.rules.legal_turns import steps
from krgle.rules.legality import check_turn
from krgle.rules.squares import DARK, LIGHT, distance, squares_in
from tests import strategies
from tests.games import TWO_LINES, game_of, squares
from tests.opponent.positions import after, arranged, five_captives


def listed_turns(game, side, breadth):
    """What the search lists for the side to move, when that side is `US` or `THEM` to it."""
    mover = game.position.to_move
    us = mover if side == US else mover.opponent
    for shade in (DARK, LIGHT):
        halves = Halves(game.rules, us, shade, CLASSIC)
        half = halves.half_of(key_of(game.position, us))
        for _, child, _ in halves.list_turns(half, side, breadth):
            before, later = stones_of(half[KEY]), stones_of(child[KEY])
            yield turn_between(*((pair[side], pair[1 - side]) for pair in (before, later)))


def assert_lists_what_the_engine_allows(game, side, breadth):
    turns = list(listed_turns(game, side, breadth))
    assert len(turns) == len(set(turns))
    for turn in turns:
        check_turn(game.position, turn, game.rules.captures)
    unplaced = {turn._replace(placements=0) for turn in turns}
    assert unplaced == set(steps(game.position, game.rules.captures))


@given(strategies.games)
def test_every_step_is_listed_and_every_listed_turn_is_legal(game):
    assert_lists_what_the_engine_allows(game, US, EVERY_EDGE_SQUARE)
    assert_lists_what_the_engine_allows(game, THEM, ONE_EDGE_SQUARE)


@pytest.mark.parametrize("breadth", [ONE_EDGE_SQUARE, EVERY_EDGE_SQUARE, EVERY_SQUARE])
@pytest.mark.parametrize(
    "game", [five_captives(), game_of(start=TWO_LINES), game_of(start=TWO_LINES, captures="one")]
)
def test_captures_of_several_lines_are_listed(game, breadth):
    assert_lists_what_the_engine_allows(game, US, breadth)


def test_a_placement_that_withholds_the_win_is_always_listed():
    game = arranged("c6 g2", "d4 e5 f6 d5 e4")
    captures = [turn for turn in listed_turns(game, US, ONE_EDGE_SQUARE) if turn.captives]
    assert {after(game, turn).outcome is None for turn in captures} == {True, False}


def test_the_edge_has_room_for_every_stone():
    assert (EDGE & DARK).bit_count() == (EDGE & LIGHT).bit_count() == 16


@pytest.mark.parametrize("blanks", ["empty", "lenient"])
@pytest.mark.parametrize("black", ["", "d6", "f6"])
def test_a_half_is_complete_when_the_engine_says_so(black, blanks):
    game = arranged("d4 e5 g7", black, blanks=blanks)
    halves = Halves(game.rules, Side.WHITE, DARK, CLASSIC)
    for turn in game.legal_turns():
        position = game.position.after(turn)
        complete = halves.half_of(key_of(position, Side.WHITE))[COMPLETE] == 1 << US
        assert complete == game.rules.is_complete(position, Side.WHITE)


@given(strategies.games)
def test_the_assignment_is_the_cheapest(game):
    for shade in (DARK, LIGHT):
        stones, targets = game.position.white & shade, game.rules.pattern.squares & shade
        cheapest = min(
            sum(map(distance, order, squares_in(targets)))
            for order in permutations(squares_in(stones))
        )
        assert assignment_to(shade, targets).steps(stones) == cheapest


def test_a_siege_grows_with_each_step_towards_the_capture():
    flanks = flanks_of(squares("e5"))
    approach = ["a1 i9", "b2 i9", "b2 h8", "c3 h8", "c3 g7", "d4 g7"]
    progress = [siege_progress(reach_of(squares(stones)), flanks) for stones in approach]
    assert progress == [0, 1, 2, 3, 4, 5]
