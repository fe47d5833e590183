"""What happens next, asked of the controllers with no front end."""

import pytest

from krgle.learn.puzzles import PuzzleBook, PuzzleKind
from krgle.opponent.levels import Computer, Level
from krgle.play.coach import is_coached
from krgle.play.controllers.game import GameController
from krgle.play.controllers.saved import SavedGamesController
from krgle.play.controllers.setup import SetupController
from krgle.play.controllers.tasks import TaskController
from krgle.play.match import start_game
from krgle.play.new_game import NewGame
from krgle.play.scene import Mark
from krgle.play.settings import Settings
from krgle.records.record import Coached
from krgle.rules import Rules, Side
from krgle.rules.clock import TimeControl
from krgle.rules.outcome import Ending
from krgle.rules.squares import parse_square
from krgle.text.line import Tone
from tests.flow import finish_jobs, fully_coached, playing, text
from tests.games import DIAGONAL_IN_ONE, TWO_CAPTIVES
from tests.lessons import first_of, wrong_try
from tests.saves import comment, control, resumed, saved_names

STRONG = Computer(Side.BLACK, Level.STRONG)


def tones(controller):
    return [line.tone for line in controller.view().lines]


def test_a_hint_lasts_for_its_turn_only():
    game = playing()
    game.hint()
    assert Mark.SUGGESTED in finish_jobs(game).view().scene.marks.values()
    game.enter("g3-f4")
    assert (game.view().scene.marks, "Hint" in text(game)) == ({}, False)


def test_an_answer_that_comes_after_an_undo_is_dropped():
    game = finish_jobs(playing(computer=STRONG))
    game.enter("g3-f4")
    (job,) = game.jobs.values()
    reply = job.work(job.stop)
    game.undo()
    game.take_answer(job, reply)
    assert (finish_jobs(game).game.turns, game.jobs) == ([], {})


def test_looking_changes_nothing_and_a_pick_cuts_the_computers_pause_short():
    game = finish_jobs(playing(computer=STRONG))
    game.enter("g3-f4")
    game.run_next_job()
    game.view()
    assert game.game.turn_count == 1
    game.enter("h2-g3")
    assert game.game.turn_count == 3


def test_the_computer_waits_while_the_board_is_hidden():
    game = playing("g3-f4", computer=STRONG)
    game.set_hidden(True)
    assert finish_jobs(game).game.turn_count == 1
    game.set_hidden(False)
    assert finish_jobs(game).game.turn_count == 2


@pytest.mark.parametrize(
    "command",
    [lambda it: it.enter("c7-d6"), GameController.undo, lambda it: it.end(Ending.DRAW, Side.BLACK)],
)
def test_no_command_is_carried_out_after_the_flag_has_fallen(wall_clock, command):
    game = playing(clock=TimeControl(1))
    game.enter("g3-f4")
    wall_clock.now += 60
    command(game)
    assert (game.game.turn_count, game.game.outcome.reason) == (1, "time")


def test_undo_in_mid_placement_takes_back_only_the_step():
    game = playing("i4-h5 b9-c8", start=TWO_CAPTIVES)
    game.enter("g3-f4@a1")
    game.undo()
    assert (game.game.turn_count, game.entry.previous) == (2, None)


def test_the_coach_follows_its_player_into_a_rematch_and_cycles_in_the_same_order():
    settings = Settings(coach=Coached.WHITE)
    game = playing(settings=settings)
    game.end(Ending.DRAW, Side.WHITE)
    game, seen = GameController(game.play_again(), settings), []
    for _ in Coached:
        seen.append(game.coached)
        game.set_coach()
    assert seen == ["black", "off", "teach", "both", "white"]


def test_a_coach_from_the_command_line_is_stored_only_once_it_is_chosen():
    game = control(start_game(NewGame(Rules("cross"), coach=Coached.OFF)))
    assert (is_coached(game.record, Settings.load()), Settings.load().coach) == (False, "teach")
    game.set_coach(Coached.OFF)
    assert Settings.load().coach == "off"


def test_a_refusal_does_not_cover_a_warning_of_defeat():
    game = fully_coached(pattern="diagonal", start=DIAGONAL_IN_ONE[:-1] + "b")
    game.enter("a1-b2")
    assert {Tone.REFUSAL, Tone.DANGER} <= set(tones(game))


