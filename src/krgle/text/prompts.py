"""What the player should do next."""

from krgle.rules import Game, Side, Ties, Turn
from krgle.rules.outcome import Ending
from krgle.rules.squares import DARK, Square, SquareSet, name_of, shade_of
from krgle.text.language import _, pgettext
from krgle.text.names import Name, Names
from krgle.text.status import standing
from krgle.text.terms import square_list, step_count


def to_move(side: Name) -> str:
    return _("{side} to move").format(side=side)


def whose_turn(side: Name, other: Name, square: str) -> str:
    """Returns the refusal of a stone that belongs to the player who is not to move."""
    template = _("It is {side}'s turn, and the stone on {square} is {other}'s.")
    return template.format(side=side, other=other, square=square)


def pick_target(side: Name, origin: Square, offers: dict[Square, SquareSet]) -> str:
    return _("{side} steps from {origin}: pick {targets}").format(
        side=side, origin=name_of(origin), targets=steps_on_offer(offers)
    )


def pick_line(side: Name, squares: SquareSet) -> str:
    return _("{side} captures one line: pick a stone in it ({squares})").format(
        side=side, squares=square_list(squares)
    )


def pick_placement(side: Name, turn: Turn, has_marks: bool) -> str:
    """Returns the prompt for a captive. With no board to mark, it names the shade."""
    squares = _("a dark square") if shade_of(turn.target) == DARK else _("a light square")
    return _("{side} places captive {number} of {count}: pick {square}").format(
        side=side,
        number=turn.placements.bit_count() + 1,
        count=turn.captives.bit_count(),
        square=_("a marked square") if has_marks else squares,
    )


def steps_on_offer(offers: dict[Square, SquareSet]) -> str:
    """Returns a stone's targets, each with what a step there would capture."""
    return ", ".join(
        (_("{target} (captures {squares})") if offers[target] else "{target}").format(
            target=name_of(target), squares=square_list(offers[target])
        )
        for target in sorted(offers, key=name_of)
    )


def capture_in_hand(captives: SquareSet) -> str:
    return _("Captured {squares}.").format(squares=square_list(captives))


def how_to_pick() -> str:
    return _("click or drag a stone, type its square, or use the arrows")


def thinking(side: Name) -> str:
    return _("{side} is thinking...").format(side=side)


def yes_and_no_keys() -> tuple[str, str]:
    return pgettext("key for yes", "y"), pgettext("key for no", "n")


def pick_next_pattern(picker: Name | None) -> str:
    template = _("{player} picks the next pattern") if picker else _("Pick the next pattern")
    return template.format(player=picker)


def why_steps_change(helped: Name, steps: int, has_won: bool) -> str:
    template = (
        _("{player} had a head start of {steps} and won, so try one fewer.")
        if has_won
        else _("{player} had a head start of {steps} and lost, so try one more.")
    )
    return template.format(player=helped, steps=step_count(steps))


def finish_offer() -> str:
    return _("No end in sight? Play ten more moves; the fuller shape then wins.")


def ending_offer(ending: Ending, side: Side, names: Names, with_computer: bool) -> str:
    """Returns the menu line for an ending. `side` is who would resign."""
    match ending:
        case Ending.RESIGN:
            return _("{side} resigns").format(side=names[side])
        case Ending.DRAW:
            return _("Offer a draw") if with_computer else _("Agree a draw")
        case Ending.COUNT:
            return _("Count points")
        case Ending.FINISH:
            return _("Call the finish")


def ending_question(
    game: Game, ending: Ending, side: Side, names: Names, with_computer: bool
) -> str:
    match ending:
        case Ending.RESIGN:
            template = _("{loser}, do you resign, and give {winner} the game?")
            return template.format(loser=names[side], winner=names[side.opponent])
        case Ending.DRAW if with_computer:
            return _("The computer accepts a draw. End the game?")
        case Ending.DRAW:
            return _("Do both players agree to a draw?")
        case Ending.COUNT:
            template = (
                _("The computer agrees to count. It is {standing}. End the game?")
                if with_computer
                else _("It is {standing}. Do both players agree to end on points?")
            )
            return template.format(standing=standing(game, names))
        case Ending.FINISH:
            return _(
                "Play ten more moves, then count points? If they are level, the last side to lead "
                "wins. Now it is {standing}."
            ).format(standing=standing(game, names, Ties.LEAD))
