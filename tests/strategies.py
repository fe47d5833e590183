"""Hypothesis strategies for rules and games."""

from hypothesis import strategies as st

from krgle import Blanks, Captures, Pattern, Rules, Ties
from krgle.rules.squares import CENTRE, set_of, squares_in
from tests.games import random_game

patterns = st.sets(st.sampled_from(list(squares_in(CENTRE))), min_size=1).map(set_of).map(Pattern)
rules = st.builds(
    Rules,
    patterns,
    st.sampled_from(Blanks),
    st.sampled_from(Captures),
    st.none() | st.integers(1, 999),
    st.sampled_from(Ties),
)
games = st.builds(random_game, rules, st.integers(0, 10**6), st.sampled_from([0, 1, 30, 120, 250]))
