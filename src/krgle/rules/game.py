"""A game: its history, its outcome, and the only checked way to change either."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from krgle.rules.errors import IllegalTurnError, InputError, check_type
from krgle.rules.legal_turns import capture_choices, movable_stones, whole_turns
from krgle.rules.legality import check_turn
from krgle.rules.outcome import Outcome, Reason
from krgle.rules.position import START, Position, Side
from krgle.rules.ruleset import LONGEST_LIMIT, Rules, Ties
from krgle.rules.turn import PASS, Turn

REPETITIONS_TO_DRAW = 3
MOVES_TO_FINISH = 10


class FinishCall(NamedTuple):
    """When the players agreed on a last few moves, and the rules until then."""

    turn_count: int
    earlier_rules: Rules


class Game:
    """
    >>> from krgle import Pattern
    >>> game = Game(Rules(Pattern.parse("cross")))
    >>> game.play("g3-f4")
    >>> str(game.position)
    'bbb6/bbb6/bbb6/9/9/5w3/7ww/6www/6www b'
    """

    def __init__(self, rules: Rules, start: Position | str = START) -> None:
        if isinstance(start, str):
            start = Position.parse(start)
        check_type("rules", rules, Rules)
        check_type("start", start, Position)
        if rules.winner(start):
            raise InputError("a game cannot start from a position that is already won")
        self._rules = rules
        self._positions = [start]
        self._turns: list[Turn] = []
        self._times_seen = Counter(self._positions)
        self._board_outcome: Outcome | None = None
        self._declared_outcome: Outcome | None = None
        self._finish_call: FinishCall | None = None

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def finish_call(self) -> FinishCall | None:
        return self._finish_call

    @property
    def start(self) -> Position:
        return self._positions[0]

    @property
    def position(self) -> Position:
        return self._positions[-1]

    @property
    def positions(self) -> list[Position]:
        """A copy of the list of positions: the start, then one after each turn."""
        return self._positions.copy()

    @property
    def turns(self) -> list[Turn]:
        """A copy of the turns played, so that changing it cannot change the game."""
        return self._turns.copy()

    @property
    def turn_count(self) -> int:
        return len(self._turns)

    @property
    def outcome(self) -> Outcome | None:
        return self._board_outcome or self._declared_outcome

    @property
    def ended_by_players(self) -> bool:
        """Whether a resignation or an agreement ended the game, rather than the board."""
        return self._declared_outcome is not None

    @property
    def turns_left(self) -> int | None:
        """Turns until points are counted, under a limit."""
        limit = self._rules.limit
        return None if limit is None else 2 * limit - len(self._turns)

    @property
    def lead(self) -> Side | None:
        """Who led last. It decides a level count if the rules say so."""
        return self.lead_at(len(self._turns))

    @property
    def winner_on_points(self) -> Side | None:
        """Who would win if the points were counted now."""
        return self._rules.winner_on_points(self.position, self.lead)

    @property
    def is_finish_just_called(self) -> bool:
        return self._finish_call is not None and self._finish_call.turn_count == len(self._turns)

    @property
    def must_pass(self) -> bool:
        return not self.outcome and not movable_stones(self.position)

    @property
    def moves_begun(self) -> int:
        return self.move_number(len(self._turns) - 1) if self._turns else 0

    @property
    def positions_one_short_of_a_draw(self) -> list[Position]:
        return [
            position
            for position, times in self._times_seen.items()
            if times >= REPETITIONS_TO_DRAW - 1
        ]

    def lead_at(self, turn_count: int) -> Side | None:
        """Returns who led last by then, comparing at the start and after every second turn."""
        compared = reversed(self._positions[: turn_count + 1 : 2])
        return next(filter(None, map(self._rules.ahead, compared)), None)

    def times_seen(self, position: Position) -> int:
        return self._times_seen[position]

    def move_number(self, index: int) -> int:
        """Returns the number of the move that `turns[index]` belongs, or will belong, to."""
        return (index + (self._positions[0].to_move is Side.BLACK)) // 2 + 1

    def legal_turns(self) -> Iterator[Turn]:
        """Returns a lazy iterator over the current position's turns; empty if the game is over."""
        return iter(()) if self.outcome else whole_turns(self.position, self._rules.captures)

    def parse_turn(self, text: str) -> Turn:
        """Reads a legal turn. Its `x` part may be left out where only one capture is possible."""
        turn = Turn.read(text)
        self.check_open()
        if turn != PASS and not turn.captives:
            choices = capture_choices(self.position, turn.target, self._rules.captures)
            if len(choices) == 1:
                turn = turn._replace(captives=choices[0])
        check_turn(self.position, turn, self._rules.captures)
        return turn

    def play(self, turn: Turn | str) -> None:
        """Makes a turn, or raises `IllegalTurnError` and changes nothing."""
        if not isinstance(turn, Turn):
            turn = self.parse_turn(turn)
        self.check_open()
        position = self._positions[-1]
        check_turn(position, turn, self._rules.captures)
        position = position.after(turn)
        self._turns.append(turn)
        self._positions.append(position)
        times_seen = self._times_seen[position] = self._times_seen.get(position, 0) + 1
        self._board_outcome = self._judge(position, times_seen)

    def undo(self) -> None:
        """Takes back whatever was declared or agreed after the last turn, or else that turn."""
        if self._declared_outcome:
            self._declared_outcome = None
            return
        if self._finish_call and self.is_finish_just_called:
            self._rules, self._finish_call = self._finish_call.earlier_rules, None
            return
        if not self._turns:
            raise IllegalTurnError("there is no turn to undo")
        self._turns.pop()
        position = self._positions.pop()
        if earlier_times := self._times_seen.pop(position) - 1:
            self._times_seen[position] = earlier_times
        self._board_outcome = None

    def resign(self, side: Side) -> None:
        self.declare(Outcome(Side(side).opponent, Reason.RESIGNATION))

    def agree_draw(self) -> None:
        self.declare(Outcome(None, Reason.AGREEMENT))

    def count_points(self) -> None:
        """Ends the game now, by agreement, on points."""
        self.declare(Outcome(self.winner_on_points, Reason.POINTS))

    def check_finish_call(self) -> None:
        self.check_open()
        if self._rules.limit:
            raise IllegalTurnError("this game has a limit already")
        if len(self._turns) // 2 + MOVES_TO_FINISH > LONGEST_LIMIT:
            raise IllegalTurnError("the game is too long for a limit: count points instead")

    def call_finish(self) -> None:
        """Sets a limit ten moves on, at which a level count goes to the side that led last."""
        self.check_finish_call()
        self._finish_call = FinishCall(len(self._turns), self._rules)
        limit = len(self._turns) // 2 + MOVES_TO_FINISH
        self._rules = replace(self._rules, limit=limit, ties=Ties.LEAD)

    def copy(self, turn_count: int | None = None) -> "Game":
        """Returns a separate game made of this one's first turns, or of all of them."""
        game = Game(self._rules, self._positions[0])
        game._turns = self._turns[:turn_count]
        game._positions = self._positions[: len(game._turns) + 1]
        game._times_seen = Counter(game._positions)
        if call := self._finish_call:
            if call.turn_count <= len(game._turns):
                game._finish_call = call
            else:
                game._rules = call.earlier_rules
        game._board_outcome = game._judge(game.position, game.times_seen(game.position))
        return game

    def check_open(self) -> None:
        if self._board_outcome or self._declared_outcome:
            raise IllegalTurnError("the game is already over")

    def declare(self, outcome: Outcome) -> None:
        """Ends an open game in a way that the board does not give."""
        self.check_open()
        self._declared_outcome = outcome

    def _judge(self, position: Position, times_seen: int) -> Outcome | None:
        turns_left = self.turns_left
        if outcome := self._rules.outcome(
            position, turns_left, self.lead if turns_left == 0 else None
        ):
            return outcome
        if times_seen >= REPETITIONS_TO_DRAW:
            return Outcome(None, Reason.REPETITION)
        return None
