import pytest

from krgle import IllegalTurnError
from krgle.opponent.levels import Computer, Level
from krgle.play.comment import CommentDraft
from krgle.play.controllers.study import StudyController
from krgle.play.player import is_persons_turn
from krgle.play.resume import latest_unfinished
from krgle.play.session import Session
from krgle.records.history import FINISH
from krgle.records.reader import read_record
from krgle.records.saved import load_saved
from krgle.records.writer import write_record
from krgle.rules import Side
from krgle.rules.clock import TimeControl
from krgle.rules.outcome import Ending
from tests.flow import tally
from tests.games import WHITE_STUCK, game_of
from tests.saves import (
    branch,
    comment,
    control,
    end,
    fill_the_disk,
    new_session,
    play,
    resumed,
    saved_names,
    saved_turns,
    session_of,
    store,
)

COMPUTER = Computer(Side.BLACK, Level.STRONG)


def turns(session):
    return " ".join(map(str, session.game.turns))


def test_forced_passes_are_made_and_undone_without_asking():
    session = session_of("a9-b8", start=WHITE_STUCK)
    assert turns(session) == "pass a9-b8 pass"
    session.undo()
    assert turns(session) == "pass"
    with pytest.raises(IllegalTurnError, match="no turn to undo"):
        session.undo()


def test_redo_lasts_until_another_turn_is_made():
    session = session_of("g3-f4 c7-d6")
    session.undo()
    session.undo()
    session.redo()
    assert turns(session) == "g3-f4"
    play(session, "c7-b6")
    with pytest.raises(IllegalTurnError, match="no turn to redo"):
        session.redo()


def test_undo_takes_back_the_computers_reply_with_the_players_turn():
    session = session_of("g3-f4 c7-d6 f4-e5 d6-c5", COMPUTER)
    session.undo()
    assert turns(session) == "g3-f4 c7-d6"


def test_a_saved_game_resumes_with_the_same_opponent():
    session_of("g3-f4", COMPUTER)
    session = latest_unfinished().session
    assert (session.record.computer, is_persons_turn(session.record)) == (COMPUTER, False)


def test_another_programs_computer_tag_means_two_people():
    record = read_record('[Pattern "cross"] [Computer "Deep Blue"]')
    assert (record.computer, '[Computer "Deep Blue"]' in write_record(record)) == (None, True)


def test_against_the_computer_it_is_always_the_person_who_resigns():
    session = session_of("g3-f4", COMPUTER)
    end(session, Ending.RESIGN)
    assert session.game.outcome.winner is Side.BLACK


@pytest.mark.parametrize(
    ("played", "ending"),
    [("g3-h4 c7-d6 h4-g5 d6-e5", Ending.DRAW), ("g3-f4 c7-d6 f4-e5", Ending.COUNT)],
)
def test_the_computer_does_not_agree_to_its_own_loss(played, ending):
    game = control(session_of(played, COMPUTER))
    game.end(ending, Side.WHITE)
    assert ("declines" in game.notice.text, game.game.outcome) == (True, None)


def test_a_rematch_swaps_sides_and_the_tally_follows_the_players():
    session = new_session(game_of(), "Ala", "Ola")
    for ending in (Ending.RESIGN, Ending.DRAW, Ending.RESIGN):
        end(session, ending)
        session = control(session).play_again()
    assert (session.record.white, session.record.black) == ("Ola", "Ala")
    assert tally(session) == "Wins: Ola 2, Ala 0, 1 draw"


def test_playing_on_from_an_earlier_turn_leaves_the_original():
    play(branch(session_of("g3-f4 c7-d6 f4-e5"), 1), "c7-b6")
    assert saved_turns() == ["g3-f4 c7-b6", "g3-f4 c7-d6 f4-e5"]


def test_undo_that_would_only_take_back_the_computers_opening_changes_nothing():
    session = session_of("g3-f4", Computer(Side.WHITE, Level.STRONG))
    with pytest.raises(IllegalTurnError):
        session.undo()
    assert turns(session) == "g3-f4"


def test_redo_brings_back_the_computers_reply():
    session = session_of("g3-f4 c7-d6", COMPUTER)
    session.undo()
    session.redo()
    assert turns(session) == "g3-f4 c7-d6"


