"""Every score: a match's tally, two friends' all-time score and the ladder.

All are worked out from the saved games by one rule, and none from a file's date on disk.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from itertools import pairwise
from threading import Event
from typing import NamedTuple

from krgle.opponent.levels import Level
from krgle.play.match import MADE_UP_ID, Player, match_of, players_in
from krgle.records.reader import read_record
from krgle.records.record import Match, Record, RecordError
from krgle.records.saved import CREATED, saved_texts
from krgle.rules import START, Side
from krgle.rules.text import shared_length

_WINS_TO_CLIMB = 2
_LEVEL_ABOVE = dict(pairwise(Level))


class Score(NamedTuple):
    won: int = 0
    drawn: int = 0
    lost: int = 0


class _GameFile(NamedTuple):
    """What counting needs to know of one file."""

    game_id: str
    setting: object
    """What else every file of one game has in common."""
    turns: list[int]
    """A hash of each."""
    players: list[Player]
    match: Match
    is_over: bool
    winner: Side | None
    has_head_start: bool
    may_be_withdrawn: bool
    """Before files said when they were played, an ending that was taken back kept its file."""
    when: tuple[float, str]

    def side_of(self, player: Player) -> Side:
        return list(Side)[self.players.index(player)]

    @property
    def ladder_side(self) -> tuple[Level, Side] | None:
        """The level that was played and the person's side, if this game is on the ladder."""
        for side, player in zip(Side, self.players, strict=True):
            if player.level and not self.has_head_start:
                return player.level, side.opponent
        return None


class Ladder(NamedTuple):
    scores: dict[Level, Score]
    suggestion: Level | None
    """The level above the one last played, once that has been beaten twice running."""


def is_on_ladder(record: Record) -> bool:
    game = _summary(record)
    return bool(game and game.is_over and game.ladder_side)


def are_named_friends(record: Record) -> bool:
    return len({player.name for player in players_in(record)} - {""}) == 2


def tally(record: Record, stop: Event | None = None) -> Score:
    """Returns the score, in this game's match, of whoever has White in it."""
    match = match_of(record)
    games = _counted_games("" if match.id.startswith(MADE_UP_ID) else match.id, stop)
    return _score(
        (game.winner, Side.WHITE if game.match == match else Side.BLACK)
        for game in games
        if game.match.id == match.id
    )


def all_time_score(record: Record, stop: Event | None = None) -> Score:
    """Returns the score of whoever has White, over all games between the same two names."""
    white, black = players_in(record)
    # A file escapes quotes and backslashes, so the name is looked for up to the first.
    games = _counted_games(re.split(r'["\\]', white.name)[0], stop)
    return _score(
        (game.winner, game.side_of(white)) for game in games if set(game.players) == {white, black}
    )


def ladder(stop: Event | None = None) -> Ladder:
    results: dict[Level, list[tuple[Side | None, Side]]] = {level: [] for level in Level}
    level = None
    for game in _counted_games("computer", stop):
        if game.ladder_side:
            level, side = game.ladder_side
            results[level].append((game.winner, side))
    is_beaten = level and _score(results[level][-_WINS_TO_CLIMB:]).won == _WINS_TO_CLIMB
    scores = {level: _score(games) for level, games in results.items()}
    return Ladder(scores, _LEVEL_ABOVE.get(level) if level and is_beaten else None)


def _score(results: Iterable[tuple[Side | None, Side]]) -> Score:
    """Returns a player's score, from each game's winner and the side that the player had."""
    wins = [winner and winner is side for winner, side in results]
    return Score(wins.count(True), wins.count(None), wins.count(False))


def _counted_games(mentioning: str, stop: Event | None) -> list[_GameFile]:
    """Returns each game that counts, once, the oldest first.

    Only files that have the text `mentioning`, in any case, are played through.
    """
    files, mentioning = [], mentioning.casefold()
    with suppress(RecordError):
        for name, text in saved_texts(stop):
            if mentioning in text.casefold() and (game := _read(text)):
                files.append(((game.when, CREATED.findall(name), len(game.turns), name), game))
    oldest_first = [game for _order, game in sorted(files, key=lambda it: it[0])]
    ids, counted = _ids(oldest_first), dict[object, _GameFile]()
    for id, game in zip(ids, oldest_first, strict=True):
        earlier = counted.get(id)
        if earlier and not earlier.may_be_withdrawn:
            continue
        if game.is_over:
            counted[id] = game
        elif earlier and game.game_id and game.turns[: len(earlier.turns)] == earlier.turns:
            # Play went on from that ending, so it was taken back.
            del counted[id]
    return list(counted.values())


def _ids(games: list[_GameFile]) -> list[object]:
    """Returns for each file something that only the files of its game share.

    Version 1.0.0 wrote no id. Its files are one game if they have the same day, players and
    rules, and agree for at least half of the shorter one's turns.
    """
    ids: list[object] = [game.game_id or index for index, game in enumerate(games)]
    alike = defaultdict(list)
    for index, game in enumerate(games):
        if game.is_over and not game.game_id:
            alike[game.setting].append((game.turns, index))
    for files in alike.values():
        for (first, earlier), (second, index) in pairwise(sorted(files)):
            shared = shared_length(first, second)
            if 2 * shared >= min(len(first), len(second)):
                ids[index] = ids[earlier]
    return ids


@cache
def _read(text: str) -> _GameFile | None:
    with suppress(RecordError):
        return _summary(read_record(text))
    return None


def _summary(record: Record) -> _GameFile | None:
    """Returns None for a game that would not count, however it ended."""
    game, played, players = record.game, record.last_played, players_in(record)
    # A set-up position can be won whoever is the stronger, but a head start is agreed as fair.
    if record.is_practice or not (game.start == START or record.head_start):
        return None
    return _GameFile(
        record.game_id,
        (record.date, *players, record.history.rules, game.start),
        list(map(hash, game.turns)),
        players,
        match_of(record),
        game.outcome is not None,
        game.outcome.winner if game.outcome else None,
        record.head_start is not None,
        not (played or record.history.has_final_ending),
        (played.timestamp(), "") if played else (0, record.date),
    )
