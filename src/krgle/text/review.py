"""The review in words, and written into a record."""

from collections.abc import Sequence
from dataclasses import replace

from krgle.analysis.faults import Fault
from krgle.analysis.review import (
    Assessment,
    Grade,
    Verdict,
    concluded,
    deciding_turn,
    turning_points,
    was_never_in_it,
)
from krgle.records.record import Record
from krgle.rules import PASS, Game, Side, Turn
from krgle.rules.squares import SquareSet, contains
from krgle.text.events import describe_outcome
from krgle.text.language import N_, _, ngettext
from krgle.text.names import Names, names_in_record
from krgle.text.terms import squares_with_and

_NEARLY_LEVEL = 0.03

_FAULTS = {
    Fault.LOSES_AT_ONCE: N_("{turn} lost the game at once."),
    Fault.MISSES_WIN: N_("{turn} missed a win in one."),
    Fault.ALLOWS_WIN: N_("{turn} let {opponent} win with {reply}."),
    Fault.ALLOWS_DRAW: N_("{turn} let {opponent} draw with {reply}, a third repetition."),
    Fault.ALLOWS_CAPTURE: N_("{turn} let {opponent} capture {stones} with {reply}."),
    Fault.MISSES_CAPTURE: N_("{turn} passed up the capture of {stones}."),
    Fault.ALLOWS_ATTACK: N_(
        "{turn} let {opponent} drive off the stone on {squares}: "
        "{reply} threatens to capture it with {threat}."
    ),
    Fault.MISSES_ATTACK: N_(
        "Better than {turn} was {better}. It drives off the stone on {squares}, "
        "by threatening to capture it with {threat}."
    ),
    Fault.ALLOWS_SQUARE: N_(
        "{turn} left the pattern square {squares} open, and {opponent} can step in with {reply}."
    ),
    Fault.WEAKER: N_("{better} was stronger than {turn}."),
}
_ENDINGS = (Fault.LOSES_AT_ONCE, Fault.MISSES_WIN, Fault.ALLOWS_WIN)
# The sentences of these point to the better turn.
_TELLING = (
    Fault.MISSES_WIN,
    Fault.MISSES_CAPTURE,
    Fault.MISSES_ATTACK,
    Fault.ALLOWS_SQUARE,
    Fault.WEAKER,
)


def describe_chances(for_white: float, names: Names) -> str:
    if abs(for_white - 0.5) <= _NEARLY_LEVEL:
        return _("level")
    side = Side.WHITE if for_white > 0.5 else Side.BLACK
    percent = round(100 * max(for_white, 1 - for_white))
    # Only a certainty is called one.
    percent = percent if for_white in (0, 1) else min(percent, 99)
    return _("{percent}% for {side}").format(percent=percent, side=names[side])


def describe_assessment(game: Game, assessment: Assessment, names: Names) -> str:
    if assessment.forced_for:
        standing = _("{side} has a forced win").format(side=names[assessment.forced_for])
    else:
        template = (
            _("Chances: {chances}")
            if game.rules.limit
            else _("If the finish were called: {chances}")
        )
        standing = template.format(chances=describe_chances(assessment.chances, names))
    return _("Best: {turn}. {standing}.").format(turn=assessment.best, standing=standing)


def describe_game(game: Game, verdicts: Sequence[Verdict], names: Names) -> str:
    """Returns how the game ended and where it turned, giving no better turn away."""
    outcome = game.outcome
    ending = describe_outcome(game, outcome, names) if outcome else _("The game is not over")
    loser = outcome and outcome.winner and outcome.winner.opponent
    if point := deciding_turn(game, verdicts):
        template = _("The game turned at move {number}, and {side} never recovered.")
        story = template.format(number=game.move_number(point.index), side=names[point.side])
    elif not verdicts:
        story = ""
    elif loser and was_never_in_it(verdicts, loser):
        story = _("{side} was behind from the start.").format(side=names[loser])
    elif loser:
        story = _("No single turn decided it.")
    else:
        chances = describe_chances(verdicts[-1].after, names)
        is_open = not outcome or game.ended_by_players
        story = _("Chances on the board: {chances}.").format(chances=chances) * is_open
    return f"{ending}. {story}".strip()


