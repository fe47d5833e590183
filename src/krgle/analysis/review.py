"""Where a game was won and lost. All work is bounded by nodes, so a review always repeats."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from threading import Event
from typing import NamedTuple

from krgle.analysis.chances import Outlook, chances_of
from krgle.analysis.faults import (
    NODES_FOR_A_PROOF,
    Fault,
    decisive_fault,
    lesser_fault,
    proved_turns_to_win,
)
from krgle.analysis.guided_proof import is_lost
from krgle.analysis.scoring import Analysis
from krgle.opponent.search import NodeBudget, SearchResult
from krgle.rules import Game, Outcome, Side, Turn
from krgle.rules.squares import SquareSet

__all__ = ["Assessment", "Fault", "Grade", "Verdict", "assess", "judge", "review", "turning_points"]


class Grade(StrEnum):
    """How bad a turn was. Each value is the mark that a record has."""

    BLUNDER = "??"
    MISTAKE = "?"
    SLIP = "?!"


LEAST_LOSS_FOR = {Grade.BLUNDER: 0.15, Grade.MISTAKE: 0.10, Grade.SLIP: 0.05}
TURNING_POINTS_A_SIDE = 3
NODES_FOR_A_SECOND_LOOK = 3_000
NODES_TO_FIND_AN_ESCAPE = 15_000
_FALL_WORTH_A_SECOND_LOOK = 0.10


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
    """White's chances before the turn."""
    after: float
    loss: float
    """What the mover gave up against the best turn, from 0 to 1."""
    mark: Grade | None
    better: Turn | None
    """Given whenever there is a mark, as `fault` is. Each fault names the fields that it fills."""
    fault: Fault | None
    reply: Turn | None = None
    squares: SquareSet = 0
    turns: int = 0


def assess(game: Game, stop: Event | None = None) -> Assessment:
    """Returns an assessment of the current position. `stop` ends it early, with a rough answer."""
    if game.outcome:
        return Assessment(_score_in(game.outcome, Side.WHITE), None, None)
    # Turns are tried on a copy, since another thread may be reading the game.
    game = game.copy()
    view, mover = _View.of(game, stop), game.position.to_move
    assert view.best is not None
    if proved_turns_to_win(game, view.best, stop):
        winner = mover
    elif (turns := view.best.loses_in) is not None and is_lost(
        game, turns, NodeBudget(NODES_FOR_A_PROOF, stop)
    ):
        winner = mover.opponent
    else:
        return Assessment(view.white_chances, view.best.turn, None)
    return Assessment(float(winner is Side.WHITE), view.best.turn, winner)


def judge(game: Game, turn: Turn, stop: Event | None = None) -> Verdict:
    """Returns the verdict that `review` would give on `turn`. The game is left as it was.

    Raises `IllegalTurnError` as `Game.play` does. Once `stop` is set, the verdict means nothing.
    """
    game.check_open()
    game = game.copy()
    return _judge(game, turn, _View.of(game, stop), stop)[0]


def review(game: Game, stop: Event | None = None) -> Iterator[Verdict]:
    """Yields a verdict on each turn played so far, in order, until `stop` is set."""
    call = game.finish_call
    return _verdicts(game.copy(0), game.turns, call.turn_count if call else None, stop)


def turning_points(verdicts: Iterable[Verdict]) -> list[Verdict]:
    """Returns the worst turns marked ? or ??, at most three a side, in the order of the game."""
    worst_first = sorted(
        (verdict for verdict in verdicts if verdict.mark in (Grade.MISTAKE, Grade.BLUNDER)),
        key=lambda verdict: (verdict.mark is not Grade.BLUNDER, -verdict.loss),
    )
    chosen = []
    for side in Side:
        chosen += [it for it in worst_first if it.side is side][:TURNING_POINTS_A_SIDE]
    return sorted(chosen, key=lambda verdict: verdict.index)


class _View(NamedTuple):
    """The first analysis of a position, shared by the turn before it and the turn after."""

    white_chances: float
    analysis: Analysis | None
    """None once the game is over."""

    @classmethod
    def of(cls, game: Game, stop: Event | None) -> "_View":
        if game.outcome:
            return cls(_score_in(game.outcome, Side.WHITE), None)
        analysis = Analysis(game, stop)
        chances = _chances_after(game, analysis.best)
        return cls(chances if game.position.to_move is Side.WHITE else 1 - chances, analysis)

    @property
    def best(self) -> SearchResult | None:
        return self.analysis.best if self.analysis else None

    def chances_for(self, side: Side) -> float:
        return self.white_chances if side is Side.WHITE else 1 - self.white_chances


