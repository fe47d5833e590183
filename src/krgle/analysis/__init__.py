"""Explaining turns: hints, the review, and the exhaustive and the guided prover."""
