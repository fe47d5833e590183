"""What the board shows at one moment: stones, both sides' patterns, and marks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from krgle.play.entry import Entry, Phase
from krgle.rules import PASS, Game, Position, Reason, Side, Turn
from krgle.rules.squares import Square, SquareSet, squares_in


class Mark(Enum):
    PICKED = auto()
    CHOICE = auto()
    """A square that may be stepped to or placed on."""
    CAPTIVE = auto()
    """A stone that a step would capture, or has captured and not yet placed."""
    LOSING = auto()
    """A choice that would let the opponent win at once."""
    SUGGESTED = auto()
    """Part of a turn to play: a hint, or a review's better turn."""
    HARMFUL = auto()
    """Part of a turn to beware of: the opponent's threat, or a review's mistake."""
    WINNING = auto()


@dataclass
class Scene:
    position: Position
    needed: Mapping[Side, SquareSet] = field(default_factory=dict)
    turn: Turn = PASS
    """The latest turn, or as much of it as has been made."""
    marks: dict[Square, Mark] = field(default_factory=dict)
    arrows: dict[Square, int] = field(default_factory=dict)
    """At the vacant end of a marked step, its target less its origin."""
    route: tuple[Square, ...] = ()
    """Where a hinted stone is to go after its step."""
    choices: SquareSet = 0
    """The squares that may be picked."""
    is_half_made: bool = False
    """The step is on the board, and its captives are still to be placed."""
    is_decided: bool = False
    """The centre has decided the game, so the rest of the board fades."""

    @property
    def moved(self) -> SquareSet:
        """The stones that the latest turn stepped or placed."""
        return 0 if self.turn == PASS else 1 << self.turn.target | self.turn.placements

    @property
    def counted(self) -> Position:
        """The stones that stand on their squares, without captives that wait to be placed."""
        white, black, to_move = self.position
        waiting = self.turn.captives if self.is_half_made else 0
        return Position(white & ~waiting, black & ~waiting, to_move)

    def mark(self, squares: SquareSet, mark: Mark) -> None:
        """Marks the squares, covering any earlier marks."""
        for square in squares_in(squares):
            self.marks[square] = mark
            self.arrows.pop(square, None)

    def mark_turn(self, turn: Turn, mark: Mark) -> None:
        """Draws the turn from its origin to its target, with its captives and their squares."""
        if turn != PASS:
            self.mark(turn.captives, Mark.CAPTIVE)
            self.mark(1 << turn.origin | 1 << turn.target | turn.placements, mark)
            self.arrows[turn.target] = turn.target - turn.origin

    def mark_hint(self, hinted: Turn, entry: Entry, route: tuple[Square, ...] = ()) -> None:
        """Marks the picks that are left, for as long as the player follows the hint."""
        entered = entry.turn
        if entry.phase is Phase.STONE:
            self.mark_turn(hinted, Mark.SUGGESTED)
            self.route = route
        elif entry.phase is Phase.TARGET and entered.origin == hinted.origin:
            self.mark(1 << hinted.target, Mark.SUGGESTED)
            self.arrows[hinted.target] = hinted.target - hinted.origin
        elif entered.step == hinted.step:
            self.mark((hinted.captives | hinted.placements) & entry.choices, Mark.SUGGESTED)

    def journeys_since(self, earlier: "Scene") -> list[tuple[Square, Square]]:
        """Returns from where to where each captive has been carried since the earlier scene."""
        owner = self.position.to_move
        before, now = earlier.position.stones(owner), self.position.stones(owner)
        left = before & ~now & self.turn.captives
        arrived = now & ~before & self.turn.placements
        return list(zip(squares_in(left), squares_in(arrived), strict=False))


def history_scene(game: Game, turn_count: int) -> Scene:
    """Returns the board after some of a game's turns, with the last of them marked."""
    rules, position = game.rules, game.positions[turn_count]
    scene = Scene(position, rules.needed, game.turns[turn_count - 1] if turn_count else PASS)
    outcome = game.outcome if turn_count == game.turn_count else None
    if outcome and outcome.reason in (Reason.PATTERN, Reason.POINTS):
        scene.is_decided = True
        if outcome.winner:
            scene.mark(rules.progress(position, outcome.winner).held, Mark.WINNING)
    return scene


def entry_scene(game: Game, entry: Entry) -> Scene:
    """Returns the board while a turn is being entered."""
    scene, turn = history_scene(game, game.turn_count), entry.turn
    scene.choices = entry.choices
    if entry.phase is Phase.TARGET:
        scene.mark(1 << turn.origin, Mark.PICKED)
        for target, captives in entry.offers.items():
            scene.mark(1 << target, Mark.CHOICE)
            scene.mark(captives, Mark.CAPTIVE)
    elif entry.phase is not Phase.STONE:
        # Each captive waits on its square until it is given another.
        scene.position = entry.position.after(turn._replace(captives=entry.carried))
        scene.turn, scene.is_half_made = turn, True
        scene.mark(turn.captives & ~entry.carried, Mark.CAPTIVE)
        scene.mark(entry.choices, Mark.CAPTIVE if entry.phase is Phase.LINE else Mark.CHOICE)
    return scene
