"""Winning chances: fit them to self-play, or check them against games that the fit never saw."""

import argparse
import math
from collections.abc import Iterator
from random import Random
from statistics import mean, median_low
from typing import NamedTuple

from benchmarks.matches import OPENING_TURNS, on_every_core
from krgle.analysis.chances import Curve, Finish, Outlook, chances_of, steadied
from krgle.analysis.scoring import Analysis
from krgle.opponent import choose_turn
from krgle.opponent.levels import Level
from krgle.opponent.search import SearchResult
from krgle.opponent.tree import DECIDED
from krgle.rules import PUBLISHED, Game, Kind, Rules

RULES = {
    Finish.COUNT_OR_LEAD: Kind.QUICK.rules,
    Finish.COUNT: lambda pattern: Rules(pattern, limit=30),
    Finish.NOTHING: Kind.CLASSIC.rules,
}
GAMES = {Finish.COUNT_OR_LEAD: 216, Finish.COUNT: 96, Finish.NOTHING: 48}
FRESH_GAMES = {Finish.COUNT_OR_LEAD: 288, Finish.COUNT: 48, Finish.NOTHING: 24}
FIRST_FRESH_SEED = 1_000_000
BANDS_OF_TURNS_LEFT = (range(1, 17), range(17, 35), range(35, 61))
LONGEST_UNEVEN_OPENING = 44
MOST_TURNS_BACK = 20
# Odd, so that both sides are sampled. Neighbouring positions would say much the same.
TURNS_BETWEEN_SAMPLES = 5
# With no limit, a game still open after the second number of turns counts as drawn.
TURNS_SAMPLED, TURNS_PLAYED = 56, 116
CHECKED_CHANCES = (0.1, 0.3, 0.5, 0.7, 0.9)
HALF_WIDTH = 0.05
# Pulls towards nothing the terms that a few hundred games can barely tell from noise.
_COST_OF_A_SIDE_TERM = 10.0


class Job(NamedTuple):
    finish: Finish
    seed: int
    level: Level = Level.STRONG


class Sample(NamedTuple):
    """One position, for the side to move."""

    seed: int
    outlook: Outlook
    result: SearchResult
    shallower: SearchResult
    scored: float

    @property
    def is_estimate(self) -> bool:
        """Where the search sees the end, no curve is used."""
        return abs(self.result.score) <= DECIDED and self.result.depth != self.outlook.turns_left


def opening(job: Job, chance: Random) -> Game:
    """Every other game is begun by other players, since equals seldom reach a lopsided position."""
    pair, is_uneven = divmod(job.seed, 2)
    game = Game(RULES[job.finish](PUBLISHED[pair % len(PUBLISHED)]))
    for _ in range(OPENING_TURNS):
        game.play(chance.choice(list(game.legal_turns())))
    if is_uneven and job.finish is Finish.NOTHING:
        return _shortly_before_a_win(game, chance)
    levels = chance.choices([Level.BEGINNER, Level.CASUAL], k=2)
    for turn in range(chance.randrange(LONGEST_UNEVEN_OPENING) if is_uneven else 0):
        if not game.outcome:
            game.play(choose_turn(game, levels[turn % 2], seed=chance.getrandbits(32)))
    return game


def _shortly_before_a_win(game: Game, chance: Random) -> Game:
    """With no count, equals draw from almost anywhere. Only a rout shows where that stops."""
    levels = chance.sample([Level.STRONG, Level.BEGINNER], 2)
    while not game.outcome and game.turn_count < TURNS_PLAYED:
        game.play(choose_turn(game, levels[game.turn_count % 2], seed=chance.getrandbits(32)))
    return game.copy(max(OPENING_TURNS, game.turn_count - chance.randint(2, MOST_TURNS_BACK)))


def samples_of(job: Job) -> list[Sample]:
    chance = Random(job.seed)
    game = opening(job, chance)
    begun = game.turn_count
    first = begun + chance.randrange(TURNS_BETWEEN_SAMPLES)
    while not game.outcome and game.turn_count < begun + TURNS_PLAYED:
        game.play(choose_turn(game, job.level, seed=chance.getrandbits(32)))
    winner = game.outcome.winner if game.outcome else None
    samples = []
    last = min(game.turn_count, begun + TURNS_SAMPLED)
    for turn_count in range(first, last, TURNS_BETWEEN_SAMPLES):
        earlier = game.copy(turn_count)
        last_two = Analysis(earlier).by_depth[-2:]
        scored = 0.5 if winner is None else float(winner is earlier.position.to_move)
        samples.append(Sample(job.seed, Outlook.of(earlier), last_two[-1], last_two[0], scored))
    return samples


