"""The review in words, and written into a record."""

from dataclasses import replace

from krgle.analysis.faults import Fault, LineEnd
from krgle.analysis.review import Assessment, Grade, Verdict, chances_for
from krgle.analysis.story import Story
from krgle.records.record import Record
from krgle.rules import PASS, Game, Reason, Side, Turn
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
        "In the lines shown, {turn} loses {squares} and {end}; {better} {better_end}."
    ),
    Fault.CONCEDES_GROUND: N_(
        "In the lines shown, {turn} lets {opponent} onto {squares} and {end}; "
        "{better} {better_end}."
    ),
    Fault.LEAVES_ENEMY: N_(
        "In the lines shown, {better} gets {opponent} off {squares} and {better_end}; {turn} {end}."
    ),
    Fault.MISSES_GROUND: N_(
        "In the lines shown, {better} gains {squares} and {better_end}; {turn} {end}."
    ),
    Fault.LOSES_THE_TIE: N_("In the lines shown, {turn} {end}; {better} {better_end}."),
    Fault.WEAKER: N_("{better} was stronger than {turn}."),
}
_ENDINGS = (Fault.LOSES_AT_ONCE, Fault.MISSES_WIN, Fault.ALLOWS_WIN)
# The sentences of all others point to the better turn.
_DISCREET = (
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
    return _("Best: {turn}. {standing}.").format(turn=assessment.best, standing=standing)


def describe_game(game: Game, story: Story, names: Names) -> str:
    """Returns how the game ended and where it turned, giving no better turn away."""
    outcome, decline = game.outcome, story.decline
    ending = describe_outcome(game, outcome, names) if outcome else _("The game is not over")
    if decline is None or not (outcome and outcome.winner):
        is_open = story.verdicts and (not outcome or game.ended_by_players)
        chances = describe_chances(story.verdicts[-1].after, names) if is_open else ""
        standing = _("Chances on the board: {chances}.").format(chances=chances)
        return f"{ending}. {standing}" if is_open else f"{ending}."
    loser, deciding = outcome.winner.opponent, story.deciding
    lead_move, lead = _how_lead_went(game, outcome.winner, names)
    is_explained = deciding and deciding.has_reason
    capture = "" if is_explained else _first_capture(game, decline.start, loser, names)
    if not deciding:
        told = _describe_decline(game, story, decline, loser, names), lead, capture
    else:
        number = game.move_number(deciding.index)
        moment = {"number": number, "side": names[loser]}
        if story.is_last_chance or 0 < lead_move < number:
            decided = _("The deciding mistake was by {side}, at move {number}.")
            told = lead, decided.format(**moment), capture
        else:
            turned = _("The game turned at move {number}, with a mistake by {side}.")
            told = turned.format(**moment), "" if is_explained else lead, capture
    return " ".join(filter(None, [f"{ending}.", *told]))


def _describe_decline(game: Game, story: Story, decline: range, loser: Side, names: Names) -> str:
    if not decline:
        return _("{side} had poor chances from the start.").format(side=names[loser])
    ends = story.verdicts[decline.start].before, story.verdicts[decline.stop - 1].after
    high, low = (round(100 * chances_for(loser, it)) for it in ends)
    first, last = map(game.move_number, (decline.start, decline.stop - 1))
    # What could not be laid on one move may have come with the one before.
    first = max(1, min(first, last - 1))
    return _(
        "The game turned between moves {first} and {last}: "
        "the chances for {side} fell from {high}% to {low}%."
    ).format(first=first, last=last, high=high, low=low, side=names[loser])


def _first_capture(game: Game, since: int, loser: Side, names: Names) -> str:
    """Returns the first capture since a turn that cost the loser a point, or an empty string."""
    for index, (turn, position) in enumerate(zip(game.turns, game.positions, strict=False)):
        if index >= since and (lost := turn.captives & game.rules.progress(position, loser).held):
            return _("{side} captured {squares} at move {number}.").format(
                side=names[loser.opponent],
                squares=squares_with_and(lost),
                number=game.move_number(index),
            )
    return ""


def _how_lead_went(game: Game, winner: Side, names: Names) -> tuple[int, str]:
    """Returns the move from which the winner of a count led, and how, or else 0 and nothing."""
    rules, positions, loser = game.rules, game.positions, winner.opponent
    is_counted = game.outcome and game.outcome.reason is Reason.POINTS
    for count in reversed(range(0, game.turn_count if is_counted else 0, 2)):
        if rules.winner_on_points(positions[count], game.lead_at(count)) is not winner:
            before, after = positions[count], positions[min(count + 2, game.turn_count)]
            lost = rules.progress(before, loser).held & ~after.stones(loser)
            won = rules.progress(after, winner).held & ~before.stones(winner)
            template = _(
                "{winner} had the lead from move {number} on, after stepping onto {squares}."
            )
            if lost:
                template = _(
                    "{winner} had the lead from move {number} on, after {loser} lost {squares}."
                )
            number, squares = game.move_number(count), squares_with_and(lost or won)
            players = {"winner": names[winner], "loser": names[loser]}
            return number, template.format(number=number, squares=squares, **players)
    return 0, ""


def meaning_of_chances(game: Game) -> list[str]:
    """Returns what the chances mean, if the game began with no limit."""
    has_had_no_limit = game.finish_call or not game.rules.limit
    text = _("While there is no limit, chances are those of winning on points in the end.")
    return [text] if has_had_no_limit else []


def describe_fault(verdict: Verdict, names: Names) -> str:
    """Returns what was wrong with a turn that has a better one."""
    played, (fault, reply, squares, threat, *_rest) = verdict.played, verdict.finding
    # Where only the placements differ, the step alone would not tell the two turns apart.
    is_placement = verdict.answer == played.step
    template = _(_FAULTS[fault])
    if fault is Fault.ALLOWS_DRAW and not reply:
        template = _("{turn} drew the game, by a third repetition.")
    end, better_end = map(_standing, verdict.finding.ends) if verdict.finding.ends else ("", "")
    return template.format(
        end=end,
        better_end=better_end,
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
    if not finding.ends and finding.fault not in (Fault.WEAKER, Fault.MISSES_ATTACK):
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
    elif verdict.finding.fault not in _DISCREET:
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


def no_turning_points() -> str:
    return _("No single turn stands out.")


def report(game: Game, story: Story, names: Names) -> list[str]:
    """Returns how the game went, and then the turning points."""
    points = [
        f"{describe_turning_point(game, point, names)} {_in_full(point, names)}".strip()
        for point in story.turning_points
    ]
    return [*_overview(game, story, names), *points]


def with_review(record: Record, story: Story) -> Record:
    """Returns the record with this review in place of any earlier one. People's notes stay."""
    notes = {count: it._replace(review_mark="", review="") for count, it in record.notes.items()}
    reviewed, names = replace(record, notes=notes), names_in_record(record)
    reviewed.annotate(0, review=" ".join(_overview(record.game, story, names)))
    for it in story.turning_points:
        text = f"{describe_fault(it, names)} {_in_full(it, names)}".strip()
        reviewed.annotate(it.index + 1, review_mark=it.mark, review=text)
    return reviewed


def _overview(game: Game, story: Story, names: Names) -> list[str]:
    summary = describe_game(game, story, names)
    return [summary, *meaning_of_chances(game)] if "%" in summary else [summary]


def _in_full(verdict: Verdict, names: Names) -> str:
    """Returns the rest of a verdict, for where there is no board to show its lines on."""
    finding, text = verdict.finding, describe_better(verdict, names)
    better_line, line = (" ".join(map(str, it)) for it in (finding.better_line, finding.line))
    lines = _("The lines: {better}; and {played}.").format(better=better_line, played=line)
    return f"{text} {lines}".strip() if finding.ends else text


def _standing(end: LineEnd) -> str:
    """Returns how a line ends, to follow its first turn in a sentence."""
    if end.result and end.own != end.theirs:
        template = _("wins, {own} to {theirs}") if end.result > 0 else _("loses, {own} to {theirs}")
    elif end.own != end.theirs:
        template = (
            _("ends ahead, {own} to {theirs}")
            if end.on_points > 0
            else _("ends behind, {own} to {theirs}")
        )
    elif end.on_points:
        template = (
            _("ends {own} each, winning a tie")
            if end.on_points > 0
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
