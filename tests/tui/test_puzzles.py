from krgle.learn.puzzles import PuzzleKind, load_puzzles
from krgle.play.destination import Puzzles
from krgle.play.scene import Mark
from krgle.play.settings import Settings
from krgle.rules.squares import name_of
from tests.lessons import first_of, wrong_try
from tests.tui.player import picks_of, running

NUMBER, PUZZLE = first_of(PuzzleKind.WIN_IN_TWO)


def keys_for(turn):
    return "".join(map(name_of, picks_of(turn)))


async def test_a_puzzle_is_missed_then_solved_and_the_next_one_follows():
    async with running(Puzzles(NUMBER)) as player:
        assert "Win in 2 turns." in player.text
        assert ("pattern: block" in player.text, "ahead" in player.text) == (True, False)
        await player.type(keys_for(wrong_try(PUZZLE)))
        await player.see("Press Enter to try again.")
        assert " answers " in player.text
        await player.type(keys_for(PUZZLE.turns[0]))
        await player.see(f"{PUZZLE.turns[1]}. Win in 1 turn.")
        await player.type(keys_for(PUZZLE.turns[2]))
        await player.see("Solved!")
        assert Settings.load().puzzles_solved == [PUZZLE.id]
        await player.press("enter")
        assert f"Puzzle {NUMBER}," not in player.text
        assert "Solved: 1 of" in player.text
        assert player.session is None


async def test_the_reply_comes_after_a_pause_that_a_key_cuts_short(monkeypatch):
    monkeypatch.setattr("krgle.play.controllers.tasks.SECONDS_A_TURN", 3600)
    async with running(Puzzles(NUMBER), animations="full") as player:
        await player.type(keys_for(PUZZLE.turns[0]))
        assert player.scene.turn == PUZZLE.turns[0]
        await player.type(keys_for(PUZZLE.turns[2]))
        await player.see("Solved!")


async def test_the_menu_opens_the_first_puzzle_and_hints_give_the_stone_then_the_turn():
    async with running() as player:
        await player.type("zt")
        assert "Puzzle 1, easy" in player.text
        turn = player.app.screen.series.task.turns[0]
        assert player.marked(Mark.SUGGESTED) == 1 << turn.origin
        assert str(turn) not in player.text
        await player.type("t")
        assert f"Hint: play {turn}." in player.text


async def test_a_defence_shows_the_pattern_that_is_to_be_stopped():
    number, puzzle = next(
        (number, it)
        for number, it in enumerate(load_puzzles(), 1)
        if it.kind is PuzzleKind.DEFEND and it.rules.pattern.name == "angle"
    )
    attacker = puzzle.start.to_move.opponent
    async with running(Puzzles(number)) as player:
        assert player.scene.needed == puzzle.rules.needed
        assert f"{attacker.title()} wins by filling" in player.text


async def test_a_last_move_is_told_as_a_count():
    async with running(Puzzles(first_of(PuzzleKind.LEAD)[0])) as player:
        assert "1 turn each, you first." in player.text
        assert "Fill the bright squares" in player.text
