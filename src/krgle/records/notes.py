"""What is written beside a turn, and how a comment holds it.

A clock's time and a review's sentence are commands in the manner of PGN: `[%clk 0:04:55]` and
`[%review ?? g3-f4 missed the win.]`. Where a person has typed such a thing, its % is doubled.
"""

import re
from typing import NamedTuple

from krgle.rules.text import printable_lines

_CLOCK = re.compile(r"\[%clk (\d{1,4}):(\d\d):(\d\d)(?:\.\d+)?\] ?")
_REVIEW = re.compile(r"\n?\[%review (?:(\?[?!]?) )?([^\]]*)\]")
_COMMAND_SIGN = re.compile(r"%(?<=\[%)(?=%*(?:clk|review) )")
_NO_BRACKETS = str.maketrans("[]{}", "()()")

# Version 1.0.0 wrote its review as bare lines of a comment, in either language.
_COUNTS = (
    r"(?:no mistakes found|nie znaleziono błędów|(?:\d+ (?:blun|mist|slip|pow|bł|nied)[\w ]+,? ?)+)"
)
_BARE_REVIEW = re.compile(
    rf"\n?^((?:White|Białe): {_COUNTS}\. (?:Black|Czarne): {_COUNTS}\."
    r"(?: (?:This game has no|It had slipped|W tej partii nie|Wymknęła się) [\w ]+\.)*"
    r"|(?P<second_mark>\([?!]+\) )?(?:Po \S+ (?:Białe|Czarne)|\S+ (?:(?:let|gave) (?:White|Black)"
    r"|lost the game at|missed the win with|gave up|passed up|was the right capture,"
    r"|cut the chances|wypuściło|oddało|od razu przegrało|przeoczyło|pominęło|to dobre bicie,))"
    r" .*\. (?P<better>Better was|Lepsze było) \S+\.)$",
    re.MULTILINE,
)


class Note(NamedTuple):
    mark: str = ""
    comment: str = ""
    clock: int | None = None
    """The seconds that the turn's player had left."""
    review_mark: str = ""
    review: str = ""
    """The review's words, kept apart from people's so that a later review can replace them."""

    @classmethod
    def parse(cls, mark: str, text: str) -> "Note":
        """Returns the note of a turn that has this mark after it, and this in its comments."""
        clock, review_mark, review = None, "", ""
        for hours, minutes, seconds in _CLOCK.findall(text):
            clock = (60 * int(hours) + int(minutes)) * 60 + int(seconds)
        text = _CLOCK.sub("", text)
        for found in _BARE_REVIEW.finditer(text):
            review = found[1]
            if found["better"] and not found["second_mark"]:
                review_mark = mark
        for found in _REVIEW.finditer(text):
            review_mark, review = found.groups("")
        text = _REVIEW.sub("", _BARE_REVIEW.sub("", text))
        text = re.sub(r"\[%(?=%+(?:clk|review) )", "[", text)
        comment = "\n".join(line.strip() for line in text.strip().split("\n"))
        return cls("" if mark == review_mark else mark, comment, clock, review_mark, review)

    @property
    def shown_mark(self) -> str:
        return self.mark or self.review_mark

    def __str__(self) -> str:
        """Returns what follows the turn in a record."""
        text = _COMMAND_SIGN.sub("%%", printable_lines(self.comment))
        if self.review:
            # A mark inside the command says that the one on the turn is the review's.
            mark = self.review_mark and (f"({self.review_mark})" if self.mark else self.review_mark)
            words = f"{mark} {self.review.translate(_NO_BRACKETS)}".lstrip()
            text = f"{text}\n[%review {words}]".lstrip()
        if self.clock is not None:
            minutes, seconds = divmod(self.clock, 60)
            text = f"[%clk {minutes // 60}:{minutes % 60:02}:{seconds:02}] {text}".rstrip()
        if not _has_braces(text):
            return f"{self.shown_mark} {{{text}}}" if text else self.shown_mark
        # Braces cannot stand inside braces, but a ; comment may hold anything.
        lines = (f" ; {it}\n" if _has_braces(it) else f" {{{it}}}" for it in text.split("\n"))
        return self.shown_mark + "".join(lines)


def _has_braces(text: str) -> bool:
    return "{" in text or "}" in text
