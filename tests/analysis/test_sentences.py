"""Each of the review's sentences is read as a player would, and checked on the board.

Only the public rules are used, and nothing of what chose the sentence. Each mistake is followed in
turn by the reply that it allows, by another, and by nothing.
"""

import re
from dataclasses import replace
from functools import reduce
from itertools import product
from random import Random

import pytest

from krgle import Game
from krgle.analysis.faults import find_fault
from krgle.analysis.reasons import as_the_game_went
from krgle.analysis.review import LEAST_LOSS_FOR, FirstLook, Grade
from krgle.analysis.story import Story
from krgle.opponent import choose_turn
from krgle.opponent.search import SearchResult
from krgle.rules import PUBLISHED, Kind, Side, Turn
from krgle.text.names import SIDES
from krgle.text.reasons import describe_fault, describe_rest
from tests.games import DIAGONAL_IN_ONE, ONE_CAPTIVE, game_of, random_turn, squares, tense_game
from tests.opponent.positions import after, can_win_at_once, winner_after, wins_in_two
from tests.saves import sample

STEP, SQUARE, SIDE = r"([a-i]\d-[a-i]\d)", r"([a-i]\d)", "(?:White|Black)"


@pytest.fixture(autouse=True)
def every_weaker_turn_is_explained(monkeypatch):
    monkeypatch.setitem(LEAST_LOSS_FOR, Grade.MISTAKE, 0)


def turns_by(game, step):
    """Returns the legal turns that make the step, of which there must be one."""
    turns = [turn for turn in game.legal_turns() if str(turn.step) == step]
    assert turns, f"{step} cannot be played"
    return turns


def can_capture(game, stones):
    return any(turn.captives & stones for turn in game.legal_turns())


def lost_at_once(game, played, better):
    rival = game.position.to_move.opponent
    assert winner_after(game, played) is rival is not winner_after(game, better)


def missed_a_win(game, played, better):
    assert winner_after(game, better) is game.position.to_move is not winner_after(game, played)


def let_win(game, played, better, reply):
    then = after(game, played)
    assert then.position.to_move in [winner_after(then, it) for it in turns_by(then, reply)]
    assert not can_win_at_once(after(game, better))


def wins_the_count(game, side):
    """By brute force."""
    if game.outcome:
        return game.outcome.winner is side
    results = (wins_the_count(after(game, turn), side) for turn in game.legal_turns())
    return any(results) if game.position.to_move is side else all(results)


def let_draw(game, played, better, reply):
    then = after(game, played)
    assert after(then, *turns_by(then, reply)).outcome.reason == "repetition"


def let_capture(game, played, better, stones, reply):
    named = squares(" ".join(re.findall(SQUARE, stones)))
    assert named & game.position.stones(game.position.to_move) == named
    named |= (1 << played.target) * ("that stone" in stones)
    assert named in [turn.captives for turn in turns_by(after(game, played), reply)]
    assert not can_capture(after(game, better), named)


def passed_up_a_capture(game, played, better, stones):
    assert better.captives == squares(" ".join(re.findall(SQUARE, stones))) != played.captives


def check_attack(game, step, stone):
    """The stone is on a pattern square, is safe until the step, and cannot stay after it."""
    (attack,), stone = turns_by(game, step), squares(stone)
    owner = game.position.to_move.opponent
    assert any(stone & game.position.stones(owner) & it for it in game.rules.needed.values())
    assert not can_capture(game, stone)
    then = after(game, attack)
    assert can_capture(Game(game.rules, then.position._replace(to_move=owner.opponent)), stone)
    for answered in (after(then, answer) for answer in then.legal_turns()):
        has_left = not answered.position.stones(owner) & stone
        assert has_left or answered.outcome or can_capture(answered, stone)


def let_drive_off(game, played, better, stone, reply):
    assert squares(stone) & game.position.stones(game.position.to_move)
    check_attack(after(game, played), reply, stone)


def passed_up_driving_off(game, played, better, step, stone):
    assert step == str(better)
    check_attack(game, step, stone)


def left_open(game, played, better, square, reply):
    assert reply.endswith(square)
    assert turns_by(after(game, played), reply)
    assert squares(square) & after(game, better).position.stones(game.position.to_move)
    assert any(squares(square) & needed for needed in game.rules.needed.values())


def drew(game, played, better):
    assert after(game, played).outcome.reason == "repetition"


def check_forced_win(game, verdict, text):
    """Checks the claims that are short enough for brute force. Returns whether it could."""
    found = re.match(rf"(After|With) (\S+), ({SIDE}) .* a win (by the count|in 2 turns)", text)
    if not found or (found[4] == "by the count" and game.turns_left > 4):
        return False
    side = Side(found[3].lower())
    assert (side is game.position.to_move) == (found[1] == "With")
    turn = verdict.better if found[1] == "With" else verdict.played
    assert found[2] in (str(turn), str(turn.step))
    then = after(game, turn)
    if found[4] == "by the count":
        assert wins_the_count(then, side)
    elif found[1] == "With":
        assert wins_in_two(game, turn)
    else:
        assert any(wins_in_two(then, reply) for reply in then.legal_turns())
    return True


