import gc
import itertools
import math
import subprocess
import sys
from random import Random
from threading import Event

import pytest
from hypothesis import assume, given

import krgle.opponent
from krgle.analysis.hints import suggest
from krgle.opponent import choose_turn, halves, search, tree
from krgle.opponent.levels import Level
from krgle.opponent.styles import STYLES
from krgle.rules import PASS
from tests import strategies
from tests.games import TWO_CAPTIVES, WHITE_STUCK, game_of, won_game
from tests.opponent.positions import choice, five_captives

UNTIMED = [Level.BEGINNER, Level.CASUAL, Level.STRONG]


@pytest.fixture
def clock(monkeypatch):
    """A clock that gains a millisecond each time that it is read."""
    ticks = itertools.count()
    monkeypatch.setattr(search, "perf_counter", lambda: next(ticks) / 1000)
    return search.perf_counter


def self_play(level, seed, seconds=1.0):
    game = game_of()
    for _ in range(8):
        game.play(choose_turn(game, level, seconds, seed))
    return list(game.turns)


def test_only_choose_turn_is_exported():
    assert krgle.opponent.__all__ == ["choose_turn"]


def test_importing_the_levels_loads_nothing_else_of_the_opponent():
    code = "import sys, krgle.opponent.levels; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert [it for it in loaded if it.startswith("krgle.opponent.")] == ["krgle.opponent.levels"]


@given(strategies.games)
def test_the_turn_is_legal_and_the_game_untouched_under_any_rules(game):
    assume(not game.outcome)
    before = list(game.positions), list(game.turns)
    turn = choose_turn(game, "casual", seed=1)
    assert (list(game.positions), list(game.turns)) == before
    game.play(turn)


@pytest.mark.parametrize("level", Level)
def test_a_player_with_no_step_passes(level):
    assert choose_turn(game_of(start=WHITE_STUCK), level) == PASS


def test_it_looks_past_the_opponents_pass():
    start = WHITE_STUCK.replace("bb7/9", "1b7/1b7").replace(" w", " b")
    game = game_of(pattern="---/---/--o", start=start)
    result = search.best_turn(game, STYLES[Level.STRONG], search.Budget(), Random(1))
    assert (result.wins_in, list(map(str, result.line))) == (2, ["b8-c7", "pass", "c7-d6"])


@pytest.mark.parametrize("level", UNTIMED)
def test_a_seed_repeats_a_game_whatever_the_time(level):
    assert self_play(level, seed=7) == self_play(level, seed=7, seconds=1e-9)


@pytest.mark.parametrize("level", UNTIMED)
def test_seeds_vary_the_game(level):
    assert len({tuple(self_play(level, seed)) for seed in range(4)}) > 1


def test_the_expert_uses_its_time_and_no_more(clock):
    game = five_captives()
    game.play(choose_turn(game, seconds=0.2))
    assert 0.18 < clock() <= 0.2


@pytest.mark.parametrize("level", Level)
def test_a_stopped_search_gives_a_legal_turn_without_looking_further(level, clock):
    game, stop = game_of(start=TWO_CAPTIVES), Event()
    stop.set()
    game.play(choose_turn(game, level, seconds=60, stop=stop))
    assert clock() < 0.005


def test_full_tables_are_emptied_and_the_search_goes_on(monkeypatch):
    game = game_of(start=TWO_CAPTIVES)
    expected = choice(game, Level.STRONG)
    monkeypatch.setattr(halves, "MOST_HALVES_KEPT", 50)
    monkeypatch.setattr(tree, "MOST_POSITIONS_KEPT", 50)
    assert choice(game, Level.STRONG)[:3] == expected[:3]


@pytest.mark.parametrize("think", [choose_turn, suggest])
def test_the_garbage_collector_stays_enabled_during_a_search(think, clock, monkeypatch):
    states = []

    def watching_clock():
        states.append((gc.isenabled(), gc.get_threshold()))
        return clock()

    before = gc.get_threshold()
    monkeypatch.setattr(search, "perf_counter", watching_clock)
    think(game_of(), seconds=0.05)
    assert len(states) > 1
    assert set(states) == {(True, before)}


def test_a_search_leaves_nothing_for_the_collector(clock):
    game = game_of(start=TWO_CAPTIVES)
    gc.disable()
    try:
        gc.collect()
        choose_turn(game, seconds=0.1)
        assert gc.collect() == 0
    finally:
        gc.enable()


def test_an_unknown_level_is_refused():
    with pytest.raises(ValueError, match="grandmaster"):
        choose_turn(game_of(), "grandmaster")


@pytest.mark.parametrize("seconds", [0, -1, math.nan, math.inf, "1", None, True])
def test_a_bad_time_is_refused(seconds):
    with pytest.raises(ValueError, match="seconds"):
        choose_turn(game_of(), seconds=seconds)


def test_a_finished_game_is_refused():
    with pytest.raises(ValueError, match="already over"):
        choose_turn(won_game())
