"""Drives the app as a player would, and reads its screen as text."""

from contextlib import asynccontextmanager

from textual import events
from textual.keys import _character_to_key

from krgle.play.session import Session
from krgle.play.settings import Settings
from krgle.rules.squares import file_of, parse_square, rank_of, squares_in
from krgle.tui.app import KrgleApp
from tests.games import game_of


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def turns(self):
        return " ".join(map(str, self.app.session.game.turns))

    @property
    def scene(self):
        return self.app.screen.board.scene

    def marked(self, mark):
        return sum(1 << square for square, shown in self.scene.marks.items() if shown is mark)

    async def press(self, *keys):
        """Keys arrive in one burst, as they do from a quick typist."""
        for key in keys:
            is_character = len(key) == 1
            name = _character_to_key(key) if is_character else key
            self.app.post_message(events.Key(name, key if is_character else None))
        await self.pilot.pause()
        await self.pilot.pause()

    async def type(self, text):
        await self.press(*text)

    async def click_square(self, name):
        board = self.app.screen.board
        cells = ((x, y) for y in range(board.size.height) for x in range(board.size.width))
        await self.pilot.mouse_down(
            board, next(c for c in cells if board.geometry.square_under(*c) == parse_square(name))
        )
        await self.pilot.pause()

    def find(self, text):
        y = next(y for y, line in enumerate(self.lines) if text in line)
        return self.lines[y].index(text), y

    def send_click(self, x, y):
        """As the terminal driver would, without waiting for the effect."""
        for kind in (events.MouseDown, events.MouseUp):
            self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))

    async def click_text(self, text):
        self.send_click(*self.find(text))
        await self.press()

    async def steer_to(self, square):
        cursor = self.app.screen.cursor
        right, up = file_of(square) - file_of(cursor), rank_of(square) - rank_of(cursor)
        await self.press(
            *["right"] * right, *["left"] * -right, *["up"] * up, *["down"] * -up, "enter"
        )

    async def see(self, text):
        for _ in range(1000):
            if text in self.text:
                return
            await self.pilot.pause(0.02)
        raise AssertionError(f"{text!r} never appeared on:\n{self.text}")


def picks_of(turn):
    return [turn.origin, turn.target, *squares_in(turn.placements)]


@asynccontextmanager
async def running(begin=None, size=(80, 24), ascii_only=False):
    async with KrgleApp(Settings.load(), begin, ascii_only=ascii_only).run_test(size=size) as pilot:
        await pilot.pause()
        yield Player(pilot)


def playing(turns="", size=(80, 24), ascii_only=False, names=("", ""), computer=None, **setup):
    session = Session.new(game_of(turns, **setup), *names, computer)
    return running(lambda app: app.play(session), size, ascii_only)
