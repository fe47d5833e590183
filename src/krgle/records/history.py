"""All that was done in a game, on one line, and a cursor that undo and redo move along it."""

from copy import copy
from typing import Final, Literal, Self, TypeAlias

from krgle.rules import START, Game, IllegalTurnError, Outcome, Position, Reason, Rules, Side, Turn
from krgle.rules.head_start import after_free_step
from krgle.rules.outcome import Ending

FINISH: Final = Ending.FINISH

Action: TypeAlias = Turn | Literal[Ending.FINISH] | Outcome
"""A free step or a turn, the call of the finish, or an ending that the board did not give."""


class History:
    """
    >>> history = History(Rules("cross"), free_steps=1)
    >>> history.do(Turn.read("g3-f4"))
    >>> history.do(FINISH)
    >>> history.game.turn_count, history.game.rules.limit
    (0, 10)
    >>> history.go_to(0)
    >>> history.game.position == START, history.next_action
    (True, <Turn g3-f4>)
    """

    def __init__(self, rules: Rules, start: Position = START, free_steps: int = 0) -> None:
        self.rules, self.start = rules, start
        self.free_steps = free_steps
        """How many of the first actions are the steps of a head start."""
        self.actions: list[Action] = []
        self.cursor = 0
        """How many of the actions are done. The rest have been undone."""
        self.game = Game(rules, start)
        """As it stands at the cursor. It starts where the free steps have led."""

    @property
    def done(self) -> list[Action]:
        return self.actions[: self.cursor]

    @property
    def undone(self) -> list[Action]:
        return self.actions[self.cursor :]

    @property
    def next_action(self) -> Action | None:
        """What redo would do."""
        is_at_end = self.cursor == len(self.actions) or self.game.outcome
        return None if is_at_end else self.actions[self.cursor]

    @property
    def free_steps_left(self) -> int:
        return max(0, self.free_steps - self.cursor)

    @property
    def free_steps_made(self) -> list[Action]:
        return self.actions[: min(self.cursor, self.free_steps)]

    @property
    def has_final_ending(self) -> bool:
        """Whether the board or the clock has ended the game. Players cannot take that back."""
        outcome = self.game.outcome
        return bool(outcome and (outcome.reason is Reason.TIME or not self.game.ended_by_players))

    def do(self, action: Action) -> None:
        """Makes the action, or raises `IllegalTurnError` and changes nothing.

        Anything but the next action drops those that were undone.
        """
        is_redo = action == self.next_action
        self._apply(action)
        if not is_redo:
            self.actions[self.cursor :] = [action]
        self.cursor += 1

    def check_step(self, step: Turn) -> None:
        """Raises `IllegalTurnError` for a legal step that a head start does not allow."""
        if self.free_steps_left:
            after_free_step(self.rules, self.game.position, step)

    def check_can_declare(self) -> None:
        """Raises `IllegalTurnError` unless the game can be ended, or its finish called."""
        self.game.check_open()
        if self.free_steps_left:
            raise IllegalTurnError("make the steps of the head start first")

    def undo(self) -> None:
        if not self.cursor:
            raise IllegalTurnError("there is no turn to undo")
        self.go_to(self.cursor - 1)

    def redo(self) -> None:
        if not self.next_action:
            raise IllegalTurnError("there is no turn to redo")
        self.do(self.next_action)

    def go_to(self, cursor: int) -> None:
        """Undoes or redoes until so many actions are done, or as many as can be."""
        if cursor < min(self.cursor, self.free_steps):
            self.game, self.cursor = Game(self.rules, self.start), 0
        while self.cursor > cursor:
            self.game.undo()
            self.cursor -= 1
        while self.cursor < cursor and self.next_action:
            self.redo()

    def copy(self) -> Self:
        history = copy(self)
        history.actions, history.game = self.actions.copy(), self.game.copy()
        if self.game.outcome and self.game.ended_by_players:
            history.game.declare(self.game.outcome)
        return history

    def until(self, turn_count: int) -> Self:
        """Returns a copy that stops after so many of the turns played, before any ending."""
        history = copy(self)
        history.game = self.game.copy(turn_count)
        finish_calls = 1 if history.game.finish_call else 0
        history.cursor = len(self.free_steps_made) + history.game.turn_count + finish_calls
        history.actions = self.actions[: history.cursor]
        return history

    def without_free_steps(self) -> Self:
        """Returns a copy that starts where the steps of the head start, all made, have led."""
        history = self.copy()
        history.start, history.free_steps = self.game.start, 0
        history.actions = self.actions[self.free_steps :]
        history.cursor = self.cursor - self.free_steps
        return history

    def _apply(self, action: Action) -> None:
        if not isinstance(action, Turn):
            self.check_can_declare()
        if isinstance(action, Outcome):
            self.game.declare(action)
        elif action is FINISH:
            self.game.call_finish()
        elif self.free_steps_left:
            position = after_free_step(self.rules, self.game.position, action)
            if self.free_steps_left == 1:
                position = position._replace(to_move=Side.WHITE)
            self.game = Game(self.rules, position)
        else:
            self.game.play(action)
