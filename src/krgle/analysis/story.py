"""What a whole game's verdicts come to: where it turned, and the few turns worth a look."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from krgle.analysis.faults import Fault
from krgle.analysis.review import LEAST_LOSS_FOR, Grade, Verdict, chances_for
from krgle.rules import Game, Side

OTHER_TURNING_POINTS = 3
_A_SWING = LEAST_LOSS_FOR[Grade.MISTAKE]
# The loser's chances: still in the game, clearly behind, and all but lost.
_OPEN, _BEHIND, _LOST = 0.42, 0.35, 0.2


class Story(NamedTuple):
    verdicts: list[Verdict]
    """In the order of the game. Only the turning points have marks."""
    turning_points: list[Verdict]
    """The deciding turn, if there is one, and then the others in the order of the game."""
    deciding: Verdict | None
    """The loser's weightiest mistake in the `decline`."""
    decline: range | None
    """The turns, by index, that took the loser's chances from about level to low for good.

    It is empty for a loser who was never level, and None if no loser ended behind.
    """

    @property
    def is_last_chance(self) -> bool:
        """Whether the loser was already clearly behind at the deciding turn."""
        return bool(
            self.deciding and chances_for(self.deciding.side, self.deciding.before) < _BEHIND
        )

    @classmethod
    def of(cls, game: Game, verdicts: Iterable[Verdict]) -> "Story":
        """Returns the story of a game, given a verdict on each of its turns."""
        in_order = sorted(verdicts, key=lambda it: it.index)
        loser = game.outcome.winner.opponent if game.outcome and game.outcome.winner else None
        decline = _decline(in_order, loser) if loser and in_order else None
        mistakes = [in_order[it] for it in decline or () if in_order[it].side is loser]
        deciding = max(filter(_is_mistake, mistakes), key=_weight, default=None)
        points = _turning_points(in_order, deciding, loser)
        if decline and not deciding:
            # Whatever the winner seemed to give away there, nothing is known to have come of it.
            points = [it for it in points if not decline.start - 1 <= it.index < decline.stop]
        shown = [it if it in points else it._replace(mark=None) for it in in_order]
        return cls(shown, points, deciding, decline)


def chances_through(verdicts: Iterable[Verdict]) -> dict[int, float]:
    """Returns White's chances by the count of turns made, as far as the verdicts give them."""
    return {
        it.index + made: chances
        for it in verdicts
        for made, chances in enumerate((it.before, it.after))
    }


def _decline(verdicts: Sequence[Verdict], loser: Side) -> range | None:
    chances = [chances_for(loser, it) for it in chances_through(verdicts).values()]
    if chances[-1] >= _BEHIND:
        return None
    if max(chances) < _BEHIND:
        return range(0)
    first = max(count for count, it in enumerate(chances) if it >= min(_OPEN, max(chances)))
    lowest = max(_LOST, chances[-1])
    return range(first, 1 + max(count for count, it in enumerate(chances) if it > lowest))


def _turning_points(
    verdicts: Sequence[Verdict], deciding: Verdict | None, loser: Side | None
) -> list[Verdict]:
    """Returns the deciding turn and the few marks that teach most, no idea twice.

    Each of those has a reason. The turn that let the winner finish, and a win in one that was
    passed up, come before the rest, which go by their loss.
    """
    # Chances that were handed over, and then vanished with no mistake, may never have been there.
    doubtful = [it.index - 1 for it in verdicts if abs(it.before - it.after) - it.loss > _A_SWING]
    marked = [it for it in verdicts if it.mark and it.has_reason and it.index not in doubtful]
    allowed_the_win = [
        it for it in marked if it.side is loser and it.finding.winner is loser.opponent
    ]

    def importance(verdict: Verdict) -> tuple[bool, float]:
        is_plain = verdict in allowed_the_win[-1:] or verdict.finding.fault is Fault.MISSES_WIN
        return is_plain, verdict.loss

    points = [deciding] if deciding else []
    most = len(points) + OTHER_TURNING_POINTS
    for verdict in sorted(marked, key=importance, reverse=True):
        if len(points) < most and not any(_has_the_same_idea(verdict, it) for it in points):
            points.append(verdict)
    return sorted(points, key=lambda it: (it is not deciding, it.index))


def _weight(verdict: Verdict) -> float:
    """Returns the loss, halved if there is no reason: then it is less sure, and teaches less."""
    return verdict.loss if verdict.has_reason else verdict.loss / 2


def _is_mistake(verdict: Verdict) -> bool:
    return verdict.mark is not None and verdict.loss >= _A_SWING


def _has_the_same_idea(verdict: Verdict, other: Verdict) -> bool:
    return verdict.side is other.side and verdict.answer == other.answer
