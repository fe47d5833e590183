"""Fits the computer's weights by self-play, and writes them to src/krgle/opponent/fitted.py."""

from argparse import ArgumentParser
from collections.abc import Callable
from math import ceil
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from benchmarks.arguments import parse_with_names
from benchmarks.matches import Fixture, Played, play
from benchmarks.pairings import MOVE_CAP, with_limit
from benchmarks.players import Baseline, Styled
from krgle.opponent import fitted
from krgle.opponent.styles import Style
from krgle.opponent.weights import Weights
from krgle.rules import PUBLISHED, Kind, Pattern, Reason, Rules, Side
from scripts.spsa import TRIALS_IN_A_ROUND, Guess, Trial, climb

FITTED = Path(fitted.__file__)
# Weights fitted two turns ahead overrate threats, and four turns take too long.
DEPTH = 3
# Far above the seeds of every measurement, so that none is made on an opening tuned for.
SEEDS_APART = 10_000_000
TRIALS_FOR_EACH_RACE = 5
RACED_AGAINST = Baseline(depth=1)
WORTH_OF_THE_PATTERN = 1.5
MOST_POINTS_THAT_COUNT = 3

# Every fit starts from these round numbers, and never from the last fit.
GUESSES = {
    "step": Guess(-50, stride=25),
    "held": Guess(50, stride=50),
    "on_blank": Guess(0, stride=40),
    "complete": Guess(200, stride=80),
    "outlying": Guess(-50, stride=35),
    "on_edge": Guess(-100, stride=50),
    "in_middle": Guess(50, stride=50),
    "touching": Guess(-20, stride=15),
    "mobility": Guess(20, stride=12),
    "siege": Guess(20, stride=10),
    "threat": Guess(50, stride=40),
    "threat_to_point": Guess(50, stride=40),
    "captive": Guess(50, stride=50),
    "captive_in_centre": Guess(50, stride=60),
    "captive_with_point": Guess(50, stride=60),
    "point_in_reach": Guess(0, stride=40),
    "held_at_limit": Guess(300, stride=120),
    "in_middle_at_limit": Guess(50, stride=80),
    "threat_to_point_at_limit": Guess(0, stride=60),
    "captive_with_point_at_limit": Guess(50, stride=100),
    "point_in_reach_at_limit": Guess(100, stride=100),
    "lead_at_limit": Guess(200, stride=100),
    "lead": Guess(50, stride=20),
    "draw_when_ahead": Guess(-800, stride=100),
}
ABOUT_THE_LEAD = ("lead", "lead_at_limit", "draw_when_ahead")


def player_with(weights: dict[str, int]) -> Styled:
    return Styled(Style(DEPTH, misjudgement=4, weights=Weights(**weights)))


def pattern_for(trial: Trial) -> Pattern:
    return PUBLISHED[trial.seed % len(PUBLISHED)]


def duel(trial: Trial, rules: Rules) -> float:
    """Returns how much better `one` does than `other`, playing one opening from both sides."""
    one, other = player_with(trial.one), player_with(trial.other)
    as_white = whites_reward(play(Fixture(rules, one, other, trial.seed)))
    as_black = -whites_reward(play(Fixture(rules, other, one, trial.seed)))
    return (as_white + as_black) / 2


def whites_reward(played: Played) -> float:
    """Returns White's reward. The margin counts too, since it shows who played better."""
    sign = {Side.WHITE: 1, Side.BLACK: -1, None: 0}[played.winner]
    if played.reason is not Reason.POINTS:
        return sign * WORTH_OF_THE_PATTERN
    game = played.game
    white, black = (game.rules.progress(game.position, side).points for side in Side)
    return sign * (0.5 + min(abs(white - black) / MOST_POINTS_THAT_COUNT, 1))


