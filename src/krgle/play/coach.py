"""The coach: what it says of the turn in hand, and what it marks on the board."""

from krgle.analysis.advice import advise
from krgle.play.entry import Entry, Phase
from krgle.play.scene import Scene
from krgle.rules import Game, Turn
from krgle.rules.legal_turns import capture_choices
from krgle.rules.squares import SquareSet, set_of, squares_in
from krgle.rules.threats import Risk
from krgle.text.hints import describe_advice, describe_risks
from krgle.text.line import Line, Tone


def coach(game: Game, entry: Entry, scene: Scene) -> list[Line]:
    """Marks the scene, and returns what there is to say, the most pressing first."""
    advice, risky = advise(game), risky_squares(game, entry)
    scene.mark_advice(0 if scene.is_half_made else advice.endangered, risky)
    texts = [describe_risks(risky, entry.choices, advice.mover)] if risky else []
    if not scene.is_half_made:
        texts += describe_advice(advice)
    is_urgent = risky or advice.win or advice.threat or advice.last_blockers
    return [Line(text, Tone.DANGER if is_urgent else Tone.ADVICE) for text in texts]


def risky_squares(game: Game, entry: Entry) -> SquareSet:
    """Returns the choices after which the opponent wins at once, however the turn is finished."""
    origin, target, _captives, placed = entry.turn

    def lines_to(square: int) -> list[SquareSet]:
        return capture_choices(game.position, square, game.rules.captures) or [0]

    match entry.phase:
        case Phase.TARGET:
            return set_of(
                square
                for square in squares_in(entry.choices)
                if all(Risk(game, Turn(origin, square, line)).loses() for line in lines_to(square))
            )
        case Phase.LINE:
            return sum(
                it for it in lines_to(target) if Risk(game, Turn(origin, target, it)).loses()
            )
        case Phase.PLACE:
            risk = Risk(game, entry.turn)
            return set_of(it for it in squares_in(entry.choices) if risk.loses(placed | 1 << it))
    return 0
