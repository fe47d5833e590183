"""Games between programs, played on every core."""

import gc
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from random import Random
from time import perf_counter
from typing import NamedTuple, TypeVar

from benchmarks.players import Player
from krgle.rules import Game, Reason, Rules, Side

Job = TypeVar("Job")
Done = TypeVar("Done")

OPENING_TURNS = 4
_BAR_WIDTH = 30


class Fixture(NamedTuple):
    """One game to be played. Fixtures with the same seed share their random opening."""

    rules: Rules
    white: Player
    black: Player
    seed: int
    move_cap: int | None = None


class Played(NamedTuple):
    game: Game
    """It has no outcome if it reached the move cap."""
    slowest_turn: dict[Side, float]
    """The most seconds that each side took over a turn."""

    @property
    def winner(self) -> Side | None:
        return self.game.outcome.winner if self.game.outcome else None

    @property
    def reason(self) -> Reason | None:
        return self.game.outcome.reason if self.game.outcome else None

    @property
    def moves(self) -> int:
        return (self.game.turn_count + 1) // 2


def play(fixture: Fixture) -> Played:
    chance = Random(fixture.seed)
    game = Game(fixture.rules)
    for _ in range(OPENING_TURNS):
        game.play(chance.choice(list(game.legal_turns())))
    slowest = dict.fromkeys(Side, 0.0)
    turn_cap = fixture.move_cap and 2 * fixture.move_cap
    while not game.outcome and game.turn_count != turn_cap:
        side = game.position.to_move
        player = fixture.white if side is Side.WHITE else fixture.black
        started = perf_counter()
        turn = player.choose(game, chance.getrandbits(32))
        slowest[side] = max(slowest[side], perf_counter() - started)
        game.play(turn)
    return Played(game, slowest)


def play_all(title: str, fixtures: Sequence[Fixture]) -> list[Played]:
    return on_every_core(title, play, fixtures)


def on_every_core(title: str, work: Callable[[Job], Done], jobs: Sequence[Job]) -> list[Done]:
    with ProcessPoolExecutor(initializer=collect_garbage_rarely) as pool:
        return list(_with_progress(title, pool.map(work, jobs), len(jobs)))


def collect_garbage_rarely() -> None:
    """Tunes the collector as the command line does: a search makes many objects but no cycles."""
    gc.freeze()
    gc.set_threshold(300_000, 20, 100)


def _with_progress(title: str, games: Iterator[Done], total: int) -> Iterator[Done]:
    if not sys.stderr.isatty():
        yield from games
        return
    for done in range(total):
        bar = ("#" * (_BAR_WIDTH * done // total)).ljust(_BAR_WIDTH, ".")
        print(f"\r{title} [{bar}] {done}/{total}", end="", file=sys.stderr, flush=True)
        yield next(games)
    print("\r\x1b[K", end="", file=sys.stderr, flush=True)
