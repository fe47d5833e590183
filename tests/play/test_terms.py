"""Only a player's choice changes the terms, and what does not count changes nothing."""

from dataclasses import replace
from datetime import timedelta

import pytest

from krgle.opponent.levels import Computer, Level
from krgle.play.controllers.review import ReviewController
from krgle.play.controllers.saved import SavedGamesController
from krgle.play.controllers.setup import SetupController
from krgle.play.match import start_game
from krgle.play.new_game import NewGame
from krgle.play.player import seated
from krgle.play.session import Session
from krgle.play.settings import Settings
from krgle.play.study import Study
from krgle.records.files import read_file
from krgle.records.reader import read_record
from krgle.records.record import Coached
from krgle.records.saved import load_saved
from krgle.rules import START, Position, Rules, Side
from krgle.rules.clock import TimeControl
from krgle.rules.head_start import HeadStart
from krgle.rules.outcome import Ending
from tests.flow import finish_jobs, tally, text
from tests.games import DIAGONAL_BLOCKED, ONE_CAPTIVE
from tests.saves import (
    FAULTS,
    branch,
    comment,
    control,
    end,
    friends,
    lost_by_white,
    play,
    resumed,
    saved_names,
    store,
)

SET_UP = replace(friends(), position=Position.parse(ONE_CAPTIVE))


def accepted(game, terms):
    return control(game.accept_terms(terms, Settings.load()))


def test_chosen_terms_stand_through_z_and_n_and_a_restart():
    game = control(lost_by_white(start_game(friends())))
    chosen = (
        game.propose_terms().choices.with_rules(pattern="corners").with_head_start(Side.BLACK, 2)
    )
    game = accepted(game, chosen)
    assert game.play_again() is None
    assert game.propose_terms().choices == control(resumed()).propose_terms().choices == chosen


def test_a_game_from_the_menu_is_not_turned_into_the_rematch_of_an_earlier_one():
    lost_by_white(start_game(friends()))
    chosen = replace(friends().with_rules(pattern="ring"), clock=TimeControl(5, 3))
    game = control(start_game(chosen))
    assert (game.play_again(), game.propose_terms().choices) == (None, chosen)


@pytest.mark.parametrize("is_rematch", [False, True])
@pytest.mark.parametrize("is_undone", [False, True])
def test_terms_can_change_after_a_free_step_and_leave_no_game_behind(is_rematch, is_undone):
    session = start_game(friends(head_start=HeadStart(Side.WHITE, 1)))
    if is_rematch:
        session = control(lost_by_white(play(session, "h3-i4"))).play_again()
    game = control(play(session, "c7-d6" if is_rematch else "g3-f4"))
    if is_undone:
        game.undo()
    accepted(game, game.propose_terms().choices.with_rules(pattern="ring"))
    record = resumed().record
    assert (str(record.game.rules.pattern), record.history.actions) == ("ring", [])
    assert len(saved_names()) == 1


@pytest.mark.parametrize("kept", ["turn", "comment"])
def test_new_terms_leave_a_game_that_has_an_undone_turn_or_a_comment(kept):
    game = control(start_game(friends()))
    if kept == "turn":
        game.enter("g3-f4")
        game.undo()
    else:
        comment(game.session, 0, "hm")
    accepted(game, game.propose_terms().choices.with_rules(pattern="ring"))
    assert (str(resumed().game.rules.pattern), len(saved_names())) == ("ring", 2)


@pytest.mark.parametrize(
    "head", ["", 'Cup\n[GameId "a"]', '[GameId "a"] [Event "Cup"]'], ids=["no id", "title", "tag"]
)
def test_new_terms_never_delete_a_file_that_somebody_wrote(head):
    path = store("mine", f'{head} [Pattern "cross"]')
    game = control(resumed())
    accepted(game, game.propose_terms().choices.with_rules(pattern="ring"))
    assert path.exists()


