import pytest

from krgle.analysis.advice import advise
from krgle.play.coach import risky_squares
from krgle.play.entry import Entry, Phase
from krgle.records.files import read_file
from krgle.records.reader import read_record
from krgle.rules.squares import set_of, squares_in
from krgle.text.hints import describe_advice
from krgle.text.names import SIDES
from tests.games import (
    DIAGONAL_IN_ONE,
    NOW_OR_NEVER,
    ONE_CAPTIVE,
    game_of,
    loses_at_once,
    squares,
    tense_game,
)
from tests.saves import FAULTS


def test_the_last_blocker_is_told_that_it_is_all_that_stops_the_win():
    game = read_record(read_file(FAULTS / "last-blocker.krgle")).game
    assert (
        describe_advice(advise(game), SIDES)[0]
        == "Only d6 stops White, who holds the whole pattern."
    )
    entry = Entry.begin(game).pick(*squares_in(squares("d6")))
    assert risky_squares(game, entry) == entry.choices == squares("c5 e7")


@pytest.mark.parametrize(
    ("start", "advice"),
    [
        (DIAGONAL_IN_ONE, "White, you can win this turn. Can you see how?"),
        (DIAGONAL_IN_ONE[:-1] + "b", "White wins next turn, whatever you play."),
        (NOW_OR_NEVER[:-1] + "b", "White wins next turn with g7-f6, unless you stop it."),
        (ONE_CAPTIVE[:-1] + "b", "Watch out, Black: g3-f4 would capture your e5."),
    ],
)
def test_it_speaks_to_the_player_who_is_to_move(start, advice):
    assert describe_advice(advise(game_of(pattern="diagonal", start=start)), SIDES) == [advice]


def must_lose(game, entry, marked):
    """By brute force; on the way, the marks at every stage are checked against it."""
    if entry.phase is Phase.DONE:
        return loses_at_once(game, entry.turn)
    choices = squares_in(entry.choices)
    lost = set_of(square for square in choices if must_lose(game, entry.pick(square), marked))
    assert risky_squares(game, entry) == lost
    marked[entry.phase] += bool(lost)
    return lost == entry.choices


def test_the_marks_agree_with_trying_every_way_to_finish_the_turn():
    marked = dict.fromkeys(Phase, 0)
    for game in map(tense_game, range(70)):
        entry = Entry.begin(game)
        for picked in map(entry.pick, squares_in(entry.choices)):
            if all(picked.at_stake(it).bit_count() < 3 for it in squares_in(picked.choices)):
                must_lose(game, picked, marked)
    assert min(marked[Phase.TARGET], marked[Phase.PLACE]) > 0


def test_a_game_is_called_lost_exactly_when_every_turn_loses():
    games = [game for game in map(tense_game, range(120)) if advise(game).threat]
    lost = [all(loses_at_once(game, turn) for turn in game.legal_turns()) for game in games]
    assert ([advise(game).is_lost for game in games], set(lost)) == (lost, {True, False})


def test_nobody_is_asked_to_find_a_win_exactly_when_every_turn_wins():
    def wins(game, turn):
        after = game.copy()
        after.play(turn)
        return bool(after.outcome and after.outcome.winner is game.position.to_move)

    games = [game for game in map(tense_game, range(250)) if advise(game).can_win]
    certain = [all(wins(game, turn) for turn in game.legal_turns()) for game in games]
    asked = ["Can you see how" in describe_advice(advise(game), SIDES)[0] for game in games]
    assert (asked, set(certain)) == ([not it for it in certain], {True, False})