def test_only_a_turn_earns_time_and_redo_brings_back_what_was_left(wall_clock):
    session = play(new_session(game_of(), clock=TimeControl(1, 5)), "g3-f4")
    wall_clock.now += 20
    play(session, "c7-d6").do(FINISH)
    for change in (session.undo, session.undo, session.redo):
        change()
    assert list(session.timekeeper.times_left(2).values()) == [65, 45]


def test_making_an_undone_turn_again_sets_no_line_aside():
    session = session_of("g3-f4 c7-d6")
    comment(session, 2, "hm")
    session.undo()
    play(session, "c7-d6")
    assert saved_turns() == ["g3-f4 c7-d6"]


def test_a_line_that_was_lost_on_time_is_not_kept_twice(wall_clock):
    session = play(new_session(game_of(), clock=TimeControl(1)), "g3-f4 c7-d6")
    comment(session, 2, "hm")
    wall_clock.now += 100
    session.judge_clock()
    session.undo()
    session.undo()
    play(session, "c7-b6")
    assert saved_turns() == ["g3-f4 c7-b6", "g3-f4 c7-d6"]


@pytest.mark.parametrize(
    "other",
    ['[GameId "b"] g3-f4 c7-d6', '[White "Jan"] g3-f4 c7-d6', "g3-g4"],
    ids=["another game", "other players", "damaged"],
)
def test_practice_that_ends_like_another_game_stays_practice(other):
    tags = '[Pattern "cross"] [Limit "1"]'
    store("other", f"{tags} {other}")
    store("own", f'{tags} [Unrated "yes"] g3-f4')
    session = play(Session.from_saved(load_saved("own.krgle")), "c7-d6")
    assert (session.record.is_practice, session.file.path.stem) == (True, "own")


def test_practice_returns_to_the_earliest_file_with_its_ending_and_a_real_game_to_none():
    tags = '[Pattern "cross"] [Limit "1"] [GameId "a"]'
    for name in ("2001", "2002"):
        store(name, f'{tags} [Date "{name}"] g3-f4 c7-d6')
    store("practice", f'{tags} [Unrated "yes"] g3-f4')
    store("real", f"{tags} g3-f4")
    sessions = (Session.from_saved(load_saved(f"{name}.krgle")) for name in ("practice", "real"))
    assert [play(session, "c7-d6").file.path.stem for session in sessions] == ["2001", "real"]


def test_undone_turns_are_exported_only_if_they_are_not_saved(monkeypatch):
    session = session_of("g3-f4 c7-d6 f4-e5")
    session.undo()
    assert "f4-e5" not in session.shared_text
    fill_the_disk(monkeypatch)
    session.undo()
    assert "f4-e5" in session.shared_text


def test_playing_on_from_the_end_of_a_game_is_refused():
    assert branch(session_of("g3-f4 c7-d6", limit=1), 2) is None


def test_leaving_saves_the_time_used(wall_clock):
    game = control(play(new_session(game_of(), clock=TimeControl(1)), "g3-f4"))
    wall_clock.now += 15
    assert (game.question_before_leaving(), resumed().record.seconds_left) == ("", 45)


def test_an_opened_file_is_known_so_that_it_can_take_a_comment(tmp_path):
    session = Session.imported(read_record('[Pattern "cross"]'), tmp_path / "theirs.krgle")
    assert "theirs.krgle" in CommentDraft(session, 0).question


def test_a_kept_line_is_saved_after_the_computers_reply_that_it_holds():
    study = StudyController(session_of("g3-f4 c7-d6", COMPUTER), 0)
    study.paste("h3-g4 a7-b6")
    study.look_by(-1)
    study.play_on()
    assert saved_turns() == ["g3-f4 c7-d6", "h3-g4 a7-b6"]


def test_practice_that_cannot_be_saved_does_not_leave_its_file(monkeypatch):
    session = session_of("g3-f4 c7-d6", limit=1)
    session.undo()
    comment(session, 1, "hm")
    fill_the_disk(monkeypatch)
    session.redo()
    assert (session.record.is_practice, len(saved_names())) == (True, 2)
