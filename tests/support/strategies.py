from hypothesis import strategies as st

from lifeboard.life.rule import LIFE, Rule

seeds = st.integers(0, 2**32)
rules = st.just(LIFE) | st.builds(Rule, st.frozensets(st.integers(1, 8)), st.frozensets(st.integers(0, 8)))
