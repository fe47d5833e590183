"""Where puzzles are looked for: games between unequal programs, and side lines off them.

The programs share nothing with the product's opponent, so retuning it changes no puzzle.
"""

from collections.abc import Iterator
from functools import lru_cache
from random import Random
from typing import NamedTuple

from krgle.analysis.exhaustive_proof import fewest_steps, sent_to_edge
from krgle.rules import PASS, PUBLISHED, Game, Kind, Position, Rules, Side, Turn
from krgle.rules.legal_turns import capturing_steps, placement_squares, steps
from krgle.rules.squares import (
    BOARD,
    MIDDLE,
    SquareSet,
    distance,
    set_of,
    shade_of,
    squares_in,
)
from krgle.rules.threats import Moment, winning_turn

LONGEST_GAME = 90
SIDE_LINES = 25
SIDE_LINE_TURNS = 3
SHARP_LINE_TRIES = 1200
INNER = set_of(it for it in squares_in(BOARD) if distance(it, MIDDLE) <= 2)
"""The centre and the squares round it, c3-g7."""
# All in steps.
_STEPS_PER_BLOCKER = 1.5
_STEPS_PER_STONE_AT_HAND = 0.2
_WIN_IN_ONE = 3
_TEMPERATURE = 0.3


class Player(NamedTuple):
    """Counts steps to the pattern, one turn ahead, and places captives at random."""

    spite: float
    """What a step that the opponent loses is worth, against one that it gains itself."""
    misjudgement: float
    """In steps."""
    oversight: float
    """The chance, each turn, that it does not look for captures."""

    def turns(self, rules: Rules, position: Position, chance: Random) -> list[Turn]:
        """Returns one turn for each step, the best first."""
        side, overlooks = position.to_move, chance.random() < self.oversight

        def cost(turn: Turn) -> tuple[bool, float]:
            after = position.after(turn)
            own, enemy = (_steps_to_go(rules, after, it) for it in (side, side.opponent))
            error = self.misjudgement * chance.random()
            return overlooks and bool(turn.captives), own - self.spite * enemy + error

        turns = [_placed(position, step, chance) for step in steps(position, rules.captures)]
        return sorted(turns, key=cost) or [PASS]

    def choose(self, game: Game, chance: Random) -> Turn:
        """Returns its best turn among those that do not lose at once."""
        turns, now = self.turns(game.rules, game.position, chance), Moment.of(game)
        safe = (it for it in turns if now.after(it).outcome or not winning_turn(now.after(it)))
        return next(safe, turns[0])


# Equals only clog the centre: a pattern comes within reach when the other side is slow to arrive.
STRONGER = Player(spite=0.4, misjudgement=1, oversight=0)
WEAKER = [Player(spite=0, misjudgement=error, oversight=0.7) for error in (6, 9, 12, 18)]
CARELESS = Player(spite=0.1, misjudgement=4, oversight=0.5)


def self_play(chance: Random) -> Game:
    game = Game(chance.choice(list(Kind)).rules(chance.choice(PUBLISHED)))
    players = chance.sample([STRONGER, chance.choice(WEAKER)], 2)
    while not game.outcome and game.turn_count < LONGEST_GAME:
        game.play(players[game.turn_count % 2].choose(game, chance))
    return game


def side_lines(game: Game, chance: Random) -> Iterator[Position]:
    """Yields positions a few careless turns from the game's tense ones, or from one another."""
    rules = game.rules
    tense = [it for it in game.positions[:-1] if _is_tense(rules, it)]
    for _ in range(SIDE_LINES if tense else 0):
        position = chance.choice(tense)
        for _ in range(SIDE_LINE_TURNS):
            position = position.after(CARELESS.turns(rules, position, chance)[0])
            if rules.winner(position):
                break
            yield position
            if capturing_steps(position, rules.captures) and _is_tense(rules, position):
                tense.append(position)


def sharp_lines(game: Game, chance: Random) -> Iterator[Position]:
    """Yields positions where a capture leaves a win a step or two away, and those just before.

    Play seldom leads to one. So the game goes on from where a side came nearest, by random pairs of
    turns, and a pair that leads away is mostly taken back (the Metropolis rule).
    """
    rules = game.rules
    position = min(game.positions[:-1], key=lambda it: _bluntness(rules, it))
    bluntness = _bluntness(rules, position)
    for _ in range(SHARP_LINE_TRIES):
        between = position.after(_inward_turn(rules, position, chance))
        later = between.after(_inward_turn(rules, between, chance))
        if rules.winner(between) or rules.winner(later):
            continue
        later_bluntness = _bluntness(rules, later)
        if later_bluntness - bluntness < _TEMPERATURE * chance.expovariate(1):
            position, bluntness = later, later_bluntness
            if 0 < min(_steps_after_captures(rules, position), default=0) <= 2:
                yield from (between, later)


def _bluntness(rules: Rules, position: Position) -> float:
    """Returns a cost, lowest where the mover wins a step after a capture among defenders."""
    without_capture = _steps_to_go(rules, position, position.to_move) + 1
    to_go = min(_steps_after_captures(rules, position), default=without_capture)
    crowd = ((position.white | position.black) & INNER).bit_count()
    return (to_go or _WIN_IN_ONE) - _STEPS_PER_STONE_AT_HAND * crowd


def _steps_after_captures(rules: Rules, position: Position) -> Iterator[float]:
    for step in capturing_steps(position, rules.captures):
        yield _steps_to_go(rules, position.after(sent_to_edge(position, step)), position.to_move)


def _inward_turn(rules: Rules, position: Position, chance: Random) -> Turn:
    """Returns whichever of two random steps lands nearer to the middle."""
    choices = chance.choices(list(steps(position, rules.captures)) or [PASS], k=2)
    return _placed(position, min(choices, key=lambda it: distance(it.target, MIDDLE)), chance)


def is_within_reach(rules: Rules, position: Position, side: Side, own_turns: int) -> bool:
    """Guesses whether `side` could win in time, to spare the solver hopeless positions."""
    blockers = rules.progress(position, side).enemy_blockers.bit_count()
    return fewest_steps(rules, position, side) <= own_turns and blockers < own_turns


def _is_tense(rules: Rules, position: Position) -> bool:
    if any(is_within_reach(rules, position, side, 3) for side in Side):
        return True
    # Where points count, so does any exchange of captures.
    both_sides = position, position.after(PASS)
    return rules.limit is not None and all(capturing_steps(it, rules.captures) for it in both_sides)


def _placed(position: Position, step: Turn, chance: Random) -> Turn:
    if not step.captives:
        return step
    free = list(squares_in(placement_squares(position, step.origin, step.target)))
    return step._replace(placements=set_of(chance.sample(free, step.captives.bit_count())))


def _steps_to_go(rules: Rules, position: Position, side: Side) -> float:
    blockers = rules.progress(position, side).blockers.bit_count()
    return _walks(position.stones(side), rules.needed[side]) + _STEPS_PER_BLOCKER * blockers


@lru_cache(maxsize=1024)
def _walks(stones: SquareSet, needed: SquareSet) -> int:
    """Returns the total steps if each missing square takes the nearest stone still spare."""
    spare, total = stones & ~needed, 0
    for square in squares_in(needed & ~stones):
        walk, stone = min((distance(it, square), it) for it in squares_in(spare & shade_of(square)))
        spare ^= 1 << stone
        total += walk
    return total
