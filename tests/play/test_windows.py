"""One game in two windows or two files. The result on screen counts, or the screen says not."""

import shutil
from dataclasses import replace
from datetime import timedelta

import pytest

from krgle.play.comment import CommentDraft
from krgle.play.match import start_game
from krgle.play.scores import all_time_score
from krgle.play.session import Session
from krgle.play.settings import Settings
from krgle.records.files import read_file
from krgle.records.played_at import time_stamp
from krgle.records.record import Coached
from krgle.records.saved import games_folder, load_saved
from krgle.rules import Side
from krgle.rules.clock import TimeControl
from krgle.rules.outcome import Ending
from tests.flow import finish_jobs, tally, text
from tests.saves import (
    branch,
    comment,
    control,
    end,
    fill_the_disk,
    friends,
    lost_by_white,
    play,
    resumed,
    saved_names,
    saved_turns,
    store,
)

TIMED = replace(friends(), clock=TimeControl(1))
UNRATED = '[Unrated "yes"]'
BEHIND = "This game has gone on in another window, so here it is practice."


def heading(game):
    return [line.text for line in finish_jobs(game).view().heading]


def opened(name):
    return Session.from_saved(load_saved(name))


def copy_of(session, name="0-copy.krgle"):
    shutil.copy(session.file.path, games_folder() / name)
    return name


@pytest.mark.parametrize("is_read_only", [False, True])
def test_the_window_that_is_behind_goes_on_as_practice_and_says_why(is_read_only):
    path = play(start_game(friends()), "g3-f4").file.path
    if is_read_only:
        path.chmod(0o444)
    first, second = resumed(), control(resumed())
    end(first, Ending.RESIGN, Side.WHITE)
    second.end(Ending.RESIGN, Side.BLACK)
    assert ("Practice: it does not count" in heading(second), BEHIND in text(second)) == (
        True,
        True,
    )
    assert (all_time_score(first.record), second.standings.wins) == ((0, 0, 1), {})
    assert second.propose_terms().question == "Ala picks the next pattern"


@pytest.mark.parametrize("is_copy", [False, True])
def test_a_forgotten_windows_clock_reverses_nothing(wall_clock, is_copy):
    forgotten = control(play(start_game(TIMED), "g3-f4"))
    forgotten.set_paused(False)
    other = opened(copy_of(forgotten.session)) if is_copy else resumed()
    end(other, Ending.RESIGN, Side.WHITE)
    files = saved_names()
    wall_clock.now += 100
    assert (forgotten.tick(), BEHIND in text(forgotten), saved_names()) == (False, True, files)
    forgotten.set_paused(False)
    wall_clock.now += 100
    assert (forgotten.tick(), all_time_score(other.record)) == (True, (0, 0, 1))


def test_a_comment_or_a_name_written_elsewhere_is_taken_in_and_the_game_still_counts():
    session = play(start_game(friends()), "g3-f4")
    comment(resumed(), 1, "hm")
    path = session.file.path
    path.write_text(read_file(path).replace("Olek", "Olaf"), encoding="utf-8", newline="\r\n")
    record = play(session, "c7-d6").record
    assert (record.is_practice, record.black, record.notes[1].comment) == (False, "Olaf", "hm")
    assert saved_turns() == ["g3-f4 c7-d6"]


def test_two_games_begun_from_one_waiting_rematch_count_each():
    control(lost_by_white(start_game(friends()))).play_again()
    for session in [resumed(), resumed()]:
        lost_by_white(session)
    assert tally(session) == "Wins: Olek 1, Ala 2"


@pytest.mark.parametrize("has_id", [True, False])
@pytest.mark.parametrize("how", ["copied", "read-only"])
def test_a_resignation_that_is_taken_back_does_not_count_in_a_file_left_behind(how, has_id):
    tags = '[Pattern "cross"] [White "Ala"] [Black "Olek"]' + ' [GameId "a"]' * has_id
    store("game", f"{tags} g3-f4 0-1")
    session = opened("game.krgle")
    left_behind = copy_of(session) if how == "copied" else "game.krgle"
    (games_folder() / left_behind).chmod(0o444)
    session.undo()
    assert all_time_score(session.record) == (0, 0, 0)
    end(session, Ending.RESIGN, Side.BLACK)
    assert all_time_score(session.record) == (1, 0, 0)
    old, new = control(opened(left_behind)), control(session)
    assert ["Another copy of it counts" in heading(game) for game in (old, new)] == [True, False]
    assert old.standings.wins == {}
    assert old.propose_terms().question == "Olek picks the next pattern"


