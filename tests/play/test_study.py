"""Looking through a game, asked of its controller."""

import re

import pytest

from krgle.analysis.faults import Fault, Finding
from krgle.analysis.story import Story
from krgle.play.controllers.review import ReviewController
from krgle.play.scene import Mark
from krgle.play.session import Session
from krgle.records.files import read_file
from krgle.records.reader import read_record
from krgle.records.saved import load_saved
from krgle.rules import Side, Turn
from tests.flow import finish_jobs, playing, text
from tests.games import MISSED_WIN, won_game
from tests.saves import FAULTS, comment, record_of, resumed, session_of
from tests.verdicts import lost_by_white, verdict_of

GAME = "g3-f4 c7-d6 f4-e5"


def turns(study):
    return " ".join(map(str, study.game.turns))


def reviewed_with(game, verdicts):
    study = ReviewController(Session.imported(record_of(game)), 0)
    study.review()
    study.jobs.clear()
    study.story = Story.of(game, verdicts)
    return study


def at_turning_point(record):
    study = ReviewController(Session.imported(read_record(record)), 0)
    study.review()
    study.review()
    return finish_jobs(study)


def test_the_first_turning_point_is_the_decisive_one_even_if_asked_for_early():
    study = at_turning_point(read_file(FAULTS / "double-capture.krgle"))
    assert text(study).startswith("Move 12: Ania plays g5-h6 here.")
    assert study.turn_told == study.listed_record.game.turn_count == 23


def test_nothing_gives_the_answer_away_until_it_is_asked_for():
    noted = MISSED_WIN.replace("1. i4-h5", "{g7-f6!} 1. i4-h5 {g7-f6 won [%review g7-f6]}")
    study = at_turning_point(noted)
    marks = study.view().scene.marks.values()
    assert ("g7-f6" in text(study) + study.comment, set(marks)) == (False, {Mark.HARMFUL})
    study.look_by(1)
    assert "g7-f6" not in text(study) + study.comment
    study.show_best_turn()
    assert ("g7-f6" in text(study), study.comment) == (True, "g7-f6 won")
    assert Mark.SUGGESTED in study.view().scene.marks.values()


def test_watching_plays_out_the_expected_line_and_then_the_better_one():
    study = at_turning_point(read_file(FAULTS / "double-capture.krgle"))
    point = study.turning_point
    for line in (point.finding.line, point.finding.better_line):
        study.watch()
        assert tuple(finish_jobs(study).game.turns[point.index :]) == line
    assert study.study.scratch_lines == []
    for ask_again in (study.back, study.show_best_turn):
        ask_again()
        assert [it.text[:7] for it in finish_jobs(study).view().lines] == ["Move 12", "Better "]


@pytest.mark.parametrize(
    "leave", [lambda it: it.look_at(0), lambda it: it.look_at(None), ReviewController.back]
)
def test_a_scratch_line_stays_within_reach_even_from_a_later_study(leave):
    game = playing(GAME)
    study = ReviewController(game.session, 1, scratch_lines=game.scratch_lines)
    study.paste("a7-b6 f4-g5")
    leave(study)
    for each in (study, ReviewController(game.session, 2, scratch_lines=game.scratch_lines)):
        each.return_to_line()
        assert (turns(each), each.study.on_view) == ("g3-f4 a7-b6 f4-g5", 1)


def test_stepping_on_undoes_stepping_back_in_a_line_and_a_fork_keeps_both():
    study = ReviewController(playing(GAME).session, 1)
    study.paste("a7-b6 f4-g5")
    for by in (-1, -1, 1, 1):
        study.look_by(by)
    assert turns(study) == "g3-f4 a7-b6 f4-g5"
    study.look_by(-1)
    study.enter("f4-e3")
    study.return_to_line()
    assert turns(study) == "g3-f4 a7-b6 f4-g5"


def test_esc_leaves_a_study_after_the_best_turn_but_not_after_a_refusal():
    study = ReviewController(playing("g3-f4 c7-d6").session, 1)
    study.enter("c7-c6")
    study.back()
    assert not study.is_closed
    study.show_best_turn()
    finish_jobs(study).back()
    assert study.is_closed


@pytest.mark.parametrize(("computer", "rival"), [("", "black casual"), ("black strong",) * 2])
def test_a_second_try_is_played_on_against_the_level_of_the_game(computer, rival):
    study = at_turning_point(f'[Computer "{computer}"] {MISSED_WIN}')
    assert str(study.play_on().record.computer) == rival


def test_a_line_that_is_stepped_back_is_kept_whole_and_can_be_redone():
    study = ReviewController(session_of("g3-f4 c7-d6"), 1)
    study.paste("a7-b6 f4-e5 b6-c5")
    for _ in range(3):
        study.look_by(-1)
    study.play_on()
    kept = resumed()
    for _ in range(3):
        kept.redo()
    assert (turns(kept), study.question_before_leaving()) == ("g3-f4 a7-b6 f4-e5 b6-c5", "")


