"""The tally, the coach and the choices follow the players from game to game."""

import errno
import os
import time
from dataclasses import replace
from datetime import timedelta
from unittest.mock import Mock

import pytest

from krgle.opponent.levels import Computer, Level
from krgle.play.counting import LONGEST_BREAK
from krgle.play.match import start_game
from krgle.play.player import seated
from krgle.play.scores import all_time_score
from krgle.play.settings import Settings
from krgle.records.files import games_folder
from krgle.records.record import Coached
from krgle.rules import Side
from krgle.rules.clock import TimeControl
from krgle.rules.head_start import HeadStart
from krgle.rules.outcome import Ending
from krgle.text.names import Names
from tests.flow import finish_jobs, tally
from tests.games import game_of
from tests.saves import (
    branch,
    control,
    end,
    friends,
    lost_by_white,
    play,
    remember,
    resumed,
    saved_names,
    store,
)

CASUAL = Computer(Side.BLACK, Level.CASUAL)


def wins(session):
    return [card.wins for card in finish_jobs(control(session)).view().cards]


@pytest.mark.parametrize("names", [("Ala", "Olek"), ("", ""), ("Ala", "")])
def test_the_tally_and_the_coach_last_through_a_quit_a_resume_and_the_menu(names):
    friends(*names).remember(Settings.load())
    first = control(lost_by_white(start_game(friends(*names))))
    assert wins(first.session) == [0, 1]
    first.set_coach(Coached.WHITE)
    play(first.play_again(), "g3-f4")
    assert (wins(resumed()), control(resumed()).coached) == ([1, 0], "black")
    third = start_game(friends(*names))
    assert (wins(third), control(third).coached) == ([0, 1], "white")


def test_a_coach_from_the_command_line_lasts_through_a_resume_and_no_longer():
    play(start_game(friends(coach=Coached.BLACK)), "g3-f4")
    assert (control(resumed()).coached, control(start_game(friends())).coached) == (
        "black",
        "teach",
    )


@pytest.mark.parametrize("minutes", [1, -2 * 24 * 60])
def test_a_game_long_ago_or_yet_to_come_begins_no_tally_but_the_coach_knows_its_player(minutes):
    friends().remember(Settings.load())
    session = lost_by_white(start_game(friends()))
    session.record.last_played -= LONGEST_BREAK + timedelta(minutes=minutes)
    control(session).set_coach(Coached.WHITE)
    later = start_game(friends("Olek", "Ala"))
    assert (tally(later), control(later).coached) == ("", "black")


@pytest.mark.parametrize(
    ("players", "coached"),
    [(("Jan", "Ewa"), "teach"), (("", ""), "teach"), (("Ala", "", CASUAL), "both")],
)
def test_the_coachs_help_passes_to_nobody_else(players, coached):
    control(start_game(friends())).set_coach(Coached.BLACK)
    assert control(start_game(friends(*players))).coached == coached


def test_the_coach_of_a_game_with_no_names_leaves_the_names_on_the_menu():
    remember(white="Ala")
    control(start_game(friends("", ""))).set_coach(Coached.BLACK)
    assert (Settings.load().white, Settings.load().coach) == ("Ala", "teach")


@pytest.mark.parametrize(
    ("before", "now", "helped"),
    [
        (("Ala", "Olek"), ("OLEK", "Jan"), Side.WHITE),
        (("Ala", "Olek"), ("Ala", "Jan"), None),
        (("Ala", "Olek"), ("Ala", "Olek", CASUAL), None),
        (("", ""), ("", "", CASUAL), None),
        (("", ""), ("Ala", "Olek"), Side.BLACK),
        (("Ala", ""), ("", "Ala"), None),
        (("Ala", "Ala"), ("Ala", "Ala"), Side.BLACK),
        (("", "", CASUAL), ("", ""), None),
        (("", "", CASUAL), ("", "", Computer(Side.BLACK, Level.EXPERT)), Side.BLACK),
    ],
)
def test_help_stays_with_whoever_was_given_it(before, now, helped):
    given = friends(*before, head_start=HeadStart(Side.BLACK, 3), coach=Coached.BLACK)
    record = given.with_players(*seated(*now)).record()
    assert (record.head_start, record.coach) == (helped and (helped, 3), helped)


def test_a_head_start_given_to_the_computer_is_not_remembered_for_a_friend():
    remember(white="Ala", black="Olek")
    friends("Olek", "", CASUAL, HeadStart(Side.BLACK, 2)).remember(Settings.load())
    assert Settings.load().friends == seated("Ala", "Olek")
    friends("Jan", "", CASUAL).remember(Settings.load())
    assert Settings.load().friends == seated("Jan", "Olek")


def test_a_rematch_keeps_the_clock():
    session = lost_by_white(start_game(replace(friends(), clock=TimeControl(5, 3))))
    assert [card.seconds for card in control(control(session).play_again()).view().cards] == [
        300,
        300,
    ]


