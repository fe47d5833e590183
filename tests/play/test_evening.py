"""The coach's teaching, head starts, clocks that are left, and scores over many games."""

from datetime import timedelta

import pytest

from krgle.analysis.walkover import is_walkover
from krgle.opponent.levels import Computer, Level
from krgle.play.controllers.game import GameController
from krgle.play.endings import endings_on_offer, is_finish_due
from krgle.play.match import start_game
from krgle.play.new_game import NewGame
from krgle.play.player import seated
from krgle.play.scene import Mark
from krgle.play.session import Session
from krgle.play.settings import Settings
from krgle.records.files import read_file
from krgle.records.reader import read_record
from krgle.records.record import Coached
from krgle.rules import PUBLISHED, START, Pattern, Rules, Side
from krgle.rules.clock import TimeControl
from krgle.rules.head_start import HeadStart, free_steps
from krgle.rules.outcome import Ending
from krgle.rules.squares import parse_square, squares_in
from krgle.text.hints import explain_capturing, explain_placing
from krgle.text.line import Tone
from tests.flow import finish_jobs, fully_coached, playing, tally, text
from tests.games import (
    AIMLESS,
    DIAGONAL_BLOCKED,
    DIAGONAL_IN_ONE,
    NOW_OR_NEVER,
    ONE_CAPTIVE,
    game_of,
    random_game,
)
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
    remember(coach=Coached.BOTH)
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
    game = fully_coached(pattern="diagonal", start=DIAGONAL_IN_ONE)
    assert ("can win" in text(game), "f6" in text(game), game.view().scene.marks) == (
        True,
        False,
        {},
    )


def test_both_players_are_taught_capturing_and_carrying_off_early_and_no_turn_is_named():
    game, told = playing(pattern="diagonal"), []
    for turn in ["g1f2", "c7d6", "f2e3", "d6e5", "e3d4", "e5f4"]:
        game.enter(turn)
        told.append([line.text for line in game.messages.advice(game.entry)])
    assert told == [[], *[[explain_capturing()]] * 2, *[[explain_placing()]] * 2, []]


def test_the_finish_is_offered_after_ten_moves_in_which_nothing_happens():
    game = playing(AIMLESS.replace("d8-e9", ""))
    game.accept_finish()
    assert ("No end in sight" in text(game), game.game.rules.limit) == (False, None)
    game.enter("d8-e9")
    assert game.view().lines[0].tone is Tone.BANNER
    game.accept_finish()
    assert (game.game.rules.limit, game.view().scoreboard.title) == (
        20,
        "Cross, 10 moves left",
    )


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("people", [list(Side), [Side.BLACK]])
def test_the_finish_is_offered_by_move_30_and_every_20_moves_after(seed, people):
    whole = random_game(Rules("block"), seed, 200)
    games = [whole.copy(count) for count in range(200)]
    moves = [
        game.move_number(game.turn_count)
        for game in games
        if game.position.to_move in people and is_finish_due(game, people)
    ]
    assert (moves[0] <= 30, moves) == (True, list(range(moves[0], 101, 20)))


@pytest.mark.parametrize(
    "start", [DIAGONAL_IN_ONE, NOW_OR_NEVER[:-1] + "b", ONE_CAPTIVE[:-1] + "b"]
)
def test_between_friends_the_coach_points_out_no_win_and_no_threat(start):
    game = playing(pattern="diagonal", start=start)
    assert {line.tone for line in game.view().lines} <= {Tone.NEWS, Tone.PROMPT}
    for stone in squares_in(game.entry.choices):
        game.pick(stone)
        assert not {Mark.LOSING, Mark.HARMFUL} & set(game.view().scene.marks.values())


def test_against_the_computer_the_coach_warns_unasked():
    computer = Computer(Side.BLACK, Level.CASUAL)
    assert "can win" in text(playing(computer=computer, pattern="diagonal", start=DIAGONAL_IN_ONE))


def test_placing_is_explained_once_in_an_evening():
    settings, told = Settings(), []
    for _ in range(2):
        game = playing(start=ONE_CAPTIVE, settings=settings)
        game.enter("g3-f4")
        told.append("Captives stay" in text(game))
    assert told == [True, False]


def test_a_full_shape_that_is_blocked_is_explained_once():
    game = playing(pattern="diagonal", start=DIAGONAL_BLOCKED)
    game.enter("g7-f6")
    assert "White has the whole shape, but it wins only once d5 is empty." in text(game)
    game.enter("a5-b4")
    assert "whole shape" not in text(game)


@pytest.mark.parametrize(("pattern", "is_told"), [("cross", False), ("ring", True)])
def test_a_rematch_says_how_to_win_only_if_that_has_changed(pattern, is_told):
    settings = Settings()
    game = playing(settings=settings)
    game.end(Ending.DRAW, Side.WHITE)
    session = game.accept_terms(
        game.propose_terms().choices.with_rules(pattern=pattern), Settings.load()
    )
    assert ("To win" in text(GameController(session, settings))) == is_told


