"""From the arguments to an exit status. Each command imports only what it needs."""

import gettext
import io
import os
import signal
import sys
from argparse import Namespace

from krgle.cli.arguments import USAGE_ERROR, language_asked_for, parse_arguments
from krgle.cli.failure import FAILURE, CommandError
from krgle.play.language import DOMAIN, LOCALE_FOLDER, cause_of, use_language
from krgle.play.settings import Settings
from krgle.rules import InputError
from krgle.rules.errors import N_

_INTERRUPTED = 128 + signal.SIGINT


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    settings = Settings.load()
    _choose_language(language_asked_for(argv) or settings.language)
    try:
        return _run(parse_arguments(argv), settings)
    except CommandError as error:
        print(error, file=sys.stderr)
        return FAILURE
    except InputError as error:
        print(f"krgle: {cause_of(error)}", file=sys.stderr)
        return USAGE_ERROR
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader has gone; keep the flush at exit from complaining of it too.
        sys.stdout = io.StringIO()
        return FAILURE


def _choose_language(code: str | None) -> None:
    use_language(code)
    # The module-level gettext that argparse calls takes its language from the environment.
    gettext.bindtextdomain(DOMAIN, LOCALE_FOLDER)
    gettext.textdomain(DOMAIN)
    if code:
        os.environ["LANGUAGE"] = code


def _run(arguments: Namespace, settings: Settings) -> int:
    if arguments.version:
        from importlib.metadata import version

        print(f"krgle {version('krgle')}")
        return 0
    if arguments.command == "check":
        from krgle.cli.games import print_check

        print_check(arguments.file)
        return 0
    if arguments.plain and arguments.command in ("open", "learn"):
        raise InputError(N_("--plain works with the menu, play and resume"))
    from krgle.cli.front_ends import run_full_screen, run_plain

    session, warning = None, ""
    if arguments.command in ("play", "resume", "open"):
        from krgle.cli.games import session_for

        session, warning = session_for(arguments)
    if arguments.plain:
        return run_plain(settings, session)
    return run_full_screen(arguments, settings, session, warning)
