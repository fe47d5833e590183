"""Names for the things of the game, and its rules in a few sentences."""

from krgle.opponent.levels import Level
from krgle.play.language import _, cause_of, ngettext, pgettext
from krgle.rules import Blanks, Captures, InputError, Kind, Pattern, Rules, Side
from krgle.rules.squares import SquareSet, names_in


def side_name(side: Side) -> str:
    return _("White") if side is Side.WHITE else _("Black")


def side_possessive(side: Side) -> str:
    return _("White's") if side is Side.WHITE else _("Black's")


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


def level_name(level: Level) -> str:
    return {
        Level.BEGINNER: _("beginner"),
        Level.CASUAL: _("casual"),
        Level.STRONG: _("strong"),
        Level.EXPERT: _("expert"),
    }[level]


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
        return _("The traditional game; may run long")
    return _("Best for a first game or a short one")


def house_rules_summary(rules: Rules) -> str:
    """Those that differ from tradition."""
    changes = [
        rules.limit and limit_name(rules.limit),
        rules.blanks is Blanks.LENIENT and _("lenient blanks"),
        rules.captures is Captures.ONE and _("one line a capture"),
    ]
    return "; ".join(str(change) for change in changes if change) or _("traditional")


def blanks_rule(blanks: Blanks) -> str:
    if blanks is Blanks.EMPTY:
        return _("To win, the rest of the centre must be empty.")
    return _("To win, only your own stones must leave the rest of the centre.")


def captures_rule(captures: Captures) -> str:
    if captures is Captures.ALL:
        return _("A step that closes several lines captures them all.")
    return _("A step that closes several lines captures the one you pick.")


def rules_in_force(rules: Rules) -> list[str]:
    lines = [blanks_rule(rules.blanks), captures_rule(rules.captures)]
    if rules.limit:
        lines.append(
            _("After move {limit}, whoever holds more of their pattern wins.").format(
                limit=rules.limit
            )
        )
    return lines


def square_list(squares: SquareSet) -> str:
    return ", ".join(names_in(squares))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def refusal(error: InputError) -> str:
    """An error as a sentence. One that opens with a square keeps its small letter."""
    cause = cause_of(error)
    return f"{cause if cause[1].isdigit() else capitalised(cause)}."


def rules_in_brief() -> list[tuple[str, str]]:
    """The four things to know, each under a heading."""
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
