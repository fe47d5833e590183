"""What the menu says about the folder of saved games."""

from collections.abc import Callable

from krgle.play.language import _
from krgle.play.session import Session
from krgle.play.wording.files import damage_told
from krgle.play.wording.summary import record_summary
from krgle.records.saved import latest_unfinished
from krgle.tui.widgets.key_bar import Command


def offers(is_cancelled: Callable[[], bool]) -> tuple[list[Command], list[Command]]:
    """The offer to continue a game and the notice of a damaged file, each if there is one."""
    saved, damaged = latest_unfinished(is_cancelled)
    to_continue = []
    if saved:
        game = record_summary(saved.record, 12)
        to_continue.append(Command("c", _("Continue: {game}").format(game=game), "resume"))
    return to_continue, [Command("s", damage_told(file), "app.saved_games") for file in damaged[:1]]


def session_to_continue() -> Session | None:
    """Read afresh: another running copy may have played on since the menu appeared."""
    saved, _damaged = latest_unfinished()
    return Session.from_saved(saved) if saved else None
