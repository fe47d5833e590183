"""Lessons and puzzles: tasks on the real board, judged by the real rules."""
