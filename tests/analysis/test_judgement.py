"""What the review makes of a search's answers. The answers are given here, so nothing searches."""

from types import SimpleNamespace

import pytest

from krgle.analysis import facts
from krgle.analysis.faults import Fault, Finding, LineEnd, _at_the_ends
from krgle.analysis.review import Grade, TryResult, Verdict, _in_hindsight, judge_second_try
from krgle.analysis.story import Story
from krgle.rules import Side, Turn
from tests.games import DIAGONAL_IN_ONE, ONE_CAPTIVE, game_of, squares, won_game
from tests.verdicts import lost_by_white, verdict_of

WHITE, BLACK = Side
PLAYED, BETTER, TRIED = map(Turn.read, ["g3-h4", "g3-f4", "h3-g4"])


def searched(had, loss=0.0, mark=None, winner=None, played=PLAYED):
    """Returns what a search says of a turn of White's."""
    finding = Finding(Fault.WEAKER, winner=winner)
    return Verdict(0, WHITE, played, had, had - loss, loss, mark, BETTER if mark else None, finding)


@pytest.fixture
def answers(monkeypatch):
    """The search's verdict on each turn. Asking about any other fails the test."""
    verdicts = {}

    def judge(turn, _kept):
        return verdicts[turn]

    look = SimpleNamespace(judge=judge, judge_if_suspect=judge)
    monkeypatch.setattr("krgle.analysis.review.FirstLook", lambda _game, _stop: look)
    return verdicts


@pytest.mark.parametrize(
    ("answer", "kept", "before", "loss", "mark"),
    [
        (searched(0.5, 0.2, Grade.BLUNDER), 0.3, 0.5, 0.2, Grade.BLUNDER),
        # The loss is no more than the chances really fell.
        (searched(0.5, 0.2, Grade.BLUNDER), 0.375, 0.5, 0.125, Grade.MISTAKE),
        (searched(0.5, 0.2, Grade.BLUNDER), 0.6, 0.6, 0, None),
        # Of a fall that nothing explains, 5 points or a quarter stay here.
        (searched(0.5), 0.47, 0.5, 0, None),
        (searched(0.5), 0.4, 0.45, 0, None),
        (searched(0.5), 0.1, 0.2, 0, None),
        (searched(0.6, 0.12, Grade.MISTAKE), 0.08, 0.3, 0.12, Grade.MISTAKE),
        (searched(0.5, 0.2), 0.3, 0.5, 0.2, None),
        # A win that was thrown away costs the whole fall, if a better turn is known.
        (searched(0.99, 0.12, Grade.MISTAKE), 0.49, 0.99, 0.5, Grade.BLUNDER),
        (searched(0.99), 0.59, 0.69, 0, None),
        (searched(1, 0.02, Grade.SLIP, WHITE), 0.98, 1, 0.02, Grade.SLIP),
        (searched(0.04, 0.03, Grade.SLIP, BLACK), 0.01, 0.04, 0.03, Grade.SLIP),
        (searched(0.07, 0.06, Grade.SLIP, BLACK), 0.01, 0.07, 0.06, Grade.BLUNDER),
    ],
)
def test_hindsight_sets_the_loss_and_the_mark(answers, answer, kept, before, loss, mark):
    answers[PLAYED] = answer
    verdict = _in_hindsight(game_of(limit=30), PLAYED, kept, None)
    assert (verdict.before, verdict.after, verdict.loss) == pytest.approx((before, kept, loss))
    assert verdict.mark is mark


@pytest.mark.parametrize(
    ("winner", "kept", "stays"), [(BLACK, 0.01, True), (BLACK, 0.3, False), (WHITE, 0.3, True)]
)
def test_a_win_for_the_opponent_is_dropped_if_what_followed_disproves_it(
    answers, winner, kept, stays
):
    answers[PLAYED] = searched(0.5, 0.49, Grade.BLUNDER, winner)
    verdict = _in_hindsight(game_of(limit=30), PLAYED, kept, None)
    assert verdict.finding.winner is (winner if stays else None)