def test_a_rematch_that_has_not_begun_comes_back_and_is_no_saved_game():
    play(start_game(friends("Jan", "Ewa")), "h3-g4")
    given = friends(head_start=HeadStart(Side.WHITE, 1))
    first = control(lost_by_white(start_game(replace(given, clock=TimeControl(5, 3)))))
    first.play_again()
    control(
        first.accept_terms(
            first.propose_terms().choices.with_rules(pattern="ring"), Settings.load()
        )
    ).set_coach(Coached.BLACK)
    record = resumed().record
    terms = record.black, record.game.rules.pattern, record.clock, record.head_start, record.coach
    assert list(map(str, terms)) == ["Ala", "ring", "5+3", "black:2", "black"]
    assert (wins(resumed()), len(saved_names())) == ([1, 0], 2)
    end(play(resumed(), "c7-d6 a7-b6"), Ending.DRAW)
    assert (resumed().record.white, len(saved_names())) == ("Jan", 3)


def test_a_rematch_that_another_window_has_played_out_does_not_come_back():
    waiting = control(lost_by_white(start_game(friends()))).play_again()
    lost_by_white(resumed())
    waiting.make_sure_saved()
    assert resumed() is None


def test_a_game_played_since_is_resumed_before_a_rematch_that_has_not_begun():
    earlier = play(start_game(friends("Jan", "Ewa")), "h3-g4")
    control(lost_by_white(start_game(friends()))).play_again()
    time.sleep(0.02)
    play(earlier, "c7-d6")
    assert resumed().record.white == "Jan"


@pytest.mark.parametrize(
    ("names", "loser", "question", "reason", "head_start"),
    [
        (
            ("", ""),
            Side.WHITE,
            "The loser picks",
            "The loser had a head start of 2 steps and lost",
            "black:3",
        ),
        (
            ("", ""),
            Side.BLACK,
            "The loser picks",
            "The winner had a head start of 2 steps and won",
            "black:1",
        ),
        (
            ("Ala", "Olek"),
            Side.BLACK,
            "Olek picks",
            "Ala had a head start of 2 steps and won",
            "black:1",
        ),
    ],
)
def test_new_terms_say_who_is_meant_and_why(names, loser, question, reason, head_start):
    session = start_game(friends(*names, head_start=HeadStart(Side.WHITE, 2)))
    proposal = control(end(play(session, "g3-f4 h3-g4"), Ending.RESIGN, loser)).propose_terms()
    assert proposal.question.startswith(question)
    assert proposal.reason.startswith(reason)
    assert reason.startswith(str(proposal.names[Side.BLACK]))
    assert str(proposal.choices.record().head_start) == head_start


def test_a_name_is_one_person_however_its_accents_are_typed():
    lost_by_white(start_game(friends("Żaneta")))
    second = lost_by_white(start_game(friends("z\u0307ANETA")))
    assert (wins(second), all_time_score(second.record)) == ([0, 2], (0, 0, 2))


def test_the_tally_outlasts_many_other_games_and_a_copy_of_the_folder():
    lost_by_white(start_game(friends()))
    (name,) = saved_names()
    for number in range(12):
        play(start_game(friends("Jan", "Ewa")), "g3-f4")
        os.utime(store(number, game_of("g3-f4")).rename(games_folder() / f"copy-{number}.krgle"))
    os.utime(games_folder() / name, (0, 0))
    assert wins(start_game(friends())) == [0, 1]


def test_a_practice_game_is_not_a_pairs_last_game():
    session = lost_by_white(start_game(friends()))
    session.record.last_played -= 2 * LONGEST_BREAK
    session.save_details()
    branch(session, 1, "c7-d6")
    assert start_game(friends()).record.match is None


def test_the_tally_catches_up_when_a_failed_save_comes_through(monkeypatch):
    game = control(play(start_game(friends()), "g3-f4"))
    with monkeypatch.context() as patch:
        patch.setattr("os.replace", Mock(side_effect=OSError(errno.ENOSPC, "full")))
        game.end(Ending.RESIGN, Side.WHITE)
        assert finish_jobs(game).standings.wins == {}
    game.session.file.make_sure()
    game.tick()
    assert finish_jobs(game).standings.match.tally == (0, 0, 1)


def test_the_tally_does_not_wait_for_the_all_time_score(monkeypatch):
    monkeypatch.setattr("krgle.play.scores.all_time_score", Mock(side_effect=AssertionError))
    game = control(lost_by_white(start_game(friends())))
    game.run_next_job()
    assert (game.standings.match.tally, len(game.jobs)) == ((0, 0, 1), 1)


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


def test_new_terms_can_be_set_after_a_restart_and_the_menu_keeps_them_for_its_own_two():
    given = friends(head_start=HeadStart(Side.BLACK, 1))
    given.remember(Settings.load())
    control(lost_by_white(play(start_game(given), "c7-d6"))).play_again()
    choices = control(resumed()).propose_terms().choices
    friends("Jan", "Ewa").remember_for_own_pair(Settings.load())
    assert Settings.load().friends == given.players
    choices.with_head_start(Side.BLACK, 2).remember_for_own_pair(Settings.load())
    assert Settings.load().friends == seated("Ala", "Olek", head_start=HeadStart(Side.WHITE, 2))
