"""What each command does. Front ends are imported only when one is about to run."""

import gc
import gettext
import io
import os
import signal
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from krgle.cli.arguments import USAGE_ERROR, language_asked_for, parse_arguments
from krgle.opponent.levels import Level
from krgle.play.computer import Computer
from krgle.play.language import DOMAIN, LOCALE_FOLDER, _, cause_of, use_language
from krgle.play.session import Session
from krgle.play.settings import Settings
from krgle.play.wording.diagram import diagram
from krgle.play.wording.events import outcome_told
from krgle.play.wording.files import damage_told, located
from krgle.records.files import read_file, read_stream
from krgle.records.reader import read_record
from krgle.records.record import Record, RecordError
from krgle.records.saved import latest_unfinished
from krgle.records.writer import write_record
from krgle.rules import Game, InputError, Rules, Side

_FAILURE = 1
_INTERRUPTED = 128 + signal.SIGINT


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    settings = Settings.load()
    _choose_language(language_asked_for(argv) or settings.language)
    arguments = parse_arguments(argv)
    try:
        return _run(arguments, settings)
    except RecordError as error:
        print(located(arguments.file, error), file=sys.stderr)
        return _FAILURE
    except InputError as error:
        return _refuse(cause_of(error), USAGE_ERROR)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader has gone; keep the flush at exit from complaining of it too.
        sys.stdout = io.StringIO()
        return _FAILURE


def _choose_language(code: str | None) -> None:
    use_language(code)
    # The module-level gettext that argparse calls takes its language from the environment.
    gettext.bindtextdomain(DOMAIN, LOCALE_FOLDER)
    gettext.textdomain(DOMAIN)
    if code:
        os.environ["LANGUAGE"] = code


def _run(arguments: Namespace, settings: Settings) -> int:
    if arguments.version:
        from importlib.metadata import version

        print(f"krgle {version('krgle')}")
        return 0
    session, warnings = None, []
    match arguments.command:
        case "check":
            _print_ending(_read(arguments.file))
            return 0
        case "open" | "learn" if arguments.plain:
            return _refuse(_("--plain works with the menu, play and resume"), USAGE_ERROR)
        case "open":
            session = Session(_read(arguments.file), replay_of=Path(arguments.file))
        case "play":
            session = _new_session(arguments)
        case "resume":
            saved, damaged = latest_unfinished()
            warnings = [damage_told(file) for file in damaged]
            for warning in warnings:
                print(warning, file=sys.stderr)
            if not saved:
                return _refuse(_("there is no unfinished game; run krgle to start one"))
            session = Session.from_saved(saved)
    if arguments.plain:
        return _run_plain(settings, session)
    return _run_full_screen(arguments, settings, session, "".join(warnings[:1]))


def _read(name: str) -> Record:
    return read_record(read_stream(sys.stdin.buffer) if name == "-" else read_file(Path(name)))


def _print_ending(record: Record) -> None:
    game = record.game
    how = outcome_told(game, game.outcome) if game.outcome else _("unfinished")
    print(diagram(game.position))
    print(_("Position: {position}").format(position=game.position))
    print(_("Turns: {count}").format(count=len(game.turns)))
    print(_("Result: {result} ({how})").format(result=record.result, how=how), flush=True)


def _new_session(arguments: Namespace) -> Session:
    rules = Rules(arguments.pattern, arguments.blanks, arguments.captures, arguments.limit)
    computer = None
    if arguments.computer or arguments.level:
        computer = Computer(
            Side(arguments.computer or Side.BLACK), Level(arguments.level or Level.CASUAL)
        )
    return Session.new(Game(rules, arguments.position), arguments.white, arguments.black, computer)


def _run_plain(settings: Settings, session: Session | None) -> int:
    from krgle.plain.game import PlainGame
    from krgle.plain.menu import PlainMenu

    game = None
    with suppress(EOFError):
        if session := session or PlainMenu(settings).run():
            game = PlainGame(session)
            game.run()
    if game and game.session.save_error:
        print(_("The game could not be saved. Here is its record:"))
        print(write_record(game.session.record), end="")
    _say_goodbye(game.session if game else None)
    return 0


def _run_full_screen(
    arguments: Namespace, settings: Settings, session: Session | None, warning: str
) -> int:
    # Textual draws on stderr, and spins at full speed on an input that is not a terminal.
    if not (os.isatty(0) and os.isatty(2)) or os.environ.get("TERM") == "dumb":
        return _refuse(_("the full screen needs a terminal; to play line by line, add --plain"))
    # Launch makes many objects and little garbage; collecting among them is a tenth of its time.
    gc.disable()
    from krgle.tui.app import KrgleApp

    def begin(app: KrgleApp) -> None:
        app.call_after_refresh(_resume_collecting)
        if session:
            app.play(session, warning)
        elif arguments.command == "learn":
            app.action_learn()
        else:
            app.action_menu()

    app = KrgleApp(settings, begin, ascii_only=arguments.ascii)
    app.run()
    if not app.return_code:
        _say_goodbye(app.session)
    return app.return_code or 0


def _resume_collecting() -> None:
    gc.freeze()
    gc.enable()


def _say_goodbye(session: Session | None) -> None:
    if session and session.is_live and session.is_on_file:
        print(_("The game is saved. Start krgle again to continue it."), flush=True)


def _refuse(message: str, status: int = _FAILURE) -> int:
    print(f"krgle: {message}", file=sys.stderr)
    return status