@pytest.mark.parametrize(("kept", "mark"), [(0.98, Grade.BLUNDER), (0.99, Grade.SLIP)])
def test_with_no_limit_a_missed_win_is_a_blunder_unless_another_win_remains(answers, kept, mark):
    answers[PLAYED] = searched(1, 0.02, Grade.SLIP, WHITE)
    game = game_of(pattern="diagonal", start=DIAGONAL_IN_ONE)
    assert _in_hindsight(game, PLAYED, kept, None).mark is mark


def test_a_turn_that_keeps_a_win_is_not_searched(answers):
    assert _in_hindsight(game_of(), PLAYED, 0.99, None) == Verdict(0, WHITE, PLAYED, 0.99, 0.99)


MISTAKE = searched(0.75, 0.375, Grade.BLUNDER)
SLIP = searched(0.04, 0.03, Grade.SLIP, BLACK)


@pytest.mark.parametrize(
    ("played", "tried", "result"),
    [
        (MISTAKE, searched(0.75, 0.02), TryResult.BETTER),
        (searched(0.5, 0.06), searched(0.5, 0.02), TryResult.NO_BETTER),
        (searched(0.5, 0.06), searched(0.5, 0), TryResult.BETTER),
        # Where every turn that was looked at loses, a try loses nothing and gains nothing.
        (MISTAKE, searched(0.01), TryResult.NO_BETTER),
        (SLIP, searched(0.04), TryResult.BETTER),
        (SLIP, searched(0.04, 0.03), TryResult.NO_BETTER),
        (MISTAKE, searched(0.75, 0.125, Grade.MISTAKE), TryResult.BETTER_BUT_FAULTY),
        (MISTAKE, searched(0.75, 0.1875, Grade.MISTAKE), TryResult.FAULTY),
        (MISTAKE, searched(0.75, 0.125, Grade.BLUNDER, BLACK), TryResult.FAULTY),
    ],
)
def test_a_second_try_is_compared_with_the_turn_played(answers, played, tried, result):
    answers |= {PLAYED: played, TRIED: tried}
    assert judge_second_try(game_of(), TRIED, MISTAKE) == (tried, result)


def test_the_turn_played_and_the_better_one_need_no_comparing(answers):
    answers[BETTER] = searched(0.75, 0.375, Grade.BLUNDER)
    results = [judge_second_try(game_of(), turn, MISTAKE).result for turn in (PLAYED, BETTER)]
    assert results == [TryResult.SAME_TURN, TryResult.BETTER]


UP = "g3-f4 c7-d6"
ON_E5, BLACK_ON_E5 = f"{UP} f4-e5 a7-b6", f"{UP} h3-g4 d6-e5"
WAIT, WAIT_LONGER = "g1-f2 c9-d8", "g1-f2 c9-d8 f2-e1 d8-e9"
ROUND = "g1-f2 c9-d8 f2-g1 d8-c9"


def at_the_ends(before, line, better_line, **rules):
    game = game_of(before, **rules)
    lines = (tuple(map(Turn.read, turns.split())) for turns in (line, better_line))
    finding = _at_the_ends(game, *lines)
    return finding and (finding.fault, finding.squares)


@pytest.mark.parametrize(
    ("before", "line", "better_line", "fault", "where"),
    [
        (ON_E5, "e5-f4 c9-d8", WAIT, Fault.LOSES_GROUND, "e5"),
        (UP, "g1-f2 d6-e5", WAIT, Fault.CONCEDES_GROUND, "e5"),
        (BLACK_ON_E5, WAIT, "g1-f2 e5-d6", Fault.LEAVES_ENEMY, "e5"),
        (UP, WAIT, "f4-e5 c9-d8", Fault.MISSES_GROUND, "e5"),
        # A square that both lines hold is not what tells them apart.
        (f"{BLACK_ON_E5} g4-f5 b7-c6", "g1-f2 c6-d5", WAIT, Fault.CONCEDES_GROUND, "d5"),
        (f"{BLACK_ON_E5} g4-f5 b7-c6 g2-f3 a7-b6", WAIT, "f3-e4 c9-d8", Fault.MISSES_GROUND, "e4"),
    ],
)
def test_the_square_that_tells_two_lines_apart_is_named(before, line, better_line, fault, where):
    assert at_the_ends(before, line, better_line) == (fault, squares(where))


