"""Spots a tag or a title line that was meant to set a rule, and would otherwise be passed over.

Such a line is refused with the spelling to use. A guess at its meaning could change who won.

A line is first boiled down to words without accents, one space apart, in which anything close to a
rule's name, in English or Polish, is replaced by its tag. Each rule then looks for its phrases.
"""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from krgle.records.record import RecordError
from krgle.rules import PUBLISHED, START, Kind
from krgle.rules.errors import N_
from krgle.rules.pattern import POLISH_NAMES
from krgle.rules.text import excerpt, unaccented

_NAMES = {
    name: word
    for word, names in {
        "Limit": "limit limitu movelimit turnlimit maxmoves maxturns movecap",
        "Blanks": "blanks pola pol polami reszta",
        "Captures": "captures capturing bicie bicia",
        "Ties": "ties tie tiebreak tiebreaker remisy",
        "Clock": "clock zegar",
        "Pattern": "pattern shape wzor wzoru wzorzec",
        "Position": "position pozycja ustawienie",
        "Termination": "termination ending zakonczenie koniec",
        "Moves": "move moves turn turns ruch ruchy ruchow tur tury posuniec posuniecia",
        "Rules": "rule rules variant zasada zasady reguly wariant",
    }.items()
    for name in names.split()
}
_NEAR_ENOUGH = 0.8
# Everyday words that are a letter or two away from a rule's name.
_INNOCENT = {"black", "blacks", "captured", "opposition", "composition", "bycie", "movies", "share"}
_INNOCENT |= {"block", "click", "flock", "lock", "remis"}
_POSITION = r"(?:[wb1-9]{1,9}/){8}[wb1-9]{1,9}(?: [wb]\b)?"
_WORD = re.compile(rf"{_POSITION}|[o-]{{3}}/[o-]{{3}}/[o-]{{3}}|[a-z]+|\d+(?:[.+]\d+)*|[:,]")
_IS = r"(?: (?:Moves|Rules|Blanks|:|of|is|are|was|were|set|to|at|do|na|wynosi))*"
_NOT_DENIED = r"(?<!\bno )(?<!\bnot )(?<!without )(?<!\bbez )"
_A_MOVE_LIMIT = rf"{_NOT_DENIED}(?<!time )(?<!age )Limit(?! czas| wiek)"
_LENIENT = r"leni[ea]nt|lagodn\w+"
_QUICK = r"Rules : (?:quick|szybk\w+)|(?:quick|szybkie) Rules"


class _Rule(NamedTuple):
    tag: str
    values: dict[str, str]
    """An expression for each value that people give it, and how the tag spells that. Stating the
    default does no harm, so it is spelt as nothing."""
    phrases: tuple[str, ...]
    """Expressions for an attempt at the rule, with VALUE where its value stands."""
    example: str

    def meant_by(self, words: str) -> str | None:
        for phrase in self.phrases:
            expression = phrase.replace("VALUE", f"(?P<value>{'|'.join(self.values)})")
            if match := re.search(rf"(?<!\S){expression}(?!\S)", words):
                value = match["value"]
                spelling = next(v for key, v in self.values.items() if re.fullmatch(key, value))
                return spelling.format(value)
        return None


_RULES = (
    _Rule(
        "Limit",
        {r"[1-9]\d{0,2}(?! min)": "{}", "none|brak": "", "two": "2", "ten": "10"}
        | {"twenty": "20", "thirty": "30", "forty": "40", "fifty": "50"},
        (
            rf"{_A_MOVE_LIMIT}(?:{_IS}|(?: [a-zM]+){{1,3}} :) VALUE",
            r"VALUE Moves (?:Limit|each|max|(?:, )?(?:then|potem) (?:points|punkty|count))",
            r"(?:max|maximum|maks|maksymalnie|gramy do|Rules :(?: \S+){0,4}?) VALUE Moves",
            r"^(?:(?:max|liczba|number of) )?Moves(?: cap)? : VALUE$",
        ),
        example="40",
    ),
    _Rule(
        "Blanks",
        {_LENIENT: "lenient", "empty|pust[ae]": ""},
        (
            rf"Blanks{_IS} VALUE",
            rf"{_NOT_DENIED}VALUE (?:Blanks|Rules)",
            r"(?:^|(?<=[:,] ))VALUE(?=$| ,| : (?:yes|true|tak))",
        ),
        example="lenient",
    ),
    _Rule(
        "Captures",
        {r"one|single|jedn[aeo]|pojedyncz\w+": "one", "all|wszystkie": ""},
        (
            rf"Captures(?:{_IS}| tylko) VALUE(?: line| lini[ai])?(?=$| ,)",
            r"(?:^|(?<=[:,] ))VALUE(?: line a)? Captures(?=$| ,)",
        ),
        example="one",
    ),
    _Rule(
        "Ties",
        {"lead|leader|prowadzenie": "lead", "draw|remis": ""},
        (rf"Ties(?:{_IS}| break :| go to the) VALUE",),
        example="lead",
    ),
    _Rule("Clock", {r"\d{1,3}\+\d{1,3}": "{}", "none|brak": ""}, (rf"Clock{_IS} VALUE",), "5+3"),
    _Rule(
        "Pattern",
        {f"{pattern}|{pattern.rows}": str(pattern) for pattern in PUBLISHED}
        | POLISH_NAMES
        | {"[o/-]{11}": "{}"},
        (rf"Pattern{_IS} VALUE",),
        example="cross",
    ),
    _Rule("Position", {_POSITION: "{}"}, (r"^(?:\S+ : |Position )?VALUE$",), example=str(START)),
)
_COUNTED = _Rule(
    "Termination",
    {"points|punkty": "points", "time|czas": "time"},
    (rf"(?:Termination{_IS}|on|na) VALUE",),
    example="points",
)


