"""The shortcuts of `threats` against trying every turn and every reply."""

from krgle import Game, Rules
from krgle.rules import PASS, Turn
from krgle.rules.legal_turns import completions, placement_squares, steps
from krgle.rules.squares import CENTRE, set_of, squares_in
from krgle.rules.threats import Moment, Risk, capturable, threat, winning_turn
from tests.games import game_of, loses_at_once, squares, tense_game


def wins(game, turn, side):
    game.play(turn)
    outcome = game.outcome
    game.undo()
    return outcome is not None and outcome.winner is side


def test_a_win_in_one_is_found_exactly_when_some_turn_wins():
    found = 0
    for game in map(tense_game, range(250)):
        side, turn = game.position.to_move, winning_turn(Moment.of(game))
        assert bool(turn) == any(wins(game, each, side) for each in list(game.legal_turns()))
        assert not turn or wins(game, turn, side)
        captives = set_of(it for each in game.legal_turns() for it in squares_in(each.captives))
        assert capturable(game.rules, game.position) == captives
        found += bool(turn)
    assert found > 15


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
    assert mixed > 5


def test_a_turn_that_draws_by_repetition_is_no_risk():
    start = "bbbbb4/b8/b5w2/b8/b3w4/3w4w/9/8w/5wwww w"
    game = game_of("i4-h5 e9-f8 h5-i4 f8-e9 i4-h5 e9-f8 h5-i4", "diagonal", start)
    assert [Risk(game, Turn.read(text)).loses() for text in ("f8-e9", "f8-g9")] == [False, True]


def test_five_captives_take_a_handful_of_trials(monkeypatch):
    start = "w8/1b7/2bb5/b2b5/4b4/b4b3/9/b6w1/wwww1w1ww w"
    game = Game(Rules("---/---/-o-", "lenient"), start)
    step = max(steps(game.position, game.rules.captures), key=lambda it: it.captives.bit_count())
    trials = []
    monkeypatch.setattr(
        "krgle.rules.threats.winning_turn", lambda it: trials.append(it) or winning_turn(it)
    )
    risk = Risk(game, step)
    free = placement_squares(game.position, *step[:2])
    assert {risk.loses(1 << square) for square in squares_in(free & ~CENTRE)} == {False}
    # Only a captive in the centre, in its own side's way, stops d7-e6.
    assert risk.loses(squares("a3 a5 a7 c9 e9"))
    assert (step.captives, len(trials) < 200) == (squares("b8 c7 d6 e5 f4"), True)
