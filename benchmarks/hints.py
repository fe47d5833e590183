"""How often a hint has no reason, and which reasons it gives."""

import argparse
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import product
from random import Random
from typing import NamedTuple

from benchmarks.matches import Fixture, collect_garbage_rarely, play
from benchmarks.pairings import share_with_interval
from benchmarks.players import Computer
from krgle.analysis.hints import Hint, Motive, explain
from krgle.opponent.levels import Level
from krgle.opponent.search import NodeBudget, best_turn
from krgle.opponent.styles import STYLES
from krgle.rules import PUBLISHED, Game, Kind, Pattern, Rules

NODES = 8_000
"""About what a hint's half second allows."""
PAIRINGS = (
    (Level.CASUAL, Level.BEGINNER),
    (Level.CASUAL, Level.CASUAL),
    (Level.STRONG, Level.BEGINNER),
    (Level.STRONG, Level.CASUAL),
)
MOVE_CAP = 35
MIDDLE_GAME = range(16, 50)
"""In turns played: moves 9 to 25."""
POSITIONS_PER_GAME = 4
# Only Classic lets an enemy block a pattern that is held, and these levels seldom hold the others.
OFTEN_BLOCKED = tuple(map(Pattern.parse, ("diagonal", "angle", "cross")))
ROUNDS_OF_EXTRA_GAMES = 6
PUBLISHED_SEED = 100
"""The reasons were developed on lower ones."""
MATTERS_OF_SHAPE = (
    Motive.FREES,
    Motive.LEAVES_EDGE,
    Motive.COMES_UP,
    Motive.SPREADS,
    Motive.GAINS_ROOM,
)
"""The weakest reasons: a rule of thumb, with nothing in particular to win or to save."""


class Samples(NamedTuple):
    middle_games: list[Game]
    held_but_blocked: list[Game]


def samples(seed: int) -> Samples:
    chance = Random(seed)
    every_kind = [kind.rules(pattern) for pattern, kind in product(PUBLISHED, Kind)]
    games = played(every_kind, chance)
    extra_games = played(map(Kind.CLASSIC.rules, OFTEN_BLOCKED * ROUNDS_OF_EXTRA_GAMES), chance)
    return Samples(
        drawn_from(games, lambda game: game.turn_count in MIDDLE_GAME, chance),
        drawn_from(games + extra_games, is_held_but_blocked, chance),
    )


def played(rule_sets: Iterable[Rules], chance: Random) -> list[Game]:
    games = []
    for rules, levels in product(rule_sets, PAIRINGS):
        white, black = map(Computer, chance.sample(levels, 2))
        games.append(play(Fixture(rules, white, black, chance.getrandbits(32), MOVE_CAP)).game)
    return games


def drawn_from(games: list[Game], is_wanted: Callable[[Game], bool], chance: Random) -> list[Game]:
    """Returns each game cut short at a few different positions."""
    drawn = []
    for game in games:
        cut_short = filter(is_wanted, map(game.copy, range(game.turn_count)))
        distinct = list({it.position: it for it in cut_short}.values())
        drawn += chance.sample(distinct, min(POSITIONS_PER_GAME, len(distinct)))
    return drawn


def is_held_but_blocked(game: Game) -> bool:
    progress = game.rules.progress(game.position, game.position.to_move)
    return progress.holds_all and bool(progress.enemy_blockers)


def hint_for(game: Game) -> Hint:
    budget = NodeBudget(NODES)
    return explain(game, best_turn(game, STYLES[Level.EXPERT], budget, Random(0)), budget)


def report(title: str, hints: list[Hint]) -> None:
    motives, total = Counter(hint.motive for hint in hints), len(hints)
    without = motives[Motive.WAITS]
    print(f"{title}: {total} hints")
    print(f"  without a reason: {without}, {share_with_interval(without, total)}")
    print(f"  with a route: {sum(bool(hint.route) for hint in hints) / total:.1%}")
    print(f"  only a matter of shape: {sum(motives[it] for it in MATTERS_OF_SHAPE) / total:.1%}")
    for motive, count in motives.most_common():
        print(f"    {motive.name.lower():15}{count / total:6.1%}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=PUBLISHED_SEED)
    seed = parser.parse_args().seed
    collect_garbage_rarely()
    middle_games, held_but_blocked = samples(seed)
    report("Middle games", list(map(hint_for, middle_games)))
    report("Pattern held but blocked", list(map(hint_for, held_but_blocked)))


if __name__ == "__main__":
    main()
