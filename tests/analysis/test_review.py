from dataclasses import replace
from threading import Event

import pytest

from benchmarks.speed.games import long_game
from krgle import Game, Pattern, Rules
from krgle.analysis.chances import Finish, Outlook, chances_of
from krgle.analysis.exhaustive_proof import ExhaustiveProver
from krgle.analysis.faults import Fault, Finding
from krgle.analysis.guided_proof import is_lost
from krgle.analysis.review import (
    Grade,
    _marked_once,
    assess,
    chances_through,
    concluded,
    deciding_turn,
    judge,
    review,
    turning_points,
)
from krgle.analysis.scoring import Analysis
from krgle.opponent import choose_turn
from krgle.opponent.search import Budget, NodeBudget, SearchResult
from krgle.rules import PASS, IllegalTurnError, Kind, Side, Turn
from tests.games import (
    DIAGONAL_IN_ONE,
    WHITE_STUCK,
    game_of,
    random_game,
    tense_game,
    won_game,
)
from tests.opponent.positions import after, can_win_at_once, wins_in_two
from tests.saves import sample
from tests.verdicts import lost_by_white, verdict_of

QUICK = Kind.QUICK.rules(Pattern.parse("cross"))


def test_a_review_repeats_and_agrees_with_judge(shallow):
    game = Game(won_game().rules, won_game().positions[15])
    for turn in won_game().turns[15:]:
        game.play(turn)
    verdicts = list(review(game))
    assert verdicts == list(review(game))
    judged = [judge(game.copy(at), turn) for at, turn in enumerate(game.turns)]
    assert [it._replace(before=0) for it in verdicts] == [it._replace(before=0) for it in judged]
    assert chances_through(verdicts)[1:-1] == [it.before for it in verdicts[1:]]
    assert verdicts[-1].after == 1
    assert (verdicts[0].side, game.position) == (Side.BLACK, won_game().position)


def test_a_review_is_of_the_game_as_it_was_when_asked_for(shallow):
    game = game_of("g3-f4")
    verdicts = review(game)
    game.play("c7-d6")
    assert len(list(verdicts)) == 1


@pytest.mark.parametrize("called_at", [0, 3])
def test_the_rules_change_where_the_finish_was_called(shallow, called_at):
    game = random_game(Rules(Pattern.parse("cross")), 1, called_at)
    game.call_finish()
    while not game.outcome:
        game.play(choose_turn(game, "beginner", seed=0))
    verdicts = list(review(game))
    assert verdicts[:5] == [judge(game.copy(at), game.turns[at]) for at in range(5)]
    assert verdicts[-1].after == assess(game).chances


def test_a_declared_ending_is_exact_but_is_no_fault_of_the_last_turn():
    game = game_of("g3-f4")
    game.resign(Side.WHITE)
    assert assess(game) == (0, None, None)
    assert 0.3 < next(review(game)).after < 0.8
    with pytest.raises(IllegalTurnError):
        judge(game, PASS)


def test_a_pass_is_never_marked(shallow):
    game = game_of(start=WHITE_STUCK, limit=5)
    assert assess(game).best == PASS
    assert judge(game, PASS).loss == 0


def test_a_forced_win_is_claimed_only_when_proved(shallow):
    assert assess(game_of(pattern="diagonal", start=DIAGONAL_IN_ONE)).forced_for is Side.WHITE
    claims = set()
    for game in map(tense_game, range(12)):
        chances, best, winner = assess(game)
        assert (chances in (0, 1)) == bool(winner) or after(game, best).outcome
        claims.add(winner and winner is game.position.to_move)
        if winner and game.turns_left in (1, 2):
            assert (winner is game.position.to_move) == wins_in_two(game, best)
    assert claims == {True, False, None}


def test_a_position_is_lost_only_if_every_turn_loses():
    def loses(game, turn):
        then = after(game, turn)
        rival = game.position.to_move.opponent
        return then.outcome.winner is rival if then.outcome else can_win_at_once(then)

    proved = [game for game in map(tense_game, range(16)) if is_lost(game, 1, NodeBudget(200))]
    assert proved
    assert all(loses(game, turn) for game in proved for turn in game.legal_turns())
    assert not is_lost(proved[0], 1, NodeBudget(0))


def test_with_no_limit_the_chances_are_those_of_a_finish_and_calling_it_makes_no_jump(shallow):
    game = sample("classic-count").copy(20)
    before = list(review(game))[-1].after
    game.call_finish()
    assert before == assess(game).chances < 0.2


