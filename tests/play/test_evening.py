"""The coach's teaching, head starts, clocks that are left, and scores over many games."""

import pytest

from krgle.analysis.walkover import is_walkover
from krgle.opponent.levels import Computer, Level
from krgle.play.match import start_game
from krgle.play.new_game import NewGame
from krgle.play.scene import Mark
from krgle.play.session import Session
from krgle.play.settings import Settings
from krgle.records.files import read_file
from krgle.records.reader import read_record
from krgle.rules import PUBLISHED, START, Pattern, Rules, Side
from krgle.rules.clock import TimeControl
from krgle.rules.head_start import HeadStart
from krgle.rules.outcome import Ending
from krgle.rules.squares import parse_square
from tests.flow import finish_jobs, playing, tally, text
from tests.games import DIAGONAL_IN_ONE, ONE_CAPTIVE, game_of
from tests.saves import (
    FAULTS,
    control,
    cut_short,
    end,
    new_session,
    play,
    remember,
    resumed,
    saved_turns,
)


def double_capture(turn_count):
    return control(
        Session(cut_short(read_record(read_file(FAULTS / "double-capture.krgle")), turn_count))
    )


def test_a_warning_names_the_step_and_shows_it():
    game = double_capture(22)
    assert "Watch out, Ania: b4-c3 would capture your d4 and e5." in text(game)
    marks = {"b4": Mark.HARMFUL, "c3": Mark.HARMFUL, "d4": Mark.CAPTIVE, "e5": Mark.CAPTIVE}
    assert game.view().scene.marks == {parse_square(name): it for name, it in marks.items()}


def test_the_coach_does_not_ask_to_stop_what_cannot_be_stopped():
    assert "Marek wins next turn, whatever you play." in text(double_capture(32))


def test_a_win_is_announced_and_not_given_away():
    game = playing(pattern="diagonal", start=DIAGONAL_IN_ONE)
    assert ("can win" in text(game), "f6" in text(game), game.view().scene.marks) == (
        True,
        False,
        {},
    )


def test_only_the_first_capture_on_offer_is_explained():
    game = playing(start=ONE_CAPTIVE)
    assert "g3-f4 shuts e5 in" in text(game)
    game.paste("i4-h5 a6-b5")
    assert "shuts" not in text(game)


def test_the_finish_is_offered_after_ten_moves_in_which_nothing_happens():
    aimless = "g3-h4 c7-b6 h4-i5 b6-a5 i5-h6 a5-b4 h6-i7 b4-a3 i7-h8 a3-b2 "
    aimless += "h8-g9 b2-c1 g9-f8 c1-d2 f8-g7 d2-c3 g1-f2 c9-d8 f2-e1"
    game = playing(aimless)
    assert "finish" not in text(game)
    game.enter("d8-e9")
    assert ("finish" in text(game), game.endings[0][0]) == (True, Ending.FINISH)
    game.enter("g7-f6")
    game.enter("c3-d4")
    game.enter("f6-e5")
    assert "finish" not in text(game)


def with_head_start(steps, pattern="cross", computer=None):
    names = "Ania", "Marek"
    return control(
        new_session(game_of(pattern=pattern), *names, computer, None, HeadStart.parse(steps))
    )


def test_a_head_start_is_made_before_white_moves_and_follows_its_player_after_a_resume():
    game = with_head_start("black:2")
    game.paste("c7-b6")
    game.undo()
    game.paste("c7-d6 d6-e5 g3-f4")
    assert (str(game.game.start), saved_turns()) == (
        "bbb6/bbb6/bb7/9/4b4/9/6www/6www/6www w",
        ["g3-f4"],
    )
    session = resumed()
    end(session, Ending.DRAW)
    rematch = control(session).rematch()
    assert (
        session.record.format,
        rematch.record.white,
        rematch.record.history.free_steps_left,
    ) == (1, "Marek", 2)
    assert rematch.game.position == START