def test_new_terms_are_remembered_with_their_clock():
    friends().remember(Settings.load())
    game = control(lost_by_white(start_game(friends())))
    accepted(game, replace(game.propose_terms().choices, clock=TimeControl(3, 2)))
    assert Settings.load().clock == TimeControl(3, 2)


def test_terms_under_which_the_position_is_already_won_are_refused():
    game = control(start_game(NewGame(Rules("ring"), position=Position.parse(DIAGONAL_BLOCKED))))
    terms = replace(game.propose_terms().choices, rules=Rules("---/-o-/o--", "lenient"))
    assert (game.accept_terms(terms, Settings.load()), "already won" in text(game)) == (None, True)


def test_a_set_up_position_is_kept_from_the_moment_that_it_is_played():
    setup = SetupController(friends())
    setup.paste(ONE_CAPTIVE)
    assert "Set up: it does not count" in [
        line.text for line in control(setup.play()).view().heading
    ]
    assert str(resumed().game.position) == ONE_CAPTIVE
    assert SavedGamesController().view().lines[0].text == "Ala - Olek, set up, 0 moves"


def test_a_set_up_game_leaves_the_tally_and_the_waiting_rematch_and_can_be_played_again():
    control(lost_by_white(start_game(friends()))).play_again()
    set_up = control(end(start_game(SET_UP), Ending.RESIGN))
    again = set_up.play_again().record
    assert (again.white, str(again.game.start), again.match) == ("Olek", ONE_CAPTIVE, None)
    assert (resumed().game.start, tally(resumed())) == (START, "Wins: Olek 1, Ala 0")
    assert tally(start_game(friends())) == "Wins: Ala 0, Olek 1"


@pytest.mark.parametrize("is_long_ago", [False, True])
def test_after_practice_the_next_terms_follow_the_game_that_counts(is_long_ago, monkeypatch):
    real = lost_by_white(start_game(friends()))
    practice = control(end(branch(real, 0, "h3-g4"), Ending.RESIGN, Side.BLACK))
    if is_long_ago:
        monkeypatch.setattr("krgle.play.counting.LONGEST_BREAK", timedelta(hours=-1))
    assert practice.propose_terms() == control(real).propose_terms()
    assert practice.propose_terms().question == "Ala picks the next pattern"


def test_after_practice_the_rematch_is_the_one_that_waits():
    real = control(lost_by_white(start_game(friends())))
    accepted(real, real.propose_terms().choices.with_rules(pattern="ring"))
    practice = control(end(branch(real.session, 0, "h3-g4"), Ending.DRAW))
    assert str(practice.play_again().game.rules.pattern) == "ring"


def test_another_pairs_waiting_rematch_is_not_taken_for_theirs():
    real = lost_by_white(start_game(friends()))
    control(lost_by_white(start_game(friends("Jan", "Ewa")))).play_again()
    practice = control(end(branch(real, 0, "h3-g4"), Ending.DRAW))
    assert practice.play_again().record.white == "Olek"


def test_practice_with_no_game_behind_it_is_followed_by_its_own_terms_from_the_usual_start():
    opened = Session.imported(
        read_record(f'[Pattern "ring"] [White "Ala"] [Position "{ONE_CAPTIVE}"]')
    )
    game = control(end(branch(opened, 0, "i4-h5"), Ending.RESIGN))
    record = game.play_again().record
    assert (record.black, record.game.start, record.match) == ("Ala", START, None)
    assert game.propose_terms().question == "Pick the next pattern"


@pytest.mark.parametrize("coached", list(Coached))
@pytest.mark.parametrize(
    "other",
    [
        friends("Jan", "Ewa"),
        friends("", ""),
        SET_UP,
        friends("Ala", "", Computer(Side.BLACK, Level.CASUAL)),
    ],
    ids=["guests", "nameless", "set-up", "computer"],
)
def test_the_coach_of_another_game_leaves_the_menu(other, coached):
    menu = friends(head_start=HeadStart(Side.BLACK, 2), coach=Coached.BLACK)
    menu.remember(Settings.load())
    control(start_game(other)).set_coach(coached)
    assert NewGame.remembered(Settings.load()) == menu


