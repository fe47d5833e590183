"""Exact facts about the next turn of each side, for the coach. There is no search."""

from typing import NamedTuple

from krgle.rules import PASS, Game, Side, Turn
from krgle.rules.squares import SquareSet
from krgle.rules.threats import Moment, capturable, threat, winning_turn


class Advice(NamedTuple):
    mover: Side
    win: Turn | None
    threat: Turn | None
    """How the opponent would win if nothing changed."""
    endangered: SquareSet
    """The mover's stones that could be captured next turn, if nothing changed."""
    last_blockers: SquareSet
    """All that stops an opponent who holds the whole pattern."""
    in_own_way: SquareSet
    """Likewise for the mover."""


def advise(game: Game) -> Advice:
    moment, rules, position = Moment.of(game), game.rules, game.position
    own, rivals = (
        rules.progress(position, it) for it in (position.to_move, position.to_move.opponent)
    )
    return Advice(
        mover=position.to_move,
        win=winning_turn(moment),
        threat=threat(moment),
        endangered=capturable(rules, position.after(PASS)) if game.turns_left != 1 else 0,
        last_blockers=rivals.blockers if rivals.holds_all else 0,
        in_own_way=own.blockers if own.holds_all else 0,
    )
