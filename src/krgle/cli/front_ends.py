"""Starts a front end, and says what became of the game when it ends."""

from __future__ import annotations

import gc
import os
from argparse import Namespace
from contextlib import suppress
from typing import TYPE_CHECKING

from krgle.cli.failure import CommandError
from krgle.play.language import _
from krgle.play.settings import Settings

if TYPE_CHECKING:
    from krgle.play.session import Session


def run_plain(settings: Settings, session: Session | None) -> int:
    from krgle.plain.game import PlainGame
    from krgle.plain.menu import PlainMenu

    game = None
    with suppress(EOFError):
        if session := session or PlainMenu(settings).run():
            game = PlainGame(session)
            game.run()
    if game:
        _say_goodbye(game.session)
    return 0


def run_full_screen(
    arguments: Namespace, settings: Settings, session: Session | None, warning: str
) -> int:
    # Textual draws on stderr, and spins at full speed on an input that is not a terminal.
    if not (os.isatty(0) and os.isatty(2)) or os.environ.get("TERM") == "dumb":
        advice = _("the full screen needs a terminal; to play line by line, add --plain")
        raise CommandError(f"krgle: {advice}")
    # Launch makes many objects and little garbage; collecting among them is a tenth of its time.
    gc.disable()
    from krgle.tui.app import KrgleApp

    def begin(app: KrgleApp) -> None:
        if session:
            app.play(session, warning)
        elif arguments.command == "learn":
            app.action_learn()
        else:
            app.action_menu()
        app.call_after_refresh(_resume_collecting)

    app = KrgleApp(settings, begin, ascii_only=arguments.ascii)
    app.run()
    if app.session and not app.return_code:
        _say_goodbye(app.session)
    return app.return_code or 0


def _resume_collecting() -> None:
    gc.freeze()
    gc.enable()


def _say_goodbye(session: Session) -> None:
    if session.save_error:
        from krgle.records.writer import write_record

        print(_("The game could not be saved. Here is its record:"))
        print(write_record(session.record), end="", flush=True)
    elif session.is_live and session.is_on_file:
        print(_("The game is saved. Start krgle again to continue it."), flush=True)
