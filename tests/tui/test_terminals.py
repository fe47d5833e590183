"""Sizes, names, languages and character sets."""

import pytest
from rich.cells import cell_len

from krgle.play.language import _, use_language
from krgle.play.lessons.syllabus import load_lessons
from krgle.play.settings import Settings
from krgle.play.wording.rulebook import finer_points
from tests.games import TWO_CAPTIVES, won_game
from tests.saves import store
from tests.tui.player import playing, running

# From the menu, through every screen and dialog.
TOUR = [
    *("e", "escape", "?", "2", "3", "escape", "s", "d", "n", "e", "escape", "escape"),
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
    ),
]


def assert_is_shown_whole(widget):
    if widget.region.area:
        rows = widget.draw(*widget.size)
        lines = ["".join(segment.text for segment in row).rstrip() for row in rows]
        assert widget.screen.region.contains_region(widget.region)
        assert len(lines) <= widget.size.height
        assert all(cell_len(line) <= widget.size.width for line in lines), lines


async def test_resizing_in_mid_placement_loses_nothing():
    async with playing(start=TWO_CAPTIVES) as player:
        await player.type("g3f4a1")
        heights = []
        for size in [(200, 60), (467, 145), (60, 20), (20, 8), (80, 24)]:
            await player.pilot.resize_terminal(*size)
            await player.pilot.pause(0.2)
            await player.see("Please make" if size == (20, 8) else "2 of 2")
            heights.append(player.app.screen.board.geometry.tile_height)
        assert heights == [6, 15, 1, 1, 2]
        await player.click_square("i9")
        assert player.turns == "g3-f4xd6,e5@a1,i9"


@pytest.mark.parametrize("name", ["x[/]", "Żółw", "漢字" * 100, "[b]" + "n" * 200])
async def test_a_name_stays_text_and_breaks_no_layout(name):
    async with playing(names=(name, name)) as player:
        assert f"White: {name[:4]}" in player.text
        await player.type("o1y")
        assert "Black wins: White resigned" in player.lines[-3]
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
            for widget in player.app.screen.query("Drawn"):
                assert_is_shown_whole(widget)
            for bar in player.app.screen.query("KeyBar"):
                assert [c.label for c in bar.commands if c.label not in player.text] == [], (
                    player.text
                )
    assert "…" not in seen
    assert all(point in seen for point in finer_points())
    assert all(_(lesson.title) in seen for lesson in load_lessons())


async def test_flip_and_theme_are_remembered_and_the_arrows_follow_the_flip():
    async with playing() as player:
        await player.type("vk")
        assert player.lines[0].startswith("1")
        await player.press("enter", "down", "right", "enter")
        assert player.turns == "g3-f4"
    assert (Settings.load().flipped, Settings.load().theme) == (True, "slate")
