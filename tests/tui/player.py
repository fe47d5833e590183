"""Drives the app as a player would, and reads its screen as text."""

import asyncio
from contextlib import asynccontextmanager

from textual import events
from textual.keys import _character_to_key

from krgle.play.destination import OpenGame, Page
from krgle.play.session import Session
from krgle.play.settings import Settings
from krgle.rules.squares import file_of, parse_square, rank_of, squares_in
from krgle.tui.app import KrgleApp
from tests.games import game_of
from tests.saves import new_session


class EndOfInput(events.InputEvent):
    """Goes through the app's queue behind the keys, and no further."""

    is_reached = False


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        hand_over = self.app._hand_over

        async def hand_over_or_note(event):
            if isinstance(event, EndOfInput):
                event.is_reached = True
            else:
                await hand_over(event)

        self.app._hand_over = hand_over_or_note

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def dialog(self):
        """Its words, however they are wrapped."""
        box = self.app.screen.query_one("#dialog").content_region
        return " ".join(
            " ".join(line[box.x : box.right] for line in self.lines[box.y : box.bottom]).split()
        )

    @property
    def session(self):
        return self.app.session

    @property
    def turns(self):
        return " ".join(map(str, self.session.game.turns))

    @property
    def scene(self):
        return self.app.screen.table.board.scene

    def marked(self, mark):
        return sum(1 << square for square, shown in self.scene.marks.items() if shown is mark)

    async def press(self, *keys):
        """Keys arrive in one burst, as they do from a quick typist."""
        for key in keys:
            is_character = len(key) == 1
            name = _character_to_key(key) if is_character else key
            self.app.post_message(events.Key(name, key if is_character else None))
        await self.pilot.pause(0)
        self.app._input.put_nowait(end := EndOfInput())
        while self.app.is_running and not (end.is_reached or self.app._exit):
            await asyncio.sleep(0.001)
        await self.pilot.pause(0)

    async def type(self, text):
        await self.press(*text)

    def place_of(self, name):
        board = self.app.screen.table.board
        x, y = board.geometry.corner_of(parse_square(name))
        return board.region.x + x + 1, board.region.y + y

    async def click_square(self, name, button=1):
        self.send_click(*self.place_of(name), button)
        await self.press()

    async def drag(self, origin, target):
        self.send(events.MouseDown, *self.place_of(origin))
        self.send(events.MouseMove, *self.place_of(target))
        self.send(events.MouseUp, *self.place_of(target))
        await self.press()

    def find(self, text):
        y = next(y for y, line in enumerate(self.lines) if text in line)
        return self.lines[y].index(text), y

    def send(self, kind, x, y, button=1):
        """As the terminal driver would, without waiting for the effect."""
        self.app.post_message(kind(None, x, y, 0, 0, button, False, False, False))

    def send_click(self, x, y, button=1):
        for kind in (events.MouseDown, events.MouseUp):
            self.send(kind, x, y, button)

    async def click_text(self, text, button=1):
        await self.see(text)
        self.send_click(*self.find(text), button)
        await self.press()

    async def steer_to(self, square):
        cursor = self.app.screen.table.board.cursor
        right, up = file_of(square) - file_of(cursor), rank_of(square) - rank_of(cursor)
        await self.press(
            *["right"] * right, *["left"] * -right, *["up"] * up, *["down"] * -up, "enter"
        )

    async def wait_for_work(self):
        """Returns once every search has ended and the screen shows its answer."""
        await self.pilot.pause()
        while any(it.group != "input" for it in self.app.workers):
            await self.pilot.pause(0.01)
        await self.pilot.pause()

    async def see(self, text):
        for _ in range(400):
            if text in self.text:
                return
            await self.pilot.pause(0.02)
        raise AssertionError(f"{text!r} never appeared on:\n{self.text}")


def picks_of(turn):
    return [turn.origin, turn.target, *squares_in(turn.placements)]


@asynccontextmanager
async def running(first=Page.MENU, size=(80, 24), ascii_only=False, animations="none"):
    first = OpenGame(first) if isinstance(first, Session) else first
    app = KrgleApp(Settings.load(), first, ascii_only=ascii_only)
    app.animation_level = animations
    async with app.run_test(size=size) as pilot:
        player = Player(pilot)
        await player.press()
        yield player


def playing(turns="", size=(80, 24), names=("", ""), computer=None, animations="none", **setup):
    session = new_session(game_of(turns, **setup), *names, computer)
    return running(session, size, animations=animations)
