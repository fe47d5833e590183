"""Refuses a tag, or a `name: value` line of the title, whose name is close to a rule's.

Passing over it, or guessing at its meaning, could change who won. Such a line may repeat a rule in
force, so if that rule changes it is put in braces for the writer, lest the file then be refused.
"""

import re
from collections.abc import Iterator, Mapping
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


class _Rule(NamedTuple):
    names: str
    """What people may call it, with spaces between."""
    example: str
    words: Mapping[str, str] = {}
    """Each word that it takes, in English or Polish, with the form that its tag has."""


def _in_both_languages(**polish: str) -> dict[str, str]:
    return {form: english for english in polish for form in (english, polish[english])}


_RULES = {
    "Limit": _Rule(
        "limit movelimit turnlimit maxmoves limitruchow", "40", _in_both_languages(none="brak")
    ),
    "Blanks": _Rule(
        "blanks resztapol", "lenient", _in_both_languages(empty="pusta", lenient="lagodna")
    ),
    "Captures": _Rule("captures bicie", "one", _in_both_languages(all="wszystkie", one="jedna")),
    "Ties": _Rule(
        "ties tiebreak remisy", "lead", _in_both_languages(draw="remis", lead="prowadzenie")
    ),
    "Clock": _Rule("clock zegar", "5+3", _in_both_languages(none="brak")),
    "Pattern": _Rule("pattern wzor", "cross"),
    "Position": _Rule("position pozycja fen", str(START)),
    "Termination": _Rule(
        "termination zakonczenie", "points", _in_both_languages(points="punkty", time="czas")
    ),
}
_TAG_NAMED = {name: tag for tag, rule in _RULES.items() for name in rule.names.split()}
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
            spelling = f'[{found.tag} "{found.value or _RULES[found.tag].example}"]'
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
    """Returns the rule that a name and value seem meant to set, if the name is close to one."""
    tag = _tag_close_to(name)
    return _Attempt(written, tag, _as_tag_value(tag, value)) if tag else None


def _tag_close_to(typed: str) -> str | None:
    typed = re.sub(r"[\W_]", "", unaccented(typed))
    alike = [
        name for name in _TAG_NAMED if name[0] == typed[:1] and abs(len(name) - len(typed)) <= 2
    ]
    close = get_close_matches(typed, alike, 1, _NEAR_ENOUGH)
    return _TAG_NAMED[close[0]] if close and typed not in _ORDINARY_NAMES else None


def _as_tag_value(tag: str, typed: str) -> str | None:
    """Returns the value as the tag would have it, or None if it cannot be read."""
    typed, words = unaccented(typed).strip('*"] '), _RULES[tag].words
    first_word = re.split(r"[\s,;.]", typed)[0]
    if close := get_close_matches(first_word, words, 1, _NEAR_ENOUGH):
        return words[close[0]]
    readers = {"Limit": parse_limit, "Clock": TimeControl.parse, "Pattern": Pattern.parse}
    with suppress(InputError):
        return str(readers[tag](first_word) if tag in readers else Position.parse(typed))
    return None
