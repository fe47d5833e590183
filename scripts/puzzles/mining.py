"""Finding candidates: games between unequal programs, and the goals tried in their positions."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import NamedTuple

from krgle.opponent import choose_turn
from krgle.opponent.analysis import NodeBudget
from krgle.opponent.forcing import fewest_steps, sent_to_edge
from krgle.opponent.search import OutOfTimeError
from krgle.opponent.solver import Goal, Solver
from krgle.play.lessons.puzzles import Puzzle
from krgle.rules import PASS, PUBLISHED, Game, Kind, Position, Rules, Side, Turn
from krgle.rules.legal_turns import steps
from krgle.rules.squares import distance, parse_square
from krgle.rules.threats import capturable
from scripts.puzzles.claims import can_win_sooner, has_one_key, id_of, kind_of, threatened_line
from scripts.puzzles.grading import Idea, difficulty, idea_of

PAIRINGS = [("casual", "beginner"), ("casual", "casual")]
LONGEST_GAME = 70
SIDE_LINES = 100
SIDE_LINE_TURNS = 3
MIDDLE = parse_square("e5")
NODES_TO_FIND = 1_500
NODES_TO_DESCRIBE = 30_000


class Candidate(NamedTuple):
    puzzle: Puzzle
    idea: Idea
    difficulty: int
    game_seed: int


def candidates_from(game_seed: int) -> Iterator[Candidate]:
    chance = Random(game_seed)
    game = self_play(chance)
    for position in dict.fromkeys(_positions_near(game, chance)):
        for rules, goal in _goals_to_try(game.rules, position, chance):
            with suppress(OutOfTimeError):
                if candidate := _candidate(Game(rules, position), goal, game_seed):
                    yield candidate
                    break


def _positions_near(game: Game, chance: Random) -> Iterator[Position]:
    """The game's own, then those of short random side lines from where it was tense."""
    rules, played = game.rules, list(dict.fromkeys(game.positions[:-1]))
    yield from played
    tense = [it for it in played if _sides_that_can_capture(rules, it) or _is_near_end(rules, it)]
    for _ in range(SIDE_LINES if tense else 0):
        position = chance.choice(tense)
        for _ in range(SIDE_LINE_TURNS):
            position = position.after(_inward_turn(rules, position, chance))
            if rules.winner(position):
                break
            # A capture of several takes hundreds of placements to rule out.
            if any(it.captives.bit_count() > 1 for it in steps(position, rules.captures)):
                continue
            yield position
            # Placements matter most where a capture can be answered by another.
            if _sides_that_can_capture(rules, position) == 2:
                tense.append(position)


def _sides_that_can_capture(rules: Rules, position: Position) -> int:
    return sum(bool(capturable(rules, it)) for it in (position, position.after(PASS)))


def _is_near_end(rules: Rules, position: Position) -> bool:
    return any(fewest_steps(rules, position, side) <= 2 for side in Side)


def _inward_turn(rules: Rules, position: Position, chance: Random) -> Turn:
    """The one of three random steps that lands nearest to the middle."""
    choices = chance.choices(list(steps(position, rules.captures)) or [PASS], k=3)
    step = min(choices, key=lambda it: distance(it.target, MIDDLE))
    return sent_to_edge(position, step)


def self_play(chance: Random) -> Game:
    game = Game(chance.choice(list(Kind)).rules(chance.choice(PUBLISHED)))
    levels = chance.sample(chance.choice(PAIRINGS), 2)
    while not game.outcome and game.turn_count < LONGEST_GAME:
        game.play(choose_turn(game, levels[game.turn_count % 2], seed=chance.getrandbits(32)))
    return game


def _goals_to_try(rules: Rules, position: Position, chance: Random) -> Iterator[tuple[Rules, Goal]]:
    side = position.to_move
    yield rules, Goal(side, False, 2)
    if not _sides_that_can_capture(rules, position):
        return
    yield rules, Goal(side, False, 4)
    yield rules, Goal(side, True, 3)
    if chance.random() < 0.5:
        yield rules, Goal(side, True, 5)
    if rules.kind is Kind.QUICK and rules.ahead(position) is not side:
        yield replace(rules, limit=1), Goal(side, True, 2)
        if chance.random() < 0.03:
            yield replace(rules, limit=2), Goal(side, True, 4)


def _candidate(game: Game, goal: Goal, game_seed: int) -> Candidate | None:
    budget = NodeBudget(NODES_TO_FIND)
    if not goal.must_win and not threatened_line(game, goal, budget):
        return None
    if can_win_sooner(game, goal, budget) or not has_one_key(game, goal, budget):
        return None
    budget = NodeBudget(NODES_TO_DESCRIBE)
    turns = Solver(game, goal, budget).best_line()
    kind = kind_of(game, goal, turns[0], budget)
    puzzle = Puzzle(id_of(game.rules, game.start), kind, game.rules, game.start, turns, goal)
    idea = idea_of(puzzle, budget)
    return idea and Candidate(puzzle, idea, difficulty(puzzle, idea), game_seed)
