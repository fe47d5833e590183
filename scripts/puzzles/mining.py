"""Finding candidates: which goals are tried in a position, and which have a single key."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from random import Random

from krgle.analysis.exhaustive_proof import sent_to_edge
from krgle.analysis.solver import Goal, Solver
from krgle.learn.puzzles import Puzzle
from krgle.opponent.search import NodeBudget, OutOfTimeError
from krgle.rules import Game, Kind, Position, Rules, Turn
from krgle.rules.legal_turns import capturing_steps, placement_squares
from krgle.rules.squares import CENTRE, set_of, squares_in
from scripts.puzzles.claims import can_win_sooner, has_one_key, id_of, is_threatened, kind_of
from scripts.puzzles.positions import is_within_reach, self_play, sharp_lines, side_lines

NODES_TO_FIND = 2_000
NODES_TO_DESCRIBE = 30_000
# Most positions are only asked whether a capture wins them, which is many times quicker.
SHARE_SEARCHED_IN_FULL = 0.1
SHARE_SEARCHED_DEEP = 0.2
"""For a win in three, or a count that is two moves off."""
ENOUGH_FROM_A_GAME = 2
"""For one goal, with a capture and without. Placements are scarce, so are never enough."""


def candidates_from(game_seed: int) -> Iterator[Puzzle]:
    chance = Random(game_seed)
    played = self_play(chance)
    with_capture: Counter[object] = Counter()
    without: Counter[object] = Counter()
    positions = *played.positions[:-1], *side_lines(played, chance), *sharp_lines(played, chance)
    for position in dict.fromkeys(positions):
        for rules, goal in _goals_to_try(played.rules, position, chance):
            game, aim = Game(rules, position), (goal.must_win, goal.turns)
            is_sampled = not goal.must_win or chance.random() < SHARE_SEARCHED_IN_FULL
            in_full = is_sampled and without[aim] < ENOUGH_FROM_A_GAME
            or_plainly = with_capture[aim] < ENOUGH_FROM_A_GAME
            with suppress(OutOfTimeError):
                if not (in_full or _is_solved_by_capture(game, goal, or_plainly)):
                    continue
                if puzzle := _puzzle(game, goal):
                    (with_capture if puzzle.turns[0].captives else without)[aim] += 1
                    yield puzzle
                    break


def _goals_to_try(rules: Rules, position: Position, chance: Random) -> Iterator[tuple[Rules, Goal]]:
    side = position.to_move
    if is_within_reach(rules, position, side.opponent, 2):
        yield from ((rules, Goal(side, False, turns)) for turns in (2, 4))
    goes_deep = chance.random() < SHARE_SEARCHED_DEEP
    for own_turns in (2, 3) if goes_deep else (2,):
        if is_within_reach(rules, position, side, own_turns):
            yield rules, Goal(side, True, 2 * own_turns - 1)
    if rules.kind is Kind.QUICK and rules.ahead(position) is not side:
        yield replace(rules, limit=1), Goal(side, True, 2)
        if goes_deep:
            yield replace(rules, limit=2), Goal(side, True, 4)


def _is_solved_by_capture(game: Game, goal: Goal, or_plainly: bool) -> bool:
    """Whether a capture forces the goal. One to the edge counts only if `or_plainly` is set."""
    solver = Solver(game, goal, NodeBudget(NODES_TO_FIND))
    for step in capturing_steps(game.position, game.rules.captures):
        plain = sent_to_edge(game.position, step)
        if solver.is_forced_after(plain):
            return or_plainly
        if any(map(solver.is_forced_after, _likely_placements(game, plain))):
            return True
    return False


def _likely_placements(game: Game, plain: Turn) -> Iterator[Turn]:
    """Yields placements of a single captive: in the centre, or where its side captures from."""
    if plain.captives.bit_count() == 1:
        replies = capturing_steps(game.position.after(plain), game.rules.captures)
        likely = CENTRE | set_of(reply.target for reply in replies)
        free = placement_squares(game.position, plain.origin, plain.target)
        yield from (plain._replace(placements=1 << square) for square in squares_in(likely & free))


def _puzzle(game: Game, goal: Goal) -> Puzzle | None:
    budget = NodeBudget(NODES_TO_FIND)
    if not goal.must_win and not is_threatened(game, goal, budget):
        return None
    if can_win_sooner(game, goal, budget) or not has_one_key(game, goal, budget):
        return None
    budget = NodeBudget(NODES_TO_DESCRIBE)
    turns = Solver(game, goal, budget).best_line()
    kind = kind_of(game, goal, turns[0], budget)
    return Puzzle(id_of(game.rules, game.start), kind, game.rules, game.start, turns, goal)
