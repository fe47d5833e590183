"""Each sentence of a summary is read as a player would, and replayed on its game.

The games are short and full of oversights. Their chances are made up, so nothing is searched.
"""

import re
from itertools import pairwise
from random import Random

from krgle.analysis.faults import Fault, Finding
from krgle.analysis.story import Story
from krgle.records.history import History
from krgle.rules import START, Rules, Side
from krgle.rules.head_start import HeadStart, free_steps
from krgle.text.names import SIDES
from krgle.text.reasons import describe_rest
from krgle.text.review import describe_fact
from tests.games import random_game, random_turn, squares, tense_game
from tests.verdicts import verdict_of

SIDE, MOVE, SQUARES = "(White|Black)", r"(\d+)", r"([a-i]\d(?:(?:,| and) [a-i]\d)*)"


def turn_by(game, side, move):
    """Returns the index of the side's turn in that move."""
    (index,) = (
        index
        for index in range(game.turn_count)
        if (game.move_number(index), game.positions[index].to_move) == (move, side)
    )
    return index


def check_lead(game, winner, move, mover):
    """The winner led after every pair of turns from there on, and not before. Returns the turn."""
    index = turn_by(game, mover, move)
    first = index - index % 2
    leaders = [
        game.copy(count).winner_on_points
        for count in [*range(first, game.turn_count, 2), game.turn_count]
    ]
    assert (leaders[0] is not winner, set(leaders[1:]), game.outcome.winner) == (
        True,
        {winner},
        winner,
    )
    before, then = (
        game.rules.points(position, winner) - game.rules.points(position, winner.opponent)
        for position in game.positions[index : index + 2]
    )
    assert then > before
    return game.turns[index]


def stepped_onto(case, winner, move, where):
    assert 1 << check_lead(case.game, winner, move, winner).target == where
    assert where & case.game.rules.needed[winner]


def led_by_capturing(case, winner, move, where):
    captives = check_lead(case.game, winner, move, winner).captives
    assert where == captives & case.game.rules.needed[winner.opponent]


def loser_left(case, winner, move, loser, where):
    assert 1 << check_lead(case.game, winner, move, loser).origin == where
    assert (loser, bool(where & case.game.rules.needed[loser])) == (winner.opponent, True)


def loser_placed(case, winner, move, loser, where):
    placements = check_lead(case.game, winner, move, loser).placements
    assert (loser, where) == (winner.opponent, placements & case.game.rules.needed[winner])


def captured(case, captor, where, move):
    assert case.game.turns[turn_by(case.game, captor, move)].captives & where == where


def was_poor(case, loser):
    assert case.game.outcome.winner is loser.opponent
    assert max(case.chances_for(loser)) < 0.35
    assert not case.head_start or case.head_start.side is loser


def was_outpaced(case, loser, winner, steps):
    assert (case.game.outcome.winner, case.head_start) == (loser.opponent, (winner, steps))
    assert max(case.chances_for(loser)) < 0.35


def slid(case, first, last, loser, high, low):
    game, percents = case.game, [round(100 * it) for it in case.chances_for(loser)]
    within = [index for index in range(game.turn_count) if first <= game.move_number(index) <= last]
    assert (game.outcome.winner, high > low) == (loser.opponent, True)
    assert high in [percents[index] for index in within]
    assert low in [percents[index + 1] for index in within]


def decided(case, side, move):
    index = turn_by(case.game, side, move)
    assert (case.game.outcome.winner, case.story.deciding.index) == (side.opponent, index)
    assert case.chances_for(side)[index] - case.chances_for(side)[index + 1] >= 0.0999


def turned(case, move, side):
    decided(case, side, move)
    assert case.chances_for(side)[turn_by(case.game, side, move)] >= 0.35


def allowed_a_win(case, move, side):
    assert max(case.chances_for(side)[turn_by(case.game, side, move) + 1 :]) <= 0.0101


def stood_at(case, percent=50, side=Side.WHITE):
    assert not case.game.copy().outcome
    assert abs(100 * case.chances_for(side)[-1] - percent) <= (3.01 if percent == 50 else 1)


