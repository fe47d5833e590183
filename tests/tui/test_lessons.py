from krgle.play.lessons.course import load_lessons
from krgle.rules.squares import name_of
from tests.lessons import solution
from tests.tui.player import picks_of, running


async def test_a_miss_says_why_and_the_next_pick_retries():
    async with running() as player:
        await player.type("lg3h4")
        assert "h4 is outside the centre" in player.text
        await player.type("g3f4")
        assert "That is a whole turn." in player.text


async def test_help_lists_the_keys_of_a_lesson_and_not_those_of_a_game():
    async with running("learn") as player:
        await player.type("?3")
        assert "The next lesson" in player.text
        assert "Resign" not in player.text


async def test_the_lessons_lead_into_a_game():
    async with running("learn") as player:
        for lesson in load_lessons():
            for task in lesson.tasks:
                assert task.ask in player.text
                await player.type("".join(map(name_of, picks_of(solution(task)))))
                assert task.praise in player.text
                await player.press("enter")
        assert "Beginner" in player.text
