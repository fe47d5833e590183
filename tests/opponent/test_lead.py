"""Play under `ties=lead`, where a level count goes to the side that led last."""

from random import Random

import pytest

from krgle.analysis.hints import Hint, Motive, suggest
from krgle.opponent.fitted import QUICK
from krgle.opponent.levels import Level
from krgle.opponent.referee import key_of
from krgle.opponent.search import Budget, best_turn
from krgle.opponent.styles import Style
from krgle.opponent.tree import DECIDED, INFINITY, Tree
from krgle.rules import Outcome, Reason, Side
from tests.opponent.positions import AWAY, LOOKING_AHEAD, after, arranged, choice, wins_in_two


def quick(white, black, turns, limit, ties="lead"):
    return arranged(white, black, turns=turns, limit=limit, ties=ties, blanks="lenient")


def result(game, depth):
    return best_turn(game, Style(depth, misjudgement=0), Budget(), Random(0))


@pytest.mark.parametrize(
    ("ties", "winner", "motive"), [("lead", Side.BLACK, Motive.WINS), ("draw", None, Motive.DRAWS)]
)
def test_the_side_that_led_last_wins_by_levelling_on_the_last_turn(ties, winner, motive):
    game = quick("c3 g7", "e5 f6 f4", "c3-d4@a1,a3", limit=1, ties=ties)
    for level in Level:
        assert after(game, choice(game, level)).outcome == Outcome(winner, Reason.POINTS)
    assert suggest(game, seconds=60) == Hint(game.parse_turn("f4-e5"), motive)


def test_levelling_on_the_last_turn_is_no_draw_against_the_lead():
    game = quick("d4", f"g7 {AWAY}", "h3-i4", limit=1)
    assert result(game, depth=1).score < -DECIDED
    assert suggest(game, seconds=60).motive is not Motive.DRAWS


def test_the_lead_is_taken_at_the_last_comparison_before_a_level_count():
    """Black could as well score a move later, but then nobody would ever have led."""
    game = quick("c3", f"g7 {AWAY}", "h3-i4", limit=2)
    turn = game.parse_turn("g7-f6")
    assert [it for it in game.legal_turns() if wins_in_two(game, it)] == [turn]
    assert {choice(game, level, seed) for level in LOOKING_AHEAD for seed in range(4)} == {turn}
    assert suggest(game, seconds=60) == Hint(turn, Motive.FORCES_WIN, turns=2)


def test_the_lead_is_denied_at_the_last_comparison_before_a_level_count():
    """Black could as well level a move later, but then White would have led."""
    game = quick("c3", f"g7 {AWAY}", "c3-d4", limit=2)
    turn = game.parse_turn("g7-f6")
    assert {choice(game, level, seed) for level in LOOKING_AHEAD for seed in range(4)} == {turn}
    assert suggest(game, seconds=60).turn == turn
    assert result(game, depth=3).score == 0
    assert result(after(after(game, "a7-b6"), "h3-i4"), depth=1).score < -DECIDED


def test_the_lead_is_worth_more_as_the_count_nears():
    def worth(limit):
        led, never_led = (
            quick("c3", "g7", turns, limit)
            for turns in ("c3-d4 a7-b6 h3-i4 g7-f6", "h3-i4 a7-b6 c3-d4 g7-f6")
        )
        assert (led.position, led.lead, never_led.lead) == (never_led.position, Side.WHITE, None)
        return result(led, depth=1).score - result(never_led, depth=1).score

    assert 0 < worth(limit=30) < worth(limit=10) < worth(limit=4)


def test_the_table_keeps_apart_two_paths_that_leave_different_leads():
    game = quick("", AWAY, "", limit=2)
    search, key = Tree(game, QUICK, Budget().check), key_of(game.position, Side.WHITE)
    halves = search.dark.half_of(key), search.light.half_of(key)
    ours, nobodys, theirs = (
        search._score(*halves, lead, ply=2, depth=2, alpha=-INFINITY, beta=INFINITY)
        for lead in (1, 0, -1)
    )
    assert ours > nobodys == 0 > theirs


@pytest.mark.parametrize("level", LOOKING_AHEAD)
def test_the_side_that_would_win_the_count_does_not_repeat_for_a_poor_shape(level):
    shuffle = "a7-b6 h4-i3 b6-a7 i3-h4 a7-b6 h4-i3 b6-a7"
    game = arranged(
        "d4 h4", "a7 c6 d7 b5", turns=shuffle, to_move=Side.BLACK, limit=30, ties="lead"
    )
    assert after(game, "i3-h4").outcome == Outcome(None, Reason.REPETITION)
    assert not after(game, choice(game, level)).outcome
