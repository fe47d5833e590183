"""Sizes, names, languages and character sets."""

import pytest
from rich.cells import cell_len

from krgle.learn.lessons import load_lessons
from krgle.play.destination import Page
from krgle.play.settings import Settings
from krgle.text.language import use_language
from krgle.text.terms import finer_points
from tests.games import TWO_CAPTIVES, won_game
from tests.saves import store
from tests.tui.player import playing, running

# From the menu, through every screen and dialog.
TOUR = [
    *(
        "e",
        "escape",
        "o",
        "escape",
        "?",
        "2",
        "3",
        "escape",
        "s",
        "d",
        "n",
        "e",
        "escape",
        "escape",
    ),
    *(
        "l",
        *"nnnnnn",
        "m",
        "enter",
        "g",
        "3",
        "f",
        "4",
        "[",
        "end",
        "s",
        "escape",
        "o",
        "2",
        "escape",
        *("l", ";", "escape", "escape", "m", "p", "g", "3"),
    ),
]


def assert_is_shown_whole(player):
    """Every word of every text on view is on the screen, and so is every key of the footer."""
    screen = player.app.screen
    for words in screen.query("Label"):
        if words.region.area:
            text = words.content.plain
            assert [word for word in text.split() if word not in player.text] == [], player.text
    if screen.query("Footer"):
        assert len(player.lines[-1].strip().split("  ")) == len(screen.footer_actions()) + 2, (
            player.text
        )


async def test_resizing_in_mid_placement_loses_nothing():
    async with playing(start=TWO_CAPTIVES) as player:
        await player.type("g3f4a1")
        heights = []
        for size in [(200, 60), (467, 145), (60, 20), (20, 8), (80, 24)]:
            await player.pilot.resize_terminal(*size)
            await player.pilot.pause(0.2)
            await player.see("Please make" if size == (20, 8) else "2 of 2")
            heights.append(player.app.screen.table.board.geometry.tile_height)
        assert heights == [6, 15, 1, 1, 2]
        await player.click_square("i9")
        assert player.turns == "g3-f4xd6,e5@a1,i9"


@pytest.mark.parametrize("name", ["x[/]", "Żółw", "漢字" * 100, "[b]" + "n" * 200])
async def test_a_name_stays_text_and_breaks_no_layout(name):
    async with playing(names=(name, name)) as player:
        assert name[:4] in player.text
        await player.type("o2y")
        assert "resigned" in player.text
        assert {cell_len(line) for line in player.lines} == {80}


async def test_ascii_means_ascii_on_every_screen():
    store("won", won_game())
    async with running(ascii_only=True) as player:
        for key in TOUR:
            await player.press(key)
            assert player.text.isascii(), player.text


@pytest.mark.parametrize("language", ["en", "pl"])
async def test_every_screen_fits_80x24(language):
    use_language(language)
    store("won", won_game())
    seen = ""
    async with running() as player:
        for key in TOUR:
            await player.press(key)
            seen += player.text
            assert_is_shown_whole(player)
    assert "…" not in seen
    assert all(point in seen for point in finer_points())


async def test_without_colour_stones_carry_letters_and_a_line_runs_round_the_centre(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with playing(size=(79, 22)) as player:
        assert (player.text.count("╭W╮"), player.text.count("╔B╗")) == (9, 9)
        assert sum("▕" in line and "▏" in line for line in player.lines) == 6


async def test_without_colour_the_focused_row_and_answer_still_show(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with running() as player:
        await player.press("down", "down")
        assert "(►) a friend" in player.text
        await player.press("enter", "o", "down", "down")
        x, y = player.find("White resigns")
        styles = (player.app.screen.get_style_at(x, row) for row in (y - 1, y))
        assert [bool(style.underline) for style in styles] == [False, True]


@pytest.mark.parametrize("size", [(79, 22), (80, 24)])
async def test_the_first_prompt_gives_the_whole_goal_and_what_to_do(size):
    async with playing(size=size, blanks="lenient", limit=30, ties="lead") as player:
        for words in ("no other stone of yours", "the last to lead wins", "White to move"):
            assert words in player.text


async def test_flip_and_theme_are_remembered_and_the_arrows_follow_the_flip():
    async with playing() as player:
        await player.type("vk")
        assert next(line for line in player.lines if line.strip()).startswith("1")
        await player.press("enter", "down", "right", "enter")
        assert player.turns == "g3-f4"
    assert (Settings.load().flipped, Settings.load().theme) == (True, "slate")


@pytest.mark.parametrize(("no_colour", "presses"), [(False, 4), (True, 1)])
async def test_ascii_is_one_of_the_looks_and_is_remembered(monkeypatch, no_colour, presses):
    if no_colour:
        monkeypatch.setenv("NO_COLOR", "1")
    async with playing() as player:
        await player.type("k" * presses)
        assert player.text.isascii()
    async with playing() as player:
        assert player.text.isascii()
        await player.type("k")
        assert not player.text.isascii()


@pytest.mark.parametrize("size", [(50, 18), (40, 16), (62, 16)])
async def test_a_small_screen_shows_whose_turn_it_is_and_the_whole_prompt(size):
    async with playing(size=size, start=TWO_CAPTIVES) as player:
        assert "White to move" in player.text
        await player.type("g3f4")
        assert "pick a marked square" in " ".join(player.text.split())


async def test_each_card_is_on_its_players_side():
    async with playing("g3-f4", names=("Ala", "Ola"), pattern="angle") as player:
        for is_white_near in (True, False):
            assert (player.find(" Ala  ")[1] > player.find("Ola to move")[1]) == is_white_near
            await player.type("v")


@pytest.mark.parametrize("language", ["en", "pl"])
async def test_every_lesson_fits_beside_its_cards(language):
    use_language(language)
    async with running(Page.LESSONS) as player:
        for _lesson in load_lessons():
            assert_is_shown_whole(player)
            assert player.text.count("●") >= 2
            await player.type("n")
