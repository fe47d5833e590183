import threading

from krgle.opponent.levels import Level
from krgle.play.computer import Computer
from krgle.rules import Side, Turn
from krgle.tui import computer_seat
from krgle.tui.drawing.playback import frames_of
from krgle.tui.drawing.scene import Mark
from tests.games import DIAGONAL_IN_ONE, TWO_CAPTIVES, game_of, squares
from tests.tui.player import playing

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

    monkeypatch.setattr(computer_seat, "choose_turn", endless_search)
    async with playing(computer=BEGINNER) as player:
        session = player.app.session
        for key in "um":
            await player.type("g3f4")
            while not started.acquire(blocking=False):
                await player.pilot.pause(0.01)
            assert "Black is thinking" in player.text
            assert player.marked(Mark.TRAIL) == squares("g3 f4")
            await player.type(key)
            await player.see("White to move" if key == "u" else "Opponent")
            assert stopped.acquire(timeout=20)
        assert list(map(str, session.game.turns)) == ["g3-f4"]


async def test_the_reply_does_not_sweep_away_the_saving_warning(home):
    home.write_text("a file where the folder should be")
    async with playing(computer=BEGINNER) as player:
        await player.type("g3f4")
        await player.see("White to move")
        assert "The game is not saved" in player.text


def test_a_capture_is_retold_as_step_capture_then_each_placement():
    frames = frames_of(game_of(start=TWO_CAPTIVES), Turn.read("g3-f4xd6,e5@a1,i9"))
    assert [frame.scene.position.black.bit_count() for frame in frames] == [9, 9, 7, 8]
    assert [Mark.AT_STAKE in frame.scene.marks.values() for frame in frames[:2]] == [False, True]


async def test_a_hint_is_marked_and_explained():
    async with playing(pattern="diagonal", start=DIAGONAL_IN_ONE) as player:
        await player.type("d4t")
        await player.see("Hint: g7-f6 wins the game.")
        assert (player.marked(Mark.HINT), player.turns) == (squares("g7 f6"), "")
