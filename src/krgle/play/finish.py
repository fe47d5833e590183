"""When the finish is put to the players of a game that has no limit."""

from krgle.rules import PASS, Game, Position, Rules, Side, Turn
from krgle.rules.game import MOVES_TO_FINISH
from krgle.rules.ruleset import LONGEST_LIMIT
from krgle.rules.squares import contains

_TURNS_TO_STALL, _LATEST_FIRST_OFFER, _TURNS_BETWEEN_OFFERS = 20, 58, 40


def is_finish_due(game: Game, people: list[Side]) -> bool:
    """Returns whether an offer stands: from when it falls due until one of `people` has moved.

    The first falls due when the game stalls, or else at move 30, and one more every 20 moves.
    """
    count = game.turn_count
    if game.rules.limit or game.outcome or count // 2 + MOVES_TO_FINISH > LONGEST_LIMIT:
        return False
    turns, positions = game.turns, game.positions
    first = _first_offer(game.rules, turns[:_LATEST_FIRST_OFFER], positions)
    since = range(count - (count - first) % _TURNS_BETWEEN_OFFERS, count)
    return count >= first and not any(
        turns[it] != PASS and positions[it].to_move in people for it in since
    )


def _first_offer(rules: Rules, turns: list[Turn], positions: list[Position]) -> int:
    """Returns the count of turns by which ten moves had no capture and no change in points."""
    quiet_turns = 0
    for index, turn in enumerate(turns):
        needed = rules.needed[positions[index].to_move]
        is_quiet = turn == PASS or contains(needed, turn.origin) == contains(needed, turn.target)
        quiet_turns = quiet_turns + 1 if is_quiet and not turn.captives else 0
        if quiet_turns == _TURNS_TO_STALL:
            return index + 1
    return _LATEST_FIRST_OFFER
