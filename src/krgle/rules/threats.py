"""What the next turn can do: exact answers, worked out without trying every placement."""

from collections.abc import Iterator
from functools import cached_property
from itertools import combinations, islice
from typing import NamedTuple

from krgle.rules.game import Game
from krgle.rules.legal_turns import placement_squares, steps
from krgle.rules.outcome import Outcome
from krgle.rules.position import Position, Side
from krgle.rules.ruleset import Rules
from krgle.rules.squares import BOARD, CENTRE, RAYS, SquareSet, contains, set_of, squares_in
from krgle.rules.turn import PASS, Turn


class Moment(NamedTuple):
    """All that decides who can win from here: a game without its history."""

    rules: Rules
    position: Position
    turns_left: int | None
    lead: Side | None

    @classmethod
    def of(cls, game: Game) -> "Moment":
        # The lead matters only within sight of a count.
        return cls(
            game.rules, game.position, game.turns_left, game.lead if game.turns_left else None
        )

    @property
    def outcome(self) -> Outcome | None:
        return self.rules.outcome(self.position, self.turns_left, self.lead)

    def after(self, turn: Turn) -> "Moment":
        """Returns the moment after `turn`, unchecked, so that `PASS` can always be tried."""
        rules, position, turns_left, lead = self
        position = position.after(turn)
        if turns_left is not None:
            turns_left -= 1
            lead = lead if turns_left % 2 else rules.ahead(position) or lead
        return Moment(rules, position, turns_left, lead)


def winning_turn(moment: Moment) -> Turn | None:
    """Returns a turn that wins at once, by the pattern or on points at the limit, if any does."""
    rules, position, turns_left, _lead = moment
    # One step brings one stone.
    if turns_left != 1 and rules.progress(position, position.to_move).missing.bit_count() > 1:
        return None
    for turn in _candidate_wins(rules, position):
        outcome = moment.after(turn).outcome
        if outcome and outcome.winner is position.to_move:
            return turn
    return None


def every_turn_wins(moment: Moment) -> bool:
    """Returns whether the side to move wins at once, whatever it plays."""
    rules, position, *_count = moment
    for step in list(steps(position, rules.captures)) or [PASS]:
        count, placements = step.captives.bit_count(), [0]
        if count:
            # Only the centre decides a game, so a few squares outside it stand for them all.
            free = placement_squares(position, step.origin, step.target)
            squares = [*squares_in(free & CENTRE), *islice(squares_in(free & ~CENTRE), count)]
            placements = list(map(set_of, combinations(squares, count)))
        for placed in placements:
            outcome = moment.after(step._replace(placements=placed)).outcome
            if not (outcome and outcome.winner is position.to_move):
                return False
    return True


def threat(moment: Moment) -> Turn | None:
    """Returns the turn that the opponent would win with if the side to move passed."""
    idle = moment.after(PASS)
    return None if idle.outcome else winning_turn(idle)


def capturable(rules: Rules, position: Position) -> SquareSet:
    """Returns every stone that the side to move has a way to capture."""
    captives = 0
    for step in steps(position, rules.captures):
        captives |= step.captives
    return captives


def _candidate_wins(rules: Rules, position: Position) -> Iterator[Turn]:
    """Yields every step, with enough placements that one of them wins if any placement does.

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


class Risk:
    """Whether one step, with its captives, must let the opponent win at once.

    Five captives can be placed in 169,911 ways. But when one way loses, the loss rests on a few
    squares, and so does that of every way that agrees with it on those. Only the rest are tried.
    """

    def __init__(self, game: Game, step: Turn) -> None:
        self._game, self._moment, self._step = game, Moment.of(game), step._replace(placements=0)
        self._free = placement_squares(game.position, step.origin, step.target)
        self._losses: list[tuple[SquareSet, SquareSet]] = []
        """The squares that each known loss rests on, and those of them that hold a captive."""

    def loses(self, placed: SquareSet = 0) -> bool:
        """Returns whether every way to finish the turn loses, once captives stand on `placed`."""
        if self._can_be_safe(placed, self._free & ~placed):
            return False
        return not any(drawn & placed == placed for drawn in self._drawing_placements)

    def _can_be_safe(self, placed: SquareSet, allowed: SquareSet) -> bool:
        wanted = self._step.captives.bit_count() - placed.bit_count()
        if not 0 <= wanted <= allowed.bit_count():
            return False
        trial = placed | set_of(islice(squares_in(allowed), wanted))
        relevant = self._squares_behind_loss(trial)
        if relevant is None:
            return True
        # A safe way differs from the trial on some first one of these squares.
        for square in squares_in(relevant & allowed if wanted else 0):
            allowed ^= 1 << square
            if self._can_be_safe(placed | 1 << square & ~trial, allowed):
                return True
            placed |= 1 << square & trial
        return False

    def _squares_behind_loss(self, placements: SquareSet) -> SquareSet | None:
        for relevant, filled in self._losses:
            if placements & relevant == filled:
                return relevant
        after = self._moment.after(self._step._replace(placements=placements))
        if outcome := after.outcome:
            if outcome.winner is not after.position.to_move:
                return None
            relevant = CENTRE
        elif reply := winning_turn(after):
            relevant = _squares_behind_win(reply, after.position)
        else:
            return None
        self._losses.append((relevant, placements & relevant))
        return relevant

    @cached_property
    def _drawing_placements(self) -> list[SquareSet]:
        """The placements that draw by repetition, before any reply can win."""
        unplaced = self._moment.position.after(self._step)
        found = []
        for position in self._game.positions_one_short_of_a_draw:
            placements = position.stones(unplaced.to_move) & self._free
            after = self._moment.after(self._step._replace(placements=placements))
            if after.position == position and not after.outcome:
                found.append(placements)
        return found


def _squares_behind_win(reply: Turn, position: Position) -> SquareSet:
    """Returns the squares that a winning reply depends on: its step, line ends and the centre."""
    if reply == PASS:
        return BOARD
    enemy = position.stones(position.to_move.opponent)
    relevant = CENTRE | 1 << reply.origin | 1 << reply.target
    for ray in RAYS[reply.target]:
        if contains(enemy, ray[0]):
            relevant |= set_of(islice((square for square in ray if not contains(enemy, square)), 1))
    return relevant
