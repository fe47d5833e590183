"""Writes a record in the one clean form."""

from krgle.records.record import FORMAT, Record
from krgle.rules import START, Game, Side, Turn
from krgle.rules.text import printable


class RecordWriter:
    """Writes one game again and again, formatting only the turns that have changed.

    That keeps a save as cheap at move 2,000 as at move 20.
    """

    def __init__(self) -> None:
        self._turns: list[Turn] = []
        self._words: list[str] = []

    def write(self, record: Record) -> str:
        self._catch_up(record.game)
        return f"{_tags(record)}{''.join(self._words)}\n{record.result}\n"

    def _catch_up(self, game: Game) -> None:
        del self._turns[len(game.turns) :]
        while self._turns != game.turns[: len(self._turns)]:
            self._turns.pop()
        del self._words[len(self._turns) :]
        for index in range(len(self._turns), len(game.turns)):
            if game.positions[index].to_move is Side.WHITE:
                lead = f"\n{game.move_number(index)}. "
            else:
                lead = " " if index else "\n1... "
            self._turns.append(game.turns[index])
            self._words.append(f"{lead}{game.turns[index]}")


def write_record(record: Record) -> str:
    return RecordWriter().write(record)


def _tags(record: Record) -> str:
    game, rules = record.game, record.game.rules
    tags = {
        "Format": FORMAT,
        "Date": record.date,
        "White": record.white,
        "Black": record.black,
        "Computer": record.computer,
        "Pattern": rules.pattern,
        "Blanks": rules.blanks,
        "Captures": rules.captures,
        "Limit": rules.limit,
        "Position": game.positions[0] if game.positions[0] != START else None,
        "Result": record.result,
        "Termination": game.outcome and game.outcome.reason,
    }
    return "".join(f'[{name} "{_escaped(str(value))}"]\n' for name, value in tags.items() if value)


def _escaped(value: str) -> str:
    return printable(value).replace("\\", "\\\\").replace('"', '\\"')
