"""A series of games between the same two players: who sits where, and which game comes next."""

import time
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from krgle.opponent.levels import Level
from krgle.play.new_game import NewGame
from krgle.play.player import Identity, head_start_among, players_in
from krgle.play.session import Session
from krgle.records.record import Record
from krgle.records.saved import ListedFile, SavedGame, latest_unfinished, load_saved, readable_files
from krgle.rules import START
from krgle.rules.head_start import MOST_STEPS
from krgle.text.names import Names, names_between_games
from krgle.text.prompts import pick_next_pattern, why_steps_change

LONGEST_BREAK = timedelta(hours=6)
"""After longer than this, a game from the menu begins a new tally."""
MADE_UP_ID = "~"
"""Begins the id of a game whose file gives none."""


class Proposal(NamedTuple):
    """The terms of a rematch, for the players to change."""

    choices: NewGame
    question: str
    names: Names
    """What to call the players, by their sides in the next game."""
    reason: str
    """Why the head start is not what it was, or an empty string."""


def match_id(record: Record) -> str:
    """Returns the id of the game's match, which it may itself be the first of."""
    if record.match or record.game_id:
        return record.match.id if record.match else record.game_id
    content = f"{record.date} {record.white} {record.black} {record.game.turns}"
    return f"{MADE_UP_ID}{zlib.crc32(content.encode()):x}"


def rematch(record: Record, level: Level | None = None) -> NewGame:
    """Returns the next game's choices: the same, with the players exchanged.

    Another `level` of the computer begins a new match.
    """
    exchanged = players_in(record)[::-1]
    players = tuple(it._replace(level=it.level and (level or it.level)) for it in exchanged)
    return NewGame(
        record.history.rules,
        players,
        record.clock,
        START if record.head_start else record.game.start,
        record.coach and record.coach.for_both,
        match_id(record) if players == exchanged else "",
    )


def propose_terms(record: Record) -> Proposal:
    """Returns a rematch from the usual start, with a free step more or fewer for the helped."""
    choices, outcome = replace(rematch(record), position=START), record.game.outcome
    # The winner plays the other side next.
    won = outcome.winner.opponent if outcome and outcome.winner else None
    names, reason = names_between_games(choices.record(), won), ""
    if won and (given := head_start_among(choices.players)):
        steps = given.steps + (-1 if given.side is won else 1)
        if steps <= MOST_STEPS:
            choices = choices.with_head_start(given.side, steps)
            reason = why_steps_change(names[given.side], given.steps, given.side is won)
    picker = names[won.opponent] if won and not record.computer else None
    return Proposal(choices, pick_next_pattern(picker), names, reason)


def resume_game() -> Session | None:
    """Returns the latest unfinished game, read afresh, since another copy may have played on."""
    saved, _damaged = latest_unfinished()
    return saved and Session.from_saved(saved)


def start_game(choices: NewGame) -> Session:
    """Returns a game chosen on a menu or the command line, in the match that these two have on."""
    if last := _recent_game_of({it.identity for it in choices.players}):
        players, seats = choices.players, {it.identity: it.seat for it in players_in(last)}
        # Friends with no names to go by sit down as they did for their first game.
        if len(seats) == len(players):
            players = tuple(it._replace(seat=seats[it.identity]) for it in players)
        choices = replace(choices, players=players, match_id=match_id(last))
    return Session(choices.record())


def game_before(record: Record) -> Record | None:
    """Returns the last game to end in the match of a game that has not begun."""
    if record.history.actions or not record.match:
        return None
    games = _records_in(it for it in readable_files() if record.match.id in it.text)
    return next((it for it in games if it.game.outcome), None)


def _recent_game_of(players: set[Identity]) -> Record | None:
    """Returns their last game, leaving out practice, unless they have had a long break since."""
    since = time.time() - LONGEST_BREAK.total_seconds()
    files = (
        it for it in readable_files() if it.moment.seconds > since and not it.moment.is_to_come
    )
    for record in _records_in(files):
        is_theirs = {it.identity for it in players_in(record)} == players
        if is_theirs and record.last_played and not record.is_practice:
            return record
    return None


def _records_in(files: Iterable[ListedFile]) -> Iterator[Record]:
    loaded = (load_saved(it.name) for it in files)
    return (it.record for it in loaded if isinstance(it, SavedGame))
