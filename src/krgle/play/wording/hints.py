"""The reason behind a suggested turn."""

from krgle.opponent.hints import Hint, Motive
from krgle.play.language import _
from krgle.play.wording.terms import side_name, side_possessive, square_list
from krgle.rules import Side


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
