import pytest

from krgle import Pattern, Rules
from krgle.play.settings import Settings
from krgle.records.record import Coached
from krgle.rules import Kind, Side
from krgle.rules.head_start import HeadStart
from krgle.rules.pattern import FIRST_GAME_PATTERN
from tests.games import game_of
from tests.saves import remember, resumed, store
from tests.tui.player import running


async def test_enter_alone_starts_a_traditional_game_for_two():
    async with running() as player:
        assert "In trials" not in player.text
        assert "New? Learn" in player.text
        await player.press("enter")
        session = player.session
        assert (session.game.rules, session.record.computer) == (Rules(FIRST_GAME_PATTERN), None)
        await player.type("m")
        assert "New? Learn" not in player.text


async def test_choices_start_the_game_and_are_remembered_but_the_computer_is_not():
    async with running() as player:
        for text in ("ring", "Beginner", "More rules"):
            await player.click_text(text)
        await player.press("4", "0", "down", "right", "down", "right", "enter")
        await player.press("down", "down", "down")
        await player.type("x[/] quels?")
        await player.press("enter")
        session = player.session
        assert session.game.rules == Rules(Pattern.parse("ring"), "lenient", "one", 40)
        assert (session.record.white, str(session.record.computer)) == (
            "x[/] quels?",
            "black beginner",
        )
    async with running() as player:
        await player.press("enter")
        again = player.session
        assert (again.game.rules, again.record.white) == (session.game.rules, "x[/] quels?")
        assert again.record.computer is None


@pytest.mark.parametrize("keys", [[], ["down", "right", "enter", "enter", "enter"]])
async def test_quick_stays_quick_with_a_clock_or_a_look_at_more_rules(keys):
    async with running() as player:
        await player.click_text("Quick")
        await player.click_text("5 min +3 s")
        await player.click_text("corners")
        for key in keys or ["enter"]:
            await player.press(key)
        record = player.session.record
        assert record.game.rules == Rules("corners", "lenient", "all", 30, "lead")
        assert str(record.clock) == "5+3"


async def test_remembered_rules_that_make_neither_kind_show_and_play_as_they_did():
    remember(limit=40)
    async with running() as player:
        assert "(•) More rules" in player.text
        assert "40 moves, then" in player.text
        await player.press("enter")
        assert player.session.game.rules == Rules("diagonal", limit=40)


async def test_a_bad_limit_is_explained_and_changes_nothing():
    async with running() as player:
        await player.press("o", "0", "enter")
        assert "from 1 to 999" in player.text
        await player.press("escape", "enter")
        assert player.session.game.rules == Rules(FIRST_GAME_PATTERN)


async def test_starting_a_game_keeps_the_names_that_another_copy_stored():
    async with running() as player:
        remember(white="Ala")
        await player.press("right", "enter")
    assert (Settings.load().white, str(Settings.load().rules.pattern)) == ("Ala", "corners")


async def test_a_small_menu_shows_a_scroll_bar_and_follows_the_focus():
    async with running(size=(50, 16)) as player:
        assert player.app.screen.query_one("#menu").show_vertical_scrollbar
        await player.press("up")
        await player.see("Head start")


async def test_the_editor_makes_a_pattern_and_refuses_an_empty_one():
    async with running() as player:
        await player.click_text("your own")
        await player.press("enter")
        assert "at least one stone" in player.text
        await player.press("space", "up", "left", "space", "enter", "enter")
        assert str(player.session.game.rules.pattern) == "o--/-o-/---"


async def test_continue_is_offered_and_a_damaged_file_is_reported():
    store("game", game_of("g3-f4"), age=1)
    store("broken", "[Pattern")
    async with running() as player:
        await player.see("Unfinished: White - Black, cross, 1 move")
        await player.see("broken.krgle")
        await player.click_text("Continue")
        assert player.turns == "g3-f4"


async def test_the_menu_switches_language_and_keeps_the_choices():
    async with running() as player:
        await player.click_text("ring")
        await player.click_text("Strong")
        await player.type("j")
        assert "Białe" in player.text
        await player.press("enter")
        assert "Pierścień" in player.text
        assert "Mocny" in player.text
    assert Settings.load().language == "pl"


@pytest.mark.parametrize(
    ("opponent", "keys", "names"),
    [
        ([], "A l a enter O l o enter", ("Ala", "Olo")),
        ([], "A l a enter enter", ("Ala", "")),
        ([], "tab O l o shift+tab A l a enter", ("Ala", "Olo")),
        (["right", "down"], "A l a enter", ("Ala", "")),
    ],
)
async def test_enter_goes_from_the_first_name_to_an_empty_second(opponent, keys, names):
    async with running() as player:
        await player.press("down", "down", *opponent, "down", *keys.split())
        assert (player.session.record.white, player.session.record.black) == names


async def test_a_position_that_is_studied_and_then_played_is_kept_and_nothing_is_asked():
    async with running() as player:
        await player.type("pg3e5tusp")
        assert "Set up: it does not count" in player.text
        await player.type("m")
        await player.see("Unfinished: White - Black, set up")
    assert str(resumed().game.position) == "bbb6/bbb6/bbb6/9/4w4/9/7ww/6www/6www w"


