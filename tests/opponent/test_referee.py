"""The search's copy of the rulings, held to the engine's."""

from collections import Counter
from dataclasses import replace
from random import Random

from krgle.opponent.referee import THEM, US, PatternShare, Referee, key_of, winner_by_pattern
from krgle.rules import Game, Reason, Ties
from krgle.rules.squares import DARK, LIGHT
from tests.games import random_turn
from tests.rules.test_threats import tense_game


def is_complete(rules, position, side):
    own, enemy = position.stones(side), position.stones(side.opponent)
    return all(
        PatternShare(rules, side, shade).is_complete(own & shade, enemy & shade)
        for shade in (DARK, LIGHT)
    )


def follow_to_the_end(game, chance):
    """Play at random, and compare every ruling after every turn."""
    rules, us, referee = game.rules, game.position.to_move, Referee(game)
    sides = {US: us, THEM: us.opponent, None: None}
    holders = {1: us, -1: us.opponent, 0: None}
    lead, ply = referee.lead_now, 0
    while not game.outcome:
        game.play(random_turn(game, chance))
        position, key, ply = game.position, key_of(game.position, us), ply + 1
        complete = sum(is_complete(rules, position, sides[it]) << it for it in (US, THEM))
        winner = sides[winner_by_pattern(complete, ply)] if complete else None
        assert winner is rules.winner(position)
        assert referee.margin(key) == rules.points(position, us) - rules.points(
            position, sides[THEM]
        )
        assert sides[referee.winner_on_points(key, lead)] is game.winner_on_points
        lead = referee.lead_at(key, ply, lead)
        assert holders[lead] is (game.lead if rules.ties is Ties.LEAD else None)


def test_every_ruling_agrees_with_the_engine_from_any_turn_of_a_game():
    endings = Counter()
    for seed in range(600):
        chance, tense = Random(seed), tense_game(seed)
        game = Game(replace(tense.rules, limit=chance.randint(2, 8)), tense.start)
        for turn in tense.turns:
            game.play(turn)
        follow_to_the_end(game, chance)
        is_level = game.outcome.reason is Reason.POINTS and not game.rules.ahead(game.position)
        endings[game.outcome.reason, is_level, bool(game.outcome.winner)] += 1
    assert endings[Reason.PATTERN, False, True] > 10
    assert endings[Reason.POINTS, True, True] > 10
    assert endings[Reason.POINTS, True, False] > 10


def test_the_side_that_has_just_moved_wins_if_both_patterns_stand():
    both = 1 << US | 1 << THEM
    assert [winner_by_pattern(both, ply) for ply in (1, 2)] == [US, THEM]
