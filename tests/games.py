"""Games and positions that tests in several folders share."""

import random

from krgle import Game, Pattern, Position, Rules
from krgle.rules import PASS, PUBLISHED, START, Side
from krgle.rules.legal_turns import placement_squares, steps
from krgle.rules.squares import DARK, LIGHT, distance, parse_square, set_of, squares_in
from krgle.rules.threats import Moment, winning_turn

# White wins this under diagonal with lenient blanks, capturing twice on the way.
WHOLE_GAME = """
    h3-i4 c8-d7 g3-f2 b9-c8 f2-e3 a7-b6 i3-h4 b6-c5 e3-d4 c9-d8 h4-g5 d8-e7 g5-f6 c7-d6 f6-g7 d6-e5
    g7-f6xe5@a1 b8-c7 h2-g3 c7-d6 f6-g7 d6-e5 g7-f6xe5@i3 a1-b2 g3-f4 b2-c3 f4-e5
"""
# Ten moves in which nothing is captured and no point is scored.
AIMLESS = """
    g3-h4 c7-b6 h4-i5 b6-a5 i5-h6 a5-b4 h6-i7 b4-a3 i7-h8 a3-b2
    h8-g9 b2-c1 g9-f8 c1-d2 f8-g7 d2-c3 g1-f2 c9-d8 f2-e1 d8-e9
"""
ONE_CAPTIVE = "bbbbb4/b8/b8/b2w5/4b4/8w/6w1w/8w/5wwww w"  # g3-f4 takes e5
TWO_CAPTIVES = "bbbb5/b8/b1w6/b2b5/4b4/8w/6w1w/8w/5wwww w"  # g3-f4 takes d6 and e5
TWO_LINES = "bbbb5/b8/b1w3w2/b2b1b3/9/5w2w/9/8w/5wwww w"  # f4-e5 closes d6 and f6
WHITE_STUCK = "bb7/9/9/9/9/9/bbbbb4/wwwwbb3/wwwww4 w"
DIAGONAL_IN_ONE = "bbbbb4/b8/b5w2/b8/b3w4/3w4w/9/8w/5wwww w"  # g7-f6 wins
DIAGONAL_BLOCKED = "bbbbb4/b8/b5w2/9/b2bw4/3w4w/9/8w/5wwww w"  # g7-f6 would, but for d5
NOW_OR_NEVER = "bbbb5/b8/b3b1w2/b8/b3w4/3w4w/9/8w/5wwww w"  # g7-f6 wins, or e7-f6 blocks it
MISSED_WIN = f'[Pattern "diagonal"] [Position "{NOW_OR_NEVER}"] 1. i4-h5 e7-f6'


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


def random_game(rules, seed, length, start=START):
    chance = random.Random(seed)
    game = Game(rules, start)
    while len(game.turns) < length and not game.outcome:
        game.play(random_turn(game, chance))
    return game


E5 = parse_square("e5")
SMALL = [*PUBLISHED[:3], *map(Pattern.parse, ["---/-o-/---", "-o-/-o-/---", "o--/-o-/-o-"])]


def tense_game(seed):
    """Stones crowd round the centre, a small pattern is often nearly built, and a count is near."""
    chance = random.Random(seed)
    while True:
        rules = Rules(
            chance.choice(SMALL),
            chance.choice(["empty", "lenient", "lenient"]),
            chance.choice(["all", "one"]),
            chance.choice([None, None, 1, 2]),
            chance.choice(["draw", "lead"]),
        )
        stones = [0, 0]
        for shade, count in ((DARK, 5), (LIGHT, 4)):
            near = sorted(squares_in(shade), key=lambda it: distance(it, E5) + 3 * chance.random())
            drawn = chance.sample(near[: 2 * count], 2 * count)
            stones = [stones[0] | set_of(drawn[:count]), stones[1] | set_of(drawn[count:])]
        position = Position(*stones, chance.choice(list(Side)))
        if not rules.winner(position):
            game = Game(rules, position)
            for _ in range(chance.randrange(4)):
                if not game.outcome:
                    game.play(random_turn(game, chance))
            if not game.outcome:
                return game


def loses_at_once(game, turn):
    """Replies are left to `winning_turn`, which the first test holds to the rules."""
    game.play(turn)
    rival = game.position.to_move
    lost = game.outcome.winner is rival if game.outcome else bool(winning_turn(Moment.of(game)))
    game.undo()
    return lost
