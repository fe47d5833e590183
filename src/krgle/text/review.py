"""The review in words, and written into a record."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from krgle.analysis.review import Assessment, Fault, Grade, Verdict, turning_points
from krgle.records.record import Record
from krgle.rules import Game, Side
from krgle.text.language import _, ngettext
from krgle.text.names import Names, names_in_record
from krgle.text.terms import as_sentence, square_list

_NEARLY_LEVEL = 0.03
_AS_GOOD_AS_DECIDED = 0.9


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


def describe_fault(verdict: Verdict, names: Names) -> str:
    """One true sentence on a marked turn."""
    captives = verdict.squares.bit_count()
    template = {
        Fault.LOSES_AT_ONCE: _("{turn} lost the game at once."),
        Fault.MISSES_WIN: _("{turn} missed the win with {better}."),
        Fault.ALLOWS_WIN: _("{turn} let {opponent} win with {reply}."),
        Fault.THROWS_FORCED_WIN: _("{turn} gave up a forced win in {turns}."),
        Fault.ALLOWS_FORCED_WIN: _("{turn} gave {opponent} a forced win in {turns}, by {reply}."),
        Fault.ALLOWS_CAPTURE: ngettext(
            "{turn} let {opponent} capture the stone on {squares} with {step}.",
            "{turn} let {opponent} capture the stones on {squares} with {step}.",
            captives,
        ),
        Fault.MISSES_CAPTURE: _("{turn} passed up the capture of {squares}."),
        Fault.POOR_PLACEMENT: _("{turn} was the right capture, but placed too kindly."),
        Fault.GIVES_UP_SQUARE: _("{turn} gave up {squares}, a square of the pattern."),
        Fault.ALLOWS_SQUARE: _("{turn} let {opponent} take {squares} with {step}."),
        Fault.MISSES_SQUARE: _("{turn} passed up {squares}, a square of the pattern."),
        Fault.LOSES_GROUND: _("{turn} cut the chances of {side} from {before}% to {after}%."),
    }[verdict.fault or Fault.LOSES_GROUND]
    before = verdict.before if verdict.side is Side.WHITE else 1 - verdict.before
    return template.format(
        turn=verdict.played,
        better=verdict.better,
        reply=verdict.reply,
        step=verdict.reply and verdict.reply._replace(captives=0, placements=0),
        squares=square_list(verdict.squares),
        turns=verdict.turns,
        side=names[verdict.side],
        opponent=names[verdict.side.opponent],
        before=round(100 * before),
        after=round(100 * max(0, before - verdict.loss)),
    )


def describe_better(verdict: Verdict) -> str:
    return _("Better was {turn}.").format(turn=verdict.better)


def describe_second_try(verdict: Verdict, first: Verdict, names: Names) -> str:
    if verdict.played == first.played:
        return _("That is the turn that was played. Look for another.")
    if not verdict.mark:
        return _("Yes: {turn} is better.").format(turn=verdict.played)
    if verdict.loss < first.loss / 2 and verdict.mark is not Grade.BLUNDER:
        return _("{turn} is better, but there is better still.").format(turn=verdict.played)
    # The fault of a miss would give the answer away.
    is_telling = verdict.fault in (Fault.MISSES_WIN, Fault.MISSES_CAPTURE, Fault.MISSES_SQUARE)
    if is_telling:
        return _("No: {turn} misses something too.").format(turn=verdict.played)
    return _("No: {fault}").format(fault=describe_fault(verdict, names))


def describe_turning_point(game: Game, verdict: Verdict, names: Names) -> str:
    return _("Move {number}, {side} ({mark}): {fault}").format(
        number=game.move_number(verdict.index),
        side=names[verdict.side],
        mark=verdict.mark,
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


def no_turning_points(game: Game, verdicts: Sequence[Verdict]) -> str:
    """A game can slip away with no one turn that the review can blame. Then it says by when."""
    text = _("This game has no turning points.")
    favours_white = bool(verdicts) and verdicts[-1].after > 0.5
    lopsided = list(
        takewhile(
            lambda it: (it.after if favours_white else 1 - it.after) >= _AS_GOOD_AS_DECIDED,
            reversed(verdicts),
        )
    )
    if len(lopsided) > 1:
        move = game.move_number(lopsided[-1].index)
        text += " " + _("It had slipped away by move {number}.").format(number=move)
    return text


def report(game: Game, verdicts: Sequence[Verdict], names: Names) -> list[str]:
    """The summaries, then the turning points."""
    points = [
        f"{describe_turning_point(game, point, names)} {describe_better(point)}"
        for point in turning_points(verdicts)
    ]
    return [
        *(summary(verdicts, side, names) for side in Side),
        *(points or [no_turning_points(game, verdicts)]),
    ]


def with_review(record: Record, verdicts: Sequence[Verdict]) -> Record:
    """Returns the record with this review in place of any earlier one. People's notes stay."""
    notes = {count: it._replace(review_mark="", review="") for count, it in record.notes.items()}
    reviewed, names = replace(record, notes=notes), names_in_record(record)
    closing = [] if turning_points(verdicts) else [no_turning_points(record.game, verdicts)]
    reviewed.annotate(
        0, review=" ".join([*(summary(verdicts, side, names) for side in Side), *closing])
    )
    for verdict in verdicts:
        if verdict.mark:
            text = f"{as_sentence(describe_fault(verdict, names))} {describe_better(verdict)}"
            reviewed.annotate(verdict.index + 1, review_mark=verdict.mark, review=text)
    return reviewed