def test_the_coach_stays_with_its_player_and_leaves_the_order_of_the_menu():
    friends().remember(Settings.load())
    control(start_game(friends("Olek", "Ala"))).set_coach(Coached.WHITE)
    assert Settings.load().friends == seated("Ala", "Olek", coach=Coached.BLACK)


def test_with_nobody_on_the_menu_named_friends_keep_a_coach_for_both_but_not_for_one():
    for coached in (Coached.BOTH, Coached.WHITE):
        control(start_game(friends())).set_coach(coached)
        assert (Settings.load().coach, Settings.load().white) == (Coached.BOTH, "")


def test_the_coach_against_the_computer_is_as_it_was_last_set_for_both_sides():
    against_casual = friends("Ala", "", Computer(Side.BLACK, Level.CASUAL))
    for coached in (Coached.TEACH, Coached.WHITE):
        control(start_game(against_casual)).set_coach(coached)
        assert control(start_game(against_casual)).coached is Coached.TEACH


def test_terms_for_a_set_up_game_are_not_put_on_the_menu():
    friends().remember(Settings.load())
    game = control(start_game(SET_UP))
    accepted(game, game.propose_terms().choices.with_rules(pattern="ring"))
    assert NewGame.remembered(Settings.load()) == friends()


def second_try_in_helped_friend(side):
    session = Session.imported(read_record(read_file(FAULTS / "helped-friend.krgle")))
    study = ReviewController(session, 0)
    study.review()
    finish_jobs(study)
    for _ in range(5):
        study.review()
        if study.turning_point and study.turning_point.side is side:
            return study.play_on()
    raise AssertionError("no turning point")


def test_the_computer_gets_none_of_the_help_of_the_friend_whose_place_it_takes():
    game = finish_jobs(control(second_try_in_helped_friend(Side.WHITE)))
    assert (game.coached, game.record.black, game.record.head_start) == (Coached.BOTH, "", None)
    game.end(Ending.RESIGN, Side.WHITE)
    record = game.play_again().record
    assert (record.black, str(record.computer)) == ("Ala", "white casual")
    assert (record.head_start, record.coach, record.game.start) == (None, None, START)


def test_terms_that_are_left_as_they_stand_cost_no_free_step():
    game = control(play(start_game(friends(head_start=HeadStart(Side.WHITE, 2))), "g3-f4"))
    assert game.accept_terms(game.propose_terms().choices, Settings.load()) is None
    assert resumed().record.history.free_steps_left == 1


def test_a_set_up_game_is_in_no_match_and_has_no_head_start():
    lost_by_white(start_game(friends()))
    record = play(start_game(SET_UP.with_head_start(Side.WHITE, 2)), "i4-h5").record
    assert (record.match, record.head_start, str(record.game.start)) == (None, None, ONE_CAPTIVE)


def test_after_a_set_up_game_new_terms_follow_the_pairs_last_game_even_if_unfinished():
    play(start_game(friends().with_rules(pattern="ring")), "g3-f4")
    choices = control(end(start_game(SET_UP), Ending.DRAW)).propose_terms().choices
    assert (str(choices.rules.pattern), choices.position) == ("ring", START)


def test_with_no_game_that_counts_new_terms_after_a_set_up_game_name_no_loser():
    proposal = control(end(start_game(SET_UP), Ending.RESIGN)).propose_terms()
    assert (proposal.question, proposal.choices.position) == ("Pick the next pattern", START)


def test_new_terms_in_practice_that_has_not_begun_leave_the_waiting_rematch():
    second = lost_by_white(control(lost_by_white(start_game(friends()))).play_again())
    control(second).play_again()
    practice = control(branch(second, 0))
    accepted(practice, practice.propose_terms().choices.with_rules(pattern="ring"))
    assert str(resumed().game.rules.pattern) == "cross"


