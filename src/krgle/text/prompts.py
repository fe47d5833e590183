"""What the player should do next."""

from dataclasses import replace

from krgle.play.entry import Entry, Phase
from krgle.play.session import Ending, Session
from krgle.rules import Game, Side, Ties
from krgle.rules.squares import DARK, name_of, shade_of, squares_in
from krgle.text.language import _, pgettext
from krgle.text.status import score, who_is_ahead
from krgle.text.terms import side_name, side_possessive, square_list


def instruction(entry: Entry) -> str:
    side, turn = entry.position.to_move, entry.turn
    match entry.phase:
        case Phase.TARGET:
            return _("{side} steps from {origin}: pick {targets}").format(
                side=side_name(side), origin=name_of(turn.origin), targets=steps_on_offer(entry)
            )
        case Phase.LINE:
            return _("{side} captures one line: pick a stone in it ({squares})").format(
                side=side_name(side), squares=square_list(entry.choices)
            )
        case Phase.PLACE:
            template = (
                _("{side} places {owner} stone, {number} of {count}: pick a dark square")
                if shade_of(turn.target) == DARK
                else _("{side} places {owner} stone, {number} of {count}: pick a light square")
            )
            return template.format(
                side=side_name(side),
                owner=side_possessive(side.opponent),
                number=turn.placements.bit_count() + 1,
                count=turn.captives.bit_count(),
            )
        case _:
            return _("{side} to move").format(side=side_name(side))


def steps_on_offer(entry: Entry) -> str:
    """The selected stone's targets, each with what it would take."""
    offers = []
    for target in sorted(squares_in(entry.choices), key=name_of):
        captives = entry.at_stake(target)
        template = _("{target} (takes {squares})") if captives else "{target}"
        offers.append(template.format(target=name_of(target), squares=square_list(captives)))
    return ", ".join(offers)


def capture_in_hand(entry: Entry) -> str:
    return _("Captured {squares}. Captives stay in the game: you choose where they go.").format(
        squares=square_list(entry.turn.captives)
    )


def how_to_pick() -> str:
    return _("click or drag a stone, type its square, or use the arrows")


def thinking(side: Side) -> str:
    return _("{side} is thinking...").format(side=side_name(side))


def yes_and_no_keys() -> tuple[str, str]:
    return pgettext("key for yes", "y"), pgettext("key for no", "n")


def ending_offer(session: Session, ending: Ending, side: Side) -> str:
    """`side` is who would resign."""
    match ending:
        case Ending.RESIGN:
            return _("{side} resigns").format(side=side_name(side))
        case Ending.DRAW:
            return _("Offer a draw") if session.computer else _("Agree a draw")
        case Ending.COUNT:
            return _("Count points ({score})").format(score=score(session.game))
        case Ending.FINISH:
            return _("Call the finish")


def ending_question(session: Session, ending: Ending, side: Side) -> str:
    match ending:
        case Ending.RESIGN:
            return _("Resign, and give {side} the game?").format(side=side_name(side.opponent))
        case Ending.DRAW if session.computer:
            return _("The computer accepts a draw. End the game?")
        case Ending.DRAW:
            return _("Do both players agree to a draw?")
        case Ending.COUNT:
            template = (
                _("The computer agrees to count. End on points, {score}?")
                if session.computer
                else _("Do both players agree to end on points, {score}?")
            )
            return template.format(score=score(session.game))
        case Ending.FINISH:
            game = session.game
            standing = who_is_ahead(replace(game.rules, ties=Ties.LEAD), game.position, game.lead)
            return _(
                "Play ten more moves, then count points? If they are level, the last side to lead "
                "wins. Now it is {score}: {standing}."
            ).format(score=score(game), standing=standing)


def move_counter(game: Game, turn_count: int) -> str:
    # A finished game stays on its last move instead of announcing one that will not come.
    over = game.outcome and turn_count == game.turn_count
    return _("move {number}").format(number=game.move_number(max(0, turn_count - bool(over))))
