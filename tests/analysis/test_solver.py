"""The exact solver, against trying every legal turn."""

from contextlib import suppress
from functools import cache
from random import Random
from threading import Event

import pytest

from krgle.analysis.exhaustive_proof import every_turn, fewest_steps, sent_to_edge
from krgle.analysis.solver import Goal, Solver, refutation, solving_turn, stubbornest_reply
from krgle.opponent.search import Budget, NodeBudget, OutOfTimeError
from krgle.rules import PASS, PUBLISHED, Rules, Side
from krgle.rules.legal_turns import steps
from krgle.rules.squares import DARK, LIGHT, distance, squares_in
from tests.games import (
    DIAGONAL_IN_ONE,
    NOW_OR_NEVER,
    TWO_CAPTIVES,
    TWO_LINES,
    WHITE_STUCK,
    game_of,
    random_game,
    random_turn,
    tense_game,
)
from tests.opponent.positions import after, arranged, five_captives

WHITE, BLACK = Side.WHITE, Side.BLACK


def is_forced(game, goal, budget=None):
    """By brute force, with no shortcut at all."""
    if game.outcome or game.turn_count >= goal.turns:
        winner = game.outcome and game.outcome.winner
        return winner is goal.side if goal.must_win else winner is not goal.side.opponent
    quantifier = any if game.position.to_move is goal.side else all
    return quantifier(is_forced_after(game, goal, turn, budget) for turn in game.legal_turns())


def is_forced_after(game, goal, turn, budget=None):
    if budget:
        budget.check()
    game.play(turn)
    forced = is_forced(game, goal, budget)
    game.undo()
    return forced


@cache
def small_cases(turns, seeds, nodes):
    """Tense games, a goal for the side to move, and whether it is forced, if that is soon found."""
    cases = []
    for game in map(tense_game, range(seeds)):
        for must_win in (True, False):
            goal = Goal(game.position.to_move, must_win, game.turn_count + turns)
            with suppress(OutOfTimeError):
                cases.append((game, goal, is_forced(game.copy(), goal, NodeBudget(nodes))))
    return cases


def step_of(turn):
    return turn._replace(placements=0)


@pytest.mark.parametrize("size", [(1, 40, 500), (2, 60, 1000), (3, 20, 3000)])
def test_a_turn_is_found_just_when_the_goal_can_be_forced(size):
    cases = small_cases(*size)
    assert {forced for _, _, forced in cases} == {True, False}
    for game, goal, forced in cases:
        before = game.positions
        turn = solving_turn(game, goal)
        assert game.positions == before
        assert (turn is not None) == forced
        assert turn is None or is_forced_after(game, goal, turn)


def test_a_try_is_refuted_just_when_it_fails_and_the_line_shows_it():
    chance, lengths = Random(0), set()
    for game, goal, _ in small_cases(2, 60, 1000) + small_cases(1, 40, 500)[:10]:
        game = after(game, random_turn(game, chance))
        line = refutation(game, goal)
        assert (line is None) == is_forced(game, goal)
        for turn in line or ():
            game.play(turn)
            assert not is_forced(game, goal)
        if line is not None and not goal.must_win:
            assert game.outcome.winner is goal.side.opponent
        lengths.add(line and len(line))
    assert lengths == {None, (), 1}


@pytest.mark.parametrize("captures", ["all", "one"])
@pytest.mark.parametrize("start", [TWO_CAPTIVES, TWO_LINES, WHITE_STUCK])
def test_every_legal_turn_is_tried_once(start, captures):
    game = game_of(start=start, captures=captures)
    firsts = [sent_to_edge(game.position, it) for it in steps(game.position, game.rules.captures)]
    assert sorted(every_turn(game.position, firsts or [PASS])) == sorted(game.legal_turns())


