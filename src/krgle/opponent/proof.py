"""Wins that are certain: a win in one, and a turn that forces a win.

Both are read from the rules. The search prunes, so it only proposes the winner's turns. Every
reply, with every placement, is then played out in a real `Game`, which brings repetition and the
limit with it.
"""

from collections.abc import Iterator
from itertools import islice
from random import Random

from krgle.opponent.levels import Style
from krgle.opponent.search import Budget, OutOfTimeError, best_turn
from krgle.rules import PASS, Game, IllegalTurnError, Position, Rules, Turn
from krgle.rules.legal_turns import placement_squares, steps
from krgle.rules.legality import check_turn
from krgle.rules.squares import CENTRE, set_of, squares_in


def winning_turn(rules: Rules, position: Position, turns_left: int | None) -> Turn | None:
    """A turn that wins by the pattern or, as the last before the limit, on points."""
    for turn in _turns_that_could_win(rules, position):
        after = position.after(turn)
        winner = rules.winner(after) or (rules.ahead(after) if turns_left == 1 else None)
        if winner is position.to_move:
            return turn
    return None


def _turns_that_could_win(rules: Rules, position: Position) -> Iterator[Turn]:
    """Every step, with enough of its placements that one of them wins if any placement does.

    Only the centre decides a game, and captives placed there can only block the captor or score
    for their owner. The one use of doing so is to spoil the owner's pattern, and one is enough.
    """
    step = None
    for step in steps(position, rules.captures):
        if not step.captives:
            yield step
            continue
        free = placement_squares(position, step.origin, step.target)
        first, *others = islice(squares_in(free & ~CENTRE), step.captives.bit_count())
        for square in (first, *squares_in(free & CENTRE)):
            yield step._replace(placements=set_of([square, *others]))
    if step is None:
        yield PASS


def forces_win(game: Game, turn: Turn, own_turns: int, budget: Budget) -> bool:
    """Whether `turn` is shown to win within `own_turns`, itself included, before time is up."""
    try:
        return _Proof(game, budget).holds_after(turn, own_turns)
    except OutOfTimeError:
        return False


class _Proof:
    def __init__(self, game: Game, budget: Budget) -> None:
        self._game = game.until()
        self._winner = game.position.to_move
        self._budget = budget
        # Most replies change nothing that matters, so what won against one is tried on the next.
        self._last_success: dict[int, Turn] = {}

    def holds_after(self, turn: Turn, own_turns: int) -> bool:
        """Play `turn`, for either side. `own_turns` is what the winner had left before it."""
        self._budget.check()
        game = self._game
        is_winners_turn = game.position.to_move is self._winner
        game.play(turn)
        if game.outcome:
            holds = game.outcome.winner is self._winner
        elif is_winners_turn:
            holds = all(self.holds_after(reply, own_turns - 1) for reply in game.legal_turns())
        else:
            holds = own_turns > 0 and self._can_go_on(own_turns)
        game.undo()
        return holds

    def _can_go_on(self, own_turns: int) -> bool:
        earlier = self._last_success.get(own_turns)
        if earlier and self._is_legal(earlier) and self.holds_after(earlier, own_turns):
            return True
        turn = self._propose(own_turns)
        if turn is None or not self.holds_after(turn, own_turns):
            return False
        self._last_success[own_turns] = turn
        return True

    def _propose(self, own_turns: int) -> Turn | None:
        game = self._game
        if turn := winning_turn(game.rules, game.position, game.turns_left):
            return turn
        # The last turn looked at is the loser's, since the limit may fall after that one.
        style = Style(depth=2 * own_turns, misjudgement=0)
        result = best_turn(game, style, self._budget, Random(0))
        return result.turn if result.wins_in or game.must_pass else None

    def _is_legal(self, turn: Turn) -> bool:
        try:
            check_turn(self._game.position, turn, self._game.rules.captures)
        except IllegalTurnError:
            return False
        return True
