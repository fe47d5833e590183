from pathlib import Path

import pytest

from krgle.analysis.review import Fault, Grade, Verdict, review
from krgle.records.reader import read_record
from krgle.rules import Side, Turn
from krgle.text.language import use_language
from krgle.text.names import SIDES, Names
from krgle.text.review import (
    describe_fault,
    describe_game,
    describe_second_try,
    describe_turning_point,
    report,
    with_review,
)
from tests.games import game_of, squares
from tests.saves import record_of
from tests.verdicts import lost_by_white

SAMPLES = Path(__file__).parents[1] / "records" / "samples" / "faults"
PLAYED, BETTER, REPLY = map(Turn.read, ["g5-h6", "d4-c3", "b4-c3xd4,e5@a1,i9"])


def faulty(fault, **fields):
    verdict = Verdict(22, Side.WHITE, PLAYED, 0.5, 0.2, 0.3, Grade.BLUNDER, BETTER, fault, REPLY)
    verdict = verdict._replace(squares=squares("d4 e5"), turns=2, line=(PLAYED, REPLY) * 2)
    return verdict._replace(**fields)


def sample(name):
    return read_record((SAMPLES / f"{name}.krgle").read_text(encoding="utf-8")).game


@pytest.mark.usefixtures("shallow")
def test_a_report_opens_with_how_the_game_was_won_and_then_the_turn_that_lost_it():
    game = sample("double-capture")
    verdicts = list(review(game))
    lines = report(game, verdicts, Names("Ania", "Marek"))
    assert lines[0] == (
        "Marek wins: diagonal completed. The game turned at move 12, and Ania never recovered."
    )
    assert lines[3].startswith("Move 12, Ania (??): g5-h6 let Marek capture d4 and e5 with b4-c3.")
    for idea in ("f4-e5", "d6-e5"):
        assert sum(bool(it.mark) for it in verdicts[:8] if str(it.better) == idea) == 1


@pytest.mark.usefixtures("shallow")
def test_a_win_in_one_passed_up_is_reported_though_the_win_remains():
    game = sample("missed-win")
    assert (
        "b7-a6 missed a win in one. Better was g7-f6."
        in report(game, list(review(game)), SIDES)[-1]
    )


def test_a_slide_is_named_in_the_opening_and_written_beside_its_worst_turn():
    game, verdicts = lost_by_white([50, 46, 45, 38, 38, 30, 30, 21, 10])
    notes = with_review(record_of(game), verdicts).notes
    assert notes[0].review.startswith(describe_game(game, verdicts, SIDES))
    assert "slipped away from White over moves 2-4." in notes[0].review
    assert notes[7].review.startswith("Move 4, in a slide over moves 2-4: ")


def test_a_side_that_began_far_behind_is_told_so_and_gets_its_worst_turn():
    game, verdicts = lost_by_white([14, 13, 13, 12, 12, 4, 4])
    assert describe_game(game, verdicts, SIDES).endswith("White was behind from the start.")
    assert report(game, verdicts, SIDES)[-1].startswith("Move 3, White (?!)")


def test_a_game_given_up_while_level_is_not_blamed_on_a_turn():
    opening = describe_game(*lost_by_white([50, 30, 50]), SIDES)
    assert opening == "Black wins: White resigned. Chances on the board: level."


@pytest.mark.parametrize("fault", Fault)
def test_only_what_is_proved_is_stated_as_a_fact(fault):
    sentence = describe_fault(faulty(fault), SIDES)
    is_foreseen = fault not in (*list(Fault)[:5], Fault.LOSES_GROUND)
    assert ("expected" in sentence) == is_foreseen
    assert ("forced" in sentence) == ("FORCED" in fault.name)
    assert ("capture" in sentence) == ("CAPTURE" in fault.name)
    assert "take" not in sentence


@pytest.mark.parametrize("language", ["en", "pl"])
def test_every_turning_point_fits_two_lines(language):
    use_language(language)
    game, names = game_of(), Names("Aleksandra", "Przemysław")
    for fault in Fault:
        for stretch in (None, range(20, 40)):
            assert len(describe_turning_point(game, faulty(fault, stretch=stretch), names)) <= 150


@pytest.mark.parametrize("fault", Fault)
def test_a_second_try_never_gives_the_better_turn_away(fault):
    """Where the point of the better turn is a square, the square would give it away too."""
    verdict = faulty(fault, played=Turn.read("i3-h4"), reply=Turn.read("a7-b6"))
    answer = describe_second_try(verdict, faulty(fault), SIDES)
    assert answer.startswith("No")
    assert str(BETTER) not in answer
    assert "e5" not in answer or fault.name.startswith(("ALLOWS", "GIVES", "SHUTS"))


@pytest.mark.parametrize(("loss", "answer"), [(0.01, "Yes"), (0.04, "i3-h4 is no better")])
def test_a_second_try_in_a_slide_has_to_lose_less(loss, answer):
    first = faulty(Fault.LOSES_LEAD, mark=None, loss=0.03)
    verdict = first._replace(played=Turn.read("i3-h4"), loss=loss)
    assert describe_second_try(verdict, first, SIDES).startswith(answer)
