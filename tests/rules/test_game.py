import subprocess
import sys

import pytest

from krgle import Game, IllegalTurnError, Pattern, Position, Rules
from krgle.rules import PUBLISHED, START, Side
from tests.games import (
    DIAGONAL_BLOCKED,
    ONE_CAPTIVE,
    TWO_CAPTIVES,
    TWO_LINES,
    game_of,
    squares,
    won_game,
)


@pytest.mark.parametrize(
    ("start", "text", "rule"),
    [
        (ONE_CAPTIVE, "g3-g4", "a step is diagonal"),
        (ONE_CAPTIVE, "e4-f5", "no stone on e4"),
        (ONE_CAPTIVE, "e5-f6", "your opponent's"),
        (ONE_CAPTIVE, "d6-e5", "e5 is occupied"),
        (ONE_CAPTIVE, "pass", "only a player with no step"),
        (ONE_CAPTIVE, "g3-h4@a1", "captures nothing"),
        (ONE_CAPTIVE, "g3-f4", "not placed"),
        (ONE_CAPTIVE, "g3-f4@b1", "keeps its shade"),
        (ONE_CAPTIVE, "g3-f4@e5", "just captured on e5"),
        (ONE_CAPTIVE, "g3-f4@f4", "f4 is occupied"),
        (ONE_CAPTIVE, "i3-j4", "j4 is not a square"),
        (ONE_CAPTIVE, "hello", "not a turn"),
        (TWO_CAPTIVES, "g3-f4@a1", "2 captured, 1 placed"),
        (TWO_CAPTIVES, "g3-f4@a1,a1", "listed twice"),
        (TWO_LINES, "f4-e5xd6@a1", "here d6,f6"),
    ],
)
def test_a_refusal_names_its_rule(start, text, rule):
    with pytest.raises(IllegalTurnError, match=rule):
        game_of(start=start).parse_turn(text)


@pytest.mark.parametrize("text", ["G3F4@I9,A1", "g3–f4 × e5, d6 @ a1 i9", " g3 f4xd6e5@a1i9\n"])
def test_case_order_and_dashes_do_not_matter(text):
    assert str(game_of(start=TWO_CAPTIVES).parse_turn(text)) == "g3-f4xd6,e5@a1,i9"


def test_published_patterns_take_their_published_steps():
    assert [pattern.fewest_steps for pattern in PUBLISHED] == [8, 11, 11, 14, 23, 27]


@pytest.mark.parametrize("text", ["", "spiral", "---/---/---", "ooo/ooo", "oooo/ooo/oo"])
def test_bad_patterns_are_refused(text):
    with pytest.raises(ValueError, match="pattern"):
        Pattern.parse(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("bbb6/bbb6/bbb6/9/9/9/6www/6www/6www", "side to move"),
        ("bbb6/bbb6/bbb6/9/8/9/6www/6www/6www w", "rank 5"),
        ("bbb6/bbb6/1bbb5/9/9/9/6www/6www/6www w", "five stones on dark"),
    ],
)
def test_bad_positions_are_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        Position.parse(text)


@pytest.mark.parametrize("limit", [0, -1, 1000, 2.5, True])
def test_bad_limits_are_refused(limit):
    with pytest.raises(ValueError, match="1 to 999"):
        Rules(PUBLISHED[0], limit=limit)


def test_a_won_position_cannot_start_a_game():
    with pytest.raises(ValueError, match="already won"):
        game_of(pattern="diagonal", blanks="lenient", start=won_game().position)


@pytest.mark.parametrize(
    ("end", "result", "reason"),
    [
        (lambda game: game.resign("white"), "0-1", "resignation"),
        (lambda game: game.agree_draw(), "1/2-1/2", "agreement"),
        (lambda game: game.count_points(), "1-0", "points"),
    ],
)
def test_a_declared_ending_closes_the_game_and_undo_withdraws_only_it(end, result, reason):
    game = game_of("g3-f4 c7-d6 f4-e5")
    end(game)
    assert (game.outcome.result, game.outcome.reason) == (result, reason)
    assert list(game.legal_turns()) == []
    with pytest.raises(IllegalTurnError, match="already over"):
        end(game)
    game.undo()
    assert (game.outcome, len(game.turns)) == (None, 3)


def test_undo_at_the_start_is_refused():
    with pytest.raises(IllegalTurnError, match="no turn to undo"):
        game_of().undo()


def test_progress_names_what_is_in_the_way():
    game = game_of("g7-f6", "diagonal", DIAGONAL_BLOCKED)
    progress = game.rules.progress(game.position, Side.WHITE)
    assert (progress.holds_all, progress.blockers) == (True, squares("d5"))


def test_importing_the_package_does_not_load_textual():
    code = "import krgle, sys; print('textual' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_notation_serves_wherever_a_pattern_a_position_or_a_turn_does():
    game = Game(Rules("cross"), str(START))
    game.play("g3-f4")
    assert (game.rules, game.turns) == (Rules(Pattern.parse("cross")), game_of("g3-f4").turns)


@pytest.mark.parametrize(
    "slip",
    [
        lambda: Rules(None),
        lambda: Pattern("cross"),
        lambda: Pattern.parse(5),
        lambda: Position.parse(None),
        lambda: Game("cross"),
        lambda: Game(Rules("cross"), 5),
        lambda: game_of().play(None),
        lambda: game_of().play(("g3", "f4")),
    ],
)
def test_a_wrong_type_is_a_type_error_at_once(slip):
    with pytest.raises(TypeError, match=r"must be|Pattern\.parse"):
        slip()


def test_changing_the_lists_that_a_game_hands_out_leaves_it_whole():
    game = game_of("g3-f4 c7-d6")
    game.turns.clear()
    game.positions.clear()
    game.undo()
    assert (game.turns, game.positions) == (game_of("g3-f4").turns, game_of("g3-f4").positions)
