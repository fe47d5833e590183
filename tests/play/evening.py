"""An evening of Ala's, in two windows, beside what a person with a pencil would note of it.

A window is either front end. It makes the calls that the screens make, or takes typed lines.
"""

import random
from dataclasses import dataclass, replace
from unittest.mock import patch

from krgle.cli.arguments import parse_arguments
from krgle.cli.games import game_named_by
from krgle.opponent.levels import Computer, Level
from krgle.plain.game import PlainGame
from krgle.plain.menu import PlainMenu
from krgle.play.controllers.game import GameController
from krgle.play.match import start_game
from krgle.play.new_game import NewGame
from krgle.play.player import players_in, seated
from krgle.play.settings import Settings
from krgle.rules import Rules, Side
from krgle.rules.clock import TimeControl
from krgle.rules.head_start import HeadStart
from tests.flow import finish_jobs

_NOT_BEGUN = None, [], 0


@dataclass(eq=False)
class Entry:
    """A game that counts, as the pencil has it."""

    result: str | None = None
    """Ala's: won, drawn or lost."""
    is_in_ink: bool = False
    """The board or the clock has ended it."""
    latest: object = None
    """Where it stands, by `Window.place`."""
    level: Level | None = None
    has_head_start: bool = False


@dataclass(eq=False)
class Played:
    """Any game that has a file, practice too, as the pencil has it for Continue."""

    latest: object = None
    """Where it stands, by `Window.place`."""
    is_open: bool = True
    gives_way_to: "Played | None" = None

    def continued(self):
        if self.is_open:
            return (self.gives_way_to and self.gives_way_to.continued()) or self
        return None


WAITING = "the waiting rematch"


class Diary:
    """The order in which games were played and rematches agreed. It never looks at a clock."""

    def __init__(self):
        self.order = []

    def put_last(self, game):
        self.order = [*(it for it in self.order if it is not game), game]

    def in_file(self, path):
        return next((it for it in self.order if it != WAITING and it.latest[0] == path), None)

    def note_opening(self, window):
        path = window.session.file.path
        window.played, window.played_to = self.in_file(path), window.place
        if path and not window.played:
            self.note_play(window)

    def note_play(self, window):
        """Notes a new action, or an undo or redo in a game that is under way."""
        window.played = window.played or Played(gives_way_to=window.split_from)
        self.note_place(window)
        self.put_last(window.played)

    def note_place(self, window):
        window.played_to = window.place
        if window.played:
            window.played.latest = window.place
            window.played.is_open = not window.record.game.outcome

    def continued(self, is_rematch_waiting):
        """Returns the file that Continue should open, or `WAITING`, or None."""
        for game in reversed(self.order):
            if game == WAITING and is_rematch_waiting:
                return WAITING
            if game != WAITING and game.continued():
                return game.continued().latest[0]
        return None


def terms_of(record):
    """Returns all that the players chose, by colour."""
    players = [(it.name, it.level, it.free_steps) for it in players_in(record)]
    return record.history.rules, players, record.clock


class Window:
    def __init__(self, session, entry, is_plain):
        """`entry` is None for a game that does not count."""
        self.settings, self.entry = Settings.load(), entry
        self.plain = PlainGame(session, self.settings) if is_plain else None
        self._controller = None if is_plain else GameController(session, self.settings)
        self.terms = terms_of(session.record)
        self.seen = self.place
        self.played = self.played_to = self.split_from = None
        """The diary's note of this game, where this window left it, and the one it split from."""
        self.earlier_saves = []

    @property
    def game(self):
        return finish_jobs(self.plain.controller if self.plain else self._controller)

    @property
    def session(self):
        return self.game.session

    @property
    def record(self):
        return self.game.record

    @property
    def place(self):
        """The file and the line of play."""
        controller = self.plain.controller if self.plain else self._controller
        history = controller.record.history
        return controller.session.file.path, list(history.actions), history.cursor

    @property
    def is_behind(self):
        return self.entry and self.entry.latest and self.entry.latest != self.seen

    def type(self, line):
        """Types a line in plain mode. Returns the game that it opened, if any."""
        before = self.plain.session
        self.plain._handle_line(line)
        return None if self.plain.session is before else self.plain.session


class Evening:
    def __init__(self, seed, wall_clock, system_clock):
        self.chance = chance = random.Random(seed)
        self.clock, self.entries, self.comments = wall_clock, [], set()
        self.system_clock, self.diary = system_clock, Diary()
        self.computer = Computer(Side.BLACK, Level.BEGINNER) if seed % 4 == 0 else None
        NewGame(
            Rules(chance.choice(["cross", "---/-o-/---"]), limit=chance.choice([None, 2, 3])),
            seated("Ala", "Olek", None, HeadStart(Side.WHITE, 2) if seed % 2 else None),
            chance.choice([None, TimeControl(5)]),
        ).remember(Settings.load())
        self.window = self.other = None
        self.waiting = None
        """The terms of the rematch that has been agreed, until the match goes on."""
        self.from_the_menu()

    def open(self, session, entry):
        if self.window:
            self.window.game.question_before_leaving()
        self.window = Window(session, entry, is_plain=self.chance.random() < 0.4)
        self.diary.note_opening(self.window)

    def open_new(self, session):
        self.entries.append(Entry())
        self.open(session, self.entries[-1])
        self.window.seen = _NOT_BEGUN

    def open_saved(self, session):
        """Opens a game from a file, or the waiting rematch, which has none."""
        if not session.file.path:
            self.open_new(session)
            return
        entries = (it for it in self.entries if it.latest and it.latest[0] == session.file.path)
        self.open(session, next(entries, None))

    def from_the_menu(self):
        menu = NewGame.remembered(Settings.load())
        if self.computer:
            menu = menu.with_players(*seated("Ala", "", self.computer))
        self.open_new(start_game(menu))
        assert terms_of(self.window.record) == terms_of(menu.record())

    def from_the_plain_menu(self):
        lines = ["computer beginner", ""] if self.computer else [""]
        with patch("krgle.plain.menu.ask", side_effect=lines):
            self.open_new(PlainMenu(Settings.load()).run().session)

    def from_the_command_line(self):
        rival = ["--level", "beginner"] if self.computer else ["--black", "Olek", "--clock", "5"]
        self.open_new(command_line("play", "--white", "Ala", "--pattern", "ring", *rival))


def command_line(*arguments):
    return game_named_by(parse_arguments(list(map(str, arguments)))).session


def with_sides_swapped(terms):
    rules, players, clock = terms
    return rules, players[::-1], clock


def with_pattern(terms, pattern):
    rules, players, clock = terms
    return replace(rules, pattern=pattern), players, clock
