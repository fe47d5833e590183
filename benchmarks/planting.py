"""Self-play games with one losing turn planted in each.

Whether a turn loses is decided by the results of games, never by a search's score. The games that
decide it are played by the baseline, which shares no search or evaluation with the review.
"""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from benchmarks.matches import OPENING_TURNS, Fixture, play
from benchmarks.players import Baseline, Computer, Player
from krgle.opponent.levels import Level
from krgle.rules import PUBLISHED, Game, Kind, Side, Turn
from krgle.rules.legal_turns import steps
from krgle.rules.squares import CENTRE
from krgle.rules.threats import Moment, capturable, winning_turn

HOST = Computer(Level.STRONG)
ARBITER = Baseline(depth=2)
PLAYOUTS = 12
TURNS_TRIED_IN_A_POSITION = 3


class Planted(NamedTuple):
    game: Game
    turn_index: int


def planted_game(seed: int) -> Planted:
    """Returns a game whose winner plays a losing turn in place of one of its own, and loses."""
    chance = Random(seed)
    rules = Kind.QUICK.rules(PUBLISHED[seed % len(PUBLISHED)])
    while True:
        host = play(Fixture(rules, HOST, HOST, chance.getrandbits(32)))
        indices = range(OPENING_TURNS, host.game.turn_count)
        for index in chance.sample(indices, len(indices)):
            before = host.game.copy(index)
            if before.position.to_move is not host.winner:
                continue
            if turn := _losing_turn(before, host.game.turns[index], chance):
                game = _played_out(before, turn, HOST, chance)
                if game.outcome.winner is host.winner.opponent:
                    return Planted(game, index)


def _losing_turn(game: Game, original: Turn, chance: Random) -> Turn | None:
    """Returns a turn that loses every playout, where the original turn wins at least half."""
    side = game.position.to_move
    suspects = [turn for turn in _careless_turns(game) if turn != original]
    chance.shuffle(suspects)
    for turn in suspects[:TURNS_TRIED_IN_A_POSITION]:
        if all(winner is side.opponent for winner in _winners(game, turn, chance)):
            wins = sum(winner is side for winner in _winners(game, original, chance))
            return turn if 2 * wins >= PLAYOUTS else None
    return None


def _careless_turns(game: Game) -> Iterator[Turn]:
    """Yields steps that allow a win or a central capture. Few others lose; playouts are slow."""
    for step in steps(game.position, game.rules.captures):
        if not step.captives:
            after = Moment.of(game).after(step)
            if capturable(game.rules, after.position) & CENTRE or (
                not after.outcome and winning_turn(after)
            ):
                yield step


def _winners(game: Game, turn: Turn, chance: Random) -> Iterator[Side | None]:
    return (_played_out(game, turn, ARBITER, chance).outcome.winner for _ in range(PLAYOUTS))


def _played_out(game: Game, turn: Turn, player: Player, chance: Random) -> Game:
    game = game.copy()
    game.play(turn)
    while not game.outcome:
        game.play(player.choose(game, chance.getrandbits(32)))
    return game
