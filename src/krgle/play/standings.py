"""The scores that go with one game: when they are counted, and what is said of them."""

from dataclasses import replace
from threading import Event
from typing import NamedTuple

from krgle.opponent.levels import Level
from krgle.play import scores
from krgle.play.counting import counts, is_overruled, match_to_join
from krgle.play.scores import Ladder, Score
from krgle.records.record import Record
from krgle.records.saved import readable_files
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
            for_white = score if computer.side is Side.BLACK else score.for_opponent
            says_more = any(score) and for_white != tally
            rung = describe_rung(computer.level, *score) if says_more else ""
            return f"{rung} {describe_suggestion(self.ladder.suggestion)}".strip()
        if not any(self.all_time) or self.all_time == tally:
            return ""
        text = describe_tally(names_in_record(record), *self.all_time)
        return _("All your games: {tally}.").format(tally=text)


class MatchScore(NamedTuple):
    tally: Score = Score()
    """White's."""
    is_overruled: bool = False
    """Another file of this game gives the result that counts."""

    @classmethod
    def of_game(cls, record: Record, file_name: str, stop: Event) -> "MatchScore":
        if not counts(record):
            return cls()
        return cls(scores.tally(record, stop), is_overruled(file_name, record, stop))

    @classmethod
    def of_new_game(cls, record: Record, stop: Event) -> "MatchScore":
        """Returns the score in the match that the game will join with its first action."""
        match = match_to_join(record, readable_files(stop))
        return cls(scores.tally(replace(record, match=match), stop)) if match else cls()


class Standings:
    def __init__(self, record: Record) -> None:
        self._record = record
        self.match, self.past_games = MatchScore(), PastGames()

    @property
    def why_it_does_not_count(self) -> str:
        """A few words, or an empty string for a game that counts."""
        if self._record.is_practice:
            return _("Practice: it does not count")
        if self._record.is_set_up:
            return _("Set up: it does not count")
        return _("Another copy of it counts") if self.match.is_overruled else ""

    @property
    def wins(self) -> dict[Side, int]:
        """Each side's in this match, once a game of it has ended, and if this one counts."""
        tally = self.match.tally
        if self.why_it_does_not_count or not any(tally):
            return {}
        return {Side.WHITE: tally.won, Side.BLACK: tally.lost}

    @property
    def next_level(self) -> Level | None:
        """The level that the ladder suggests, now that the game is over."""
        return self.past_games.ladder.suggestion if self.past_games.ladder else None

    @property
    def are_past_games_due(self) -> bool:
        record = self._record
        if not record.game.outcome or self.why_it_does_not_count:
            return False
        # A head start keeps a game off the ladder.
        return not (record.computer and record.head_start)

    def describe_match(self) -> str:
        """Returns the tally as a sentence from the second game on, or why this does not count."""
        if self.why_it_does_not_count:
            return f"{self.why_it_does_not_count}."
        own_results = 1 if self._record.game.outcome else 0
        if sum(self.match.tally) <= own_results:
            return ""
        text = describe_tally(names_in_record(self._record), *self.match.tally)
        return _("Wins: {tally}.").format(tally=text)

    def describe_past_games(self) -> str:
        return self.past_games.describe(self._record, self.match.tally)
