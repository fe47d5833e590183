"""What to call the players."""

from dataclasses import dataclass

from krgle.opponent.levels import Computer
from krgle.records.record import Record
from krgle.rules import Side
from krgle.text.language import _

_LONGEST = 16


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

    def __getitem__(self, side: Side) -> Name:
        given = self.white if side is Side.WHITE else self.black
        if not given:
            return Name(side_name(side), is_side=True)
        name = given if len(given) <= _LONGEST else f"{given[: _LONGEST - 1]}…"
        return Name(f"{name} ({side_name(side)})" if self.white == self.black else name)


SIDES = Names()


def side_name(side: Side) -> str:
    return _("White") if side is Side.WHITE else _("Black")


def names_in_record(record: Record) -> Names:
    """Returns the people's names. One that was typed for the computer's side is not used."""
    computer = Computer.from_tag(record.computer)
    return Names(*("" if computer and computer.side is it else record.name(it) for it in Side))
