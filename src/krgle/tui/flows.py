"""Short runs of dialogs that a game can open."""

from collections.abc import Callable
from functools import partial

from textual.app import App

from krgle.play.language import _
from krgle.play.session import Ending, Session
from krgle.play.wording import prompts
from krgle.play.wording.terms import refusal
from krgle.rules import IllegalTurnError, Position
from krgle.tui.screens.export import ExportDialog
from krgle.tui.screens.question import choice, confirmation


def offer_endings(
    app: App[None], session: Session, end: Callable[[Ending], None], complain: Callable[[str], None]
) -> None:
    def confirm(ending: Ending) -> None:
        try:
            session.check_ending(ending)
        except IllegalTurnError as error:
            complain(refusal(error))
        else:
            question = prompts.ending_question(session, ending)
            app.push_screen(confirmation(question, partial(end, ending)))

    offers = {prompts.ending_offer(session, ending): partial(confirm, ending) for ending in Ending}
    app.push_screen(choice(_("End the game?"), offers))


def offer_sharing(
    app: App[None], session: Session, position: Position, report: Callable[[str], None]
) -> None:
    def export() -> None:
        app.push_screen(ExportDialog(session.shared_text, report, session.replay_of))

    def copy(text: str) -> None:
        app.copy_to_clipboard(text)
        report(_("Sent to the clipboard. If your terminal blocks that, export instead."))

    offers = {
        _("Export the game to a file"): export,
        _("Copy the game's record"): lambda: copy(session.shared_text),
        _("Copy this position"): lambda: copy(str(position)),
    }
    app.push_screen(choice(_("Share"), offers))