def test_lines_that_end_level_differ_only_if_the_lead_decides():
    lines = UP, WAIT_LONGER, "f4-e5 c9-d8 e5-f4 d8-e9"
    assert at_the_ends(*lines, ties="lead") == (Fault.LOSES_THE_TIE, 0)
    assert at_the_ends(*lines) is None


@pytest.mark.parametrize(
    ("before", "line", "better_line"),
    [
        (f"{ON_E5} h3-g4 b6-a5", WAIT, "g4-f5 c9-d8"),
        (f"{BLACK_ON_E5} h2-g3 b7-c6", "g1-f2 c6-d5", WAIT),
        (UP, f"{ROUND} {ROUND}", "f4-e5 c9-d8"),
        (ON_E5, "e5-f4 c9-d8", f"{ROUND} {ROUND}"),
    ],
    ids=["the blamed line ends ahead", "the better one behind", "a draw", "a better draw"],
)
def test_no_reason_is_given_where_it_would_mislead(before, line, better_line):
    assert at_the_ends(before, line, better_line) is None


@pytest.mark.parametrize("winner", Side)
def test_a_line_that_ends_with_the_pattern_on_level_points_is_judged_by_its_winner(
    monkeypatch, winner
):
    """The mover's win is never blamed, and the opponent's never praised."""
    level, behind, ahead = LineEnd(1, 1, 0, None), LineEnd(0, 1, -1, None), LineEnd(1, 0, 1, None)
    ends = (
        [level._replace(result=1), ahead]
        if winner is WHITE
        else [behind, level._replace(result=-1)]
    )
    monkeypatch.setattr(LineEnd, "of", lambda _game, _mover: ends.pop(0))
    assert at_the_ends(UP, WAIT, "f4-e5 c9-d8") is None


def story(percents, **changes):
    """Returns the story of a game that White lost. `at_4=...` changes the verdict with index 4."""
    game, verdicts = lost_by_white(percents)
    for name, fields in changes.items():
        index = int(name.removeprefix("at_"))
        verdicts[index] = verdicts[index]._replace(**fields)
    return Story.of(game, verdicts)


def indices(story):
    return [point.index for point in story.turning_points]


def proved(mark=Grade.SLIP, winner=BLACK):
    return {"mark": mark, "better": BETTER, "finding": Finding(Fault.WEAKER, winner=winner)}


NO_REASON = {"finding": Finding(Fault.WEAKER)}
NO_MARK = {"mark": None, "loss": 0}


@pytest.mark.parametrize(
    ("percents", "decline"),
    [
        ([50, 50, 35], None),
        ([50, 50, 34], range(1, 2)),
        ([34, 34, 10], range(0)),
        ([35, 30, 10], range(2)),
        ([50, 42, 41, 21, 20, 10], range(1, 4)),
        ([30, 38, 30, 25], range(1, 3)),
    ],
)
def test_the_decline_runs_from_about_level_to_low_for_good(percents, decline):
    assert story(percents).decline == decline


def test_only_a_marked_mistake_of_the_losers_in_the_decline_decides_a_game():
    assert story([50, 40, 40, 34], at_0={"loss": 0.1, "mark": Grade.MISTAKE}).deciding.index == 0
    assert story([50, 41, 41, 34], at_0=proved()).deciding is None
    assert story([50, 30, 30], at_0={"mark": None}).deciding is None
    assert story([45, 40, 41, 34], at_1={"mark": Grade.BLUNDER, "loss": 0.3}).deciding is None


@pytest.mark.parametrize(("had", "was_behind"), [(35, False), (34, True)])
def test_the_summary_names_the_deciding_mistake_and_no_more(had, was_behind):
    told = story([43, had, had, 10, 10, 1, 1], at_4=proved())
    assert (told.summary, told.tour) == (
        [facts.DecidingMistake(WHITE, 2, was_behind)],
        told.turning_points,
    )
    assert (indices(told), told.summary_gives_chances) == ([2, 4], False)


