"""The tally, the coach and the choices follow the players from game to game."""

from dataclasses import replace
from datetime import timedelta

import pytest

from krgle.play.match import LONGEST_BREAK, start_game
from krgle.play.new_game import NewGame
from krgle.play.settings import Settings
from krgle.records.record import Coached
from krgle.rules import Rules, Side
from krgle.rules.clock import TimeControl
from krgle.rules.outcome import Ending
from krgle.text.names import Names
from tests.flow import tally
from tests.saves import control, end, play, resumed

FRIENDS = NewGame(Rules("cross"), "Ala", "Olek")


def sit_down(choices):
    return start_game(choices, Settings.load())


def lost_by_white(session):
    return end(play(session, "g3-f4"), Ending.RESIGN, Side.WHITE)


@pytest.mark.parametrize(
    ("names", "wins"), [(("Ala", "Olek"), "Ala 0, Olek 1"), (("", ""), "Player A 0, Player B 1")]
)
def test_the_tally_and_the_coach_last_through_a_quit_a_resume_and_the_menu(names, wins):
    choices = NewGame(Rules("cross"), *names)
    first = control(lost_by_white(sit_down(choices)))
    first.set_coach(Coached.WHITE)
    play(first.rematch(), "g3-f4")
    assert (tally(resumed()), control(resumed()).coached) == (f"Wins: {wins}", "black")
    third = sit_down(choices)
    assert (tally(third), control(third).coached) == (f"Wins: {wins}", "white")


def test_a_coach_from_the_command_line_lasts_through_a_resume():
    play(sit_down(replace(FRIENDS, coach=Coached.BLACK)), "g3-f4")
    assert control(resumed()).coached == "black"


def test_after_a_long_break_the_tally_begins_again_but_the_coach_still_knows_its_player():
    session = lost_by_white(sit_down(FRIENDS))
    session.record.last_played -= LONGEST_BREAK + timedelta(minutes=1)
    control(session).set_coach(Coached.WHITE)
    later = sit_down(replace(FRIENDS, white="Olek", black="Ala"))
    assert (tally(later), control(later).coached) == ("", "black")


def test_a_rematch_keeps_the_clock():
    session = lost_by_white(sit_down(replace(FRIENDS, clock=TimeControl(5, 3))))
    assert [card.seconds for card in control(control(session).rematch()).view().cards] == [300, 300]


@pytest.mark.parametrize("longest", [6, 8, 12, 16])
@pytest.mark.parametrize(
    "pair",
    [
        ("Aleksandra", "Aleksander"),
        ("Aleksandra", "Aleksandra Nowak"),
        ("Aleksandra Kowalska 1 z Łodzi", "Aleksandra Kowalska 2 z Łodzi"),
        ("a" * 20, "a" * 21),
        ("a" * 20, "a" * 40),
    ],
)
def test_two_names_stay_distinct_however_they_are_shortened(pair, longest):
    shown = {str(Names(*pair, longest)[side]) for side in Side}
    assert (len(shown), max(map(len, shown)) <= longest) == (2, True)


def test_a_game_with_somebody_else_in_between_changes_nothing():
    control(lost_by_white(sit_down(FRIENDS))).set_coach(Coached.WHITE)
    play(sit_down(replace(FRIENDS, black="Jan")), "g3-f4")
    later = sit_down(replace(FRIENDS, white="Olek", black="Ala"))
    assert (tally(later), control(later).coached) == ("Wins: Ala 0, Olek 1", "black")
