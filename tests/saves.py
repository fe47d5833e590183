"""Setting up and inspecting the folder of saved games."""

import os
from dataclasses import replace
from pathlib import Path

from krgle.play.session import Session
from krgle.play.settings import Settings
from krgle.records.reader import read_record
from krgle.records.record import Record
from krgle.records.saved import games_folder, load_saved, saved_names
from krgle.records.writer import write_record
from tests.games import game_of

FAULTS = Path(__file__).parent / "records" / "samples" / "faults"


def store(name, content, age=0):
    """Put a game, or any text, among the saved games."""
    path = games_folder() / f"{name}.krgle"
    path.parent.mkdir(parents=True, exist_ok=True)
    text = content if isinstance(content, str) else write_record(Record(content))
    path.write_text(text, encoding="utf-8", newline="")
    os.utime(path, (10**9 - age, 10**9 - age))
    return path


def store_results(*games):
    """Each is the computer's side and level and the result, oldest first."""
    for age, game in enumerate(reversed(games)):
        computer, result = game.rsplit(maxsplit=1)
        record = read_record(
            f'[GameId "{age}"] [Pattern "cross"] [Computer "{computer}"] g3-f4 {result}'
        )
        store(f"result-{age}", write_record(record), age)


def saved_turns():
    """The turns of each saved game, as sorted text."""
    games = (load_saved(name).record.game for name in saved_names())
    return sorted(" ".join(map(str, game.turns)) for game in games)


def play(session, turns):
    for text in turns.split():
        session.play(session.game.parse_turn(text))
    return session


def session_of(turns="", computer=None, **setup):
    return play(Session.new(game_of(**setup), computer=computer), turns)


def remember(settings=None, **values):
    """Changes settings and saves them, as another running copy would by default."""
    settings = settings or Settings.load()
    for name, value in values.items():
        if hasattr(settings.rules, name):
            name, value = "rules", replace(settings.rules, **{name: value})
        setattr(settings, name, value)
    settings.save()
