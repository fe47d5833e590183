"""A saved game in a line."""

from krgle.play.computer import Computer
from krgle.play.language import _, ngettext
from krgle.play.wording.terms import level_name, pattern_name, side_name
from krgle.records.record import Record
from krgle.rules import Side


def players_told(record: Record, longest_name: int) -> str:
    computer = Computer.from_tag(record.computer)
    return " - ".join(
        level_name(computer.level)
        if computer and computer.side is side
        else record.name(side)[:longest_name] or side_name(side)
        for side in Side
    )


def record_summary(record: Record, longest_name: int) -> str:
    return f"{players_told(record, longest_name)}, {game_summary(record)}"


def game_summary(record: Record) -> str:
    game = record.game
    count = game.moves_begun
    moves = ngettext("{count} move", "{count} moves", count).format(count=count)
    result = game.outcome.result if game.outcome else _("unfinished")
    if record.undone and not game.outcome:
        result = _("{count} to redo").format(count=(len(record.undone) + 1) // 2)
    return f"{pattern_name(game.rules.pattern)}, {moves}, {result}"