def test_a_line_is_asked_about_when_it_goes_out_of_reach_and_not_before():
    game = playing(GAME)
    looking_back = ReviewController(game.session, 1, scratch_lines=game.scratch_lines)
    on_its_own = ReviewController(game.session, 1)
    for study in (looking_back, on_its_own):
        study.enter("a7-b6")
    assert looking_back.question_before_closing() == ""
    assert "scratch line" in game.question_before_leaving() == on_its_own.question_before_closing()


def test_the_tour_begins_with_the_moves_that_the_summary_names():
    game, verdicts = lost_by_white([20, 20, 50, 46, 46, 38, 38, 30, 30, 21, 21, 13])
    study = reviewed_with(game, verdicts)
    assert "between moves 3 and 6" in text(study)
    visited = []
    for _ in range(3):
        study.review()
        visited.append((study.game.turn_count, "between moves 3 and 6" in text(study)))
    assert visited == [(4, True), (1, False), (4, True)]


def test_a_calm_game_is_said_to_be_so_once():
    game = session_of(GAME).game
    study = reviewed_with(game, map(verdict_of, range(3)))
    for _ in range(2):
        assert text(study).count("No single turn stands out.") == 1
        study.look_by(1)
        study.review()


def test_reading_the_answer_and_then_playing_on_meets_the_computer():
    study = at_turning_point(MISSED_WIN)
    study.show_best_turn()
    assert str(study.play_on().record.computer) == "black casual"


@pytest.mark.parametrize("steps", [1, 2])
def test_stepping_on_from_the_answer_and_then_playing_on_meets_the_computer(steps):
    study = at_turning_point(MISSED_WIN)
    study.show_best_turn()
    for _ in range(steps):
        study.look_by(1)
    assert str(study.play_on().record.computer) == "black casual"


def test_the_summary_stands_under_the_position_that_it_speaks_of():
    game = session_of(GAME).game
    study = reviewed_with(game, map(verdict_of, range(3)))
    assert (study.view().scene.position, "on the board" in text(study)) == (game.position, True)


@pytest.mark.parametrize(
    ("chances", "told"), [(0.8, "80% for White"), (1, "g3-f4. On a count: 100%")]
)
def test_the_best_turn_comes_with_the_chances_that_the_graph_shows(shallow, chances, told):
    game = session_of(GAME).game
    study = reviewed_with(game, [verdict_of(index, chances, chances) for index in range(3)])
    study.look_at(0)
    study.show_best_turn()
    assert told in text(finish_jobs(study))


def test_no_time_is_used_in_a_record_that_was_only_opened(wall_clock):
    record = read_record('[Pattern "cross"] [Clock "1"] g3-f4 {[%clk 0:00:50]}')
    session = Session.imported(record)
    comment(session, 1, "hm")
    session.timekeeper.pause(False)
    wall_clock.now += 10
    session.make_sure_saved()
    assert load_saved(session.file.name).record.seconds_left is None


def test_a_line_that_is_played_out_ends_by_saying_what_it_came_to():
    study = at_turning_point(read_file(FAULTS / "bare-verdict.krgle"))
    for _ in range(2):
        study.watch()
        assert "The line ends" not in text(study)
        end = finish_jobs(study).game
        white, black = (end.rules.points(end.position, side) for side in Side)
        said = "wins" if end.outcome else f"The line ends at White {white}, Black {black}"
        assert said in text(study)
        assert ("do not prove" in text(study)) == (not study.is_other_line_next)


def test_the_best_turn_and_a_better_one_each_say_whose_they_are():
    game = session_of(GAME).game
    verdicts = [verdict_of(0)._replace(better=Turn.read("h3-g4")), verdict_of(1), verdict_of(2)]
    study = reviewed_with(game, verdicts)
    study.look_at(1)
    study.show_best_turn()
    assert re.search("Best for Black: .* Better for White was h3-g4", text(finish_jobs(study)))


def test_the_line_that_a_reason_is_about_is_watched_first():
    game = session_of(GAME).game
    lines = {"line": (game.turns[0],), "better_line": (Turn.read("h3-g4"),)}
    finding = Finding(Fault.MISSES_GROUND, **lines)
    study = reviewed_with(game, [verdict_of(0, loss=0.2)._replace(finding=finding)])
    study.review()
    for turn in ("h3-g4", "g3-f4", "h3-g4"):
        study.watch()
        assert turns(finish_jobs(study)) == turn


def test_at_the_end_there_is_no_best_turn():
    study = ReviewController(Session.imported(record_of(won_game())), won_game().turn_count)
    study.show_best_turn()
    assert (study.notice.text, study.jobs) == (
        "The game is over here, so there is no best turn.",
        {},
    )
