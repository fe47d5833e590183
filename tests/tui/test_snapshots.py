"""Every screen, as text with its colours. After a change of look: pytest --snapshot-update."""

from dataclasses import replace
from itertools import groupby

import pytest

from krgle.play.destination import Page, Puzzles
from krgle.play.session import Session
from krgle.records.files import read_file
from krgle.records.reader import read_record
from krgle.records.record import Coached
from krgle.rules.clock import TimeControl
from krgle.text.language import use_language
from tests.games import AIMLESS, TWO_CAPTIVES, game_of
from tests.saves import FAULTS, cut_short, new_session, store
from tests.tui.player import running

DOUBLE_CAPTURE = read_file(FAULTS / "double-capture.krgle")


def picture(player):
    """Returns the rows of text, then each row's runs of styles, then what each style is."""
    numbers, rows = {}, []
    for strip in player.app.screen._compositor.render_strips():
        cells = (style_of(character, it.style) for it in strip for character in it.text)
        runs = (
            (numbers.setdefault(it, len(numbers)), len(list(run))) for it, run in groupby(cells)
        )
        rows.append(" ".join(f"{number}x{length}" for number, length in runs))
    legend = (f"{number}: {style}" for style, number in numbers.items())
    return "\n".join([*(f"{line}|" for line in player.lines), *rows, *legend])


def style_of(character, style):
    return str(style.background_style if character == " " and not style.reverse else style)


def at_turn(turn_count):
    return Session(replace(cut_short(read_record(DOUBLE_CAPTURE), turn_count), coach=Coached.BOTH))


# What to open, and for each picture its name and the keys that lead to it.
TOURS = {
    "menu": (
        lambda: Page.MENU,
        {"menu": "", "rules": "o", "editor": "escape e space", "set-up": "escape p g 3"},
    ),
    "help": (lambda: Page.MENU, {"rules": "?", "marks": "2", "keys": "3", "strategy": "4"}),
    "saved": (
        lambda: Page.SAVED_GAMES,
        {"list": "", "delete": "d", "replay": "escape enter home ] ]"},
    ),
    "lesson": (lambda: Page.LESSONS, {"task": "", "miss": "g 3 h 4", "solved": "g 3 f 4"}),
    "puzzle": (lambda: Puzzles(1), {"task": "", "hint": "t t"}),
    "game": (
        lambda: new_session(game_of(start=TWO_CAPTIVES), clock=TimeControl(5, 3)),
        {"start": "", "picked": "g 3", "placing": "f 4 a 1", "captured": "i 9", "endings": "o"},
    ),
    "coach": (lambda: at_turn(22), {"warning": "", "share": "s", "comment": "escape [ ; h m"}),
    "count": (
        lambda: new_session(game_of("g3-f4 c7-d6 f4-e5", "angle", limit=3, ties="lead")),
        {"closing": "", "tie": "d 6 c 5 e 5 f 6 c 5 d 4"},
    ),
    "finish": (lambda: new_session(game_of(AIMLESS)), {"offer": ""}),
    "ending": (
        lambda: at_turn(33),
        {
            "won": "c 3 d 4",
            "review": "l",
            "turning-point": "l",
            "answer": "t",
            "next-pattern": "escape escape z",
        },
    ),
}


@pytest.mark.parametrize("language", ["en", "pl"])
@pytest.mark.parametrize("tour", TOURS)
async def test_screen(tour, language, snapshot, wall_clock):
    use_language(language)
    store("2026-12-25-183000", DOUBLE_CAPTURE)
    first, pictures = TOURS[tour]
    async with running(first()) as player:
        for name, keys in pictures.items():
            await player.press(*keys.split())
            await player.wait_for_work()
            assert picture(player) == snapshot(name=name)