def test_a_head_start_that_was_left_half_made_goes_on_after_a_resume():
    with_head_start("black:3").paste("c7-d6 d6-e5")
    game = control(resumed())
    assert game.session.record.history.free_steps_left == 1
    game.paste("a7-b6")
    session = resumed()
    assert (session.record.history.free_steps_left, str(session.game.position)) == (
        0,
        "bbb6/bbb6/1b7/1b7/4b4/9/6www/6www/6www w",
    )


def test_a_step_of_a_head_start_may_not_complete_a_pattern():
    game = with_head_start("white:2", "---/-o-/---")
    game.paste("g3-f4 f4-e5")
    assert ("may not complete" in text(game), game.session.record.history.free_steps_left) == (
        True,
        1,
    )


@pytest.mark.parametrize("pattern", ["cross", "---/---/o--"])
def test_the_computer_makes_its_own_head_start(pattern):
    game = finish_jobs(with_head_start("black:6", pattern, Computer(Side.BLACK, Level.CASUAL)))
    start = game.game.position
    assert (game.session.record.history.free_steps_left, start.to_move, start.white) == (
        0,
        Side.WHITE,
        START.white,
    )
    assert start.black != START.black


def test_a_clock_and_a_head_start_are_remembered():
    chosen = {"clock": TimeControl(5, 3), "head_start": HeadStart(Side.BLACK, 4)}
    remember(**chosen)
    assert Settings.load() == Settings(**chosen)


def test_leaving_keeps_the_time_used_and_coming_back_is_paused(wall_clock):
    game = playing(clock=TimeControl(1))
    game.enter("g3-f4")
    wall_clock.now += 45
    game.session.make_sure_saved()
    game = control(resumed())
    wall_clock.now += 100
    white, black = game.view().cards
    assert (black.seconds, black.is_short_of_time, white.is_short_of_time) == (15, True, False)
    game.enter("c7-d6")
    assert "TimeLeft" not in game.session.shared_text


def lost_by_white(white, black, **setup):
    session = play(new_session(game_of(**setup), white, black), "g3-h4")
    end(session, Ending.RESIGN, Side.WHITE)
    return session


@pytest.mark.parametrize(
    ("names", "wins"),
    [
        (("Ala", "Ola"), "Wins: Ala 0, Ola 1"),
        (("ola", "Ala"), "Wins: Ala 0, ola 1"),
        (("Ala", "Jan"), ""),
    ],
)
def test_the_tally_lasts_as_long_as_the_same_two_play(names, wins):
    lost_by_white("Ala", "Ola")
    assert tally(start_game(NewGame(Rules("ring"), *names), Settings())) == wins


def test_the_loser_picks_the_next_pattern():
    game = control(lost_by_white("Ala", "Ola"))
    rematch = game.rematch(pattern=PUBLISHED[2])
    assert (game.pattern_picker, rematch.game.rules.pattern, tally(rematch)) == (
        "white",
        PUBLISHED[2],
        "Wins: Ala 0, Ola 1",
    )


def test_named_friends_see_their_score_over_all_their_games_from_the_usual_start():
    for names in [("Ala", "Ola"), ("OLA", "Ala"), ("Ala", "Jan")]:
        lost_by_white(*names)
    lost_by_white("Ala", "Ola", start=ONE_CAPTIVE)
    game = finish_jobs(control(lost_by_white("Ala", "Ola")))
    assert "All your games: Ala 1, Ola 2." in text(game)


def test_only_a_pattern_that_white_walks_to_is_a_walkover():
    patterns = [Pattern.parse("---/-o-/---"), Pattern.parse("o--/---/---"), *PUBLISHED]
    assert [it for it in patterns if is_walkover(it)] == patterns[:1]


def test_a_win_that_captures_is_not_given_away_by_the_lesson_on_capturing():
    game = playing(pattern="o--/---/--o", start=ONE_CAPTIVE)
    assert ("can win" in text(game), "f4" in text(game)) == (True, False)
