"""What the tags of a file say, read without playing its moves."""

from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple, TypeVar

from krgle.opponent.levels import Computer
from krgle.records.record import Match
from krgle.records.scanner import scan_tags
from krgle.records.tags import parse_last_played, parse_save_order, parse_yes_or_no
from krgle.rules import START, Position, Result
from krgle.rules.head_start import HeadStart

_RESULTS = frozenset(Result)

Value = TypeVar("Value")


class Head(NamedTuple):
    """As much of a record as is needed to sort files and pick among them.

    A field that a `Record` has too means the same there.
    """

    date: str = ""
    white: str = ""
    black: str = ""
    computer: Computer | None = None
    game_id: str = ""
    match: Match | None = None
    is_practice: bool = False
    is_set_up: bool = False
    practice_id: str = ""
    is_set_aside: bool = False
    split_from: str = ""
    last_played: datetime | None = None
    save_order: int = 0
    states_result: bool = False
    """If so, the game is over. If not, only its moves can tell."""


def read_head(text: str) -> Head:
    """Returns what the tags say. One that cannot be read is left for the reader to refuse.

    >>> read_head('[white Ala] {[Black "Olek"]} [Result "1-0"] g3-f4')[1:3]
    ('Ala', '')
    """
    tags = scan_tags(text)
    start = _parsed(tags, "Position", Position.parse) or START
    return Head(
        date=tags.get("Date", ""),
        white=tags.get("White", ""),
        black=tags.get("Black", ""),
        computer=_parsed(tags, "Computer", Computer.parse),
        game_id=tags.get("GameId", ""),
        match=_parsed(tags, "MatchId", Match.parse),
        is_practice=parse_yes_or_no(tags.get("Unrated", "")),
        is_set_up=start != START and not _parsed(tags, "HeadStart", HeadStart.parse),
        practice_id=tags.get("PracticeId", ""),
        is_set_aside=parse_yes_or_no(tags.get("SetAside", "")),
        split_from=tags.get("SplitFrom", ""),
        last_played=_parsed(tags, "LastPlayed", parse_last_played),
        save_order=_parsed(tags, "SaveOrder", parse_save_order) or 0,
        states_result=tags.get("Result") in _RESULTS,
    )


def _parsed(tags: dict[str, str], name: str, parse: Callable[[str], Value]) -> Value | None:
    try:
        return parse(tags[name]) if name in tags else None
    except ValueError:
        return None
