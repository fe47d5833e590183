"""Games and positions that tests in several folders share."""

import random

from krgle import Game, Pattern, Position, Rules
from krgle.rules import PASS, START
from krgle.rules.legal_turns import placement_squares, steps
from krgle.rules.squares import parse_square, set_of, squares_in

# White wins this under diagonal with lenient blanks, capturing twice on the way.
WHOLE_GAME = """
    h3-i4 c8-d7 g3-f2 b9-c8 f2-e3 a7-b6 i3-h4 b6-c5 e3-d4 c9-d8 h4-g5 d8-e7 g5-f6 c7-d6 f6-g7 d6-e5
    g7-f6xe5@a1 b8-c7 h2-g3 c7-d6 f6-g7 d6-e5 g7-f6xe5@i3 a1-b2 g3-f4 b2-c3 f4-e5
"""
ONE_CAPTIVE = "bbbbb4/b8/b8/b2w5/4b4/8w/6w1w/8w/5wwww w"  # g3-f4 takes e5
TWO_CAPTIVES = "bbbb5/b8/b1w6/b2b5/4b4/8w/6w1w/8w/5wwww w"  # g3-f4 takes d6 and e5
TWO_LINES = "bbbb5/b8/b1w3w2/b2b1b3/9/5w2w/9/8w/5wwww w"  # f4-e5 closes d6 and f6
WHITE_STUCK = "bb7/9/9/9/9/9/bbbbb4/wwwwbb3/wwwww4 w"
DIAGONAL_IN_ONE = "bbbbb4/b8/b5w2/b8/b3w4/3w4w/9/8w/5wwww w"  # g7-f6 wins
DIAGONAL_BLOCKED = "bbbbb4/b8/b5w2/9/b2bw4/3w4w/9/8w/5wwww w"  # g7-f6 would, but for d5


def game_of(turns="", pattern="cross", start=START, **house_rules):
    game = Game(Rules(Pattern.parse(pattern), **house_rules), Position.parse(str(start)))
    for text in turns.split():
        game.play(game.parse_turn(text))
    return game


def won_game():
    return game_of(WHOLE_GAME, "diagonal", blanks="lenient")


def squares(names):
    return set_of(map(parse_square, names.split()))


def random_turn(game, chance):
    """A random turn that captures when it can, since aimless stones rarely do."""
    options = list(steps(game.position, game.rules.captures))
    if not options:
        return PASS
    step = chance.choice([step for step in options if step.captives] or options)
    free = list(squares_in(placement_squares(game.position, step.origin, step.target)))
    return step._replace(placements=set_of(chance.sample(free, step.captives.bit_count())))


def random_game(rules, seed, length):
    chance = random.Random(seed)
    game = Game(rules)
    while len(game.turns) < length and not game.outcome:
        game.play(random_turn(game, chance))
    return game
