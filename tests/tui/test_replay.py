from datetime import datetime, timedelta, timezone

import pytest

from krgle.play.destination import Page
from krgle.play.session import Session
from krgle.records.files import read_file
from krgle.records.reader import read_record
from krgle.rules import START
from tests.games import WHOLE_GAME, game_of, won_game
from tests.saves import saved_turns, store
from tests.tui.player import playing, running


async def test_looking_back_changes_nothing():
    async with playing("g3-f4 c7-d6 f4-e5") as player:
        positions = player.session.game.positions
        await player.press("home")
        assert player.scene.position == START
        await player.press("right", "pagedown", "[")
        assert player.scene.position == positions[1]
        await player.type("c7b6")
        assert "a scratch line" in player.text
        await player.press("escape")
        await player.click_text("c7-d6")
        assert player.scene.position == positions[2]
        await player.press("end")
        await player.type("d6c5")
        assert player.turns == "g3-f4 c7-d6 f4-e5 d6-c5"


async def test_playing_on_from_an_opened_file_leaves_it_alone(tmp_path):
    path = tmp_path / "shared.krgle"
    path.write_text(text := '[Pattern "cross"] g3-f4 c7-d6')
    session = Session.imported(read_record(text), path)
    async with running(session) as player:
        await player.type(f"s1{path}")
        await player.press("enter")
        assert "opened from that file" in player.dialog
        await player.press("escape", "right", "p")
        await player.type("c7b6")
    assert (path.read_text(), saved_turns()) == (text, ["g3-f4 c7-b6"])


@pytest.mark.parametrize(("answer", "turns"), [("n", []), ("y", ["g3-h4"])])
async def test_playing_on_saves_nothing_until_the_question_is_answered(answer, turns):
    async with running(Session.imported(read_record('[Pattern "cross"] g3-f4'))) as player:
        await player.press(*"h3g4", "escape", *"g3h4p")
        assert ("lose your scratch line" in player.dialog, saved_turns()) == (True, [])
        await player.press(answer)
        assert (saved_turns(), player.session.is_imported) == (turns, not turns)


async def test_copying_the_record_and_the_position_on_view():
    async with playing("g3-f4") as player:
        await player.type("s2")
        assert read_record(player.app.clipboard).game.turns == player.session.game.turns
        await player.type("[s3")
        assert player.app.clipboard == str(START)


async def test_export_asks_before_replacing_and_explains_a_bad_path(tmp_path):
    (path := tmp_path / "taken.krgle").write_text("mine")
    async with playing("g3-f4") as player:
        await player.type("s1")
        await player.type("~/nowhere/x")
        await player.press("enter")
        assert "no such folder" in player.dialog
        await player.press("escape")
        await player.type("s1")
        await player.type("~/taken.krgle")
        await player.press("enter")
        await player.press("enter")
        assert path.read_text() == "mine"
        await player.press("enter")
        await player.type("y")
        assert "1. g3-f4" in read_file(path)


async def test_the_list_shows_previews_opens_and_deletes():
    store("open", game_of("g3-f4"), age=1)
    store("broken", "[Pattern", age=2)
    store("won", won_game(), age=3)
    async with running(Page.SAVED_GAMES) as player:
        for words in ("unfinished, cross", "Damaged: broken", "White won, diagonal"):
            assert words in player.text
        await player.press("d", "enter", "down", "enter")
        assert "left as it is" in player.text
        await player.type("dy")
        assert saved_turns() == ["g3-f4", " ".join(WHOLE_GAME.split())]
        assert "White wins" in player.text
        await player.press("enter")
        assert (player.scene.position, "White wins" in player.text) == (won_game().position, True)
        await player.press("home")
        assert player.scene.position == START


async def test_an_empty_list_says_so_and_ignores_its_keys():
    async with running(Page.SAVED_GAMES) as player:
        await player.press("down", "end", "enter", "e", "d")
        assert "No games yet" in player.text


async def test_the_list_is_in_the_order_of_its_dates_and_keeps_its_place():
    game = '[Pattern "cross"] [White "{}"] {} g3-f4 1-0'.format
    store("a", game("Ewa", '[Date "2020.12.24"]'), age=1)
    store("2020-12-25-090500-b", game("Ala", '[Date "2020.12.25"]'), age=2)
    played = datetime(2020, 12, 25, 18, 30).astimezone().astimezone(timezone(timedelta(hours=-11)))
    store("c", game("Ola", f'\n[LastPlayed "{played}"]'), age=3)
    async with running(Page.SAVED_GAMES) as player:
        shown = [
            "Ola won",
            "2020.12.25 18:30",
            "Ala won",
            "2020.12.25 09:05",
            "Ewa won",
            "2020.12.24",
        ]
        await player.see("Ewa won")
        assert sorted(shown, key=lambda it: player.find(it)[1]) == shown
        await player.press("down", "enter", "m", "s")
        await player.see("► Ala")
