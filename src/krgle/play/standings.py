"""The scores that go with one game: when they are counted, and what is said of them."""

from collections.abc import Callable
from functools import partial
from threading import Event
from typing import NamedTuple

from krgle.opponent.levels import Level
from krgle.play import scores
from krgle.play.cards import roles_in
from krgle.play.match import match_of
from krgle.play.scores import Ladder, Score
from krgle.records.record import Record
from krgle.rules import Side
from krgle.text.events import describe_rung, describe_suggestion, describe_tally
from krgle.text.language import _
from krgle.text.names import names_in_record


class AllScores(NamedTuple):
    """The first two are White's."""

    tally: Score = Score()
    all_time: Score = Score()
    ladder: Ladder | None = None


class Standings:
    def __init__(self, record: Record) -> None:
        self._record, self.scores = record, AllScores()
        self._was_over: bool | None = None

    @property
    def roles(self) -> dict[Side, str]:
        return roles_in(self._record, self._has_tally)

    @property
    def next_level(self) -> Level | None:
        """The level that the ladder suggests, now that the game is over."""
        return self.scores.ladder.suggestion if self.scores.ladder else None

    def recount(self) -> Callable[[Event], AllScores] | None:
        """Returns the work of counting, at first and whenever an ending has come or gone."""
        is_over, was_over = bool(self._record.game.outcome), self._was_over
        self._was_over = is_over
        if is_over == was_over or not (is_over or was_over or self._record.match):
            return None
        self.scores = AllScores(self.scores.tally)
        return partial(_count, self._record.copy())

    def describe_match(self) -> str:
        """Returns the tally, or that this game is left out of it, or an empty string."""
        if self._record.is_practice:
            return _("Practice: it does not count")
        tally = self._in_words(self.scores.tally)
        return _("Wins: {tally}").format(tally=tally) if self._has_tally else ""

    def all_games(self, at_least: int = 2) -> list[str]:
        """Returns how these two have fared in all their games, if they have played enough."""
        _tally, all_time, ladder = self.scores
        if ladder and (computer := self._record.computer):
            score = ladder.scores[computer.level]
            rung = describe_rung(computer.level, *score) if any(score) else ""
            return [f"{rung} {describe_suggestion(ladder.suggestion)}".strip()]
        text = _("All your games: {tally}.").format(tally=self._in_words(all_time))
        return [text] if sum(all_time) >= at_least else []

    @property
    def _has_tally(self) -> bool:
        # A first game's result is told already.
        return sum(self.scores.tally) > (self._record.match is None)

    def _in_words(self, score: Score) -> str:
        names, first = names_in_record(self._record), match_of(self._record).first_player
        wins = {Side.WHITE: score.won, Side.BLACK: score.lost}
        players = [
            (
                self.roles.get(side, _("You")) if names[side].is_side else str(names[side]),
                wins[side],
            )
            for side in (first, first.opponent)
        ]
        return describe_tally(players, score.drawn)


def describe_past_games(record: Record, stop: Event) -> str:
    """Returns how the players of a new game have fared against each other, or an empty string."""
    standings = Standings(record)
    if record.computer:
        standings.scores = AllScores(ladder=scores.ladder(stop))
    elif scores.are_named_friends(record):
        standings.scores = AllScores(all_time=scores.all_time_score(record, stop))
    return "".join(standings.all_games(at_least=1))


def _count(record: Record, stop: Event) -> AllScores:
    has_rivalry = record.game.outcome and scores.are_named_friends(record)
    return AllScores(
        scores.tally(record, stop),
        scores.all_time_score(record, stop) if has_rivalry else Score(),
        scores.ladder(stop) if scores.is_on_ladder(record) else None,
    )
