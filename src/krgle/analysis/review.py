"""A verdict on each turn. All work is bounded by nodes, so a review always repeats.

It runs from the last turn to the first, so that what is known of a position reaches those before
it. With no limit, chances are those of winning the count that `with_a_limit` supposes.
"""

from collections.abc import Iterator
from enum import Enum, StrEnum, auto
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
from krgle.analysis.reasons import as_the_game_went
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
DEPTHS_TO_CONFIRM = 1
"""How much deeper than the first look a blunder must still show."""
_DEPTHS_AVERAGED = 4
# Estimates differ by this much from one turn to the next with nothing gone wrong.
_NOISE = 0.05
# A fall that the search cannot lay on the turn may have come earlier, so most is carried back.
_SHARE_OF_A_FALL_SHOWN = 1 / 4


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
        """Whether there is something to check on the board, or a win that is proved."""
        return self.finding.fault is not Fault.WEAKER or self.finding.winner is not None

    @property
    def chances_had(self) -> float:
        """The mover's, before the turn."""
        return chances_for(self.side, self.before)

    @property
    def chances_kept(self) -> float:
        """The mover's, after the turn."""
        return chances_for(self.side, self.after)


class TryResult(Enum):
    """How a second try compares with the turn that was played."""

    SAME_TURN = auto()
    BETTER = auto()
    BETTER_BUT_FAULTY = auto()
    NO_BETTER = auto()
    FAULTY = auto()


class SecondTry(NamedTuple):
    verdict: Verdict
    result: TryResult


def assess(game: Game, stop: Event | None = None) -> Assessment:
    """Returns an assessment of the current position. `stop` ends it early, with a rough answer."""
    if game.outcome:
        return Assessment(_score_in(game.outcome, Side.WHITE), None, None)
    look = FirstLook(game, stop)
    best, mover = look.analysis.best, game.position.to_move
    budget = NodeBudget(NODES_FOR_A_PROOF, stop)
    if proved_turns_to_win(look.limited, best, stop):
        winner = mover
    elif best.loses_in is not None and is_lost(look.limited, best.loses_in, budget):
        winner = mover.opponent
    else:
        return Assessment(chances_for(mover, look.chances), best.turn, None)
    return Assessment(1.0 if winner is Side.WHITE else 0.0, best.turn, winner)


def judge_second_try(
    game: Game, turn: Turn, first: Verdict, stop: Event | None = None
) -> SecondTry:
    """Compares a turn with the one that `first` judged, by searching both in the same way."""
    if turn == first.played:
        return SecondTry(first, TryResult.SAME_TURN)
    tried = FirstLook(game, stop).judge(turn, first.chances_kept)
    if turn == first.better:
        return SecondTry(tried, TryResult.BETTER)
    played = FirstLook(game, stop).judge(first.played, first.chances_kept)
    gain = tried.chances_kept - played.chances_kept
    # Where a proved win went with the turn played, the chances may hardly show it.
    is_better = gain >= _NOISE or (gain > 0 and played.finding.winner is not None)
    if not tried.mark:
        return SecondTry(tried, TryResult.BETTER if is_better else TryResult.NO_BETTER)
    if tried.mark is Grade.MISTAKE and tried.loss < played.loss / 2:
        return SecondTry(tried, TryResult.BETTER_BUT_FAULTY)
    return SecondTry(tried, TryResult.FAULTY)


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
        if verdict.better:
            verdict = verdict._replace(finding=as_the_game_went(game, index, verdict.finding, stop))
        if stop and stop.is_set():
            return
        yield verdict
        after = verdict.before


def _in_hindsight(game: Game, turn: Turn, after: float, stop: Event | None) -> Verdict:
    """Returns the verdict on a turn that is known to have left White these chances.

    Say that the search gives the mover 60% before the turn, and 20% is known to be left after it.
    If a better turn would have saved 12 of those 40 points, the turn is blamed for 12. Of the other
    28, a quarter shows here. The rest may have gone earlier, so the verdict begins at 39%.
    """
    side = game.position.to_move
    kept = chances_for(side, after)
    if _is_won(kept) and not winning_turn(Moment.of(game)):
        # The win was there before the turn, so there is nothing to search for.
        return Verdict(game.turn_count, side, turn, after, after)
    searched = FirstLook(game, stop).judge_if_suspect(turn, kept)

    fall = max(0, searched.chances_had - kept)
    threw_away_a_win = _is_won(searched.chances_had) and searched.better is not None
    blamed_fall = fall if threw_away_a_win else min(searched.loss, fall)
    shown_fall = blamed_fall + _part_shown_here(unexplained_fall=fall - blamed_fall)

    finding = searched.finding
    if finding.winner is side.opponent and not _is_lost(kept):
        # What came after shows that the game was not lost, whatever this search proved.
        finding = finding._replace(winner=None)
    mark = _grade(game, blamed_fall, finding, keeps_a_win=_is_won(kept))
    return searched._replace(
        before=chances_for(side, min(1, kept + shown_fall)) if fall else after,
        after=after,
        loss=blamed_fall,
        mark=mark if searched.better else None,
        finding=finding,
    )


