"""The ways for players to end a game themselves, and when the finish is put to them."""

from krgle.play.player import in_seat_order, is_persons_turn, players_in, sides_of_people
from krgle.records.history import FINISH, Action
from krgle.records.record import Record
from krgle.rules import PASS, Game, IllegalTurnError, Outcome, Reason, Side
from krgle.rules.outcome import Ending
from krgle.rules.squares import contains

_TURNS_TO_STALL, _LATEST_FIRST_OFFER, _TURNS_BETWEEN_OFFERS = 20, 58, 40


def endings_on_offer(record: Record) -> dict[str, tuple[Ending, Side]]:
    """Returns each way to end the game, with who proposes it, by a key that is always the same.

    A person resigns by their seat, so that their key outlasts a change of sides.
    """
    if record.game.outcome:
        return {}
    people = [side for side in in_seat_order(players_in(record)) if not record.is_computer(side)]
    endings = {} if record.game.rules.limit else {"1": (Ending.FINISH, people[0])}
    endings["2"] = Ending.RESIGN, people[0]
    if not record.computer:
        endings["3"] = Ending.RESIGN, people[1]
    endings |= {"4": (Ending.DRAW, people[0]), "5": (Ending.COUNT, people[0])}
    return endings


def action_for(record: Record, ending: Ending, side: Side) -> Action:
    """Returns the action that `side` proposes, or raises `IllegalTurnError` if it is refused.

    The computer gives up no lead by agreement.
    """
    record.history.check_can_declare()
    leader = record.game.winner_on_points
    match ending:
        case Ending.FINISH:
            record.game.check_finish_call()
            return FINISH
        case Ending.RESIGN:
            return Outcome(side.opponent, Reason.RESIGNATION)
        case Ending.DRAW:
            if leader and record.is_computer(leader):
                raise IllegalTurnError("the computer declines a draw: it leads on points")
            return Outcome(None, Reason.AGREEMENT)
        case Ending.COUNT:
            if leader and record.is_computer(leader.opponent):
                raise IllegalTurnError("the computer declines to count: it is behind")
            return Outcome(leader, Reason.POINTS)


def is_finish_offered(record: Record) -> bool:
    """Returns whether the players are being asked to call the finish. Making a turn declines."""
    is_at_end = is_persons_turn(record) and not record.history.next_action
    return is_at_end and is_finish_due(record.game, sides_of_people(record))


def is_finish_due(game: Game, people: list[Side]) -> bool:
    """Returns whether an offer stands: from when it falls due until one of `people` has moved.

    The first falls due when the game stalls, or else at move 30, and one more every 20 moves.
    """
    if not has_finish_come_up(game):
        return False
    turns_since_offer = (game.turn_count - _first_offer(game)) % _TURNS_BETWEEN_OFFERS
    turns, positions = game.turns, game.positions
    for index in range(game.turn_count - turns_since_offer, game.turn_count):
        if turns[index] != PASS and positions[index].to_move in people:
            return False
    return True


def has_finish_come_up(game: Game) -> bool:
    """Returns whether the finish has been offered, and can still be called."""
    try:
        game.check_finish_call()
    except IllegalTurnError:
        return False
    return game.turn_count >= _first_offer(game)


def _first_offer(game: Game) -> int:
    """Returns the count of turns at the first offer: after ten quiet moves, or at the latest.

    A move is quiet if it captures nothing and changes no points.
    """
    quiet_turns, positions = 0, game.positions
    for index, turn in enumerate(game.turns[:_LATEST_FIRST_OFFER]):
        needed = game.rules.needed[positions[index].to_move]
        is_quiet = turn == PASS or contains(needed, turn.origin) == contains(needed, turn.target)
        quiet_turns = quiet_turns + 1 if is_quiet and not turn.captives else 0
        if quiet_turns == _TURNS_TO_STALL:
            return index + 1
    return _LATEST_FIRST_OFFER
