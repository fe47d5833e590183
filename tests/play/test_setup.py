"""Setting up a position, and every way from one game into another: work is kept, or they ask."""

import pytest

from krgle.play.controllers.base import Departure
from krgle.play.controllers.setup import SetupController
from krgle.play.controllers.study import StudyController
from krgle.play.match import start_game
from krgle.play.settings import Settings
from krgle.records.writer import write_record
from krgle.rules import START
from krgle.rules.outcome import Ending
from tests.games import ONE_CAPTIVE
from tests.saves import control, end, friends, play, resumed

PASTED = '[Pattern "ring"] g3-f4 c7-d6'


def set_up(pasted=ONE_CAPTIVE):
    setup = SetupController(friends())
    setup.paste(pasted)
    return setup


def test_undo_takes_back_one_change_at_a_time_and_a_reset_too():
    setup, stages = SetupController(friends()), []
    for change in (
        lambda: [setup.type(character) for character in "g3e5"],
        setup.change_side,
        lambda: setup.paste(PASTED),
        setup.reset,
    ):
        stages.append((setup.position, setup.rules))
        change()
    assert (len(set(stages)), setup.position, str(setup.rules.pattern)) == (4, START, "cross")
    for stage in reversed(stages):
        setup.undo()
        assert (setup.position, setup.rules) == stage
    setup.undo()
    assert setup.notice.text == "There is no change to undo."
    setup.redo()
    assert (setup.position, setup.rules) == stages[1]
    setup.change_side()
    setup.redo()
    assert setup.notice.text == "There is no change to redo."


@pytest.mark.parametrize("pasted", [ONE_CAPTIVE, PASTED])
def test_playing_on_from_the_study_of_a_position_gives_the_set_ups_own_game(pasted):
    def kept(session):
        assert resumed().file.path == session.file.path
        record = session.record
        record.game_id, record.practice_id, record.last_played = "", "", None
        return write_record(record)

    assert kept(set_up(pasted).study().play_on()) == kept(set_up(pasted).play())


def test_a_line_from_a_set_up_position_keeps_it_unasked_and_so_do_new_terms():
    study = set_up().study()
    assert (study.question_before_leaving(), study.question_before_closing()) == (
        "Leave this position? It is not kept.",
        "",
    )
    study.accept_terms(study.propose_terms().choices.with_rules(pattern="ring"), Settings.load())
    assert str(resumed().game.start) == ONE_CAPTIVE
    study.paste(str(next(study.game.legal_turns())))
    assert study.play_on().file.path == resumed().file.path


def test_an_earlier_turn_of_a_pasted_record_does_not_keep_its_position():
    study = set_up(PASTED).study()
    study.look_by(-1)
    assert study.play_on().question == "Leave this position? It is not kept."


@pytest.mark.parametrize("way", ["rematch", "new terms", "other terms", "play on"])
def test_nothing_is_written_before_the_question_about_a_scratch_line_is_answered(way, home):
    def on_disk():
        return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}

    session = play(start_game(friends()), "g3-f4")
    session.undo() if way == "other terms" else end(session, Ending.DRAW)
    game = control(session)
    study = StudyController(session, 0, game.scratch_lines)
    for line in ("h3-g4", "g3-h4"):
        study.look_at(0)
        study.paste(line)
    before, terms = on_disk(), game.propose_terms().choices.with_rules(pattern="ring")
    if way in ("rematch", "play on"):
        departure = game.play_again() if way == "rematch" else study.play_on()
    else:
        departure = game.accept_terms(terms, Settings.load())
    assert (type(departure), on_disk(), len(game.scratch_lines)) == (Departure, before, 2)
    assert departure.go().record.history.actions == resumed().record.history.actions
    assert on_disk() != before
