"""Every score: a match's tally, two friends' all-time score and the ladder.

All are worked out from the saved games, by one rule.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from itertools import pairwise, takewhile
from threading import Event
from typing import NamedTuple

from krgle.opponent.levels import Level
from krgle.play.match import MADE_UP_ID, match_id
from krgle.play.player import Players, by_side, computer_among, players_in
from krgle.records.reader import read_record
from krgle.records.record import Record, RecordError
from krgle.records.saved import readable_files
from krgle.rules import START, Side
from krgle.rules.text import caseless, shared_length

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
    players: Players
    match_id: str
    is_over: bool
    winner: Side | None
    is_final: bool
    """The board or the clock ended it."""
    is_old: bool
    """It is from before LastPlayed, when an ending that was taken back kept its file."""

    @property
    def ladder_side(self) -> tuple[Level, Side] | None:
        """The level that was played and the person's side, if this game is on the ladder."""
        computer = computer_among(self.players)
        if not computer or any(it.free_steps for it in self.players):
            return None
        return computer.level, computer.side.opponent


class Ladder(NamedTuple):
    scores: dict[Level, Score]
    suggestion: Level | None
    """The level above the one last played, once that has been beaten twice running."""


def is_on_ladder(record: Record) -> bool:
    game = _summary(record)
    return bool(game and game.is_over and game.ladder_side)


def are_named_friends(record: Record) -> bool:
    return len({it.identity for it in players_in(record) if it.name.strip()}) == 2


def tally(record: Record, stop: Event | None = None) -> Score:
    """Returns the score, in this game's match, of whoever has White in it."""
    id, (white, _black) = match_id(record), players_in(record)
    return _score(
        (game.winner, side)
        for game in _counted_games("" if id.startswith(MADE_UP_ID) else id, stop)
        for side, player in by_side(game.players).items()
        if game.match_id == id and player.seat is white.seat
    )


def all_time_score(record: Record, stop: Event | None = None) -> Score:
    """Returns the score of whoever has White, over all games between the same two names."""
    white, black = (it.identity for it in players_in(record))
    # A file escapes quotes and backslashes, so the name is looked for up to the first.
    return _score(
        (game.winner, side)
        for game in _counted_games(re.split(r'["\\]', white[0])[0], stop)
        for side, player in by_side(game.players).items()
        if player.identity == white and black in [it.identity for it in game.players]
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
    files = takewhile(lambda _file: not (stop and stop.is_set()), reversed(readable_files(stop)))
    wanted = caseless(mentioning)
    texts = (it.text for it in files if wanted in caseless(it.text))
    oldest_first = list(filter(None, map(_read, texts)))
    counted = dict[object, _GameFile]()
    for id, game in zip(_ids(oldest_first), oldest_first, strict=True):
        if (earlier := counted.get(id)) and _outranks(game, earlier):
            del counted[id]
        if game.is_over:
            counted.setdefault(id, game)
    return list(counted.values())


def _outranks(later: _GameFile, ended: _GameFile) -> bool:
    """Returns whether a later file of the same game does away with an ending."""
    if ended.is_final or later.is_final:
        return not ended.is_final
    # Play went on from an ending in an old file, so that was taken back.
    goes_on = not later.is_old or later.turns[: len(ended.turns)] == ended.turns
    return ended.is_old and (later.is_over or goes_on)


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
    game, players = record.game, players_in(record)
    # A set-up position can be won whoever is the stronger, but a head start is agreed as fair.
    if record.is_practice or not (game.start == START or record.head_start):
        return None
    return _GameFile(
        record.game_id,
        (record.date, *(it.identity for it in players), record.history.rules, game.start),
        list(map(hash, game.turns)),
        players,
        match_id(record),
        game.outcome is not None,
        game.outcome.winner if game.outcome else None,
        record.history.has_final_ending,
        record.last_played is None,
    )
