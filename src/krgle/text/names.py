"""What to call the players."""

from dataclasses import dataclass
from unicodedata import normalize

from krgle.opponent.levels import Level
from krgle.records.record import Record
from krgle.rules import Side
from krgle.rules.text import shared_length
from krgle.text.language import _


@dataclass(frozen=True)
class Name:
    """A name never takes an ending. In Polish a side is plural, so a verb may have two forms.

    >>> "{0} {0:gra|grają}, {1} {1:gra|grają}".format(Name("Ania"), Name("Białe", is_side=True))
    'Ania gra, Białe grają'
    """

    text: str
    is_side: bool = False

    def __str__(self) -> str:
        return self.text

    def __format__(self, forms: str) -> str:
        return forms.split("|")[self.is_side] if forms else self.text


@dataclass(frozen=True)
class Names:
    """The names that were given. A player without one is called by their side."""

    white: str = ""
    black: str = ""
    longest: int = 16

    def __getitem__(self, side: Side) -> Name:
        own, other = (self.white, self.black) if side is Side.WHITE else (self.black, self.white)
        if not own:
            return Name(side_name(side), is_side=True)
        name = _shortened(own, other, self.longest)
        return Name(f"{name} ({side_name(side)})" if own == other else name)


SIDES = Names()


def side_name(side: Side) -> str:
    return _("White") if side is Side.WHITE else _("Black")


def level_name(level: Level) -> str:
    words = {
        Level.BEGINNER: _("beginner"),
        Level.CASUAL: _("casual"),
        Level.STRONG: _("strong"),
        Level.EXPERT: _("expert"),
    }
    return words[level].capitalize()


def names_in_record(record: Record, longest: int = Names.longest) -> Names:
    """Returns the people's names. The computer goes by its level."""
    names = {Side.WHITE: record.white, Side.BLACK: record.black}
    if record.computer:
        names[record.computer.side] = level_name(record.computer.level)
    white, black = (normalize("NFC", name) for name in names.values())
    return Names(white, black, longest)


def names_between_games(record: Record, winner: Side | None) -> Names:
    """Returns the names for a game to come, in which the last game's winner has that side.

    A colour would leave it in doubt which of the two games is meant.
    """
    names = names_in_record(record)
    white, black = _("The next White"), _("The next Black")
    if winner:
        white, black = (_("The winner") if side is winner else _("The loser") for side in Side)
    return Names(names.white or white, names.black or black)


def _shortened(name: str, other: str, longest: int) -> str:
    """Returns the name in so many characters, with the first in which it differs from `other`.

    >>> _shortened("Aleksandra", "Aleksander", 8), _shortened("Aleksandra", "Olek", 8)
    ('Aleks…ra', 'Aleksan…')
    """
    shared = shared_length(name, other)
    if len(name) <= longest:
        return name
    if shared < longest - 1 or shared == len(name):
        return f"{name[: longest - 1]}…"
    tail = name[shared : shared + longest // 2]
    return f"{name[: longest - 1 - len(tail)]}…{tail}"
