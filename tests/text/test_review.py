import pytest

from krgle.analysis.faults import Fault, Finding, LineEnd
from krgle.analysis.review import Grade, SecondTry, TryResult, Verdict, review
from krgle.analysis.story import Story
from krgle.records.writer import write_record
from krgle.rules import Side, Turn
from krgle.text.language import use_language
from krgle.text.names import SIDES, Names
from krgle.text.reasons import describe_fault, describe_second_try, describe_turning_point
from krgle.text.review import describe_game, report, with_review
from tests.games import game_of, squares, won_game
from tests.saves import FAULTS, record_of, sample
from tests.verdicts import lost_by_white, verdict_of

PLAYED, BETTER, REPLY = map(Turn.read, ["g5-h6", "d4-c3", "b4-c3xd4,e5@a1,i9"])


def summary_of(*percents):
    game, verdicts = lost_by_white(percents)
    return describe_game(game, Story.of(game, verdicts), SIDES)


def faulty(fault, reply=REPLY, stones="d4 e5", **fields):
    finding = Finding(
        fault,
        reply if fault.name.startswith("ALLOWS") else None,
        squares(stones),
        ends=(LineEnd(2, 2, -1, None), LineEnd(3, 2, 1, None)),
    )
    verdict = Verdict(22, Side.WHITE, PLAYED, 0.5, 0.2, 0.3, Grade.BLUNDER, BETTER, finding)
    return verdict._replace(**fields)


@pytest.mark.usefixtures("shallow")
def test_a_report_opens_with_how_the_game_was_won_and_then_the_turn_that_lost_it():
    game = sample("double-capture")
    story = Story.of(game, review(game))
    lines = report(game, story, Names("Ania", "Marek"))
    assert lines[0] == (
        "Marek wins: diagonal completed. The game turned at move 12, with a mistake by Ania."
    )
    assert lines[1].startswith("Move 12, Ania (??): g5-h6 let Marek capture d4 and e5 with b4-c3.")


@pytest.mark.usefixtures("shallow")
def test_a_win_in_one_passed_up_is_reported_though_the_win_remains():
    game = sample("missed-win")
    assert (
        "b7-a6 missed a win in one. Better was g7-f6."
        in report(game, Story.of(game, review(game)), SIDES)[-1]
    )


def test_a_game_that_slips_away_is_blamed_on_no_turn():
    assert summary_of(50, 46, 46, 38, 38, 30, 30, 21, 21, 13).endswith(
        "between moves 2 and 5: the chances for White fell from 46% to 13%."
    )


@pytest.mark.parametrize(
    ("turns", "how"),
    [
        ("g3-f4 c7-d6 f4-e5 a7-b6", "White had the lead from move 2 on, after stepping onto e5."),
        (
            "g3-f4 c7-d6 h3-g4 d6-e5 g4-f5 a7-b6 g1-f2 e5-f6",
            "White had the lead from move 4 on, after Black left e5.",
        ),
    ],
)
def test_with_no_turn_to_blame_a_count_is_told_by_how_the_lead_went(turns, how):
    game = game_of(turns, limit=len(turns.split()) // 2, ties="lead")
    verdicts = [verdict_of(index, 0.5, 1) for index in range(game.turn_count)]
    assert describe_game(game, Story.of(game, verdicts), SIDES).endswith(how)


def test_with_no_turn_to_blame_the_first_capture_that_cost_a_point_is_told():
    game = won_game()
    verdicts = [verdict_of(at, 0.5 if at < 20 else 1, 0.5 if at < 19 else 1) for at in range(27)]
    summary = describe_game(game, Story.of(game, verdicts), SIDES)
    assert summary.endswith("White captured e5 at move 12.")


def test_a_file_gives_the_line_that_a_reason_speaks_of_and_a_report_does_not():
    verdict = faulty(Fault.LOSES_GROUND, stones="d4", index=0)
    lines = {"line": (PLAYED, REPLY), "better_line": (BETTER,)}
    verdict = verdict._replace(finding=verdict.finding._replace(**lines))
    game, story = game_of("g3-f4", limit=30), Story([], [verdict], None, None, [], {})
    reason = (
        "As play might go, g5-h6 loses d4, and Black would win a count, having led last. "
        "Better was d4-c3."
    )
    assert report(game, story, SIDES)[-1] == f"Move 1, White (??): {reason}"
    written = with_review(record_of(game), story).notes[1].review
    assert written == f"{reason} The line: g5-h6 b4-c3xd4,e5@a1,i9."


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("missed-win", "After g3-h4, Black could have won at once with g7-f6, but did not."),
        ("placed-not-stepped", "from move 1 on, after White placed a captive on e5."),
        ("head-start", "from the start: White had a head start of 5 steps."),
    ],
)
def test_a_review_says_what_happened(krgle, name, sentence):
    assert sentence in krgle("review", FAULTS / f"{name}.krgle").out