def meaning_of_chances(game: Game) -> list[str]:
    """Returns what the chances mean, if the game began with no limit."""
    has_had_no_limit = game.finish_call or not game.rules.limit
    text = _("While there is no limit, chances mean who would win if the finish were called.")
    return [text] if has_had_no_limit else []


def describe_fault(verdict: Verdict, names: Names) -> str:
    """Returns what was wrong with a turn that has a better one."""
    played, (fault, reply, squares, threat, *_rest) = verdict.played, verdict.finding
    # Where only the placements differ, the step alone would not tell the two turns apart.
    is_placement = verdict.answer == played.step
    template = _(_FAULTS[fault])
    if fault is Fault.ALLOWS_DRAW and not reply:
        template = _("{turn} drew the game, by a third repetition.")
    return template.format(
        turn=played._replace(captives=0) if is_placement else played.step,
        better=verdict.better,
        reply=reply and reply.step,
        squares=squares_with_and(squares),
        stones=_stones(squares, played),
        threat=threat and threat.step,
        opponent=names[verdict.side.opponent],
    )


def describe_better(verdict: Verdict, names: Names) -> str:
    """Returns any forced win, and the better turn unless `describe_fault` names it."""
    finding, parts = verdict.finding, []
    if finding.winner and finding.fault not in _ENDINGS:
        if finding.winner is verdict.side:
            template = _("With {better}, {side} could have forced a win {when}.")
        else:
            template = _("After {turn}, {side} can force a win {when}.")
        within = ngettext("in {count} turn", "in {count} turns", finding.turns)
        when = within.format(count=finding.turns) if finding.turns else _("by the count")
        turns = {"turn": verdict.played.step, "better": verdict.better}
        parts.append(template.format(side=names[finding.winner], when=when, **turns))
    if finding.fault not in (Fault.WEAKER, Fault.MISSES_ATTACK):
        parts.append(_("Better was {turn}.").format(turn=verdict.better))
    return " ".join(parts)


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
    elif verdict.finding.fault in _TELLING:
        template = _("No: {turn} misses something too.")
    else:
        return _("No. {fault}").format(fault=describe_fault(verdict, names))
    return template.format(turn=verdict.played)


def describe_turning_point(game: Game, verdict: Verdict, names: Names) -> str:
    """Returns the move, the player, the mark and the fault."""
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


def no_turning_points() -> str:
    return _("This game has no turning points.")


def report(game: Game, verdicts: Sequence[Verdict], names: Names) -> list[str]:
    """Returns how the game went, the summaries, then the turning points."""
    points = [
        f"{describe_turning_point(game, point, names)} {describe_better(point, names)}".strip()
        for point in turning_points(game, verdicts)
    ]
    return [*_overview(game, verdicts, names), *points]


def with_review(record: Record, verdicts: Sequence[Verdict]) -> Record:
    """Returns the record with this review in place of any earlier one. People's notes stay."""
    notes = {count: it._replace(review_mark="", review="") for count, it in record.notes.items()}
    reviewed, names, game = replace(record, notes=notes), names_in_record(record), record.game
    reviewed.annotate(0, review=" ".join(_overview(game, verdicts, names)))
    for it in concluded(game, verdicts):
        if it.mark:
            text = f"{describe_fault(it, names)} {describe_better(it, names)}".strip()
            reviewed.annotate(it.index + 1, review_mark=it.mark, review=text)
    return reviewed


def _overview(game: Game, verdicts: Sequence[Verdict], names: Names) -> list[str]:
    closing = [] if turning_points(game, verdicts) else [no_turning_points()]
    summaries = [summary(concluded(game, verdicts), side, names) for side in Side]
    return [describe_game(game, verdicts, names), *meaning_of_chances(game), *summaries, *closing]


def _stones(squares: SquareSet, played: Turn) -> str:
    """Returns the stones by their squares. The one that steps has two, so it is not named so."""
    if played == PASS or not contains(squares, played.origin):
        return squares_with_and(squares)
    others = squares & ~(1 << played.origin)
    template = _("that stone and {others}") if others else _("that stone")
    return template.format(others=squares_with_and(others))
