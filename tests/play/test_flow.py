"""What happens next, asked of the controllers with no front end."""

import pytest

from krgle.learn.puzzles import PuzzleBook, PuzzleKind
from krgle.opponent.levels import Computer, Level
from krgle.play.controllers.game import GameController
from krgle.play.controllers.practice import PracticeController
from krgle.play.match import start_game
from krgle.play.new_game import NewGame
from krgle.play.scene import Mark
from krgle.play.settings import Settings
from krgle.records.record import Coached
from krgle.rules import Rules, Side
from krgle.rules.clock import TimeControl
from krgle.rules.outcome import Ending
from krgle.text.line import Tone
from tests.flow import finish_jobs, fully_coached, playing, text
from tests.games import DIAGONAL_IN_ONE, TWO_CAPTIVES
from tests.lessons import first_of, wrong_try
from tests.saves import control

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
    game.finish(job, reply)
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
    assert (game.is_coached, Settings.load().coach) == (False, "teach")
    game.set_coach(Coached.OFF)
    assert Settings.load().coach == "off"


def test_a_refusal_does_not_cover_a_warning_of_defeat():
    game = fully_coached(pattern="diagonal", start=DIAGONAL_IN_ONE[:-1] + "b")
    game.enter("a1-b2")
    assert {Tone.REFUSAL, Tone.DANGER} <= set(tones(game))


def test_what_is_done_while_the_solver_works_waits_for_it(monkeypatch):
    number, puzzle = first_of(PuzzleKind.WIN_IN_TWO)
    practice = PracticeController(PuzzleBook(Settings.load(), number), is_paced=True)
    with monkeypatch.context() as patch:
        patch.setattr("krgle.analysis.solver.Solver", None)
        for turn in (wrong_try(puzzle), *puzzle.turns[::2]):
            practice.paste(str(turn))
        practice.hint()
    assert finish_jobs(practice).practice.response.is_solved
