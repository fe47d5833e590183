import threading

from krgle.analysis.hints import Hint, Motive
from krgle.opponent.levels import Computer, Level
from krgle.play.scene import Mark
from krgle.rules import Side, Turn
from krgle.rules.squares import parse_square
from tests.games import DIAGONAL_IN_ONE, WHOLE_GAME, squares
from tests.saves import store_results
from tests.tui.player import playing, running

BEGINNER = Computer(Side.BLACK, Level.BEGINNER)


async def test_the_computer_replies_and_undo_takes_back_both_turns():
    async with playing(computer=BEGINNER) as player:
        await player.type("g3f4")
        await player.see("White to move")
        assert len(player.turns.split()) == 2
        await player.type("u")
        assert player.turns == ""


async def test_undo_and_leaving_stop_a_search_and_drop_its_answer(monkeypatch):
    started, stopped = threading.Semaphore(0), threading.Semaphore(0)

    def endless_search(game, level, stop):
        started.release()
        if stop.wait(20):
            stopped.release()
        return next(game.legal_turns())

    monkeypatch.setattr("krgle.play.controllers.game.choose_turn", endless_search)
    async with playing(computer=BEGINNER) as player:
        session = player.session
        for key in "um":
            await player.type("g3f4")
            while not started.acquire(blocking=False):
                await player.pilot.pause(0.01)
            assert "Beginner to move" in player.text
            assert player.scene.moved == squares("f4")
            await player.type(key)
            await player.see("White to move" if key == "u" else "Opponent")
            assert stopped.acquire(timeout=20)
        assert list(map(str, session.game.turns)) == ["g3-f4"]


async def test_the_reply_does_not_sweep_away_the_saving_warning(home):
    home.write_text("a file where the folder should be")
    async with playing(computer=BEGINNER) as player:
        await player.type("g3f4")
        await player.see("Beginner steps")
        assert "The game is not saved" in player.text


async def test_the_computer_is_offered_a_draw_in_its_own_terms_and_cannot_be_made_to_resign():
    async with playing(computer=BEGINNER) as player:
        await player.type("o")
        assert "Beginner resigns" not in player.text
        await player.type("34")
        assert "The computer accepts a draw." in player.dialog


async def test_a_quick_player_does_not_wait_for_the_computers_pause(monkeypatch):
    monkeypatch.setattr("krgle.play.controllers.game.PAUSE_SECONDS", 600)
    async with playing(computer=BEGINNER, animations="full") as player:
        await player.type("g3f4")
        while "from h2" not in player.text:
            await player.type("h2")
        assert len(player.turns.split()) == 2


async def test_a_hint_is_marked_and_explained():
    async with playing(pattern="diagonal", start=DIAGONAL_IN_ONE) as player:
        await player.type("d4t")
        await player.see("Hint: g7-f6 wins the game.")
        assert (player.marked(Mark.SUGGESTED), player.turns) == (squares("g7 f6"), "")


async def test_the_menu_shows_the_score_against_the_level_that_is_chosen():
    store_results("black casual 0-1", "black beginner 1-0", "white beginner 0-1")
    async with running() as player:
        await player.press("down", "down", "right")
        await player.see("Against Beginner: 2 won, 0 drawn, 0 lost. Two wins")
        await player.press("right")
        await player.see("Against Casual: 0 won, 0 drawn, 1 lost.")
        await player.press("left", "left")
        await player.wait_for_work()
        assert "Against" not in player.text


async def test_a_second_win_running_offers_the_next_level_until_it_is_undone():
    store_results("black beginner 1-0")
    *turns, last = WHOLE_GAME.split()
    setup = {"pattern": "diagonal", "blanks": "lenient", "computer": BEGINNER}
    async with playing(" ".join(turns), **setup) as player:
        await player.type(last.replace("-", ""))
        await player.see("Against Beginner: 2 won, 0 drawn, 0 lost. Two wins running: try Casual.")
        await player.type("ux")
        assert player.session.record.computer == BEGINNER
        await player.type("r")
        await player.see("Next level, sides swapped")
        await player.type("x")
        assert player.session.record.computer == Computer(Side.WHITE, Level.CASUAL)
        await player.wait_for_work()
        assert "★" not in player.text


async def test_a_hints_plan_is_drawn_step_by_step(monkeypatch):
    route = tuple(map(parse_square, ["e5", "d6"]))
    hint = Hint(Turn.read("g3-f4"), Motive.WAITS, route=route)
    monkeypatch.setattr("krgle.play.controllers.game.suggest", lambda game, stop: hint)
    async with playing() as player:
        await player.type("t")
        await player.see("Hint: g3-f4")
        assert player.marked(Mark.SUGGESTED) == squares("g3 f4")
        for number, name in [("2", "e5"), ("3", "d6")]:
            x, y = player.place_of(name)
            assert player.lines[y][x + 1] == number
