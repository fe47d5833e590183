import random
from itertools import islice

from hypothesis import given
from hypothesis import strategies as st

from krgle import IllegalTurnError, Pattern, Position
from krgle.rules import PASS, Turn
from krgle.rules.legal_turns import steps
from krgle.rules.squares import DARK, LIGHT, SQUARES, set_of
from tests import strategies


def is_accepted(game, turn):
    try:
        game.play(turn)
    except IllegalTurnError:
        return False
    game.undo()
    return True


@given(strategies.games)
def test_each_side_keeps_five_dark_and_four_light_stones(game):
    for position in game.positions:
        assert not position.white & position.black
        for stones in (position.white, position.black):
            assert ((stones & DARK).bit_count(), (stones & LIGHT).bit_count()) == (5, 4)


@given(strategies.games)
def test_undo_restores_every_position_and_replaying_restores_the_outcome(game):
    positions, turns, outcome = list(game.positions), list(game.turns), game.outcome
    for earlier in reversed(positions[:-1]):
        game.undo()
        assert (game.position, game.outcome) == (earlier, None)
    for turn in turns:
        game.play(turn)
    assert (game.position, game.outcome) == (positions[-1], outcome)


@given(strategies.games)
def test_text_round_trips(game):
    assert Position.parse(str(game.position)) == game.position
    assert Pattern.parse(str(game.rules.pattern)) == game.rules.pattern
    assert [Turn.read(str(turn)) for turn in game.turns] == list(game.turns)


@given(strategies.games, st.integers(0, 1000))
def test_generator_and_legality_check_agree(game, seed):
    captures = [index for index, turn in enumerate(game.turns) if turn.captives]
    game = game.copy(captures[-1]) if captures else game
    legal = set(game.legal_turns())
    assert all(is_accepted(game, turn) for turn in islice(legal, 200))

    chance = random.Random(seed)
    candidates = [PASS, *(Turn(*chance.choices(SQUARES, k=2)) for _ in range(50))]
    for step in steps(game.position, game.rules.captures):
        for _ in range(40 if step.captives else 1):
            placements = set_of(chance.sample(SQUARES, chance.randint(0, 2)))
            candidates += [step, step._replace(placements=placements), step._replace(captives=1)]
    for turn in candidates:
        assert is_accepted(game, turn) == (turn in legal)
