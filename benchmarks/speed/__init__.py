"""Speed, as ratios within one run: uv run python -m benchmarks.speed"""