def check_line(game, verdict, sentence):
    """Plays out both lines, checks what is said of one's end, and returns its kind."""
    side, rules = game.position.to_move, game.rules
    lines = verdict.finding.better_line, verdict.finding.line
    assert (lines[0][0], lines[1][0]) == (verdict.better, verdict.played)
    better, played = (reduce(after, line, game) for line in lines)
    first, claim, ending = re.fullmatch(
        r"As play might go, (\S+)(?: instead of \S+)? (.+), and (.+)\.", sentence
    ).groups()
    end = better if first == str(verdict.better) else played
    assert first == str(verdict.better) or first in (str(lines[1][0]), str(lines[1][0].step))
    winner = end.outcome.winner if end.outcome else end.winner_on_points
    assert ending.startswith(f"{winner.capitalize()} would win" if winner else "a count would be")
    is_level = len({rules.points(end.position, each) for each in Side}) == 1
    assert ending.endswith("win") == bool(winner and end.outcome)
    assert ending.endswith("having led last") == bool(winner and is_level and not end.outcome)
    assert played.winner_on_points is not side
    assert better.winner_on_points is not side.opponent
    found = re.search(r"(loses|gains|onto|off) (.+)", claim)
    if not found:
        assert (is_level, played.winner_on_points is better.winner_on_points) == (True, False)
        return "lead"
    holder = side if found[1] in ("loses", "gains") else side.opponent
    holds = [rules.progress(it.position, holder).held for it in (game, played, better)]
    assert (end is better) == (found[1] in ("gains", "off"))
    for square in re.findall(SQUARE, found[2]):
        # Now, after the line played, and after the better one.
        expected = {"loses": "101", "gains": "001", "onto": "010", "off": "110"}[found[1]]
        assert "".join(str(int(bool(squares(square) & it))) for it in holds) == expected
    return found[1]


def was_stronger(game, played, better, turn):
    assert game.parse_turn(turn) == better != played


def check_tense(whole, index, check, sentence, reply):
    """Checks what a sentence says of the opponent's next turn in the record. Returns the tense."""
    opponent, later = whole.positions[index + 1].to_move, whole.turns[index + 1 :]
    assert re.findall(SIDE, sentence) == [opponent.capitalize()]
    outcome = whole.copy(index + 2).outcome if later else None
    is_made = bool(later) and str(later[0].step) == reply
    if check is let_win:
        is_made = outcome is not None and outcome.winner is opponent
    elif check is let_draw:
        is_made = outcome is not None and outcome.reason == "repetition"
    elif check is let_drive_off:
        stone = squares(re.search(f"on {SQUARE}", sentence)[1])
        soon = whole.positions[index + 2 : index + 5]
        has_gone = not all(position.stones(opponent.opponent) & stone for position in soon)
        if is_made and not has_gone:
            is_made, later = False, []
    if " let " in sentence:
        assert (is_made, str(later[0].step)) == (True, reply)
        return "happened"
    if " could have " in sentence:
        assert sentence.endswith(("but did not.", f"but played {later[0]}."))
        assert not is_made or (check is let_capture and reply in sentence.split("but")[1])
        return "passed up"
    assert not later
    return "open"


LET = rf"(?:\S+ let|After \S+,) {SIDE} (?:can |could have )?"
BUT = r"(?:, but .+)?\."
WITH_A_REPLY = {
    rf"{LET}(?:win|won at once) with {STEP}{BUT}": let_win,
    rf"{LET}drawn? by repetition with {STEP}{BUT}": let_draw,
    rf"{LET}captured? (.+) with {STEP}{BUT}": let_capture,
    rf"{LET}driven? off the stone on {SQUARE} with {STEP}{BUT}": let_drive_off,
    rf"{LET}taken? the pattern square {SQUARE} with {STEP}{BUT}": left_open,
}
WITHOUT_A_REPLY = {
    r"\S+ lost the game at once.": lost_at_once,
    r"\S+ missed a win in one.": missed_a_win,
    r"\S+ drew the game, by a third repetition.": drew,
    r"\S+ passed up the capture of (.+).": passed_up_a_capture,
    rf"With {STEP} instead .* driven off the stone on {SQUARE}.": passed_up_driving_off,
    r"(\S+) was stronger than \S+.": was_stronger,
}


def check_reason(whole, verdict):
    """Checks the sentences on one turn of a game, and yields their kinds."""
    game, sentence = whole.copy(verdict.index), describe_fault(verdict, SIDES, whole)
    assert sentence.count(". ") == 0
    if sentence.startswith("As play might go"):
        yield check_line(game, verdict, sentence)
    elif " a win " not in sentence or "missed" in sentence:
        ((found, check),) = (
            (found, check)
            for form, check in (WITH_A_REPLY | WITHOUT_A_REPLY).items()
            if (found := re.fullmatch(form, sentence))
        )
        check(game, whole.turns[verdict.index], verdict.better, *found.groups())
        if check in WITH_A_REPLY.values():
            yield check, check_tense(whole, verdict.index, check, sentence, found.groups()[-1])
        else:
            yield check
        sentence = describe_rest(verdict, Story.of(game, []), SIDES)
    if check_forced_win(game, verdict, sentence):
        yield check_forced_win


