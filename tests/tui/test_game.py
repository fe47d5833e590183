import pytest
from textual import events

from krgle.play.scene import Mark
from krgle.rules import Side
from krgle.rules.clock import TimeControl
from krgle.rules.head_start import HeadStart
from krgle.rules.squares import name_of
from tests.games import (
    AIMLESS,
    DIAGONAL_BLOCKED,
    TWO_CAPTIVES,
    TWO_LINES,
    WHITE_STUCK,
    game_of,
    squares,
    won_game,
)
from tests.saves import new_session
from tests.tui.player import picks_of, playing, running


@pytest.mark.parametrize(
    "pick",
    [
        lambda player, square: player.type(name_of(square)),
        lambda player, square: player.steer_to(square),
        lambda player, square: player.click_square(name_of(square)),
    ],
    ids=["typing", "cursor", "mouse"],
)
async def test_a_whole_game_with_captures(pick):
    async with playing(pattern="diagonal", blanks="lenient") as player:
        for turn in won_game().turns:
            for square in picks_of(turn):
                await pick(player, square)
        assert "White wins: diagonal completed" in player.text
        assert player.marked(Mark.WINNING) == squares("d4 e5 f6")


async def test_a_capture_is_previewed_placed_backed_out_of_and_stays_marked():
    async with playing(start=TWO_CAPTIVES) as player:
        await player.type("g3")
        assert player.marked(Mark.CHOICE) == squares("f2 f4 h2 h4")
        assert player.marked(Mark.CAPTIVE) == squares("d6 e5")
        await player.type("f4c1")
        assert "White places captive 2 of 2: pick a marked square" in player.text
        await player.press("escape")
        assert "1 of 2" in player.text
        assert player.marked(Mark.CHOICE).bit_count() == 31
        await player.type("a1i9")
        assert player.scene.moved == squares("f4 a1 i9")


async def test_a_stone_and_its_captive_can_be_dragged():
    async with playing(start=TWO_CAPTIVES) as player:
        await player.drag("g3", "f4")
        await player.drag("d6", "a1")
        assert player.marked(Mark.CAPTIVE) == squares("e5") & player.scene.position.black != 0
        await player.drag("e5", "i9")
        assert player.turns == "g3-f4xd6,e5@a1,i9"
        await player.drag("h8", "b2")
        assert "There is no stone on h8" in player.text


async def test_a_right_click_goes_back_and_never_says_yes():
    async with playing(start=TWO_CAPTIVES) as player:
        await player.type("g3f4")
        await player.click_square("a1", button=3)
        assert "White steps from g3" in player.text
        await player.type("o2")
        await player.click_text("Yes", button=3)
        assert (not player.session.game.outcome, "Yes" in player.text) == (True, False)


@pytest.mark.parametrize("key", ["end", "pagedown"])
async def test_end_and_page_down_reach_the_last_answer(key):
    async with playing() as player:
        await player.press("o", key, "up", "enter")
        assert "end on points" in player.dialog


async def test_the_wheel_scrolls_the_moves():
    async with playing(" ".join(map(str, won_game().turns[:-1])), pattern="ring") as player:
        spot = player.find("g3-f4")
        assert "h3-i4" not in player.text
        for _ in range(9):
            player.send(events.MouseScrollUp, *spot, 0)
        await player.press()
        assert "h3-i4" in player.text


async def test_undo_in_mid_placement_takes_back_the_step_and_no_more():
    async with playing("i4-h5 b9-c8", start=TWO_CAPTIVES) as player:
        await player.type("g3f4a1u")
        assert (player.turns, player.scene.position) == (
            "i4-h5 b9-c8",
            player.session.game.position,
        )


@pytest.mark.parametrize("typo", ["g3g4", "g3j4", "g3f0"])
async def test_two_typos_make_no_move(typo):
    async with playing() as player:
        await player.type(typo + "e3f4")
        assert player.turns == ""


