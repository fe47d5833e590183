from dataclasses import replace
from random import Random
from threading import Event

import pytest

from krgle import Game, Pattern, Rules
from krgle.analysis import faults, scoring
from krgle.analysis.chances import Finish, Outlook, chances_of
from krgle.analysis.guided_proof import is_lost
from krgle.analysis.review import Fault, Grade, Verdict, assess, judge, review, turning_points
from krgle.analysis.scoring import Analysis
from krgle.opponent import choose_turn
from krgle.opponent.search import NodeBudget, SearchResult
from krgle.rules import PASS, IllegalTurnError, Kind, Side
from krgle.rules.threats import capturable
from tests.games import (
    DIAGONAL_IN_ONE,
    ONE_CAPTIVE,
    WHITE_STUCK,
    game_of,
    random_game,
    random_turn,
    tense_game,
    won_game,
)
from tests.opponent.positions import after, arranged, can_win_at_once, winner_after, wins_in_two

QUICK = Kind.QUICK.rules(Pattern.parse("cross"))
DECISIVE = list(Fault)[:5]


@pytest.fixture
def shallow(monkeypatch):
    """What is claimed must be true however little was searched, so most tests search little."""
    monkeypatch.setattr(scoring, "NODES_TO_BEGIN_A_DEPTH", 40)
    monkeypatch.setattr(scoring, "MOST_NODES", 300)
    monkeypatch.setattr(faults, "NODES_FOR_A_PROOF", 1000)


def check_fault(game, verdict):
    side, played, better, reply = verdict.side, verdict.played, verdict.better, verdict.reply
    then, instead = after(game, played), after(game, better)
    ours, theirs = game.rules.needed[side], game.rules.needed[side.opponent]
    squares = verdict.squares

    def gain(start, end, who):
        return game.rules.points(end.position, who) - game.rules.points(start.position, who)

    match verdict.fault:
        case Fault.LOSES_AT_ONCE:
            assert then.outcome.winner is side.opponent
            assert winner_after(game, better) is not side.opponent
        case Fault.MISSES_WIN:
            assert instead.outcome.winner is side
            assert winner_after(game, played) is not side
        case Fault.ALLOWS_WIN:
            assert winner_after(then, reply) is side.opponent
            assert not can_win_at_once(instead)
        case Fault.THROWS_FORCED_WIN:
            assert verdict.turns > 2 or wins_in_two(game, better)
            assert not wins_in_two(game, played)
        case Fault.ALLOWS_FORCED_WIN:
            assert verdict.turns > 2 or wins_in_two(then, reply)
        case Fault.ALLOWS_CAPTURE:
            assert after(then, reply)
            assert squares == reply.captives != 0
            assert instead.outcome or squares & ~capturable(game.rules, instead.position)
        case Fault.MISSES_CAPTURE:
            assert squares == better.captives != 0
            assert not played.captives
        case Fault.POOR_PLACEMENT:
            assert played[:3] == better[:3]
        case Fault.GIVES_UP_SQUARE:
            assert squares == ours & 1 << played.origin
            assert gain(game, then, side) < 0 <= gain(game, instead, side)
        case Fault.ALLOWS_SQUARE:
            assert squares == theirs & 1 << reply.target
            assert gain(then, after(then, reply), side.opponent) == 1
        case Fault.MISSES_SQUARE:
            assert squares == ours & 1 << better.target
            assert gain(game, then, side) <= 0 < gain(game, instead, side)


def careless_turns():
    for seed in (12, 16, 17, 20, 22, 26, 30, 31, 50, 54, 60, 84, 90, 120):
        game = tense_game(seed)
        yield game, random_turn(game, Random(seed))
    game, chance = Game(replace(QUICK, limit=16)), Random(0)
    while not game.outcome:
        yield game, random_turn(game, chance)
        game.play(choose_turn(game, "casual", seed=0))
    game = game_of(start=ONE_CAPTIVE, limit=8, ties="lead")
    yield game, game.parse_turn("g3-f4@d4")
    game = arranged("g3 d6", "e5 a7 c9 e9", "cross", limit=8, ties="lead")
    yield game, game.parse_turn("h3-i4")
    game = game_of(pattern="diagonal", start=DIAGONAL_IN_ONE)
    yield game, game.parse_turn("e5-f4")


def test_every_fault_is_true_by_the_rules(shallow):
    seen = set()
    for game, turn in careless_turns():
        verdict = judge(game, turn)
        assert bool(verdict.mark) == bool(verdict.fault) == bool(verdict.better)
        if verdict.fault in DECISIVE:
            assert verdict.mark == "??"
        else:
            steps_of_five = min(3, int(verdict.loss * 20))
            assert verdict.mark == [None, "?!", "?", "??"][steps_of_five]
        if verdict.mark:
            assert verdict.better != turn
            fall = verdict.before - verdict.after
            assert (fall if verdict.side is Side.WHITE else -fall) >= verdict.loss - 1e-9
            check_fault(game, verdict)
            seen.add(verdict.fault)
    assert seen == set(Fault)


def test_a_review_repeats_and_agrees_with_judge(shallow):
    game = Game(won_game().rules, won_game().positions[15])
    for turn in won_game().turns[15:]:
        game.play(turn)
    verdicts = list(review(game))
    assert verdicts == list(review(game))
    assert verdicts == [judge(game.copy(at), turn) for at, turn in enumerate(game.turns)]
    assert [it.after for it in verdicts[:-1]] == pytest.approx([it.before for it in verdicts[1:]])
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
    assert next(review(game)).after == pytest.approx(0.5, abs=0.02)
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


def test_classic_stays_level_after_an_ordinary_opening():
    for verdict in review(game_of("g3-f4 c7-d6 h3-g4 b7-c6")):
        assert verdict.after == pytest.approx(0.5, abs=0.01)
        assert not verdict.mark


@pytest.mark.parametrize("finish", Finish)
def test_chances_rise_with_the_score_whatever_is_left(finish):
    for turns_left in [None] if finish is Finish.NOTHING else [1, 9, 20, 45, 1998]:
        outlook = Outlook(finish, turns_left, 0)
        chances = [chances_of(outlook, SearchResult(PASS, it, 6)) for it in range(-9000, 9001, 500)]
        assert chances == sorted(chances)
        assert 0 < chances[0] < 0.5 < chances[-1] < 1


def test_both_turns_are_scored_at_one_depth():
    game = Game(QUICK)
    best, played = Analysis(game).compare(game.parse_turn("h3-i4"))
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
    def verdict(index, loss, mark):
        return Verdict(index, list(Side)[index % 2], PASS, 0.5, 0.5, loss, Grade(mark), PASS, None)

    verdicts = [
        verdict(0, 0.14, "?"),
        verdict(1, 0.09, "?!"),
        verdict(2, 0.2, "??"),
        verdict(3, 0.1, "?"),
        verdict(4, 0.4, "??"),
        verdict(6, 0.03, "??"),
    ]
    assert [it.index for it in turning_points(verdicts)] == [2, 3, 4, 6]