def continuations(game, verdict):
    """Yields the game as it stops at the mistake, and as it goes on with the reply or another."""
    stopped = after(game, verdict.played)
    yield stopped
    if stopped.outcome or not (verdict.finding.reply or verdict.finding.ends):
        return
    yield reduce(after, verdict.finding.line[1:], stopped)
    other = after(stopped, next(stopped.legal_turns()))
    yield other
    if not other.outcome:
        lost = other.copy()
        lost.resign(verdict.side)
        yield lost


def careless_turns():
    for seed in (12, 16, 17, 20, 22, 26, 30, 31, 44, 50, 54, 60, 62, 84, 90, 107, 120, 306):
        game = tense_game(seed)
        yield game, random_turn(game, Random(seed))
    for seed, pattern in enumerate(PUBLISHED[:4]):
        rules = replace(Kind.QUICK.rules(pattern), limit=None if seed == 1 else 20)
        game, chance = Game(rules), Random(seed)
        while not game.outcome and game.turn_count < 32:
            yield game, random_turn(game, chance)
            game.play(choose_turn(game, "casual", seed=seed))
    game = game_of(start=ONE_CAPTIVE, limit=8, ties="lead")
    yield game, game.parse_turn("g3-f4@d4")
    yield game, game.parse_turn("i2-h3")
    game = game_of(pattern="diagonal", start=DIAGONAL_IN_ONE)
    yield game, game.parse_turn("e5-f4")
    game = sample("allows-repetition")
    yield game.copy(54), game.turns[54]
    game = game_of("g3-f4 c7-b6 f4-e5 b6-a5 g1-f2 a5-b6 f2-g1 b6-a5 g1-f2 a5-b6", limit=9)
    yield game, game.parse_turn("f2-g1")


def test_every_kind_of_reason_is_true_of_its_position_and_of_what_was_played_next(shallow):
    seen = set()
    for game, turn in careless_turns():
        verdict = FirstLook(game).judge(turn)
        assert verdict.better or not verdict.mark
        checked = set()
        for whole in continuations(game, verdict) if verdict.better else ():
            told = verdict._replace(finding=as_the_game_went(whole, verdict.index, verdict.finding))
            sentence = describe_fault(told, SIDES, whole)
            if told.finding.reply or sentence not in checked:
                seen.update(check_reason(whole, told))
            checked.add(sentence)
    tenses = product(WITH_A_REPLY.values(), ["happened", "passed up", "open"])
    lines = "lead", "loses", "gains", "onto", "off"
    assert seen == {*tenses, *WITHOUT_A_REPLY.values(), *lines, check_forced_win}


def test_a_loser_whose_opponent_never_replied_is_told_what_the_better_turn_would_have_won():
    game = sample("unmarked-deciding")
    verdict = FirstLook(game.copy(47)).judge(game.turns[47], kept=0.05)
    assert "could have driven off the stone on f6 with g5-h6, but" in describe_fault(
        verdict, SIDES, game
    )
    told = verdict._replace(finding=as_the_game_went(game, 47, verdict.finding))
    assert describe_fault(told, SIDES, game) == (
        "As play might go, c5-b4 instead of e8-d7 gets White off d4 and e5, and Black would win."
    )


@pytest.mark.parametrize(
    ("name", "index", "sentence"),
    [
        ("comes-nearer", 0, "g3-f4 was stronger than h3-g4."),
        ("holds-already", 1, "After e4-d3, Black can capture d5 with f5-e4."),
        ("absent-stone", 0, "g5-f6 was stronger than h2-g3."),
        (
            "allows-repetition",
            54,
            "After i5-h4, Black could have drawn by repetition with b7-a8, but did not.",
        ),
    ],
)
def test_only_what_changes_within_four_turns_is_told(name, index, sentence):
    game = sample(name)
    assert (
        describe_fault(FirstLook(game.copy(index)).judge(game.turns[index]), SIDES, game)
        == sentence
    )


@pytest.mark.parametrize(("better", "is_told"), [("a7-b6", False), ("e5-f4", True)])
def test_a_capture_is_a_reason_only_if_the_better_turn_avoids_it(better, is_told):
    def expected(*turns):
        line = tuple(map(Turn.read, turns))
        return SearchResult(line[0], 0, len(line), line)

    game = game_of(start=ONE_CAPTIVE[:-1] + "b")
    played = expected("a6-b5", "g3-f4xe5@a1")
    finding = find_fault(game, played, expected(better, "i4-h5"), None)
    assert (finding.fault.name == "ALLOWS_CAPTURE") == is_told
