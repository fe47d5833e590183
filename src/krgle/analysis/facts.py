"""What a review can tell of a game, besides its verdicts. Each fact becomes one sentence."""

from typing import NamedTuple, TypeAlias

from krgle.rules import Game, Reason, Side
from krgle.rules.squares import SquareSet


class FinalChances(NamedTuple):
    """How the board stands in a game that it has not ended."""

    for_white: float


class PoorStart(NamedTuple):
    """The loser's chances were never near level."""

    loser: Side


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


class LeadTaken(NamedTuple):
    """The move from which the winner of a count would have won it, and the squares that did it."""

    winner: Side
    move: int
    squares: SquareSet
    were_the_losers: bool
    """The loser left or lost these squares. If not, the winner stepped onto them."""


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
    winner, loser = outcome.winner, outcome.winner.opponent
    for count in reversed(range(0, game.turn_count, 2)):
        if rules.winner_on_points(positions[count], game.lead_at(count)) is not winner:
            before, after = positions[count], positions[min(count + 2, game.turn_count)]
            lost = rules.progress(before, loser).held & ~after.stones(loser)
            won = rules.progress(after, winner).held & ~before.stones(winner)
            return LeadTaken(winner, game.move_number(count), lost or won, bool(lost))
    return None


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
