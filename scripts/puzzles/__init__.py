"""Mines and proves the puzzles: see scripts/README.md."""
