"""The command line: arguments and wiring."""

from krgle.cli.commands import main

__all__ = ["main"]
