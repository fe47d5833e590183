"""Advice in words: the coach's, and the reason behind a suggested turn."""

from krgle.opponent.hints import Hint, Motive
from krgle.play.coach import Advice, Coached
from krgle.play.language import _, ngettext
from krgle.play.wording.terms import side_name, side_possessive, square_list
from krgle.rules import Side
from krgle.rules.squares import SquareSet


def describe_advice(advice: Advice) -> list[str]:
    """To the player who is to move, the most pressing first."""
    mover, opponent = side_name(advice.mover), side_name(advice.mover.opponent)
    if advice.win:
        return [_("{side} wins next turn with {turn}.").format(side=mover, turn=advice.win)]
    lines = []
    if advice.threat:
        template = _("{side} wins next turn with {turn}, unless you stop it.")
        lines.append(template.format(side=opponent, turn=advice.threat))
    if blockers := advice.last_blockers:
        template = ngettext(
            "Only {squares} stops {side}, who holds the whole pattern.",
            "Only {squares} stop {side}, who holds the whole pattern.",
            blockers.bit_count(),
        )
        lines.append(template.format(side=opponent, squares=square_list(blockers)))
    if advice.endangered:
        template = _("{side} could capture {squares} next turn.")
        lines.append(template.format(side=opponent, squares=square_list(advice.endangered)))
    if advice.in_own_way:
        template = _("You hold the whole pattern: now clear {squares}.")
        lines.append(template.format(squares=square_list(advice.in_own_way)))
    return lines


def describe_risks(squares: SquareSet, choices: SquareSet, mover: Side) -> str:
    if not squares:
        return ""
    if squares == choices:
        template = _("Every one of these lets {side} win at once.")
    elif squares.bit_count() <= (choices & ~squares).bit_count():
        template = _("Careful: {risky} would let {side} win at once.")
    else:
        template = _("Careful: all but {safe} would let {side} win at once.")
    return template.format(
        side=side_name(mover.opponent),
        risky=square_list(squares),
        safe=square_list(choices & ~squares),
    )


def describe_coaching(coached: Coached) -> str:
    return {
        Coached.BOTH: _("The coach helps both sides."),
        Coached.WHITE: _("The coach helps only White."),
        Coached.BLACK: _("The coach helps only Black."),
        Coached.OFF: _("The coach is off."),
    }[coached]


def describe_hint(hint: Hint, mover: Side) -> str:
    reason = {
        Motive.WINS: _("wins the game"),
        Motive.FORCES_WIN: _("wins in {turns}, whatever the reply"),
        Motive.STOPS_WIN: _("stops {opponent} winning next turn"),
        Motive.TAKES_BLOCKER: _("takes the stone blocking {squares}"),
        Motive.CAPTURES: _("captures {squares}"),
        Motive.SAVES_STONE: _("saves the stone on {squares} from capture"),
        Motive.TAKES_SQUARE: _("takes {squares}, a square of your pattern"),
        Motive.CLEARS_BLANK: _("clears {squares}, which your pattern needs empty"),
        Motive.THREATENS: _("threatens to capture {squares}"),
        Motive.BLOCKS: _("stands on {squares}, in {opponents} way"),
        Motive.APPROACHES: _("brings a stone nearer to {squares}"),
        Motive.DRAWS: _("ends the game in a draw"),
        Motive.WAITS: _("has no simple point, but the search found nothing better"),
    }[hint.motive].format(
        turns=hint.turns,
        squares=square_list(hint.squares),
        opponent=side_name(mover.opponent),
        opponents=side_possessive(mover.opponent),
    )
    return _("Hint: {turn} {reason}.").format(turn=hint.turn, reason=reason)
