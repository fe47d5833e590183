"""The computer opponent.

Each module builds only on those before it: geometry, referee, weights, fitted, evaluation, levels,
halves, tree, search, forcing, proof, plans, hints, solver; then, for judging turns, analysis,
chances, faults, review.
"""

from krgle.opponent.search import choose_turn

__all__ = ["choose_turn"]
