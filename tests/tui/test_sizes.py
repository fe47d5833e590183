"""Every screen and dialog, in windows of any size, when it opens and afterwards."""

import shutil

import pytest
from rich.cells import cell_len

from krgle.play.destination import Page, Puzzles
from krgle.play.session import Session
from krgle.records.files import data_folder
from krgle.records.reader import read_record
from krgle.rules.clock import TimeControl
from tests.games import AIMLESS, game_of
from tests.saves import new_session, store
from tests.tui.player import running

NOTED = '[Pattern "angle"] [Limit "2"] {A comment of some words.} g3-f4 c7-d6 f4-e5 a7-b6'
SIZES = [(1, 1), (2, 30), (90, 2), (12, 6), (31, 20), (33, 15), (40, 16)]
USABLE_SIZES = [(120, 40), (80, 24), (63, 16), (50, 18)]
TOURS = {
    "menu": (lambda: Page.MENU, ["", "o", "escape e", "escape ?", "2", "escape"]),
    "set-up": (lambda: Page.MENU, ["p t", "m", "n s", "escape"]),
    "saved": (lambda: Page.SAVED_GAMES, ["", "e", "escape d"]),
    "lesson": (lambda: Page.LESSONS, [""]),
    "puzzle": (lambda: Puzzles(1), [""]),
    "offer": (
        lambda: new_session(game_of(AIMLESS), clock=TimeControl(5)),
        ["v", "v o", "2", "n ;", "escape [", "escape y"],
    ),
    "ending": (lambda: Session(read_record(NOTED)), ["", "z", "escape s", "1"]),
    "replay": (
        lambda: Session.imported(read_record(NOTED)),
        ["", "z", "escape o", "escape ;", "escape l"],
    ),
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


@pytest.mark.parametrize("tour", TOURS)
async def test_resizing_gives_the_picture_that_opening_at_that_size_does(tour, shallow, wall_clock):
    first, stops = TOURS[tour]

    async def pictures(sizes):
        """Opens at the first size. At each stop it goes through the rest, and stays at the last."""
        shutil.rmtree(data_folder(), ignore_errors=True)
        store("game", NOTED)
        taken = {}
        async with running(first(), size=sizes[0]) as player:
            for stop, keys in enumerate(stops):
                await player.press(*keys.split())
                await player.wait_for_work()
                for size in sizes[1:] + sizes[:1]:
                    if size != player.app.size:
                        await player.pilot.resize_terminal(*size)
                        await player.pilot.pause()
                    taken[stop, size] = player.text
                # So the next screen opens, or an earlier one comes back, at another size.
                sizes = sizes[-1:] + sizes[:-1]
        return taken

    resized = await pictures(USABLE_SIZES)
    for size in USABLE_SIZES:
        for (stop, _size), opened in (await pictures([size])).items():
            assert resized[stop, size] == opened, (stops[stop], size)


@pytest.mark.parametrize("is_live", [False, True])
@pytest.mark.parametrize("word", ["word ", "棋盤"])
async def test_a_comment_that_is_cut_says_so_at_any_size(word, is_live):
    record = read_record(f'[Pattern "cross"] {{Start {word * 40}end.}}')
    async with running(Session(record) if is_live else Session.imported(record)) as player:
        for keys in ["", "" if is_live else "l"]:
            await player.press(*keys)
            for size in [*USABLE_SIZES, (40, 16)]:
                await player.pilot.resize_terminal(*size)
                await player.wait_for_work()
                hint = f"{';' if is_live else 'o'} opens it"
                assert ("Start" in player.text, hint in player.text) == (True, True), player.text
                assert {cell_len(line) for line in player.lines} == {size[0]}