LED = rf"{SIDE} had the lead from move {MOVE} on, after"
SENTENCES = {
    rf"{LED} stepping onto {SQUARES}.": stepped_onto,
    rf"{LED} capturing {SQUARES}.": led_by_capturing,
    rf"{LED} {SIDE} left {SQUARES}.": loser_left,
    rf"{LED} {SIDE} placed a captive on {SQUARES}.": loser_placed,
    rf"{SIDE} captured {SQUARES} at move {MOVE}.": captured,
    rf"In the game, {SIDE} then captured {SQUARES} at move {MOVE}.": captured,
    rf"{SIDE} had poor chances from the start.": was_poor,
    rf"{SIDE} had poor chances .*: {SIDE} had a head start of (\d) steps?.": was_outpaced,
    rf".* turned between moves {MOVE} and {MOVE}: .* {SIDE} fell from (\d+)% to (\d+)%.": slid,
    rf"The deciding mistake was by {SIDE}, at move {MOVE}.": decided,
    rf"The game turned at move {MOVE}, with a mistake by {SIDE}.": turned,
    rf"At move {MOVE}, {SIDE} allowed a forced win.": allowed_a_win,
    rf"Chances on the board: (\d+)% for {SIDE}.": stood_at,
    "Chances on the board: level.": stood_at,
}


def value_of(word):
    if word.isdigit():
        return int(word)
    return (
        Side(word.lower()) if word[0].isupper() else squares(" ".join(re.findall(r"[a-i]\d", word)))
    )


class Case:
    """A seeded game, with chances that fall at random for whoever moves."""

    def __init__(self, seed):
        self._chance = chance = Random(seed)
        self.head_start = HeadStart(chance.choice(list(Side)), 4) if seed % 5 == 0 else None
        self.game = self._helped_game() if self.head_start else self._crowded_game(seed)
        self._chances = [chance.choice([0.5, 0.2, 0.8])]
        for position in self.game.positions[:-1]:
            fall = chance.choice([0, 0, 0.03, 0.09, 0.2, 0.5])
            gain = fall if position.to_move is Side.BLACK else -fall
            self._chances.append(round(min(1, max(0, self._chances[-1] + gain)), 2))
        self.story = Story.of(self.game, self._verdicts(), self.head_start)

    def chances_for(self, side):
        return [it if side is Side.WHITE else 1 - it for it in self._chances]

    def _crowded_game(self, seed):
        tense, chance = tense_game(seed), self._chance
        rules = Rules(tense.rules.pattern, limit=4, ties=tense.rules.ties)
        return random_game(rules, seed, chance.choice([5, 8, 8, 8]), tense.start)

    def _helped_game(self):
        side, steps = self.head_start
        history = History(Rules("cross", limit=2), START._replace(to_move=side), steps)
        while history.free_steps_left:
            history.do(self._chance.choice(free_steps(history.rules, history.game.position)))
        history.do(random_turn(history.game, self._chance))
        history.game.resign(self._chance.choice(list(Side)))
        return history.game

    def _verdicts(self):
        for index, (before, then) in enumerate(pairwise(self._chances)):
            side = self.game.positions[index].to_move
            winner = side.opponent if then in (0, 1) else None
            finding = Finding(self._chance.choice([Fault.WEAKER, Fault.MISSES_WIN]), winner=winner)
            verdict = verdict_of(index, before, then, round(abs(before - then), 2))
            yield verdict._replace(side=side, played=self.game.turns[index], finding=finding)


def test_every_kind_of_fact_is_true_of_its_game():
    seen = set()
    for case in map(Case, range(600)):
        story = case.story
        sentences = [describe_fact(fact, SIDES) for fact in story.summary]
        sentences += [describe_rest(story.verdicts[index], story, SIDES) for index in story.sequels]
        for sentence in sentences:
            (form,) = (form for form in SENTENCES if re.fullmatch(form, sentence))
            SENTENCES[form](case, *map(value_of, re.fullmatch(form, sentence).groups()))
            seen.add(form)
    assert seen == set(SENTENCES)
