"""Each of the review's sentences is read as a player would, and checked on the board.

Only the public rules are used, and nothing of what chose the sentence.
"""

import re
from dataclasses import replace
from functools import reduce
from random import Random

import pytest

from krgle import Game
from krgle.analysis.faults import find_fault
from krgle.analysis.review import LEAST_LOSS_FOR, Grade, judge
from krgle.analysis.story import Story
from krgle.opponent import choose_turn
from krgle.opponent.search import SearchResult
from krgle.rules import PUBLISHED, Kind, Side, Turn
from krgle.text.names import SIDES
from krgle.text.review import describe_fault, describe_rest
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


def check_attack(game, step, stone, threat):
    """The stone is on a pattern square, is safe until the step, and cannot stay after it."""
    (attack,), stone = turns_by(game, step), squares(stone)
    owner = game.position.to_move.opponent
    assert any(stone & game.position.stones(owner) & it for it in game.rules.needed.values())
    assert not can_capture(game, stone)
    then = after(game, attack)
    idle = Game(game.rules, then.position._replace(to_move=owner.opponent))
    assert any(it.captives & stone for it in turns_by(idle, threat))
    for answered in (after(then, answer) for answer in then.legal_turns()):
        has_left = not answered.position.stones(owner) & stone
        assert has_left or answered.outcome or can_capture(answered, stone)


def let_drive_off(game, played, better, stone, reply, threat):
    assert squares(stone) & game.position.stones(game.position.to_move)
    check_attack(after(game, played), reply, stone, threat)


def passed_up_driving_off(game, played, better, step, stone, threat):
    assert step == str(better)
    check_attack(game, step, stone, threat)


def left_open(game, played, better, square, reply):
    assert reply.endswith(square)
    assert turns_by(after(game, played), reply)
    assert squares(square) & after(game, better).position.stones(game.position.to_move)
    assert any(squares(square) & needed for needed in game.rules.needed.values())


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


def check_lines(game, verdict, sentence):
    """Plays out both lines, checks what is said of their ends, and returns its kind."""
    side, rules = game.position.to_move, game.rules
    lines = verdict.finding.better_line, verdict.finding.line
    assert (lines[0][0], lines[1][0]) == (verdict.better, verdict.played)
    better, played = ends = [reduce(after, line, game) for line in lines]
    assert len(lines[0]) == len(lines[1]) or better.outcome or played.outcome
    points = [[rules.points(it.position, who) for who in (side, side.opponent)] for it in ends]
    told = re.findall(
        r"(ends|ahead|behind|wins|loses),? (\d)(?: to (\d)| each(?:, (\w+ing))?)", sentence
    )
    if re.search("gains|gets", sentence):
        told.reverse()
    for (word, own, theirs, tie), end, score in zip(told, ends[::-1], points[::-1], strict=True):
        assert [int(own), int(theirs or own)] == score
        count = {"ahead": side, "winning": side, "behind": side.opponent, "losing": side.opponent}
        if word in ("wins", "loses"):
            assert end.outcome.winner is (side if word == "wins" else side.opponent)
        else:
            assert end.winner_on_points is count.get(tie or word)
    assert played.winner_on_points is not side
    assert better.winner_on_points is not side.opponent
    found = re.search(rf"(loses|gains|onto|off) ({SQUARE}(?:(?:,| and) {SQUARE})*)", sentence)
    if not found:
        assert played.winner_on_points is not better.winner_on_points
        return "lead"
    holder = side if found[1] in ("loses", "gains") else side.opponent
    holds = [rules.progress(it.position, holder).held for it in (game, played, better)]
    for square in re.findall(SQUARE, found[2]):
        # Now, after the line played, and after the better one.
        expected = {"loses": "101", "gains": "001", "onto": "010", "off": "110"}[found[1]]
        assert "".join(str(int(bool(squares(square) & it))) for it in holds) == expected
    return found[1]


def was_stronger(game, played, better, turn):
    assert game.parse_turn(turn) == better != played


SENTENCES = {
    r"\S+ lost the game at once.": lost_at_once,
    r"\S+ missed a win in one.": missed_a_win,
    rf"\S+ let {SIDE} win with {STEP}.": let_win,
    rf"\S+ let {SIDE} draw with {STEP}, a third repetition.": let_draw,
    rf"\S+ let {SIDE} capture (.+) with {STEP}.": let_capture,
    r"\S+ passed up the capture of (.+).": passed_up_a_capture,
    rf"\S+ let {SIDE} drive off .* {SQUARE}: {STEP} threatens .* {STEP}.": let_drive_off,
    rf"Better than \S+ was {STEP}. It drives off .* {SQUARE}, .* {STEP}.": passed_up_driving_off,
    rf"\S+ left .* {SQUARE} open, and {SIDE} can step in with {STEP}.": left_open,
    r"(\S+) was stronger than \S+.": was_stronger,
}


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


def test_every_kind_of_sentence_is_true_of_its_position(shallow):
    seen = set()
    for game, turn in careless_turns():
        verdict = judge(game, turn)
        assert verdict.better or not verdict.mark
        if verdict.better:
            sentence = describe_fault(verdict, SIDES)
            if sentence.startswith("As play might go"):
                seen.add(check_lines(game, verdict, sentence))
                continue
            if re.match("After|With", sentence):
                check_forced_win(game, verdict, sentence)
                continue
            ((found, check),) = (
                (found, check)
                for form, check in SENTENCES.items()
                if (found := re.fullmatch(form, sentence))
            )
            check(game, turn, verdict.better, *found.groups())
            seen.add(check)
            if check_forced_win(game, verdict, describe_rest(verdict, Story.of(game, []), SIDES)):
                seen.add(check_forced_win)
    assert seen == {*SENTENCES.values(), check_forced_win, "lead", "loses", "gains", "onto", "off"}


@pytest.mark.parametrize(
    ("name", "index", "sentence"),
    [
        ("comes-nearer", 0, "g3-f4 was stronger than h3-g4."),
        ("holds-already", 1, "e4-d3 let Black capture d5 with f5-e4."),
        ("absent-stone", 0, "g5-f6 was stronger than h2-g3."),
        ("allows-repetition", 54, "i5-h4 let Black draw with b7-a8, a third repetition."),
    ],
)
def test_only_what_changes_within_four_turns_is_told(name, index, sentence):
    game = sample(name)
    assert describe_fault(judge(game.copy(index), game.turns[index]), SIDES) == sentence


@pytest.mark.parametrize(("better", "is_told"), [("a7-b6", False), ("e5-f4", True)])
def test_a_capture_is_a_reason_only_if_the_better_turn_avoids_it(better, is_told):
    def expected(*turns):
        line = tuple(map(Turn.read, turns))
        return SearchResult(line[0], 0, len(line), line)

    game = game_of(start=ONE_CAPTIVE[:-1] + "b")
    played = expected("a6-b5", "g3-f4xe5@a1")
    finding = find_fault(game, played, expected(better, "i4-h5"), None)
    assert (finding.fault.name == "ALLOWS_CAPTURE") == is_told
