"""A series of games between the same two players: who sits where, and which game comes next."""

import zlib
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from krgle.opponent.levels import Computer, Level
from krgle.play.new_game import NewGame
from krgle.play.session import Session
from krgle.play.settings import Settings
from krgle.records.record import Match, Record
from krgle.records.saved import SavedGame, latest_unfinished, load_saved, recently_played
from krgle.rules import START, Side
from krgle.rules.head_start import MOST_STEPS, HeadStart

LONGEST_BREAK = timedelta(hours=6)
"""After longer than this, a game from the menu begins a new tally."""
_GAMES_LOOKED_AT = 10
MADE_UP_ID = "~"
"""Begins the id of a game whose file gives none."""


class Player(NamedTuple):
    """Who a score belongs to: a person, by their name in any case, or a level of the computer."""

    name: str = ""
    level: Level | None = None


def players_in(record: Record) -> list[Player]:
    """Returns who has White and who has Black."""
    level = record.computer.level if record.computer else None
    return [
        Player(record.name(side).strip().casefold(), level if record.is_computer(side) else None)
        for side in Side
    ]


def match_of(record: Record) -> Match:
    """Returns the game's match, which it may itself be the first of."""
    if record.match or record.game_id:
        return record.match or Match(record.game_id)
    content = f"{record.date} {record.white} {record.black} {record.game.turns}"
    return Match(f"{MADE_UP_ID}{zlib.crc32(content.encode()):x}")


def rematch(record: Record, level: Level | None = None) -> NewGame:
    """Returns the next game's choices. Each player changes sides, and keeps any help.

    Another `level` of the computer begins a new match.
    """
    computer, head_start = record.computer, record.head_start
    is_new_opponent = computer and level and level is not computer.level
    return NewGame(
        record.history.rules,
        record.black,
        record.white,
        computer and Computer(computer.side.opponent, level or computer.level),
        record.clock,
        head_start and head_start._replace(side=head_start.side.opponent),
        START if head_start else record.game.start,
        record.coach and record.coach.swapped,
        None if is_new_opponent else match_of(record).swapped,
    )


def fairer_rematch(record: Record) -> NewGame:
    """Returns a rematch from the usual start, with a free step more or fewer for the helped."""
    choices, outcome = replace(rematch(record), position=START), record.game.outcome
    if choices.head_start and outcome and outcome.winner:
        # The sides have been swapped.
        side, steps = choices.head_start
        steps = min(MOST_STEPS, steps + (1 if outcome.winner is side else -1))
        choices = replace(choices, head_start=HeadStart(side, steps) if steps else None)
    return choices


def resume_game() -> Session | None:
    """Returns the latest unfinished game, read afresh, since another copy may have played on."""
    saved, _damaged = latest_unfinished()
    return saved and Session.from_saved(saved)


def start_game(choices: NewGame, settings: Settings) -> Session:
    """Returns a game chosen on a menu or the command line."""
    return Session(_after_last_game(choices, settings).record())


def _after_last_game(choices: NewGame, settings: Settings) -> NewGame:
    """Returns the choices with the tally and the coach of the last game that these two played."""
    players = players_in(choices.record())
    if not (last := _last_game_of(set(players))):
        return choices
    match = match_of(last)
    # Friends with no names to go by sit down as they did for their first game.
    has_swapped = match.first_player is Side.BLACK
    if players[0] != players[1]:
        has_swapped = players != players_in(last)
    if last.coach and len(last.coach.sides) == len(settings.coach.sides) == 1:
        coach = last.coach.swapped if has_swapped else last.coach
        choices = replace(choices, coach=choices.coach or coach)
    if last.last_played and datetime.now(UTC) - last.last_played < LONGEST_BREAK:
        choices = replace(choices, match=match.swapped if has_swapped else match)
    return choices


def _last_game_of(players: set[Player]) -> Record | None:
    """Returns their last game, leaving out practice, if it is among the few played last."""
    for saved in map(load_saved, recently_played()[:_GAMES_LOOKED_AT]):
        record = saved.record if isinstance(saved, SavedGame) else None
        if record and not record.is_practice and set(players_in(record)) == players:
            return record
    return None
