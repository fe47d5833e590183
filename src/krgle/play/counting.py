"""Which saved games count, and which file counts for a game that is in several."""

import time
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import timedelta
from functools import cache
from itertools import pairwise
from threading import Event
from typing import NamedTuple

from krgle.play.player import Pair, Players, counterpart, pair_in, pair_of, players_in
from krgle.records.head import Head
from krgle.records.record import Match, Record
from krgle.records.saved import ListedFile, SavedGame, load_saved, readable_files
from krgle.rules import Outcome
from krgle.rules.text import shared_length

LONGEST_BREAK = timedelta(hours=6)
"""After longer than this, a game from the menu begins a new tally."""
_MADE_UP_ID = "~"
"""Begins the id of a match whose first game has none."""


class GameFile(NamedTuple):
    """What counting needs to know of one file, once its moves have been played through."""

    listed: ListedFile
    players: Players
    match_id: str
    outcome: Outcome | None
    has_final_ending: bool
    setting: object
    """The day, the players and the rules, which every file of one game has in common."""
    turns: tuple[int, ...]
    """A hash of each."""


def counts(game: Record | Head) -> bool:
    """Returns whether this kind of game counts.

    A set-up position can be won whoever is the stronger, but a head start is agreed as fair.
    """
    return not (game.is_practice or game.is_set_up)


def match_id(record: Record) -> str:
    """Returns the id of the game's match, which it may itself be the first of."""
    if record.match:
        return record.match.id
    if record.game_id:
        return record.game_id
    content = f"{record.date} {record.white} {record.black} {record.game.turns}"
    return f"{_MADE_UP_ID}{zlib.crc32(content.encode()):x}"


def may_be_in_match(head: Head, id: str) -> bool:
    """Returns whether the file's game is in the match, or only its moves can tell."""
    if head.match:
        return head.match.id == id
    return head.game_id == id if head.game_id else id.startswith(_MADE_UP_ID)


def counted_games(files: list[ListedFile], stop: Event | None = None) -> list[GameFile]:
    """Returns each finished game that counts among the files, once, the oldest first."""
    files = [file for file in files if counts(file.head)]
    games = map(_choose_among_copies, _games_in(files, stop))
    finished = {game.listed.name: game for game in games if game.outcome}
    return [finished[file.name] for file in reversed(files) if file.name in finished]


def file_that_counts(
    name: str, head: Record | Head, files: list[ListedFile], stop: Event | None = None
) -> GameFile | None:
    """Returns the copy of a game that counts, given the name and the tags of any of its files."""
    pair = pair_in(head)
    alike = [
        file
        for file in files
        if file.head.game_id == head.game_id
        and not file.head.is_practice
        and (head.game_id or file.head.date == head.date)
        and pair_in(file.head) == pair
    ]
    for copies in _games_in(alike, stop):
        if head.game_id or any(copy.listed.name == name for copy in copies):
            return _choose_among_copies(copies)
    return None


def record_that_counts(name: str, record: Record, stop: Event | None = None) -> Record | None:
    """Returns a game as it stands in its copy that counts, given any of its files."""
    copy = file_that_counts(name, record, readable_files(stop), stop)
    return _record_in(copy) if copy else None


def is_overruled(name: str, record: Record, stop: Event | None = None) -> bool:
    """Returns whether another file than the one named gives this game a different result."""
    counted = record_that_counts(name, record, stop) if name else None
    if not counted or counted.result == record.result:
        return False
    # In an open game, the next turn would make this the copy that was last played.
    return counted.history.has_final_ending or record.game.outcome is not None


def is_left_behind(file: ListedFile, files: list[ListedFile]) -> bool:
    """Returns whether the game of an unfinished file has gone on in another of the files."""
    head = file.head
    if head.practice_id:
        return latest_copy_of_practice(file, files) != file
    if not head.game_id:
        later = map(_played_through, _later_files_alike(file, files))
        return any(_goes_on_from(other, _played_through(file)) for other in later)
    if head.is_practice:
        # Before version 1.5.0, a line that was set aside did not say so.
        return any(other.head.game_id == head.game_id for other in files[: files.index(file)])
    copy = file_that_counts(file.name, head, files)
    return copy is not None and copy.listed != file


def latest_copy_of_practice(file: ListedFile, files: list[ListedFile]) -> ListedFile:
    id = file.head.practice_id
    copies = [other for other in files if id and other.head.practice_id == id]
    return max(copies, key=lambda copy: (copy.played_at.order, copy.name), default=file)


