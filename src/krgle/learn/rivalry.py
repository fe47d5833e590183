"""How two named friends have fared against each other. It is worked out from the saved games."""

import re
from collections import Counter

from krgle.records.record import Record
from krgle.records.saved import rated_games
from krgle.rules import START, Side


def are_named_friends(record: Record) -> bool:
    return not record.computer and len(_names(record) - {""}) == 2


def all_time_score(record: Record) -> Counter[Side | None]:
    """Returns the wins of whoever has each side in `record`, and under None the draws."""
    side_of = {record.name(side).casefold(): side for side in Side}
    score: Counter[Side | None] = Counter()
    # A file escapes quotes and backslashes, so the name is looked for up to the first.
    for earlier in rated_games(mentioning=re.split(r'["\\]', record.white)[0]):
        outcome = earlier.game.outcome
        # A set-up position can be won whoever is the stronger, but a head start is agreed as fair.
        is_fair = earlier.game.start == START or earlier.head_start
        if outcome and is_fair and not earlier.computer and _names(earlier) == _names(record):
            score[outcome.winner and side_of[earlier.name(outcome.winner).casefold()]] += 1
    return score


def _names(record: Record) -> set[str]:
    return {record.name(side).casefold() for side in Side}
