"""Starts a front end, and says what became of the game when it ends."""

from __future__ import annotations

import codecs
import gc
import os
import sys
from argparse import Namespace
from typing import TYPE_CHECKING

from krgle.cli.failure import FAILURE, CommandError
from krgle.play.language import _
from krgle.play.settings import Settings

if TYPE_CHECKING:
    from krgle.play.session import Session


def run_plain(settings: Settings, session: Session | None) -> int:
    from krgle.plain.dialogue import EndlessLineError
    from krgle.plain.game import PlainGame
    from krgle.plain.menu import PlainMenu

    game = None
    try:
        if session := session or PlainMenu(settings).run():
            game = PlainGame(session)
            game.run()
    except EOFError:
        pass
    except EndlessLineError:
        raise CommandError("krgle: " + _("a line of the input is too long to be a turn")) from None
    finally:
        if game:
            _say_goodbye(game.session)
    return 0


def run_full_screen(
    arguments: Namespace, settings: Settings, session: Session | None, warning: str
) -> int:
    screen = sys.stdout if sys.platform == "win32" else sys.stderr
    # That is where Textual draws. It spins at full speed on an input that is not a terminal.
    if not (sys.stdin.isatty() and screen.isatty()) or os.environ.get("TERM") == "dumb":
        advice = _("the full screen needs a terminal; to play line by line, add --plain")
        raise CommandError(f"krgle: {advice}")
    # Under kitty's key protocol, letters typed with AltGr and Shift arrive without their text.
    os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
    # Launch makes many objects and little garbage; collecting among them is a tenth of its time.
    gc.disable()
    from krgle.tui.app import KrgleApp
    from krgle.tui.terminal import read_keys_as

    read_keys_as(sys.stdin.encoding)

    def begin(app: KrgleApp) -> None:
        if session:
            app.play(session, warning)
        elif arguments.command == "learn":
            app.action_learn()
        else:
            app.action_menu()
        app.call_after_refresh(_resume_collecting)

    app = KrgleApp(settings, begin, ascii_only=arguments.ascii or not _has_glyphs(screen.encoding))
    try:
        app.run()
    finally:
        if app.session:
            _say_goodbye(app.session)
    return app.return_code or (FAILURE if app.has_crashed else 0)


def _has_glyphs(encoding: str) -> bool:
    """The Linux console speaks UTF-8, but its fonts have room for few of the glyphs."""
    is_unicode = codecs.lookup(encoding).name.startswith("utf")
    return is_unicode and not os.environ.get("TERM", "").startswith("linux")


def _resume_collecting() -> None:
    gc.freeze()
    gc.enable()


def _say_goodbye(session: Session) -> None:
    from krgle.play.wording.files import rescue

    if session.make_sure_saved() and session.is_live:
        print(_("The game is saved. Start krgle again to continue it."), flush=True)
    for text in rescue(session):
        try:
            print(text, flush=True)
        except OSError:
            print(text, file=sys.stderr)
