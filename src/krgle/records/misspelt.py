"""Refuses a tag, or a `name: value` line of the title, whose name is close to a rule's.

Passing over it, or guessing at its meaning, could change who won.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from krgle.records.record import Record, RecordError
from krgle.records.tags import rule_tags
from krgle.rules import START, InputError, Pattern, Position
from krgle.rules.clock import TimeControl
from krgle.rules.ruleset import parse_limit
from krgle.rules.text import excerpt, unaccented

# For each rule: its names, its words with their Polish forms, and a value to give as an example.
_RULES = {
    "Limit": ("limit movelimit turnlimit maxmoves limitruchow", "none/brak", "40"),
    "Blanks": ("blanks resztapol", "empty/pusta lenient/lagodna", "lenient"),
    "Captures": ("captures bicie", "all/wszystkie one/jedna", "one"),
    "Ties": ("ties tiebreak remisy", "draw/remis lead/prowadzenie", "lead"),
    "Clock": ("clock zegar", "none/brak", "5+3"),
    "Pattern": ("pattern wzor", "", "cross"),
    "Position": ("position pozycja fen", "", str(START)),
    "Termination": ("termination zakonczenie", "points/punkty time/czas", "points"),
}
_TAG_NAMED = {name: tag for tag, (names, *_) in _RULES.items() for name in names.split()}
_ORDINARY_NAMES = {"blacks", "captured", "opposition", "composition", "remis", "times"}
_NEAR_ENOUGH = 0.8
_WORDS_OF_PROSE = 3
_TITLE_LINE = re.compile(
    r"\{[^{}]*\}|^[#>*\- ]*(?P<line>\[?(?P<name>\w[\w -]{,30}?)"
    r"(?:\**\s?[:=]| (?=\S+\]$))(?P<value>.*))",
    re.MULTILINE,
)


class _Attempt(NamedTuple):
    """Something that looks meant to set a rule."""

    written: str
    tag: str
    value: str | None
    """As the tag would have it. None if it cannot be read."""


def check_rules(
    title: str, tags: list[tuple[str, str, int]], in_force: dict[str, object], has_format: bool
) -> None:
    """Raises `RecordError` for the first attempt at a rule that is not in force.

    Version 1.0.0 saved title lines such as "Captures: 3", so a file with a Format may have them.
    """
    attempts = [(_attempt(f'[{name} "{value}"]', name, value), line) for name, value, line in tags]
    for match, attempt in _title_attempts(title):
        if attempt.value or not has_format:
            attempts.append((attempt, 1 + title.count("\n", 0, match.start())))
    for found, line in attempts:
        if found and _conflicts(found, in_force):
            spelling = f'[{found.tag} "{found.value or _RULES[found.tag][-1]}"]'
            raise RecordError(
                "{written} looks like a rule: write it as {tag}, or put it in {{braces}}",
                line,
                written=excerpt(found.written),
                tag=spelling,
            )


def without_stale_rules(record: Record) -> Record:
    """Returns the record with braces round whatever repeated a rule that has since changed."""
    title, tags, outcome = record.title, [], record.game.outcome
    ending = outcome.reason if outcome and not outcome.is_stated else None
    in_force = rule_tags(record.game) | {"Clock": record.clock, "Termination": ending}
    for match, attempt in reversed(list(_title_attempts(title))):
        if attempt.value and _conflicts(attempt, in_force):
            title = f"{title[: match.start()]}{_in_braces(match[0])}{title[match.end() :]}"
    for name, value in record.other_tags:
        if (found := _attempt(f"{name}: {value}", name, value)) and _conflicts(found, in_force):
            title = f"{title}\n{_in_braces(found.written)}".lstrip()
        else:
            tags.append((name, value))
    return replace(record, title=title, other_tags=tuple(tags))


def _in_braces(text: str) -> str:
    return f"; {text}" if "{" in text or "}" in text else f"{{{text}}}"


def _conflicts(attempt: _Attempt, in_force: dict[str, object]) -> bool:
    return attempt.value != str(in_force.get(attempt.tag) or "none")


def _title_attempts(title: str) -> Iterator[tuple[re.Match[str], _Attempt]]:
    for match in _TITLE_LINE.finditer(title):
        attempt = match["line"] and _attempt(match["line"], match["name"], match["value"])
        if attempt and (attempt.value or len(match["value"].split()) < _WORDS_OF_PROSE):
            yield match, attempt


@lru_cache(maxsize=256)
def _attempt(written: str, name: str, value: str) -> _Attempt | None:
    name = re.sub(r"[\W_]", "", unaccented(name))
    alike = [it for it in _TAG_NAMED if it[0] == name[:1] and abs(len(it) - len(name)) <= 2]
    close = get_close_matches(name, alike, 1, _NEAR_ENOUGH)
    if not close or name in _ORDINARY_NAMES:
        return None
    tag, value = _TAG_NAMED[close[0]], unaccented(value).strip('*"] ')
    first_word = re.split(r"[\s,;.]", value)[0]
    words = {form: it.split("/")[0] for it in _RULES[tag][1].split() for form in it.split("/")}
    for word in get_close_matches(first_word, words, 1, _NEAR_ENOUGH):
        return _Attempt(written, tag, words[word])
    readers = {"Limit": parse_limit, "Clock": TimeControl.parse, "Pattern": Pattern.parse}
    with suppress(InputError):
        read = readers[tag](first_word) if tag in readers else Position.parse(value)
        return _Attempt(written, tag, str(read))
    return _Attempt(written, tag, None)