class Aside(NamedTuple):
    """Text that sets nothing: a line of the title, a table's heading, or a tag of one's own."""

    text: str
    line: int
    tag_name: str = ""


def check_rules(asides: Iterable[Aside], in_force: Mapping[str, object]) -> None:
    """`in_force` is by tag. A line that only repeats what holds anyway hides nothing."""
    for aside in asides:
        words = _boiled_down(aside)
        if re.search(_QUICK, words) and not in_force.get("Limit"):
            quick = Kind.QUICK.rules(PUBLISHED[0]).house_rules
            raise _refusal(aside, {name.capitalize(): value for name, value in quick.items()})
        for rule in _RULES if words else ():
            meant = rule.meant_by(words)
            # "Position: White is better" is prose, but a limit has no other sense.
            is_label = words.startswith(f"{rule.tag} : ") and rule.tag == "Limit"
            is_label |= _as_name(unaccented(aside.tag_name)) == rule.tag
            if meant is None and is_label:
                raise _refusal(aside, {rule.tag: rule.example})
            if meant and meant != str(in_force.get(rule.tag)):
                raise _refusal(aside, {rule.tag: meant})


def check_not_counted(asides: Iterable[Aside]) -> None:
    """For a result that would otherwise be taken for a resignation or an agreed draw."""
    for aside in asides:
        if meant := _COUNTED.meant_by(_boiled_down(aside)):
            raise _refusal(aside, {_COUNTED.tag: meant})


def _boiled_down(aside: Aside) -> str:
    """Empty for the great majority of lines, which have nothing to do with the rules."""
    name = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", aside.tag_name)
    text = unaccented(f"{name}: {aside.text}" if name else aside.text)
    text = re.sub(r"[=|]", ":", re.sub(r"[;(]", ",", text)).replace("limit ,", "limit ").strip(": ")
    words = [_as_name(word) for word in _WORD.findall(text)]
    label = words[: len(name.split())]
    # The value of a tag such as Event is free text, unless it is nothing but a rule's value.
    if name and not any(word[0].isupper() for word in label) and len(words) > len(label) + 2:
        return ""
    phrase = " ".join(words)
    return phrase if re.search(rf"[A-Z/]|{_LENIENT}|points|punkty|time|czas", phrase) else ""


@lru_cache(maxsize=4096)
def _as_name(word: str) -> str:
    if word in _NAMES or word in _INNOCENT or not word.isalpha():
        return _NAMES.get(word, word)
    # Short words are all alike. Two letters swapped cost the others too much of their likeness.
    names = [name for name in _NAMES if len(name) > 4 and abs(len(name) - len(word)) < 3]
    close = [name for name in names if name[0] == word[0] and sorted(name) == sorted(word)]
    close += get_close_matches(word, names, 1, _NEAR_ENOUGH)
    return _NAMES[close[0]] if close else word


def _refusal(aside: Aside, tags: Mapping[str, object]) -> RecordError:
    written = f'[{aside.tag_name} "{aside.text}"]' if aside.tag_name else aside.text.strip()
    return RecordError(
        N_("{written} looks like a rule: write it as {tag}, or put it in {{braces}}"),
        aside.line,
        written=excerpt(written),
        tag=" ".join(f'[{tag} "{value}"]' for tag, value in tags.items()),
    )
