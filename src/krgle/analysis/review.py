"""A verdict on each turn. All work is bounded by nodes, so a review always repeats.

With no limit, chances are those of winning if the finish were called at that point.
"""

from collections.abc import Iterator, Sequence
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


class Grade(StrEnum):
    """How bad a turn was. Each value is the mark that a record has."""

    BLUNDER = "??"
    MISTAKE = "?"
    SLIP = "?!"


LEAST_LOSS_FOR = {Grade.BLUNDER: 0.15, Grade.MISTAKE: 0.10, Grade.SLIP: 0.05}
TURNING_POINTS_A_SIDE = 3
NODES_TO_CONFIRM = 12_000
_DEPTHS_AVERAGED = 4
_TURNS_AN_IDEA_LASTS = 6
# The loser's chances: still in the game, and clearly behind.
_OPEN, _BEHIND = 0.42, 0.35
_NO_FINDING = Finding(Fault.WEAKER)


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
    mark: Grade | None = None
    """None too for a turn that only misses again the idea of an earlier mark."""
    better: Turn | None = None
    """Given with every mark, and wherever else the search prefers another turn."""
    finding: Finding = _NO_FINDING
    """What was wrong, wherever `better` is given."""

    @property
    def answer(self) -> Turn | None:
        """The better turn's step."""
        return self.better and self.better.step

    @property
    def is_mistake(self) -> bool:
        """Whether it is marked ? or ??."""
        return self.mark in (Grade.MISTAKE, Grade.BLUNDER)


def assess(game: Game, stop: Event | None = None) -> Assessment:
    """Returns an assessment of the current position. `stop` ends it early, with a rough answer."""
    if game.outcome:
        return Assessment(_score_in(game.outcome, Side.WHITE), None, None)
    # Turns are tried on a copy, since another thread may be reading the game.
    game = with_a_limit(game)
    best, mover = Analysis(game, stop).best, game.position.to_move
    if proved_turns_to_win(game, best, stop):
        winner = mover
    elif (turns := best.loses_in) is not None and is_lost(
        game, turns, NodeBudget(NODES_FOR_A_PROOF, stop)
    ):
        winner = mover.opponent
    else:
        return Assessment(_for(mover, _chances_after(game, best)), best.turn, None)
    return Assessment(float(winner is Side.WHITE), best.turn, winner)


def judge(game: Game, turn: Turn, stop: Event | None = None, effort: int = 1) -> Verdict:
    """Returns the verdict that `review` would give on `turn`, were it no repeat of a mistake.

    `effort` multiplies the nodes searched. The game is left as it was. Raises `IllegalTurnError`
    as `Game.play` does. Once `stop` is set, the verdict means nothing.
    """
    game.check_open()
    return _Judge(game.copy(), stop, effort).play(turn)


def review(game: Game, stop: Event | None = None) -> Iterator[Verdict]:
    """Yields a verdict on each turn played so far, in order, until `stop` is set."""
    return _marked_once(_verdicts(game.copy(), stop), game.turns)


def turning_points(game: Game, verdicts: Sequence[Verdict]) -> list[Verdict]:
    """Returns the deciding turn, if there is one, and then the other worst turns in game order.

    Those are three mistakes a side at most, each win in one passed up, and the turn that allowed
    the winning line. Of those that have the same answer, only the worst is kept.
    """
    deciding = deciding_turn(game, verdicts)
    chosen = [it for it in verdicts if it.mark and it.finding.fault is Fault.MISSES_WIN]
    for side in Side:
        own = [it for it in verdicts if it.side is side]
        mistakes = [it for it in own if it.is_mistake]
        chosen += sorted(mistakes, key=lambda it: -it.loss)[:TURNING_POINTS_A_SIDE]
        if game.outcome and game.outcome.winner is side.opponent:
            chosen += [it for it in own if it.mark and it.finding.winner is side.opponent][-1:]
    by_answer = {deciding.answer: deciding} if deciding else {}
    for point in sorted(chosen, key=lambda it: -it.loss):
        by_answer.setdefault(point.answer, point)
    return sorted(by_answer.values(), key=lambda it: (it is not deciding, it.index))


