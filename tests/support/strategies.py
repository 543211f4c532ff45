import random

from hypothesis import strategies as st

from lifeboard.life.rules.blocks import BLOCKS, shape_of
from lifeboard.life.rules.generations import GenerationsRule
from lifeboard.life.rules.two_state import LIFE, TwoStateRule, count_around, rule_by

seeds = st.integers(0, 2**32)


def random_rule(feature, seed):
    """A rule in which this feature of a cell's neighbours decides its fate, at random. It has no B0."""
    chance, values = random.Random(seed), sorted(set(map(feature, BLOCKS)))
    born, survives = ({value for value in values if chance.random() < share} for share in (0.3, 0.5))
    return rule_by(feature, born - {feature(0)}, survives)


FAMILIES = {"isotropic": shape_of, "von Neumann": TwoStateRule.count_at_sides, "MAP": int}
counting_rules = st.builds(rule_by, st.just(count_around), st.sets(st.integers(1, 8)), st.sets(st.integers(0, 8)))
rules = st.just(LIFE) | counting_rules | st.builds(random_rule, st.sampled_from(list(FAMILIES.values())), seeds)
generations_rules = st.builds(GenerationsRule, rules, st.sampled_from([3, 4, 25, 255, 256]))
joined_edges = st.sampled_from(
    [
        "wrap",
        "wrap+5",
        "wrap-sideways-2",
        "klein",
        "klein+1",
        "klein-sideways",
        "klein-sideways+1",
        "cross-surface",
        "sphere",
    ]
)
