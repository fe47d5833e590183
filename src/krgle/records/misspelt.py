"""Spots a tag or a title line that was meant to set a rule, and would otherwise be passed over.

Such a line is refused with the spelling to use. A guess at its meaning could change who won.
"""

import re
from difflib import get_close_matches
from typing import NamedTuple

from krgle.records.record import UNFINISHED, RecordError
from krgle.records.tags import Tags
from krgle.rules import PUBLISHED, START
from krgle.rules.errors import N_
from krgle.rules.pattern import POLISH_NAMES
from krgle.rules.text import excerpt, unaccented

_NEAR_ENOUGH = 0.8
_LONGEST_LINE_READ = 300
# Everyday words that are a letter or two away from a rule's name.
_INNOCENT = frozenset(("black", "plank", "opposition", "composition", "polak", "polka", "bycie"))
_WORD = re.compile(r"[wb1-9]+(?:/[wb1-9]+){8}(?: [wb]\b)?|[o-]{3}/[o-]{3}/[o-]{3}|[a-z]+|\d+")


class _Rule(NamedTuple):
    tag: str
    names: str
    """What people might call it, in English and in Polish without accents."""
    values: dict[str, str]
    """An expression for each value that they might give it, and how the tag spells that."""
    example: str
    telling: str = ""
    """An expression for a value that gives the rule away under any name."""

    def is_named_by(self, word: str) -> bool:
        names = self.names.split()
        if word in _INNOCENT:
            return False
        # Two letters swapped cost a short word too much of its likeness.
        return any(sorted(word) == sorted(name) for name in names) or bool(
            get_close_matches(word, names, 1, _NEAR_ENOUGH)
        )

    def value_in(self, words: list[str]) -> str | None:
        for word in words:
            for expression, spelling in self.values.items():
                if match := re.fullmatch(expression, word):
                    return match.expand(spelling)
        return None


_AS_WRITTEN = r"\g<0>"
_POSITION, _LENIENT = r"(?:[wb1-9]+/){8}.*", r"leni[ea]nt|lagodn[aey]|lagodnie"
_RULES = (
    _Rule(
        "Limit",
        "limit limitu movelimit maxmoves limitruchow",
        {r"0*([1-9]\d{0,2})": r"\1"},
        example="40",
    ),
    _Rule(
        "Blanks",
        "blanks pola pol puste reszta",
        {_LENIENT: "lenient", "empty|pusta|puste": "empty"},
        example="lenient",
        telling=_LENIENT,
    ),
    _Rule(
        "Captures",
        "captures capturing bicie bicia",
        {"one|single|jedn[aeo]|pojedyncze": "one", "all|wszystkie": "all"},
        example="one",
    ),
    _Rule(
        "Pattern",
        "pattern shape wzor wzorzec",
        {f"{pattern}|{pattern.rows}": str(pattern) for pattern in PUBLISHED}
        | POLISH_NAMES
        | {"[o/-]{11}": _AS_WRITTEN},
        example="cross",
    ),
    _Rule(
        "Position",
        "position pozycja ustawienie",
        {_POSITION: _AS_WRITTEN},
        example=str(START),
        telling=_POSITION,
    ),
    _Rule(
        "Termination",
        "termination zakonczenie",
        {"points|punkty": "points", "pattern|repetition|resignation|agreement": _AS_WRITTEN},
        example="points",
    ),
)
_MOVES = frozenset(("move", "moves", "turn", "turns", "ruchy", "ruchow"))
_FILLERS = _MOVES | {"of", "is", "are", "was", "were", "set", "to", "at", "do", "na"}
_RULES_IN_GENERAL = frozenset(("rules", "rule", "variant", "zasady", "reguly", "wariant", "max"))
_COUNTING = _RULES_IN_GENERAL | {"then", "potem", "maximum", "maks", "maksymalnie"}


def check_tag(name: str, value: str, line: int, tags: Tags) -> None:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    _check(f"{spaced}: {value}", f'[{name} "{value}"]', line, tags, is_prose=False)


def check_line(text: str, line: int, tags: Tags) -> None:
    _check(text, text.strip(), line, tags, is_prose=True)


def _check(text: str, quoted: str, line: int, tags: Tags, *, is_prose: bool) -> None:
    label, *rest = re.split("[:=]", unaccented(text[:_LONGEST_LINE_READ]), maxsplit=1)
    name, value = _WORD.findall(label), _WORD.findall("".join(rest))
    for rule in _RULES:
        if rule.tag == "Termination" and tags.text("Result") == UNFINISHED:
            continue
        # The value of a tag such as Event is free text, whatever it mentions.
        is_telling = len(value) == 1 and re.fullmatch(rule.telling, value[0])
        is_named = any(word in _RULES_IN_GENERAL or rule.is_named_by(word) for word in name)
        meant = _value_meant(rule, name + value) if is_prose or is_named or is_telling else None
        given = rule.value_in(_WORD.findall(unaccented(tags.text(rule.tag))))
        is_label = bool(value) and rule.is_named_by("".join(name))
        # A line that only repeats what a proper tag says hides nothing.
        if meant != given if meant else is_label and not tags.text(rule.tag):
            raise RecordError(
                N_("{written} looks like a rule: write it as {tag}, or put it in {{braces}}"),
                line,
                written=excerpt(quoted),
                tag=f'[{rule.tag} "{meant or rule.example}"]',
            )


def _value_meant(rule: _Rule, words: list[str]) -> str | None:
    """The value that stands next to the rule's name: "limit of 40", "a 40-move limit"."""
    if not _COUNTING.isdisjoint(words):
        # "Rules: 40 moves" and "40 moves, then points" name the limit; "won in 40 moves" does not.
        words = ["limit" if word in _MOVES else word for word in words]
    words = [word for word in words if word not in _FILLERS]
    for index, word in enumerate(words):
        if re.fullmatch(rule.telling, word):
            return rule.value_in([word])
        if rule.is_named_by(word):
            # "One capture decided it" sets no rule.
            before = words[index - 1 : index] if rule.tag != "Captures" else []
            if value := rule.value_in(words[index + 1 : index + 2] + before):
                return value
    return None
