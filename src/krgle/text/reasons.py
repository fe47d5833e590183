"""What the review says of one turn: a short sentence, in the past tense only if it happened."""

from krgle.analysis.faults import ENDINGS, Fault, LineEnd
from krgle.analysis.reasons import Fate, Reply, reply_to
from krgle.analysis.review import SecondTry, TryResult, Verdict
from krgle.analysis.story import Story
from krgle.rules import PASS, Game, Side, Turn
from krgle.rules.squares import SquareSet, contains
from krgle.text.language import N_, _, ngettext
from krgle.text.names import Names
from krgle.text.terms import squares_with_and

_WITH_A_REPLY = {
    Fault.ALLOWS_WIN: {
        Fate.HAPPENED: N_("{turn} let {opponent} win with {made}."),
        Fate.PASSED_UP: N_(
            "After {turn}, {opponent} could have won at once with {reply}, but did not."
        ),
        Fate.OPEN: N_("After {turn}, {opponent} can win with {reply}."),
    },
    Fault.ALLOWS_DRAW: {
        Fate.HAPPENED: N_("{turn} let {opponent} draw by repetition with {made}."),
        Fate.PASSED_UP: N_(
            "After {turn}, {opponent} could have drawn by repetition with {reply}, but did not."
        ),
        Fate.OPEN: N_("After {turn}, {opponent} can draw by repetition with {reply}."),
    },
    Fault.ALLOWS_CAPTURE: {
        Fate.HAPPENED: N_("{turn} let {opponent} capture {stones} with {made}."),
        Fate.PASSED_UP: N_(
            "After {turn}, {opponent} could have captured {stones} with {reply}, but played {made}."
        ),
        Fate.OPEN: N_("After {turn}, {opponent} can capture {stones} with {reply}."),
    },
    Fault.ALLOWS_ATTACK: {
        Fate.HAPPENED: N_("{turn} let {opponent} drive off the stone on {squares} with {made}."),
        Fate.PASSED_UP: N_(
            "After {turn}, {opponent} could have driven off the stone on {squares} with {reply}, "
            "but played {made}."
        ),
        Fate.OPEN: N_(
            "After {turn}, {opponent} can drive off the stone on {squares} with {reply}."
        ),
    },
    Fault.ALLOWS_SQUARE: {
        Fate.HAPPENED: N_("{turn} let {opponent} take the pattern square {squares} with {made}."),
        Fate.PASSED_UP: N_(
            "After {turn}, {opponent} could have taken the pattern square {squares} with {reply}, "
            "but played {made}."
        ),
        Fate.OPEN: N_(
            "After {turn}, {opponent} can take the pattern square {squares} with {reply}."
        ),
    },
}
_WITHOUT_A_REPLY = {
    Fault.LOSES_AT_ONCE: N_("{turn} lost the game at once."),
    Fault.MISSES_WIN: N_("{turn} missed a win in one."),
    Fault.ALLOWS_DRAW: N_("{turn} drew the game, by a third repetition."),
    Fault.MISSES_CAPTURE: N_("{turn} passed up the capture of {stones}."),
    Fault.MISSES_ATTACK: N_("With {instead}, {side} could have driven off the stone on {squares}."),
    Fault.LOSES_GROUND: N_("As play might go, {turn} loses {squares}, and {end}."),
    Fault.CONCEDES_GROUND: N_(
        "As play might go, {turn} lets {opponent} onto {squares}, and {end}."
    ),
    Fault.LEAVES_ENEMY: N_("As play might go, {first} gets {opponent} off {squares}, and {end}."),
    Fault.MISSES_GROUND: N_("As play might go, {first} gains {squares}, and {end}."),
    Fault.LOSES_THE_TIE: N_("As play might go, {first} leaves the points level, and {end}."),
    Fault.WEAKER: N_("{better} was stronger than {turn}."),
}


def describe_turning_point(game: Game, verdict: Verdict, names: Names) -> str:
    """Returns the move, the player, the mark and the fault."""
    return _("Move {number}, {side} ({mark}): {fault}").format(
        number=game.move_number(verdict.index),
        side=names[verdict.side],
        mark=verdict.mark,
        fault=describe_fault(verdict, names, game),
    )


