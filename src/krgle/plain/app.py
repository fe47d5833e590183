"""The commands that need no terminal: games and tasks line by line, and a record's review."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress

from krgle.analysis.review import review
from krgle.analysis.story import Story
from krgle.learn.lessons import Course
from krgle.learn.puzzles import PuzzleBook
from krgle.plain.game import PlainGame
from krgle.plain.menu import PlainMenu
from krgle.plain.replay import PlainReplay
from krgle.plain.saved import choose_saved_game
from krgle.plain.tasks import PlainTasks
from krgle.play.destination import Destination, OpenGame, Page, Puzzles
from krgle.play.session import Session
from krgle.play.settings import Settings
from krgle.records.files import check_size
from krgle.records.record import Record
from krgle.records.writer import write_record
from krgle.text.language import N_
from krgle.text.review import with_review

_BAR_WIDTH = 20


def play(settings: Settings, first: Destination, leave: Callable[[Session], None]) -> None:
    """Runs the menu, a game or tasks. `leave` gets the last game, however this ends."""
    game = None
    try:
        with suppress(EOFError):
            destination, first_line = (
                _from_the_menu(settings) if first is Page.MENU else (first, "")
            )
            match destination:
                case OpenGame(session) if session.is_imported:
                    PlainReplay(session, {"back": N_("leave the game")}).run()
                case OpenGame(session):
                    game = PlainGame(session, settings)
                    game.run(first_line)
                case Page.LESSONS:
                    PlainTasks(Course(settings)).run()
                case Puzzles(number):
                    PlainTasks(PuzzleBook(settings, number)).run()
    finally:
        if game:
            leave(game.session)


def _from_the_menu(settings: Settings) -> tuple[Destination | None, str]:
    """Returns what the player chose, with any command for it that has been typed already."""
    menu = PlainMenu(settings)
    menu.greet()
    while (destination := menu.run()) is Page.SAVED_GAMES:
        if chosen := choose_saved_game():
            return OpenGame(chosen.session), chosen.first_line
    return destination, ""


def print_review(record: Record) -> None:
    verdicts, total = [], record.game.turn_count
    try:
        for done, verdict in enumerate(review(record.game), 1):
            verdicts.append(verdict)
            bar = ("#" * (_BAR_WIDTH * done // total)).ljust(_BAR_WIDTH, ".")
            _show_progress(f"[{bar}] {done}/{total}")
    finally:
        _show_progress("")
    text = write_record(with_review(record, Story.of(record.game, verdicts, record.head_start)))
    # Windows puts two bytes at the end of each line.
    check_size(text.replace("\n", os.linesep))
    print(text, end="")


def _show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{text:{2 * _BAR_WIDTH}}\r", end="", file=sys.stderr, flush=True)
