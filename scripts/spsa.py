"""Maximises a noisy function by SPSA: simultaneous perturbation stochastic approximation.

Each trial moves every number at once, up or down at random, and compares that with the opposite
move. One trial says almost nothing, but over hundreds the other numbers' luck cancels out.
"""

from collections.abc import Callable, Mapping
from random import Random
from statistics import fmean
from typing import NamedTuple

from benchmarks.matches import on_every_core

# Fixed, and not the number of cores, so that a seed gives the same result on any machine.
TRIALS_IN_A_ROUND = 24
# The share of its stride that a number moves by, for each unit that a trial is won by.
RATE = 0.08


class Guess(NamedTuple):
    value: int
    stride: int
    """How far a trial moves it: enough to change a game now and then."""


class Trial(NamedTuple):
    one: dict[str, int]
    other: dict[str, int]
    seed: int


def climb(
    title: str,
    guesses: Mapping[str, Guess],
    advantage_in: Callable[[Trial], float],
    rounds: int,
    first_seed: int,
) -> dict[str, int]:
    """Returns the tuned values. `advantage_in` says how far a trial's `one` beat its `other`."""
    chance = Random(first_seed)
    values = {name: float(guess.value) for name, guess in guesses.items()}
    history = []
    for done in range(rounds):
        moves = [
            {name: chance.choice((-1, 1)) * guess.stride for name, guess in guesses.items()}
            for _ in range(TRIALS_IN_A_ROUND)
        ]
        trials = [
            Trial(_moved(values, move, 1), _moved(values, move, -1), seed)
            for seed, move in enumerate(moves, first_seed + done * TRIALS_IN_A_ROUND)
        ]
        advantages = on_every_core(f"{title}, round {done + 1} of {rounds}", advantage_in, trials)
        for move, advantage in zip(moves, advantages, strict=True):
            values = {name: values[name] + RATE * advantage * move[name] for name in values}
        history.append(values)
    # Near the top the numbers wander, so their mean is better than wherever they stopped.
    return {name: round(fmean(it[name] for it in history[rounds // 2 :])) for name in values}


def _moved(values: dict[str, float], move: dict[str, int], sign: int) -> dict[str, int]:
    return {name: round(value + sign * move[name]) for name, value in values.items()}
