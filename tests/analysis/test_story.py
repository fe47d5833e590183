"""The graph, the marks and the summary tell one story."""

from itertools import pairwise

import pytest

from benchmarks.review import whole_game
from krgle.analysis.faults import Fault, Finding
from krgle.analysis.review import LEAST_LOSS_FOR, Grade, chances_for, review
from krgle.analysis.story import Story, chances_through
from krgle.rules import Kind, Side
from tests.games import game_of
from tests.saves import sample
from tests.verdicts import lost_by_white, verdict_of


def story_of(game):
    return Story.of(game, review(game))


def indices(story):
    return [it.index for it in story.turning_points]


@pytest.mark.parametrize(
    "job", [(Kind.QUICK, 1), (Kind.QUICK, 2), (Kind.QUICK, 6), (Kind.CLASSIC, 7)]
)
def test_the_graph_the_marks_and_the_summary_agree(shallow, job):
    game = whole_game(job)
    story, loser = story_of(game), game.outcome.winner.opponent
    assert all(first.after == second.before for first, second in pairwise(story.verdicts))
    for it in story.verdicts:
        fall = chances_for(it.side, it.before) - chances_for(it.side, it.after)
        assert -1e-9 <= it.loss <= fall + 1e-9
        # No cliff is left to nobody.
        assert fall - it.loss <= 0.25
        if it.mark:
            assert it.finding.winner or it.loss >= LEAST_LOSS_FOR[it.mark]
            assert it.has_reason or it == story.deciding
    assert sorted(story.turning_points) == [it for it in story.verdicts if it.mark]
    losers = [chances_for(loser, it) for it in chances_through(story.verdicts).values()]
    assert losers[story.decline.start] >= 0.42 > max(losers[story.decline.start + 1 :])
    assert max(losers[story.decline.stop :]) <= 0.2
    assert not story.deciding or (story.deciding.side, story.deciding.index in story.decline) == (
        loser,
        True,
    )


def test_what_the_count_shows_is_carried_back():
    story = story_of(sample("cliff"))
    before_move_27, winners_25th = story.verdicts[52].before, story.verdicts[49]
    assert (before_move_27 < 0.05, winners_25th.mark, bool(story.decline)) == (True, None, True)


def test_the_turn_that_decided_a_quiet_game_has_a_reason():
    deciding = story_of(sample("no-why")).deciding
    assert (deciding.index, deciding.finding.differs_in_points) == (51, True)


def test_the_three_worst_turns_are_marked_in_order_and_no_others():
    losses = {0: 0.14, 1: 0.09, 2: 0.2, 3: 0.1, 4: 0.4, 5: 0, 6: 0.3}
    story = Story.of(game_of(), [verdict_of(index, loss=loss) for index, loss in losses.items()])
    assert indices(story) == [it.index for it in story.verdicts if it.mark] == [2, 4, 6]


def test_the_first_turning_point_is_the_one_that_the_loser_never_recovered_from():
    assert indices(Story.of(*lost_by_white([50, 10, 55, 30, 30, 12, 12]))) == [2, 0, 1, 4]


def test_a_mark_with_no_reason_is_kept_only_if_it_decided_the_game():
    game, verdicts = lost_by_white([50, 10, 55, 15, 15])
    assert indices(
        Story.of(game, [it._replace(finding=Finding(Fault.WEAKER)) for it in verdicts])
    ) == [2]


@pytest.mark.parametrize(("lowest", "deciding"), [(12, 0), (2, 2)])
def test_a_mistake_with_no_reason_counts_half_towards_deciding_the_game(lowest, deciding):
    game, verdicts = lost_by_white([55, 38, 38, lowest, lowest])
    verdicts[2] = verdicts[2]._replace(finding=Finding(Fault.WEAKER))
    assert Story.of(game, verdicts).deciding.index == deciding


def test_the_turn_that_allowed_the_win_is_a_turning_point_however_little_it_lost():
    game, verdicts = lost_by_white([50, 30, 50, 30, 50, 5, 5, 0])
    finding = Finding(Fault.ALLOWS_WIN, winner=Side.BLACK)
    verdicts[6] = verdict_of(6, 0.05, 0, 0.1)._replace(finding=finding, mark=Grade.SLIP, loss=0.05)
    assert 6 in indices(Story.of(game, verdicts))


def test_the_tour_asks_no_two_questions_with_the_same_answer():
    verdicts = [verdict_of(index, loss=0.2 + index / 100) for index in (0, 2, 4)]
    verdicts[2] = verdicts[2]._replace(better=verdicts[0].better)
    assert indices(Story.of(game_of(), verdicts)) == [2, 4]


def test_a_turn_is_not_blamed_for_chances_that_then_vanish_with_no_mistake():
    game, verdicts = lost_by_white([20, 20, 45, 25, 25])
    verdicts[2] = verdict_of(2, 0.45, 0.25)
    story = Story.of(game, verdicts)
    assert (indices(story), story.decline) == ([], range(2, 3))


@pytest.mark.parametrize("name", ["called-finish", "already-lost"])
def test_a_turn_that_cost_nothing_is_never_blamed(shallow, name):
    assert all(point.loss >= 0.1 for point in story_of(sample(name)).turning_points)
