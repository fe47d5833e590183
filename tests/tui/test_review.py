"""Review, study and setting up."""

import os

import pytest
from textual import events

from krgle.analysis.review import Grade
from krgle.play.destination import Page
from krgle.play.scene import Mark
from krgle.play.session import Session
from krgle.records.files import read_file
from krgle.records.reader import read_record
from krgle.records.saved import load_saved
from krgle.rules import START
from krgle.tui.drawing.graph import Graph
from krgle.tui.drawing.look import Colours, Look
from tests.games import MISSED_WIN, NOW_OR_NEVER, game_of, squares
from tests.saves import saved_names, saved_turns, store
from tests.tui.player import playing, running


def opened(tmp_path, text=MISSED_WIN):
    (path := tmp_path / "theirs.krgle").write_text(text)
    return Session.imported(read_record(text), path)


async def test_the_ending_shows_no_review_until_asked_and_then_one_key_does():
    async with playing("i4-h5 e7-f8", pattern="diagonal", start=NOW_OR_NEVER) as player:
        await player.type("g7f6")
        assert ("??" in player.text, "Review: what" in player.text) == (False, True)
        await player.type("l")
        await player.see("Press l for")
        await player.type("llt")
        assert "i4-h5 missed a win in one." in player.text
        assert player.marked(Mark.SUGGESTED) == squares("g7 f6")
        await player.press("escape")
        assert "White wins: diagonal completed" in player.text


async def test_trying_again_hides_the_answer_judges_each_try_and_leads_to_the_computer():
    path = store("missed", MISSED_WIN)
    async with running(Page.SAVED_GAMES) as player:
        await player.type("l")
        await player.see("Press l for")
        await player.type("ll")
        assert "Turning point 1 of 1." in player.text
        await player.type("y")
        assert ("g7-f6" in player.text, player.marked(Mark.SUGGESTED)) == (False, 0)
        await player.press(*"g7g6", "escape", *"g7f6")
        await player.see("Yes: g7-f6 is better.")
        await player.type("ug7h8")
        await player.see("No: ")
        await player.type("p")
        assert str(player.session.record.computer) == "black casual"
    assert read_file(path) == MISSED_WIN


async def test_a_click_on_the_graph_goes_to_that_turn_and_a_calm_game_says_so(tmp_path):
    async with running(opened(tmp_path, '[Pattern "cross"] g3-f4 c7-d6')) as player:
        await player.type("l")
        await player.see("No single turn stands out.")
        graph = player.app.screen.query_one("ChancesGraph").region
        player.send_click(graph.right - 1, graph.y)
        await player.see("Black steps c7-d6.")
        assert "Chances: " in player.text


async def test_a_scratch_line_changes_nothing_until_it_is_kept_as_a_game_of_its_own():
    store("game", game_of("g3-f4 c7-d6 f4-e5"))
    async with running(Page.SAVED_GAMES) as player:
        await player.press("enter", "home", "right", *"c7b6f4g5", "t")
        await player.see("Best for ")
        await player.press("escape")
        assert (saved_turns(), "White steps g3-f4." in player.text) == (["g3-f4 c7-d6 f4-e5"], True)
        await player.type("a7b6f4g5upy")
    assert saved_turns() == ["g3-f4 a7-b6", "g3-f4 c7-d6 f4-e5"]


@pytest.mark.parametrize(("answer", "copies"), [("y", 0), ("n", 1)])
async def test_a_comment_is_written_into_an_opened_file_only_with_leave(tmp_path, answer, copies):
    session = opened(tmp_path, '[Pattern "cross"] g3-f4 {x[/] so far} c7-d6')
    async with running(session) as player:
        await player.press("right")
        assert "x[/] so far" in player.text
        await player.press(*";, {good}", "enter")
        assert "good" not in read_file(session.source.path)
        await player.type(answer)
    kept = (
        load_saved(saved_names()[0]).record
        if copies
        else read_record(read_file(session.source.path))
    )
    assert (kept.notes[1].comment, len(saved_names())) == ("x[/] so far, {good}", copies)
    assert ("good" in read_file(session.source.path)) is not bool(copies)


async def test_a_comment_on_a_finished_game_goes_into_its_own_file():
    async with playing("g3-f4") as player:
        await player.press(*"o4y[;hm", "enter", *";!", "enter")
    (name,) = saved_names()
    assert load_saved(name).record.notes[0].comment == "hm!"


async def test_a_comment_being_typed_survives_ctrl_c_and_one_that_is_cancelled_does_not():
    async with playing("g3-f4") as player:
        await player.press(*"[;no", "escape", *";yes")
        player.app.action_interrupt()
    assert load_saved(saved_names()[0]).record.notes[0].comment == "yes"