@pytest.mark.parametrize(("animations", "travels"), [("full", True), ("none", False)])
async def test_a_captive_travels_unless_animations_are_off(animations, travels, monkeypatch):
    monkeypatch.setattr("krgle.tui.widgets.board._JOURNEY_SECONDS", 600)
    async with playing(start=TWO_CAPTIVES, animations=animations) as player:
        await player.type("g3f4a1i9")
        assert (player.app.screen.table.board.travelled < 1) is travels
        await player.type("i9h8")
        assert player.turns.endswith("i9-h8")


async def test_the_advice_on_picking_goes_away():
    async with playing() as player:
        assert "type its square" in player.text
        await player.type("g3f4c7d6")
        assert "type its square" not in player.text


@pytest.mark.parametrize("size", [(79, 22), (120, 35)])
@pytest.mark.parametrize("keys", ["o", "o1", "s", "s1"])
async def test_no_dialog_covers_the_board(size, keys):
    async with playing(size=size) as player:
        board = player.app.screen.table.board
        await player.type(keys)
        box = player.app.screen.query_one("#dialog").region
        assert (box.overlaps(board.region), board.geometry.tile_height > 1) == (False, True)


async def test_tab_walks_the_legal_choices():
    async with playing() as player:
        await player.type("g3")
        await player.press("tab", "tab", "tab", "tab", "shift+tab", "space")
        assert player.turns == "g3-h4"


async def test_enter_out_of_habit_and_a_double_click_draw_no_complaint(monkeypatch):
    monkeypatch.setattr("textual.app.App.CLICK_CHAIN_TIME_THRESHOLD", 60)
    async with playing() as player:
        await player.press(*"g3f4", "enter")
        assert "White steps g3-f4." in player.text
        for name in ("c7", "d6", "d6"):
            await player.click_square(name)
        assert "Black steps c7-d6." in player.text


@pytest.mark.parametrize(
    ("text", "words", "turns"),
    [
        ("1. G3-F4xd6,e5@a1,i9\na1-b2", "Black steps", "g3-f4xd6,e5@a1,i9 a1-b2"),
        ("g3-f4@a1,b1 c9-d8 e3-g3", "b1 is light", ""),
        ("g3h4 a6b5", "Black steps", "g3-h4 a6-b5"),
        ("g3 h4", "White steps", "g3-h4"),
        ("g3-f4 a1c1", "1 of 2", ""),
        ("g3-h4 oops", "is not a turn", ""),
    ],
)
async def test_a_paste_plays_only_the_turns_that_it_spells_out(text, words, turns):
    async with playing(start=TWO_CAPTIVES) as player:
        player.app.post_message(events.Paste(text))
        await player.see(words)
        assert player.turns == turns


@pytest.mark.parametrize(
    ("setup", "keys", "words"),
    [
        ({}, "c7", "It is White's turn"),
        ({}, "g3g4", "A step is diagonal"),
        ({}, "gj4", "Type a square as its letter"),
        ({"limit": 40}, "g3f4c7d6", "39 moves left"),
        ({}, "g3f4c7d6f4e5", "1 of 5, ahead"),
        ({"start": WHITE_STUCK}, "", "White has no step and passes."),
        ({"start": TWO_LINES, "captures": "one"}, "f4e5", "captures one line: pick a stone"),
        ({"start": DIAGONAL_BLOCKED, "pattern": "diagonal"}, "g7f6", "wins only once d5 is empty"),
        ({}, "", "with the rest of the centre empty"),
        ({"limit": 5}, "", "5 moves left"),
        ({"limit": 2}, "g3f4c7d6", "Cross, last move"),
        ({"limit": 9, "ties": "lead"}, "g3f4c7d6f4e5a7b6e5f4", "0 of 5, wins a tie"),
        ({}, "g3f4o1y", "points are counted after move 10"),
        ({}, "g3f4o1yu", "Cross, move 1  "),
        ({}, "o2y", "Black wins: White resigned"),
        ({}, "o3y", "White wins: Black resigned"),
        ({"names": ("Ola", "Jan")}, "g3f4c7d6f4e5", "Ola steps f4-e5."),
        ({"names": ("Ola", "Jan")}, "g3f4c7d6f4e5o5y", "Ola wins: on points, 1 to 0"),
        ({}, "o4Y", "Draw: agreed by both players"),
        ({}, "g3f4c7d6f4e5o5y", "White wins: on points, 1 to 0"),
    ],
)
async def test_the_screen_says_what_is_going_on(setup, keys, words):
    async with playing(**setup) as player:
        await player.type(keys)
        assert words in player.text


