"""The scores that go with one game: when they are counted, and what is said of them."""

from threading import Event
from typing import NamedTuple

from krgle.opponent.levels import Level
from krgle.play import scores
from krgle.play.scores import Ladder, Score
from krgle.records.record import Record
from krgle.rules import Side
from krgle.text.events import describe_rung, describe_suggestion, describe_tally
from krgle.text.language import _
from krgle.text.names import names_in_record


class PastGames(NamedTuple):
    """How two players have fared over all their games. It is slow to count."""

    all_time: Score = Score()
    """White's."""
    ladder: Ladder | None = None

    @classmethod
    def between(cls, record: Record, stop: Event) -> "PastGames":
        if record.computer:
            return cls(ladder=scores.ladder(stop))
        is_rivalry = scores.are_named_friends(record)
        return cls(scores.all_time_score(record, stop)) if is_rivalry else cls()

    def describe(self, record: Record, tally: Score | None = None) -> str:
        """Returns a sentence, or an empty string if it would say no more than the `tally`."""
        if self.ladder and (computer := record.computer):
            score = self.ladder.scores[computer.level]
            whites = score if computer.side is Side.BLACK else score[::-1]
            rung = describe_rung(computer.level, *score) if any(score) and whites != tally else ""
            return f"{rung} {describe_suggestion(self.ladder.suggestion)}".strip()
        if not any(self.all_time) or self.all_time == tally:
            return ""
        text = describe_tally(names_in_record(record), *self.all_time)
        return _("All your games: {tally}.").format(tally=text)


class Standings:
    def __init__(self, record: Record) -> None:
        self._record, self.past_games = record, PastGames()
        self.tally = Score()
        """White's, in this match."""
        self._counted_at: tuple[bool, bool] | None = None

    @property
    def wins(self) -> dict[Side, int]:
        """Each side's in this match, once a game of it has ended. Practice shows none."""
        if self._record.is_practice or not any(self.tally):
            return {}
        return {Side.WHITE: self.tally.won, Side.BLACK: self.tally.lost}

    @property
    def next_level(self) -> Level | None:
        """The level that the ladder suggests, now that the game is over."""
        return self.past_games.ladder.suggestion if self.past_games.ladder else None

    @property
    def are_past_games_due(self) -> bool:
        record = self._record
        return scores.is_on_ladder(record) if record.computer else record.game.outcome is not None

    def begin_count(self, is_saved: bool) -> bool:
        """Returns whether to count now: at first, and when an ending comes, goes or is saved."""
        is_over, before = bool(self._record.game.outcome), self._counted_at
        self._counted_at = is_over, is_saved
        if self._counted_at == before or not (is_over or before or self._record.match):
            return False
        self.past_games = PastGames()
        return True

    def describe_match(self) -> str:
        """Returns the tally as a sentence from the second game on, or that this is practice."""
        if self._record.is_practice:
            return _("Practice: it does not count") + "."
        text = describe_tally(names_in_record(self._record), *self.tally)
        return _("Wins: {tally}.").format(tally=text) if self.wins and self._record.match else ""

    def describe_past_games(self) -> str:
        return self.past_games.describe(self._record, self.tally)
