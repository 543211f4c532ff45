"""Which written answers count as the same."""

# ruff: noqa: RUF001

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifeboard.learn.lessons.wording import plain

SAME = [
    ("It doesn't survive", "It doesn’t survive", "it doesnt survive!", "It doesn´t survive", "it doesnʼt survive…"),
    ("滑翔机", "滑翔机。", "「滑翔机」", "滑翔 机！"),
    ("3", "３", "٣", "۳", "३", "3.", " 3\n", "\u200f3\u200b", "'3'"),
    ("3.5", "٣٫٥", "３．５"),
    ("-1", "−1", "–1", "－１"),
    ("1/2", "½", "1⁄2"),
    ("5%", "5\u202f%", "５％", "٥٪", "5%."),
    ("periodo", "período", "peri\u0301odo", "¿Período?", "¡PERÍODO!"),
    ("l'été: oui", "« L’été\u00a0: oui ! »", "lete:oui"),
    (
        "still life",
        "Still\u00a0 Life",
        "still-life",
        "“Still life.”",
        '"still life".',
        "„still life“",
        "ｓｔｉｌｌ　ｌｉｆｅ",
    ),
    ("block, boat", "block,boat", "block，boat", "block , boat"),
    ("ग्लाइडर", "ग्लाइडर।", "ग्लाइडर ।"),
    ("نعم", "نَعَم؟", "نعـم"),
    ("グライダー", "ｸﾞﾗｲﾀﾞｰ"),
    ("περίοδος", "ΠΕΡΙΟΔΟΣ"),
    ("умрёт", "Умрет"),
    ("iki", "İki"),
    ("❤", "❤\ufe0f"),
]
DIFFERENT = [
    ("-1", "1", "+1", "±1"),
    ("3.5", "35", "3,5", "3, 5", "3 5", "3-5", "3 .5", "3:5"),
    (".5", "5", "5%", "5'", '5"', "$5", "(5)"),
    ("1/2", "12"),
    ("1½", "11/2"),
    ("2²", "22", "2₂", "2^2", "2'2"),
    ("C++", "C", "C#", "C'"),
    ("?", "!", ".", "...", ""),
    (".#.", ".#", "#"),
    ("a-b", "a b", "ab"),
    ("x = 2", "x ≠ 2", "x < 2", "x ≤ 2"),
    ("año", "ano"),
    ("schön", "schon"),
    ("być", "byc"),
    ("か", "が"),
    ("ビル", "ビール"),
    ("कम", "काम", "कुम"),
    ("ดี", "ดู", "ด"),
    ("мой", "мои"),
]


@pytest.mark.parametrize("answers", SAME)
def test_answers_that_differ_only_in_typing_are_the_same(answers):
    assert {plain(answer) for answer in answers} == {plain(answers[0])}


@pytest.mark.parametrize("answers", DIFFERENT)
def test_different_answers_stay_different(answers):
    assert len({plain(answer) for answer in answers}) == len(answers)


@given(st.text())
def test_blanks_round_any_text_make_no_difference(text):
    assert plain(f" {text} ") == plain(text)
