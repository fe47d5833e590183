"""Decides whether a side can force a win in so many turns. Both "yes" and "no" are certain.

Every turn is tried, with no evaluation, in a real `Game`, so repetition, the limit and the lead all
count. No shortcut can change an answer: `winning_turn` settles the attacker's last turn, and a line
ends early only when the attacker's stones cannot complete the pattern in time.
"""

from collections.abc import Iterable, Iterator
from itertools import islice

from krgle.opponent.geometry import EDGE, beside, closing_squares
from krgle.opponent.search import Budget
from krgle.rules import PASS, Game, IllegalTurnError, Position, Rules, Side, Turn
from krgle.rules.legal_turns import completions, placement_squares, steps
from krgle.rules.legality import check_turn
from krgle.rules.squares import BOARD, CENTRE, contains, set_of, squares_in
from krgle.rules.threats import Moment, winning_turn


def fewest_steps(rules: Rules, position: Position, side: Side) -> int:
    """Returns a lower bound on the steps that `side` needs for its pattern, if not helped.

    Each missing square needs a spare stone to walk there. No walk counts for more than three
    steps, the least from the edge, so a captive that is sent to the edge never arrives sooner.
    And the edge always has room: a shade has 16 squares there and 10 stones in all.
    """
    own, needed = position.stones(side), rules.needed[side]
    missing = needed & ~own
    one_step_off = beside(own & ~needed)
    beyond_one = missing & ~one_step_off
    beyond_two = beyond_one & ~beside(one_step_off)
    return missing.bit_count() + beyond_one.bit_count() + beyond_two.bit_count()


def sent_to_edge(position: Position, step: Turn) -> Turn:
    """Returns the step as a whole turn, with any captives placed on the edge."""
    if not step.captives:
        return step
    free = placement_squares(position, step.origin, step.target) & EDGE
    return step._replace(placements=set_of(islice(squares_in(free), step.captives.bit_count())))


def every_turn(position: Position, turns: Iterable[Turn]) -> Iterator[Turn]:
    """Yields these turns, one for each step, and then every other placement of their captives."""
    captures = []
    for turn in turns:
        yield turn
        if turn.captives:
            captures.append(turn)
    for capture in captures:
        yield from (other for other in completions(position, capture) if other != capture)


def is_legal(game: Game, turn: Turn) -> bool:
    try:
        check_turn(game.position, turn, game.rules.captures)
    except IllegalTurnError:
        return False
    return True


class ExhaustiveProver:
    """Plays and undoes turns in `game`, which is left mid-line if the budget runs out."""

    def __init__(self, game: Game, attacker: Side, budget: Budget) -> None:
        self._game, self._attacker, self._budget = game, attacker, budget
        # What settled one position usually settles its siblings, so it is tried first.
        self._last_success: dict[int, Turn] = {}

    def wins_within(self, turns: int) -> bool:
        """Returns whether the attacker has won, or can force a win in `turns` of both sides."""
        self._budget.check()
        game = self._game
        if outcome := game.outcome:
            return outcome.winner is self._attacker
        if turns <= 0 or (self._needs_pattern(turns) and self._is_too_far(game.position, turns)):
            return False
        is_attacking = game.position.to_move is self._attacker
        if is_attacking and turns == 1:
            if self._needs_pattern(turns) and not _has_finishing_square(game.rules, game.position):
                return False
            return winning_turn(Moment.of(game)) is not None
        for turn in self._turns_to_try(turns):
            game.play(turn)
            wins = self.wins_within(turns - 1)
            game.undo()
            if wins == is_attacking:
                self._last_success[turns] = turn
                return wins
        return not is_attacking

    def without_hopeless(self, choices: list[Turn], turns: int) -> list[Turn]:
        """Drops the attacker's steps that are too slow to win, wherever the captives are placed."""
        position = self._game.position
        if position.to_move is not self._attacker or not self._needs_pattern(turns):
            return choices
        return [step for step in choices if not self._is_too_far(position.after(step), turns - 1)]

    def _is_too_far(self, position: Position, turns: int) -> bool:
        """Returns whether the attacker's stones in `position` cannot arrive within `turns`."""
        own_turns = (turns + (position.to_move is self._attacker)) // 2
        return fewest_steps(self._game.rules, position, self._attacker) > own_turns

    def _needs_pattern(self, turns: int) -> bool:
        turns_left = self._game.turns_left
        return turns_left is None or turns_left > turns

    def _turns_to_try(self, turns: int) -> Iterator[Turn]:
        position, captures = self._game.position, self._game.rules.captures
        earlier = self._last_success.get(turns)
        if earlier and is_legal(self._game, earlier):
            yield earlier
        choices = self.without_hopeless(list(steps(position, captures)) or [PASS], turns)
        choices.sort(key=_quietness)
        for turn in every_turn(position, (sent_to_edge(position, step) for step in choices)):
            if turn != earlier:
                yield turn


def _has_finishing_square(rules: Rules, position: Position) -> bool:
    """Returns whether a step could fill the last gap, and capture if an enemy blocks it."""
    progress, (own, enemy) = rules.progress(position, position.to_move), position.own_and_enemy()
    targets = beside(own) & position.vacant & (progress.missing or BOARD)
    return bool(targets & closing_squares(own, enemy) if progress.enemy_blockers else targets)


def _quietness(step: Turn) -> tuple[bool, bool]:
    return not step.captives, step == PASS or not contains(CENTRE, step.target)
