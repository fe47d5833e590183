from krgle.play.lessons.syllabus import load_lessons
from krgle.rules.squares import name_of
from tests.lessons import solution
from tests.tui.player import picks_of, running


async def test_a_miss_says_why_and_the_next_pick_retries():
    async with running() as player:
        await player.type("lg3h4")
        assert "h4 is outside the centre" in player.text
        await player.type("g3f4")
        assert "That is a whole turn." in player.text


async def test_the_lessons_lead_into_a_game():
    async with running(lambda app: app.action_learn()) as player:
        for lesson in load_lessons():
            for task in lesson.tasks:
                assert task.ask in player.text
                await player.type("".join(map(name_of, picks_of(solution(task)))))
                assert task.praise in player.text
                await player.press("enter")
        assert "Black: computer, beginner" in player.text
