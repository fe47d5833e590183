"""Getting better: lessons, puzzles and the ladder."""