def race(trial: Trial) -> float:
    """Returns how much sooner `one` beats a weak player with no limit. Equals never finish."""
    rules = Kind.CLASSIC.rules(pattern_for(trial))

    def share_of_moves_spared(weights: dict[str, int]) -> float:
        played = play(Fixture(rules, player_with(weights), RACED_AGAINST, trial.seed, MOVE_CAP))
        return 1 - played.moves / MOVE_CAP if played.winner is Side.WHITE else 0

    spared = share_of_moves_spared(trial.one) - share_of_moves_spared(trial.other)
    return 2 * WORTH_OF_THE_PATTERN * spared


def classic_trial(trial: Trial) -> float:
    if trial.seed % TRIALS_FOR_EACH_RACE == 0:
        return race(trial)
    return duel(trial, with_limit(pattern_for(trial)))


def quick_trial(trial: Trial) -> float:
    return duel(trial, Kind.QUICK.rules(pattern_for(trial)))


class Schedule(NamedTuple):
    """How one set of weights is fitted."""

    advantage_in: Callable[[Trial], float]
    rounds: int
    unused: tuple[str, ...]
    """The weights that never count in its games. They are left at 0."""
    rare: tuple[str, ...] = ()
    """The weights that count so seldom that noise hides them. They are fitted again."""


SCHEDULES = {
    Kind.CLASSIC: Schedule(classic_trial, rounds=44, unused=ABOUT_THE_LEAD),
    Kind.QUICK: Schedule(quick_trial, rounds=30, unused=("siege",), rare=ABOUT_THE_LEAD),
}


def fit(kind: Kind, rounds: int, seed: int) -> Weights:
    schedule, first_seed = SCHEDULES[kind], (seed + 1) * SEEDS_APART
    guesses = {name: guess for name, guess in GUESSES.items() if name not in schedule.unused}
    weights = climb(kind, guesses, schedule.advantage_in, rounds, first_seed)
    if schedule.rare:
        weights = refit_rare(kind, weights, rounds, first_seed + rounds * TRIALS_IN_A_ROUND)
    return Weights(**weights)


def refit_rare(kind: Kind, weights: dict[str, int], rounds: int, first_seed: int) -> dict[str, int]:
    """Fits the rare weights again from their guesses, for a third as long, holding the rest."""
    schedule = SCHEDULES[kind]
    guesses = {
        name: GUESSES[name] if name in schedule.rare else Guess(value, stride=0)
        for name, value in weights.items()
    }
    return climb(f"{kind} again", guesses, schedule.advantage_in, ceil(rounds / 3), first_seed)


def module_text(sets: dict[Kind, Weights]) -> str:
    """Returns the source of fitted.py. It is Python because the opponent reads no files."""
    lines = [
        '"""Written by `python -m scripts.tune`. To change a weight, run that again."""',
        "",
        "from krgle.opponent.weights import Weights",
    ]
    for kind, weights in sets.items():
        fields = [f"    {name}={value}," for name, value in weights._asdict().items()]
        lines += ["", f"{kind.name} = Weights(", *fields, ")"]
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    usual = ", ".join(f"{schedule.rounds} for {kind}" for kind, schedule in SCHEDULES.items())
    parser.add_argument(
        "--rounds", type=int, help=f"of {2 * TRIALS_IN_A_ROUND} games each; default: {usual}"
    )
    parser.add_argument("--seed", type=int, default=0, help="default: 0, as shipped")
    arguments = parse_with_names(parser, "set", SCHEDULES)
    if arguments.rounds is not None and arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    if arguments.seed < 0:
        parser.error("--seed must not be negative")
    sets = {Kind.CLASSIC: fitted.CLASSIC, Kind.QUICK: fitted.QUICK}
    for kind in map(Kind, arguments.names):
        started = perf_counter()
        sets[kind] = fit(kind, arguments.rounds or SCHEDULES[kind].rounds, arguments.seed)
        FITTED.write_text(module_text(sets), encoding="utf-8")
        minutes = (perf_counter() - started) / 60
        print(f"{kind}: fitted in {minutes:.1f} minutes, and written to {FITTED}", flush=True)


if __name__ == "__main__":
    main()
