from random import Random
from threading import Event

import pytest

from krgle.analysis.guided_proof import forces_win
from krgle.analysis.hints import Hint, Motive, explain, suggest
from krgle.opponent.search import Budget, SearchResult, best_turn
from krgle.opponent.styles import Style
from krgle.opponent.tree import COST_OF_DELAY, WIN
from krgle.rules import Side
from krgle.text.hints import describe_hint
from tests.games import DIAGONAL_IN_ONE, WHITE_STUCK, game_of, squares, won_game
from tests.opponent.positions import AWAY, after, arranged, wins_in_two

IN_THREE = "b1b6/9/b2bw4/b2bw4/b1ww5/b4w3/9/5ww1w/7bw w"
LEVELLED = "h3-i4 c7-d6 i4-h3 g7-f6"
THERE_AND_BACK = "i3-h4 a7-b6 h4-i3 b6-a7 i3-h4 a7-b6 h4-i3"


def hint_for(game, turn, score=0):
    return explain(game, SearchResult(turn, score, depth=1), Budget())


@pytest.mark.parametrize(
    ("game", "text", "motive", "named"),
    [
        (arranged("d4 e5 g7", ""), "g7-f6", Motive.WINS, ""),
        (arranged("i3", "a7", turns=THERE_AND_BACK), "b6-a7", Motive.DRAWS, ""),
        (arranged("g5", "d4 e5 g7"), "g5-f6", Motive.STOPS_WIN, ""),
        (arranged("g5 c3", "d4 e5 g7"), "c3-b2", Motive.WAITS, ""),
        (arranged("c3", AWAY, ties="lead"), "c3-d4", Motive.TAKES_LEAD, ""),
        (arranged("c3", "g7", ties="lead"), "c3-d4", Motive.TAKES_SQUARE, "d4"),
        (arranged("d4", "g7", turns="h3-i4", ties="lead"), "g7-f6", Motive.TAKES_SQUARE, "f6"),
        (arranged("c3", "g7", turns="h3-i4", ties="lead"), "g7-f6", Motive.TAKES_LEAD, ""),
        (arranged("d4 f4", "c7 g7", turns=LEVELLED, ties="lead"), "f4-e5", Motive.KEEPS_LEAD, ""),
        (arranged("g3 b8", "e5 d6 c7"), "g3-f4@a1,a3,a5", Motive.TAKES_BLOCKER, "d6 e5"),
        (arranged("g3 d6", "e5"), "g3-f4@d4", Motive.CAPTURES, "e5"),
        (arranged("i6 h3", "h5"), "h3-g4@a2", Motive.CAPTURES, "h5"),
        (arranged("c3", ""), "c3-d4", Motive.TAKES_SQUARE, "d4"),
        (arranged("h5", "i6 f5"), "h5-i4", Motive.SAVES_STONE, "h5"),
        (arranged("i6 g2", "h5"), "g2-f3", Motive.THREATENS, "h5"),
        (arranged("e4", ""), "e4-d3", Motive.CLEARS_BLANK, "e4"),
        (arranged("e4 c4 c6 e6", ""), "e4-d5", Motive.WAITS, ""),
        (arranged("d4 e5 f6 d3", "d5"), "d3-e4", Motive.WAITS, ""),
        (arranged("e6 a2", "c6", "cross"), "a2-b3", Motive.GUARDS, "d5"),
        (arranged("h5", "i6 e6"), "h5-i4", Motive.FORESTALLS, "h5"),
        (arranged("h2 c3 e3 g5", ""), "h2-i3", Motive.FREES, "i1"),
        (arranged("a2", ""), "a2-b3", Motive.LEAVES_EDGE, "a2"),
        (arranged("b3", ""), "b3-c4", Motive.COMES_UP, "c4"),
        (arranged("b3 c4", ""), "b3-c2", Motive.SPREADS, "c4"),
        (arranged("a2 c2", ""), "c2-b1", Motive.WAITS, ""),
        (arranged("a2 c4", "d5"), "c4-d3", Motive.GAINS_ROOM, "c2 c4 e2 e4"),
        (arranged("d3", ""), "d3-e4", Motive.BLOCKS, "e4"),
        (arranged("d3", "", blanks="lenient"), "d3-e4", Motive.WAITS, ""),
        (game_of(start=WHITE_STUCK), "pass", Motive.WAITS, ""),
    ],
)
def test_each_motive(game, text, motive, named):
    turn = game.parse_turn(text)
    assert hint_for(game, turn)[:3] == (turn, motive, squares(named))


