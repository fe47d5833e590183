"""The review in words, and written into a record."""

from collections.abc import Sequence
from dataclasses import replace

from krgle.analysis.review import (
    Assessment,
    Fault,
    Grade,
    Verdict,
    deciding_turn,
    turning_points,
    was_never_in_it,
)
from krgle.records.record import Record
from krgle.rules import Game, Side
from krgle.text.events import describe_outcome
from krgle.text.language import N_, _, ngettext
from krgle.text.names import Names, names_in_record
from krgle.text.terms import squares_with_and, step_count

_NEARLY_LEVEL = 0.03

# What is proved is stated, and what the search only foresees is "expected".
_FAULTS = {
    Fault.LOSES_AT_ONCE: N_("{turn} lost the game at once."),
    Fault.MISSES_WIN: N_("{turn} missed a win in one."),
    Fault.ALLOWS_WIN: N_("{turn} let {opponent} win with {reply}."),
    Fault.THROWS_FORCED_WIN: N_("{turn} passed up a forced win in {turns}."),
    Fault.ALLOWS_FORCED_WIN: N_("{turn} gave {opponent} a forced win in {turns}, by {reply}."),
    Fault.ALLOWS_CAPTURE: N_(
        "After {turn}, {opponent} is expected to capture {squares} with {reply}."
    ),
    Fault.MISSES_CAPTURE: N_("{turn} passed up a line that is expected to capture {squares}."),
    Fault.LOSES_RACE: N_("After {turn}, {opponent} is expected to get {squares} first."),
    Fault.GIVES_UP_SQUARE: N_("{turn} is expected to cost {squares}, a square of the pattern."),
    Fault.ALLOWS_SQUARE: N_(
        "After {turn}, {opponent} is expected to hold {squares}, a square of the pattern."
    ),
    Fault.MISSES_SQUARE: N_(
        "{turn} passed up a line that is expected to get {squares}, a square of the pattern."
    ),
    Fault.LOSES_LEAD: N_("After {turn}, {opponent} is expected to have the lead."),
    Fault.MISSES_LEAD: N_("{turn} passed up a line that is expected to get the lead."),
    Fault.SHUTS_IN: N_("After {turn}, the stone on {squares} is expected to be shut in."),
    Fault.LEAVES_BEHIND: N_(
        "{turn} is expected to leave {squares} behind, and the pattern {steps} further off."
    ),
    Fault.LETS_NEARER: N_(
        "After {turn}, {opponent} is expected to come {steps} nearer to the pattern."
    ),
    Fault.LOSES_GROUND: N_("{turn} cut the chances of winning by about {loss} in 100."),
}
_AT_ONCE = {
    Fault.ALLOWS_CAPTURE: N_("{turn} let {opponent} capture {squares} with {reply}."),
    Fault.MISSES_CAPTURE: N_("{turn} passed up the capture of {squares}."),
}
# The sentences of these point to the better turn.
_TELLING = (
    Fault.MISSES_WIN,
    Fault.MISSES_CAPTURE,
    Fault.LOSES_RACE,
    Fault.MISSES_SQUARE,
    Fault.LEAVES_BEHIND,
)


def describe_chances(for_white: float, names: Names) -> str:
    if abs(for_white - 0.5) <= _NEARLY_LEVEL:
        return _("level")
    side = Side.WHITE if for_white > 0.5 else Side.BLACK
    percent = round(100 * max(for_white, 1 - for_white))
    # Only a certainty is called one.
    percent = percent if for_white in (0, 1) else min(percent, 99)
    return _("{percent}% for {side}").format(percent=percent, side=names[side])


def describe_assessment(assessment: Assessment, names: Names) -> str:
    if assessment.forced_for:
        standing = _("{side} has a forced win").format(side=names[assessment.forced_for])
    else:
        standing = _("Chances: {chances}").format(
            chances=describe_chances(assessment.chances, names)
        )
    return _("Best: {turn}. {standing}.").format(turn=assessment.best, standing=standing)


def describe_game(game: Game, verdicts: Sequence[Verdict], names: Names) -> str:
    """Returns how the game ended and where it turned, giving no better turn away."""
    outcome = game.outcome
    ending = describe_outcome(game, outcome, names) if outcome else _("The game is not over")
    if point := deciding_turn(game, verdicts):
        if was_never_in_it(verdicts, point.side):
            template = _("{side} was behind from the start.")
        elif point.stretch:
            template = _("The game slipped away from {side} {when}.")
        else:
            template = _("The game turned {when}, and {side} never recovered.")
        return f"{ending}. {template.format(side=names[point.side], when=_when(game, point))}"
    if not verdicts or len(verdicts) < game.turn_count or (outcome and not game.ended_by_players):
        return f"{ending}."
    chances = describe_chances(verdicts[-1].after, names)
    return f"{ending}. " + _("Chances on the board: {chances}.").format(chances=chances)


