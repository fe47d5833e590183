"""The computer opponent: evaluation, search, levels and hints."""

from krgle.opponent.choice import choose_turn

__all__ = ["choose_turn"]