@pytest.mark.usefixtures("shallow")
def test_a_classic_game_that_is_given_chances_is_told_what_they_mean():
    game = game_of("g3-f4")
    game.resign(Side.BLACK)
    text = write_record(with_review(record_of(game), Story.of(game, review(game))))
    assert ("Chances on the board: 5" in text, text.count("there is no limit")) == (True, 1)


def test_the_stone_that_steps_is_not_named_by_a_square_that_it_is_not_on():
    verdict = faulty(Fault.ALLOWS_CAPTURE, stones="g5 e5")
    assert "capture that stone and e5 with" in describe_fault(verdict, SIDES)


def test_a_mistake_made_from_behind_is_not_said_to_have_turned_the_game():
    assert summary_of(45, 38, 38, 30, 30, 2).endswith(
        "The deciding mistake was by White, at move 3."
    )


def test_a_side_that_began_far_behind_is_told_so():
    assert summary_of(14, 13, 13, 12, 12, 4, 4).endswith("White had poor chances from the start.")


def test_a_game_given_up_while_level_is_not_blamed_on_a_turn():
    assert summary_of(50, 30, 50) == "Black wins: White resigned. Chances on the board: level."


@pytest.mark.parametrize("language", ["en", "pl"])
def test_every_turning_point_fits_three_lines(language):
    use_language(language)
    game, names = game_of(), Names("Aleksandra", "Przemysław")
    for fault in Fault:
        assert len(describe_turning_point(game, faulty(fault), names)) <= 3 * 70
        assert describe_turning_point(game, faulty(fault), names)[0].isupper()
        assert language == "en" or describe_fault(faulty(fault), names)[0].isupper()


@pytest.mark.parametrize("fault", Fault)
def test_a_second_try_never_gives_the_better_turn_away(fault):
    """Where the point of the better turn is a square, the square would give it away too."""
    verdict = faulty(fault, played=Turn.read("i3-h4"), reply=Turn.read("a7-b6"))
    answer = describe_second_try(SecondTry(verdict, TryResult.FAULTY), SIDES)
    assert answer.startswith("No")
    assert str(BETTER) not in answer
    assert "e5" not in answer or fault.name.startswith("ALLOWS")


@pytest.mark.parametrize("is_over", [True, False])
def test_the_turn_that_allowed_a_proved_win_is_told_though_its_player_was_behind(is_over):
    game = sample("head-start").copy(None if is_over else 8)
    summary, *_meaning, point = report(game, Story.of(game, review(game)), SIDES)
    assert summary.endswith("At move 3, Black allowed a forced win.")
    assert point == (
        "Move 3, Black (??): After c8-d7, White can force a win in 3 turns. Better was c9-d8."
    )


def test_a_verdict_with_no_reason_says_what_followed():
    game = sample("bare-verdict")
    assert report(game, Story.of(game, review(game)), SIDES)[1] == (
        "Move 13, Black (??): a1-b2 was stronger than c8-d7. "
        "In the game, White then captured d4 at move 14."
    )


@pytest.mark.parametrize(
    ("fault", "winner", "text"),
    [
        (Fault.WEAKER, Side.WHITE, "With d4-c3, White could have forced a win in 2 turns."),
        (
            Fault.MISSES_CAPTURE,
            Side.WHITE,
            "e5. With d4-c3, White could have forced a win in 2 turns.",
        ),
        (Fault.MISSES_CAPTURE, Side.BLACK, "Black can force a win in 2 turns. Better was d4-c3."),
        (Fault.MISSES_WIN, Side.WHITE, "g5-h6 missed a win in one. Better was d4-c3."),
    ],
)
def test_a_proved_win_and_the_better_turn_are_each_told_once(fault, winner, text):
    verdict = faulty(fault, finding=Finding(fault, None, squares("e5"), winner=winner, turns=2))
    told = report(game_of(limit=30), Story([], [verdict], None, None, [], {}), SIDES)[-1]
    assert (told.endswith(text), told.count("d4-c3")) == (True, 1)


def test_a_percent_sign_in_a_name_is_not_taken_for_chances():
    game, verdicts = lost_by_white([50, 10, 10])
    game = game_of(" ".join(map(str, game.turns)))
    game.resign(Side.WHITE)
    assert "no limit" not in " ".join(report(game, Story.of(game, verdicts), Names("100%", "Ola")))
