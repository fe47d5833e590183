"""Saved games in a line, and trouble with files."""

from krgle.records.files import cause_of_failure, games_folder
from krgle.records.record import Record, RecordError
from krgle.records.saved import DamagedFile
from krgle.rules import Side, Turn
from krgle.rules.text import printable
from krgle.text.language import _, cause_of, ngettext
from krgle.text.names import Names, names_in_record
from krgle.text.terms import capitalised, pattern_name


def describe_players(record: Record, longest_name: int) -> str:
    return " - ".join(str(names_in_record(record, longest_name)[side]) for side in Side)


def record_summary(record: Record, longest_name: int) -> str:
    return f"{describe_players(record, longest_name)}, {game_summary(record)}"


def game_summary(record: Record) -> str:
    return f"{game_length(record)}, {game_state(record)}"


def game_length(record: Record) -> str:
    count = record.game.moves_begun
    moves = ngettext("{count} move", "{count} moves", count).format(count=count)
    return f"{game_kind(record)}, {moves}"


def game_kind(record: Record) -> str:
    """Returns the pattern, or else why the game does not count."""
    if record.is_practice:
        return _("practice")
    return _("set up") if record.is_set_up else pattern_name(record.game.rules.pattern)


def game_state(record: Record, longest_name: int = Names.longest) -> str:
    outcome = record.game.outcome
    if outcome and outcome.winner:
        return _("{side} won").format(side=names_in_record(record, longest_name)[outcome.winner])
    if outcome:
        return _("a draw")
    if undone := [action for action in record.history.undone if isinstance(action, Turn)]:
        return _("{count} to redo").format(count=(len(undone) + 1) // 2)
    return _("unfinished")


def located(name: str, error: RecordError) -> str:
    """Returns `FILE:LINE: cause`, as editors and compilers write it."""
    line = f":{error.line}" if error.line else ""
    return f"{printable(name)}{line}: {cause_of(error)}"


def describe_damage(damaged: DamagedFile) -> str:
    if damaged.path == games_folder():
        return capitalised(cause_of(damaged.error))
    return _("Damaged, left as it is: {problem}").format(
        problem=located(damaged.path.name, damaged.error)
    )


def disk_trouble(error: OSError) -> str:
    return cause_of(cause_of_failure(error))


def rescue(records: list[str]) -> list[str]:
    """Returns records that are not on disk, to be printed before it is gone."""
    heading = _("The game could not be saved. Here is its record:")
    return [f"{heading}\n{text.rstrip()}" for text in records]


def not_saved(error: OSError) -> str:
    return _("The game is not saved: {cause}. You can play on.").format(cause=disk_trouble(error))