def last_game_of(pair: Pair, files: list[ListedFile]) -> Record | None:
    """Returns the pair's last game that counts, unless they have had a long break since."""
    since = time.time() - LONGEST_BREAK.total_seconds()
    for file in files:
        if file.played_at.seconds <= since or file.played_at.is_in_future:
            continue
        if file.head.last_played and counts(file.head) and pair_in(file.head) == pair:
            copy = file_that_counts(file.name, file.head, files)
            if copy and (record := _record_in(copy)):
                return record
    return None


def match_to_join(record: Record, files: list[ListedFile]) -> Match | None:
    """Returns a new game's place in the match that its players have on, if they have one."""
    if record.match or not counts(record):
        return record.match
    players = players_in(record)
    last = last_game_of(pair_of(players), files)
    if not last:
        return None
    return Match(match_id(last), counterpart(players[0], players_in(last)).seat)


def _record_in(file: GameFile) -> Record | None:
    """Returns the file's record, read afresh, or None if it can no longer be read."""
    saved = load_saved(file.listed.name)
    return saved.record if isinstance(saved, SavedGame) else None


def _choose_among_copies(copies: list[GameFile]) -> GameFile:
    """Returns the earliest that the board or the clock ended, or else the one last played."""
    oldest_first = sorted(copies, key=_time_played)
    return next((copy for copy in oldest_first if copy.has_final_ending), oldest_first[-1])


def _time_played(copy: GameFile) -> tuple[float, str]:
    return copy.listed.played_at.order, copy.listed.name


def _later_files_alike(file: ListedFile, files: list[ListedFile]) -> Iterator[ListedFile]:
    """Yields the files that are no older than one with no id, and by their tags may be its game."""
    head = file.head
    # Files with no date are all equally old, and may be too many to play through.
    is_dated = head.date or head.last_played
    for other in files if is_dated else files[: files.index(file)]:
        is_same_kind = not other.head.game_id and other.head.is_practice == head.is_practice
        is_no_older = other.played_at.order >= file.played_at.order
        if is_same_kind and is_no_older and other.head.date == head.date:
            yield other


def _goes_on_from(later: GameFile | None, copy: GameFile | None) -> bool:
    """Returns whether a file has all the turns of an unfinished one, and more or a later save."""
    if not (later and copy) or later.setting != copy.setting:
        return False
    has_played_on = len(later.turns) > len(copy.turns) or later.outcome is not None
    is_later = has_played_on or _time_played(later) > _time_played(copy)
    return is_later and later.turns[: len(copy.turns)] == copy.turns


def _games_in(files: Iterable[ListedFile], stop: Event | None = None) -> list[list[GameFile]]:
    """Returns the files that can be read, in one list for each game."""
    by_id, without_id = defaultdict(list), defaultdict(list)
    for file in files:
        if stop and stop.is_set():
            return []
        if not (game := _played_through(file)):
            continue
        if file.head.game_id:
            by_id[file.head.game_id].append(game)
        else:
            without_id[game.setting].append(game)
    games = list(by_id.values())
    for alike in without_id.values():
        games += _told_apart_by_turns(alike)
    return games


def _told_apart_by_turns(files: list[GameFile]) -> list[list[GameFile]]:
    """Returns files that have one setting and no id, in one list for each game."""
    in_order = sorted(files, key=lambda file: (file.turns, _time_played(file)))
    games = [[in_order[0]]]
    for previous, file in pairwise(in_order):
        if _are_one_game(previous, file):
            games[-1].append(file)
        else:
            games.append([file])
    return games


def _are_one_game(first: GameFile, second: GameFile) -> bool:
    """Returns whether two files with no id, as version 1.0.0 wrote them, hold the same game.

    Two endings must share half of the shorter game. Otherwise `second` must go on from `first`,
    which must be over or be the older.
    """
    shared = shared_length(first.turns, second.turns)
    if first.outcome and second.outcome:
        return 2 * shared >= min(len(first.turns), len(second.turns))
    is_earlier = first.outcome is not None or _time_played(first) < _time_played(second)
    return shared == len(first.turns) and is_earlier


@cache
def _played_through(file: ListedFile) -> GameFile | None:
    saved = load_saved(file.name)
    if not isinstance(saved, SavedGame):
        return None
    record, game, players = saved.record, saved.record.game, players_in(saved.record)
    identities = tuple(player.identity for player in players)
    return GameFile(
        file,
        players,
        match_id(record),
        game.outcome,
        record.history.has_final_ending,
        setting=(record.date, identities, record.history.rules, game.start),
        turns=tuple(map(hash, game.turns)),
    )