def _part_shown_here(unexplained_fall: float) -> float:
    return max(min(unexplained_fall, _NOISE), _SHARE_OF_A_FALL_SHOWN * unexplained_fall)


def _is_won(chances: float) -> bool:
    return chances >= FORESEEN_WIN


def _is_lost(chances: float) -> bool:
    return _is_won(1 - chances)


class FirstLook:
    """A first look at an open game's position, from which one of its turns can be judged."""

    def __init__(self, game: Game, stop: Event | None = None) -> None:
        self._game, self._stop = game, stop
        self.limited = with_a_limit(game)
        """A copy, so turns can be tried on it while another thread reads the game."""
        self.analysis = Analysis(self.limited, stop)
        self.chances = self._chances_after(*self.analysis.by_depth[-2:])
        """The mover's."""

    def judge_if_suspect(self, turn: Turn, kept: float) -> Verdict:
        """Judges a turn that left the mover the chances `kept`, unless it is plainly sound."""
        has_fallen = self.chances - kept >= LEAST_LOSS_FOR[Grade.MISTAKE]
        if has_fallen or self.analysis.best.wins_in or _is_lost(kept):
            return self.judge(turn, kept)
        side = self._game.position.to_move
        chances = chances_for(side, self.chances)
        return Verdict(self._game.turn_count, side, turn, chances, chances)

    def judge(self, turn: Turn, kept: float | None = None) -> Verdict:
        """Returns the verdict on a turn. If the chances that it `kept` are known, looks deeper."""
        game, side = self._game, self._game.position.to_move
        (best, played, _nodes), loss = self._compare(turn, kept)
        had = self._chances_after(best) if is_decided(best) else self.chances
        finding, mark = Finding(Fault.WEAKER), None
        is_worse = best.turn != turn and best.loses_in is None and played.wins_in != 1
        if is_worse and (loss >= LEAST_LOSS_FOR[Grade.MISTAKE] or best.wins_in or played.loses_in):
            finding = find_fault(game, played, best, self._stop)
            mark = _grade(game, loss, finding, keeps_a_win=bool(played.wins_in))
            had = 1 if finding.winner is side else had
        before, after = chances_for(side, had), chances_for(side, max(0, had - loss))
        better = best.turn if mark else None
        return Verdict(game.turn_count, side, turn, before, after, loss, mark, better, finding)

    def _compare(self, turn: Turn, kept: float | None) -> tuple[Comparison, float]:
        """Returns the deepest comparison and the loss. A doubtful turn gets more nodes."""
        analysis, losses = self.analysis, []
        first_depth = analysis.best.depth
        least_depth = first_depth if kept is None else first_depth + 1
        solved = analysis.solved_comparison(turn, kept is not None and _is_lost(kept))
        for comparison in [solved] if solved else analysis.comparisons(turn, NODES_TO_CONFIRM):
            best, played, _nodes = comparison
            losses.append(max(0, self._chances_after(best) - self._chances_after(played)))
            # Scores swing from one depth to the next, so the loss is a mean of the last few.
            sees_the_count = played.depth == self.limited.turns_left
            is_exact = is_decided(best) or is_decided(played) or sees_the_count
            loss = losses[-1] if is_exact else mean(losses[-_DEPTHS_AVERAGED:])
            if played.depth >= least_depth and _is_settled(comparison, loss, losses, first_depth):
                break
        return comparison, loss

    def _chances_after(self, *by_depth: SearchResult) -> float:
        """Returns the mover's chances after the search's turn: exact if that ends the game."""
        game, side = self.limited, self.limited.position.to_move
        game.play(by_depth[-1].turn)
        outcome = game.outcome
        game.undo()
        return _score_in(outcome, side) if outcome else chances_of(Outlook.of(game), *by_depth)


def _is_settled(comparison: Comparison, loss: float, losses: list[float], first_depth: int) -> bool:
    """Returns whether to go no deeper: the turn is sound, or a blunder, or too dear to search."""
    best, played, spent = comparison
    if loss < _NOISE and is_decided(best) == is_decided(played):
        return True
    is_blunder_twice = min(losses[-2:]) >= LEAST_LOSS_FOR[Grade.BLUNDER]
    if is_blunder_twice and played.depth >= first_depth + DEPTHS_TO_CONFIRM:
        return True
    # A depth costs about twice all those before it, and an unfinished one is wasted.
    return spent > NODES_TO_CONFIRM / 3


def _grade(game: Game, loss: float, finding: Finding, keeps_a_win: bool) -> Grade | None:
    """Returns a turn's mark. Any real loss is a blunder if a proved win went with it."""
    if not finding.winner:
        return next((grade for grade, least in LEAST_LOSS_FOR.items() if loss >= least), None)
    # With no limit no count comes unless both agree, so the win matters whatever the chances.
    matters = loss >= _NOISE or not (keeps_a_win or game.rules.limit)
    return Grade.BLUNDER if matters else Grade.SLIP


def _score_in(outcome: Outcome, side: Side) -> float:
    return {side: 1.0, None: 0.5, side.opponent: 0.0}[outcome.winner]
