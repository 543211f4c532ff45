import pytest
from hypothesis import given

from lifeboard import PatternError
from lifeboard.life.rule import LIFE
from lifeboard.life.rule_parsing import PRESETS, parse_rule
from tests.support.strategies import rules


@pytest.mark.parametrize(
    "text",
    ["B3/S23", "b3s23", "S23/B3", "s32b3", "23/3", " b3 / s23 ", "LIFE", "LifeHistory", "Conway's Life"],
)
def test_spellings_of_life(text):
    assert parse_rule(text) == LIFE


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("B2/S", "B2/S"),
        ("/2", "B2/S"),
        ("B234", "B234/S"),
        ("B/S", "B/S"),
        ("day and night", "B3678/S34678"),
        ("b2nic_s", "B2cin/S"),
        ("B2ceikn/S", "B2-a/S"),
        ("B4-qjrtwz/S", "B4aceikny/S"),
        ("B2-3/S", "B23/S"),
        ("B2-aceikn3/S", "B3/S"),
        ("b2s3c4", "B2/S3c4"),
        ("12/2-A", "B2-a/S12"),
        ("013/2v", "B2/S013V"),
        ("MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA==", "B3/S23"),
        *PRESETS.items(),
    ],
)
def test_other_rules(text, rule):
    assert str(parse_rule(text)) == rule


@given(rules)
def test_a_rule_reads_back(rule):
    assert parse_rule(str(rule)) == rule


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("B03/S23", "B0"),
        ("23/03", "B0"),
        ("B39/S23", "8 neighbours"),
        ("345/2/4", "Generations"),
        ("/2/3", "Generations"),
        ("B2/S/C3", "Generations"),
        ("g4b2s345", "Generations"),
        ("B2S3C4", "Generations"),
        ("B2-a/S12/3", "Generations"),
        ("B1a/S", "1a, which is no shape"),
        ("B3/S5z", "5z, which is no shape"),
        ("B5/SV", "only 0 to 4"),
        ("B2a/SV", "only 0 to 4"),
        ("B0/SV", "B0"),
        ("MAP" + "/" * 86, "B0"),
        ("MAP" + "A" * 85, "86 characters"),
        ("MAP" + "A" * 22, "hexagonal"),
        ("B2/S34H", "hexagonal"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("WireWorld", "Unknown rule 'WireWorld'"),
        ("23", "both birth and survival"),
        ("", "both birth and survival"),
    ],
)
def test_what_would_run_wrongly_is_refused_by_name(text, cause):
    with pytest.raises(PatternError, match=cause):
        parse_rule(text)
