"""What to expect of a pattern, from the self-play figures in `guide.json`."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from krgle.play.language import _
from krgle.rules import Blanks, Captures, Rules


@cache
def _guide() -> Any:
    return json.loads((Path(__file__).parent.parent / "guide.json").read_bytes())


def expectation(rules: Rules) -> str:
    figures = _guide().get(rules.pattern.name, {}).get(str(rules.limit or "traditional"))
    if not figures or rules.blanks is not Blanks.EMPTY or rules.captures is not Captures.ALL:
        return _("There are no figures for this choice: you are exploring.")
    if not figures["decided"]:
        return _("In computer games, nobody won: set a move limit.")
    return _("In computer games, {share}% had a winner, typically at move {move}.").format(
        share=round(100 * figures["decided"] / figures["games"]),
        move=round(figures["median_moves"]),
    )