@pytest.mark.parametrize("pattern", PUBLISHED, ids=str)
def test_the_bound_on_steps_is_never_beaten(pattern):
    """By any own step, or by the opponent's if its captives go to the edge."""
    rules = Rules(pattern)
    positions = random_game(rules, 1, 200).positions[::20]
    for position in positions + [tense_game(seed).position for seed in range(10)]:
        for side in Side:
            truth = true_steps(rules, position, side)
            assert fewest_steps(rules, position, side) <= truth
            for step in steps(position, rules.captures):
                later = position.after(sent_to_edge(position, step))
                assert true_steps(rules, later, side) >= truth - (position.to_move is side)


def true_steps(rules, position, side):
    return sum(
        steps_to(position.stones(side) & shade, rules.needed[side] & shade)
        for shade in (DARK, LIGHT)
    )


@cache
def steps_to(stones, targets):
    """The best pairing of stones with targets, where no walk counts for more than three."""
    if not targets:
        return 0
    target = next(squares_in(targets))
    return min(
        min(distance(stone, target), 3) + steps_to(stones ^ 1 << stone, targets ^ 1 << target)
        for stone in squares_in(stones)
    )


def test_a_side_with_no_step_passes():
    game = game_of(start=WHITE_STUCK)
    assert solving_turn(game, Goal(WHITE, False, 2)) == PASS
    assert solving_turn(game, Goal(WHITE, True, 3)) is None
    assert stubbornest_reply(game, Goal(BLACK, False, 3)) == PASS


def test_a_repetition_saves_a_lost_game():
    game = game_of("i4-h3 a9-b8 h3-i4 b8-a9 i4-h3 a9-b8 h3-i4", "diagonal", DIAGONAL_IN_ONE)
    assert list(map(str, Solver(game, Goal(BLACK, False, 9), Budget()).solving_steps())) == [
        "b8-a9"
    ]


def test_the_fastest_win_is_chosen():
    game = game_of("", "diagonal", DIAGONAL_IN_ONE)
    assert str(solving_turn(game, Goal(WHITE, True, 5))) == "g7-f6"


def test_a_missed_win_is_shown_the_block():
    game = game_of("i4-h5", "diagonal", NOW_OR_NEVER)
    assert list(map(str, refutation(game, Goal(WHITE, True, 3)))) == ["e7-f6"]
    assert refutation(game, Goal(WHITE, True, 1)) == ()


def test_a_failed_defence_is_played_to_the_end():
    game = arranged("d4 e5 h8", "a7 c9 a5", to_move=BLACK, turns="a5-b4")
    line = refutation(game, Goal(BLACK, False, 4))
    for turn in line:
        game.play(turn)
    assert (len(line), game.outcome.winner) == (3, WHITE)


def test_the_reply_leaves_the_fewest_winning_steps():
    start = "9/2b1w4/2b6/3w1ww2/1b1w2w2/1b1w2w2/2b1b4/1b1wb4/3b5 w"
    game, goal = game_of("g5-f4xe3@a1", "corners", start), Goal(WHITE, True, 3)

    def answers(reply):
        later = after(game, reply)
        return len({step_of(it) for it in later.legal_turns() if is_forced_after(later, goal, it)})

    counts = {reply: answers(reply) for reply in game.legal_turns()}
    assert counts[stubbornest_reply(game, goal)] == min(counts.values()) < max(counts.values())


def test_the_reply_holds_out_longest():
    start = "9/2b2ww2/1w1bb1b2/2w6/3bw1w1b/1b1w1w3/2b4w1/9/3b5 w"
    game = game_of("e5-d6xe7@a1", "corners", start, blanks="lenient")
    sooner = Goal(WHITE, True, 3)
    holding = [it for it in game.legal_turns() if not is_forced_after(game, sooner, it)]
    assert [stubbornest_reply(game, Goal(WHITE, True, 5))] == holding


def test_a_stop_ends_even_the_widest_search():
    stop = Event()
    stop.set()
    game, goal = five_captives(), Goal(WHITE, True, 9)
    assert solving_turn(game, goal, stop=stop) is None
    assert refutation(game, goal.opposed, stop=stop) is None
    assert stubbornest_reply(game, goal.opposed, stop=stop) in game.legal_turns()
