from itertools import islice
from threading import Event

import pytest
from hypothesis import assume, given

from krgle.opponent.hints import Hint, Motive, explain, suggest
from krgle.opponent.proof import forces_win
from krgle.opponent.search import Budget, SearchResult
from krgle.opponent.tree import COST_OF_DELAY, WIN
from krgle.rules import PASS, Side
from krgle.rules.legal_turns import steps
from krgle.rules.squares import CENTRE, distance, squares_in
from tests import strategies
from tests.games import DIAGONAL_IN_ONE, WHITE_STUCK, game_of, squares, won_game
from tests.opponent.positions import AWAY, after, arranged, wins_in_two

IN_THREE = "b1b6/9/b2bw4/b2bw4/b1ww5/b4w3/9/5ww1w/7bw w"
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
        (arranged("g3 b8", "e5 d6 c7"), "g3-f4@a1,a3,a5", Motive.TAKES_BLOCKER, "d6 e5"),
        (arranged("g3 d6", "e5"), "g3-f4@d4", Motive.CAPTURES, "e5"),
        (arranged("i6 h3", "h5"), "h3-g4@a2", Motive.CAPTURES, "h5"),
        (arranged("c3", ""), "c3-d4", Motive.TAKES_SQUARE, "d4"),
        (arranged("h5", "i6 f5"), "h5-i4", Motive.SAVES_STONE, "h5"),
        (arranged("i6 g2", "h5"), "g2-f3", Motive.THREATENS, "h5"),
        (arranged("e4", ""), "e4-d3", Motive.CLEARS_BLANK, "e4"),
        (arranged("e4", ""), "e4-d5", Motive.WAITS, ""),
        (arranged("d3", ""), "d3-e4", Motive.BLOCKS, "e4"),
        (arranged("d3", "", blanks="lenient"), "d3-e4", Motive.WAITS, ""),
        (arranged("a1", ""), "a1-b2", Motive.APPROACHES, "d4"),
        (game_of(start=WHITE_STUCK), "pass", Motive.WAITS, ""),
    ],
)
def test_each_motive(game, text, motive, named):
    turn = game.parse_turn(text)
    assert hint_for(game, turn) == Hint(turn, motive, squares(named))


def capturable(game, position):
    lines = [step.captives for step in steps(position, game.rules.captures)]
    return {square for line in lines for square in squares_in(line)}


def is_true(game, hint):
    turn, motive, named = hint.turn, hint.motive, hint.squares
    rules, before, later = game.rules, game.position, game.position.after(turn)
    side, members = before.to_move, set(squares_in(named))
    needed = rules.needed[side]
    match motive:
        case Motive.TAKES_BLOCKER:
            return named == turn.captives & rules.barred[side]
        case Motive.CAPTURES:
            return named == turn.captives
        case Motive.TAKES_SQUARE:
            return members == {turn.target} and named & needed
        case Motive.SAVES_STONE:
            now_on = {turn.target if square == turn.origin else square for square in members}
            was_in_danger = members <= capturable(game, before.after(PASS))
            return was_in_danger and not now_on & capturable(game, later)
        case Motive.THREATENS:
            return members <= capturable(game, later.after(PASS))
        case Motive.CLEARS_BLANK:
            return members == {turn.origin} and named & CENTRE & ~needed
        case Motive.BLOCKS:
            return members == {turn.target} and named & rules.barred[side.opponent]
        case Motive.APPROACHES:
            (goal,) = members
            is_nearer = distance(turn.target, goal) < distance(turn.origin, goal)
            return is_nearer and named & needed & ~later.stones(side)
    return not named


@given(strategies.games)
def test_whichever_turn_is_explained_the_motive_is_true(game):
    assume(not game.outcome)
    for turn in islice(game.legal_turns(), 40):
        assert is_true(game, hint_for(game, turn))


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


def test_a_stopped_hint_is_legal_and_claims_no_unproved_win():
    game, stop = game_of("", "oo-/o--/--o", IN_THREE), Event()
    winning = suggest(game, seconds=60).turn
    stop.set()
    assert not forces_win(game, winning, 3, Budget(stop=stop))
    assert after(game, suggest(game, stop=stop).turn).position.to_move is Side.BLACK


def test_a_finished_game_has_no_hint():
    with pytest.raises(ValueError, match="already over"):
        suggest(won_game())
