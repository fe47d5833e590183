"""The conformance cases, which an independent program generated from the rules."""

import json
from pathlib import Path

import pytest

from krgle import IllegalTurnError
from tests.games import game_of


def cases(name):
    lines = (Path(__file__).parent / "cases" / name).read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def perft(game, depth):
    if depth == 1:
        return sum(1 for _ in game.legal_turns())
    total = 0
    for turn in game.legal_turns():
        game.play(turn)
        total += perft(game, depth - 1)
        game.undo()
    return total


@pytest.mark.parametrize(
    "case",
    cases("rules.jsonl") + cases("games.jsonl") + cases("ties.jsonl"),
    ids=lambda case: case["name"],
)
def test_turns_lead_to_the_stated_position_and_refusals_change_nothing(case):
    game = game_of(" ".join(case["turns"]), start=case["start"], **case["rules"])
    for text in case["refused"]:
        with pytest.raises(IllegalTurnError):
            game.play(game.parse_turn(text))
    assert [str(turn) for turn in game.turns] == case["turns"]
    assert str(game.position) == case["position"]
    outcome = (game.outcome.result, game.outcome.reason) if game.outcome else ("*", None)
    assert outcome == (case["result"], case["reason"])


@pytest.mark.parametrize("case", cases("ties.jsonl"), ids=lambda case: case["name"])
def test_the_lead_is_right_after_every_undo_and_again_when_the_turns_are_replayed(case):
    game, leads = game_of(start=case["start"], **case["rules"]), []
    for text in case["turns"]:
        leads.append(game.lead)
        game.play(text)
    outcome = game.outcome
    for lead in reversed(leads):
        game.undo()
        assert (game.lead, game.outcome) == (lead, None)
    for text in case["turns"]:
        game.play(text)
    assert game.outcome == outcome


@pytest.mark.parametrize("case", cases("perft.jsonl"), ids=lambda case: case["start"])
def test_perft(case):
    game = game_of(start=case["start"], **case["rules"])
    assert [perft(game, depth + 1) for depth in range(len(case["counts"]))] == case["counts"]
