"""Kręgle szachowe, a Polish folk board game. These names are the stable Python interface."""

from krgle.rules import Blanks, Captures, Game, IllegalTurnError, Pattern, Position, Rules, Ties

__version__ = "1.5.0"
__all__ = ["Blanks", "Captures", "Game", "IllegalTurnError", "Pattern", "Position", "Rules", "Ties"]
