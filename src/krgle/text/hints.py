"""Advice in words: the coach's, and the reason behind a suggested turn."""

from krgle.analysis.advice import Advice
from krgle.analysis.hints import Hint, Motive
from krgle.records.record import Coached
from krgle.rules.squares import SquareSet, set_of
from krgle.text.language import _, ngettext
from krgle.text.names import Name, Names
from krgle.text.terms import square_list, squares_with_and


def describe_advice(advice: Advice, names: Names) -> list[str]:
    """Returns what to tell the player who is to move, the most pressing first."""
    players = {"mover": names[advice.mover], "side": names[advice.mover.opponent]}
    if advice.cannot_miss:
        return [_("{mover}, any turn wins.").format(**players)]
    if advice.can_win:
        return [_("{mover}, you can win this turn. Can you see how?").format(**players)]
    if advice.is_lost:
        return [_("{side} wins next turn, whatever you play.").format(**players)]
    lines = []
    if advice.threat:
        template = _("{side} wins next turn with {turn}, unless you stop it.")
        lines.append(template.format(turn=advice.threat, **players))
    if blockers := advice.last_blockers:
        template = ngettext(
            "Only {squares} stops {side}, who holds the whole pattern.",
            "Only {squares} stop {side}, who holds the whole pattern.",
            blockers.bit_count(),
        )
        lines.append(template.format(squares=squares_with_and(blockers), **players))
    if capture := advice.capture:
        template = _("Watch out, {mover}: {step} would capture your {squares}.")
        text = template.format(
            step=capture.step, squares=squares_with_and(capture.captives), **players
        )
        if others := advice.endangered & ~capture.captives:
            text += " " + _("Also at risk: {squares}.").format(squares=square_list(others))
        lines.append(text)
    if advice.in_own_way:
        template = _("You hold the whole pattern: now clear {squares}.")
        lines.append(template.format(squares=squares_with_and(advice.in_own_way)))
    return lines


def explain_capturing() -> str:
    return _("To capture, step so that two of your stones shut in enemies on a diagonal.")


def explain_placing() -> str:
    return _("Captives stay in the game: you carry them off to any squares of their shade.")


def explain_blocking(side: Name, blockers: SquareSet) -> str:
    template = ngettext(
        "{side} has the whole shape, but it wins only once {squares} is empty.",
        "{side} has the whole shape, but it wins only once {squares} are empty.",
        blockers.bit_count(),
    )
    return template.format(side=side, squares=squares_with_and(blockers))


def describe_risks(squares: SquareSet, choices: SquareSet, opponent: Name) -> str:
    if not squares:
        return ""
    if squares == choices:
        template = _("Every one of these lets {side} win at once.")
    elif squares.bit_count() <= (choices & ~squares).bit_count():
        template = _("Careful: {risky} would let {side} win at once.")
    else:
        template = _("Careful: all but {safe} would let {side} win at once.")
    return template.format(
        side=opponent,
        risky=square_list(squares),
        safe=square_list(choices & ~squares),
    )


def describe_coaching(coached: Coached, names: Names) -> str:
    if len(coached.sides) == 1:
        return _("The coach warns only {side}.").format(side=names[coached.sides[0]])
    return {
        Coached.TEACH: _("The coach only explains the rules."),
        Coached.BOTH: _("The coach warns both sides of threats and wins."),
        Coached.OFF: _("The coach is off."),
    }[coached]


def describe_hint(hint: Hint, opponent: Name) -> str:
    reason = _reason(hint.motive).format(
        turns=hint.turns,
        squares=square_list(hint.squares),
        goal=square_list(set_of(hint.route[-1:])),
        far_end=square_list(hint.far_end),
        opponent=opponent,
    )
    text = _("Hint: {turn} {reason}.").format(turn=hint.turn, reason=reason)
    if hint.too_risky:
        template = _("Stepping to {square} now risks capture.")
        return f"{text} {template.format(square=square_list(hint.too_risky))}"
    return text


def _reason(motive: Motive) -> str:
    """Returns the template. A plan only "heads for" or "aims", as the opponent may spoil it."""
    return {
        Motive.WINS: _("wins the game"),
        Motive.DRAWS: _("ends the game in a draw"),
        Motive.FORCES_WIN: _("wins in {turns}, whatever the reply"),
        Motive.LOST: _("is a last try: {opponent} can force a win, whatever you play"),
        Motive.STOPS_WIN: _("stops {opponent} winning next turn"),
        Motive.TAKES_LEAD: _("takes the lead, which wins a level count"),
        Motive.KEEPS_LEAD: _("keeps the lead, which {opponent} could have taken"),
        Motive.TAKES_BLOCKER: _("captures the stone blocking {squares}"),
        Motive.CAPTURES: _("captures {squares}"),
        Motive.TAKES_SQUARE: _("occupies {squares}, a square of your pattern"),
        Motive.SAVES_STONE: _("saves the stone on {squares} from capture"),
        Motive.THREATENS: _("threatens to capture {squares}"),
        Motive.PLANS_CAPTURE: _("heads for {goal}, aiming to capture {squares} against {far_end}"),
        Motive.PLANS_TRAP: _("heads for {goal}, aiming to trap {squares} once you hold {far_end}"),
        Motive.FLANKS: _("flanks {squares}, aiming to close the line on {far_end}"),
        Motive.PLANS_SQUARE: _("heads for {squares}, a square of your pattern"),
        Motive.MAKES_WAY: _("makes way for your stone on {squares} to follow"),
        Motive.CLEARS_BLANK: _("clears {squares}, which your pattern needs empty"),
        Motive.BLOCKS: _("stands on {squares}, in your opponent's way"),
        Motive.GUARDS: _("guards {squares}: you could capture a stone that steps there"),
        Motive.FORESTALLS: _("prevents a capture of {squares} that was two steps away"),
        Motive.PLANS_APPROACH: _("heads for {squares}, to stand ready beside the centre"),
        Motive.FREES: _("frees {squares}, which had no step"),
        Motive.LEAVES_EDGE: _("brings a stone in from the edge, towards the centre"),
        Motive.COMES_UP: _("brings a stone up, to stand ready beside the centre"),
        Motive.SPREADS: _("parts from {squares}: stones that touch hem each other in"),
        Motive.GAINS_ROOM: _("gives your stones more squares to step to"),
        Motive.WAITS: _("has no simple point, but the search found nothing better"),
    }[motive]
