"""Checks the winning chances against self-play games that `scripts.curves` was not fitted to."""

import argparse
from collections import defaultdict
from collections.abc import Callable
from random import Random
from statistics import mean
from typing import NamedTuple

from benchmarks.matches import OPENING_TURNS, on_every_core
from krgle.analysis.chances import CountKind, Outlook, chances_of, with_a_limit
from krgle.analysis.review import chances_for
from krgle.analysis.scoring import Analysis
from krgle.opponent import choose_turn
from krgle.opponent.levels import Level
from krgle.opponent.search import SearchResult
from krgle.opponent.tree import DECIDED
from krgle.rules import PUBLISHED, Game, Kind, Rules, Side

RULES = {
    CountKind.COUNT_OR_LEAD: Kind.QUICK.rules,
    CountKind.COUNT: lambda pattern: Rules(pattern, limit=30),
    CountKind.CALLED: Kind.CLASSIC.rules,
}
FRESH_GAMES = {CountKind.COUNT_OR_LEAD: 288, CountKind.COUNT: 144, CountKind.CALLED: 1000}
GAMES_WITH_NO_LIMIT, GAMES_FROM_THE_START = 900, 600
FIRST_FRESH_SEED = 1_000_000
LONGEST_UNEVEN_OPENING = 44
LATEST_CALL, LATEST_EARLY_CALL = 80, 10
# Odd, so that both sides are sampled. Neighbouring positions would say much the same.
TURNS_BETWEEN_SAMPLES = 5
TURNS_SAMPLED = 56
BANDS = 5


class Job(NamedTuple):
    finish: CountKind
    seed: int
    level: Level = Level.STRONG


class Sample(NamedTuple):
    """One position, for the side to move."""

    seed: int
    side: Side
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

    They play every Classic game until its finish is called, in one of five within five moves.
    """
    pair, is_uneven = divmod(job.seed, 2)
    game = Game(RULES[job.finish](PUBLISHED[pair % len(PUBLISHED)]))
    longest = LATEST_CALL if job.finish is CountKind.CALLED else LONGEST_UNEVEN_OPENING * is_uneven
    if job.finish is CountKind.CALLED and job.seed % 5 == 0:
        longest = LATEST_EARLY_CALL
    else:
        for _ in range(OPENING_TURNS):
            game.play(chance.choice(list(game.legal_turns())))
    levels = chance.choices([Level.BEGINNER, Level.CASUAL], k=2)
    for turn in range(chance.randrange(longest) if longest else 0):
        if not game.outcome:
            game.play(choose_turn(game, levels[turn % 2], seed=chance.getrandbits(32)))
    return game


def samples_of(job: Job) -> list[Sample]:
    chance = Random(job.seed)
    game = opening(job, chance)
    if game.outcome:
        return []
    if job.finish is CountKind.CALLED:
        game.call_finish()
    begun = game.turn_count
    first = begun + chance.randrange(TURNS_BETWEEN_SAMPLES) * (job.finish is not CountKind.CALLED)
    _play_out(game, job.level, chance)
    last = min(game.turn_count, begun + TURNS_SAMPLED)
    return [_sample(job, game, it) for it in range(first, last, TURNS_BETWEEN_SAMPLES)]


def sample_with_no_limit(job: Job) -> list[Sample]:
    """Returns a position of a Classic game, scored by the count that the review supposes."""
    chance = Random(job.seed)
    game = opening(job, chance)
    return [] if game.outcome else [_scored_from(game, job, chance)]


def sample_at_the_start(job: Job) -> list[Sample]:
    game = Game(RULES[job.finish](PUBLISHED[job.seed % len(PUBLISHED)]))
    return [_scored_from(game, job, Random(job.seed))]


def _scored_from(game: Game, job: Job, chance: Random) -> Sample:
    return _sample(job, _play_out(with_a_limit(game), job.level, chance), game.turn_count)


def _play_out(game: Game, level: Level, chance: Random) -> Game:
    while not game.outcome:
        game.play(choose_turn(game, level, seed=chance.getrandbits(32)))
    return game


def _sample(job: Job, finished: Game, turn_count: int) -> Sample:
    game, winner = finished.copy(turn_count), finished.outcome.winner
    side, last_two = game.position.to_move, Analysis(game).by_depth[-2:]
    scored = 0.5 if winner is None else float(winner is side)
    return Sample(job.seed, side, Outlook.of(game), last_two[-1], last_two[0], scored)


def self_play(
    finish: CountKind,
    seeds: range,
    level: Level = Level.STRONG,
    sample: Callable[[Job], list[Sample]] = samples_of,
) -> list[Sample]:
    games = on_every_core(finish.name, sample, [Job(finish, seed, level) for seed in seeds])
    return [sample for samples in games for sample in samples]


def print_check(title: str, samples: list[Sample]) -> None:
    """Prints White's chances against what White scored, for each band of chances."""
    bands = defaultdict(list)
    for it in samples:
        given = chances_for(it.side, chances_of(it.outlook, it.shallower, it.result))
        bands[int(given * BANDS)].append((given, chances_for(it.side, it.scored), it.seed))
    print(title)
    for _band, positions in sorted(bands.items()):
        given, scored, seeds = zip(*positions, strict=True)
        figures = f"given {mean(given):.1%}, scored {mean(scored):.1%}, {len(set(seeds))} games"
        print(f"  {figures}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--level", choices=["casual", "strong"], default="strong")
    level = Level(parser.parse_args().level)

    def fresh(games: int) -> range:
        return range(FIRST_FRESH_SEED, FIRST_FRESH_SEED + games)

    for finish in (CountKind.COUNT_OR_LEAD, CountKind.CALLED):
        # From one position, a stronger level would play the same few games over and over.
        samples = self_play(finish, fresh(GAMES_FROM_THE_START), Level.CASUAL, sample_at_the_start)
        print_check(f"{finish.name}, the usual start", samples)
    samples = self_play(CountKind.CALLED, fresh(GAMES_WITH_NO_LIMIT), level, sample_with_no_limit)
    print_check("No limit", samples)
    for finish, games in FRESH_GAMES.items():
        print_check(finish.name, self_play(finish, fresh(games), level))


if __name__ == "__main__":
    main()