def self_play(finish: Finish, seeds: range, level: Level = Level.STRONG) -> list[Sample]:
    games = on_every_core(finish.name, samples_of, [Job(finish, seed, level) for seed in seeds])
    return [sample for samples in games for sample in samples]


def fitted_tempo(samples: list[Sample]) -> int:
    """Half of what a score swings by from one depth to the next."""
    swings = [(it.result.score - it.shallower.score) * -((-1) ** it.result.depth) for it in samples]
    return round(mean(swings) / 2)


def surprise(curve: Curve, samples: list[Sample], tempo: int) -> float:
    """The negative log-likelihood of the results."""
    total = _COST_OF_A_SIDE_TERM * (curve.lead**2 + curve.last_turn**2)
    for sample in samples:
        win, loss = curve.win_and_loss(sample.outlook, steadied(sample.result, tempo))
        likelihood = {1.0: win, 0.0: loss, 0.5: 1 - win - loss}[sample.scored]
        total -= math.log(max(likelihood, 1e-9))
    return total


def fitted_curve(samples: list[Sample], tempo: int) -> Curve:
    """By compass search, which is enough for four numbers and a convex cost."""
    curve, stride = Curve(1.0, 0.0, 0.0, 1.0), 0.64
    while stride >= 0.01:
        best = min(_neighbours(curve, stride), key=lambda it: surprise(it, samples, tempo))
        curve, stride = best, stride / 2 if best == curve else stride
    return curve


def _neighbours(curve: Curve, stride: float) -> Iterator[Curve]:
    yield curve
    for name, value in curve._asdict().items():
        for moved in (value - stride, value + stride):
            if moved >= 0 or name != "draw_margin":
                yield curve._replace(**{name: round(moved, 2) + 0.0})


def print_fit(samples: dict[Finish, list[Sample]]) -> None:
    estimates = {finish: [it for it in samples[finish] if it.is_estimate] for finish in samples}
    tempo = fitted_tempo([sample for finish in estimates for sample in estimates[finish]])
    print(f"TEMPO = {tempo}")
    print(f"WITHOUT_LIMIT = {fitted_curve(estimates.pop(Finish.NOTHING), tempo)}")
    print("WITH_LIMIT = {")
    for finish, of_finish in estimates.items():
        print(f"    {finish}: {{")
        for band in BANDS_OF_TURNS_LEFT:
            in_band = [it for it in of_finish if it.outlook.turns_left in band]
            middle = median_low(it.outlook.turns_left for it in in_band)
            print(f"        {middle}: {fitted_curve(in_band, tempo)},")
        print("    },")
    print("}")


def print_check(title: str, samples: list[Sample]) -> None:
    """Each position counts for both sides, so 30% mirrors 70%."""
    given = [(chances_of(it.outlook, it.result), it.scored, it.seed) for it in samples]
    given += [(1 - chances, 1 - scored, seed) for chances, scored, seed in given]
    print(title)
    for target in CHECKED_CHANCES:
        near = [it for it in given if abs(it[0] - target) <= HALF_WIDTH]
        if near:
            _, scores, seeds = zip(*near, strict=True)
            print(
                f"  given {target:.0%}: scored {mean(scores):.1%};",
                f"{len(near) / len(given):.1%} of positions, from {len(set(seeds))} games",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["fit", "check"])
    parser.add_argument("--level", choices=["casual", "strong"], default="strong")
    arguments = parser.parse_args()
    level = Level(arguments.level)
    if arguments.task == "fit":
        print_fit({finish: self_play(finish, range(GAMES[finish]), level) for finish in GAMES})
        return
    for finish, games in FRESH_GAMES.items():
        seeds = range(FIRST_FRESH_SEED, FIRST_FRESH_SEED + games)
        print_check(f"{finish.name}, {len(seeds)} games", self_play(finish, seeds, level))


if __name__ == "__main__":
    main()
