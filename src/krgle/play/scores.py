"""Every score: a match's tally, two friends' all-time score and the ladder.

All are worked out from the saved games that count.
"""

from collections.abc import Callable
from itertools import pairwise
from threading import Event
from typing import NamedTuple

from krgle.opponent.levels import Level
from krgle.play.counting import GameFile, counted_games, match_id, may_be_in_match
from krgle.play.player import (
    Player,
    by_side,
    head_start_among,
    pair_in,
    players_in,
)
from krgle.records.head import Head
from krgle.records.record import Record
from krgle.records.saved import readable_files

_WINS_TO_CLIMB = 2
_LEVEL_ABOVE = dict(pairwise(Level))


class Score(NamedTuple):
    won: int = 0
    drawn: int = 0
    lost: int = 0

    @property
    def for_opponent(self) -> "Score":
        return Score(self.lost, self.drawn, self.won)


class Ladder(NamedTuple):
    scores: dict[Level, Score]
    suggestion: Level | None
    """The level above the one last played, once that has been beaten twice running."""


def are_named_friends(record: Record) -> bool:
    return len({player.identity for player in players_in(record) if player.name.strip()}) == 2


def tally(record: Record, stop: Event | None = None) -> Score:
    """Returns the score, in this game's match, of whoever has White in it."""
    id, (white, _black) = match_id(record), players_in(record)
    games = _games_where(lambda head: may_be_in_match(head, id), stop)
    in_match = [game for game in games if game.match_id == id]
    return _score(in_match, lambda player: player.seat is white.seat)


def all_time_score(record: Record, stop: Event | None = None) -> Score:
    """Returns the score of whoever has White, over all games between the same two names."""
    pair, (white, _black) = pair_in(record), players_in(record)
    games = _games_where(lambda head: pair_in(head) == pair, stop)
    return _score(games, lambda player: player.identity == white.identity)


def ladder(stop: Event | None = None) -> Ladder:
    games: dict[Level, list[GameFile]] = {level: [] for level in Level}
    last_level = None
    for game in _games_where(lambda head: head.computer is not None, stop):
        computer = game.listed.head.computer
        if computer and not head_start_among(game.players):
            last_level = computer.level
            games[last_level].append(game)
    scores = {level: _score(games[level], _is_person) for level in Level}
    if last_level and _score(games[last_level][-_WINS_TO_CLIMB:], _is_person).won == _WINS_TO_CLIMB:
        return Ladder(scores, _LEVEL_ABOVE.get(last_level))
    return Ladder(scores, None)


def _games_where(is_wanted: Callable[[Head], bool], stop: Event | None) -> list[GameFile]:
    return counted_games([file for file in readable_files(stop) if is_wanted(file.head)], stop)


def _is_person(player: Player) -> bool:
    return not player.is_computer


def _score(games: list[GameFile], is_the_player: Callable[[Player], bool]) -> Score:
    """Returns one player's score over finished games."""
    winners = [
        by_side(game.players)[game.outcome.winner]
        for game in games
        if game.outcome and game.outcome.winner
    ]
    won = sum(map(is_the_player, winners))
    return Score(won, drawn=len(games) - len(winners), lost=len(winners) - won)
