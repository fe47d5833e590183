"""Exact play towards a puzzle's goal: a solution, a refutation, the most stubborn reply.

Every answer comes from `ExhaustiveProver`, since a puzzle needs its "no" proved as well as its
"yes". The guided prover sees further, but proves only wins.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from threading import Event
from typing import NamedTuple

from krgle.analysis.exhaustive_proof import ExhaustiveProver, every_turn, fewest_steps, sent_to_edge
from krgle.opponent.search import Budget, OutOfTimeError
from krgle.rules import PASS, Game, Side, Turn
from krgle.rules.legal_turns import steps
from krgle.rules.squares import MIDDLE, distance
from krgle.rules.threats import Moment, winning_turn


class Goal(NamedTuple):
    side: Side
    must_win: bool
    """If not, the side must only not lose."""
    turns: int
    """Within this many turns, counting both sides', from the start: a win in two is 3."""

    @property
    def opposed(self) -> "Goal":
        """The opponent's goal. In any position, exactly one of the two can be forced."""
        return Goal(self.side.opponent, not self.must_win, self.turns)


def solving_turn(game: Game, goal: Goal, *, stop: Event | None = None) -> Turn | None:
    """Returns a turn for the goal's side that forces the goal, by the quickest win, or None."""
    with suppress(OutOfTimeError):
        return Solver(game, goal, Budget(stop=stop)).solving_turn()
    return None


def refutation(game: Game, goal: Goal, *, stop: Event | None = None) -> tuple[Turn, ...] | None:
    """Returns why the last turn fails the goal, or None if the goal is met or still forced.

    For a defence or a count, that is a line to the end of the game. For a missed win it is the
    opponent's reply alone. It is empty if the game is over or the turns are used up.
    """
    with suppress(OutOfTimeError):
        return Solver(game, goal, Budget(stop=stop)).refutation()
    return None


def stubbornest_reply(game: Game, goal: Goal, *, stop: Event | None = None) -> Turn:
    """Returns the reply to a forced goal that lasts longest, then leaves the fewest answers."""
    with suppress(OutOfTimeError):
        return Solver(game, goal, Budget(stop=stop)).stubbornest_reply()
    return next(game.legal_turns())


class Solver:
    """Solves a goal on a copy of the game. It cannot be reused after `OutOfTimeError`."""

    def __init__(self, game: Game, goal: Goal, budget: Budget) -> None:
        self._game, self._goal, self._budget = game.copy(), goal, budget
        attacker = goal.side if goal.must_win else goal.side.opponent
        self._prover = ExhaustiveProver(self._game, attacker, budget)

    def is_forced(self) -> bool:
        return self._prover.wins_within(self._turns_left) == self._goal.must_win

    def is_forced_after(self, turn: Turn) -> bool:
        with self._trying(turn):
            return self.is_forced()

    def solving_steps(self) -> Iterator[Turn]:
        """Yields one whole turn for each step that can force the goal."""
        position = self._game.position
        for step in self._steps():
            yield from islice(filter(self.is_forced_after, every_turn(position, [step])), 1)

    def solving_turn(self) -> Turn | None:
        if self._is_over or not self.is_forced():
            return None
        solver = self
        if self._goal.must_win:
            soonest = self._game.turn_count + self._turns_to_win()
            solver = self._for(self._goal._replace(turns=soonest))
        return next(filter(solver.is_forced_after, solver._turns()))

    def stubbornest_reply(self) -> Turn:
        holds_for = self._turns_to_win() if self._goal.must_win else self._turns_left
        best, fewest = next(self._turns()), None
        for reply in self._turns() if holds_for > 1 else ():
            with self._trying(reply):
                gives_in = self._goal.must_win and self._prover.wins_within(holds_for - 2)
                if gives_in or self._is_over:
                    continue
                answers = sum(1 for _ in islice(self.solving_steps(), fewest))
            if fewest is None or answers < fewest:
                best, fewest = reply, answers
            if fewest == 1:
                break
        return best

    def best_line(self) -> tuple[Turn, ...]:
        """Returns best play by both sides, until the game ends or the goal's turns are used up."""
        if self._is_over:
            return ()
        is_solvers_turn = self._game.position.to_move is self._goal.side
        turn = self.solving_turn() if is_solvers_turn else self.stubbornest_reply()
        if turn is None:
            return ()
        with self._trying(turn):
            return (turn, *self.best_line())

    def refutation(self) -> tuple[Turn, ...] | None:
        if self.is_forced():
            return None
        if self._is_over:
            return ()
        opposed = self._goal.opposed
        if not self._goal.must_win:
            return self._for(opposed).best_line()
        until_count = self._game.turns_left
        if until_count is not None and until_count <= self._turns_left:
            # Holding the count to a draw would refute the try, but winning it says more.
            winner = self._for(opposed._replace(must_win=True))
            return (winner if winner.is_forced() else self._for(opposed)).best_line()
        spoilers = (turn for turn in self._turns() if not self.is_forced_after(turn))
        return (winning_turn(Moment.of(self._game)) or next(spoilers),)

    @property
    def _turns_left(self) -> int:
        return self._goal.turns - self._game.turn_count

    @property
    def _is_over(self) -> bool:
        return self._game.outcome is not None or self._turns_left <= 0

    def _for(self, goal: Goal) -> "Solver":
        return Solver(self._game, goal, self._budget)

    @contextmanager
    def _trying(self, turn: Turn) -> Iterator[None]:
        self._game.play(turn)
        yield
        self._game.undo()

    def _turns_to_win(self) -> int:
        """Returns the fewest turns that force the win, given that those left are enough."""
        sooner = range(1, self._turns_left)
        return next(filter(self._prover.wins_within, sooner), self._turns_left)

    def _turns(self) -> Iterator[Turn]:
        return every_turn(self._game.position, self._steps())

    def _steps(self) -> list[Turn]:
        """Returns a turn for each step that is worth trying, the most purposeful first."""
        position = self._game.position
        turns = [
            sent_to_edge(position, step) for step in steps(position, self._game.rules.captures)
        ]
        turns = turns or [PASS]
        if position.to_move is self._goal.side:
            turns = self._prover.without_hopeless(turns, self._turns_left)
        return sorted(turns, key=self._purpose, reverse=True)

    def _purpose(self, turn: Turn) -> tuple[int, ...]:
        """Returns a sort key for how natural a turn looks. It only breaks ties between turns."""
        rules, mover = self._game.rules, self._game.position.to_move
        after = self._game.position.after(turn)
        winner = rules.winner(after)
        return (
            (winner is mover) - (winner is mover.opponent),
            rules.points(after, mover) - rules.points(after, mover.opponent),
            turn.captives.bit_count(),
            rules.progress(after, mover.opponent).enemy_blockers.bit_count(),
            -fewest_steps(rules, after, mover),
            distance(turn.origin, MIDDLE) - distance(turn.target, MIDDLE),
            -distance(turn.target, MIDDLE),
        )
