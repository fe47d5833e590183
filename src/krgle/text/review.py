"""What the review says of a whole game, and the review written into a record."""

from dataclasses import replace

from krgle.analysis import facts
from krgle.analysis.facts import Fact, Gain
from krgle.analysis.review import Assessment
from krgle.analysis.story import Story
from krgle.records.record import Record
from krgle.rules import Game, Side
from krgle.text.events import describe_outcome
from krgle.text.language import N_, _
from krgle.text.names import Names, names_in_record
from krgle.text.reasons import describe_fault, describe_rest, describe_turning_point, example_line
from krgle.text.terms import squares_with_and, step_count

_NEARLY_LEVEL = 0.03
_GAINS = {
    Gain.WINNER_STEPPED_ON: N_(
        "{winner} had the lead from move {number} on, after stepping onto {squares}."
    ),
    Gain.WINNER_CAPTURED: N_(
        "{winner} had the lead from move {number} on, after capturing {squares}."
    ),
    Gain.LOSER_STEPPED_OFF: N_(
        "{winner} had the lead from move {number} on, after {loser} left {squares}."
    ),
    Gain.LOSER_PLACED: N_(
        "{winner} had the lead from move {number} on, after {loser} placed a captive on {squares}."
    ),
}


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
        template = _("Chances: {chances}") if game.rules.limit else _("On a count: {chances}")
        standing = template.format(chances=describe_chances(assessment.chances, names))
    return _("Best for {side}: {turn}. {standing}.").format(
        side=names[game.position.to_move], turn=assessment.best, standing=standing
    )


def describe_game(game: Game, story: Story, names: Names) -> str:
    """Returns how the game ended, and then the story's summary."""
    outcome = game.outcome
    ending = describe_outcome(game, outcome, names) if outcome else _("The game is not over")
    return " ".join([f"{ending}.", *(describe_fact(fact, names) for fact in story.summary)])


def describe_fact(fact: Fact, names: Names) -> str:
    match fact:
        case facts.FinalChances(for_white):
            chances = describe_chances(for_white, names)
            return _("Chances on the board: {chances}.").format(chances=chances)
        case facts.PoorStart(loser, 0):
            return _("{side} had poor chances from the start.").format(side=names[loser])
        case facts.PoorStart(loser, steps):
            template = _(
                "{side} had poor chances from the start: {winner} had a head start of {steps}."
            )
            players = {"side": names[loser], "winner": names[loser.opponent]}
            return template.format(steps=step_count(steps), **players)
        case facts.Slide(loser, first, last, had, kept):
            template = _(
                "The game turned between moves {first} and {last}: "
                "the chances for {side} fell from {high}% to {low}%."
            )
            percents = {"high": round(100 * had), "low": round(100 * kept)}
            return template.format(first=first, last=last, side=names[loser], **percents)
        case facts.DecidingMistake(loser, move, was_behind):
            template = (
                _("The deciding mistake was by {side}, at move {number}.")
                if was_behind
                else _("The game turned at move {number}, with a mistake by {side}.")
            )
            return template.format(side=names[loser], number=move)
        case facts.WinAllowed(loser, move):
            template = _("At move {number}, {side} allowed a forced win.")
            return template.format(side=names[loser], number=move)
        case facts.LeadTaken(winner, move, squares, gain):
            template = _(_GAINS[gain])
            players = {"winner": names[winner], "loser": names[winner.opponent]}
            return template.format(number=move, squares=squares_with_and(squares), **players)
        case facts.Capture(captor, move, squares):
            return _("{side} captured {squares} at move {number}.").format(
                side=names[captor], squares=squares_with_and(squares), number=move
            )


def meaning_of_chances(game: Game) -> list[str]:
    """Returns what the chances mean, if the game began with no limit."""
    has_had_no_limit = game.finish_call or not game.rules.limit
    text = _("While there is no limit, chances are those of winning on points in the end.")
    return [text] if has_had_no_limit else []


def report(game: Game, story: Story, names: Names) -> list[str]:
    """Returns how the game went, and then the turning points."""
    points = [
        _joined(describe_turning_point(game, point, names), describe_rest(point, story, names))
        for point in story.turning_points
    ]
    return [*_overview(game, story, names), *points]


def with_review(record: Record, story: Story) -> Record:
    """Returns the record with this review in place of any earlier one. People's notes stay."""
    notes = {
        count: note._replace(review_mark="", review="") for count, note in record.notes.items()
    }
    reviewed, names = replace(record, notes=notes), names_in_record(record)
    reviewed.annotate(0, review=" ".join(_overview(record.game, story, names)))
    for point in story.turning_points:
        fault, rest = describe_fault(point, names, record.game), describe_rest(point, story, names)
        # A file has no board to play the line out on.
        text = _joined(fault, rest, example_line(point))
        reviewed.annotate(point.index + 1, review_mark=point.mark, review=text)
    return reviewed


def _overview(game: Game, story: Story, names: Names) -> list[str]:
    summary = describe_game(game, story, names)
    return [summary, *meaning_of_chances(game)] if story.summary_gives_chances else [summary]


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
