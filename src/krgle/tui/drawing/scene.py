"""What the board shows at one moment: stones, the ghosted pattern and a mark or none a square."""

from dataclasses import dataclass, field
from enum import Enum, auto

from krgle.play.entry import Entry, Phase
from krgle.rules import PASS, Game, Position, Rules, Side, Turn
from krgle.rules.squares import Square, SquareSet, contains, squares_in


class Mark(Enum):
    SELECTED = auto()
    CHOICE = auto()
    CAPTURING_CHOICE = auto()
    AT_STAKE = auto()
    TRAIL = auto()
    TAKEN_FROM = auto()
    PLACED = auto()
    BLOCKER = auto()
    HINT = auto()
    WINNING = auto()


@dataclass
class Scene:
    position: Position
    ghosts: SquareSet = 0
    marks: dict[Square, Mark] = field(default_factory=dict)
    step: Turn = PASS
    """Gives the trail its direction."""
    cursor: Square | None = None

    def mark(self, squares: SquareSet, mark: Mark) -> None:
        """Later marks cover earlier ones."""
        self.marks.update(dict.fromkeys(squares_in(squares), mark))

    def mark_turn(self, turn: Turn) -> None:
        if turn != PASS:
            self.step = turn
            self.mark(1 << turn.origin | 1 << turn.target, Mark.TRAIL)
            self.mark(turn.captives, Mark.TAKEN_FROM)
            self.mark(turn.placements, Mark.PLACED)

    def mark_hint(self, hinted: Turn, entry: Entry) -> None:
        """Mark the picks that are left, for as long as the player follows the hint."""
        entered = entry.turn
        if entry.phase is Phase.STONE:
            self.mark(1 << hinted.origin | 1 << hinted.target | hinted.placements, Mark.HINT)
        elif entry.phase is Phase.TARGET and entered.origin == hinted.origin:
            self.mark(1 << hinted.target, Mark.HINT)
        elif (entered.origin, entered.target) == (hinted.origin, hinted.target):
            self.mark((hinted.captives | hinted.placements) & entry.choices, Mark.HINT)


def history_scene(game: Game, turn_count: int) -> Scene:
    """The board after some of a game's turns, with the last of them marked."""
    rules, position = game.rules, game.positions[turn_count]
    scene = Scene(position, rules.needed[position.to_move])
    for side in Side:
        progress = rules.progress(position, side)
        if progress.holds_all:
            scene.mark(progress.blockers, Mark.BLOCKER)
    if turn_count:
        scene.mark_turn(game.turns[turn_count - 1])
    if game.outcome and turn_count == game.turn_count:
        scene.ghosts = 0
        if winner := game.outcome.winner:
            scene.mark(rules.progress(position, winner).held, Mark.WINNING)
    return scene


def entry_scene(game: Game, entry: Entry, cursor: Square | None) -> Scene:
    """The board while a turn is being entered."""
    if entry.phase in (Phase.STONE, Phase.TARGET):
        scene = history_scene(game, game.turn_count)
    else:
        scene = half_turn_scene(game.rules, entry)
    scene.cursor = cursor
    if entry.phase is Phase.TARGET:
        scene.mark(1 << entry.turn.origin, Mark.SELECTED)
        for target in squares_in(entry.choices):
            captives = entry.at_stake(target)
            scene.mark(1 << target, Mark.CAPTURING_CHOICE if captives else Mark.CHOICE)
            if cursor is None or cursor == target or not contains(entry.choices, cursor):
                scene.mark(captives, Mark.AT_STAKE)
    elif entry.phase is Phase.LINE:
        scene.mark(entry.choices, Mark.AT_STAKE)
    elif entry.phase is Phase.PLACE:
        scene.mark(entry.choices, Mark.CHOICE)
    return scene


def half_turn_scene(rules: Rules, entry: Entry) -> Scene:
    """The step is made, and its captives are lifted or partly placed."""
    scene = Scene(entry.board, rules.needed[entry.position.to_move])
    scene.mark_turn(entry.turn)
    return scene
