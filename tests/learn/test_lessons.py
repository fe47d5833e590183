import pytest

from krgle.learn.lessons import Course, load_lessons
from krgle.play.settings import Settings
from krgle.text.language import _, use_language
from tests.lessons import attempt, responses, solution

TASKS = [task for lesson in load_lessons() for task in lesson.tasks]


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.ask[:30])
@pytest.mark.parametrize("language", ["en", "pl"])
def test_every_task_can_be_solved_and_failed_and_its_words_fit_a_line(task, language):
    use_language(language)
    tries = responses(task).values()
    assert {response.is_solved for response in tries} == {True, False}
    assert all(response.is_solved != bool(response.miss) for response in tries)
    assert max(map(len, [_(task.ask), _(task.praise)])) < 79
    assert all(len(response.miss) < 79 for response in tries if not response.line)


def test_any_turn_that_meets_the_goal_counts():
    banish = next(task for task in TASKS if task.goal == "banish")
    solved = {str(turn) for turn, it in responses(banish).items() if it.is_solved}
    assert {"f7-e6xd5@a2", "f7-e6xd5@h9", "f7-e6xd5@i4"} <= solved
    assert "f7-e6xd5@b3" not in solved


def test_progress_is_remembered_and_the_course_ends():
    course = Course(Settings.load())
    while not course.is_finished:
        if course.response.is_solved:
            course.advance()
        assert Course(Settings.load()).lesson_index == course.lesson_index
        attempt(course, solution(course.task))
    assert Settings.load().lessons_done == [lesson.id for lesson in course.lessons]


def solve_lesson(course):
    for _task in course.lesson.tasks:
        if course.response.is_solved:
            course.advance()
        course.play(course.task.solution(course.game))
        course.accept(course.task.respond(course.game))


def test_the_course_is_finished_only_once_every_lesson_is_done():
    settings = Settings(lessons_done=[lesson.id for lesson in load_lessons()[2:-1]])
    course, finished = Course(settings), []
    course.skip(-1)
    for _lesson in range(3):
        assert "✓" not in course.heading.place
        solve_lesson(course)
        assert "✓" in course.heading.place
        finished.append((course.lesson_index, course.is_finished))
        course.advance()
    assert finished == [(8, False), (0, False), (1, True)]
    solve_lesson(course)
    assert not course.is_finished