def test_what_is_done_while_the_solver_works_waits_for_it(monkeypatch):
    number, puzzle = first_of(PuzzleKind.WIN_IN_TWO)
    practice = TaskController(PuzzleBook(Settings.load(), number), is_paced=True)
    with monkeypatch.context() as patch:
        patch.setattr("krgle.analysis.solver.Solver", None)
        for turn in (wrong_try(puzzle), *puzzle.turns[::2]):
            practice.paste(str(turn))
        practice.hint()
    assert finish_jobs(practice).series.response.is_solved


@pytest.mark.parametrize("slip", ["c7", "c7d6", "c7d6a1"])
def test_the_other_players_turn_is_answered_with_whose_turn_it_is(slip):
    game = playing()
    for character in slip:
        game.type(character)
    assert game.notice.text == "It is White's turn, and the stone on c7 is Black's."
    game.paste("g3-f4")
    for character in "e5":
        game.type(character)
    assert game.notice.text == "There is no stone on e5."


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("g4f5", "There is no stone on g4."),
        ("d6c7", "There is no stone on d6."),
        ("g4f5h5", "There is no stone on h5."),
        ("h2g4", "The stone on h2 is boxed in: it has no vacant diagonal."),
    ],
)
def test_a_typed_step_that_cannot_begin_is_answered_for_its_first_square(typed, answer):
    game = playing()
    for character in typed:
        game.type(character)
    assert game.notice.text == answer


def test_each_click_on_a_vacant_square_gets_its_own_answer():
    game = playing()
    for name in ("g4", "f5"):
        game.pick(parse_square(name))
    assert game.notice.text == "There is no stone on f5."


@pytest.mark.parametrize("ending", [Ending.RESIGN, Ending.DRAW, Ending.COUNT])
def test_a_game_that_the_players_end_reopens_with_the_time_that_was_used(wall_clock, ending):
    game = playing(clock=TimeControl(1))
    game.enter("g3-f4")
    wall_clock.now += 25
    game.end(ending, Side.BLACK)
    for _ in range(2):
        reopened = control(SavedGamesController().open())
        assert [card.seconds for card in reopened.view().cards] == [60, 35]
        reopened.undo()
        reopened.redo()


def test_undoing_a_turn_goes_back_to_the_time_at_its_start(wall_clock):
    game = playing(clock=TimeControl(1))
    game.enter("g3-f4")
    wall_clock.now += 25
    game.enter("c7-d6")
    game.undo()
    assert [card.seconds for card in game.view().cards] == [60, 60]


def test_a_stopped_clock_hides_no_other_message(wall_clock):
    game = playing(clock=TimeControl(1))
    game.enter("g3-f4")
    game.set_paused(True)
    game.redo()
    assert "There is no turn to redo. " in text(game)
    assert "Paused." in text(game)


def test_whoever_lost_on_time_has_none_left_when_the_game_is_reopened_or_redone(wall_clock):
    game = playing(clock=TimeControl(1))
    game.enter("g3-f4")
    wall_clock.now += 60
    game.tick()
    reopened = control(SavedGamesController().open())
    game.undo()
    assert [card.seconds for card in game.view().cards] == [60, 60]
    game.redo()
    assert [[card.seconds for card in it.view().cards] for it in (game, reopened)] == [[60, 0]] * 2


@pytest.mark.parametrize(
    ("turns", "ending", "told"),
    [
        ("g3-f4 c7-d6 f4-e5", Ending.COUNT, "It is White 1, Black 0, so White is ahead."),
        ("g3-f4 c7-d6 f4-e5 a7-b6 e5-f4", Ending.COUNT, "It is White 0, Black 0. "),
        ("g3-f4 c7-d6 f4-e5 a7-b6 e5-f4", Ending.FINISH, "White 0, Black 0, and White wins a tie."),
    ],
)
def test_a_count_and_the_finish_say_whose_points_are_whose(turns, ending, told):
    assert told in playing(turns).propose(ending, Side.WHITE)


def test_a_comment_on_a_set_up_position_goes_into_its_game():
    setup = SetupController(NewGame(Rules("cross")))
    setup.paste(TWO_CAPTIVES)
    comment(setup.study().session, 0, "White to play")
    assert control(setup.play()).comment == control(resumed()).comment == "White to play"
    assert len(saved_names()) == 1
