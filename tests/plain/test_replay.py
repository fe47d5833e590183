"""One replay, with its review, however a game is reached."""

import pytest

from krgle.records.saved import load_saved
from tests.games import MISSED_WIN, NOW_OR_NEVER, ONE_CAPTIVE, WHITE_STUCK
from tests.saves import resumed, saved_names, store

FINISHED = f"{MISSED_WIN} 0-1"
QUESTION = "Move 1: White plays i4-h5 here. Can you find a better turn?"


@pytest.fixture(params=["saved", "open", "just ended"])
def replay(request, krgle, shallow):
    """Returns the lines said from the start of the replay of one game."""

    def run(*lines):
        if request.param == "just ended":
            game = "play", "--plain", "--pattern", "diagonal", "--position", NOW_OR_NEVER
            out = krgle(*game, lines=["i4h5", "e7f6", "resign white", "y", "replay", *lines]).out
        elif request.param == "saved":
            store("game", FINISHED)
            out = krgle("--plain", lines=["saved", "1", *lines]).out
        else:
            out = krgle("open", "--plain", store("game", FINISHED), lines=lines).out
        return out.split("or type review, back or help.\n", 1)[1].splitlines()

    return run


def test_it_steps_both_ways(replay):
    told = replay("", "next", "previous", "r", "u")
    assert [told[0], told[1], told[-1]] == [
        "1. White steps i4-h5.",
        "1. Black steps e7-f6.",
        "1. White steps i4-h5.",
    ]


def test_the_review_sums_up_asks_and_judges_each_try_without_giving_the_answer(replay):
    told = replay("review", "i4h5", "g7h8", "undo")
    assert (told[1][:10], QUESTION in told) == ("Black wins", True)
    assert "That is the turn that was played. Look for another." in told
    assert "No: g7-h8 misses something too." in told
    assert "g7-f6" not in " ".join(told)
    assert [load_saved(name).record.result for name in saved_names()] == ["0-1"]


def test_the_answer_is_told_and_each_line_a_turn_at_a_time(replay):
    told = replay("review", "g7f6", "answer", "line", "", "line", "")
    assert "Yes: g7-f6 is better." in told
    told = [line for line in told if not line.startswith(("Type", "Press"))]
    assert told[-7:] == [
        "Move 1, White (??): i4-h5 missed a win in one.",
        "Better was g7-f6.",
        "What is expected after i4-h5:",
        "1. White steps i4-h5.",
        "The line ends at White 2, Black 0, so White is ahead.",
        "What is expected after g7-f6:",
        "1. White steps g7-f6. White wins: diagonal completed.",
    ]


def test_a_marked_turn_is_told_with_its_mark_and_an_unmarked_one_has_no_line(replay):
    told = replay("line", "review", "")
    assert told[0] == "Only a turn that the review has marked has a line."
    assert told[-3:-1] == ["1. White steps i4-h5. ?? (a blunder)", "A turning point."]


def test_it_says_when_the_tour_or_a_line_is_over_and_answers_from_within_a_line(replay):
    told = replay("review", "review", "line", "", "", "answer")
    assert told.count("That was the last one, so here is the first again. Type back to leave.") == 1
    assert told[-4:-2] == [
        "That is the end of the line. Type line, review or back.",
        "Move 1, White (??): i4-h5 missed a win in one.",
    ]


def test_a_typo_keeps_the_place_in_a_line_and_undo_leaves_only_the_line(replay):
    told = replay("review", "line", "line", "bord", "", "undo")
    assert "1. White steps g7-f6. White wins: diagonal completed." in told
    assert [load_saved(name).record.result for name in saved_names()] == ["0-1"]


def test_asking_for_the_best_turn_before_a_pass_keeps_the_place(krgle, shallow):
    path = store("stuck", f'[Pattern "cross"] [Position "{WHITE_STUCK}"] pass a9-b8')
    assert "Black steps a9-b8" in krgle("open", "--plain", path, lines=["answer", "", ""]).out


def test_a_try_that_captures_is_asked_for_its_placement(krgle, shallow):
    path = store("game", f'[Pattern "cross"] [Limit "1"] [Position "{ONE_CAPTIVE}"] i2-h3 a6-b5')
    out = krgle("open", "--plain", path, lines=["review", "g3f4", "a1"]).out
    assert "White places captive 1 of 1: pick a dark square.\nYes: g3-f4xe5@a1 is better." in out


def test_each_turn_is_told_with_the_time_left(krgle):
    path = store("timed", '[Pattern "cross"] [Clock "5"] g3-f4?! {[%clk 0:04:55] Hm.}')
    out = krgle("open", "--plain", path, lines=[""]).out
    assert "1. White steps g3-f4. ?! (doubtful) Time left: 4:55.\nComment: Hm.\n" in out


def test_it_leads_back_to_the_list_the_menu_or_the_game(krgle, shallow):
    store("game", FINISHED)
    out = krgle("--plain", lines=["saved", "1", "back", "1", "menu", "ring"]).out
    assert (out.count("Type a game's number"), "Black: ring." in out) == (2, True)
    lines = ["g3f4", "replay", "", "back", "c7d6", "draw", "y", "review", "back", "undo"]
    krgle("play", "--plain", lines=lines)
    assert (resumed().game.turn_count, resumed().game.outcome) == (2, None)


@pytest.mark.parametrize("way_in", [["saved", "1"], ["saved", "1", "review"]])
@pytest.mark.parametrize(
    ("command", "answer"),
    [("rematch ring", "Black - Ala: ring."), ("undo", "Taken back."), ("ladder", "Against Casual")],
)
def test_the_commands_of_a_finished_game_work_in_its_replay(
    krgle, shallow, way_in, command, answer
):
    store("game", '[Pattern "cross"] [White "Ala"] [Black "Black"] g3-f4 1-0')
    assert answer in krgle("--plain", lines=[*way_in, command]).out


def test_no_time_runs_in_a_replay(krgle, wall_clock, monkeypatch):
    def slowly(_self):
        wall_clock.now += 1000

    monkeypatch.setattr("krgle.plain.replay.PlainReplay._next", slowly)
    krgle("play", "--plain", "--clock", "1", lines=["g3f4", "replay", "", "back", "c7d6"])
    assert resumed().game.turn_count == 2


def test_the_polish_commands(krgle, shallow):
    store("game", FINISHED)
    lines = ["zapisane", "1", "analiza", "odpowiedz", "wariant", "", "wróć", "wyjdź"]
    out = krgle("--plain", "--lang", "pl", lines=lines).out
    assert ("Lepsze było g7-f6." in out, "Enter podaje kolejne posunięcia wariantu" in out) == (
        True,
        True,
    )
    assert out.count("Wpisz numer") == 2
