"""What a review can tell of a game, besides its verdicts. Each fact becomes one sentence."""

from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from krgle.rules import Game, Reason, Side
from krgle.rules.squares import SquareSet


class FinalChances(NamedTuple):
    """How the board stands in a game that it has not ended."""

    for_white: float


class PoorStart(NamedTuple):
    """The loser's chances were never near level."""

    loser: Side
    free_steps: int = 0
    """Those of the winner's head start."""


class Slide(NamedTuple):
    """The moves over which the loser's chances went, with no one turn to blame."""

    loser: Side
    first_move: int
    last_move: int
    chances_had: float
    chances_kept: float
    turns_before: int
    """How many turns had been made when `first_move` began."""


class DecidingMistake(NamedTuple):
    loser: Side
    move: int
    was_behind: bool
    """The game was already going the winner's way, so the mistake did not turn it."""


class WinAllowed(NamedTuple):
    """From this move on, the opponent was proved to win."""

    loser: Side
    move: int


class Gain(Enum):
    """How one turn raised the winner's points above the loser's."""

    WINNER_STEPPED_ON = auto()
    WINNER_CAPTURED = auto()
    LOSER_STEPPED_OFF = auto()
    LOSER_PLACED = auto()
    """The loser put the winner's captive on the winner's pattern."""


class LeadTaken(NamedTuple):
    """The move from which the winner of a count would have won it, and the squares that did it."""

    winner: Side
    move: int
    squares: SquareSet
    gain: Gain


class Capture(NamedTuple):
    captor: Side
    move: int
    squares: SquareSet


Fact: TypeAlias = (
    FinalChances | PoorStart | Slide | DecidingMistake | WinAllowed | LeadTaken | Capture
)


def lead_taken(game: Game) -> LeadTaken | None:
    """Returns how the winner came to lead for good, if the game was won on points."""
    outcome, rules, positions = game.outcome, game.rules, game.positions
    if not (outcome and outcome.winner and outcome.reason is Reason.POINTS):
        return None
    winner = outcome.winner

    def margin(turn_count: int) -> int:
        position = positions[turn_count]
        return rules.points(position, winner) - rules.points(position, winner.opponent)

    for count in reversed(range(0, game.turn_count, 2)):
        if rules.winner_on_points(positions[count], game.lead_at(count)) is not winner:
            turns_of_the_move = range(count, min(count + 2, game.turn_count))
            index = max(turns_of_the_move, key=lambda index: margin(index + 1) - margin(index))
            return LeadTaken(winner, game.move_number(index), *_gain(game, index, winner))
    return None


def _gain(game: Game, index: int, winner: Side) -> tuple[SquareSet, Gain]:
    """Returns the squares on which the turn with this index helped the winner, and how."""
    turn, needed = game.turns[index], game.rules.needed
    if game.positions[index].to_move is winner:
        captured = turn.captives & needed[winner.opponent]
        if captured.bit_count() > (turn.placements & needed[winner.opponent]).bit_count():
            return captured, Gain.WINNER_CAPTURED
        return 1 << turn.target, Gain.WINNER_STEPPED_ON
    placed = turn.placements & needed[winner]
    if placed.bit_count() > (turn.captives & needed[winner]).bit_count():
        return placed, Gain.LOSER_PLACED
    return 1 << turn.origin, Gain.LOSER_STEPPED_OFF


def first_point_captured(game: Game, loser: Side, since: int) -> Capture | None:
    """Returns the first capture, from the turn with this index on, that cost the loser a point."""
    turns, positions = game.turns, game.positions
    for index in range(since, game.turn_count):
        if lost := turns[index].captives & game.rules.progress(positions[index], loser).held:
            return Capture(loser.opponent, game.move_number(index), lost)
    return None


def capture_that_followed(game: Game, index: int) -> Capture | None:
    """Returns what the opponent captured in the next two turns after the one with this index."""
    turns = game.turns
    for later in (index + 1, index + 3):
        if later < len(turns) and turns[later].captives:
            captor = game.positions[later].to_move
            return Capture(captor, game.move_number(later), turns[later].captives)
    return None
