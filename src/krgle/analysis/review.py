"""A verdict on each turn. All work is bounded by nodes, so a review always repeats.

It runs from the last turn to the first, so that what is known of a position reaches those before
it. With no limit, chances are those of winning the count that `with_a_limit` supposes.
"""

from collections.abc import Iterator
from enum import StrEnum
from statistics import mean
from threading import Event
from typing import NamedTuple

from krgle.analysis.chances import FORESEEN_WIN, Outlook, chances_of, with_a_limit
from krgle.analysis.faults import (
    NODES_FOR_A_PROOF,
    Fault,
    Finding,
    find_fault,
    proved_turns_to_win,
)
from krgle.analysis.guided_proof import is_lost
from krgle.analysis.scoring import Analysis, Comparison, is_decided
from krgle.opponent.search import NodeBudget, SearchResult
from krgle.rules import Game, Outcome, Side, Turn
from krgle.rules.threats import Moment, winning_turn


class Grade(StrEnum):
    """How bad a turn was. Each value is the mark that a record has."""

    BLUNDER = "??"
    MISTAKE = "?"
    SLIP = "?!"
    """It cost next to nothing in chances, but a proved win went with it."""


LEAST_LOSS_FOR = {Grade.BLUNDER: 0.15, Grade.MISTAKE: 0.10}
NODES_TO_CONFIRM = 12_000
_DEPTHS_AVERAGED = 4
# Estimates differ by this much from one turn to the next with nothing gone wrong.
_NOISE = 0.05
# A fall that the search cannot lay on the turn may have come earlier, so most is carried back.
_SHARE_OF_A_FALL_KEPT = 1 / 4


class Assessment(NamedTuple):
    chances: float
    """White's expected score, from 0 to 1, a draw counting a half; exact once the game is over."""
    best: Turn | None
    """None once the game is over."""
    forced_for: Side | None
    """Who has a win that is proved against every reply and placement."""


class Verdict(NamedTuple):
    """The review's judgement of one turn."""

    index: int  # type: ignore[assignment]  # It hides `tuple.index`, which nobody needs here.
    """The turn's index in `game.turns`."""
    side: Side
    played: Turn
    before: float
    """White's chances before the turn. The mover's never rise with it."""
    after: float
    loss: float = 0.0
    """As much of the fall in the mover's chances as a better turn is known to have avoided."""
    mark: Grade | None = None
    better: Turn | None = None
    """Given with every mark."""
    finding: Finding = Finding(Fault.WEAKER)

    @property
    def answer(self) -> Turn | None:
        """The better turn's step."""
        return self.better and self.better.step

    @property
    def has_reason(self) -> bool:
        return self.finding.fault is not Fault.WEAKER


def assess(game: Game, stop: Event | None = None) -> Assessment:
    """Returns an assessment of the current position. `stop` ends it early, with a rough answer."""
    if game.outcome:
        return Assessment(_score_in(game.outcome, Side.WHITE), None, None)
    look = _Look(game, stop)
    game, best, mover = look.limited, look.analysis.best, game.position.to_move
    if proved_turns_to_win(game, best, stop):
        winner = mover
    elif (turns := best.loses_in) is not None and is_lost(
        game, turns, NodeBudget(NODES_FOR_A_PROOF, stop)
    ):
        winner = mover.opponent
    else:
        return Assessment(chances_for(mover, look.chances), best.turn, None)
    return Assessment(float(winner is Side.WHITE), best.turn, winner)


def judge(game: Game, turn: Turn, stop: Event | None = None, effort: int = 1) -> Verdict:
    """Returns the verdict on `turn` without hindsight.

    `effort` multiplies the nodes searched. The game is left as it was. Raises `IllegalTurnError`
    as `Game.play` does. Once `stop` is set, the verdict means nothing.
    """
    game.check_open()
    game.copy().play(turn)
    return _Look(game, stop, effort).judge(turn)


def review(game: Game, stop: Event | None = None) -> Iterator[Verdict]:
    """Yields a verdict on each turn played so far, the last first, until `stop` is set."""
    return _from_the_end(game.copy(), stop)


def chances_for(side: Side, chances: float) -> float:
    """Returns the side's chances, given White's; or White's, given the side's."""
    return chances if side is Side.WHITE else 1 - chances


def _from_the_end(game: Game, stop: Event | None) -> Iterator[Verdict]:
    after = assess(game, stop).chances
    for index, turn in reversed(list(enumerate(game.turns))):
        verdict = _in_hindsight(game.copy(index), turn, after, stop)
        if stop and stop.is_set():
            return
        yield verdict
        after = verdict.before


