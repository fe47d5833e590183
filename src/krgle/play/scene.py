"""What the board shows at one moment: stones, the ghosted pattern, and marks."""

from dataclasses import dataclass, field
from enum import Enum, auto

from krgle.play.entry import Entry, Phase
from krgle.rules import PASS, Game, Position, Side, Turn
from krgle.rules.squares import Square, SquareSet, set_of, squares_in


class Mark(Enum):
    PICKED = auto()
    CHOICE = auto()
    CAPTURING_CHOICE = auto()
    AT_STAKE = auto()
    """A stone that the step would take, or has taken and not yet placed."""
    TAKEN_FROM = auto()
    PLACED = auto()
    BLOCKER = auto()
    ENDANGERED = auto()
    """A stone that could be captured next turn."""
    RISKY = auto()
    """A choice that would let the opponent win at once."""
    IN_THE_WAY = auto()
    """In a miniature: some stone here keeps the pattern from standing."""
    HINT = auto()
    ROUTE = auto()
    """Where a hint's plan takes the stone on a later turn."""
    MISTAKE = auto()
    """In a review: where the turn that was played went."""
    WINNING = auto()


@dataclass
class Scene:
    position: Position
    ghosts: SquareSet = 0
    turn: Turn = PASS
    """The latest turn, or as much of it as has been made."""
    marks: dict[Square, Mark] = field(default_factory=dict)
    route: tuple[Square, ...] = ()
    """Where a hinted stone is to go after its step."""
    choices: SquareSet = 0
    """The squares that may be picked."""
    is_half_made: bool = False
    """The step is on the board, and its captives are still to be placed."""
    is_won: bool = False

    @property
    def trail(self) -> SquareSet:
        origin, target, _captives, placements = self.turn
        return 0 if self.turn == PASS else 1 << origin | 1 << target | placements

    def mark(self, squares: SquareSet, mark: Mark) -> None:
        """Later marks cover earlier ones."""
        self.marks.update(dict.fromkeys(squares_in(squares), mark))

    def mark_advice(self, endangered: SquareSet, risky: SquareSet) -> None:
        picked = set_of(square for square, mark in self.marks.items() if mark is Mark.PICKED)
        self.mark(endangered & ~picked, Mark.ENDANGERED)
        self.mark(risky, Mark.RISKY)

    def mark_hint(self, hinted: Turn, entry: Entry, route: tuple[Square, ...] = ()) -> None:
        """Mark the picks that are left, for as long as the player follows the hint."""
        entered = entry.turn
        if entry.phase is Phase.STONE:
            self.mark(1 << hinted.origin | 1 << hinted.target | hinted.placements, Mark.HINT)
            self.route = route
            self.mark(set_of(route) & ~(1 << hinted.target), Mark.ROUTE)
        elif entry.phase is Phase.TARGET and entered.origin == hinted.origin:
            self.mark(1 << hinted.target, Mark.HINT)
        elif (entered.origin, entered.target) == (hinted.origin, hinted.target):
            self.mark((hinted.captives | hinted.placements) & entry.choices, Mark.HINT)

    def journeys_since(self, earlier: "Scene") -> list[tuple[Square, Square]]:
        """From where to where each captive has been carried since the earlier scene."""
        owner = self.position.to_move
        before, now = earlier.position.stones(owner), self.position.stones(owner)
        left = before & ~now & self.turn.captives
        arrived = now & ~before & self.turn.placements
        return list(zip(squares_in(left), squares_in(arrived), strict=False))


def history_scene(game: Game, turn_count: int) -> Scene:
    """The board after some of a game's turns, with the last of them marked."""
    rules, position = game.rules, game.positions[turn_count]
    turn = game.turns[turn_count - 1] if turn_count else PASS
    scene = Scene(position, rules.needed[position.to_move], turn)
    scene.mark(turn.captives, Mark.TAKEN_FROM)
    scene.mark(turn.placements, Mark.PLACED)
    for side in Side:
        progress = rules.progress(position, side)
        if progress.holds_all:
            scene.mark(progress.blockers, Mark.BLOCKER)
    if game.outcome and turn_count == game.turn_count and (winner := game.outcome.winner):
        held = rules.progress(position, winner).held
        scene.ghosts, scene.is_won = rules.needed[winner], bool(held)
        scene.mark(held, Mark.WINNING)
    return scene


def entry_scene(game: Game, entry: Entry) -> Scene:
    """The board while a turn is being entered."""
    if entry.phase in (Phase.STONE, Phase.TARGET):
        scene = history_scene(game, game.turn_count)
    else:
        scene = _half_turn_scene(game, entry)
    scene.choices = entry.choices
    if entry.phase is Phase.TARGET:
        scene.mark(1 << entry.turn.origin, Mark.PICKED)
        for target in squares_in(entry.choices):
            captives = entry.at_stake(target)
            scene.mark(1 << target, Mark.CAPTURING_CHOICE if captives else Mark.CHOICE)
            scene.mark(captives, Mark.AT_STAKE)
    elif entry.phase is Phase.LINE:
        scene.mark(entry.choices, Mark.AT_STAKE)
    elif entry.phase is Phase.PLACE:
        scene.mark(entry.choices, Mark.CHOICE)
    return scene


def _half_turn_scene(game: Game, entry: Entry) -> Scene:
    """The step is made. Each captive waits on its square until it is given another."""
    turn = entry.turn
    gone = set_of(list(squares_in(turn.captives))[: turn.placements.bit_count()])
    position = entry.position.after(turn._replace(captives=gone))
    scene = Scene(position, game.rules.needed[entry.position.to_move], turn, is_half_made=True)
    scene.mark(turn.captives, Mark.AT_STAKE)
    scene.mark(gone, Mark.TAKEN_FROM)
    scene.mark(turn.placements, Mark.PLACED)
    return scene
