from krgle.learn.lessons import load_lessons
from krgle.play.destination import Page
from krgle.rules.squares import name_of
from tests.lessons import solution
from tests.tui.player import picks_of, running


async def test_a_miss_says_why_and_the_next_pick_retries():
    async with running() as player:
        await player.type("lg3h4")
        await player.see("h4 is outside the centre")
        await player.type("g3f4")
        await player.see("That is a whole turn.")


async def test_keys_that_outrun_the_answer_are_not_lost():
    async with running(Page.LESSONS) as player:
        await player.press(*"g3h4g3f4", "enter")
        assert "Lesson 1, task 2 of 2" in player.text


async def test_help_lists_the_keys_of_a_lesson_and_not_those_of_a_game():
    async with running(Page.LESSONS) as player:
        await player.type("?3")
        assert "Another lesson" in player.text
        assert "Resign" not in player.text


async def test_the_lessons_lead_into_a_game():
    async with running(Page.LESSONS) as player:
        for lesson in load_lessons():
            for task in lesson.tasks:
                assert task.ask in player.text
                await player.type("".join(map(name_of, picks_of(solution(task)))))
                await player.see(task.praise)
                await player.press("enter")
        assert "Beginner" in player.text


async def test_the_help_tells_how_to_win():
    async with running() as player:
        await player.type("?4")
        await player.see("1. Keep room to move")
        assert "5. Count as the limit nears" in player.text


async def test_no_lesson_asks_to_clear_the_centre_before_that_is_taught():
    async with running(Page.LESSONS) as player:
        await player.type("g3f4")
        await player.see("That is a whole turn")
        assert "must clear" not in player.text
        await player.type("nnnnng7f6")
        await player.see("You win")
        await player.press("enter")
        assert "must clear" in player.text
