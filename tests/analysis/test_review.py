from dataclasses import replace
from functools import reduce
from itertools import permutations
from random import Random
from threading import Event

import pytest

from krgle import Game, Pattern, Rules
from krgle.analysis.chances import Finish, Outlook, chances_of
from krgle.analysis.faults import PROVED
from krgle.analysis.guided_proof import is_lost
from krgle.analysis.review import Fault, _marked_once, assess, judge, review, turning_points
from krgle.analysis.scoring import Analysis
from krgle.opponent import choose_turn
from krgle.opponent.search import NodeBudget, SearchResult
from krgle.rules import PASS, PUBLISHED, IllegalTurnError, Kind, Side, Turn
from krgle.rules.squares import DARK, LIGHT, NEIGHBOURS, distance, squares_in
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
from tests.verdicts import lost_by_white, verdict_of

QUICK = Kind.QUICK.rules(Pattern.parse("cross"))


def check_proved_fault(game, verdict):
    side, played, better, reply = verdict.side, verdict.played, verdict.better, verdict.reply
    then, instead = after(game, played), after(game, better)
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


def check_expected_fault(game, verdict):
    """Replays both lines by the rules, and looks for what the fault says at their ends."""
    side, rival, named = verdict.side, verdict.side.opponent, verdict.squares
    then, instead = (reduce(after, line, game) for line in (verdict.line, verdict.better_line))
    lost = instead.position.stones(side) & ~then.position.stones(side)
    conceded = then.position.stones(rival) & ~instead.position.stones(rival)
    ours, theirs, held = (
        game.rules.needed[side],
        game.rules.needed[rival],
        game.position.stones(side),
    )
    match verdict.fault:
        case Fault.ALLOWS_CAPTURE:
            assert named == verdict.reply.captives != 0
            assert verdict.reply in verdict.line[1::2]
            assert not any(turn.captives & named for turn in verdict.better_line[1::2])
        case Fault.MISSES_CAPTURE:
            assert named in [turn.captives for turn in verdict.better_line[::2]]
            assert not any(turn.captives & named for turn in verdict.line[::2])
        case Fault.LOSES_RACE:
            assert named & lost & conceded & game.position.vacant
        case Fault.GIVES_UP_SQUARE:
            assert named & lost & ours & held
        case Fault.ALLOWS_SQUARE:
            assert named & conceded & theirs
        case Fault.MISSES_SQUARE:
            assert named & lost & ours & ~held
        case Fault.LOSES_LEAD:
            assert (then.lead, instead.lead is rival) == (rival, False)
        case Fault.MISSES_LEAD:
            assert (instead.lead, then.lead is side) == (side, False)
        case Fault.SHUTS_IN:
            assert named & then.position.stones(side)
            assert not NEIGHBOURS[named.bit_length() - 1] & then.position.vacant
        case Fault.LEAVES_BEHIND:
            assert named & then.position.stones(side) & ~instead.position.stones(side)
            assert steps_left(then, side) - steps_left(instead, side) == verdict.turns > 0
        case Fault.LETS_NEARER:
            assert steps_left(instead, rival) - steps_left(then, rival) == verdict.turns > 0


def steps_left(game, side):
    """By trying every stone for every square."""
    total = 0
    for shade in (DARK, LIGHT):
        targets = list(squares_in(game.rules.needed[side] & shade))
        choices = permutations(squares_in(game.position.stones(side) & shade), len(targets))
        total += min(sum(map(distance, stones, targets)) for stones in choices)
    return total


def careless_turns():
    for seed in (12, 16, 17, 20, 22, 26, 30, 31, 50, 54, 60, 84, 90, 120):
        game = tense_game(seed)
        yield game, random_turn(game, Random(seed))
    for seed, pattern in enumerate(PUBLISHED[:4]):
        game, chance = Game(replace(QUICK, pattern=pattern, limit=16)), Random(seed)
        while not game.outcome:
            yield game, random_turn(game, chance)
            game.play(choose_turn(game, "casual", seed=seed))
    game = game_of(start=ONE_CAPTIVE, limit=8, ties="lead")
    yield game, game.parse_turn("g3-f4@d4")
    yield game, game.parse_turn("i2-h3")
    game = arranged("g3 d6", "e5 a7 c9 e9", "cross", limit=8, ties="lead")
    yield game, game.parse_turn("h3-i4")
    game = game_of(pattern="diagonal", start=DIAGONAL_IN_ONE)
    yield game, game.parse_turn("e5-f4")


def test_every_fault_is_true_by_the_rules(shallow):
    seen = set()
    for game, turn in careless_turns():
        verdict = judge(game, turn)
        grade = [None, "?!", "?", "??"][min(3, int(verdict.loss * 20))]
        if verdict.fault in PROVED:
            grade = "??" if grade else "?!"
        assert verdict.mark == grade
        assert bool(verdict.fault) == bool(verdict.better) >= bool(verdict.mark)
        if verdict.fault:
            assert verdict.line[0] == turn != verdict.better == verdict.better_line[0]
            check_proved_fault(game, verdict)
            check_expected_fault(game, verdict)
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


def test_a_game_that_slips_away_gets_the_stretch_and_its_worst_turn():
    [point] = turning_points(*lost_by_white([50, 46, 45, 38, 38, 30, 30, 21, 21, 15]))
    assert (point.index, point.stretch) == (6, range(2, 9))


def test_the_turn_that_allowed_the_win_is_a_turning_point_however_little_it_lost():
    game, verdicts = lost_by_white([50, 5, 5, 4, 4, 0])
    verdicts[4] = verdicts[4]._replace(fault=Fault.ALLOWS_WIN)
    assert [it.index for it in turning_points(game, verdicts)] == [0, 4]


@pytest.mark.parametrize(("answer", "marks"), [("a7-b6", ["?", None]), ("b4-c3", ["?", "?"])])
def test_a_repeated_mistake_is_marked_again_only_when_it_is_punished(answer, marks):
    first = verdict_of(0, loss=0.1)
    first = first._replace(better_line=(first.better,), reply=Turn.read("b4-c3"))
    turns = [first.played, Turn.read("c7-d6"), first.played, Turn.read(answer)]
    assert [it.mark for it in _marked_once(iter([first, first._replace(index=2)]), turns)] == marks
