"""What to expect of a pattern, from the self-play figures in `guide.json`."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from krgle.rules import Kind, Rules
from krgle.rules.pattern import FIRST_GAME_PATTERN
from krgle.text.language import _
from krgle.text.terms import step_count


@cache
def _guide() -> Any:
    return json.loads(Path(__file__).with_name("guide.json").read_bytes())


def expectation(rules: Rules) -> list[str]:
    """Two lines: how hard the pattern is to build, and how its games tend to end."""
    pattern = rules.pattern
    building = _("Unopposed, this takes {steps}.").format(steps=step_count(pattern.fewest_steps))
    if pattern == FIRST_GAME_PATTERN:
        building += " " + _("It is the best pattern for a first game.")
    return [building, _endings(rules)]


def _endings(rules: Rules) -> str:
    guide = _guide()
    entry = {Kind.CLASSIC: "beginners", Kind.QUICK: "quick", None: ""}[rules.kind]
    if not (figures := guide.get(rules.pattern.name, {}).get(entry)):
        return _("There are no figures for this choice: you are exploring.")
    template = (
        _("In trials, {share}% of games had a winner; the rest were drawn.")
        if rules.limit
        else _("In trials, the beginner level finished {share}% of games within {cap} moves.")
    )
    share = 100 * figures["decided"] // figures["games"]
    return template.format(share=share, cap=guide["move_cap"])
