"""Cuts the terminal's input into whole sequences before Textual's parser says what they mean.

Left to itself, that parser types out a sequence that it does not know, or one that a slow
connection has split. It also takes Alt with some keys for the key alone, and a mouse's Back button
for its left one.
"""

import codecs
import re
import sys
import time
from collections.abc import Iterator
from functools import partial

from textual import constants
from textual._parser import Parser
from textual._xterm_parser import XTermParser
from textual.driver import Driver
from textual.events import Key, Paste
from textual.message import Message

_ESCAPE, _PASTE_START = "\x1b", "\x1b[200~"
# Alt with ], P or _ begins the same way, but nobody types what follows here.
_START_OF_A_REPLY = r"(?: \]\d+; | P\d*[$+>!=] | _G )"
_PIECE = re.compile(
    r"""
      \e\[200~ (?P<pasted>.*?) \e\[201~
    | (?P<unfinished>
        \e (?: \[200~.* | \[\[ | \[M.{,2} | [\[O][ -?]* | [\]P_]\d* | REPLY[ -~]*\e? )? \Z )
    | (?P<reply> \e REPLY[ -~]* (?: \a | \e\\ ) )
    | (?P<extra_mouse_button> \e\[< (?: 12[89] | 1[3-9]\d ) ;\d+;\d+[Mm] )
    | (?P<sequence> \e (?: \[\[. | \[M... | [\[O][ -?]*[@-~] | \t ) )
    | \e (?P<with_alt> [^\x00-\x1f] )
    | .
    """.replace(r"\e", _ESCAPE).replace("REPLY", _START_OF_A_REPLY),
    re.VERBOSE | re.DOTALL,
)
# What kitty's key protocol sends where other terminals send a plain control character: Ctrl+C on
# a Cyrillic layout, and Shift+Backspace. The Windows driver asks for that protocol regardless.
_PLAIN_FORMS = {"\x1b[1089;5u": "\x03", "\x1b[127;2u": "\x7f"}
_CTRL_C = re.compile(r"\x03|\x1b\[(?:99|1089);5u")
_LONGEST_KNOWN_SEQUENCE = 32
_SECONDS_AFTER_ESCAPE, _SECONDS_WITHIN_A_SEQUENCE = 0.05, 1.0


class WholeSequenceParser(XTermParser):
    _unfinished = ""
    _last_read = 0.0

    def feed(self, data: str) -> Iterator[Message]:
        is_after_pause = time.monotonic() - self._last_read > _SECONDS_AFTER_ESCAPE
        if is_after_pause and self._unfinished in ("\x1b[", "\x1bO") and data[:1].islower():
            # That was a key with Alt, and this is the next.
            self._unfinished = ""
        text, self._unfinished, self._last_read = self._unfinished + data, "", time.monotonic()
        for piece in _PIECE.finditer(text):
            match piece.lastgroup:
                case "pasted":
                    yield Paste(piece["pasted"])
                case "unfinished":
                    self._unfinished = piece[0]
                case "with_alt":
                    yield Key(f"alt+{piece['with_alt']}".replace("\x7f", "backspace"), None)
                case _ if piece[0] == _ESCAPE:
                    yield Key("escape", _ESCAPE)
                case "sequence" | None if len(piece[0]) <= _LONGEST_KNOWN_SEQUENCE:
                    # Pixels are never asked for, but any report of the size makes it expect them.
                    self.mouse_pixels = False
                    yield from super().feed(_PLAIN_FORMS.get(piece[0], piece[0]))
                    # If it is still waiting for more, it does not know the sequence.
                    Parser.__init__(self)

    def tick(self) -> Iterator[Message]:
        silence = time.monotonic() - self._last_read
        if self._unfinished == _ESCAPE and silence > _SECONDS_AFTER_ESCAPE:
            self._unfinished = ""
            yield Key("escape", _ESCAPE)
        elif silence > _SECONDS_AFTER_ESCAPE and _CTRL_C.search(self._unfinished):
            # The end of a paste has not come, and the player has given up waiting.
            self._unfinished = ""
            yield Key("ctrl+c", None)
        elif silence > _SECONDS_WITHIN_A_SEQUENCE and not self._unfinished.startswith(_PASTE_START):
            typed, self._unfinished = self._unfinished[2:], ""
            yield from self.feed(typed if typed.isdigit() else "")


def patch_parser(driver: type[Driver], encoding: str) -> None:
    """Replaces names that the driver looks up, since Textual's drivers take no options."""
    names = vars(sys.modules[driver.__module__])
    names = vars(names["win32"]) if "win32" in names else names
    names["XTermParser"] = WholeSequenceParser
    # The stock decoder is strict UTF-8, and one stray byte ends the app.
    decoder = partial(codecs.getincrementaldecoder(encoding), errors="replace")
    names["getincrementaldecoder"] = lambda _utf_8: decoder
    # Under its own protocol, kitty sends Ł without its text, and Ctrl with the layout's letter.
    for flag in ("DISAMBIGUATE_ESCAPE_CODES", "REPORT_ALL_KEYS", "REPORT_ASSOCIATED_TEXT"):
        names[f"KITTY_{flag}"] = 0
    # It has the mouse reported in pixels, which a terminal may give no size in.
    vars(constants)["SMOOTH_SCROLL"] = False
