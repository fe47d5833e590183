"""The fixed opponent that strength is measured against. Changing it voids every figure.

Plain alpha-beta to a fixed depth: no transposition table, no extensions, nothing pruned but
placements. It shares no evaluation, move generator or search with the real opponent, only the
arithmetic of the assignment. Its caches and its move ordering change its speed, not its play.
"""

from random import Random

from krgle.opponent.geometry import assignment_to
from krgle.rules import PASS, Game, Position, Side, Turn
from krgle.rules.game import REPETITIONS_TO_DRAW
from krgle.rules.legal_turns import placement_squares, steps
from krgle.rules.squares import CENTRE, DARK, LIGHT, SquareSet, shade_of, squares_in

BLOCKER_COST = 3  # in steps; no other small value did better in matches against it
PLACEMENTS_TRIED = 3
WIN = 1000

RatedTurn = tuple[int, Turn]
"""What a turn gains for its maker, and the turn."""


def baseline_turn(game: Game, depth: int, seed: int) -> Turn:
    """Returns the best turn when looking `depth` turns ahead; the seed chooses among equals."""
    return _Baseline(game).choose(depth, Random(seed))


class _Baseline:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._rules = game.rules
        self._turns_left = game.turns_left
        self._path: list[Position] = []
        self._known_travel: dict[tuple[Side, SquareSet], int] = {}
        self._known_turns: dict[Position, list[RatedTurn]] = {}

    def choose(self, depth: int, chance: Random) -> Turn:
        position = self._game.position
        turns = self._turns(position)
        chance.shuffle(turns)
        lead = self._lead(position, DARK) + self._lead(position, LIGHT)
        best, choice = -2 * WIN, PASS
        for gain, turn in turns:
            score = -self._search(position.after(turn), -lead - gain, depth - 1, -2 * WIN, -best)
            if score > best:
                best, choice = score, turn
        return choice

    def _search(self, position: Position, lead: int, depth: int, alpha: int, beta: int) -> int:
        if (final := self._final_score(position)) is not None:
            return final
        if depth == 0:
            return lead
        self._path.append(position)
        for gain, turn in sorted(self._turns(position), reverse=True):
            score = -self._search(position.after(turn), -lead - gain, depth - 1, -beta, -alpha)
            alpha = max(alpha, score)
            if alpha >= beta:
                break
        self._path.pop()
        return alpha

    def _final_score(self, position: Position) -> int | None:
        """Returns the score for the side to move, if the game ends here."""
        turns_made = len(self._path) + 1
        winner = self._rules.winner(position)
        if not winner and turns_made == self._turns_left:
            winner = self._rules.ahead(position)
            if not winner:
                return 0
        if winner:
            return WIN - turns_made if winner is position.to_move else turns_made - WIN
        times_seen = self._game.times_seen(position) + self._path.count(position) + 1
        return 0 if times_seen >= REPETITIONS_TO_DRAW else None

    def _turns(self, position: Position) -> list[RatedTurn]:
        white, black, to_move = position
        return [
            *self._turns_on_shade(Position(white & DARK, black & DARK, to_move), DARK),
            *self._turns_on_shade(Position(white & LIGHT, black & LIGHT, to_move), LIGHT),
        ] or [(0, PASS)]

    def _turns_on_shade(self, position: Position, shade: SquareSet) -> list[RatedTurn]:
        if position not in self._known_turns:
            before = self._lead(position, shade)
            self._known_turns[position] = [
                (-self._lead(position.after(turn), shade) - before, turn)
                for step in steps(position, self._rules.captures)
                for turn in (self._placed(position, step) if step.captives else [step])
            ]
        return self._known_turns[position]

    def _placed(self, position: Position, step: Turn) -> list[Turn]:
        """Returns a few placements that leave the captives' side the furthest to go."""
        owner, shade = position.to_move.opponent, shade_of(step.target)
        spared = position.stones(owner) & shade ^ step.captives
        free = placement_squares(position, step.origin, step.target) & ~CENTRE

        def furthest_first(placed: SquareSet) -> list[SquareSet]:
            wider = [placed | 1 << square for square in squares_in(free & ~placed)]
            return sorted(wider, key=lambda more: -self._travel(owner, shade, spared | more))

        turns = []
        for placed in furthest_first(0)[:PLACEMENTS_TRIED]:
            while placed.bit_count() < step.captives.bit_count():
                placed = furthest_first(placed)[0]
            turns.append(step._replace(placements=placed))
        return turns

    def _lead(self, position: Position, shade: SquareSet) -> int:
        side = position.to_move
        return self._work(position, side.opponent, shade) - self._work(position, side, shade)

    def _work(self, position: Position, side: Side, shade: SquareSet) -> int:
        blockers = position.stones(side.opponent) & self._rules.barred[side] & shade
        travel = self._travel(side, shade, position.stones(side) & shade)
        return travel + BLOCKER_COST * blockers.bit_count()

    def _travel(self, side: Side, shade: SquareSet, stones: SquareSet) -> int:
        """Returns the steps to the pattern's squares, plus one for each stone on a blank."""
        travel = self._known_travel.get((side, stones))
        if travel is None:
            needed = self._rules.needed[side] & shade
            on_blanks = (stones & CENTRE & ~needed).bit_count()
            travel = assignment_to(shade, needed).steps(stones) + on_blanks
            self._known_travel[side, stones] = travel
        return travel
