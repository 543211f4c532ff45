import pytest
from hypothesis import given

from lifeboard import PatternError
from lifeboard.life.rules.parsing import PRESETS, parse_rule
from lifeboard.life.rules.two_state import LIFE, spelt
from tests.support.strategies import generations_rules, rules


@pytest.mark.parametrize(
    "text",
    [
        "B3/S23",
        "b3s23",
        "S23/B3",
        "s32b3",
        "23/3",
        " b3 / s23 ",
        "LIFE",
        "B3/23",
        "23/B3",
        "S23/3",
        "3/S23",
        "Conway's Life",
    ],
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
        ("B3/2a34", "B3/S2a34"),
        ("B2-a2-c/S", "B2-ac/S"),
        ("B2a2c/S22-a", "B2ac/S2-a"),
        ("highlife super", "B36/S23Super"),
        ("b3s23history", "LifeHistory"),
        ("b2s3c4", "B2/S3c4"),
        ("12/2-A", "B2-a/S12"),
        ("013/2v", "B2/S013V"),
        ("MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA==", "B3/S23"),
        ("B2/S/C3", "/2/3"),
        ("b2/s/g3", "/2/3"),
        ("g4b2s345", "345/2/4"),
        ("B2S3C4", "3/2/4"),
        ("B2-a/S12/256", "12/2-a/256"),
        ("1/2/5v", "1/2/5V"),
        ("23/3/2", "B3/S23"),
        ("BriansBrain", "/2/3"),
        ("langtons ant", "Langtons-Ant"),
        *PRESETS.items(),
    ],
)
def test_other_rules(text, rule):
    assert str(parse_rule(text)) == rule


@given(rules | generations_rules)
def test_a_rule_reads_back(rule):
    assert parse_rule(str(rule)) == rule


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("B39/S23", "8 neighbours"),
        ("/02/3", "B0"),
        ("/2/257", "from 2 to 256 states"),
        ("/2/1", "from 2 to 256 states"),
        ("B3/S23|B34/S2", "alternating"),
        ("B03/S23History", "B0"),
        ("CoddHistory", "CoddHistory.rule"),
        ("Nobili32", "von Neumann machines"),
        ("B1a/S", "1a, which is not a shape"),
        ("B3/S5z", "5z, which is not a shape"),
        ("B5/SV", "only 0 to 4"),
        ("B2a/SV", "only 0 to 4"),
        ("MAP" + "A" * 85, "86 characters"),
        ("Codd", "Unknown rule 'Codd'.*Codd.rule.*Drop.*--rules"),
        ("B3/S23:K10,10", "edges after a colon"),
        ("23", "both birth and survival"),
        ("", "both birth and survival"),
    ],
)
def test_what_would_run_wrongly_is_refused_by_name(text, cause):
    with pytest.raises(PatternError, match=cause):
        parse_rule(text)


@pytest.mark.parametrize(
    ("text", "sentence", "note_count"),
    [
        ("B3/S23", "Born with 3 neighbours, survives with 2 or 3", 0),
        ("B1/S", "Born with 1 neighbour, never survives", 0),
        ("B/S1", "Never born, survives with 1 neighbour", 0),
        ("B2-a/S12", "Born with 2* neighbours, survives with 1 or 2", 1),
        ("B13/S012V", "Born with 1 or 3 neighbours, survives with 0, 1 or 2", 1),
        ("345/2/4", "Born with 2 neighbours, survives with 3, 4 or 5", 1),
        ("1/2/3V", "Born with 2 neighbours, survives with 1", 2),
        ("2-i3/3ac/5", "Born with 3* neighbours, survives with 2* or 3", 2),
    ],
)
def test_a_rule_s_parts_describe_it_and_spell_it_again(text, sentence, note_count):
    parts = parse_rule(text).parts
    assert (str(parts.sentence), len(parts.notes)) == (sentence, note_count)
    assert (parts.neighbours.bit_count() == 8) == (len(parts.born) == 9) == ("V" not in text)
    assert parse_rule(f"B{spelt(parts.born)}/S{spelt(parts.survives)}{parts.suffix}") == parse_rule(text)


@pytest.mark.parametrize("text", ["WireWorld", "LifeHistory", "W110"])
def test_other_rules_cannot_be_edited_count_by_count(text):
    parts = parse_rule(text).parts
    assert parts.sentence
    assert parts.born == parts.survives == ()
