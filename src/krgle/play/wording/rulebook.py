"""The rules in a few sentences."""

from krgle.play.language import _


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
