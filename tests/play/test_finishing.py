"""The called finish and the clocks."""

from unittest.mock import Mock

import pytest

from krgle import IllegalTurnError, Rules
from krgle.opponent.levels import Computer, Level
from krgle.play.timekeeper import AwakeTime
from krgle.records.history import FINISH
from krgle.records.notes import Note
from krgle.records.saved import load_saved
from krgle.rules import Side
from krgle.rules.clock import TimeControl
from krgle.rules.outcome import Ending
from tests.games import game_of
from tests.saves import (
    branch,
    comment,
    control,
    end,
    new_session,
    play,
    resumed,
    saved_names,
    session_of,
)

CLASSIC = Rules("cross")


def test_a_called_finish_gives_ten_moves_past_those_completed_and_the_computer_agrees():
    session = session_of("g3-f4 c7-d6 f4-e5", Computer(Side.BLACK, Level.CASUAL))
    end(session, Ending.FINISH)
    assert session.game.rules == resumed().game.rules == Rules("cross", limit=11, ties="lead")
    with pytest.raises(IllegalTurnError, match="limit already"):
        session.do(FINISH)


def test_undo_withdraws_the_call_when_it_comes_to_it_even_after_a_restart():
    session = session_of("g3-f4")
    end(session, Ending.FINISH)
    play(session, "c7-d6")
    session, seen = resumed(), []
    for _ in range(3):
        session.undo()
        seen.append((session.game.turn_count, session.game.rules.limit))
    assert seen == [(1, 10), (1, None), (0, None)]


def test_undo_withdraws_a_call_that_the_computer_has_since_replied_to():
    session = session_of("g3-f4", Computer(Side.BLACK, Level.CASUAL))
    end(session, Ending.FINISH)
    play(session, "c7-d6").undo()
    assert (session.game.turn_count, session.game.rules) == (1, CLASSIC)


def test_redo_brings_the_call_back_with_the_turns_round_it_even_after_a_restart():
    session = session_of("g3-f4 c7-d6")
    end(session, Ending.FINISH)
    play(session, "f4-e5 a7-b6")
    rules = session.game.rules
    for _ in range(5):
        session.undo()
    session = resumed()
    for _ in range(5):
        session.redo()
    assert (session.game.turn_count, session.game.rules, session.record.other_tags) == (
        4,
        rules,
        (),
    )


def test_calling_the_finish_sets_aside_undone_turns_that_have_a_comment():
    session = session_of("g3-f4 c7-d6")
    comment(session, 2, "mine")
    session.undo()
    end(session, Ending.FINISH)
    notes = [load_saved(name).record.notes for name in saved_names()]
    assert ({2: Note(comment="mine")} in notes, resumed().game.rules.limit) == (True, 10)


def test_a_rematch_and_a_branch_from_before_the_call_have_the_original_rules():
    session = session_of("g3-f4")
    end(session, Ending.FINISH)
    session = resumed()
    end(session, Ending.DRAW)
    assert (control(session).play_again().game.rules, branch(session, 0).game.rules) == (
        CLASSIC,
        CLASSIC,
    )


@pytest.fixture
def timed(wall_clock):
    session = new_session(game_of(), clock=TimeControl(5, 3))
    session.timekeeper.pause(False)
    return session


def times(session):
    return list(session.timekeeper.times_left(session.game.turn_count).values())


def test_the_clock_starts_after_the_first_turn_and_adds_its_seconds(timed, wall_clock):
    wall_clock.now += 1000
    play(timed, "g3-f4")
    wall_clock.now += 8
    assert times(timed) == [303, 292]
    assert "c7-d6 {[%clk 0:04:55]}" in play(timed, "c7-d6").shared_text


def test_resume_undo_and_redo_restore_the_time(timed, wall_clock):
    for turn in ("g3-f4", "c7-d6", "f4-e5"):
        play(timed, turn)
        wall_clock.now += 10
    session = resumed()
    assert times(session) == [296, 293]
    session.undo()
    session.undo()
    assert times(session) == [303, 300]
    session.redo()
    assert times(session) == [303, 293]


def test_a_pause_costs_nothing_and_then_time_runs_out(timed, wall_clock):
    play(timed, "g3-f4").timekeeper.pause(True)
    wall_clock.now += 1000
    timed.timekeeper.pause(False)
    assert not timed.judge_clock()
    wall_clock.now += 300
    assert timed.judge_clock()
    outcome = timed.game.outcome
    assert (timed.game.turn_count, outcome.winner, outcome.reason) == (1, Side.WHITE, "time")


def test_time_asleep_is_not_counted(monkeypatch):
    now = 0.0
    monkeypatch.setattr("krgle.play.timekeeper.Thread", Mock())
    monkeypatch.setattr("krgle.play.timekeeper.time", Mock(monotonic=lambda: now))
    awake, counted = AwakeTime(), []
    for gap in (0.25, 0.25, 3600, 0.25):
        now += gap
        counted.append(awake())
    assert counted == [0.25, 0.5, 0.5, 0.75]
