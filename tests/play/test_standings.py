"""What is said of the scores beside one game."""

from threading import Event

import pytest

from krgle.opponent.levels import Computer, Level
from krgle.play.match import start_game
from krgle.play.standings import PastGames
from krgle.rules import Side
from krgle.rules.head_start import HeadStart
from krgle.rules.outcome import Ending
from tests.flow import finish_jobs, tally, text
from tests.saves import branch, control, end, friends, lost_by_white, play, store, store_results

OLD_WIN = '[Pattern "cross"] [White "{}"] [Black "{}"] [Date "2000"] [GameId "old"] g3-f4 1-0'


def told(session):
    return text(finish_jobs(control(session)))


def against(level, side=Side.BLACK, **named):
    return start_game(friends("", "", Computer(side, level), **named))


def on_the_menu(terms):
    return PastGames.between(terms.record(), Event()).describe(terms.record())


def test_the_all_time_score_is_told_after_a_game_where_it_says_more_than_the_tally():
    assert (on_the_menu(friends()), "All your" in told(lost_by_white(start_game(friends())))) == (
        "",
        False,
    )
    store("old", OLD_WIN.format("Ala", "Olek"))
    session = play(start_game(friends()), "g3-f4")
    assert finish_jobs(control(session)).standings.describe_past_games() == ""
    assert "All your games: Ala 1, Olek 2." in told(end(session, Ending.RESIGN, Side.WHITE))
    assert "All your" not in told(end(branch(session, 0, "h3-g4"), Ending.DRAW))


def test_friends_with_no_names_have_no_all_time_score():
    store("old", OLD_WIN.format("", ""))
    assert on_the_menu(friends("", "")) == ""


def test_a_head_start_leaves_the_all_time_score_on_show_and_not_the_ladder():
    store("old", OLD_WIN.format("Ala", "Olek"))
    store_results("black casual 1-0")
    given = {"head_start": HeadStart(Side.WHITE, 1)}
    assert "All your games" in told(lost_by_white(start_game(friends(**given))))
    assert "Against" not in told(lost_by_white(against(Level.CASUAL, **given)))


@pytest.mark.parametrize("side", Side)
def test_the_ladder_is_told_where_it_says_more_than_the_tally(side):
    assert on_the_menu(friends("", "", Computer(side, Level.CASUAL))) == ""
    session = end(against(Level.CASUAL, side), Ending.RESIGN)
    assert "Against" not in told(session)
    store_results("black casual 1-0")
    assert "Against Casual: 1 won, 0 drawn, 1 lost." in told(session)


def test_two_wins_running_lead_to_the_next_level_in_a_tally_of_its_own():
    store_results("black beginner 1-0")
    session = against(Level.BEGINNER)
    assert finish_jobs(control(session)).climb() is None
    game = finish_jobs(control(end(session, Ending.RESIGN, Side.BLACK)))
    record = game.climb().record
    assert (str(record.computer), record.match.id == session.record.game_id) == (
        "white casual",
        False,
    )


def test_the_tally_is_told_from_the_second_game_on_and_practice_shows_no_stars():
    first = lost_by_white(start_game(friends()))
    assert tally(first) == ""
    second = end(control(first).play_again(), Ending.DRAW)
    assert tally(second) == "Wins: Olek 1, Ala 0, 1 draw"


def test_a_new_pairs_game_takes_no_stars_from_a_typed_game_that_looks_like_it():
    session = start_game(friends())
    tags = f'[Pattern "cross"] [White "Ala"] [Black "Olek"] [Date "{session.record.date}"]'
    store("typed", f"{tags} 1-0")
    assert finish_jobs(control(session)).standings.wins == {}
