"""What a whole game's verdicts come to: what to say of it, and the few turns worth a look."""

from collections.abc import Iterable
from typing import NamedTuple

from krgle.analysis import facts
from krgle.analysis.chances import FORESEEN_WIN
from krgle.analysis.facts import Capture, Fact, FinalChances, Slide
from krgle.analysis.faults import Fault
from krgle.analysis.review import LEAST_LOSS_FOR, Grade, Verdict, chances_for
from krgle.rules import Game, Side
from krgle.rules.head_start import HeadStart

OTHER_TURNING_POINTS = 3
_A_SWING = LEAST_LOSS_FOR[Grade.MISTAKE]
# Bounds on the loser's chances.
_LEAST_IF_LEVEL, _MOST_IF_BEHIND, _MOST_IF_LOST = 0.42, 0.35, 0.2


class Story(NamedTuple):
    verdicts: list[Verdict]
    """In the order of the game. Only the turning points have marks."""
    turning_points: list[Verdict]
    """The one that the summary names, if any, and then the others in the order of the game."""
    deciding: Verdict | None
    """The loser's weightiest mistake in the `decline`."""
    decline: range | None
    """The turns, by index, that took the loser's chances from about level to low for good.

    It is empty for a loser who was never level, and None if no loser ended behind.
    """
    summary: list[Fact]
    """What to say after the result, in order. None of it gives a better turn away."""
    sequels: dict[int, Capture]
    """The capture that followed each turning point with no reason, by the index of that turn."""

    @classmethod
    def of(
        cls, game: Game, verdicts: Iterable[Verdict], head_start: HeadStart | None = None
    ) -> "Story":
        """Returns the story of a game, given a verdict on each of its turns."""
        in_order = sorted(verdicts, key=lambda verdict: verdict.index)
        loser = game.outcome.winner.opponent if game.outcome and game.outcome.winner else None
        decline = _decline(in_order, loser) if loser and in_order else None
        deciding = _deciding_turn(in_order, decline or range(0), loser)
        fatal = _fatal_turn(in_order)
        if fatal and deciding and not fatal.finding.winner and _has_the_same_idea(fatal, deciding):
            fatal = None
        slide = decline if decline and not deciding else range(0)
        points = _turning_points(in_order, [deciding, fatal], slide)
        shown = [
            verdict if verdict in points else verdict._replace(mark=None) for verdict in in_order
        ]

        if loser and deciding and decline:
            summary = _told_by_mistake(game, deciding, decline)
        elif loser and decline is not None:
            summary = _told_by_decline(game, in_order, decline, loser, head_start)
        else:
            summary = _told_by_final_chances(game, in_order)
        if fatal and fatal.finding.winner and not deciding:
            summary.append(facts.WinAllowed(fatal.side, game.move_number(fatal.index)))
        return cls(shown, points, deciding, decline, summary, _sequels(game, points))

    @property
    def tour(self) -> list[Slide | Verdict]:
        """Where to take a player, beginning with what the summary names."""
        return [*(fact for fact in self.summary if isinstance(fact, Slide)), *self.turning_points]

    @property
    def summary_gives_chances(self) -> bool:
        return any(isinstance(fact, FinalChances | Slide) for fact in self.summary)


def chances_through(verdicts: Iterable[Verdict]) -> dict[int, float]:
    """Returns White's chances by the count of turns made, as far as the verdicts give them."""
    chances = {}
    for verdict in verdicts:
        chances[verdict.index], chances[verdict.index + 1] = verdict.before, verdict.after
    return chances


def _decline(verdicts: list[Verdict], loser: Side) -> range | None:
    chances = [chances_for(loser, white) for white in chances_through(verdicts).values()]
    if chances[-1] >= _MOST_IF_BEHIND:
        return None
    if max(chances) < _MOST_IF_BEHIND:
        return range(0)
    high, low = min(_LEAST_IF_LEVEL, max(chances)), max(_MOST_IF_LOST, chances[-1])
    last_high = max(count for count, chance in enumerate(chances) if chance >= high)
    last_above_low = max(count for count, chance in enumerate(chances) if chance > low)
    return range(last_high, last_above_low + 1)


def _deciding_turn(verdicts: list[Verdict], decline: range, loser: Side | None) -> Verdict | None:
    def weight(verdict: Verdict) -> float:
        # A mistake with no reason is less sure, and teaches less.
        return verdict.loss if verdict.has_reason else verdict.loss / 2

    mistakes = [
        verdict
        for verdict in verdicts[decline.start : decline.stop]
        if verdict.side is loser and verdict.mark and verdict.loss >= _A_SWING
    ]
    return max(mistakes, key=weight, default=None)


