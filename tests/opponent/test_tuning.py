"""The tuner, and the weights that it wrote."""

import runpy
import sys

import pytest

from benchmarks.matches import Played
from krgle.opponent import fitted
from krgle.opponent.styles import weights_for
from krgle.opponent.weights import NAIVE, Weights
from krgle.rules import Kind
from scripts import spsa, tune
from scripts.spsa import Guess, Trial, climb
from tests.games import game_of, won_game
from tests.opponent.positions import AWAY, arranged

SHIPPED = {Kind.CLASSIC: fitted.CLASSIC, Kind.QUICK: fitted.QUICK}
FLEEING = {name: -weight for name, weight in NAIVE._asdict().items()}


@pytest.fixture(autouse=True)
def small(monkeypatch):
    monkeypatch.setattr(spsa, "on_every_core", lambda title, work, jobs: list(map(work, jobs)))
    monkeypatch.setattr(tune, "DEPTH", 1)


def nearer_the_top(trial):
    one, other = (abs(it["x"] - 300) + abs(it["y"] + 200) for it in (trial.one, trial.other))
    return (one < other) - (one > other)


def test_a_climb_finds_the_top_from_wins_and_losses_alone():
    guesses = {"x": Guess(0, stride=20), "y": Guess(0, stride=20)}
    top = climb("hill", guesses, nearer_the_top, rounds=60, first_seed=0)
    assert top == pytest.approx({"x": 300, "y": -200}, abs=10)


@pytest.mark.parametrize("trial", [tune.quick_trial, tune.race])
def test_heading_for_the_pattern_beats_running_from_it(trial, monkeypatch):
    monkeypatch.setattr(tune, "RACED_AGAINST", tune.player_with(FLEEING))
    monkeypatch.setattr(tune, "MOVE_CAP", 20)
    assert trial(Trial(NAIVE._asdict(), FLEEING, seed=6)) > 0


def test_equal_weights_draw_a_duel():
    assert tune.classic_trial(Trial(NAIVE._asdict(), NAIVE._asdict(), seed=1)) == 0


def test_a_wider_win_earns_more_and_the_pattern_most():
    def counted(white, black):
        game = arranged(white, f"{black} {AWAY}", "block")
        game.count_points()
        return game

    games = [counted("", "d4"), counted("", ""), counted("d4", ""), counted("d4 e4", "")]
    rewards = [tune.whites_reward(Played(game, {})) for game in [*games, won_game()]]
    assert rewards == sorted(set(rewards))
    assert (rewards[0], rewards[1]) == (-rewards[2], 0)


def test_the_command_refits_one_set_as_its_seed_dictates(tmp_path, monkeypatch):
    monkeypatch.setattr(spsa, "TRIALS_IN_A_ROUND", 2)
    monkeypatch.setattr(tune, "FITTED", tmp_path / "fitted.py")
    monkeypatch.setattr(sys, "argv", ["tune", "quick", "--rounds=1", "--seed=3"])
    tune.main()
    written = runpy.run_path(str(tune.FITTED))
    assert written["CLASSIC"] == fitted.CLASSIC
    assert written["QUICK"] == tune.fit(Kind.QUICK, 1, seed=3) != tune.fit(Kind.QUICK, 1, seed=4)


@pytest.mark.parametrize("argument", ["fast", "--rounds=0", "--seed=-1"])
def test_a_bad_argument_is_refused(argument, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["tune", argument])
    with pytest.raises(SystemExit, match="2"):
        tune.main()


def test_every_weight_is_tuned_and_shipped_in_the_form_that_the_tuner_writes():
    assert tuple(tune.GUESSES) == Weights._fields
    assert tune.FITTED.read_text(encoding="utf-8") == tune.module_text(SHIPPED)


@pytest.mark.parametrize(
    ("house_rules", "kind"),
    [
        ({}, Kind.CLASSIC),
        ({"limit": 40}, Kind.CLASSIC),
        ({"blanks": "lenient", "ties": "lead"}, Kind.CLASSIC),
        ({"blanks": "lenient", "limit": 40}, Kind.QUICK),
        ({"ties": "lead", "limit": 10}, Kind.QUICK),
    ],
)
def test_the_rules_choose_the_weights(house_rules, kind):
    assert weights_for(game_of(**house_rules).rules) is SHIPPED[kind]


def test_points_grow_and_sieges_lapse_as_the_limit_nears():
    weights = NAIVE._replace(held=10, held_at_limit=300, siege=5)
    at = [weights.with_turns_left(turns) for turns in (None, 500, 60, 15, 0)]
    assert [(it.held, it.siege) for it in at] == [(10, 5), (10, 5), (10, 0), (160, 0), (310, 0)]
