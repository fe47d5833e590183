"""Names for the things of the game."""

from krgle.opponent.levels import Level
from krgle.play.language import _, cause_of, ngettext, pgettext
from krgle.rules import Blanks, Captures, InputError, Pattern, Rules, Side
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


def limit_name(limit: int | None) -> str:
    if limit is None:
        return _("traditional")
    return ngettext("{count} move, then points", "{count} moves, then points", limit).format(
        count=limit
    )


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