async def test_a_paste_runs_through_a_forced_pass():
    async with playing(start=WHITE_STUCK) as player:
        player.app.post_message(events.Paste("1. pass a9-b8 2. pass b8-a7"))
        await player.press()
        assert player.turns == "pass a9-b8 pass b8-a7 pass"


async def test_undo_and_redo_keep_their_place_in_a_burst_of_keys():
    async with playing() as player:
        await player.type("g3f4c7d6uuRc7b6")
        assert player.turns == "g3-f4 c7-b6"


async def test_stray_keys_do_not_end_a_game():
    async with playing("g3-f4") as player:
        await player.press("o", "enter", "enter", "n", "y", "p", "delete")
        assert (player.turns, player.session.game.outcome) == ("g3-f4", None)


async def test_a_double_click_does_not_confirm_what_it_opened(monkeypatch):
    monkeypatch.setattr("textual.app.App.CLICK_CHAIN_TIME_THRESHOLD", 60)
    async with playing("g3-f4") as player:
        await player.type("o")
        spot = player.find("resigns")
        for _ in range(2):
            player.send_click(*spot)
            await player.see("do you")
        await player.press()
        assert spot[1] in (player.find("Yes")[1], player.find("No")[1])
        assert not player.session.game.outcome


async def test_clicks_in_one_burst_open_one_dialog():
    async with playing() as player:
        spots = [player.find(word) for word in ("help", "help", "menu")]
        for spot in spots:
            player.send_click(*spot)
        await player.see("1. Step")
        await player.press("escape")
        assert "White to move" in player.text


async def test_help_leaves_a_half_made_turn_as_it_was():
    async with playing(start=TWO_CAPTIVES) as player:
        await player.type("g3f4a1?")
        assert "Capture" in player.text
        await player.type("3")
        assert "Take a turn back" in player.text
        await player.type("?i9")
        assert player.turns == "g3-f4xd6,e5@a1,i9"


async def test_a_rematch_swaps_the_players_and_keeps_the_tally():
    async with playing(pattern="---/-o-/---", names=("Aleksandra", "Aleksander")) as player:
        await player.type("g3f4c7b6f4e5")
        await player.click_text("Rematch")
        await player.see("Aleksander ★ 0 to move")
        assert "Aleksandra ★ 1" in player.text


@pytest.mark.parametrize(
    ("choices", "keys"),
    [
        ({"head_start": HeadStart(Side.WHITE, 2)}, [*"lg3f4", "escape", "escape", *"g3f4lx"]),
        (
            {"head_start": HeadStart(Side.WHITE, 1), "clock": TimeControl(5)},
            [*"lg3f4pc7d6uuh3g4ru"],
        ),
    ],
)
async def test_a_head_start_mixes_with_scratch_lines_and_undo(choices, keys):
    async with running(new_session(game_of(), **choices)) as player:
        await player.press(*keys)
        assert player.scene.position == player.session.game.position


async def test_an_unwritable_folder_warns_and_leaving_asks_first(home):
    home.write_text("a file where the folder should be")
    async with playing() as player:
        await player.type("g3f4")
        assert "The game is not saved" in player.text
        player.app.post_message(events.Paste("c7-d6 f4-e5"))
        await player.see("White steps f4-e5")
        assert "The game is not saved" in player.text
        await player.type("q")
        assert "could not be saved" in player.text
        await player.type("nmn")
        assert player.turns == "g3-f4 c7-d6 f4-e5"


