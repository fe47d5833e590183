"""Runs the command line in this process, with text on standard input."""

import io
import sys
from typing import NamedTuple

import pytest

from krgle.cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def krgle(capsys, monkeypatch):
    def run(*arguments, lines=()):
        typed = "".join(f"{line}\n" for line in lines).encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed), encoding="utf-8"))
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as leaving:
            status = leaving.code
        return Ran(status, *capsys.readouterr())

    return run
