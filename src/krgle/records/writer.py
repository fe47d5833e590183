"""Writes a record in the one clean form."""

from dataclasses import replace

from krgle.records.misspelt import without_stale_rules
from krgle.records.record import Record
from krgle.records.tags import FINISH_CALLED, UNDONE, UNDONE_CALL, rule_tags
from krgle.rules import START, Side, Ties, Turn
from krgle.rules.text import printable

_LEFT_UNSAID = (None, "", START)


class RecordWriter:
    """Writes one game again and again, formatting only the turns that have changed.

    That keeps a save as cheap at move 2,000 as at move 20.
    """

    def __init__(self) -> None:
        self._turns: list[Turn] = []
        self._words: list[str] = []

    def write(self, record: Record) -> str:
        self._catch_up(record)
        words = ["", *self._words]
        for count, note in record.notes.items():
            words[count] += str(note)
        played = record.game.turn_count + 1
        moves = "".join(words[:played]).removeprefix(" ")
        if moves and moves[0] != "\n":
            moves = f"\n{moves}"
        record = without_stale_rules(record)
        tags = _tags(record, undone="".join(words[played:]).strip())
        title = f"{record.title}\n\n" if record.title else ""
        return f"{title}{tags}{moves}\n{record.result}\n"

    def _catch_up(self, record: Record) -> None:
        game, line = record.game, record.line
        del self._turns[len(line) :]
        while self._turns != line[: len(self._turns)]:
            self._turns.pop()
        del self._words[len(self._turns) :]
        black_began = game.start.to_move is Side.BLACK
        for index in range(len(self._turns), len(line)):
            if index % 2 == black_began:
                lead = f"\n{game.move_number(index)}. "
            else:
                lead = " " if index else "\n1... "
            self._turns.append(line[index])
            self._words.append(f"{lead}{line[index]}")


def write_record(record: Record) -> str:
    return RecordWriter().write(record)


def write_shared(record: Record) -> str:
    """Returns the game as it stands, for other people: without what was taken back."""
    notes = record.notes_until(record.game.turn_count)
    return write_record(replace(record, undone=[], undone_call=None, notes=notes))


def _known_tags(record: Record) -> dict[str, str]:
    """Returns those that this program works out, in the order that it writes them."""
    game, call = record.game, record.game.finish_call
    known = {
        "Format": record.format,
        "Date": record.date,
        "White": record.white,
        "Black": record.black,
        "Computer": record.computer,
        **rule_tags(game),
        "Clock": record.clock,
        FINISH_CALLED: call and f"{call.turn_count} {call.earlier_rules.ties}",
        UNDONE_CALL: record.undone_call,
        "Result": record.result,
        "Termination": game.outcome.reason if game.outcome and not game.outcome.is_stated else None,
    }
    if game.rules.ties is Ties.DRAW:
        # So that the record is just as format 1 has it.
        del known["Ties"]
    return {name: str(value) for name, value in known.items() if value not in _LEFT_UNSAID}


def _tags(record: Record, undone: str) -> str:
    tags = [*_known_tags(record).items(), *record.other_tags]
    if undone:
        tags += [(UNDONE, line) for line in undone.split("\n")]
    return "".join(f'[{name} "{_escaped(value)}"]\n' for name, value in tags)


def _escaped(value: str) -> str:
    return printable(value).replace("\\", "\\\\").replace('"', '\\"')
