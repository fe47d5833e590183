import os
import sys
import time
from datetime import datetime
from types import SimpleNamespace

import pytest
from hypothesis import settings

from krgle.text.language import use_language

pytest_plugins = ["tests.command"]
# Windows has no pseudo-terminals of this kind.
collect_ignore = ["terminal.py", "cli/test_terminal.py"] if sys.platform == "win32" else []
# Textual reads this once, when it is imported.
os.environ["TEXTUAL_COLOR_SYSTEM"] = "truecolor"

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets an empty data folder and an English, colour terminal."""
    folder = tmp_path / "data"
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    # Nothing retries behind a test's back, unless the test asks for it.
    monkeypatch.setattr("krgle.records.autosave.RETRY_SECONDS", 3600)
    monkeypatch.setenv("KRGLE_HOME", str(folder))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.delenv("NO_COLOR", raising=False)
    return folder


@pytest.fixture
def wall_clock(monkeypatch):
    """The time that games are clocked by. It moves only when a test adds to `now`."""
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr("krgle.play.timekeeper.awake_seconds", lambda: clock.now)
    return clock


@pytest.fixture
def system_clock(monkeypatch):
    """The date and time that saves are stamped with. A test sets it by adding to `offset`."""
    clock, true_time = SimpleNamespace(offset=0), time.time

    class SetDatetime(datetime):
        @classmethod
        def now(cls):
            return datetime.fromtimestamp(time.time())

    monkeypatch.setattr(time, "time", lambda: true_time() + clock.offset)
    monkeypatch.setattr("krgle.records.played_at.datetime", SetDatetime)
    return clock


@pytest.fixture(autouse=True)
def english():
    yield
    use_language("en")


@pytest.fixture
def shallow(monkeypatch):
    """What a review claims must be true however little was searched, so tests search little."""
    monkeypatch.setattr("krgle.analysis.scoring.NODES_TO_BEGIN_A_DEPTH", 40)
    monkeypatch.setattr("krgle.analysis.scoring.MOST_NODES", 300)
    monkeypatch.setattr("krgle.analysis.faults.NODES_FOR_A_PROOF", 1000)
    monkeypatch.setattr("krgle.analysis.review.NODES_TO_CONFIRM", 1500)
