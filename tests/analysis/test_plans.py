"""Plans by example, then every reason that a hint can give, held to the rules."""

from functools import cache
from itertools import pairwise, product
from random import Random

import pytest

from krgle import Game
from krgle.analysis.hints import Motive, explain
from krgle.opponent.search import Budget, SearchResult
from krgle.rules import PASS, PUBLISHED, Kind, Side, Ties, Turn
from krgle.rules.legal_turns import completions, steps
from krgle.rules.squares import CENTRE, distance, name_of, set_of, shade_of, squares_in
from krgle.text.hints import describe_hint
from tests.games import E5, tense_game
from tests.opponent.positions import after, arranged, can_win_at_once, winner_after

PLANS = {Motive.PLANS_CAPTURE, Motive.PLANS_TRAP, Motive.PLANS_SQUARE, Motive.PLANS_APPROACH}
PROVED = {Motive.FORCES_WIN, Motive.LOST}
"""Left to the tests of the proof."""


def hint_along(game, line):
    return explain(game, SearchResult(line[0], 0, len(line), tuple(line)), Budget())


def hint_expecting(game, text):
    played = game.copy()
    for turn in text.split():
        played.play(turn)
    return hint_along(game, played.turns[game.turn_count :])


@pytest.mark.parametrize(
    ("game", "line", "route", "words"),
    [
        (
            arranged("e5 b4", "d6 c9 e9 g9"),
            "b4-a5 g9-h8 a5-b6 h8-i9 b6-c7@a1",
            "b6 c7",
            "heads for c7, aiming to capture d6 against e5",
        ),
        (
            arranged("c1 g3", "d4"),
            "c1-d2 a7-b6 d2-c3 b6-a7 g3-f4 a7-b6 f4-e5@a1",
            "c3",
            "heads for c3, aiming to trap d4 once you hold e5",
        ),
        (arranged("d2 g3", "d4"), "d2-c3", "", "flanks d4, aiming to close the line on e5"),
        (arranged("a1", ""), "a1-b2", "c3 d4", "heads for d4, a square of your pattern"),
        (
            arranged("b1", ""),
            "b1-c2 a7-b6 c2-d3",
            "d3",
            "heads for d3, to stand ready beside the centre",
        ),
        (
            arranged("b3 c4", ""),
            "c4-b5 b7-c6 b3-c4",
            "",
            "makes way for your stone on b3 to follow",
        ),
    ],
)
def test_each_plan(game, line, route, words):
    hint = hint_expecting(game, line)
    assert describe_hint(hint, Side.WHITE) == f"Hint: {hint.turn} {words}."
    assert " ".join(map(name_of, hint.route)) == route


@pytest.mark.parametrize(
    ("line", "route"),
    [("e1-d2 a7-b6 d2-c3 b6-a7 c3-d4", "c3 d4"), ("e1-d2 a7-b6 d2-e3 b6-a7 e3-d4", "e3 d4")],
)
def test_of_two_shortest_routes_the_expected_one_is_given(line, route):
    assert " ".join(map(name_of, hint_expecting(arranged("e1", ""), line).route)) == route


@pytest.mark.parametrize(
    ("game", "line"),
    [
        pytest.param(arranged("a1", ""), "a1-b2 a7-b6 b2-a3", id="is expected to turn off"),
        pytest.param(arranged("a1 e3 g5", ""), "a1-b2", id="is not the nearest"),
        pytest.param(arranged("c3 i5", ""), "c3-b4", id="has come no nearer"),
    ],
)
def test_there_is_no_plan_for_a_stone_that(game, line):
    assert hint_expecting(game, line).motive not in PLANS


def eager_turn(game, chance, whim=4):
    """Mostly towards the centre, so that stones meet there and the lead changes hands."""
    options = list(steps(game.position, game.rules.captures))
    step = min(
        options, key=lambda it: distance(it.target, E5) + whim * chance.random(), default=PASS
    )
    return next(completions(game.position, step)) if step.captives else step


def random_line(game, chance):
    """Anything that a search could expect, and worse. The first stone tends to keep walking."""
    game, line = game.copy(), []
    while len(line) < 5 and not game.outcome:
        options = steps(game.position, game.rules.captures) if len(line) > 1 else []
        onward = [it for it in options if it.origin == line[-2].target and not it.captives]
        keeps_walking = onward and chance.random() < 0.7
        line.append(chance.choice(onward) if keeps_walking else eager_turn(game, chance, whim=15))
        game.play(line[-1])
    return line


