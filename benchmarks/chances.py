"""Checks the winning chances against self-play games that `scripts.curves` was not fitted to."""

import argparse
from random import Random
from statistics import mean
from typing import NamedTuple

from benchmarks.matches import OPENING_TURNS, on_every_core
from krgle.analysis.chances import Finish, Outlook, chances_of, with_a_limit
from krgle.analysis.scoring import Analysis
from krgle.opponent import choose_turn
from krgle.opponent.levels import Level
from krgle.opponent.search import SearchResult
from krgle.opponent.tree import DECIDED
from krgle.rules import PUBLISHED, Game, Kind, Rules
from krgle.rules.game import MOVES_TO_FINISH

RULES = {
    Finish.COUNT_OR_LEAD: Kind.QUICK.rules,
    Finish.COUNT: lambda pattern: Rules(pattern, limit=30),
    Finish.CALLED: Kind.CLASSIC.rules,
}
FRESH_GAMES = {Finish.COUNT_OR_LEAD: 288, Finish.COUNT: 48, Finish.CALLED: 600}
FIRST_FRESH_SEED = 1_000_000
LONGEST_UNEVEN_OPENING = 44
LATEST_CALL = 80
# Odd, so that both sides are sampled. Neighbouring positions would say much the same.
TURNS_BETWEEN_SAMPLES = 5
TURNS_SAMPLED = 56
CHECKED_CHANCES = (0.1, 0.3, 0.5, 0.7, 0.9)
HALF_WIDTH = 0.05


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
        """Whether a curve gives the chances, as it does unless the search sees the end."""
        return abs(self.result.score) <= DECIDED and self.result.depth != self.outlook.turns_left


def opening(job: Job, chance: Random) -> Game:
    """Returns a started game. Weaker players begin every other one, to make it lopsided.

    They play every Classic game, until its finish is called.
    """
    pair, is_uneven = divmod(job.seed, 2)
    game = Game(RULES[job.finish](PUBLISHED[pair % len(PUBLISHED)]))
    for _ in range(OPENING_TURNS):
        game.play(chance.choice(list(game.legal_turns())))
    levels = chance.choices([Level.BEGINNER, Level.CASUAL], k=2)
    longest = LATEST_CALL if job.finish is Finish.CALLED else LONGEST_UNEVEN_OPENING * is_uneven
    for turn in range(chance.randrange(longest) if longest else 0):
        if not game.outcome:
            game.play(choose_turn(game, levels[turn % 2], seed=chance.getrandbits(32)))
    return game if game.outcome else with_a_limit(game)


def samples_of(job: Job) -> list[Sample]:
    chance = Random(job.seed)
    game = opening(job, chance)
    begun = game.turn_count
    first = begun + chance.randrange(TURNS_BETWEEN_SAMPLES) * (job.finish is not Finish.CALLED)
    while not game.outcome:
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


def print_check(title: str, samples: list[Sample]) -> None:
    """Prints predicted against actual scores. Each position counts for both sides."""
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
    parser.add_argument("--level", choices=["casual", "strong"], default="strong")
    level = Level(parser.parse_args().level)
    for finish, games in FRESH_GAMES.items():
        seeds = range(FIRST_FRESH_SEED, FIRST_FRESH_SEED + games)
        samples = self_play(finish, seeds, level)
        print_check(f"{finish.name}, {len(seeds)} games", samples)
        if finish is Finish.CALLED:
            at_the_call = [it for it in samples if it.outlook.turns_left >= 2 * MOVES_TO_FINISH - 1]
            print_check("the same, at the call alone", at_the_call)


if __name__ == "__main__":
    main()