@pytest.mark.parametrize(
    ("given", "loser", "proposed"),
    [
        ("white:2", Side.WHITE, "black:3"),
        ("white:2", Side.BLACK, "black:1"),
        ("black:1", Side.WHITE, "None"),
        ("black:6", Side.BLACK, "white:6"),
    ],
)
def test_a_step_more_or_fewer_is_proposed_after_the_helped_player_loses_or_wins(
    given, loser, proposed
):
    game = with_head_start(given)
    while game.record.history.free_steps_left:
        game.session.do(free_steps(game.rules, game.game.position)[0])
    game.end(Ending.RESIGN, loser)
    assert str(game.propose_terms().choices.record().head_start) == proposed


def test_while_placing_the_cards_do_not_count_a_captive():
    game = playing(start=ONE_CAPTIVE, limit=30)
    game.enter("g3-f4")
    view = game.view()
    assert (view.cards[1].standing, view.scoreboard.points) == ("0 of 5", (0, 0))


def test_the_last_five_moves_are_closing_and_a_tie_is_explained():
    game, closing = playing(limit=6, ties="lead"), []
    turns = "g3-f4 c7-b6 f4-e5 b6-a5 e5-f6 a5-b4 f6-g7 b4-a3 g7-h8 a3-b2 h8-i9 b2-a1"
    for turn in turns.split():
        closing.append(game.view().scoreboard.is_closing)
        game.enter(turn)
    assert closing == [False] * 2 + [True] * 10
    assert text(game) == "0 each. White wins the tie, having led last."
    assert all(card.is_final for card in game.view().cards)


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
    rematch = control(session).play_again()
    assert (
        rematch.record.white,
        rematch.record.history.free_steps_left,
    ) == ("Marek", 2)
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
        (("ola", "Ala"), "Wins: ola 1, Ala 0"),
        (("Ala", "Jan"), ""),
    ],
)
def test_the_tally_lasts_as_long_as_the_same_two_play(names, wins):
    lost_by_white("Ala", "Ola")
    assert tally(start_game(NewGame(Rules("ring"), seated(*names)))) == wins


def test_the_loser_picks_the_next_pattern():
    game = control(lost_by_white("Ala", "Ola"))
    rematch = game.accept_terms(
        game.propose_terms().choices.with_rules(pattern=PUBLISHED[2]), Settings.load()
    )
    assert (game.propose_terms().question, rematch.game.rules.pattern, tally(rematch)) == (
        "Ala picks the next pattern",
        PUBLISHED[2],
        "Wins: Ola 1, Ala 0",
    )


def test_named_friends_see_their_score_over_all_their_games_from_the_usual_start(monkeypatch):
    for names in [("Ala", "Ola"), ("OLA", "Ala"), ("Ala", "Jan")]:
        lost_by_white(*names)
    lost_by_white("Ala", "Ola", start=ONE_CAPTIVE)
    monkeypatch.setattr("krgle.play.counting.LONGEST_BREAK", timedelta(0))
    game = finish_jobs(control(lost_by_white("Ala", "Ola")))
    assert "All your games: Ala 1, Ola 2." in text(game)


def test_only_a_pattern_that_white_walks_to_is_a_walkover():
    patterns = [Pattern.parse("---/-o-/---"), Pattern.parse("o--/---/---"), *PUBLISHED]
    assert [it for it in patterns if is_walkover(it)] == patterns[:1]


def test_a_win_that_captures_is_not_given_away_by_the_lesson_on_capturing():
    game = fully_coached(pattern="o--/---/--o", start=ONE_CAPTIVE)
    assert ("can win" in text(game), "f4" in text(game)) == (True, False)


def test_the_end_of_a_head_start_is_told():
    game = with_head_start("white:1")
    game.enter("g3-f4")
    assert "The head start is over, and Ania makes the first move." in text(game)


def test_undoing_an_ending_that_stands_says_so():
    game = playing("g3-f4", limit=1)
    game.enter("c7-d6")
    game.undo()
    assert "That result stands" in text(game)


def test_a_capture_restarts_the_count_towards_the_offer_of_the_finish():
    quiet = "i4-h5 a6-b5 h5-g6 b5-a4 g6-h7 a4-b3 h7-i8 b3-c2 i8-h9 c2-b1 h9-g8 b1-a2 g8-f9 a2-b3"
    game = game_of(f"{quiet} f9-e8 b3-a4 e8-f7 a4-b5", "o--/---/---", ONE_CAPTIVE)
    captured = game.copy()
    for it, turn in [(game, "f7-g8"), (captured, "g3-f4@a1")]:
        it.play(turn)
        it.play("b5-c4")
    assert [is_finish_due(it, list(Side)) for it in (game, captured)] == [True, False]


def test_each_way_to_end_a_game_keeps_its_key():
    def keys(session):
        names = {Side.WHITE: session.record.white, Side.BLACK: session.record.black}
        return {
            key: (it.name, names[side])
            for key, (it, side) in endings_on_offer(session.record).items()
        }

    first = new_session(game_of("g3-f4"), "Ala", "Ola")
    usual = keys(first)
    assert (usual["2"], usual["3"]) == (("RESIGN", "Ala"), ("RESIGN", "Ola"))
    assert keys(control(end(first, Ending.DRAW)).play_again()) == usual
    quick = new_session(game_of(limit=30), "", "Ala", Computer(Side.WHITE, Level.CASUAL))
    assert keys(quick) == {key: usual[key] for key in "245"}
