import pytest

from krgle import IllegalTurnError
from krgle.analysis.hints import Hint, Motive
from krgle.rules import Side, Turn
from krgle.text.events import describe_outcome, describe_turn
from krgle.text.hints import describe_hint
from krgle.text.language import _, current_language, use_language
from krgle.text.names import SIDES, Names
from krgle.text.review import describe_chances
from krgle.text.status import moves_left, repetition_warning
from krgle.text.terms import refusal
from tests.games import DIAGONAL_BLOCKED, game_of, squares, won_game

THERE_AND_BACK = "g3-f4 c7-d6 f4-g3 d6-c7 "


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (won_game(), "White wins: diagonal completed"),
        (game_of("g3-f4 c7-d6 f4-e5 a7-b6", limit=2), "White wins: on points, 1 to 0"),
        (game_of("g3-f4 c7-d6", limit=1), "Draw: level on points, 0 each"),
        (
            game_of("g3-f4 c7-b6 f4-e3 c9-d8", "block", limit=2, ties="lead"),
            "0 each. White wins the tie, having led last",
        ),
        (game_of(THERE_AND_BACK * 2), "Draw: the same position for the third time"),
    ],
)
def test_endings(game, words):
    assert describe_outcome(game, game.outcome) == words


def test_warnings():
    game = game_of("g7-f6", "diagonal", DIAGONAL_BLOCKED)
    assert "third time is a draw" in repetition_warning(game_of(THERE_AND_BACK))
    assert repetition_warning(game) == ""


def test_polish_has_three_plural_forms():
    use_language("pl")
    assert [moves_left(2 * count) for count in (2, 5, 12, 22)] == [
        "zostały 2 ruchy",
        "zostało 5 ruchów",
        "zostało 12 ruchów",
        "zostały 22 ruchy",
    ]


def test_the_engines_refusals_are_translated_but_the_exception_is_not():
    use_language("pl")
    with pytest.raises(IllegalTurnError, match="there is no stone on e5") as caught:
        game_of("e5-f6")
    assert refusal(caught.value) == "Na e5 nie ma kamienia."


@pytest.mark.parametrize(
    ("locale", "language"),
    [("pl_PL.UTF-8", "pl"), ("en_GB:pl", "en"), ("de_DE", "en"), ("C", "en")],
)
def test_the_locale_picks_the_language(monkeypatch, locale, language):
    monkeypatch.setenv("LANGUAGE", locale)
    use_language(None)
    assert current_language() == language


@pytest.mark.parametrize("language", ["en", "pl"])
def test_every_hint_fits_a_line(language):
    use_language(language)
    for motive in Motive:
        hint = Hint(Turn.read("g3-f4xe5@a1"), motive, squares("e5"), 3)
        assert len(describe_hint(hint, SIDES[Side.BLACK])) < 80


@pytest.mark.parametrize(("for_white", "words"), [(0.8, "80% for White"), (0.3, "70% for Black")])
def test_the_chances_name_the_side_that_they_favour(for_white, words):
    assert describe_chances(for_white, SIDES) == words


def test_in_polish_a_name_is_singular_and_a_side_is_plural():
    use_language("pl")
    game, names = game_of("g3-f4 c7-d6"), Names(white="Ania")
    assert [describe_turn(game, it, names) for it in (0, 1)] == [
        "Ania gra g3-f4.",
        "Czarne grają c7-d6.",
    ]


def test_released_polish_commands_keep_their_words():
    """A key's label can share its text with a command, so rewording one could rename the other."""
    released = (
        "board plansza, captures bicia, coach trener, count policz, draw remis, finish finisz, "
        "help pomoc, hint rada, ladder drabinka, last ostatnie, next następna, pause pauza, "
        "previous poprzednia, progress postęp, quit wyjdź, redo ponów, rematch rewanż, "
        "resign poddaj, review analiza, rules zasady, steps kroki, stones kamienie, "
        "strategy strategia, undo cofnij"
    )
    words = dict(map(str.split, released.split(", ")))
    use_language("pl")
    assert {english: _(english) for english in words} == words
