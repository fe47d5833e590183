"""Drives a controller with no front end."""

from krgle.play.controllers.game import GameController
from krgle.play.settings import Settings
from krgle.records.record import Coached
from tests.games import game_of
from tests.saves import control, new_session


def playing(turns="", computer=None, clock=None, settings=None, **setup):
    session = new_session(game_of(turns, **setup), computer=computer, clock=clock)
    return GameController(session, settings or Settings.load(), is_paced=True)


def fully_coached(**setup):
    return playing(settings=Settings(coach=Coached.BOTH), **setup)


def finish_jobs(controller):
    while controller.jobs:
        controller.run_next_job()
    return controller


def text(controller):
    return " ".join(line.text + line.remark for line in controller.view().lines)


def tally(session):
    return finish_jobs(control(session)).standings.describe_match().removesuffix(".")
