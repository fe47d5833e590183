import pytest
from hypothesis import given

from krgle import IllegalTurnError
from krgle.play.entry import Entry, Phase
from krgle.rules import PASS
from krgle.rules.squares import SQUARES, contains, parse_square
from krgle.text.names import SIDES
from krgle.text.prompts import pick_placement
from tests import strategies
from tests.games import TWO_CAPTIVES, TWO_LINES, game_of, squares


def after(picks, **setup):
    entry = Entry.begin(game_of(**setup))
    for name in picks.split():
        entry = entry.pick(parse_square(name))
    return entry


def test_a_capture_is_placed_one_stone_at_a_time_and_can_be_backed_out_of():
    entry = after("g3 f4 a1", start=TWO_CAPTIVES)
    assert (
        pick_placement(SIDES[entry.position.to_move], entry.turn, has_marks=False)
        == "White places captive 2 of 2: pick a dark square"
    )
    assert str(entry.pick(parse_square("g3")).turn) == "g3-f4xd6,e5@a1,g3"
    phases = []
    for _ in range(4):
        entry = entry.back()
        phases.append(entry.phase)
    assert phases == [Phase.PLACE, Phase.TARGET, Phase.STONE, Phase.STONE]


def test_under_captures_one_the_line_is_picked_first():
    entry = after("f4 e5", start=TWO_LINES, captures="one")
    assert (entry.phase, entry.choices) == (Phase.LINE, squares("d6 f6"))
    assert str(entry.enter("f6").enter("a1").turn) == "f4-e5xf6@a1"
    with pytest.raises(IllegalTurnError, match="exactly one"):
        entry.enter("d6,f6")


def test_picking_another_stone_or_the_same_one_again_selects_it():
    assert str(after("h3 g3 g3 f4").turn) == "g3-f4"
    assert after("h3 g3").back().phase is Phase.STONE


def test_a_boxed_in_stone_is_refused():
    with pytest.raises(IllegalTurnError, match="boxed in"):
        after("i1")


@pytest.mark.parametrize(
    "lines", [["g3-f4xd6,e5@a1,i9"], ["g3f4@i9", "a1"], ["g3f4", "a1 i9"], ["g3f4", "i9", "a1"]]
)
def test_a_written_turn_may_stop_short(lines):
    entry = after("", start=TWO_CAPTIVES)
    for line in lines:
        entry = entry.enter(line)
    assert (entry.phase, str(entry.turn)) == (Phase.DONE, "g3-f4xd6,e5@a1,i9")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("g3f4@a1,c1,e1", "2 captured, 3 placed"),
        ("g3h4@a1", "captures nothing"),
        ("pass", "no step"),
    ],
)
def test_a_written_turn_that_says_too_much_is_refused(line, cause):
    with pytest.raises(IllegalTurnError, match=cause):
        after("", start=TWO_CAPTIVES).enter(line)


@given(strategies.games)
def test_every_turn_can_be_entered_and_the_choices_are_the_picks_that_work(game):
    index = max(range(len(game.turns)), key=lambda i: game.turns[i].captives, default=None)
    if index is None or game.turns[index] == PASS:
        return
    begun = Entry.begin(game.copy(index))
    *stages, done = begun.stages(game.turns[index])
    assert (done.phase, done.turn) == (Phase.DONE, game.turns[index])
    for entry in stages:
        allowed = entry.choices | (begun.choices if entry.phase is Phase.TARGET else 0)
        for square in SQUARES:
            if contains(allowed, square):
                assert entry.pick(square).previous
            else:
                with pytest.raises(IllegalTurnError):
                    entry.pick(square)
