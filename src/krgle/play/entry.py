"""The half-entered turn. All input comes down to one thing: a player picks a square."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from krgle.rules import PASS, Captures, Game, Position, Turn
from krgle.rules.legal_turns import capture_choices, movable_stones, placement_squares, step_targets
from krgle.rules.legality import (
    check_captives,
    check_movable,
    check_placement,
    check_step,
    check_turn,
)
from krgle.rules.squares import Square, SquareSet, contains, squares_in
from krgle.rules.turn import is_square_list, read_list


class Phase(Enum):
    STONE = auto()
    TARGET = auto()
    LINE = auto()
    PLACE = auto()
    DONE = auto()


@dataclass(frozen=True)
class Entry:
    """Immutable: a pick returns the next entry, so a refusal changes nothing."""

    position: Position
    captures: Captures
    phase: Phase = Phase.STONE
    turn: Turn = PASS
    """As much of the turn as is known."""
    previous: "Entry | None" = None
    carried: SquareSet = 0
    """The captives that have been placed, by the squares that they came from."""

    @classmethod
    def begin(cls, game: Game) -> "Entry":
        return cls(game.position, game.rules.captures)

    @property
    def choices(self) -> SquareSet:
        """The squares that carry the turn forward."""
        origin, target, _, placed = self.turn
        match self.phase:
            case Phase.STONE:
                return movable_stones(self.position)
            case Phase.TARGET:
                return step_targets(self.position, origin)
            case Phase.LINE:
                return self.at_stake(target)
            case Phase.PLACE:
                return placement_squares(self.position, origin, target) & ~placed
            case Phase.DONE:
                return 0

    @property
    def board(self) -> Position:
        """The stones as they stand now, with unplaced captives off the board."""
        return self.position if self.phase in _BEFORE_STEP else self.position.after(self.turn)

    @property
    def is_half_made(self) -> bool:
        """Whether the step is made, and its captives are still to be chosen or placed."""
        return self.phase in (Phase.LINE, Phase.PLACE)

    @property
    def offers(self) -> dict[Square, SquareSet]:
        """The picked stone's targets, each with the stones that a step there closes in."""
        return {target: self.at_stake(target) for target in squares_in(self.choices)}

    def at_stake(self, target: Square) -> SquareSet:
        """Returns every stone that a step to `target` closes in."""
        return sum(capture_choices(self.position, target, self.captures))

    def pick(self, square: Square) -> "Entry":
        """Raises `IllegalTurnError` to say why a square may not be picked."""
        own = self.position.stones(self.position.to_move)
        match self.phase:
            case Phase.TARGET if not contains(own, square):
                return self._step_to(square)
            case Phase.STONE | Phase.TARGET:
                check_movable(self.position, square)
                # Changing one's mind about the stone is not a pick to be backed out of.
                return (self.previous or self)._then(Phase.TARGET, Turn(square, square))
            case Phase.LINE:
                return self._take_line(square)
            case _:
                return self._place(square)

    def carry(self, captive: Square, square: Square) -> "Entry":
        """Picks `square` for this captive, where `pick` would take whichever is next."""
        if self.phase is Phase.PLACE and contains(self.turn.captives & ~self.carried, captive):
            return replace(self.pick(square), carried=self.carried | 1 << captive)
        return self.pick(square)

    def back(self) -> "Entry":
        return self.previous or self

    def enter(self, text: str) -> "Entry":
        """Takes a written turn, which may stop short, or the squares that are still wanted."""
        if self.phase not in _BEFORE_STEP and is_square_list(text):
            return self._pick_all(read_list(text))
        written = Turn.read(text)
        if written == PASS:
            check_turn(self.position, written, self.captures)
        return self.stages(written)[-1]

    def stages(self, turn: Turn) -> list["Entry"]:
        """Returns the entries that a player would pass through to make `turn`."""
        check_step(self.position, turn.origin, turn.target)
        stages = [Entry(self.position, self.captures).pick(turn.origin)]
        stages.append(stages[-1].pick(turn.target))
        if turn.captives or (turn.placements and stages[-1].phase is not Phase.PLACE):
            check_captives(self.position, turn, self.captures)
            if stages[-1].phase is Phase.LINE:
                stages.append(stages[-1].pick(next(squares_in(turn.captives))))
        for square in squares_in(turn.placements):
            stages.append(stages[-1].pick(square))
        return stages

    def _pick_all(self, squares: SquareSet) -> "Entry":
        if self.phase is Phase.LINE:
            line = self._take_line(next(squares_in(squares)))
            if squares & ~line.turn.captives:
                check_captives(self.position, self.turn._replace(captives=squares), self.captures)
            return line
        entry = self
        for square in squares_in(squares):
            entry = entry.pick(square)
        return entry

    def _step_to(self, target: Square) -> "Entry":
        check_step(self.position, self.turn.origin, target)
        step = Turn(self.turn.origin, target)
        match capture_choices(self.position, target, self.captures):
            case []:
                return self._then(Phase.DONE, step)
            case [captives]:
                return self._then(Phase.PLACE, step._replace(captives=captives))
            case _:
                return self._then(Phase.LINE, step)

    def _take_line(self, square: Square) -> "Entry":
        lines = capture_choices(self.position, self.turn.target, self.captures)
        turn = self.turn._replace(captives=sum(line for line in lines if contains(line, square)))
        check_captives(self.position, turn, self.captures)
        return self._then(Phase.PLACE, turn)

    def _place(self, square: Square) -> "Entry":
        turn = self.turn._replace(placements=self.turn.placements | 1 << square)
        check_placement(self.position, self.turn, square)
        if turn.placements.bit_count() < turn.captives.bit_count():
            captive = next(squares_in(turn.captives & ~self.carried))
            return replace(self._then(Phase.PLACE, turn), carried=self.carried | 1 << captive)
        check_turn(self.position, turn, self.captures)
        return self._then(Phase.DONE, turn)

    def _then(self, phase: Phase, turn: Turn) -> "Entry":
        return replace(self, phase=phase, turn=turn, previous=self)


_BEFORE_STEP = (Phase.STONE, Phase.TARGET)