async def test_a_name_field_offers_no_key_that_it_would_take_for_a_letter():
    async with running() as player:
        assert "q quit" in player.text
        await player.press("up", "up", "up")
        await player.see("done")
        assert "q quit" not in player.text


async def test_the_tally_lasts_through_the_menu_and_a_rematch_on_another_pattern():
    remember(white="Ala", black="Ola")
    async with running() as player:
        await player.click_text("Play")
        await player.press(*"o2ym", "right", "enter")
        await player.see("Ola ★ 1")
        await player.press(*"o2yz")
        assert "Ala picks the next pattern" in player.text
        await player.press("right", "enter")
        await player.see("Ola ★ 2 to move")
        assert "Angle" in player.text


async def test_a_head_start_goes_with_any_game_and_a_clock_shows_only_for_friends():
    async with running() as player:
        await player.press("up", "right")
        assert ("Clock" in player.text, "Free steps" in player.text) == (True, True)
        await player.click_text("Casual")
        assert "Clock" not in player.text
        await player.press("enter")
        assert "White has 4 free steps left" in player.text


async def test_two_named_friends_see_their_score():
    store("game", '[Pattern "cross"] [White "Olek"] [Black "Ala"] g3-f4 0-1')
    remember(white="Ala", black="Ole")
    async with running() as player:
        await player.press("up", "up", "up", "end", "k")
        await player.see("All your games: Ala 1, Olek 0.")


async def test_the_next_game_takes_a_kind_a_clock_and_a_head_start():
    async with running() as player:
        await player.press("enter", *"o2yz", *["down", "right"] * 3, "enter")
        record = player.session.record
        assert record.game.rules.kind == "quick"
        assert (str(record.clock), str(record.head_start)) == ("3+2", "black:4")


async def test_the_editor_stays_put_under_the_mouse():
    async with running() as player:
        await player.type("e")
        x, y, *_size = player.app.screen.query_one("Miniature").region
        for spot in [(x, y), (x, y), (x + 7, y + 3), (x + 7, y + 2), (x + 14, y + 5)]:
            player.send_click(*spot)
            await player.press()
        await player.press("enter", "enter")
        assert str(player.session.game.rules.pattern) == "---/---/--o"


async def test_the_ladder_is_read_once_and_the_reading_stops_with_the_menu(monkeypatch):
    stops = []
    monkeypatch.setattr(
        "krgle.play.scores.ladder", lambda stop: stop.wait(stops.append(stop) or 30) and None
    )
    async with running() as player:
        await player.click_text("Casual")
        while not stops:
            await player.pilot.pause(0.02)
        await player.press("down", "down", *"Ala", "enter")
        assert [stop.is_set() for stop in stops] == [True]


async def test_a_friends_help_passes_neither_to_the_computer_nor_to_another_name():
    remember(white="Ala", black="Ola", head_start=HeadStart(Side.BLACK, 3), coach=Coached.BLACK)
    async with running() as player:
        await player.click_text("Casual")
        assert ("(•) none" in player.text, "Ola" in player.text) == (True, False)
        await player.click_text("a friend")
        assert "(•) Ola" in player.text
        await player.press("down", "down", "end", "f")
        await player.press("enter")
        record = player.session.record
        assert (record.black, record.head_start, record.coach) == ("Olaf", None, None)


async def test_the_computer_can_be_given_a_head_start_and_one_name_serves_either_side():
    remember(white="Ala", black="Ola")
    async with running() as player:
        await player.click_text("Beginner")
        await player.press("down", "down", "down", "left", "up", "up", "right", "enter")
        record = player.session.record
        assert (record.white, record.black, str(record.head_start)) == ("", "Ala", "white:4")


async def test_a_pattern_drawn_for_a_rematch_is_on_the_menu():
    async with running() as player:
        await player.press("enter", *"o2yz", "left", "enter", "space", "enter", "enter", "m")
    assert str(Settings.load().own_pattern) == "---/-o-/---"
    async with running() as player:
        await player.see("Rematch: White - Black, own pattern  ")


async def test_in_a_narrow_window_each_row_shows_only_its_choice_and_can_be_clicked():
    remember(white="Aleksandra", black="Przemysław")
    async with running(size=(50, 24)) as player:
        x, y = player.find("Head start  ◄  none  ►")
        player.send_click(x + 12, y)
        await player.see("Head start  ◄  Przemysław  ►")


@pytest.mark.parametrize("visit", ["l", "z", "s", "p"])
async def test_the_menu_is_as_it_was_left_after_a_visit_elsewhere(visit):
    async with running() as player:
        await player.press("up", "up", "up", *"Olek", "shift+tab", *"Ala", "escape")
        for text in ("ring", "Quick", "Strong"):
            await player.click_text(text)
        await player.press(visit, "m", "enter")
        record = player.session.record
        assert (record.game.rules, record.white) == (Kind.QUICK.rules("ring"), "Ala")
        assert str(record.computer) == "black strong"
        await player.press("m", "enter")
        assert (player.session.record.black, player.session.record.computer) == ("Olek", None)
