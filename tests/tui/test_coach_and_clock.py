from krgle.play.scene import Mark
from krgle.play.session import Session
from krgle.play.settings import Settings
from krgle.records.files import read_file
from krgle.records.reader import read_record
from krgle.rules.clock import TimeControl
from tests.games import ONE_CAPTIVE, game_of, squares
from tests.saves import FAULTS, new_session, remember
from tests.tui.player import playing, running


def session_from(name):
    return Session(read_record(read_file(FAULTS / f"{name}.krgle")))


async def test_advice_stands_beside_the_news_and_never_blocks_a_turn():
    remember(coach="both")
    async with running(session_from("last-blocker")) as player:
        assert "White steps g7-f6." in player.text
        assert "Only d6 stops White" in player.text
        await player.type("a5")
        assert "no stone on a5" in player.text
        assert "Only d6 stops White" in player.text
        await player.type("d6")
        assert player.marked(Mark.LOSING) == squares("c5 e7")
        await player.type("c5")
        assert "White wins: diagonal completed" in player.text


async def test_the_coach_can_be_set_for_one_side_which_follows_its_player():
    async with playing(start=ONE_CAPTIVE[:-1] + "b") as player:
        marked = []
        for _ in range(5):
            marked.append(player.marked(Mark.CAPTIVE))
            await player.type("w")
        assert marked == [0, squares("e5"), 0, squares("e5"), 0]
        await player.type("wwo2yn")
        assert player.marked(Mark.CAPTIVE) == squares("e5")


async def test_the_coachs_choice_is_remembered():
    async with playing() as player:
        await player.type("ww")
    assert Settings.load().coach == "white"


async def test_the_clock_stops_for_help_dialogs_and_the_pause_key_and_then_runs_out(wall_clock):
    async with running(new_session(game_of(), clock=TimeControl(1))) as player:
        await player.type("g3f4")
        for stop, go_on in [("?", "escape"), ("o", "escape"), ("p", "p")]:
            await player.press(stop)
            wall_clock.now += 100
            await player.press(go_on)
        await player.type("pw")
        assert "Paused." in player.text
        await player.type("p")
        wall_clock.now += 15
        await player.see("0:45")
        wall_clock.now += 45
        await player.see("White wins: Black ran out of time")


async def test_the_clock_stops_while_the_window_is_too_small(wall_clock):
    async with running(new_session(game_of(), clock=TimeControl(1))) as player:
        await player.type("g3f4")
        await player.pilot.resize_terminal(20, 8)
        await player.see("Please make")
        wall_clock.now += 100
        await player.pilot.resize_terminal(80, 24)
        await player.see("1:00")
        wall_clock.now += 15
        await player.see("0:45")


async def test_a_clock_that_is_low_changes_colour(wall_clock):
    async with running(new_session(game_of(), clock=TimeControl(1))) as player:
        await player.type("g3f4")
        colours = []
        for seconds, face in [(39, "0:21"), (1, "0:20")]:
            wall_clock.now += seconds
            await player.see(face)
            colours.append(player.app.screen.get_style_at(*player.find(face)).bgcolor)
        assert colours[0] != colours[1]


async def test_a_narrow_window_shows_the_points_beside_the_clocks(wall_clock):
    session = new_session(game_of("g3-f4 c7-d6 f4-e5", limit=30), clock=TimeControl(5))
    async with running(session, size=(40, 20)) as player:
        assert ("1 of 5  5:00" in player.text, "Black to move" in player.text) == (True, True)
