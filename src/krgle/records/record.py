"""What a `.krgle` file holds, and what can be wrong with one."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from krgle.rules import Game, InputError, Side

FORMAT = 1
SUFFIX = ".krgle"
UNFINISHED = "*"


@dataclass
class Record:
    game: Game
    white: str = ""
    black: str = ""
    date: str = ""
    computer: str = ""
    annotated: bool = False
    """The source had comments or other tags, which writing the record back would lose."""

    @property
    def result(self) -> str:
        return self.game.outcome.result if self.game.outcome else UNFINISHED

    def name(self, side: Side) -> str:
        return self.white if side is Side.WHITE else self.black


class RecordError(InputError):
    """A file is not a record. `line` is None where the whole file is at fault."""

    def __init__(self, template: str, line: int | None = None, **values: object) -> None:
        super().__init__(template, **values)
        self.line = line


@contextmanager
def at_line(line: int) -> Iterator[None]:
    """Give the engine's refusals a line number."""
    try:
        yield
    except InputError as error:
        raise RecordError(error.template, line, **error.values) from error
