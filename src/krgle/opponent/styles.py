"""How each level searches: its depth, its weights and its deliberate errors."""

from typing import NamedTuple

from krgle.opponent.fitted import CLASSIC, QUICK
from krgle.opponent.levels import Level
from krgle.opponent.weights import NAIVE, Weights
from krgle.rules import Blanks, Rules, Ties


class Style(NamedTuple):
    """The limits on a level's play. None depends on the clock, so a seed repeats a game."""

    depth: int
    """The most turns that it looks ahead."""
    misjudgement: int
    """Each of its turns seems better than it is by up to this much, in the weights' units."""
    weights: Weights | None = None
    """None for those fitted to the rules in play."""
    oversight: float = 0.0
    """The chance, each turn, that it does not look for captures."""


def weights_for(rules: Rules) -> Weights:
    """Returns the fitted weights that suit `rules`."""
    # Only Classic's were fitted to finish without a limit, and only Quick's know the lead.
    is_like_quick = rules.blanks is Blanks.LENIENT or rules.ties is Ties.LEAD
    return QUICK if rules.limit and is_like_quick else CLASSIC


STYLES = {
    Level.BEGINNER: Style(depth=1, misjudgement=120, weights=NAIVE, oversight=0.6),
    Level.CASUAL: Style(depth=2, misjudgement=150),
    Level.STRONG: Style(depth=4, misjudgement=10),
    # The clock stops this one long before the depth does.
    Level.EXPERT: Style(depth=40, misjudgement=4),
}
