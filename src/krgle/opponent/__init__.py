"""The computer opponent: choosing a turn. `krgle.analysis` explains and judges turns.

Each module builds only on those before it: levels, geometry, referee, weights, fitted, styles,
evaluation, halves, tree, search.
"""

from typing import TYPE_CHECKING

__all__ = ["choose_turn"]

if TYPE_CHECKING:
    from krgle.opponent.search import choose_turn
else:

    def __getattr__(name: str) -> object:
        """Loads the search on first use, so that importing `levels` stays quick."""
        if name != "choose_turn":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from krgle.opponent.search import choose_turn

        return choose_turn