@pytest.mark.parametrize(("given", "ending", "steps"), [(5, Ending.RESIGN, 6), (2, Ending.DRAW, 2)])
def test_a_head_start_grows_to_the_largest_and_stays_after_a_draw(given, ending, steps):
    session = start_game(friends(head_start=HeadStart(Side.WHITE, given)))
    play(session, " ".join(["g3-h4", "h4-g3"][step % 2] for step in range(given)))
    proposal = control(end(session, ending, Side.WHITE)).propose_terms()
    assert proposal.choices.record().head_start == (Side.BLACK, steps)


CASUAL = Computer(Side.BLACK, Level.CASUAL)


def test_against_the_computer_there_is_no_clock_no_second_name_and_no_loser_who_picks():
    session = start_game(replace(friends("Ala", "Olek", CASUAL), clock=TimeControl(5)))
    assert (session.record.clock, session.record.black) == (None, "")
    assert control(lost_by_white(session)).propose_terms().question == "Pick the next pattern"


def test_another_level_begins_a_new_match_and_the_same_one_does_not():
    terms = replace(friends("Ala", "", CASUAL), match_id="a")
    assert terms.with_level(Level.CASUAL) == terms
    stronger = terms.with_level(Level.STRONG)
    assert [player.level for player in stronger.players] == [None, Level.STRONG]
    assert stronger.match_id not in ("", "a")
    assert replace(terms, match_id="").with_level(Level.STRONG).match_id == ""


def test_a_coach_for_both_goes_on_into_the_rematch():
    session = lost_by_white(start_game(replace(friends(), coach=Coached.OFF)))
    assert control(control(session).play_again()).coached is Coached.OFF


def test_during_a_game_there_is_no_rematch_and_it_says_so():
    for ask in ("play_again", "propose_terms"):
        game = control(play(start_game(friends()), "g3-f4"))
        assert (getattr(game, ask)(), "A rematch follows the end" in text(game)) == (None, True)


@pytest.mark.parametrize("before", ["", '[Pattern "cross"] [GameId "a"] [Unrated "yes"] 1-0'])
def test_new_terms_go_on_the_menu_of_their_own_two_and_make_no_file(before):
    friends("", "").remember(Settings.load())
    session = start_game(friends("", ""))
    if before:
        session = Session.from_saved(load_saved(store("over", before).name))
        session.record.game_id = ""
    game = control(session)
    accepted(game, game.propose_terms().choices.with_rules(pattern="ring"))
    assert (str(Settings.load().rules.pattern), len(saved_names())) == ("ring", bool(before))


def test_the_menus_two_can_turn_the_coach_off_and_then_it_is_off_against_the_computer():
    friends().remember(Settings.load())
    control(start_game(friends())).set_coach(Coached.OFF)
    assert control(start_game(friends("Ala", "", CASUAL))).coached is Coached.OFF


def test_one_friends_warnings_do_not_reach_guests():
    friends(coach=Coached.BLACK).remember(Settings.load())
    assert control(start_game(friends("Jan", "Ewa"))).coached is Coached.TEACH


def test_an_opened_record_begins_no_tally():
    opened = Session.imported(read_record('[Pattern "cross"] [GameId "a"] g3-f4 1-0'))
    assert control(opened).play_again().record.match is None


def test_a_second_try_as_black_keeps_that_players_name_and_head_start():
    session = Session.imported(read_record(read_file(FAULTS / "helped-friend.krgle")))
    record = Study(session, 3, []).as_practice(against_computer_as=Side.BLACK).record
    assert (record.black, str(record.computer)) == ("Olek", "white casual")
    assert (str(record.head_start), saved_names()) == ("black:1", [])


def test_a_second_try_at_the_computers_turn_changes_sides_with_it():
    session = play(start_game(friends("Ala", "", CASUAL)), "g3-f4 c7-d6")
    record = Study(session, 1, []).as_practice(against_computer_as=Side.BLACK).record
    assert (record.white, record.black, str(record.computer)) == ("", "Ala", "white casual")
