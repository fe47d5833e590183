import pytest

from krgle.opponent import choose_turn
from krgle.opponent.levels import Level
from krgle.rules import Outcome, Reason, Side
from krgle.rules.squares import CENTRE
from tests.games import DIAGONAL_BLOCKED, DIAGONAL_IN_ONE, game_of, squares
from tests.opponent.positions import (
    LOOKING_AHEAD,
    after,
    arranged,
    can_win_at_once,
    choice,
    five_captives,
    wins_in_two,
)

WINS_IN_ONE = {
    "by a step": game_of("", "diagonal", DIAGONAL_IN_ONE),
    "past an enemy on a lenient blank": game_of("", "diagonal", DIAGONAL_BLOCKED, blanks="lenient"),
    "by leaving a blank": arranged("d4 e5 f6 e6", ""),
    "by capturing and placing two blockers": arranged("d4 e5 f6 c6 g2", "d5 e4"),
    "by choosing the right line": arranged("f6 e7 a3 b6", "d6 b4", "--o/---/---", captures="one"),
    "with a custom pattern": arranged("d6 d3", "", "o--/---/-o-"),
    "as Black, whose pattern is turned": arranged("", "f4 d7", "o--/---/-o-", to_move=Side.BLACK),
    "on points": arranged("d4 g7", "e5", to_move=Side.BLACK, turns="a7-b6", limit=1),
}


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("name", WINS_IN_ONE)
def test_wins_in_one(name, level):
    game = WINS_IN_ONE[name]
    for seed in range(4):
        turn = choose_turn(game, level, seconds=60, seed=seed)
        assert after(game, turn).outcome.winner is game.position.to_move


@pytest.mark.parametrize("level", [Level.STRONG, Level.EXPERT])
@pytest.mark.parametrize(
    ("pattern", "start"),
    [
        ("diagonal", "bbb6/b1b6/bb7/1b3w3/2w1b4/5ww2/5w3/7ww/7ww w"),
        ("corners", "bb7/b1b6/1b2w4/1b3ww2/b1w6/5w3/b1w2w1w1/9/b6w1 w"),
        ("oo-/o--/--o", "b8/1b7/b2bw4/bw1bw4/b2w5/b4w3/9/5ww1w/7bw w"),
    ],
)
def test_wins_in_two(pattern, start, level):
    game = game_of("", pattern, start)
    assert not can_win_at_once(game)
    assert wins_in_two(game, choose_turn(game, level, seconds=60, seed=1))


@pytest.mark.parametrize("level", LOOKING_AHEAD)
@pytest.mark.parametrize(
    "game",
    [
        pytest.param(arranged("g5", "d4 e5 g7"), id="by a step"),
        pytest.param(arranged("g5 g4", "d4 e5 g7", blanks="lenient"), id="where blanks are no use"),
        pytest.param(arranged("i6 h3", "d4 e5 f6 d5 h5"), id="by a captive put in the way"),
    ],
)
def test_stops_a_win_in_one(game, level):
    assert not can_win_at_once(after(game, choice(game, level)))


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(
    "game",
    [
        pytest.param(arranged("e6", "d4 e5 f6"), id="by leaving a blank"),
        pytest.param(arranged("c6 g2", "d4 e5 f6 d5 e4"), id="by carrying off the last blockers"),
    ],
)
def test_never_hands_over_the_win(game, level):
    for seed in range(4):
        assert not after(game, choice(game, level, seed)).outcome


@pytest.mark.parametrize("level", LOOKING_AHEAD)
def test_takes_five_captives_and_sends_them_away(level):
    turn = choice(five_captives(), level)
    assert turn.captives == squares("d4 c3 f6 g7 d6")
    assert not turn.placements & CENTRE


def test_takes_the_better_line_when_only_one_may_be_taken():
    game = arranged("b8 g7 f4", "d6 c7 f6", "corners", captures="one")
    assert choice(game, Level.CASUAL).captives == squares("d6 c7")


@pytest.mark.parametrize("level", LOOKING_AHEAD)
def test_takes_a_repetition_when_far_behind(level):
    shuffle = "i3-h4 a7-b6 h4-i3 b6-a7 i3-h4 a7-b6 h4-i3"
    game = arranged("d4 e5 f4 e4 f5 i3", "a7", "block", turns=shuffle)
    assert after(game, choice(game, level)).outcome == Outcome(None, Reason.REPETITION)


@pytest.mark.parametrize("level", Level)
def test_avoids_a_repetition_when_ahead(level):
    shuffle = "a7-b6 e4-f3 b6-a7 f3-e4 a7-b6 e4-f3 b6-a7"
    stones = "d4 e5 f4 f6 e4 f5 d5", "a7"
    game = arranged(*stones, "block", turns=shuffle, to_move=Side.BLACK)
    assert after(game, game.parse_turn("f3-e4")).outcome == Outcome(None, Reason.REPETITION)
    assert not after(game, choice(game, level)).outcome


@pytest.mark.parametrize("level", LOOKING_AHEAD)
def test_at_the_limit_a_point_outweighs_a_capture(level):
    stones = "c3 i6 g2", "h5 g4"
    assert choice(arranged(*stones), level).captives
    game = arranged(*stones, limit=1)
    assert str(choice(game, level)) == "c3-d4"


def test_clears_a_defender_that_only_waits():
    """Distance to the pattern alone gives no reason to capture, and would wait for ever too."""
    game = arranged("d4 f6", "e5")
    while not game.outcome and len(game.turns) < 40:
        game.play(choice(game, Level.STRONG))
        if not game.outcome:
            game.play(max(game.legal_turns(), key=lambda turn: turn.origin))
    assert game.outcome == Outcome(Side.WHITE, Reason.PATTERN)