@cache
def games_and_hints():
    chance = Random(0)
    games = [tense_game(chance.getrandbits(32)) for _ in range(120)]
    for pattern, kind in product(PUBLISHED, Kind):
        game = Game(kind.rules(pattern))
        while game.turn_count < 45 and not game.outcome:
            if game.turn_count > 10:
                games.append(game.copy())
            game.play(eager_turn(game, chance))
    return [(game, hint_along(game, random_line(game, chance))) for game in games]


def steps_of(game, position, side):
    return list(steps(position._replace(to_move=side), game.rules.captures))


def prey(game, position, side):
    return set_of(it for step in steps_of(game, position, side) for it in squares_in(step.captives))


def quiet_successors(game, position, side):
    position = position._replace(to_move=side)
    return [position.after(step) for step in steps_of(game, position, side) if not step.captives]


def prey_in_two(game, position, side):
    later = quiet_successors(game, position, side)
    return set_of(square for it in later for square in squares_in(prey(game, it, side)))


def room(game, position, side):
    return set_of(step.target for step in steps_of(game, position, side))


def walked(game, position, side, squares):
    """The position once a stone has gone through these squares, by legal and quiet steps."""
    for origin, target in pairwise(squares):
        assert Turn(origin, target) in steps_of(game, position, side)
        position = position._replace(to_move=side).after(Turn(origin, target))
    return position


def can_close(game, position, side, hint, kept):
    """Whether a stone other than `kept` can walk to the far end, and capture as it arrives."""
    walkers = [(position, it) for it in squares_in(position.stones(side)) if it != kept]
    seen = set(walkers)
    for position, square in walkers:
        for step in steps_of(game, position, side):
            if step.origin != square:
                continue
            if 1 << step.target == hint.far_end and takes(step, hint):
                return True
            walker = position._replace(to_move=side).after(step), step.target
            if not step.captives and walker not in seen:
                seen.add(walker)
                walkers.append(walker)
    return False


def takes(step, hint):
    return step.captives & hint.squares == hint.squares


def leads_once_compared(game, side):
    if game.turn_count % 2 == 0:
        return game.lead is side
    options = steps_of(game, game.position, side.opponent)
    replies = [next(completions(game.position, step)) for step in options] or [PASS]
    return all(after(game, reply).lead is side for reply in replies)


def is_true_of_the_game(game, hint):
    side, later = game.position.to_move, after(game, hint.turn)
    match hint.motive:
        case Motive.WINS:
            return winner_after(game, hint.turn) is side
        case Motive.DRAWS:
            return later.outcome and later.outcome.winner is None
        case Motive.STOPS_WIN:
            return not can_win_at_once(later)
        case Motive.TAKES_LEAD | Motive.KEEPS_LEAD:
            had_lead = game.lead is side
            is_named_rightly = had_lead == (hint.motive is Motive.KEEPS_LEAD)
            return (
                game.rules.ties is Ties.LEAD
                and is_named_rightly
                and leads_once_compared(later, side)
            )
    return hint.motive is Motive.WAITS


def is_true_of_the_plan(game, hint):
    side, later = game.position.to_move, game.position.after(hint.turn)
    walk = [hint.turn.target, *hint.route]
    if hint.motive in {Motive.PLANS_TRAP, Motive.FLANKS}:
        return can_close(game, walked(game, later, side, walk), side, hint, kept=walk[-1])
    position = walked(game, later, side, walk[:-1])
    last_steps = [it for it in steps_of(game, position, side) if [*it[:2]] == walk[-2:]]
    if hint.motive is Motive.PLANS_CAPTURE:
        alone = position._replace(**{side: position.stones(side) & ~hint.far_end})
        unaided = [it for it in steps_of(game, alone, side) if it.target == walk[-1]]
        needs_far_end = not any(takes(step, hint) for step in unaided)
        return needs_far_end and any(takes(step, hint) for step in last_steps)
    if hint.motive is Motive.PLANS_SQUARE:
        return last_steps and hint.squares == 1 << walk[-1] & game.rules.needed[side]
    comes_up = distance(hint.turn.origin, E5) > distance(walk[-1], E5) == 2
    return last_steps and hint.squares == 1 << walk[-1] and comes_up