def test_an_open_copy_says_that_it_does_not_count_only_once_the_board_has_ended_the_game():
    session = play(start_game(friends().with_rules(limit=1)), "g3-f4")
    name = copy_of(session)
    end(session, Ending.DRAW)
    assert heading(control(opened(name))) == []
    session.undo()
    play(session, "c7-d6")
    assert heading(control(opened(name))) == ["Another copy of it counts"]
    play(opened(name), "c7-b6").undo()
    assert all_time_score(session.record) == (0, 1, 0)


def test_an_unfinished_game_with_no_id_does_not_withdraw_one_that_only_began_alike():
    tags = '[Pattern "cross"] [White "Ala"] [Black "Olek"]'
    store("1", f"{tags} g3-f4 c7-d6 0-1")
    store("2", f"{tags} g3-f4")
    assert all_time_score(opened("2.krgle").record) == (0, 0, 1)


@pytest.mark.parametrize(("turn", "kept"), [(0, ["theirs", "mine"]), (1, ["theirs\nmine"])])
def test_a_comment_saved_elsewhere_while_one_is_being_typed_costs_nothing(turn, kept):
    session = play(start_game(friends()), "g3-f4")
    draft = CommentDraft(session, 1)
    comment(resumed(), turn, "theirs")
    for typed in ("mi", "mine"):
        draft.write(typed)
    notes = sorted(resumed().record.notes.items())
    assert ([note.comment for _count, note in notes], len(saved_names())) == (kept, 1)


def test_a_read_only_game_with_no_id_is_not_resumed_once_it_has_been_played_out():
    store("typed", '[Pattern "cross"] g3-f4 c7-d6').chmod(0o444)
    end(play(resumed(), "f4-e5 a7-b6"), Ending.RESIGN)
    assert resumed() is None


@pytest.mark.parametrize(
    "action", ["undo", "redo", "judge_clock", "save_details", "make_sure_saved"]
)
def test_whatever_follows_a_comment_from_elsewhere_keeps_it_and_the_time_used(wall_clock, action):
    session = play(start_game(TIMED), "g3-f4 c7-d6")
    session.undo()
    comment(resumed(), 1, "hm")
    wall_clock.now += 100 if action == "judge_clock" else 10
    session.record.coach = Coached.OFF
    getattr(session, action)()
    (saved,) = map(load_saved, saved_names())
    assert (saved.record.coach, saved.record.notes[1].comment) == (Coached.OFF, "hm")
    assert saved.record.seconds_left == {"judge_clock": 0, "undo": None, "redo": None}.get(
        action, 50
    )


def test_a_comment_that_is_not_saved_yet_is_not_replaced_by_one_from_elsewhere(monkeypatch):
    session = play(start_game(friends()), "g3-f4")
    with monkeypatch.context() as patch:
        fill_the_disk(patch)
        comment(session, 1, "mine")
        assert not session.make_sure_saved()
    comment(resumed(), 1, "theirs")
    session.make_sure_saved()
    comments = [load_saved(name).record.notes[1].comment for name in saved_names()]
    assert sorted(comments) == ["mine", "theirs"]


@pytest.mark.parametrize("is_unsaved", [False, True])
def test_a_forgotten_window_stops_with_its_time_and_keeps_only_what_is_unsaved(
    wall_clock, monkeypatch, is_unsaved
):
    forgotten = play(start_game(TIMED), "g3-f4")
    if is_unsaved:
        with monkeypatch.context() as patch:
            fill_the_disk(patch)
            play(forgotten, "a7-b6")
    play(resumed(), "c7-d6")
    wall_clock.now += 100
    forgotten.judge_clock()
    clock = forgotten.timekeeper
    assert (forgotten.record.is_practice, clock.is_paused, clock.has_run_out) == (True, True, False)
    forgotten.make_sure_saved()
    assert saved_turns() == ["g3-f4 a7-b6", "g3-f4 c7-d6"][0 if is_unsaved else 1 :]


@pytest.mark.parametrize("other", ["practice", "future", "no id", "the game", "another id"])
def test_only_a_later_copy_that_counts_stops_the_clock_of_a_game_that_counts(wall_clock, other):
    tags = '[Pattern "cross"] [Clock "1"]' + ("" if other == "no id" else ' [GameId "a"]')
    store("own", f"{tags} {UNRATED if other == 'the game' else ''} g3-f4")
    session = opened("own.krgle")
    session.timekeeper.pause(False)
    tags = tags.replace('"a"', '"b"') if other == "another id" else tags
    when = "2999-01-01 12:00+00:00" if other == "future" else time_stamp().isoformat()
    store("other", f'{tags} [LastPlayed "{when}"] {UNRATED if other == "practice" else ""} h3-g4')
    wall_clock.now += 100
    assert session.judge_clock()