def deciding_turn(game: Game, verdicts: Sequence[Verdict]) -> Verdict | None:
    """Returns the loser's worst mistake since they were last in the game, always with its mark.

    Returns None until every turn is reviewed, if nobody lost, or if no mistake did it.
    """
    if not (game.outcome and game.outcome.winner and 0 < len(verdicts) == game.turn_count):
        return None
    loser = game.outcome.winner.opponent
    chances = [_for(loser, it) for it in chances_through(verdicts)]
    open_at = max((index for index, it in enumerate(chances) if it >= _OPEN), default=None)
    if open_at is None or open_at == len(verdicts):
        return None
    # The search may see what a turn lost only after the reply.
    since = verdicts[max(0, open_at - 1) :]
    worst = max((it for it in since if it.side is loser), key=lambda it: it.loss, default=None)
    if not worst or worst.loss < LEAST_LOSS_FOR[Grade.MISTAKE]:
        return None
    return worst._replace(mark=worst.mark or _grade(worst.loss, worst.finding))


def concluded(game: Game, verdicts: Sequence[Verdict]) -> list[Verdict]:
    """Returns a whole game's verdicts with the deciding turn marked, even if it is a repeat."""
    point = deciding_turn(game, verdicts)
    return [point if point and it.index == point.index else it for it in verdicts]


def chances_through(verdicts: Sequence[Verdict]) -> list[float]:
    """Returns White's chances at the start and after each turn."""
    return [*(it.before for it in verdicts), *(it.after for it in verdicts[-1:])]


def was_never_in_it(verdicts: Sequence[Verdict], side: Side) -> bool:
    """Returns whether the side was clearly behind throughout, as after a head start."""
    return all(_for(side, it.before) < _BEHIND for it in verdicts)


def _verdicts(game: Game, stop: Event | None) -> Iterator[Verdict]:
    call, current = game.finish_call, None
    for index, turn in enumerate(game.turns):
        if not current or (call and call.turn_count == index):
            current = _Judge(game.copy(index), stop)
        verdict = current.play(turn)
        if stop and stop.is_set():
            return
        yield verdict


def _marked_once(verdicts: Iterator[Verdict], turns: list[Turn]) -> Iterator[Verdict]:
    """Yields the verdicts, without the marks that repeat one, unless the next turn punished it."""
    recent: list[Verdict] = []
    for verdict in verdicts:
        recent = [it for it in recent if verdict.index - it.index <= _TURNS_AN_IDEA_LASTS]
        is_repeat = verdict.mark and any(_repeats(verdict, it) for it in recent)
        if verdict.mark:
            recent.append(verdict)
        if is_repeat and not _is_punished(verdict, turns[verdict.index + 1 :]):
            yield verdict._replace(mark=None)
        else:
            yield verdict


def _repeats(verdict: Verdict, earlier: Verdict) -> bool:
    """Returns whether one side missed the same turn or the same point, at no far greater cost."""
    now, then = verdict.finding, earlier.finding
    same_point = now.squares == then.squares != 0 and now.fault is then.fault
    return (
        verdict.side is earlier.side
        and (verdict.answer == earlier.answer or same_point)
        and verdict.loss < earlier.loss + LEAST_LOSS_FOR[Grade.BLUNDER]
        and now.winner in (None, then.winner)
    )


def _is_punished(verdict: Verdict, later_turns: list[Turn]) -> bool:
    """Returns whether the opponent went on to play the win or the capture that was allowed."""
    reply = verdict.finding.reply
    return bool(reply and later_turns and later_turns[0].step == reply.step)