def test_a_game_too_long_for_a_limit_is_still_judged(shallow):
    game = long_game(1990)
    assert 0 < assess(game).chances < 1


@pytest.mark.parametrize("turns_left", [3, 4, 5, 6])
def test_near_a_count_the_proved_winner_is_favoured(shallow, turns_left):
    winners = set()
    for seed in range(4):
        start = random_game(QUICK, seed, 30).position
        game = random_game(replace(QUICK, limit=3), seed, 6 - turns_left, start)
        for side in Side:
            if ExhaustiveProver(game.copy(), side, Budget()).wins_within(turns_left):
                assert abs(assess(game).chances - (side is Side.WHITE)) < 0.011
                winners.add(side)
    assert winners


@pytest.mark.parametrize("finish", Finish)
def test_chances_rise_with_the_score_whatever_is_left(finish):
    for turns_left in [1, 9, 20, 45, 1998]:
        outlook = Outlook(finish, turns_left, 0)
        chances = [chances_of(outlook, SearchResult(PASS, it, 6)) for it in range(-9000, 9001, 500)]
        assert chances == sorted(chances)
        assert 0 < chances[0] < 0.5 < chances[-1] < 1


def test_both_turns_are_scored_at_one_depth():
    game = Game(QUICK)
    *_, (best, played, _nodes) = Analysis(game).comparisons(game.parse_turn("h3-i4"), 2_000)
    assert best.depth == played.depth > 4
    assert best.score > played.score


def test_stop_ends_a_review_without_a_half_made_verdict(shallow):
    stop = Event()
    verdicts = review(won_game(), stop)
    next(verdicts)
    stop.set()
    assert list(verdicts) == []
    assert assess(Game(QUICK), stop).best
    assert judge(Game(QUICK), Game(QUICK).parse_turn("h3-i4"), stop)


def test_turning_points_are_the_three_worst_of_each_side_in_order():
    losses = {0: 0.14, 1: 0.09, 2: 0.2, 3: 0.1, 4: 0.4, 6: 0.3}
    verdicts = [verdict_of(index, loss=loss) for index, loss in losses.items()]
    assert [it.index for it in turning_points(game_of(), verdicts)] == [2, 3, 4, 6]


def test_the_first_turning_point_is_the_one_that_the_loser_never_recovered_from():
    game, verdicts = lost_by_white([50, 10, 55, 30, 25, 5, 5])
    assert [it.index for it in turning_points(game, verdicts)] == [2, 0, 1, 4]


def test_the_turn_that_allowed_the_win_is_a_turning_point_however_little_it_lost():
    game, verdicts = lost_by_white([50, 5, 5, 4, 4, 0])
    verdicts[4] = verdicts[4]._replace(
        finding=Finding(Fault.ALLOWS_WIN, winner=Side.BLACK), mark=Grade.SLIP
    )
    assert [it.index for it in turning_points(game, verdicts)] == [0, 4]


@pytest.mark.parametrize(("answer", "marks"), [("a7-b6", ["?", None]), ("b4-c3", ["?", "?"])])
def test_a_repeated_mistake_is_marked_again_only_when_it_is_punished(answer, marks):
    first = verdict_of(0, loss=0.1)
    first = first._replace(finding=Finding(Fault.ALLOWS_CAPTURE, Turn.read("b4-c3")))
    turns = [first.played, Turn.read("c7-d6"), first.played, Turn.read(answer)]
    assert [it.mark for it in _marked_once(iter([first, first._replace(index=2)]), turns)] == marks


def test_the_tour_asks_no_two_questions_with_the_same_answer():
    verdicts = [verdict_of(index, loss=0.2 + index / 100) for index in (0, 2, 4)]
    verdicts[2] = verdicts[2]._replace(better=verdicts[0].better)
    assert [it.index for it in turning_points(game_of(), verdicts)] == [2, 4]


def test_the_deciding_turn_is_marked_even_if_it_repeats_a_mistake():
    game, verdicts = lost_by_white([50, 30, 55, 15, 15])
    verdicts[2] = verdicts[2]._replace(mark=None)
    assert [it.mark for it in concluded(game, verdicts)] == ["??", "??", "??", None]


@pytest.mark.parametrize("name", ["called-finish", "already-lost"])
def test_a_turn_that_cost_nothing_is_never_blamed(shallow, name):
    game = sample(name)
    verdicts = list(review(game))
    assert deciding_turn(game, verdicts) is None
    assert all(point.loss >= 0.1 for point in turning_points(game, verdicts))
