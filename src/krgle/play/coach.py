"""The coach: facts from the rules about the next turn or two. It does no search."""

from enum import StrEnum
from typing import NamedTuple

from krgle.play.entry import Entry, Phase
from krgle.play.session import Session
from krgle.rules import PASS, Game, Side, Turn
from krgle.rules.legal_turns import capture_choices
from krgle.rules.squares import SquareSet, set_of, squares_in
from krgle.rules.threats import Moment, Risk, capturable, threat, winning_turn
from krgle.text.language import N_


class Coached(StrEnum):
    """Whom the coach helps."""

    BOTH = N_("both")
    WHITE = "white"
    BLACK = "black"
    OFF = N_("off")

    @property
    def next(self) -> "Coached":
        order = list(Coached)
        return order[(order.index(self) + 1) % len(order)]

    def seen_from(self, session: Session) -> "Coached":
        """Help for one side is help for one player, who changes sides in each rematch."""
        swaps = {Coached.WHITE: Coached.BLACK, Coached.BLACK: Coached.WHITE}
        return self if session.match.first_player is Side.WHITE else swaps.get(self, self)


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


def is_coached(session: Session, coached: Coached) -> bool:
    """Whether a person is to move, and has the coach's help."""
    side, coached = session.game.position.to_move, coached.seen_from(session)
    return session.is_live and not session.is_computer(side) and coached in (Coached.BOTH, side)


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


def risky_squares(game: Game, entry: Entry) -> SquareSet:
    """The entry's choices after which the opponent wins at once, however the turn is finished."""
    origin, target, _captives, placed = entry.turn

    def lines_to(square: int) -> list[SquareSet]:
        return capture_choices(game.position, square, game.rules.captures) or [0]

    match entry.phase:
        case Phase.TARGET:
            return set_of(
                square
                for square in squares_in(entry.choices)
                if all(Risk(game, Turn(origin, square, line)).loses() for line in lines_to(square))
            )
        case Phase.LINE:
            return sum(
                it for it in lines_to(target) if Risk(game, Turn(origin, target, it)).loses()
            )
        case Phase.PLACE:
            risk = Risk(game, entry.turn)
            return set_of(it for it in squares_in(entry.choices) if risk.loses(placed | 1 << it))
    return 0
