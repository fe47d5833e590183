"""Setting up and inspecting the folder of saved games."""

import errno
import os
import re
from dataclasses import replace
from pathlib import Path

from krgle.play.comment import CommentDraft
from krgle.play.controllers.game import GameController
from krgle.play.controllers.study import StudyController
from krgle.play.new_game import NewGame
from krgle.play.player import seated
from krgle.play.resume import latest_unfinished
from krgle.play.session import Session
from krgle.play.settings import Settings
from krgle.records.files import read_file
from krgle.records.history import FINISH, History
from krgle.records.reader import read_record
from krgle.records.record import Record
from krgle.records.saved import games_folder, load_saved, saved_files
from krgle.records.writer import write_record
from krgle.rules import Rules, Side
from krgle.rules.outcome import Ending
from tests.games import game_of

RELEASED = Path(__file__).parent / "records" / "released"
FAULTS = Path(__file__).parent / "records" / "samples" / "faults"


def sample(name):
    return read_record(read_file(FAULTS / f"{name}.krgle")).game


def in_newest_format(text):
    """Returns an older file as it is written today: in format 2, and with its rule for ties."""
    text = text.replace('[Format "1"]', '[Format "2"]')
    if "[Ties " in text:
        return text
    return re.sub(r"\[Captures .*\n(\[Limit .*\n)?", r'\g<0>[Ties "draw"]\n', text)


def record_of(game, *fields, **named):
    return Record(history_of(game), *fields, **named)


def history_of(game):
    call = game.finish_call
    history, actions = History(call.earlier_rules if call else game.rules, game.start), game.turns
    if call:
        actions.insert(call.turn_count, FINISH)
    for action in actions + [game.outcome] * game.ended_by_players:
        history.do(action)
    return history


def saved_names():
    return [file.name for file in saved_files()]


def new_session(game, white="", black="", computer=None, clock=None, head_start=None):
    """Returns a session that has no file yet, however far its game has come."""
    record = NewGame(game.rules, seated(white, black, computer, head_start), clock).record()
    record = record if head_start else replace(record, history=history_of(game))
    return Session(record, is_new=True)


def resumed():
    return latest_unfinished().session


def control(session):
    return GameController(session, Settings.load())


def end(session, ending, side=None):
    """Ends the game as its players would. By default it is the person to move who resigns."""
    game = control(session)
    game.end(ending, side or game.person)
    assert not game.notice, game.notice
    return session


def friends(white="Ala", black="Olek", *colours, **named):
    return NewGame(Rules("cross"), seated(white, black, *colours, **named))


def lost_by_white(session):
    return end(play(session, "g3-f4"), Ending.RESIGN, Side.WHITE)


def fill_the_disk(monkeypatch):
    def refuse(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", refuse)


def comment(session, turn_count, text):
    CommentDraft(session, turn_count).write(text)


def cut_short(record, turn_count):
    return record.branch(record.history.until(turn_count), turn_count)


def store(name, content, age=0):
    """Put a game, or any text, among the saved games."""
    path = games_folder() / f"{name}.krgle"
    path.parent.mkdir(parents=True, exist_ok=True)
    text = content if isinstance(content, str) else write_record(record_of(content))
    path.write_text(text, encoding="utf-8", newline="")
    os.utime(path, (10**9 - age, 10**9 - age))
    return path


def store_results(*games):
    """Each is the computer's side and level and the result, oldest first."""
    for age, game in enumerate(reversed(games)):
        computer, result = game.rsplit(maxsplit=1)
        record = read_record(
            f'[GameId "{age}"] [Date "{2000 - age}"] [Pattern "cross"] [Computer "{computer}"]'
            f" g3-f4 {result}"
        )
        store(f"result-{age}", write_record(record), -age)


def saved_turns():
    """The turns of each saved game, as sorted text."""
    games = (load_saved(name).record.game for name in saved_names())
    return sorted(" ".join(map(str, game.turns)) for game in games)


def play(session, turns):
    for text in turns.split():
        session.do(session.game.parse_turn(text))
    return session


def session_of(turns="", computer=None, **setup):
    session = new_session(game_of(**setup), computer=computer)
    session.make_forced_turns()
    return play(session, turns)


def branch(session, turn_count, turns=""):
    """Returns the game that p makes of a scratch line."""
    study = StudyController(session, turn_count)
    study.paste(turns)
    return study.play_on()


def remember(settings=None, **values):
    """Changes settings and saves them, as another running copy would by default."""
    settings = settings or Settings.load()
    for name, value in values.items():
        if hasattr(settings.rules, name):
            name, value = "rules", replace(settings.rules, **{name: value})
        setattr(settings, name, value)
    settings.save()
