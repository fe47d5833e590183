"""The commands that name a game. The menu starts without any of this."""

import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from krgle.cli.arguments import CommandError
from krgle.opponent.levels import Computer, Level
from krgle.play.destination import OpenGame
from krgle.play.match import start_game
from krgle.play.new_game import NewGame
from krgle.play.player import seated
from krgle.play.resume import latest_unfinished
from krgle.play.session import Session
from krgle.records.files import games_folder, read_file, read_stream
from krgle.records.reader import read_record
from krgle.records.record import Coached, Record, RecordError
from krgle.rules import START, InputError, Kind, Side
from krgle.rules.ruleset import HOUSE_RULES
from krgle.text.events import describe_outcome
from krgle.text.files import describe_damage, located, rescue
from krgle.text.language import _, cause_of
from krgle.text.status import diagram


def read(name: str) -> Record:
    try:
        return read_record(read_stream(sys.stdin.buffer) if name == "-" else read_file(Path(name)))
    except RecordError as error:
        raise CommandError(located(name, error), source="") from error


def print_check(record: Record) -> None:
    game = record.game
    how = describe_outcome(game, game.outcome) if game.outcome else _("unfinished")
    print(diagram(game.position))
    print(_("Position: {position}").format(position=game.position))
    print(_("Turns: {count}").format(count=game.turn_count))
    print(_("Result: {result} ({how})").format(result=record.result, how=how))


def game_named_by(arguments: Namespace) -> OpenGame:
    if arguments.command == "play":
        return OpenGame(start_game(_choices(arguments)))
    if arguments.command == "open":
        source = None if arguments.file == "-" else Path(arguments.file)
        return OpenGame(Session.imported(read(arguments.file), source))
    return _resumed_game()


def _choices(arguments: Namespace) -> NewGame:
    kind = Kind.QUICK if arguments.quick else Kind.CLASSIC
    given = {name: getattr(arguments, name) for name in HOUSE_RULES if name in arguments}
    computer = None
    if arguments.computer or arguments.level:
        computer = Computer(
            Side(arguments.computer or Side.BLACK), Level(arguments.level or Level.CASUAL)
        )
    if computer and arguments.clock:
        raise InputError("--clock is for two people, not for a game against the computer")
    if arguments.head_start and arguments.position != START:
        raise InputError("--head-start is made from the usual start, not from --position")
    coach = Coached(arguments.coach) if arguments.coach else None
    return NewGame(
        replace(kind.rules(arguments.pattern), **given),
        seated(arguments.white, arguments.black, computer, arguments.head_start, coach),
        arguments.clock,
        arguments.position,
        coach and coach.for_both,
    )


def _resumed_game() -> OpenGame:
    session, damaged = latest_unfinished()
    if damaged and damaged[0].path == games_folder():
        raise CommandError(cause_of(damaged[0].error))
    for file in damaged:
        print(describe_damage(file), file=sys.stderr)
    if not session:
        raise CommandError(_("there is no unfinished game; run krgle to start one"))
    return OpenGame(session, describe_damage(damaged[0]) if damaged else "")


def say_goodbye(session: Session) -> None:
    if session.make_sure_saved() and not (session.game.outcome or session.is_imported):
        # That is this game only if it was played in, and not merely looked at.
        print(
            _("The game is saved. To continue the one last played, run: krgle resume"), flush=True
        )
    for text in rescue(session.unsaved):
        try:
            print(text, flush=True)
        except OSError:
            print(text, file=sys.stderr)
