"""The coach: what it says of the turn in hand, and what it marks on the board."""

from krgle.analysis.advice import advise, best_capture
from krgle.play.entry import Entry, Phase
from krgle.play.scene import Mark, Scene
from krgle.rules import Game, Turn
from krgle.rules.legal_turns import capture_choices
from krgle.rules.squares import SquareSet, set_of, squares_in
from krgle.rules.threats import Risk
from krgle.text.hints import describe_advice, describe_risks, explain_capture
from krgle.text.line import Line, Tone
from krgle.text.names import Names


def coach(game: Game, entry: Entry, names: Names, scene: Scene, may_teach: bool) -> list[Line]:
    """Marks the scene, and returns what there is to say, the most pressing first.

    With `may_teach`, a capture that is on offer is explained.
    """
    advice, lines = advise(game), []
    if risky := risky_squares(game, entry):
        scene.mark(risky, Mark.LOSING)
        lines.append(describe_risks(risky, entry.choices, names[advice.mover.opponent]))
    if not scene.is_half_made:
        lines += describe_advice(advice, names)
    is_urgent = risky or advice.threat or advice.is_lost or advice.last_blockers
    tone = Tone.NOTABLE if advice.can_win else Tone.DANGER if is_urgent else Tone.ADVICE
    told = [Line(text, tone) for text in lines[:1]]
    if advice.can_win or entry.previous:
        return told
    if threat := advice.threat or (None if is_urgent else advice.capture):
        scene.mark_turn(threat._replace(placements=0), Mark.HARMFUL)
    if may_teach and (offer := best_capture(game.rules, game.position)):
        told.append(Line(explain_capture(offer), Tone.NOTABLE))
    return told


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
