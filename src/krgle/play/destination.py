"""What a front end can be asked to open."""

from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from krgle.play.session import Session


class Page(Enum):
    MENU = auto()
    LESSONS = auto()
    SAVED_GAMES = auto()


class Puzzles(NamedTuple):
    number: int | None = None
    """The one to begin with, if not the one that suits the player."""


class OpenGame(NamedTuple):
    """A game to play or, if it was imported, to look through."""

    session: "Session"
    warning: str = ""


Destination: TypeAlias = Page | Puzzles | OpenGame