class _Judge:
    """Plays turns in a game of its own. A position's analysis serves the turns on both sides."""

    def __init__(self, game: Game, stop: Event | None, effort: int = 1) -> None:
        self._game, self._stop, self._effort = game, stop, effort
        self._analysis, self._chances = self._first_look()

    def play(self, turn: Turn) -> Verdict:
        """Plays the turn, and returns the verdict on it."""
        game, analysis, before = self._game, self._analysis, self._chances
        assert analysis is not None
        game.play(turn)
        self._analysis, after = self._first_look()
        game.undo()
        side = game.position.to_move
        if _for(side, after) >= FORESEEN_WIN:
            # A win that shows after the mover's own turn was there before it.
            before = _for(side, max(_for(side, before), FORESEEN_WIN))
        verdict = Verdict(game.turn_count, side, turn, before, after, 0.0)
        if turn != analysis.best.turn or self._fall(verdict) >= LEAST_LOSS_FOR[Grade.MISTAKE]:
            verdict = self._with_fault(verdict, *self._compare(verdict, analysis))
        game.play(turn)
        self._chances = verdict.after
        return verdict

    def _first_look(self) -> tuple[Analysis | None, float]:
        """Returns an analysis, unless the game is over, and White's chances."""
        if outcome := self._game.outcome:
            return None, _score_in(outcome, Side.WHITE)
        game = with_a_limit(self._game)
        analysis = Analysis(game, self._stop, self._effort)
        return analysis, _for(game.position.to_move, _chances_after(game, analysis.best))

    def _fall(self, verdict: Verdict) -> float:
        return _for(verdict.side, verdict.before) - _for(verdict.side, verdict.after)

    def _compare(self, verdict: Verdict, analysis: Analysis) -> tuple[Comparison, float]:
        """Returns the deepest comparison and the loss. A doubtful turn gets more nodes."""
        game, losses, nodes = with_a_limit(self._game), [], self._effort * NODES_TO_CONFIRM
        first_depth = analysis.best.depth
        least_depth = first_depth + (self._fall(verdict) >= LEAST_LOSS_FOR[Grade.MISTAKE])
        solved = analysis.solved_comparison(verdict.played)
        for comparison in [solved] if solved else analysis.comparisons(verdict.played, nodes):
            best, played, spent = comparison
            losses.append(max(0, _chances_after(game, best) - _chances_after(game, played)))
            # Scores swing from one depth to the next, so the loss is a mean of the last few.
            is_exact = is_decided(best) or is_decided(played) or played.depth == game.turns_left
            loss = losses[-1] if is_exact else mean(losses[-_DEPTHS_AVERAGED:])
            is_sound = loss < LEAST_LOSS_FOR[Grade.SLIP] and is_decided(best) == is_decided(played)
            is_blunder = min(losses[-2:]) >= LEAST_LOSS_FOR[Grade.BLUNDER]
            is_confirmed = is_blunder and played.depth >= first_depth + self._effort
            # A depth costs about twice all those before it, and an unfinished one is wasted.
            if played.depth >= least_depth and (is_sound or is_confirmed or spent > nodes / 3):
                break
        return comparison, loss

    def _with_fault(self, verdict: Verdict, comparison: Comparison, loss: float) -> Verdict:
        best, played, _ = comparison
        if best.turn == played.turn or best.loses_in is not None or played.wins_in == 1:
            return verdict
        finding = find_fault(self._game, played, best, self._stop)
        # What has been proved outranks the first look.
        if finding.winner is verdict.side.opponent:
            verdict = verdict._replace(after=_for(verdict.side, 0))
        elif finding.winner:
            verdict = verdict._replace(before=_for(verdict.side, 1))
        mark = _grade(loss, finding)
        if finding.winner and not (played.wins_in or self._game.rules.limit):
            # No count will come unless both agree, so the win matters whatever the chances.
            mark = Grade.BLUNDER
        return verdict._replace(loss=loss, mark=mark, better=best.turn, finding=finding)


def _grade(loss: float, finding: Finding) -> Grade | None:
    """Returns a turn's mark. Any loss is a blunder if a proved win went with it."""
    grade = next((grade for grade, least in LEAST_LOSS_FOR.items() if loss >= least), None)
    if finding.winner:
        return Grade.BLUNDER if grade else Grade.SLIP
    return grade


def _chances_after(game: Game, result: SearchResult) -> float:
    """Returns the mover's chances after the search's turn: exact if that ends the game."""
    side = game.position.to_move
    game.play(result.turn)
    outcome = game.outcome
    game.undo()
    return _score_in(outcome, side) if outcome else chances_of(Outlook.of(game), result)


def _for(side: Side, chances: float) -> float:
    """Returns the side's chances, given White's; or White's, given the side's."""
    return chances if side is Side.WHITE else 1 - chances


def _score_in(outcome: Outcome, side: Side) -> float:
    return 0.5 if outcome.winner is None else float(outcome.winner is side)