@pytest.mark.parametrize("words", ["No end in sight", "y finish", None])
async def test_one_click_or_key_accepts_the_finish(words):
    async with playing(AIMLESS) as player:
        await (player.click_text(words) if words else player.type("y"))
        assert "10 moves left" in player.text


async def test_a_click_anywhere_else_does_not_accept_the_finish():
    async with playing(AIMLESS) as player:
        await player.click_text("to move")
        await player.click_square("e5")
        assert player.session.game.rules.limit is None


async def test_at_the_end_the_cards_need_nothing_and_a_mouse_can_look_back():
    async with playing("g3-f4 c7-d6 f4-e5", limit=2) as player:
        await player.type("a7b6")
        assert player.marked(Mark.WINNING) == squares("e5")
        assert ("needs" in player.text, "must clear" in player.text) == (False, False)
        await player.click_text("Look back")
        await player.click_text("g3-f4")
        assert player.scene.position == player.session.game.positions[1]


async def test_once_offered_the_finish_stays_on_its_key_asks_first_and_can_be_taken_back():
    async with playing(AIMLESS.replace("d8-e9", "")) as player:
        await player.type("y")
        assert "finish" not in player.text
        await player.type("d8e9g7h6")
        assert ("y finish" in player.text, "No end in sight" in player.text) == (True, False)
        await player.press("y", "enter")
        assert player.session.game.rules.limit is None
        await player.type("yy")
        assert (player.session.game.rules.limit, "y finish" in player.text) == (20, False)
        await player.type("u")
        assert (player.session.game.rules.limit, player.session.game.turn_count) == (None, 21)


@pytest.mark.parametrize("way_there", ["", "l", "n"])
async def test_new_terms_can_be_set_after_a_game_in_its_review_and_until_the_next_begins(way_there):
    async with playing("g3-f4", names=("Ala", "Ola")) as player:
        await player.type(f"o2y{way_there}z")
        title = "The terms of this game" if way_there == "n" else "Ala picks the next pattern"
        assert title in player.text
        await player.press("right", "enter", "z", "enter", "n")
        record = player.session.record
        assert (record.white, str(record.game.rules.pattern)) == ("Ola", "ring")
        await player.type("g3f4z")
        assert "A rematch follows the end" in player.text


@pytest.mark.parametrize("size", [(80, 24), (50, 24)])
async def test_a_finished_game_gives_its_result_and_each_key_once(size):
    async with playing("g3-f4 c7-d6 f4-e5", size, ("Ala", "Ola"), limit=2) as player:
        await player.type("a7b6")
        await player.see("Ala ★ 1")
        shown = player.text.lower()
        assert [shown.count(it) for it in ("wins", "points", "review", "ola ★ 0")] == [1] * 4


async def test_a_long_name_gives_way_to_the_rest_of_its_card():
    session = new_session(game_of(), "Aleksandra Kowalska", "Ola", clock=TimeControl(10, 5))
    async with running(session) as player:
        assert "… to move" in player.text


@pytest.mark.parametrize(("side", "steps"), [(Side.WHITE, "g3f4h3g4"), (Side.BLACK, "c7d6a7b6")])
async def test_free_steps_are_listed_in_their_sides_column(side, steps):
    async with running(new_session(game_of(), head_start=HeadStart(side, 2))) as player:
        await player.type(f"{steps}g1f2c9d8")
        x, y = player.find("g1-f2" if side is Side.WHITE else "c9-d8")
        assert player.find(f"{steps[:2]}-{steps[2:4]}") == (x, y - 2)


async def test_in_a_narrow_window_a_sentence_is_not_cut_for_the_moves_left():
    async with playing("g3-f4 c7-d6", (50, 24), limit=3) as player:
        assert "on a diagonal." in player.text
