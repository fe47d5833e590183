"""The shipped puzzles. A sample is proved here, and `python -m scripts.puzzles prove` does all."""

import json
from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from krgle.learn.puzzles import PUZZLES_FILE, Idea, PuzzleKind, load_puzzles
from krgle.opponent.search import Budget
from krgle.rules import PUBLISHED, Kind, Position, Reason, Side, Turn
from krgle.rules.squares import file_of, rank_of, set_of, square_at, squares_in
from scripts.puzzles.choosing import OPENING_KINDS, OPENING_ROUNDS
from scripts.puzzles.claims import flaws
from scripts.puzzles.files import mined
from scripts.puzzles.grading import SHARP_IDEAS, difficulty, idea_of
from scripts.puzzles.likeness import are_alike

PUZZLES = load_puzzles()
FIELDS = {it["id"]: it for it in map(json.loads, PUZZLES_FILE.read_text("utf-8").splitlines())}


def of_kind(kind):
    return [it for it in PUZZLES if it.kind is kind]


SAMPLE = [puzzle for kind in PuzzleKind for puzzle in Random(0).sample(of_kind(kind), 2)]


def test_there_are_enough_of_each_kind_for_each_side():
    assert len(FIELDS) == len(PUZZLES) >= 120
    for kind in PuzzleKind:
        sides = Counter(it.goal.side for it in of_kind(kind))
        assert min(sides[side] for side in Side) >= 8


def test_classic_and_quick_and_every_pattern_are_well_represented():
    # A puzzle that ends in a count is the last move or two of a Quick game.
    kinds = Counter(replace(it.rules, limit=it.rules.limit and 30).kind for it in PUZZLES)
    assert set(kinds) == set(Kind)
    assert min(kinds.values()) >= len(PUZZLES) / 3
    patterns = Counter(it.rules.pattern for it in PUZZLES)
    assert min(patterns[it] for it in PUBLISHED) >= 10


def test_most_turn_on_a_capture_a_placement_or_a_block():
    assert sum(it["idea"] in SHARP_IDEAS for it in FIELDS.values()) >= 0.7 * len(PUZZLES)


def test_an_easy_mixed_opening_is_followed_by_ever_harder_puzzles():
    opening = OPENING_KINDS * OPENING_ROUNDS
    grades = [difficulty(it, Idea(FIELDS[it.id]["idea"])) for it in PUZZLES]
    assert grades == [it["difficulty"] for it in FIELDS.values()]
    assert tuple(it.kind for it in PUZZLES[: len(opening)]) == opening
    later = grades[len(opening) :]
    assert later == sorted(later)
    assert max(grades[: len(opening)]) <= later[len(later) // 2]


def test_every_main_line_is_legal_and_reaches_its_goal():
    for puzzle in PUZZLES:
        game, goal = puzzle.new_game(), puzzle.goal
        for turn in puzzle.turns:
            game.play(turn)
        winner = game.outcome and game.outcome.winner
        assert game.turn_count == goal.turns
        assert winner is goal.side if goal.must_win else winner is not goal.side.opponent
        if puzzle.kind is PuzzleKind.LEAD:
            assert game.outcome.reason is Reason.POINTS


def test_no_two_are_alike():
    assert [(a.id, b.id) for a, b in combinations(PUZZLES, 2) if are_alike(a, b)] == []


def test_a_puzzle_is_like_its_quarter_turn_with_the_colours_swapped():
    def turned(squares):
        return set_of(square_at(rank_of(it), 8 - file_of(it)) for it in squares_in(squares))

    puzzle = of_kind(PuzzleKind.PLACE)[0]
    (white, black, to_move), key = puzzle.start, puzzle.turns[0]
    origin, target = (turned(1 << square).bit_length() - 1 for square in key[:2])
    twin = replace(
        puzzle,
        start=Position(turned(black), turned(white), to_move.opponent),
        turns=(Turn(origin, target, turned(key.captives), turned(key.placements)),),
    )
    assert are_alike(puzzle, twin)


@pytest.mark.parametrize("puzzle", SAMPLE, ids=lambda it: it.id)
def test_a_sample_is_proved_again(puzzle):
    assert list(flaws(puzzle, Budget())) == []
    assert idea_of(puzzle, Budget()) == FIELDS[puzzle.id]["idea"]


def test_the_proof_rejects_a_false_claim():
    puzzle = of_kind(PuzzleKind.WIN_IN_TWO)[0]
    turns = puzzle.new_game().legal_turns()
    wrong = next(it for it in turns if it[:2] != puzzle.turns[0][:2])
    assert f"{wrong} lets the goal slip" in flaws(replace(puzzle, turns=(wrong,)), Budget())
    too_soon = replace(puzzle, goal=puzzle.goal._replace(turns=1))
    assert "not exactly one first step solves it" in flaws(too_soon, Budget())


def test_a_seed_gives_the_same_candidates_from_play_and_from_the_notes(tmp_path, monkeypatch):
    monkeypatch.setattr("scripts.puzzles.positions.SHARP_LINE_TRIES", 20)
    monkeypatch.setattr("scripts.puzzles.positions.SIDE_LINES", 3)
    monkeypatch.setattr("scripts.puzzles.mining.SHARE_SEARCHED_DEEP", 0)
    first, second = (dict(mined(range(2), tmp_path / name)) for name in ("first", "second"))
    assert any(first.values())
    assert first == second
    monkeypatch.delattr("scripts.puzzles.files.candidates_from")
    assert dict(mined(range(2), tmp_path / "first")) == first
