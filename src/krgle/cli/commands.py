"""From the arguments to an exit status."""

import errno
import io
import os
import signal
import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from krgle import __version__
from krgle.cli import process
from krgle.cli.arguments import USAGE_ERROR, language_asked_for, parse_arguments
from krgle.opponent.levels import Level
from krgle.plain.dialogue import EndlessLineError
from krgle.play.coach import Coached
from krgle.play.players import Computer
from krgle.play.session import Session
from krgle.play.settings import Settings
from krgle.records.files import clear_old_drafts, data_folder, read_file, read_stream
from krgle.records.reader import read_record
from krgle.records.record import Record, RecordError
from krgle.records.saved import games_folder, latest_unfinished
from krgle.rules import Game, InputError, Kind, Side
from krgle.rules.ruleset import HOUSE_RULES
from krgle.text.events import describe_result
from krgle.text.files import describe_damage, disk_trouble, located, rescue
from krgle.text.language import _, cause_of
from krgle.text.status import diagram

_FAILURE = 1
_INTERRUPTED = 128 + signal.SIGINT


class _CommandError(Exception):
    def __init__(self, cause: str, source: str = "krgle: ") -> None:
        super().__init__(source + cause)


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    process.tune()
    process.prepare_streams()
    settings = Settings.load()
    process.choose_language(language_asked_for(argv) or settings.language)
    try:
        try:
            return _run(parse_arguments(argv), settings)
        finally:
            sys.stdout.flush()
    except _CommandError as error:
        print(error, file=sys.stderr)
        return _FAILURE
    except InputError as error:
        print(f"krgle: {cause_of(error)}", file=sys.stderr)
        return USAGE_ERROR
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        # Files report their own trouble, so this is a standard stream's. A reader that has gone
        # needs no message; Windows calls that an invalid argument.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            failure = _("input or output failed: {cause}").format(cause=disk_trouble(error))
            print(f"krgle: {failure}", file=sys.stderr)
        # Keep the flush at exit from failing too.
        sys.stdout = io.StringIO()
        return _FAILURE


def _run(arguments: Namespace, settings: Settings) -> int:
    if arguments.version:
        print(f"krgle {__version__}")
        return 0
    if arguments.command == "check":
        _print_check(_read(arguments.file))
        return 0
    if arguments.command == "review":
        return _run_without_screen(arguments, settings, None)
    if arguments.plain and arguments.command == "open":
        raise InputError("--plain does not work with open; try check or review")
    for folder in (data_folder(), games_folder()):
        clear_old_drafts(folder)
    if getattr(arguments, "coach", None):
        settings.coach = Coached(arguments.coach)
    session, warning = _session_for(arguments)
    if arguments.plain:
        return _run_without_screen(arguments, settings, session)
    return _run_full_screen(arguments, settings, session, warning)


def _read(name: str) -> Record:
    try:
        return read_record(read_stream(sys.stdin.buffer) if name == "-" else read_file(Path(name)))
    except RecordError as error:
        raise _CommandError(located(name, error), source="") from error


def _print_check(record: Record) -> None:
    game = record.game
    how = describe_result(game, game.outcome) if game.outcome else _("unfinished")
    print(diagram(game.position))
    print(_("Position: {position}").format(position=game.position))
    print(_("Turns: {count}").format(count=game.turn_count))
    print(_("Result: {result} ({how})").format(result=record.result, how=how))


def _session_for(arguments: Namespace) -> tuple[Session | None, str]:
    """The game that the command names, if any, and a warning to show with it."""
    match arguments.command:
        case "play":
            return _new_session(arguments), ""
        case "open":
            source = None if arguments.file == "-" else Path(arguments.file)
            return Session.imported(_read(arguments.file), source), ""
        case "resume":
            return _resumed_session()
    return None, ""


def _new_session(arguments: Namespace) -> Session:
    kind = Kind.QUICK if arguments.quick else Kind.CLASSIC
    given = {name: getattr(arguments, name) for name in HOUSE_RULES if name in arguments}
    game = Game(replace(kind.rules(arguments.pattern), **given), arguments.position)
    computer = None
    if arguments.computer or arguments.level:
        computer = Computer(
            Side(arguments.computer or Side.BLACK), Level(arguments.level or Level.CASUAL)
        )
    if computer and arguments.clock:
        raise InputError("--clock is for two people, not for a game against the computer")
    return Session.new(game, arguments.white, arguments.black, computer, arguments.clock)


def _resumed_session() -> tuple[Session, str]:
    saved, damaged = latest_unfinished()
    if damaged and damaged[0].path == games_folder():
        raise _CommandError(cause_of(damaged[0].error))
    for file in damaged:
        print(describe_damage(file), file=sys.stderr)
    if not saved:
        raise _CommandError(_("there is no unfinished game; run krgle to start one"))
    return Session.from_saved(saved), describe_damage(damaged[0]) if damaged else ""


def _run_without_screen(arguments: Namespace, settings: Settings, session: Session | None) -> int:
    # Only now, so that the menu does not wait for the other front end.
    from krgle.plain.commands import play, print_review

    try:
        if arguments.command == "review":
            print_review(_read(arguments.file))
        else:
            play(settings, session or arguments.command or "menu", arguments.puzzle, _say_goodbye)
    except EndlessLineError:
        raise _CommandError(_("a line of the input is too long to be a turn")) from None
    return 0


def _run_full_screen(
    arguments: Namespace, settings: Settings, session: Session | None, warning: str
) -> int:
    screen = sys.stdout if sys.platform == "win32" else sys.stderr
    # That is where Textual draws. It spins at full speed on an input that is not a terminal.
    has_terminal = sys.stdin.isatty() and screen.isatty() and os.environ.get("TERM") != "dumb"
    # `textual serve` brings a driver of its own, which needs none.
    if not (has_terminal or os.environ.get("TEXTUAL_DRIVER")):
        raise _CommandError(
            _("the full screen needs a terminal; to play line by line, add --plain")
        )
    # Only now, so that no other command waits for Textual.
    from krgle.tui.app import KrgleApp

    action = f"puzzles({arguments.puzzle})" if arguments.puzzle else arguments.command or "menu"
    app = KrgleApp(settings, session or action, warning, arguments.ascii)
    try:
        return app.run_on(screen)
    finally:
        for session in app.sessions:
            _say_goodbye(session)


def _say_goodbye(session: Session) -> None:
    if session.make_sure_saved() and session.is_live:
        print(_("The game is saved. Start krgle again to continue it."), flush=True)
    for text in rescue(session):
        try:
            print(text, flush=True)
        except OSError:
            print(text, file=sys.stderr)
