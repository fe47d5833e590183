from dataclasses import replace
from threading import Event

import pytest

from benchmarks.speed.games import long_game
from krgle import Game, Pattern, Rules
from krgle.analysis.chances import CountKind, Outlook, chances_of
from krgle.analysis.exhaustive_proof import ExhaustiveProver
from krgle.analysis.guided_proof import is_lost
from krgle.analysis.review import FirstLook, TryResult, Verdict, assess, judge_second_try, review
from krgle.analysis.scoring import Analysis
from krgle.opponent import choose_turn
from krgle.opponent.search import Budget, NodeBudget, SearchResult
from krgle.rules import PASS, PUBLISHED, Kind, Side, Turn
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

QUICK = Kind.QUICK.rules(Pattern.parse("cross"))


def test_a_review_repeats_and_begins_with_the_last_turn(shallow):
    game = Game(won_game().rules, won_game().positions[15])
    for turn in won_game().turns[15:]:
        game.play(turn)
    verdicts = list(review(game))
    assert verdicts == list(review(game))
    assert [it.played for it in verdicts] == game.turns[::-1]
    assert (verdicts[0].after, verdicts[-1].side) == (1, Side.BLACK)
    assert game.position == won_game().position


@pytest.mark.parametrize("kind", Kind)
@pytest.mark.parametrize("pattern", PUBLISHED, ids=str)
def test_the_usual_start_reads_as_close_to_even(kind, pattern):
    game = Game(kind.rules(pattern))
    game.play("g3-f4")
    (verdict,) = review(game)
    assert 0.45 < verdict.after <= verdict.before < 0.6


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
    assert verdicts[0].after == assess(game).chances
    assert [it.after for it in verdicts[:2]] == pytest.approx([verdicts[0].after] * 2, abs=0.011)


def test_a_declared_ending_is_exact_but_is_no_fault_of_the_last_turn():
    game = game_of("g3-f4")
    game.resign(Side.WHITE)
    assert assess(game) == (0, None, None)
    assert 0.3 < next(review(game)).after < 0.8


def test_a_pass_is_never_marked(shallow):
    game = game_of(start=WHITE_STUCK, limit=5)
    assert assess(game).best == PASS
    assert FirstLook(game).judge(PASS).loss == 0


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


def test_late_in_a_game_with_no_limit_calling_the_finish_makes_no_jump(shallow):
    game = sample("long-game").copy(50)
    before = next(review(game)).after
    game.call_finish()
    assert before == assess(game).chances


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


@pytest.mark.parametrize("finish", CountKind)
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
    assert FirstLook(Game(QUICK), stop).judge(Game(QUICK).parse_turn("h3-i4"))


@pytest.mark.parametrize(
    ("turn", "results"),
    [
        ("d3-c2", [TryResult.SAME_TURN]),
        ("g3-h4", [TryResult.BETTER]),
        ("i2-h3", [TryResult.NO_BETTER, TryResult.FAULTY]),
    ],
)
def test_a_second_try_is_searched_as_deeply_as_the_turn_that_was_played(turn, results):
    game = sample("second-try").copy(40)
    first = Verdict(40, Side.WHITE, Turn.read("d3-c2"), 0.96, 0.79, better=Turn.read("g3-h4"))
    assert judge_second_try(game, Turn.read(turn), first).result in results
