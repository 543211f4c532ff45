"""A short run of each target, without atheris. Seeds that were all refused would test nothing, so that fails."""

import random
from collections import Counter

import pytest

from tests.fuzz import commands, parsers


def test_every_reader_accepts_some_of_its_seeds_and_most_files_are_read():
    accepted = Counter(map(parsers.target, parsers.seeds()))
    assert accepted.keys() - {None} == set(parsers.READERS)
    assert accepted[None] < accepted.total() / 2


def test_the_seeds_get_most_kinds_of_command_done():
    assert len(set().union(*map(commands.target, commands.seeds()))) > 0.8 * len(commands.KINDS)


@pytest.mark.parametrize("module", [parsers, commands])
def test_mutated_seeds_are_done_or_refused(module):
    chance, outcomes = random.Random(1), []
    for seed in module.seeds():
        at = chance.randrange(2, len(seed) + 1)
        outcomes.append(module.target(seed[:at] + chance.choice(parsers.WORDS) + seed[at + chance.randrange(3) :]))
    assert any(outcomes)