def is_true_of_the_attack(game, hint):
    rules, turn, named = game.rules, hint.turn, hint.squares
    side, before, later = game.position.to_move, game.position, game.position.after(turn)
    match hint.motive:
        case Motive.TAKES_BLOCKER:
            return named == turn.captives & rules.barred[side]
        case Motive.CAPTURES:
            return named == turn.captives
        case Motive.TAKES_SQUARE:
            return named == 1 << turn.target and named & rules.needed[side]
        case Motive.THREATENS:
            return named == prey(game, later, side) & ~prey(game, before, side)
        case Motive.CLEARS_BLANK:
            return named == 1 << turn.origin and named & CENTRE & ~rules.needed[side]


def is_true_of_the_defence(game, hint):
    turn, named = hint.turn, hint.squares
    side, before, later = game.position.to_move, game.position, game.position.after(turn)
    match hint.motive:
        case Motive.SAVES_STONE | Motive.FORESTALLS:
            danger = prey if hint.motive is Motive.SAVES_STONE else prey_in_two
            now_on = 1 << turn.target if named == 1 << turn.origin else named
            was, now = (danger(game, it, side.opponent) for it in (before, later))
            return named & was and not now_on & now
        case Motive.BLOCKS:
            return named == 1 << turn.target and named & game.rules.barred[side.opponent]
        case Motive.GUARDS:
            entries = [it for it in steps_of(game, later, side.opponent) if 1 << it.target == named]
            return entries and all(named & prey(game, later.after(it), side) for it in entries)


def is_true_of_the_shape(game, hint):
    turn, named = hint.turn, hint.squares
    side, before, later = game.position.to_move, game.position, game.position.after(turn)
    was_out, is_out = distance(turn.origin, E5), distance(turn.target, E5)
    match hint.motive:
        case Motive.MAKES_WAY:
            return any(
                1 << it.origin == named and it.target == turn.origin != it.origin != turn.target
                for it in steps_of(game, later, side)
            )
        case Motive.FREES:
            was, now = (
                set_of(it.origin for it in steps_of(game, at, side)) for at in (before, later)
            )
            return named == named & now & ~was
        case Motive.LEAVES_EDGE:
            return (was_out, is_out) == (4, 3)
        case Motive.COMES_UP:
            return (was_out, is_out) == (3, 2)
        case Motive.SPREADS:
            was, now = (
                set_of(
                    it
                    for it in squares_in(position.stones(side) & shade_of(square))
                    if distance(it, square) == 1
                )
                for position, square in ((before, turn.origin), (later, turn.target))
            )
            return named == was and not now
        case Motive.GAINS_ROOM:
            return room(game, later, side).bit_count() > room(game, before, side).bit_count()


@pytest.mark.parametrize("motive", [it for it in Motive if it not in PROVED])
def test_whenever_a_reason_is_given_it_is_true(motive):
    given = [(game, hint) for game, hint in games_and_hints() if hint.motive is motive]
    assert given
    for game, hint in given:
        assert bool(hint.route) == (motive in PLANS)
        if motive in PLANS | {Motive.FLANKS}:
            assert is_true_of_the_plan(game, hint), (game.position, hint)
        else:
            checks = (
                is_true_of_the_game,
                is_true_of_the_attack,
                is_true_of_the_defence,
                is_true_of_the_shape,
            )
            assert any(check(game, hint) for check in checks), (game.position, hint)


def test_a_point_that_is_called_risky_is_so_by_every_step_to_it():
    warned = [(game, hint) for game, hint in games_and_hints() if hint.too_risky]
    assert warned
    for game, hint in warned:
        position, square, side = game.position, hint.too_risky, game.position.to_move
        entries = [it for it in steps_of(game, position, side) if 1 << it.target == square]
        assert entries
        assert all(square & prey(game, position.after(it), side.opponent) for it in entries)


def test_a_hint_with_a_plan_fits_a_line():
    planned = [
        (game, hint._replace(too_risky=0))
        for game, hint in games_and_hints()
        if hint.motive in PLANS
    ]
    assert max(len(describe_hint(hint, game.position.to_move)) for game, hint in planned) <= 76