@pytest.mark.parametrize(
    ("percents", "moves", "turns_before"),
    [([45, 38, 38, 30], (1, 2), 0), ([45, 30], (1, 1), 0), ([50, 50, 50, 50, 45, 30], (2, 3), 2)],
)
def test_a_slide_covers_two_moves_where_it_can(percents, moves, turns_before):
    told = story(percents, **{f"at_{len(percents) - 2}": NO_MARK})
    slide = facts.Slide(WHITE, *moves, 0.45, 0.3, turns_before)
    assert (told.summary, told.tour, told.summary_gives_chances) == ([slide], [slide], True)


@pytest.mark.parametrize(
    ("changes", "shown", "is_told"),
    [
        (proved(), [2], True),
        ({**proved(), "finding": Finding(Fault.ALLOWS_CAPTURE)}, [2], False),
        ({**proved(), **NO_REASON}, [], False),
        ({**proved(), "mark": None}, [], False),
    ],
)
def test_the_turn_that_lost_for_good_is_shown_if_there_is_a_reason(changes, shown, is_told):
    told = story([9, 9, 9, 1, 1, 0], at_2=changes)
    assert indices(told) == shown
    assert told.summary[1:] == ([facts.WinAllowed(WHITE, 2)] if is_told else [])


def test_a_win_that_was_given_back_is_not_what_lost_the_game():
    assert story([9, 1, 9, 9], at_0=proved()).summary == [facts.PoorStart(WHITE)]


def test_the_turn_that_lost_for_good_takes_the_place_of_a_larger_mistake():
    told = story([30, 10, 30, 10, 30, 10, 20, 9, 9, 1, 1], at_8=proved())
    assert (indices(told)[0], len(indices(told))) == (8, 4)


def test_a_missed_win_in_one_is_shown_before_larger_mistakes():
    verdicts = [verdict_of(index, loss=0.3) for index in range(4)]
    verdicts.append(verdict_of(4, loss=0.1)._replace(finding=Finding(Fault.MISSES_WIN)))
    assert indices(Story.of(game_of(), verdicts)) == [0, 1, 4]


@pytest.mark.parametrize(("winner", "shown"), [(None, [0]), (BLACK, [0, 2])])
def test_the_turn_that_lost_for_good_repeats_the_deciding_idea_only_with_a_proof(winner, shown):
    finding = Finding(Fault.MISSES_CAPTURE, winner=winner)
    again = {"better": BETTER, "finding": finding}
    assert indices(story([50, 15, 15, 1, 1], at_0={"better": BETTER}, at_2=again)) == shown


@pytest.mark.parametrize(("second", "shown"), [("e5", [2]), ("d4", [0, 2])])
def test_one_loss_is_told_once_whatever_the_better_turns(second, shown):
    verdicts = [
        verdict_of(index, loss=0.2 + index / 100)._replace(
            finding=Finding(Fault.ALLOWS_ATTACK, squares=squares(square))
        )
        for index, square in [(0, "e5"), (2, second)]
    ]
    assert indices(Story.of(game_of(), verdicts)) == shown


def test_both_sides_can_miss_the_same_turn():
    verdicts = [verdict_of(index, loss=0.3)._replace(better=BETTER) for index in range(2)]
    assert indices(Story.of(game_of(), verdicts)) == [0, 1]


def test_a_mark_that_the_slide_takes_back_is_not_shown():
    assert indices(story([20, 20, 45, 38, 38, 30])) == []
    assert indices(story([20, 20, 45, 45, 45, 38, 38, 30])) == [1]


@pytest.mark.parametrize(("after", "shown"), [(0.42, [0]), (0.38, [])])
def test_a_mark_that_the_next_turn_takes_back_for_no_reason_is_not_shown(after, shown):
    verdicts = [verdict_of(0, 0.7, 0.5, 0.2), verdict_of(1, 0.5, 1 - after)]
    assert indices(Story.of(game_of(), verdicts)) == shown


def test_final_chances_are_told_only_where_the_board_has_not_ended_the_game():
    drawn = game_of("g3-h4 c7-b6", limit=1)
    verdicts = [verdict_of(0), verdict_of(1, 0.5, 0.6)]
    assert Story.of(drawn, verdicts).summary == Story.of(game_of(), []).summary == []
    assert Story.of(game_of("g3-h4 c7-b6"), verdicts).summary == [facts.FinalChances(0.6)]


