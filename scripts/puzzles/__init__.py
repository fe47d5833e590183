"""Mines and proves the puzzles: see docs/puzzles-method.md."""
