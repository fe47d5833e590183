"""The coach: the rules that it explains, the warnings that it gives, and its marks."""

from collections.abc import Iterator
from typing import NamedTuple

from krgle.analysis.advice import Advice, advise
from krgle.play.entry import Entry, Phase
from krgle.play.player import (
    counterpart,
    is_persons_turn,
    pair_of,
    players_in,
    seated,
    warned_among,
)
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


def is_coached(record: Record, settings: Settings) -> bool:
    """Returns whether a person is to move, and has the coach's warnings."""
    return (
        is_persons_turn(record) and record.game.position.to_move in coaching(record, settings).sides
    )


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


class Dangers(NamedTuple):
    """What the coach sees at one stage of entering a turn."""

    advice: Advice
    entry: Entry
    losing_choices: SquareSet

    @classmethod
    def at(cls, game: Game, entry: Entry) -> "Dangers":
        return cls(advise(game), entry, risky_squares(game, entry))

    @property
    def is_defeat_near(self) -> bool:
        advice = self.advice
        return bool(self.losing_choices or advice.threat or advice.is_lost or advice.last_blockers)

    def warning(self, names: Names) -> Line | None:
        """Returns the most pressing thing to say, if there is any."""
        advice, entry = self.advice, self.entry
        if self.losing_choices:
            text = describe_risks(self.losing_choices, entry.choices, names[advice.mover.opponent])
        elif not entry.is_half_made and (texts := describe_advice(advice, names)):
            text = texts[0]
        else:
            return None
        if advice.can_win:
            return Line(text, Tone.NOTABLE)
        return Line(text, Tone.DANGER if self.is_defeat_near else Tone.ADVICE)

    def mark(self, scene: Scene) -> None:
        """Marks the choices that lose or, before any pick, the turn that the warning is about."""
        advice = self.advice
        scene.mark(self.losing_choices, Mark.LOSING)
        if advice.can_win or self.entry.previous:
            return
        threat = advice.threat if self.is_defeat_near else advice.capture
        if threat:
            scene.mark_turn(threat._replace(placements=0), Mark.HARMFUL)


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
