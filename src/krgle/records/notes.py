"""What is written beside a turn, and how a comment holds it.

A clock's time and a review's sentence are commands in the manner of PGN: `[%clk 0:04:55]` and
`[%review ?? g3-f4 missed the win.]`. Where a person has typed such a thing, its % is doubled,
and so is a ] within a review.

A review's mark is written in one of three ways:

    g3-f4?? {[%review ?? words]}     the turn has the review's mark
    g3-f4! {[%review (??) words]}    the turn has a person's mark, and the review another
    g3-f4 {[%review () ? words]}     the review has no mark, but its words begin like one
"""

import re
from typing import NamedTuple

from krgle.rules.text import printable_lines

_CLOCK = re.compile(r"\[%clk (\d{1,4}):(\d\d):(\d\d)(?:\.\d+)?\] ?")
_REVIEW_MARK = re.compile(r"(?P<on_turn>\?[?!]?) |\((?P<apart>\?[?!]?|)\) ")
_REVIEW = re.compile(r"\n?\[%review ((?:[^\]]|\]\])*)\]")
_COMMAND_SIGN = re.compile(r"%(?<=\[%)(?=%*(?:clk|review) )")
_DOUBLED_SIGN = re.compile(r"%(?<=\[%)(?=%+(?:clk|review) )")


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
        for words in _REVIEW.findall(text):
            review_mark, review = "", _DOUBLED_SIGN.sub("", words.replace("]]", "]"))
            found = _REVIEW_MARK.match(review)
            if found and found["on_turn"] in (None, mark):
                review_mark, review = found["on_turn"] or found["apart"], review[found.end() :]
                mark = "" if found["on_turn"] else mark
        text = _DOUBLED_SIGN.sub("", _REVIEW.sub("", text))
        comment = "\n".join(line.strip() for line in text.strip().split("\n"))
        return cls(mark, comment, clock, review_mark, review)

    @property
    def shown_mark(self) -> str:
        return self.mark or self.review_mark

    def __str__(self) -> str:
        """Returns what follows the turn in a record."""
        text = _COMMAND_SIGN.sub("%%", printable_lines(self.comment))
        if self.review:
            mark = f"({self.review_mark}) " if self.mark else f"{self.review_mark} "
            if not self.review_mark:
                mark = "() " if _REVIEW_MARK.match(self.review) else ""
            words = _COMMAND_SIGN.sub("%%", self.review).replace("]", "]]")
            text = f"{text}\n[%review {mark}{words}]".lstrip()
        if self.clock is not None:
            minutes, seconds = divmod(self.clock, 60)
            text = f"[%clk {minutes // 60}:{minutes % 60:02}:{seconds:02}] {text}".rstrip()
        if not _has_braces(text):
            return f"{self.shown_mark} {{{text}}}" if text else self.shown_mark
        # Braces cannot stand inside braces, but a ; comment may hold anything.
        lines = (
            f" ; {line}\n" if _has_braces(line) else f" {{{line}}}" for line in text.split("\n")
        )
        return self.shown_mark + "".join(lines)


def joined_comments(first: str, second: str) -> str:
    """Returns the first comment, and under it each line of the second that it lacks.

    >>> joined_comments("not good", "good\\nnot good")
    'not good\\ngood'
    """
    lines = first.splitlines()
    return "\n".join([*lines, *(line for line in second.splitlines() if line not in lines)])


def _has_braces(text: str) -> bool:
    return "{" in text or "}" in text