def _verdicts(
    game: Game, turns: list[Turn], finish_called_at: int | None, stop: Event | None
) -> Iterator[Verdict]:
    view = None
    for index, turn in enumerate(turns):
        if index == finish_called_at and not game.finish_call:
            game.call_finish()
            view = None
        verdict, view = _judge(game, turn, view or _View.of(game, stop), stop)
        if stop and stop.is_set():
            return
        yield verdict
        game.play(turn)


def _judge(game: Game, turn: Turn, before: _View, stop: Event | None) -> tuple[Verdict, _View]:
    """Returns the verdict, and the view after the turn for reuse. The game is left as it was."""
    side = game.position.to_move
    game.play(turn)
    after = _View.of(game, stop)
    game.undo()
    better, loss = _better_turn_and_loss(game, turn, before, after)
    verdict = Verdict(
        game.turn_count,
        side,
        turn,
        before.white_chances,
        after.white_chances,
        loss,
        None,
        None,
        None,
    )
    mark = next((mark for mark, least in LEAST_LOSS_FOR.items() if loss >= least), None)
    # A win that the opponent now has is no fault of a turn that had no way to escape it.
    may_be_decisive = mark or (loss and (better.wins_in or _sees_the_end(better, after.best)))
    if may_be_decisive and (finding := decisive_fault(game, turn, better, after.best, stop)):
        mark = Grade.BLUNDER
    elif mark:
        finding = lesser_fault(game, turn, better.turn, after.best.turn if after.best else None)
    else:
        return verdict, after
    return verdict._replace(mark=mark, better=better.turn, **finding._asdict()), after


def _better_turn_and_loss(
    game: Game, turn: Turn, before: _View, after: _View
) -> tuple[SearchResult, float]:
    analysis, reply, side = before.analysis, after.best, game.position.to_move
    assert analysis is not None
    kept = after.chances_for(side)
    fall = before.chances_for(side) - kept
    if fall <= 0 or (reply and reply.loses_in is not None):
        return analysis.best, 0.0
    if reply and reply.wins_in:
        # Only a search that sees the defeat as well can tell whether another turn escaped it.
        analysis.deepen(reply.depth + 1, NODES_TO_FIND_AN_ESCAPE)
    better, loss = _compare(game, turn, analysis, after)
    if reply and not reply.wins_in and fall - loss >= _FALL_WORTH_A_SECOND_LOOK:
        analysis.deepen(analysis.best.depth + 1, NODES_FOR_A_SECOND_LOOK)
        better, loss = _compare(game, turn, analysis, after)
    # No more than the chances fell: the next search may have seen the point of the turn.
    return better, min(loss, fall)


def _compare(
    game: Game, turn: Turn, analysis: Analysis, after: _View
) -> tuple[SearchResult, float]:
    """Returns the best turn and the loss, compared at one depth since scores swing with depth."""
    best, reply, worth = analysis.best, after.best, after.chances_for(game.position.to_move)
    is_win_gone = best.wins_in and reply and (reply.wins_in or reply.depth + 1 >= best.depth)
    if not is_win_gone and not _sees_the_end(best, reply):
        best, played = analysis.compare(turn)
        if played.wins_in or not best.wins_in:
            worth = chances_of(Outlook.of(game), played)
    if best.turn == turn or best.loses_in is not None:
        return best, 0.0
    return best, max(0.0, _chances_after(game, best) - worth)


def _sees_the_end(best: SearchResult, reply: SearchResult | None) -> bool:
    """Whether the turn played leads to the end or a defeat, within what `best` was searched to."""
    return reply is None or bool(reply.wins_in and best.depth > reply.depth)


def _chances_after(game: Game, result: SearchResult) -> float:
    """Returns the mover's chances after the search's turn: exact if that ends the game."""
    side = game.position.to_move
    game.play(result.turn)
    outcome = game.outcome
    game.undo()
    return _score_in(outcome, side) if outcome else chances_of(Outlook.of(game), result)


def _score_in(outcome: Outcome, side: Side) -> float:
    return 0.5 if outcome.winner is None else float(outcome.winner is side)