def test_playing_on_in_an_older_copy_makes_it_the_one_that_counts():
    session = play(start_game(friends()), "g3-f4")
    older = opened(copy_of(session))
    end(session, Ending.RESIGN, Side.WHITE)
    end(older, Ending.RESIGN, Side.BLACK)
    assert all_time_score(session.record) == (1, 0, 0)


def test_a_result_that_is_not_saved_yet_is_not_said_to_be_overruled(monkeypatch):
    session = play(start_game(friends()), "g3-f4")
    fill_the_disk(monkeypatch)
    assert heading(control(end(session, Ending.RESIGN))) == ["Cross, move 1"]


def test_a_game_with_no_id_is_not_overruled_by_another_game():
    tags = '[Pattern "cross"] [White "Ala"] [Black "Olek"]'
    store("1", f"{tags} g3-f4 c7-d6 0-1")
    store("2", f"{tags} h3-g4 a7-b6 1-0")
    assert [heading(control(opened(name))) for name in saved_names()] == [["Cross, move 1"]] * 2


def test_a_file_with_the_same_id_and_other_players_overrules_nothing():
    for year, name, result in [(2001, "Ala", "1-0"), (2002, "Jan", "0-1")]:
        store(year, f'[Pattern "cross"] [GameId "a"] [Date "{year}"] [White "{name}"] {result}')
    assert heading(control(opened("2001.krgle"))) == ["Cross, move 1"]


def test_the_coach_is_saved_beside_a_comment_from_elsewhere():
    game = control(play(start_game(friends()), "g3-f4"))
    comment(resumed(), 1, "hm")
    game.set_coach(Coached.OFF)
    assert (resumed().record.coach, resumed().record.notes[1].comment) == (Coached.OFF, "hm")


def test_a_copy_played_since_the_game_was_opened_stops_its_clock_even_as_practice(wall_clock):
    session = branch(play(start_game(TIMED), "g3-f4"), 1, "c7-d6")
    session.timekeeper.pause(False)
    play(opened(copy_of(session)), "f4-e5")
    wall_clock.now += 100
    assert not session.judge_clock()


def test_a_copy_that_was_later_when_the_game_was_opened_does_not_stop_its_clock(wall_clock):
    session = play(start_game(TIMED), "g3-f4")
    name = copy_of(session)
    play(session, "c7-d6")
    older = opened(name)
    older.timekeeper.pause(False)
    wall_clock.now += 100
    assert older.judge_clock()


@pytest.mark.parametrize("is_reopened", [False, True])
@pytest.mark.parametrize("has_id", [False, True])
def test_an_earlier_save_put_back_over_the_file_has_not_gone_on(is_reopened, has_id):
    path = store("game", '[Pattern "cross"] [White "Ala"]' + ' [GameId "a"]' * has_id + " g3-f4")
    earlier = path.read_bytes()
    session = play(resumed(), "c7-d6")
    session = resumed() if is_reopened else session
    path.write_bytes(earlier)
    assert (play(session, "f4-e5").counts, saved_turns()) == (True, ["g3-f4 c7-d6 f4-e5"])


def test_a_game_that_is_left_is_written_again_over_an_earlier_save():
    session = play(start_game(friends()), "g3-f4")
    earlier = session.file.path.read_bytes()
    comment(session, 1, "hm")
    session.file.path.write_bytes(earlier)
    assert (session.make_sure_saved(), resumed().record.notes[1].comment) == (True, "hm")


@pytest.mark.parametrize(("is_reopened", "kept"), [(False, []), (True, ["g3-f4 a7-b6"])])
def test_an_earlier_save_with_turns_that_the_window_never_saw_is_kept_aside(is_reopened, kept):
    session = play(start_game(friends()), "g3-f4 a7-b6")
    path, earlier = session.file.path, session.file.path.read_bytes()
    session.undo()
    play(session, "c7-d6")
    session = resumed() if is_reopened else session
    path.write_bytes(earlier)
    end(session, Ending.RESIGN, Side.BLACK)
    assert (saved_turns(), resumed()) == ([*kept, "g3-f4 c7-d6"], None)
    assert all_time_score(session.record) == (1, 0, 0)


