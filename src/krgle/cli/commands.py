"""From the arguments to an exit status. Each command imports what it needs, to start quickly."""

import errno
import io
import os
import signal
import sys
from argparse import Namespace

from krgle import __version__
from krgle.cli import process
from krgle.cli.arguments import USAGE_ERROR, CommandError, language_asked_for, parse_arguments
from krgle.play.destination import Destination, Page, Puzzles
from krgle.play.settings import Settings
from krgle.records.files import cause_of_failure, clear_old_drafts, data_folder, games_folder
from krgle.rules import InputError
from krgle.text.language import _, cause_of

_FAILURE = 1
_INTERRUPTED = 128 + signal.SIGINT


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    process.tune()
    process.prepare_streams()
    settings = Settings.load()
    process.choose_language(language_asked_for(argv) or settings.language)
    try:
        try:
            return _run(parse_arguments(argv), settings)
        finally:
            sys.stdout.flush()
    except CommandError as error:
        print(error, file=sys.stderr)
        return _FAILURE
    except InputError as error:
        print(f"krgle: {cause_of(error)}", file=sys.stderr)
        return USAGE_ERROR
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        # Files report their own trouble, so this is a standard stream's. A reader that has gone
        # needs no message; Windows calls that an invalid argument.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            failure = _("input or output failed: {cause}").format(
                cause=cause_of(cause_of_failure(error))
            )
            print(f"krgle: {failure}", file=sys.stderr)
        # Keep the flush at exit from failing too.
        sys.stdout = io.StringIO()
        return _FAILURE


def _run(arguments: Namespace, settings: Settings) -> int:
    if arguments.version:
        print(f"krgle {__version__}")
        return 0
    if arguments.command in ("check", "review"):
        _print_record(arguments)
        return 0
    for folder in (data_folder(), games_folder()):
        clear_old_drafts(folder)
    if arguments.plain:
        return _run_plain(settings, _destination(arguments))
    return _run_full_screen(settings, _destination(arguments), arguments.ascii)


def _print_record(arguments: Namespace) -> None:
    from krgle.cli.games import print_check, read
    from krgle.plain.app import print_review

    (print_check if arguments.command == "check" else print_review)(read(arguments.file))


def _destination(arguments: Namespace) -> Destination:
    match arguments.command:
        case None:
            return Page.MENU
        case "learn":
            return Page.LESSONS
        case "puzzles":
            return Puzzles(arguments.puzzle)
    from krgle.cli.games import game_named_by

    return game_named_by(arguments)


def _run_plain(settings: Settings, first: Destination) -> int:
    from krgle.cli.games import say_goodbye
    from krgle.plain.app import play
    from krgle.plain.dialogue import EndlessLineError

    try:
        play(settings, first, say_goodbye)
    except EndlessLineError:
        raise CommandError(_("a line of the input is too long to be a turn")) from None
    return 0


def _run_full_screen(settings: Settings, first: Destination, ascii_only: bool) -> int:
    screen = sys.stdout if sys.platform == "win32" else sys.stderr
    # That is where Textual draws. It spins at full speed on an input that is not a terminal.
    has_terminal = sys.stdin.isatty() and screen.isatty() and os.environ.get("TERM") != "dumb"
    # `textual serve` brings a driver of its own, which needs none.
    if not (has_terminal or os.environ.get("TEXTUAL_DRIVER")):
        raise CommandError(_("the full screen needs a terminal; to play line by line, add --plain"))
    if sys.stdout.isatty():
        # Textual would believe these over the window.
        for name in ("COLUMNS", "LINES"):
            os.environ.pop(name, None)
    from krgle.tui.app import KrgleApp

    app = KrgleApp(settings, first, ascii_only)
    try:
        return app.run_on(screen)
    finally:
        if app.session:
            from krgle.cli.games import say_goodbye

            say_goodbye(app.session)
