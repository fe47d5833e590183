"""The coach: the rules that it explains, the warnings that it gives, and its marks."""

from collections.abc import Iterator

from krgle.analysis.advice import advise
from krgle.play.entry import Entry, Phase
from krgle.play.player import counterpart, pair_of, players_in, seated, warned_among
from krgle.play.scene import Mark, Scene
from krgle.play.settings import Settings
from krgle.records.record import Coached, Record
from krgle.rules import Game, Side, Turn
from krgle.rules.legal_turns import capture_choices
from krgle.rules.squares import SquareSet, set_of, squares_in
from krgle.rules.threats import Risk
from krgle.text.hints import (
    describe_advice,
    describe_risks,
    explain_blocking,
    explain_capturing,
    explain_placing,
)
from krgle.text.line import Line, Tone
from krgle.text.names import Names

# Before the stones can meet.
_MOVE_FOR_CAPTURING, _MOVE_FOR_PLACING = 2, 3


def coaching(record: Record, settings: Settings) -> Coached:
    """Returns whom the coach warns in a game: as chosen for it, or else as last set."""
    if record.coach:
        return record.coach
    if record.computer:
        usual = Coached.OFF if settings.coach is Coached.OFF else Coached.BOTH
        return settings.computer_coach or usual
    if chosen := settings.coach.for_both:
        return chosen
    players = tuple(player.with_help_from(settings.friends) for player in players_in(record))
    return warned_among(players) or Coached.TEACH


def remember_coaching(record: Record, settings: Settings) -> None:
    """Stores a game's choice for later ones, unless that would change it for other people."""
    for_both = record.coach.for_both if record.coach else None
    players, friends = players_in(record), settings.friends
    is_menus_pair = pair_of(players) == pair_of(friends)
    if record.computer:
        settings.computer_coach = for_both or settings.computer_coach
    elif is_menus_pair and not for_both:
        settings.friends = tuple(
            friend._replace(is_warned=counterpart(friend, players).is_warned) for friend in friends
        )
    elif for_both and (is_menus_pair or friends == seated()):
        settings.coach = for_both
    settings.save()


def rules_at_hand(game: Game, entry: Entry, names: Names) -> Iterator[tuple[str, str]]:
    """Yields each rule that is due just now, by name, with its explanation. None names a turn."""
    move = game.move_number(game.turn_count)
    if entry.phase is Phase.PLACE or (move == _MOVE_FOR_PLACING and not entry.previous):
        yield "placing", explain_placing()
    if entry.previous:
        return
    for side in Side:
        if (progress := game.rules.progress(game.position, side)).holds_all:
            yield "blocking", explain_blocking(names[side], progress.blockers)
    if move == _MOVE_FOR_CAPTURING:
        yield "capturing", explain_capturing()


def warnings(game: Game, entry: Entry, names: Names, scene: Scene) -> list[Line]:
    """Marks threats and losing choices on the scene, and returns the most pressing warning."""
    advice, lines = advise(game), []
    if risky := risky_squares(game, entry):
        scene.mark(risky, Mark.LOSING)
        lines.append(describe_risks(risky, entry.choices, names[advice.mover.opponent]))
    if not scene.is_half_made:
        lines += describe_advice(advice, names)
    is_urgent = risky or advice.threat or advice.is_lost or advice.last_blockers
    if not (advice.can_win or entry.previous):
        # A mere capture is drawn only when the words are about it.
        threat = advice.threat or (None if is_urgent else advice.capture)
        if threat:
            scene.mark_turn(threat._replace(placements=0), Mark.HARMFUL)
    tone = Tone.DANGER if is_urgent else Tone.ADVICE
    return [Line(lines[0], Tone.NOTABLE if advice.can_win else tone)] if lines else []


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
                line for line in lines_to(target) if Risk(game, Turn(origin, target, line)).loses()
            )
        case Phase.PLACE:
            risk = Risk(game, entry.turn)
            return set_of(
                square for square in squares_in(entry.choices) if risk.loses(placed | 1 << square)
            )
    return 0
