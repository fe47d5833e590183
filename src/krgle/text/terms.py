"""Names for the things of the game, and its rules in a few sentences."""

import math
from typing import NamedTuple

from krgle.rules import Blanks, Captures, InputError, Kind, Pattern, Rules, Ties
from krgle.rules.clock import TimeControl
from krgle.rules.head_start import HeadStart
from krgle.rules.ruleset import WORD_RULES
from krgle.rules.squares import SquareSet, names_in
from krgle.text.language import N_, _, cause_of, ngettext, pgettext
from krgle.text.names import Names


def side_initials() -> tuple[str, str]:
    return pgettext("White", "W"), pgettext("Black", "B")


def pattern_name(pattern: Pattern) -> str:
    names = {
        "diagonal": _("diagonal"),
        "corners": _("corners"),
        "angle": _("angle"),
        "cross": _("cross"),
        "ring": _("ring"),
        "block": _("block"),
    }
    return names[pattern.name] if pattern.name else _("own pattern")


def step_count(count: int) -> str:
    return ngettext("{count} step", "{count} steps", count).format(count=count)


def limit_name(limit: int) -> str:
    return ngettext("{count} move, then points", "{count} moves, then points", limit).format(
        count=limit
    )


def kind_name(kind: Kind) -> str:
    return _("Classic") if kind is Kind.CLASSIC else _("Quick")


def kind_summary(kind: Kind) -> str:
    if kind is Kind.CLASSIC:
        return _(
            "The traditional game, with no limit on moves. "
            "Both may agree to finish by counting squares. For a short game, choose Quick."
        )
    return _(
        "After 30 moves the fuller shape wins; a third repetition draws. "
        "Enemies beside your shape do not block it. Best for a first game."
    )


class RuleWords(NamedTuple):
    """One value of a house rule, in English until it is shown."""

    choice: str
    meaning: str
    summary: str = ""
    """For a list of what departs from tradition."""


RULE_LABELS = {
    "blanks": N_("Enemy stones beside your shape"),
    "captures": N_("A step that shuts in two lines"),
    "ties": N_("If the points are level"),
}
RULE_WORDS: dict[object, RuleWords] = {
    Blanks.EMPTY: RuleWords(N_("block you"), N_("To win, the rest of the centre must be empty.")),
    Blanks.LENIENT: RuleWords(
        N_("do not block"),
        N_("To win, your other stones must be out of the centre; enemies may stay."),
        N_("enemy stones do not block"),
    ),
    Captures.ALL: RuleWords(
        N_("captures both"), N_("A step that closes several lines captures them all.")
    ),
    Captures.ONE: RuleWords(
        N_("captures one"),
        N_("A step that closes several lines captures the one you pick."),
        N_("one line a capture"),
    ),
    Ties.DRAW: RuleWords(N_("a draw"), N_("If points are counted and are level, it is a draw.")),
    Ties.LEAD: RuleWords(
        N_("the last to lead wins"),
        N_("If points are level, whoever was last ahead after a whole move wins."),
        N_("the last to lead wins a tie"),
    ),
}


def house_rules_summary(rules: Rules) -> str:
    """Returns a named kind of game, or else what departs from tradition."""
    summaries = (RULE_WORDS[getattr(rules, name)].summary for name in WORD_RULES)
    parts = [limit_name(rules.limit)] if rules.limit else []
    parts = (
        [kind_name(rules.kind)]
        if rules.kind
        else parts + [_(summary) for summary in summaries if summary]
    )
    return "; ".join(parts)


def extras(clock: TimeControl | None, head_start: HeadStart | None, names: Names) -> list[str]:
    """Returns the clock and the head start in a few words each, where there are any."""
    parts = [_("clock {clock}").format(clock=clock)] if clock else []
    if head_start:
        template = _("head start: {side}, {steps}")
        parts.append(
            template.format(side=names[head_start.side], steps=step_count(head_start.steps))
        )
    return parts


def mark_in_words(mark: str) -> str:
    """Returns a mark with its meaning, since a screen reader passes over punctuation."""
    meanings = {
        "!!": _("brilliant"),
        "!": _("good"),
        "!?": _("interesting"),
        "?!": _("doubtful"),
        "?": _("a mistake"),
        "??": _("a blunder"),
    }
    return f"{mark} ({meanings[mark]})" if mark in meanings else mark


def clock_face(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(math.ceil(seconds), 60))


def rules_in_force(rules: Rules) -> list[str]:
    lines = [_(RULE_WORDS[getattr(rules, name)].meaning) for name in WORD_RULES]
    lines.insert(-1, _("Each square of your pattern that you hold is a point."))
    if rules.limit:
        counting = _("After move {limit}, whoever has more points wins.")
        lines.insert(-1, counting.format(limit=rules.limit))
    return lines


def square_list(squares: SquareSet) -> str:
    return ", ".join(names_in(squares))


def squares_with_and(squares: SquareSet) -> str:
    *others, last = names_in(squares) or [""]
    return _("{others} and {last}").format(others=", ".join(others), last=last) if others else last


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def as_sentence(text: str) -> str:
    """Returns the text with a capital, unless it opens with a square."""
    return text if text[1].isdigit() else capitalised(text)


def refusal(error: InputError) -> str:
    return f"{as_sentence(cause_of(error))}."


def rules_in_brief() -> list[tuple[str, str]]:
    """Returns the four things to know, each under a heading."""
    return [
        (_("Step"), _("Move one stone one square diagonally, onto a vacant square.")),
        (_("Capture"), _("Step so that two of your stones shut in an enemy line.")),
        (_("Place"), _("Put each captive on another vacant square of its shade.")),
        (_("Win"), _("Be the first to build the pattern in the centre.")),
    ]


def finer_points() -> list[str]:
    return [
        _("A stone never changes shade: you have five on dark squares and four on light."),
        _("Only a step captures. Stepping between two enemies is safe; so is the edge."),
        _("Black reads the pattern from the far seat, turned half round."),
        _("A player with no step passes. The same position three times is a draw."),
    ]


def strategy() -> list[tuple[str, str]]:
    """Returns the ideas that benchmarks/advice.py measures, each under a heading."""
    return [
        (
            _("Keep room to move"),
            _(
                "Stones that touch on a diagonal hem each other in and are captured as one line. "
                "Spread out until it is time to fill the pattern."
            ),
        ),
        (
            _("Bring every stone up"),
            _("A spare stone can still close a line. Send captives to the edge."),
        ),
        (
            _("Look for captures before each step"),
            _("A stone next to an enemy is in danger if another enemy can step in behind it."),
        ),
        (
            _("Give each square its nearest stone"),
            _("And put a captive far from the squares that its side still needs."),
        ),
        (
            _("Count as the limit nears"),
            _(
                "In the last moves a square held is worth more than a good shape. A stone on the "
                "edge needs three turns to score again."
            ),
        ),
    ]
