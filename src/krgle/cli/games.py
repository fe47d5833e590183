"""The game that a command names: a new one, a saved one or one in a file."""

import sys
from argparse import Namespace
from pathlib import Path

from krgle.cli.failure import CommandError
from krgle.opponent.levels import Level
from krgle.play.computer import Computer
from krgle.play.language import _, cause_of
from krgle.play.session import Session
from krgle.play.wording.diagram import diagram
from krgle.play.wording.events import outcome_told
from krgle.play.wording.files import damage_told, located
from krgle.records.files import read_file, read_stream
from krgle.records.reader import read_record
from krgle.records.record import Record, RecordError
from krgle.records.saved import games_folder, latest_unfinished
from krgle.rules import Game, Rules, Side


def session_for(arguments: Namespace) -> tuple[Session, str]:
    """The session for `play`, `open` or `resume`, and a warning to show with it, if any."""
    if arguments.command == "play":
        return _new_session(arguments), ""
    if arguments.command == "open":
        return Session(_read(arguments.file), replay_of=Path(arguments.file)), ""
    saved, damaged = latest_unfinished()
    if damaged and damaged[0].path == games_folder():
        raise CommandError(f"krgle: {cause_of(damaged[0].error)}")
    for file in damaged:
        print(damage_told(file), file=sys.stderr)
    if not saved:
        raise CommandError("krgle: " + _("there is no unfinished game; run krgle to start one"))
    return Session.from_saved(saved), damage_told(damaged[0]) if damaged else ""


def print_check(name: str) -> None:
    record = _read(name)
    game = record.game
    how = outcome_told(game, game.outcome) if game.outcome else _("unfinished")
    print(diagram(game.position))
    print(_("Position: {position}").format(position=game.position))
    print(_("Turns: {count}").format(count=game.turn_count))
    print(_("Result: {result} ({how})").format(result=record.result, how=how), flush=True)


def _read(name: str) -> Record:
    try:
        return read_record(read_stream(sys.stdin.buffer) if name == "-" else read_file(Path(name)))
    except RecordError as error:
        raise CommandError(located(name, error)) from error


def _new_session(arguments: Namespace) -> Session:
    rules = Rules(arguments.pattern, arguments.blanks, arguments.captures, arguments.limit)
    computer = None
    if arguments.computer or arguments.level:
        computer = Computer(
            Side(arguments.computer or Side.BLACK), Level(arguments.level or Level.CASUAL)
        )
    return Session.new(Game(rules, arguments.position), arguments.white, arguments.black, computer)