def lost_by_black_at(game, index, **fields):
    """Returns the story of a game that Black's turn with this index took from level to lost."""
    verdicts = [verdict_of(at, *[0.5 if at < index else 0.9] * 2) for at in range(game.turn_count)]
    verdicts[index] = verdict_of(index, 0.5, 0.9, 0.4)._replace(**fields)
    return Story.of(game, verdicts)


LEAD = facts.LeadTaken(WHITE, 2, squares("e5"), facts.Gain.WINNER_STEPPED_ON)


@pytest.mark.parametrize(
    ("index", "fields", "summary"),
    [
        (3, {}, [facts.DecidingMistake(BLACK, 2, False)]),
        (3, NO_REASON, [facts.DecidingMistake(BLACK, 2, False), LEAD]),
        (5, {}, [LEAD, facts.DecidingMistake(BLACK, 3, True)]),
        (5, NO_REASON, [LEAD, facts.DecidingMistake(BLACK, 3, True)]),
    ],
)
def test_the_lead_is_told_if_it_came_first_or_nothing_else_explains_a_count(index, fields, summary):
    game = game_of(f"{ON_E5} {WAIT}", limit=3)
    assert lost_by_black_at(game, index, **fields).summary == summary


def test_the_lead_is_dated_by_its_own_move_and_not_by_a_larger_gain_in_the_next():
    start = "9/9/2w6/2bw2w2/2wwbww2/1bb1bbb2/2bww4/5b3/9 w"
    game = game_of("e3-d4 f4-e3 g5-f6xe5@i9 c4-b3", "block", start, limit=2)
    assert facts.lead_taken(game) == facts.LeadTaken(WHITE, 1, squares("d4"), LEAD.gain)


def test_a_lead_is_told_only_of_a_count_and_names_only_the_squares_that_changed():
    before = f"{BLACK_ON_E5} g4-f5 b7-c6 g2-f3 c6-d5 f3-e4 a7-b6"
    taken = facts.LeadTaken(WHITE, 6, squares("d5"), facts.Gain.LOSER_STEPPED_OFF)
    assert facts.lead_taken(game_of(f"{before} g1-f2 d5-c6", limit=6)) == taken
    counted = game_of(f"{BLACK_ON_E5} g4-f5 a7-b6 g2-f3 b6-a5 f3-e4")
    assert facts.lead_taken(counted) is facts.lead_taken(won_game()) is None
    counted.count_points()
    assert facts.lead_taken(counted) == facts.LeadTaken(WHITE, 5, squares("e4"), LEAD.gain)


@pytest.mark.parametrize(("index", "move"), [(15, 9), (13, 9), (11, None), (21, 12), (25, None)])
def test_a_capture_within_two_turns_is_what_followed_a_mistake_with_no_reason(index, move):
    sequels = lost_by_black_at(won_game(), index, **NO_REASON).sequels
    assert sequels == ({index: facts.Capture(WHITE, move, squares("e5"))} if move else {})
    assert lost_by_black_at(won_game(), index).sequels == {}


def test_only_a_capture_that_cost_a_point_is_told_of_a_game():
    games = [game_of("g3-f4@a1", pattern, ONE_CAPTIVE) for pattern in ("cross", "corners")]
    captures = [facts.first_point_captured(game, BLACK, 0) for game in games]
    assert captures == [facts.Capture(WHITE, 1, squares("e5")), None]
    assert lost_by_black_at(won_game(), 17, **NO_REASON).summary[1].move == 12


def test_after_the_deciding_turn_the_others_come_in_the_order_of_the_game():
    told = story([50, 30, 50, 10, 10, 1, 1], at_4=proved())
    assert indices(told) == [2, 0, 1, 4]


def test_a_game_given_up_before_any_turn_and_a_drawn_count_have_nothing_to_tell():
    resigned = game_of()
    resigned.resign(WHITE)
    assert Story.of(resigned, []).summary == []
    assert facts.lead_taken(game_of(WAIT, limit=1)) is None


def test_chances_are_explained_if_any_fact_gives_them():
    told = story([45, 38, 38, 1, 1], at_2={**proved(), "loss": 0.05})
    assert (len(told.summary), told.summary_gives_chances) == (2, True)
