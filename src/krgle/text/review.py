"""The review in words, and written into a record."""

from dataclasses import replace

from krgle.analysis import facts
from krgle.analysis.facts import Fact
from krgle.analysis.faults import Fault, LineEnd
from krgle.analysis.review import Assessment, SecondTry, TryResult, Verdict
from krgle.analysis.story import Story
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
    Fault.LOSES_GROUND: N_(
        "As play might go, {turn} loses {squares} and {end}; {better} {better_end}."
    ),
    Fault.CONCEDES_GROUND: N_(
        "As play might go, {turn} lets {opponent} onto {squares} and {end}; {better} {better_end}."
    ),
    Fault.LEAVES_ENEMY: N_(
        "As play might go, {better} gets {opponent} off {squares} and {better_end}; {turn} {end}."
    ),
    Fault.MISSES_GROUND: N_(
        "As play might go, {better} gains {squares} and {better_end}; {turn} {end}."
    ),
    Fault.LOSES_THE_TIE: N_("As play might go, {turn} {end}; {better} {better_end}."),
    Fault.WEAKER: N_("{better} was stronger than {turn}."),
}
_ENDINGS = (Fault.LOSES_AT_ONCE, Fault.MISSES_WIN, Fault.ALLOWS_WIN)
_TOLD_WITHOUT_THE_BETTER_TURN = (
    Fault.LOSES_AT_ONCE,
    Fault.ALLOWS_WIN,
    Fault.ALLOWS_DRAW,
    Fault.ALLOWS_CAPTURE,
    Fault.ALLOWS_ATTACK,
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
        case facts.PoorStart(loser):
            return _("{side} had poor chances from the start.").format(side=names[loser])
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
        case facts.LeadTaken(winner, move, squares, were_the_losers):
            template = (
                _("{winner} had the lead from move {number} on, after {loser} lost {squares}.")
                if were_the_losers
                else _(
                    "{winner} had the lead from move {number} on, after stepping onto {squares}."
                )
            )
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


def describe_fault(verdict: Verdict, names: Names) -> str:
    """Returns what was wrong with a turn that has a better one."""
    played, finding = verdict.played, verdict.finding
    if finding.fault is Fault.WEAKER and finding.winner:
        return _describe_forced_win(verdict, finding.winner, names)
    template = _(_FAULTS[finding.fault])
    if finding.fault is Fault.ALLOWS_DRAW and not finding.reply:
        template = _("{turn} drew the game, by a third repetition.")
    # Where only the placements differ, the step alone would not tell the two turns apart.
    is_placement = verdict.answer == played.step
    end, better_end = map(_describe_line_end, finding.ends) if finding.ends else ("", "")
    return template.format(
        end=end,
        better_end=better_end,
        turn=played._replace(captives=0) if is_placement else played.step,
        better=verdict.better,
        reply=finding.reply and finding.reply.step,
        squares=squares_with_and(finding.squares),
        stones=_stones(finding.squares, played),
        threat=finding.threat and finding.threat.step,
        opponent=names[verdict.side.opponent],
    )


def describe_rest(verdict: Verdict, story: Story, names: Names) -> str:
    """Returns what `describe_fault` leaves out: a forced win, the better turn, or what followed."""
    finding, parts = verdict.finding, []
    if finding.winner and finding.fault not in (*_ENDINGS, Fault.WEAKER):
        parts.append(_describe_forced_win(verdict, finding.winner, names))
    if not _is_better_turn_named(verdict):
        parts.append(_("Better was {turn}.").format(turn=verdict.better))
    if sequel := story.sequels.get(verdict.index):
        template = _("In the game, {side} then captured {squares} at move {number}.")
        squares = squares_with_and(sequel.squares)
        parts.append(
            template.format(side=names[sequel.captor], squares=squares, number=sequel.move)
        )
    return " ".join(parts)


def describe_second_try(second_try: SecondTry, names: Names) -> str:
    """Returns the answer to a turn tried at a turning point, without giving the best away."""
    verdict, finding = second_try.verdict, second_try.verdict.finding
    allows_a_win = finding.fault is Fault.WEAKER and finding.winner is verdict.side.opponent
    if second_try.result is TryResult.FAULTY and (
        finding.fault in _TOLD_WITHOUT_THE_BETTER_TURN or allows_a_win
    ):
        return _("No. {fault}").format(fault=describe_fault(verdict, names))
    template = {
        TryResult.SAME_TURN: _("That is the turn that was played. Look for another."),
        TryResult.BETTER: _("Yes: {turn} is better."),
        TryResult.BETTER_BUT_FAULTY: _("{turn} is better, but there is better still."),
        TryResult.NO_BETTER: _("{turn} is no better than the turn that was played."),
        TryResult.FAULTY: _("No: {turn} misses something too."),
    }[second_try.result]
    return template.format(turn=verdict.played)


def describe_turning_point(game: Game, verdict: Verdict, names: Names) -> str:
    """Returns the move, the player, the mark and the fault."""
    return _("Move {number}, {side} ({mark}): {fault}").format(
        number=game.move_number(verdict.index),
        side=names[verdict.side],
        mark=verdict.mark,
        fault=describe_fault(verdict, names),
    )


def report(game: Game, story: Story, names: Names) -> list[str]:
    """Returns how the game went, and then the turning points."""
    points = [
        f"{describe_turning_point(game, point, names)} {_in_full(point, story, names)}".strip()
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
        text = f"{describe_fault(point, names)} {_in_full(point, story, names)}".strip()
        reviewed.annotate(point.index + 1, review_mark=point.mark, review=text)
    return reviewed


def _overview(game: Game, story: Story, names: Names) -> list[str]:
    summary = describe_game(game, story, names)
    return [summary, *meaning_of_chances(game)] if story.summary_gives_chances else [summary]


def _describe_forced_win(verdict: Verdict, winner: Side, names: Names) -> str:
    template = (
        _("With {better}, {side} could have forced a win {when}.")
        if winner is verdict.side
        else _("After {turn}, {side} can force a win {when}.")
    )
    turns = verdict.finding.turns
    within = ngettext("in {count} turn", "in {count} turns", turns).format(count=turns)
    is_placement = verdict.answer == verdict.played.step
    return template.format(
        side=names[winner],
        when=within if turns else _("by the count"),
        turn=verdict.played if is_placement else verdict.played.step,
        better=verdict.better,
    )


def _is_better_turn_named(verdict: Verdict) -> bool:
    """Returns whether the sentences about the fault and any forced win name the better turn."""
    finding = verdict.finding
    if finding.winner is verdict.side and finding.fault not in _ENDINGS:
        return True
    if finding.fault is Fault.WEAKER:
        return not finding.winner
    return bool(finding.ends) or finding.fault is Fault.MISSES_ATTACK


def _in_full(verdict: Verdict, story: Story, names: Names) -> str:
    """Returns the rest of a verdict, for where there is no board to show its lines on."""
    finding, text = verdict.finding, describe_rest(verdict, story, names)
    if not finding.ends:
        return text
    lines = _("The lines: {better}; and {played}.").format(
        better=" ".join(map(str, finding.better_line)), played=" ".join(map(str, finding.line))
    )
    return f"{text} {lines}".strip()


def _describe_line_end(end: LineEnd) -> str:
    """Returns how a line ends, to follow its first turn in a sentence."""
    if end.result and end.own != end.theirs:
        template = _("wins, {own} to {theirs}") if end.result > 0 else _("loses, {own} to {theirs}")
    elif end.own != end.theirs:
        template = (
            _("ends ahead, {own} to {theirs}")
            if end.count_result > 0
            else _("ends behind, {own} to {theirs}")
        )
    elif end.count_result:
        template = (
            _("ends {own} each, winning a tie")
            if end.count_result > 0
            else _("ends {own} each, losing a tie")
        )
    else:
        template = _("ends {own} each")
    return template.format(own=end.own, theirs=end.theirs)


def _stones(squares: SquareSet, played: Turn) -> str:
    """Returns the stones by their squares. The one that steps has two, so it is not named so."""
    if played == PASS or not contains(squares, played.origin):
        return squares_with_and(squares)
    others = squares & ~(1 << played.origin)
    template = _("that stone and {others}") if others else _("that stone")
    return template.format(others=squares_with_and(others))
