"""The player's record against the computer."""

from krgle.opponent.levels import Level
from krgle.text.language import _
from krgle.text.terms import level_name


def describe_rung(level: Level, won: int, drawn: int, lost: int) -> str:
    template = _("Against {level}: {won} won, {drawn} drawn, {lost} lost.")
    return template.format(level=level_name(level), won=won, drawn=drawn, lost=lost)


def describe_suggestion(level: Level | None) -> str:
    return _("Two wins running: try {level}.").format(level=level_name(level)) if level else ""
