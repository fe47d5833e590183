"""The shortcuts of `threats` against trying every turn and every reply."""

import random

import pytest

from krgle import Game, Pattern, Position, Rules
from krgle.rules import PASS, PUBLISHED, Side, Turn
from krgle.rules.legal_turns import completions, placement_squares, steps
from krgle.rules.squares import CENTRE, DARK, LIGHT, distance, parse_square, set_of, squares_in
from krgle.rules.threats import Moment, Risk, capturable, threat, winning_turn
from tests.games import game_of, random_turn, squares

E5 = parse_square("e5")
SMALL = [*PUBLISHED[:3], *map(Pattern.parse, ["---/-o-/---", "-o-/-o-/---", "o--/-o-/-o-"])]


def tense_game(seed):
    """Stones crowd round the centre, a small pattern is often nearly built, and a count is near."""
    chance = random.Random(seed)
    while True:
        rules = Rules(
            chance.choice(SMALL),
            chance.choice(["empty", "lenient", "lenient"]),
            chance.choice(["all", "one"]),
            chance.choice([None, None, 1, 2]),
            chance.choice(["draw", "lead"]),
        )
        stones = [0, 0]
        for shade, count in ((DARK, 5), (LIGHT, 4)):
            near = sorted(squares_in(shade), key=lambda it: distance(it, E5) + 3 * chance.random())
            drawn = chance.sample(near[: 2 * count], 2 * count)
            stones = [stones[0] | set_of(drawn[:count]), stones[1] | set_of(drawn[count:])]
        position = Position(*stones, chance.choice(list(Side)))
        if not rules.winner(position):
            game = Game(rules, position)
            for _ in range(chance.randrange(4)):
                if not game.outcome:
                    game.play(random_turn(game, chance))
            if not game.outcome:
                return game


def wins(game, turn, side):
    game.play(turn)
    outcome = game.outcome
    game.undo()
    return outcome is not None and outcome.winner is side


def loses_at_once(game, turn):
    """The reply's placements are left to `winning_turn`, which the first test holds to the rules."""
    game.play(turn)
    rival = game.position.to_move
    lost = game.outcome.winner is rival if game.outcome else bool(winning_turn(Moment.of(game)))
    game.undo()
    return lost


def test_a_win_in_one_is_found_exactly_when_some_turn_wins():
    found = 0
    for game in map(tense_game, range(150)):
        side, turn = game.position.to_move, winning_turn(Moment.of(game))
        assert bool(turn) == any(wins(game, each, side) for each in list(game.legal_turns()))
        assert not turn or wins(game, turn, side)
        captives = set_of(it for each in game.legal_turns() for it in squares_in(each.captives))
        assert capturable(game.rules, game.position) == captives
        found += bool(turn)
    assert 15 < found < 135


def test_a_threat_is_the_win_that_the_opponent_would_have_on_turn():
    game = game_of("g7-h8", "diagonal", "bbbbb4/b8/b5w2/b8/b3w4/3w4w/9/8w/5wwww w")
    game.undo()
    assert threat(Moment.of(game)) is None
    assert str(threat(Moment.of(game).after(PASS))) == "g7-f6"


def test_a_step_or_a_placement_is_risky_exactly_when_every_way_to_finish_it_loses():
    mixed = 0
    for game in map(tense_game, range(1000, 1120)):
        for step in steps(game.position, game.rules.captures):
            if step.captives.bit_count() > 2:
                continue
            turns = list(completions(game.position, step)) if step.captives else [step]
            safe = [turn.placements for turn in turns if not loses_at_once(game, turn)]
            risk, mixed = Risk(game, step), mixed + (0 < len(safe) < len(turns))
            assert risk.loses() == (not safe)
            free = placement_squares(game.position, *step[:2]) if step.captives else 0
            for square in squares_in(free):
                assert risk.loses(1 << square) == (not any(it >> square & 1 for it in safe))
    assert mixed > 10


def test_a_turn_that_draws_by_repetition_is_no_risk():
    start = "bbbbb4/b8/b5w2/b8/b3w4/3w4w/9/8w/5wwww w"
    game = game_of("i4-h5 e9-f8 h5-i4 f8-e9 i4-h5 e9-f8 h5-i4", "diagonal", start)
    assert [Risk(game, Turn.read(text)).loses() for text in ("f8-e9", "f8-g9")] == [False, True]


@pytest.mark.parametrize(("pattern", "is_lost"), [("-o-/---/---", True), ("cross", False)])
def test_five_captives_take_a_handful_of_trials(pattern, is_lost, monkeypatch):
    start = "w8/1b7/2bb5/b2b5/4b4/b4b3/9/b6w1/wwww1w1ww w"
    game = Game(Rules(pattern, "lenient"), start)
    step = max(steps(game.position, game.rules.captures), key=lambda it: it.captives.bit_count())
    trials = []
    monkeypatch.setattr(
        "krgle.rules.threats.winning_turn", lambda it: trials.append(it) or winning_turn(it)
    )
    risk = Risk(game, step)
    free = placement_squares(game.position, *step[:2])
    assert {risk.loses(1 << square) for square in squares_in(free & ~CENTRE)} == {is_lost}
    assert (step.captives, len(trials) < 200) == (squares("b8 c7 d6 e5 f4"), True)
