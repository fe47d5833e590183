"""Whether a pattern makes a game at all."""

from krgle.analysis.exhaustive_proof import ExhaustiveProver
from krgle.opponent.search import NodeBudget, OutOfTimeError
from krgle.rules import Blanks, Game, Pattern, Rules, Side

_LONGEST_WALK, _NODES = 5, 3_000


def is_walkover(pattern: Pattern) -> bool:
    """Returns whether White is proved to fill its squares first, without one step to spare."""
    prover = ExhaustiveProver(Game(Rules(pattern, Blanks.LENIENT)), Side.WHITE, NodeBudget(_NODES))
    steps = pattern.fewest_steps
    try:
        return steps <= _LONGEST_WALK and prover.wins_within(2 * steps - 1)
    except OutOfTimeError:
        return False