def describe_fault(verdict: Verdict, names: Names) -> str:
    """Returns one sentence on a turn that has a better one. It is true of the verdict's lines."""
    fault = verdict.fault or Fault.LOSES_GROUND
    is_at_once = len(verdict.line) <= 2 and fault in _AT_ONCE
    # Where only the placements differ, the step alone would not tell the two turns apart.
    is_placement = verdict.better and verdict.better.step == verdict.played.step
    return _((_AT_ONCE if is_at_once else _FAULTS)[fault]).format(
        turn=verdict.played._replace(captives=0) if is_placement else verdict.played.step,
        reply=verdict.reply and verdict.reply.step,
        squares=squares_with_and(verdict.squares),
        turns=verdict.turns,
        steps=step_count(verdict.turns),
        opponent=names[verdict.side.opponent],
        loss=round(100 * verdict.loss),
    )


def describe_better(verdict: Verdict) -> str:
    return _("Better was {turn}.").format(turn=verdict.better)


def describe_second_try(verdict: Verdict, first: Verdict, names: Names) -> str:
    """Returns the answer to a turn tried in place of `first`, without giving the best away."""
    if verdict.played == first.played:
        return _("That is the turn that was played. Look for another.")
    if verdict.played == first.better or (not verdict.mark and verdict.loss < first.loss):
        template = _("Yes: {turn} is better.")
    elif not verdict.mark:
        template = _("{turn} is no better than the turn that was played.")
    elif verdict.loss < first.loss / 2 and verdict.mark is not Grade.BLUNDER:
        template = _("{turn} is better, but there is better still.")
    elif verdict.fault in _TELLING:
        template = _("No: {turn} misses something too.")
    else:
        return _("No. {fault}").format(fault=describe_fault(verdict, names))
    return template.format(turn=verdict.played)


def describe_turning_point(game: Game, verdict: Verdict, names: Names) -> str:
    """Returns the move, the player and the fault, with the stretch if it stands for one."""
    if verdict.stretch:
        return _("Move {number}, in a slide {when}: {fault}").format(
            number=game.move_number(verdict.index),
            when=_when(game, verdict),
            fault=describe_fault(verdict, names),
        )
    return _("Move {number}, {side}{mark}: {fault}").format(
        number=game.move_number(verdict.index),
        side=names[verdict.side],
        mark=f" ({verdict.mark})" if verdict.mark else "",
        fault=describe_fault(verdict, names),
    )


def mark_counts(verdicts: Sequence[Verdict], side: Side) -> dict[Grade, int]:
    marks = [verdict.mark for verdict in verdicts if verdict.side is side]
    return {mark: marks.count(mark) for mark in Grade}


def summary(verdicts: Sequence[Verdict], side: Side, names: Names) -> str:
    blunders, mistakes, slips = mark_counts(verdicts, side).values()
    counts = [
        (ngettext("{count} blunder", "{count} blunders", blunders), blunders),
        (ngettext("{count} mistake", "{count} mistakes", mistakes), mistakes),
        (ngettext("{count} slip", "{count} slips", slips), slips),
    ]
    faults = ", ".join(template.format(count=count) for template, count in counts if count)
    faults = faults or _("no mistakes found")
    return f"{names[side]}: {faults}."


def no_turning_points() -> str:
    return _("This game has no turning points.")


def report(game: Game, verdicts: Sequence[Verdict], names: Names) -> list[str]:
    """Returns how the game went, the summaries, then the turning points."""
    points = [
        f"{describe_turning_point(game, point, names)} {describe_better(point)}"
        for point in turning_points(game, verdicts)
    ]
    return [*_overview(game, verdicts, names), *points]


def with_review(record: Record, verdicts: Sequence[Verdict]) -> Record:
    """Returns the record with this review in place of any earlier one. People's notes stay."""
    notes = {count: it._replace(review_mark="", review="") for count, it in record.notes.items()}
    reviewed, names, game = replace(record, notes=notes), names_in_record(record), record.game
    reviewed.annotate(0, review=" ".join(_overview(game, verdicts, names)))
    for it in [*(it for it in verdicts if it.mark), *turning_points(game, verdicts)]:
        fault = describe_turning_point(game, it, names) if it.stretch else describe_fault(it, names)
        text = f"{fault} {describe_better(it)}"
        reviewed.annotate(it.index + 1, review_mark=it.mark or "", review=text)
    return reviewed


def _overview(game: Game, verdicts: Sequence[Verdict], names: Names) -> list[str]:
    closing = [] if turning_points(game, verdicts) else [no_turning_points()]
    summaries = [summary(verdicts, side, names) for side in Side]
    return [describe_game(game, verdicts, names), *summaries, *closing]


def _when(game: Game, point: Verdict) -> str:
    indices = point.stretch or [point.index]
    first, last = game.move_number(indices[0]), game.move_number(indices[-1])
    template = _("at move {first}") if first == last else _("over moves {first}-{last}")
    return template.format(first=first, last=last)
