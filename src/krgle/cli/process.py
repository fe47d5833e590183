"""What is set for the whole process before a command runs: streams, language, interpreter."""

import errno
import gc
import gettext
import io
import locale
import os
import sys

from krgle.text.language import DOMAIN, LOCALE_FOLDER, use_language

if sys.platform == "win32":
    import ctypes


class _ClosedStream(io.StringIO):
    def write(self, _text: str, /) -> int:
        raise OSError(errno.EBADF, os.strerror(errno.EBADF))


def prepare_streams() -> None:
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())
    sys.stdout = sys.stdout or _ClosedStream()
    sys.stderr = sys.stderr or io.StringIO()
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A terminal has its own encoding. A pipe or a file may be holding a record.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def choose_language(code: str | None) -> None:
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


def tune() -> None:
    # A launch and a search both make a great many objects and hardly any garbage in cycles.
    gc.freeze()
    gc.set_threshold(300_000, 20, 100)
    # At the default of 5 ms, a search on another thread makes every repaint stutter.
    sys.setswitchinterval(0.001)
    # An empty NO_COLOR means colour, by its specification, but Textual only looks for the name.
    if not os.environ.get("NO_COLOR"):
        os.environ.pop("NO_COLOR", None)
    # From Python 3.14, argparse colours its help, which a screen reader would read out.
    os.environ["PYTHON_COLORS"] = "0"
