"""Lessons: one-turn tasks on the real board, judged by the real rules."""
