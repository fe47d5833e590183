"""The command line: arguments and wiring."""

from krgle.cli.entry_point import main

__all__ = ["main"]
