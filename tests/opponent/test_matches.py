"""The machinery behind the published figures."""

from collections import Counter
from random import Random

import pytest

from benchmarks.baseline import baseline_turn
from benchmarks.hints import POSITIONS_PER_GAME, drawn_from
from benchmarks.matches import OPENING_TURNS, Fixture, play
from benchmarks.pairings import fixtures, wilson_interval
from benchmarks.players import Baseline, Computer
from benchmarks.strength import PAIRINGS
from krgle.opponent.levels import Level
from krgle.rules import PUBLISHED, Rules
from tests.opponent.positions import AWAY, after, arranged, can_win_at_once, wins_in_two


def test_the_baseline_sees_as_far_as_it_claims():
    game = arranged("g5", "d4 e5 g7")
    assert not can_win_at_once(after(game, baseline_turn(game, depth=2, seed=0)))
    game = arranged("d4 e5 h8", AWAY)
    assert wins_in_two(game, baseline_turn(game, depth=4, seed=0))


@pytest.mark.parametrize("pairing", PAIRINGS.values(), ids=PAIRINGS)
def test_every_pattern_is_played_equally_from_both_sides(pairing):
    seats = Counter((side, fixture.rules.pattern) for side, fixture in fixtures(pairing))
    assert len(seats) == 2 * len(pairing.patterns)
    assert set(seats.values()) == {pairing.games // len(seats)}


def test_a_seed_fixes_the_opening_whoever_plays():
    players = Baseline(depth=1), Computer(Level.BEGINNER)
    one, other = (
        play(Fixture(Rules(PUBLISHED[0]), *seated, seed=3, move_cap=4)).game
        for seated in (players, players[::-1])
    )
    assert one.turns[:OPENING_TURNS] == other.turns[:OPENING_TURNS]


def test_a_game_cut_off_at_the_cap_has_no_winner():
    greedy = Baseline(depth=1)
    played = play(Fixture(Rules(PUBLISHED[-1]), greedy, greedy, seed=0, move_cap=5))
    assert (played.winner, played.moves) == (None, 5)


def test_the_confidence_interval():
    assert wilson_interval(0.5, 100) == pytest.approx((0.404, 0.596), abs=0.001)


def test_hints_are_asked_for_at_different_wanted_positions_of_a_game():
    player = Computer(Level.BEGINNER)
    game = play(Fixture(Rules(PUBLISHED[-1]), player, player, seed=0, move_cap=10)).game
    drawn = drawn_from([game], lambda it: it.turn_count >= 12, Random(0))
    assert len({it.position for it in drawn}) == POSITIONS_PER_GAME
    assert all(it.turn_count >= 12 and it.turns == game.turns[: it.turn_count] for it in drawn)