async def test_a_file_that_was_edited_since_it_was_opened_is_not_written_over(tmp_path):
    session = opened(tmp_path)
    async with running(session) as player:
        os.utime(session.source.path, (1, 1))
        await player.press(*";hm", "enter", "y")
        assert "has changed since" in player.text
    assert (read_file(session.source.path), len(saved_names())) == (MISSED_WIN, 1)


async def test_a_position_is_set_up_by_moving_stones_on_their_shades():
    async with running() as player:
        await player.type("pg3e4")
        assert "keeps its shade" in player.text
        await player.type("e5c7d6tp")
        assert str(player.session.game.position) == "bbb6/bbb6/bb7/3b5/4w4/9/7ww/6www/6www b"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("bbb6/bbb6/bbb6/9/9/9/6www/6www/7ww w", "five stones on dark"),
        ("bbbbb4/b8/b8/b4w3/b3w4/3w4w/9/8w/5wwww b", "already won"),
        ('[Pattern "cross"]\r1. g3-g4', "pasted:2: a step is diagonal"),
    ],
)
async def test_what_is_wrong_with_a_paste_is_said(text, words):
    async with running() as player:
        await player.type("p")
        player.app.post_message(events.Paste(text))
        await player.see(words)


async def test_a_pasted_record_can_be_studied_from_its_start():
    async with running() as player:
        await player.type("p")
        player.app.post_message(events.Paste('[Pattern "ring"]\r1. g3-f4 c7-d6'))
        await player.press("s", "home")
        assert (player.scene.position, "Ring" in player.text) == (START, True)
        await player.press("escape")
        assert "Set up a position" in player.text


async def test_a_comment_that_is_cancelled_leaves_no_copy_of_an_opened_file(tmp_path):
    async with running(opened(tmp_path)) as player:
        await player.press(*";hm")
        assert len(saved_names()) == 1
        await player.press("escape")
        assert saved_names() == []


async def test_an_unsaved_comment_in_a_study_from_set_up_is_asked_about(home):
    home.write_text("a file where the folder should be")
    async with running() as player:
        await player.press(*"ps;hm", "enter", "escape")
        assert "could not be saved" in player.dialog
        assert "{hm}" in player.session.file.unsaved[0]


async def test_keeping_a_scratch_line_that_cannot_be_saved_warns(home):
    home.write_text("a file where the folder should be")
    async with running() as player:
        await player.type("psg3f4p")
        await player.see("The game is not saved")


@pytest.mark.parametrize(
    ("keys", "question"),
    [
        ([*"psg3f4q"], "Leave, and lose your"),
        ([*"psg3f4", "escape", "escape", "escape", "x", "m"], "Leave, and lose your"),
        ([*"pg3e5", "escape"], "Leave "),
        ([*"pg3e5m"], "Leave "),
    ],
)
async def test_leaving_a_scratch_line_or_a_set_up_position_asks_first(keys, question):
    async with running() as player:
        await player.press(*keys)
        assert question in player.dialog
        await player.type("n")
        assert player.scene.position != START


async def test_a_long_comment_can_be_read_in_full(tmp_path):
    comment = "word " * 60 + "finis"
    async with running(opened(tmp_path, f'[Pattern "cross"] {{{comment}}} g3-f4')) as player:
        assert "finis" not in player.text
        await player.type("o")
        assert "finis" in player.dialog


async def test_where_room_is_short_the_summary_is_the_last_thing_to_go(tmp_path):
    async with running(opened(tmp_path), size=(50, 24)) as player:
        await player.type("l")
        await player.wait_for_work()
        assert "The game is not over." in player.text


@pytest.mark.parametrize("ending", ["", "o4y"])
async def test_the_last_turn_takes_and_shows_a_comment_and_the_list_marks_it(ending):
    async with playing("g3-f4 c7-d6") as player:
        await player.press(*ending, *";well played", "enter")
        assert "well played" in player.text
        await player.type("[")
        assert ("c7-d6*" in player.text, "g3-f4*" in player.text) == (True, False)
    assert load_saved(saved_names()[0]).record.notes[2].comment == "well played"


@pytest.mark.parametrize("marked", [30, 60])
def test_a_click_on_either_half_of_a_mark_goes_to_its_turn(marked):
    graph, width = Graph(60, marks={marked: Grade.BLUNDER}), 29
    axis = "".join(segment.text for segment in graph.line(0, width, 1, Look(Colours.TRUE)))
    assert [graph.turn_clicked(x, width) for x in range(width) if axis[x] == "?"] == [marked] * 2