def _in_hindsight(game: Game, turn: Turn, after: float, stop: Event | None) -> Verdict:
    """Returns the verdict on a turn that is known to have left White these chances."""
    side = game.position.to_move
    verdict, left = Verdict(game.turn_count, side, turn, after, after), chances_for(side, after)
    has_won, has_lost = left >= FORESEEN_WIN, 1 - left >= FORESEEN_WIN
    if has_won and not winning_turn(Moment.of(game)):
        # The win was there before the turn, so there is nothing to search for.
        return verdict
    look = _Look(game, stop)
    best, had = look.analysis.best, look.chances
    if had - left >= LEAST_LOSS_FOR[Grade.MISTAKE] or best.wins_in or has_lost:
        verdict = look.judge(turn, left)
        had = chances_for(side, verdict.before)
    finding, fall = verdict.finding, max(0, had - left)
    if finding.winner is side.opponent and not has_lost:
        finding = finding._replace(winner=None)
    loss = fall if had >= FORESEEN_WIN and verdict.better else min(verdict.loss, fall)
    unplaced = max(min(fall - loss, _NOISE), _SHARE_OF_A_FALL_KEPT * (fall - loss))
    return verdict._replace(
        before=chances_for(side, min(1, left + loss + unplaced)) if fall else after,
        after=after,
        loss=loss,
        mark=verdict.better and _grade(game, loss, finding, keeps_a_win=has_won),
        finding=finding,
    )


class _Look:
    """A first look at an open game's position, from which any of its turns can be judged."""

    def __init__(self, game: Game, stop: Event | None, effort: int = 1) -> None:
        # Turns are tried on copies, since another thread may be reading the game.
        self._game, self.limited = game.copy(), with_a_limit(game)
        self._stop, self._effort = stop, effort
        self.analysis = Analysis(self.limited, stop, effort)
        self.chances = self._chances_after(*self.analysis.by_depth[-2:])
        """The mover's."""

    def judge(self, turn: Turn, left: float | None = None) -> Verdict:
        """Returns the verdict on a turn. Hindsight may say what chances it `left` the mover."""
        game, side, had = self._game, self._game.position.to_move, self.chances
        (best, played, _nodes), loss = self._compare(turn, left)
        had = self._chances_after(best) if is_decided(best) else had
        finding, mark = Finding(Fault.WEAKER), None
        is_worse = best.turn != turn and best.loses_in is None and played.wins_in != 1
        if is_worse and (loss >= LEAST_LOSS_FOR[Grade.MISTAKE] or best.wins_in or played.loses_in):
            finding = find_fault(game, played, best, self._stop)
            mark = _grade(game, loss, finding, keeps_a_win=bool(played.wins_in))
            had = 1 if finding.winner is side else had
        before, after = chances_for(side, had), chances_for(side, max(0, had - loss))
        better = best.turn if mark else None
        return Verdict(game.turn_count, side, turn, before, after, loss, mark, better, finding)

    def _compare(self, turn: Turn, left: float | None) -> tuple[Comparison, float]:
        """Returns the deepest comparison and the loss. A doubtful turn gets more nodes."""
        analysis, losses, nodes = self.analysis, [], self._effort * NODES_TO_CONFIRM
        first_depth, turns_left = analysis.best.depth, self.limited.turns_left
        solved = analysis.solved_comparison(turn, left is not None and 1 - left >= FORESEEN_WIN)
        for comparison in [solved] if solved else analysis.comparisons(turn, nodes):
            best, played, spent = comparison
            losses.append(max(0, self._chances_after(best) - self._chances_after(played)))
            # Scores swing from one depth to the next, so the loss is a mean of the last few.
            is_exact = is_decided(best) or is_decided(played) or played.depth == turns_left
            loss = losses[-1] if is_exact else mean(losses[-_DEPTHS_AVERAGED:])
            is_sound = loss < _NOISE and is_decided(best) == is_decided(played)
            is_blunder = min(losses[-2:]) >= LEAST_LOSS_FOR[Grade.BLUNDER]
            is_confirmed = is_blunder and played.depth >= first_depth + self._effort
            # A depth costs about twice all those before it, and an unfinished one is wasted.
            is_enough = is_sound or is_confirmed or spent > nodes / 3
            if played.depth >= first_depth + (left is not None) and is_enough:
                break
        return comparison, loss

    def _chances_after(self, *by_depth: SearchResult) -> float:
        """Returns the mover's chances after the search's turn: exact if that ends the game."""
        game, side = self.limited, self.limited.position.to_move
        game.play(by_depth[-1].turn)
        outcome = game.outcome
        game.undo()
        return _score_in(outcome, side) if outcome else chances_of(Outlook.of(game), *by_depth)


def _grade(game: Game, loss: float, finding: Finding, keeps_a_win: bool) -> Grade | None:
    """Returns a turn's mark. Any real loss is a blunder if a proved win went with it."""
    if not finding.winner:
        return next((grade for grade, least in LEAST_LOSS_FOR.items() if loss >= least), None)
    # With no limit no count comes unless both agree, so the win matters whatever the chances.
    matters = loss >= _NOISE or not (keeps_a_win or game.rules.limit)
    return Grade.BLUNDER if matters else Grade.SLIP


def _score_in(outcome: Outcome, side: Side) -> float:
    return 0.5 if outcome.winner is None else float(outcome.winner is side)