def test_suggests_a_win_in_one():
    game = game_of("", "diagonal", DIAGONAL_IN_ONE)
    assert suggest(game, seconds=60) == Hint(game.parse_turn("g7-f6"), Motive.WINS)


def test_proves_a_win_in_three_and_leaves_the_game_alone():
    game = game_of("", "oo-/o--/--o", IN_THREE)
    hint = suggest(game, seconds=60)
    assert (hint.motive, hint.turns) == (Motive.FORCES_WIN, 3)
    assert not game.turns
    assert not forces_win(game, hint.turn, 2, Budget())


def test_the_proof_agrees_with_brute_force():
    game = arranged("d4 e5 h8", AWAY)
    proved = {turn for turn in game.legal_turns() if forces_win(game, turn, 2, Budget())}
    assert proved == {turn for turn in game.legal_turns() if wins_in_two(game, turn)}
    assert set(map(str, proved)) == {"h8-g7"}


@pytest.mark.parametrize(
    "game",
    [
        pytest.param(arranged("d4 e5 h8", "c7"), id="a step"),
        pytest.param(arranged("d4 e5 h8 b7", f"{AWAY} a8 b5"), id="a placement"),
        pytest.param(
            arranged("d4 e5 g7", AWAY, turns="g7-h8 a7-b6 h8-g7 b6-a7 g7-h8 a7-b6"),
            id="a repetition",
        ),
    ],
)
def test_a_win_that_the_search_claims_is_not_repeated_if_there_is_a_defence(game):
    """Without that one defence this is the position above, where the turn does win."""
    turn = game.parse_turn("h8-g7")
    assert not wins_in_two(game, turn)
    assert hint_for(game, turn, score=WIN - 3 * COST_OF_DELAY).motive is not Motive.FORCES_WIN


def test_a_lead_on_points_that_no_reply_can_touch_is_a_forced_win():
    hint = suggest(arranged("d4 e5", "", limit=2), seconds=60)
    assert (hint.motive, hint.turns) == (Motive.FORCES_WIN, 2)


def test_a_game_that_no_turn_saves_is_said_to_be_lost():
    game = arranged("a1 c1", "d4 e5 g7")
    result = best_turn(game, Style(depth=2, misjudgement=0), Budget(), Random(0))
    assert explain(game, result, Budget()).motive is Motive.LOST


def test_a_loss_that_the_search_claims_is_not_repeated_if_there_is_a_defence():
    game = arranged("g5 c3", "d4 e5 g7")
    hint = hint_for(game, game.parse_turn("c3-b2"), score=2 * COST_OF_DELAY - WIN)
    assert hint.motive is not Motive.LOST


def test_a_stopped_hint_is_legal_and_claims_no_unproved_win():
    game, stop = game_of("", "oo-/o--/--o", IN_THREE), Event()
    winning = suggest(game, seconds=60).turn
    stop.set()
    assert not forces_win(game, winning, 3, Budget(stop=stop))
    assert after(game, suggest(game, stop=stop).turn).position.to_move is Side.BLACK


def test_a_finished_game_has_no_hint():
    with pytest.raises(ValueError, match="already over"):
        suggest(won_game())


@pytest.mark.parametrize(("black", "too_risky"), [("c5 f2", "d4"), ("c5", "")])
def test_a_quiet_hint_names_the_point_that_it_would_be_risky_to_take(black, too_risky):
    game = arranged("c3 a2", black)
    hint = hint_for(game, game.parse_turn("a2-b3"))
    assert hint.too_risky == squares(too_risky)
    assert describe_hint(hint, Side.WHITE).endswith("d4 now risks capture.") == bool(too_risky)
