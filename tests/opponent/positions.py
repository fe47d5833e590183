"""Positions described by the stones that matter, and ways to choose a turn without a clock."""

from random import Random

from krgle import Position
from krgle.opponent.levels import Level
from krgle.opponent.search import Budget, best_turn
from krgle.opponent.styles import STYLES
from krgle.rules import START, Side
from krgle.rules.squares import DARK, LIGHT, distance, parse_square, set_of, squares_in
from tests.games import game_of, squares

LOOKING_AHEAD = [Level.CASUAL, Level.STRONG, Level.EXPERT]
AWAY = "a7 c9 e9"
"""Black stones that leave Black none within a step of the centre."""


def arranged(white, black, pattern="diagonal", turns="", to_move=Side.WHITE, **house_rules):
    """A game with stones on the named squares, and the rest as far back at home as they fit."""
    named = squares(white) | squares(black)

    def completed(stones, home, corner):
        for shade in (DARK, LIGHT):
            missing = (home & shade).bit_count() - (stones & shade).bit_count()
            spare = sorted(squares_in(home & shade & ~named), key=lambda at: distance(at, corner))
            stones |= set_of(spare[:missing])
        return stones

    start = Position(
        completed(squares(white), START.white, parse_square("i1")),
        completed(squares(black), START.black, parse_square("a9")),
        to_move,
    )
    return game_of(turns, pattern, start, **house_rules)


def five_captives():
    """f4-e5 takes them, and can place them in 169,911 ways."""
    return arranged("f4 b2 h8 c7", "d4 c3 f6 g7 d6", "cross")


def choice(game, level, seed=0):
    """The level's turn, with the expert held to five turns ahead in place of its clock."""
    style = STYLES[level]._replace(depth=min(STYLES[level].depth, 5))
    return best_turn(game, style, Budget(), Random(seed)).turn


def after(game, turn):
    game = game.copy(len(game.turns))
    game.play(turn)
    return game


def winner_after(game, turn):
    game.play(turn)
    winner = game.outcome and game.outcome.winner
    game.undo()
    return winner


def can_win_at_once(game):
    """By brute force: every turn, with every placement, is played."""
    return any(winner_after(game, turn) is game.position.to_move for turn in game.legal_turns())


def wins_in_two(game, turn):
    """By brute force: whatever the reply to `turn`, its maker has won or can win at once."""
    side, game = game.position.to_move, after(game, turn)
    if game.outcome:
        return game.outcome.winner is side
    outcomes = (after(game, reply) for reply in game.legal_turns())
    return all(
        replied.outcome.winner is side if replied.outcome else can_win_at_once(replied)
        for replied in outcomes
    )
