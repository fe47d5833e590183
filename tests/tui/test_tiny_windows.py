"""No screen or dialog minds how small the window is, when it opens or afterwards."""

import pytest

from krgle.play.destination import Page, Puzzles
from krgle.play.session import Session
from krgle.records.reader import read_record
from krgle.rules.clock import TimeControl
from tests.games import AIMLESS, game_of
from tests.saves import new_session, store
from tests.tui.player import running

NOTED = '[Pattern "angle"] [Limit "2"] {A comment of some words.} g3-f4 c7-d6 f4-e5 a7-b6'
SIZES = [(1, 1), (2, 30), (90, 2), (12, 6), (31, 20), (33, 15), (40, 16)]
TOURS = {
    "menu": (lambda: Page.MENU, ["", "o", "escape e", "escape ?", "2", "escape p", "s"]),
    "saved": (lambda: Page.SAVED_GAMES, ["", "e", "escape d"]),
    "lesson": (lambda: Page.LESSONS, [""]),
    "puzzle": (lambda: Puzzles(1), [""]),
    "offer": (lambda: new_session(game_of(AIMLESS), clock=TimeControl(5)), ["v", "y", "o", "2"]),
    "ending": (lambda: Session(read_record(NOTED)), ["", "z", "escape s"]),
    "replay": (lambda: Session.imported(read_record(NOTED)), ["", "z", "escape ;", "escape l"]),
}


@pytest.mark.parametrize("tour", TOURS)
async def test_every_screen_opens_in_one_cell_and_survives_any_size(tour, shallow):
    store("game", NOTED)
    first, stops = TOURS[tour]
    async with running(first(), size=(1, 1)) as player:
        for keys in stops:
            await player.press(*keys.split())
            for size in [*SIZES[1:], SIZES[0]]:
                await player.pilot.resize_terminal(*size)
                assert len(player.lines) == size[1]
        await player.pilot.resize_terminal(80, 24)
        await player.pilot.pause()
        assert (len(player.lines), "Please make" in player.text) == (24, False)