def describe_fault(verdict: Verdict, names: Names, game: Game | None = None) -> str:
    """Returns what was wrong with a turn that has a better one. `game` is where it was played."""
    played, finding = verdict.played, verdict.finding
    if finding.fault is Fault.WEAKER and finding.winner:
        return _describe_forced_win(verdict, finding.winner, names)
    fate, made = reply_to(game, verdict.index, finding) if game else Reply()
    template = (
        _WITH_A_REPLY[finding.fault][fate] if finding.reply else _WITHOUT_A_REPLY[finding.fault]
    )
    turn, is_about_better = _as_told_from(played, verdict.better), finding.is_about_better_line
    instead = _("{better} instead of {turn}").format(better=verdict.better, turn=turn)
    played_end, better_end = finding.ends or (None, None)
    end = better_end if is_about_better else played_end
    return _(template).format(
        turn=turn,
        better=verdict.better,
        first=instead if is_about_better else turn,
        instead=instead,
        reply=finding.reply and finding.reply.step,
        made=made and (made if fate is Fate.PASSED_UP else made.step),
        squares=squares_with_and(finding.squares),
        stones=_stones(finding.squares, played),
        side=names[verdict.side],
        opponent=names[verdict.side.opponent],
        end=end and _who_would_win(end, verdict.side, names),
    )


def describe_rest(verdict: Verdict, story: Story, names: Names) -> str:
    """Returns what `describe_fault` leaves out: a forced win, the better turn, or what followed."""
    finding, parts = verdict.finding, []
    if finding.winner and finding.fault not in (*ENDINGS, Fault.WEAKER):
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


def example_line(verdict: Verdict) -> str:
    """Returns the turns of the line that the reason speaks of, if it speaks of one."""
    finding = verdict.finding
    turns = " ".join(map(str, finding.lines[0]))
    return _("The line: {turns}.").format(turns=turns) if finding.ends else ""


def describe_second_try(second_try: SecondTry, names: Names) -> str:
    """Returns the answer to a turn tried at a turning point, without giving the best away."""
    verdict, finding = second_try.verdict, second_try.verdict.finding
    if second_try.result is TryResult.FAULTY:
        if finding.fault is Fault.LOSES_AT_ONCE:
            return _("No: {turn} loses at once.").format(turn=verdict.played)
        if finding.fault is Fault.ALLOWS_DRAW and not finding.reply:
            return _("No: {turn} is a draw by repetition.").format(turn=verdict.played)
        # A square that the opponent can take is where the better turn goes.
        allows_a_reply = finding.reply and finding.fault is not Fault.ALLOWS_SQUARE
        allows_a_win = finding.fault is Fault.WEAKER and finding.winner is verdict.side.opponent
        if allows_a_reply or allows_a_win:
            return _("No. {fault}").format(fault=describe_fault(verdict, names))
    template = {
        TryResult.SAME_TURN: _("That is the turn that was played. Look for another."),
        TryResult.BETTER: _("Yes: {turn} is better."),
        TryResult.BETTER_BUT_FAULTY: _("{turn} is better, but there is better still."),
        TryResult.NO_BETTER: _("{turn} is no better than the turn that was played."),
        TryResult.FAULTY: _("No: {turn} misses something too."),
    }[second_try.result]
    return template.format(turn=verdict.played)


def _describe_forced_win(verdict: Verdict, winner: Side, names: Names) -> str:
    template = (
        _("With {better}, {side} could have forced a win {when}.")
        if winner is verdict.side
        else _("After {turn}, {side} can force a win {when}.")
    )
    turns = verdict.finding.turns
    within = ngettext("in {count} turn", "in {count} turns", turns).format(count=turns)
    return template.format(
        side=names[winner],
        when=within if turns else _("by the count"),
        turn=_as_told_from(verdict.played, verdict.better),
        better=verdict.better,
    )


def _as_told_from(played: Turn, better: Turn | None) -> Turn:
    """Returns the step alone, unless only its placements tell it from the better turn."""
    return played if better and better.step == played.step else played.step


def _is_better_turn_named(verdict: Verdict) -> bool:
    """Returns whether the sentences about the fault and any forced win name the better turn."""
    finding = verdict.finding
    if finding.winner is verdict.side and finding.fault not in ENDINGS:
        return True
    if finding.fault is Fault.WEAKER:
        return not finding.winner
    return finding.fault is Fault.MISSES_ATTACK or finding.is_about_better_line


def _who_would_win(end: LineEnd, mover: Side, names: Names) -> str:
    """Returns how a line ends, to close a sentence."""
    sign = end.count_result if end.result is None else end.result
    if not sign:
        return _("a count would be a draw")
    if end.result:
        template = _("{winner} would win")
    elif end.margin:
        template = _("{winner} would win a count")
    else:
        template = _("{winner} would win a count, having led last")
    return template.format(winner=names[mover if sign > 0 else mover.opponent])


def _stones(squares: SquareSet, played: Turn) -> str:
    """Returns the stones by their squares. The one that steps has two, so it is not named so."""
    if played == PASS or not contains(squares, played.origin):
        return squares_with_and(squares)
    others = squares & ~(1 << played.origin)
    template = _("that stone and {others}") if others else _("that stone")
    return template.format(others=squares_with_and(others))