def _fatal_turn(verdicts: list[Verdict]) -> Verdict | None:
    """Returns the turn that allowed a win which was never given back, if there is a reason."""
    for winner in Side:
        for verdict in reversed(verdicts):
            if chances_for(winner, verdict.after) < FORESEEN_WIN:
                break
            if chances_for(winner, verdict.before) < FORESEEN_WIN:
                return verdict if verdict.mark and verdict.has_reason else None
    return None


def _turning_points(
    verdicts: list[Verdict], always: list[Verdict | None], slide: range
) -> list[Verdict]:
    """Returns the turns that are `always` shown, and the marks that teach most, no idea twice.

    Each of those has a reason. A win in one that was passed up comes before the rest, which go by
    their loss.
    """
    # Chances that were handed over, and then vanished with no mistake, may never have been there.
    unexplained = {verdict.index for verdict in verdicts if _is_unexplained_swing(verdict)}
    unexplained.update(slide)
    candidates = [
        verdict
        for verdict in verdicts
        if verdict.mark and verdict.has_reason and verdict.index + 1 not in unexplained
    ]
    candidates.sort(
        key=lambda verdict: (verdict.finding.fault is Fault.MISSES_WIN, verdict.loss), reverse=True
    )
    points = list(dict.fromkeys(filter(None, always)))
    first = points[:1]
    for verdict in candidates:
        has_room = len(points) < len(first) + OTHER_TURNING_POINTS
        if has_room and not any(_has_the_same_idea(verdict, point) for point in points):
            points.append(verdict)
    return first + sorted(points[len(first) :], key=lambda verdict: verdict.index)


def _is_unexplained_swing(verdict: Verdict) -> bool:
    return abs(verdict.before - verdict.after) - verdict.loss > _A_SWING


def _has_the_same_idea(verdict: Verdict, other: Verdict) -> bool:
    """Returns whether one side missed the same turn twice, or gave up the same thing twice."""
    first, second = verdict.finding, other.finding
    is_same_loss = first.squares and (first.fault, first.squares) == (second.fault, second.squares)
    return verdict.side is other.side and bool(verdict.answer == other.answer or is_same_loss)


def _told_by_mistake(game: Game, deciding: Verdict, decline: range) -> list[Fact]:
    """Returns the deciding mistake. The lead and a capture are told where it needs them."""
    move, lead = game.move_number(deciding.index), facts.lead_taken(game)
    was_behind = deciding.chances_had < _MOST_IF_BEHIND or (lead is not None and lead.move < move)
    mistake = facts.DecidingMistake(deciding.side, move, was_behind)
    told: list[Fact | None] = [lead, mistake] if was_behind else [mistake]
    if not deciding.has_reason:
        told.append(None if was_behind else lead)
        told.append(facts.first_point_captured(game, deciding.side, decline.start))
    return [fact for fact in told if fact]


def _told_by_decline(
    game: Game, verdicts: list[Verdict], decline: range, loser: Side, head_start: HeadStart | None
) -> list[Fact]:
    """Returns how a game was lost with no turn to blame."""
    free_steps = head_start.steps if head_start and head_start.side is not loser else 0
    told = [
        _slide(game, verdicts, decline, loser) if decline else facts.PoorStart(loser, free_steps),
        facts.lead_taken(game),
        facts.first_point_captured(game, loser, decline.start),
    ]
    return [fact for fact in told if fact]


def _slide(game: Game, verdicts: list[Verdict], decline: range, loser: Side) -> Slide:
    """Returns the moves that the turns of the decline fall in, and the chances at either end."""
    first_turn, last_turn = verdicts[decline[0]], verdicts[decline[-1]]
    first_move, last_move = game.move_number(first_turn.index), game.move_number(last_turn.index)
    if first_move == last_move > 1:
        # What could not be laid on one move may have come with the one before.
        first_move -= 1
    turns_before = sum(game.move_number(index) < first_move for index in range(first_turn.index))
    had, kept = chances_for(loser, first_turn.before), chances_for(loser, last_turn.after)
    return Slide(loser, first_move, last_move, had, kept, turns_before)


def _told_by_final_chances(game: Game, verdicts: list[Verdict]) -> list[Fact]:
    is_open_on_the_board = not game.outcome or game.ended_by_players
    return [FinalChances(verdicts[-1].after)] if verdicts and is_open_on_the_board else []


def _sequels(game: Game, points: list[Verdict]) -> dict[int, Capture]:
    sequels = {}
    for point in points:
        if not point.has_reason and (capture := facts.capture_that_followed(game, point.index)):
            sequels[point.index] = capture
    return sequels
