"""From the arguments to an exit status. Each command imports only what it needs."""

import ctypes
import errno
import gettext
import io
import locale
import os
import signal
import sys
from argparse import Namespace

from krgle.cli.arguments import USAGE_ERROR, language_asked_for, parse_arguments
from krgle.cli.failure import FAILURE, CommandError
from krgle.play.language import DOMAIN, LOCALE_FOLDER, _, cause_of, use_language
from krgle.play.settings import Settings
from krgle.records.files import cause_of_failure, clear_old_drafts, data_folder
from krgle.records.saved import games_folder
from krgle.rules import InputError
from krgle.rules.errors import N_

_INTERRUPTED = 128 + signal.SIGINT


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    _prepare_streams()
    settings = Settings.load()
    _choose_language(language_asked_for(argv) or settings.language)
    try:
        try:
            return _run(parse_arguments(argv), settings)
        finally:
            sys.stdout.flush()
    except CommandError as error:
        print(error, file=sys.stderr)
        return FAILURE
    except InputError as error:
        print(f"krgle: {cause_of(error)}", file=sys.stderr)
        return USAGE_ERROR
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        # Files report their own trouble, so this is a standard stream's. A reader that has gone
        # needs no message; Windows calls that an invalid argument.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            cause = cause_of(cause_of_failure(error))
            print(
                "krgle:", _("input or output failed: {cause}").format(cause=cause), file=sys.stderr
            )
        # Keep the flush at exit from failing too.
        sys.stdout = io.StringIO()
        return FAILURE


class _ClosedStream(io.StringIO):
    def write(self, _text: str, /) -> int:
        raise OSError(errno.EBADF, os.strerror(errno.EBADF))


def _prepare_streams() -> None:
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())
    sys.stdout = sys.stdout or _ClosedStream()
    sys.stderr = sys.stderr or io.StringIO()
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A terminal has its own encoding. A pipe or a file may be holding a record.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def _choose_language(code: str | None) -> None:
    if sys.platform == "win32":
        # gettext looks only at the environment, where Windows does not put its language.
        language = ctypes.windll.kernel32.GetUserDefaultUILanguage()
        os.environ.setdefault("LANG", locale.windows_locale.get(language, "en"))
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

    for folder in (data_folder(), games_folder()):
        clear_old_drafts(folder)
    session, warning = None, ""
    if arguments.command in ("play", "resume", "open"):
        from krgle.cli.games import session_for

        session, warning = session_for(arguments)
    if arguments.plain:
        return run_plain(settings, session)
    return run_full_screen(arguments, settings, session, warning)
