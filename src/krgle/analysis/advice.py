"""Exact facts about the next turn of each side, for the coach. There is no search."""

from typing import NamedTuple

from krgle.rules import PASS, Game, Position, Rules, Side, Turn
from krgle.rules.legal_turns import capturing_steps, steps
from krgle.rules.squares import CENTRE, SquareSet
from krgle.rules.threats import Moment, Risk, capturable, every_turn_wins, threat, winning_turn


class Advice(NamedTuple):
    mover: Side
    can_win: bool
    cannot_miss: bool
    """Every turn wins."""
    threat: Turn | None
    """How the opponent would win if nothing changed."""
    is_lost: bool
    """Whether the opponent wins next turn, whatever the mover plays."""
    capture: Turn | None
    """The opponent's most harmful capture, if nothing changed. Its captives are not placed."""
    endangered: SquareSet
    """The mover's stones that could be captured next turn, if nothing changed."""
    last_blockers: SquareSet
    """All that stops an opponent who holds the whole pattern."""
    in_own_way: SquareSet
    """Likewise for the mover."""


def advise(game: Game) -> Advice:
    moment, rules, position = Moment.of(game), game.rules, game.position
    own = rules.progress(position, position.to_move)
    rivals = rules.progress(position, position.to_move.opponent)
    idle, danger = position.after(PASS), threat(moment)
    # After the last turn before a count, nothing more is captured.
    is_last_turn = game.turns_left == 1
    capture = None if is_last_turn else _best_capture(rules, idle)
    turns = steps(position, rules.captures)
    can_win = winning_turn(moment) is not None
    return Advice(
        mover=position.to_move,
        can_win=can_win,
        cannot_miss=can_win and every_turn_wins(moment),
        threat=danger,
        is_lost=bool(danger or rivals.holds_all)
        and all(Risk(game, step).loses() for step in turns),
        capture=capture,
        endangered=capturable(rules, idle) if capture else 0,
        last_blockers=rivals.blockers if rivals.holds_all else 0,
        in_own_way=own.blockers if own.holds_all else 0,
    )


def _best_capture(rules: Rules, position: Position) -> Turn | None:
    """Returns the step of the side to move that captures most in the centre, and then most."""
    return max(
        capturing_steps(position, rules.captures),
        key=lambda step: ((step.captives & CENTRE).bit_count(), step.captives.bit_count()),
        default=None,
    )
