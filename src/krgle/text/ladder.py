"""The player's record against the computer."""

from krgle.learn.ladder import Ladder
from krgle.opponent.levels import Level
from krgle.text.language import _
from krgle.text.terms import level_name


def describe_rung(ladder: Ladder, level: Level) -> str:
    won, drawn, lost = ladder.tally(level)
    template = _("Against {level}: {won} won, {drawn} drawn, {lost} lost.")
    return template.format(level=level_name(level), won=won, drawn=drawn, lost=lost)


def describe_rung_briefly(ladder: Ladder, level: Level) -> str:
    return "{} {}-{}-{}".format(level_name(level), *ladder.tally(level))


def describe_suggestion(ladder: Ladder) -> str:
    if not ladder.suggestion:
        return ""
    return _("Two wins running: try {level}.").format(level=level_name(ladder.suggestion))
