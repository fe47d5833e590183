"""How games begin: the one way into a new game, and the terms of the one that comes next."""

from dataclasses import replace
from typing import NamedTuple

from krgle.play.counting import (
    counts,
    is_overruled,
    last_game_of,
    match_id,
    may_be_in_match,
    record_that_counts,
)
from krgle.play.new_game import NewGame
from krgle.play.player import head_start_among, pair_in
from krgle.play.session import Session
from krgle.records.played_at import order_of
from krgle.records.record import Record
from krgle.records.saved import ListedFile, readable_files
from krgle.records.waiting import drop_waiting, load_waiting
from krgle.rules import START, Side
from krgle.rules.head_start import MOST_STEPS
from krgle.text.names import Names, names_between_games
from krgle.text.prompts import pick_next_pattern, why_steps_change


class UpcomingGame(NamedTuple):
    terms: NewGame
    winners_side: Side | None = None
    """The side that whoever won the last game will have in this one."""


class Proposal(NamedTuple):
    """The terms of the next game, for the players to change."""

    choices: NewGame
    question: str
    names: Names
    """What to call the players, by their sides in the next game."""
    reason: str = ""
    """Why the head start is not what it was, if it is not."""


def start_game(terms: NewGame) -> Session:
    """Returns a new game. A rematch is stored, so that it can be left before its first turn.

    Raises `InputError` if the position is already won.
    """
    session = Session(terms.record(), is_new=True)
    if terms.match_id:
        session.store_as_waiting()
    return session


def terms_as_they_stand(record: Record) -> NewGame:
    """Returns the terms of a game that has not begun, with its match if it counts in one."""
    is_in_match = record.match is not None and counts(record)
    return replace(NewGame.of(record), match_id=match_id(record) if is_in_match else "")


def game_after(session: Session) -> UpcomingGame:
    """Returns the rematch of a finished game.

    One that does not count changes nothing: the pair's next game is what it was without it.
    """
    record = session.record
    if session.counts and not is_overruled(session.file.name, record):
        return _rematch_of(record)
    files = readable_files()
    waiting = waiting_rematch(files)
    if waiting and pair_in(waiting) == pair_in(record):
        return UpcomingGame(terms_as_they_stand(waiting))
    last = last_game_of(pair_in(record), files) or record_that_counts(session.file.name, record)
    if last and counts(last):
        return _rematch_of(last)
    return UpcomingGame(replace(with_sides_swapped(record), position=START))


def propose(upcoming: UpcomingGame) -> Proposal:
    """Returns the terms with a free step more for a helped loser, or fewer for a helped winner."""
    terms, winner = upcoming
    names = names_between_games(terms.record(), winner)
    picker = names[winner.opponent] if winner and not terms.is_against_computer else None
    proposal = Proposal(terms, pick_next_pattern(picker), names)
    given = head_start_among(terms.players)
    if not (winner and given):
        return proposal
    has_won = given.side is winner
    steps = given.steps - 1 if has_won else given.steps + 1
    if steps > MOST_STEPS:
        return proposal
    return proposal._replace(
        choices=terms.with_head_start(given.side, steps),
        reason=why_steps_change(names[given.side], given.steps, has_won),
    )


def waiting_rematch(files: list[ListedFile]) -> Record | None:
    """Returns the stored rematch, unless its match has gone on in one of these saved games."""
    waiting = load_waiting()
    if not waiting:
        return None
    id = match_id(waiting)
    for file in files:
        is_in_match = file.head.game_id and may_be_in_match(file.head, id)
        if is_in_match and counts(file.head) and is_played_since(file, waiting):
            return None
    return waiting


def drop_spent_rematch() -> None:
    """Deletes the stored rematch if its match has gone on, before the proof of that is deleted."""
    if load_waiting() and not waiting_rematch(readable_files()):
        drop_waiting()


def is_played_since(file: ListedFile, waiting: Record) -> bool:
    """Returns whether the file's game has been played since the rematch was agreed."""
    return file.played_at.order > order_of(waiting) and not file.played_at.is_in_future


def _rematch_of(record: Record) -> UpcomingGame:
    outcome = record.game.outcome
    # The winner plays the other side next.
    winner = outcome.winner.opponent if outcome and outcome.winner else None
    return UpcomingGame(replace(with_sides_swapped(record), match_id=match_id(record)), winner)


def with_sides_swapped(record: Record) -> NewGame:
    """Returns the game's terms with the players exchanged, in no match."""
    terms = NewGame.of(record)
    return replace(terms, players=terms.players[::-1])