@pytest.mark.parametrize(
    ("earlier", "files", "counts"),
    [
        ('[GameId "a"] g3-f4 {ours}', 1, True),
        ('[GameId "a"] g3-f4 {theirs}', 2, True),
        ('[GameId "a"] [White "Ola"] g3-f4', 2, True),
        ('[GameId "a"] g3-f4 a7-b6 f4-e5 b6-a5', 2, False),
        ('[GameId "b"] g3-f4', 2, False),
    ],
    ids=["nothing new", "a comment", "a name", "an ending that stands", "another game"],
)
def test_nothing_is_lost_of_an_older_file_put_over_the_game(earlier, files, counts):
    tags = '[Pattern "cross"] [Limit "2"]'
    path = store("game", f'{tags} [GameId "a"] g3-f4 {{ours}}')
    session = play(resumed(), "c7-d6")
    path.write_text(f"{tags} {earlier}")
    assert (play(session, "f4-e5").counts, len(saved_names())) == (counts, files)


def test_another_game_with_no_id_put_over_one_with_none_stays_as_it_is():
    path = store("game", '[Pattern "cross"] g3-f4')
    session = play(resumed(), "c7-d6")
    path.write_text(other := '[Pattern "cross"] h3-g4')
    play(session, "f4-e5")
    assert path.read_text() == other


def test_a_finished_games_comment_outlasts_an_earlier_save_put_back():
    session = play(start_game(friends().with_rules(limit=1)), "g3-f4 c7-d6")
    earlier = session.file.path.read_bytes()
    comment(session, 1, "hm")
    session.file.path.write_bytes(earlier)
    session.make_sure_saved()
    assert opened(session.file.name).record.notes[1].comment == "hm"


def test_a_comment_in_practice_that_has_split_off_does_not_set_it_aside():
    behind = play(start_game(friends()), "g3-f4")
    end(resumed(), Ending.DRAW)
    comment(play(behind, "c7-d6"), 1, "hm")
    assert resumed().file.path == behind.file.path


def test_another_game_put_over_the_file_is_not_written_over():
    session = play(start_game(friends()), "g3-f4")
    session.file.path.write_text('[Pattern "ring"] h3-g4')
    play(session, "c7-d6")
    assert saved_turns() == ["g3-f4 c7-d6", "h3-g4"]


@pytest.mark.parametrize("seconds", [60, 3600, 400 * 86400])
@pytest.mark.parametrize("ending", ["resignation", "time"])
def test_a_later_save_counts_over_a_copy_though_the_clock_has_gone_back(
    wall_clock, system_clock, seconds, ending
):
    copy_of(play(start_game(TIMED), "g3-f4"))
    system_clock.offset -= seconds
    game = control(opened(min(saved_names(), key=len)))
    game.set_paused(False)
    wall_clock.now += 100 * (ending == "time")
    game.end(Ending.RESIGN, Side.BLACK)
    assert (game.game.outcome.reason, all_time_score(game.record)) == (ending, (1, 0, 0))


def test_taking_back_an_ending_in_a_stale_copy_overrules_nothing():
    session = lost_by_white(start_game(friends()))
    name = copy_of(session)
    session.undo()
    end(play(session, "c7-d6"), Ending.RESIGN, Side.BLACK)
    opened(name).undo()
    assert (all_time_score(session.record), resumed()) == ((1, 0, 0), None)


def test_a_resignation_that_is_taken_back_does_not_count_in_a_copy_with_a_comment():
    session = lost_by_white(start_game(friends()))
    copy = opened(copy_of(session))
    for typed in ("h", "hm"):
        comment(copy, 1, typed)
    session.undo()
    assert all_time_score(session.record) == (0, 0, 0)


def test_a_comment_in_a_copy_does_not_stop_the_clock_of_the_game(wall_clock):
    session = play(start_game(TIMED), "g3-f4")
    comment(opened(copy_of(session)), 1, "hm")
    wall_clock.now += 100
    assert (session.judge_clock(), session.counts) == (True, True)


def test_new_terms_in_a_window_that_is_behind_leave_the_game_alone():
    play(start_game(friends()), "g3-f4").undo()
    behind, session = control(resumed()), lost_by_white(resumed())
    behind.accept_terms(friends().with_rules(pattern="ring"), Settings.load())
    assert all_time_score(session.record) == (0, 0, 1)


def test_a_file_from_a_machine_whose_clock_is_ahead_has_not_gone_on_without_itself():
    soon = (time_stamp() + timedelta(seconds=30)).isoformat()
    store("own", f'[Pattern "cross"] [GameId "a"] [LastPlayed "{soon}"] g3-f4').chmod(0o444)
    assert not play(resumed(), "c7-d6").record.is_practice
