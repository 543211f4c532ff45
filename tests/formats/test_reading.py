import gzip
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifeboard import PatternError, loads
from tests.support.oracle import GLIDER, drawn, live, moved

CASES = json.loads(Path(__file__).with_name("cases.json").read_text("utf-8"))
GOOD = [case for case in CASES if "expect" in case]
RLE = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
GLIDERS = {
    "rle": RLE,
    "bare rle": "bo$2bo$\n3o!\n",
    "cells": "!Name: Glider\n.O.\n..O\nOOO\n",
    "life 1.05": "#Life 1.05\n#N\n#P -1 -1\n.*\n..*\n***\n",
    "life 1.06": "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
    "macrocell": "[M2] (golly 3.3)\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n",
    "json": "[[0, 1, 0],\n[0, 0, 1],\n[1, 1, 1]]\n",
    "course grid": "3\n3\n-X-\n--X\nXXX\n",
    "kata": "Generation 3:\n3 3\n.*.\n..*\n***\n",
    "digits": "010\n001\n111\n",
    "csv": "0,1,0\n0,0,1\n1,1,1\n",
}
DISGUISES = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "no last line end": str.rstrip,
    "blank lines around": lambda text: f"\n\n{text}\n\n",
    "trailing blanks": lambda text: text.replace("\n", "  \n"),
    "indented": lambda text: "    " + text.replace("\n", "\n    "),
    "hard spaces": lambda text: text.replace(" ", "\xa0"),
    "lower case": str.lower,
    "gzip": lambda text: gzip.compress(text.encode()),
    "gzip twice": lambda text: gzip.compress(gzip.compress(text.encode())),
    "DOS's end mark": lambda text: text.encode() + b"\x1a",
    "zeros at the end": lambda text: text.encode() + bytes(99),
    "prose": lambda text: f"Look what I found!\nCode: Select all\n{text}Nice, no?\n",
    "Markdown": lambda text: f"Try `this` one:\n```text\n{text}```\nThanks.",
    "BBCode": lambda text: f"Here it is. [code]{text}[/code] Enjoy!",
    "HTML": lambda text: "<p>See</p><pre><code>" + text.replace("\n", "<br>") + "</code></pre>",
    "quoted mail": lambda text: "You wrote:\n> " + text.replace("\n", "\n> "),
}


def shape(board):
    return moved(live(board), -board.bounds.x, -board.bounds.y) if board.population else set()


@pytest.mark.parametrize("case", GOOD, ids=lambda case: case["name"])
def test_cases_that_open(case):
    board = loads(case["input"].encode(case.get("encoding", "utf-8")))
    board.advance(case.get("advance", 0))
    seen = {
        "picture": shape(board),
        "cells": sorted(board.cells().tolist()),
        "edges": board.edges,
        "size": board.size and list(board.size),
        "rule": str(board.rule),
        "generation": board.generation,
        "warns": bool(board.warnings),
    }
    expected = {key: drawn(value) if key == "picture" else value for key, value in case["expect"].items()}
    assert {key: seen[key] for key in expected} == expected


@pytest.mark.parametrize("case", [case for case in CASES if case not in GOOD], ids=lambda case: case["name"])
def test_cases_that_are_refused(case):
    with pytest.raises(PatternError, match=f"(?i){case['refusal_names']}"):
        loads(case["input"])


@pytest.mark.parametrize("disguise", DISGUISES)
@pytest.mark.parametrize("kind", GLIDERS)
def test_every_format_however_it_was_saved_or_pasted(kind, disguise):
    plain, board = loads(GLIDERS[kind]), loads(DISGUISES[disguise](GLIDERS[kind]))
    assert shape(board) == drawn(GLIDER)
    assert (live(board), board.size, board.generation) == (live(plain), plain.size, plain.generation)


@pytest.mark.parametrize(
    "text",
    [
        "array([[0., 1., 0.],\n       [0., 0., 1.],\n       [1., 1., 1.]])",
        "[[False  True False]\n [False False  True]\n [ True  True  True]]",
        "int[][] board = {{0,1,0}, // top\n{0,0,1},{1,1,1},};",
        '{"board": [["0","1","0"],["0","0","1"],["1","1","1"]]}',
        "[0, 1, 0]\n[0, 0, 1]\n[1, 1, 1]",
        "3 3\nfalse true false\nFALSE FALSE TRUE\ntrue true true",
        "3\n3\n0 1 0\n0 0 1\n1 1 1",
        "FALSCH;WAHR;FALSCH\nFALSCH;FALSCH;WAHR\nWAHR;WAHR;WAHR",
        'sep=,\n"0","1","0"\n"0","0","1"\n"1","1","1"',
        "0,0;1,0;0,0\n0,0;0,0;1,0\n1,0;1,0;1,0",
        "A,B,C\n0,1,0\n0,0,1\n1,1,1",
        ",,,,\n,0,1,0,\n,0,0,1,\n,1,1,1,\n,,,,",
        "0 1 0\n\n0 0 1\n\n1 1 1",
        ",X\n,,1\nx,x,x",
    ],
)
def test_other_spellings_of_a_bounded_glider(text):
    board = loads(text)
    assert (live(board), board.size, board.edges) == (drawn(GLIDER), (3, 3), "dead")


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        (".#.\n..#\n###", drawn(GLIDER)),
        (". O .\n. . O\nO O O", drawn(GLIDER)),
        ("Here it is: bo$2bo$\n3o!", drawn(GLIDER)),
        ("Here is an `x` shape:\n.O.\n..O\nOOO", drawn(GLIDER)),
        ("Unlike `xs4_33`:\n```\n.O.\n..O\nOOO\n```", drawn(GLIDER)),
        ("Try `bo$2bo$3o!` next.", drawn(GLIDER)),
        ("Put it at x = 10, y = 20\n\nx = 3, y = 3\nbo$2bo$3o!", drawn(GLIDER)),
        ("#P -1 -1\n.*\n#P 20 20\n*", {(0, -1), (20, 20)}),
        ("…O\nO", {(3, 0), (0, 1)}),
        ("!Name: low\n\n\n.O\n", {(1, 2)}),
        ("#R -5 7\nx = 1, y = 1\no!", {(-5, 7)}),
        ("#Life 1.06\n\u22123\t4\n", {(-3, 4)}),
        ("see https://example.org/object/XS4_33", drawn("## / ##")),
        ("xs2_1y01zw1", {(0, 0), (5, 0), (2, 5)}),
        ("[M2]\n**$**$", drawn("## / ##", (-4, -3))),
        ("#CXRLE Pos=-1,-1\nx = 3, y = 3, rule = B3/S23:T10\nbo$2bo$3o!", drawn(GLIDER, (4, 4))),
        ("[M2]\n#R B3/S23:P6,4\n*$\n4 0 0 0 1", {(3, 3)}),
        ("x = 1, y = 1\no3!", {(0, 0)}),
    ],
)
def test_cells_land_where_the_file_puts_them(text, cells):
    assert live(loads(text)) == cells


@pytest.mark.parametrize(
    "text",
    [
        "#r 23/36\nx = 1, y = 1\no!",
        "#r 2/2\nx = 1, y = 1, rule = HighLife\no!",
        "x\t=\t1,\ty\t=\t1,\trule\t=\tB36/S23\no!",
        "x = 1, y = 1, rule =\tB36/S23\no!",
        "x = 1,\ny = 1,\nrule = B36/S23\no!",
        "rule = B36/S23, x = 1, y = 1\no!",
        "rule = B36/S23\no!",
        "Rule: B36/S23\no!",
        "y = 1, x = 1, rule = B36/S23\no!",
        "x = 1, y = 1\n#r 23/36\no!",
        "x = 1, y = 1, rule = B36 / S23 o!",
        "#Life 1.06\n#R B36/S23\n0 0",
        "xs1_1/b36s23",
    ],
)
def test_the_rule_is_found_wherever_it_stands(text):
    board = loads(text)
    assert (str(board.rule), board.population) == ("B36/S23", 1)


def test_name_author_and_comments_without_viewer_scripts():
    text = f"#N Caf\xe9\n#O A. N. Other\n#C One [[ ZOOM 4\n#C GPS 2 ]] two\n#C [[ LOOP 3 ]]\n{RLE}Three"
    board = loads(text.encode("latin-1"))
    assert (board.name, board.author, board.comments) == ("Café", "A. N. Other", ["One", "two", "Three"])


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (RLE + RLE, "Another starts on line 3"),
        ("Input: board = [[0,1]]\nOutput: [[0,0]]", "Another starts on line 2"),
        ("1 1\n*\n1 1\n.", "from line 3 on was skipped"),
        ("```\no!\n```\n```\n2o!\n```", "several blocks"),
        ("x = 3, y = 3\nbo$2bo", "cut short"),
        ("My glider\n.O.", "'My glider' on line 1"),
        ("!It flies in the rule: B36/S23 too\n.O.", "mentions the rule 'B36/S23'"),
        ("-X\nX-\n\n--\nXX", "Another starts on line 4"),
        (",0,1\n0,0,1", "Empty cells, as on line 1"),
        ("x,,\n\n,,x", "Empty cells, as on line 2"),
        ("#C " + "long " * 30_000 + "\no!", "Comments past the limit"),
    ],
    ids=range(11),
)
def test_what_was_dropped_or_guessed_is_said(text, warning):
    assert [found for found in loads(text).warnings if warning in found]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("x = 3, y = 3\nbo$\n2bz!", "Line 3: 'z'"),
        ("Hi\n```\nx = 3, y = 3\nbo$\n2bz!\n```", "Line 5: 'z'"),
        ("x = 3, y = 3\npA!", "Line 2: 'A'.*more than two"),
        ("x = 3, y = 3, rule = B3/S23\nAB!", "Line 2: 'B'"),
        ("x = 3, y = 3\n", "cut short"),
        ("#C hi\nx = 1, y = 1, rule = B3/S23:T0,7\no!", "Line 2: .*tube"),
        ("x = 1, y = 1, rule = B3/S23:T30+5,20+1\no!", "Unknown grid"),
        ("x = 1, y = 1, rule = B3/S23:C9*,9\no!", "Unknown grid"),
        ("x = 1, y = 1, rule = B3/S23:S9,8\no!", "sphere .* must be square"),
        (".O.\n..0\nOOO", "Line 2: '0'"),
        (".O.\n..O\nOOZ", "Line 3: 'Z'"),
        (".O.\nand then\nOOO", "Line 2: 'and then' is not a row"),
        ("OXO\nOOX", "Line 1: Either 'O' or 'X'"),
        ("Mine: 24bo22bobo\n3o$3o!", "Line 2: .*words before it"),
        ("2B$BAB$\n3A$A!", "Line 1: 'B'"),
        ("#Life 1.05\n#P 1\n*", "Line 2: #P takes"),
        ("#Life 1.06\n0 0\n1 1.5", "Line 3: '1 1.5'"),
        ("[M2]\n*$\n4 0 0 0 2", "Line 3: Node 2 is used before"),
        ("[M2]\n*$\n5 0 0 0 1", "Line 3: Node 1 has level 3"),
        ("[M2]\n\n\n*$\n\n 4\t0 0 0 1 \n4 0 0 1\n5 0 0 0 2\n", "Line 7: '4 0 0 1' is not a node"),
        ("[M2]\n*$\n4 0 0 0 1 1\n\n", "Line 3: .* not a node"),
        (f"[M2]\n*$\n4 0 0 0 {2**64 + 1}\n", "Line 3: .* not a node"),
        ("[M2]\n*$\n$$$$$$$$*\n4 0 0 0 1\n", "Line 3: .*8 × 8"),
        ("[M2]\n*$ *$\n", "Line 2: .*8 × 8"),
        ("[M2]\n*********$", "Line 2: .*8 × 8"),
        ("[M2]\n1 0 0 1 2", "state 2, which the rule B3/S23 does not"),
        ("[M2]\n1 0 0 1 1\n*$", "Line 3: .*not a node"),
        ("[M2]\n1 0 0 1 256", "Line 2: There is no state 256"),
        ("x = 1, y = 1, rule = /2/3\nAC!", "Line 2: 'C' is not a state of the rule /2/3"),
        ("x = 1, y = 1, rule = /2/30\npF!", "Line 2: 'pF' is not a state"),
        ("x = 1, y = 1, rule = /2/30\np\nA!", "Line 2: 'p' is not a state"),
        ("[M2]\n*$\n4 0 0 0 1\n4 1 0 0 0", "cut short"),
        ("[[0,1],\n[0,2]]", "Line 2: '2' is not a cell"),
        ("[[0,1],[0,1]", "not closed"),
        ("[[0,,1]]", "comma"),
        ("[]", "empty"),
        ("2\n3\n--\n--", "Line 3: This row has 2 cells, but the grid says 3"),
        ("1\n3\n-X-\n--X", "Line 4: This is row 2"),
        ("0,1,0\n0,1", "Line 2: Row 2 has 2 cells"),
        ("NaN,1,0\n0,1,1", "Line 1: 'NaN'"),
        ("0,1,1\n#N/A,1,0", "Line 2: '#N/A'"),
        ("0,1\n1,1\n\n1,0", "Line 3: This row is empty"),
        ("yl144_1_16_afb5", "does not hold its cells"),
        ("#MCell 4.20\n#GAME Margolus\n#L A", "MCell's game 'Margolus'"),
        (b"\x89PNG\r\n", "picture"),
        (b"PK\x03\x04", "zip"),
        (bytes(range(256)), "not text"),
        (gzip.compress(RLE.encode())[:-9], "cut short"),
    ],
)
def test_a_refusal_names_the_cause_and_the_line(data, cause):
    with pytest.raises(PatternError, match=cause):
        loads(data)


@pytest.mark.parametrize(
    "make",
    [
        lambda: b" " * (64 * 2**20 + 1),
        lambda: gzip.compress(b" " * 2**20) * 1000,
        lambda: gzip.compress(gzip.compress(gzip.compress(b"o!"))),
        lambda: "[" * 100_000,
        lambda: "50000001o!",
        lambda: f"{2**62 + 1}bo!",
        lambda: "x = 1, y = 1\n" + "9" * 500 + "bo!",
        lambda: f"#CXRLE Pos={2**62},0\n2o!",
        lambda: f"#CXRLE Gen={'9' * 5000}\no!",
        lambda: f"x = {'9' * 5000}, y = 1\no!",
        lambda: "x = 1, y = 1, rule = B3/S23:T8193,1\no!",
        lambda: f"#Life 1.06\n0 {-(2**62) - 1}",
        lambda: f"#Life 1.05\n#P {2**62} 0\n.*",
        lambda: "[M2]\n999 0 0 0 0",
        lambda: "[M2]\n*$\n" + "".join(f"{level} {level - 3} 0 0 0\n" for level in range(4, 70)),
        lambda: "99999\n99999\nX",
        lambda: "[M2]\n" + "#\n" * 500_001,
        lambda: "0" * 8193,
        lambda: "2\n2\nXX\n" + "X- " * 100_000,
        lambda: "[[0]" + ",[0]" * 8192 + "]",
    ],
)
def test_limits(make):
    with pytest.raises(PatternError, match="limit"):
        loads(make())


def test_a_vast_character_reference_stays_text():
    assert loads(f"<pre>#N &#{'1' * 5000};<br>3o!</pre>").name.startswith("&#111")


def test_gzip_may_be_joined_and_padded_but_not_damaged():
    data = gzip.compress(b"bo$2bo") + gzip.compress(b"$3o!")
    assert live(loads(data + bytes(100))) == drawn(GLIDER)
    for damaged in data[:-1], data + b"more", data[:-8] + bytes(8), b"\x1f\x8b\x08\x08" + b"endless name" * 1000:
        with pytest.raises(PatternError, match="damaged"):
            loads(damaged)


def test_a_long_list_of_cells_is_read_in_bulk_and_keeps_its_line_numbers():
    text = "#Life 1.06\n" + "".join(f"{-x}\t {x % 3}\n" for x in range(600_000))
    assert loads(text).population == 600_000
    assert loads(text).bounds == (-599_999, 0, 600_000, 3)
    with pytest.raises(PatternError, match="Line 600002:"):
        loads(text + "1 2 3\n")


def test_a_macrocell_of_2_to_the_80_cells_is_never_expanded():
    text = "[M2]\n" + "********$" * 8 + "\n" + "".join(f"{k}{f' {k - 3}' * 4}\n" for k in range(4, 41))
    board = loads(text)
    assert (board.population, board.bounds) == (2**80, (-(2**39), 1 - 2**39, 2**40, 2**40))
    board.paint([(5, 5)], alive=False)
    assert board.population == loads(board.dumps("mc")).population == 2**80 - 1
    assert len(board.dumps("mc")) < 2000
    for listing in (board.cells, lambda: board.dumps("rle"), lambda: board.dumps("json")):
        with pytest.raises(PatternError, match="limit"):
            listing()


@settings(max_examples=500)
@given(
    st.sampled_from(list(GLIDERS.values())),
    st.integers(0, 60),
    st.integers(0, 4),
    st.text("01 9\n,[]#!$.*Ox-=:é²٣", max_size=4),
)
def test_a_damaged_file_opens_or_is_refused(text, at, cut, junk):
    try:
        board = loads(text[:at] + junk + text[at + cut :])
    except PatternError as error:
        message = str(error)
    else:
        message = "".join(board.warnings)
        assert board.population == len(board.cells())
    assert "\n" not in message


@pytest.mark.parametrize(
    "text", ["!Rule: B36/S23\n.O.", '{"rule": "B36/S23", "board": [[1]]}', "# rule = HighLife\n0,1"]
)
def test_a_rule_that_is_stated_beside_a_plain_board_is_used(text):
    board = loads(text)
    assert (str(board.rule), board.comments, board.population) == ("B36/S23", [], 1)


@pytest.mark.parametrize("size", ["4\n6", "6\n4", "4 6", "# A glider\n6 4"])
@pytest.mark.parametrize("signs", ["-X", ".*", ".#", "01", ("0 ", "1 "), ("false ", "true ")])
@pytest.mark.parametrize(
    "below", ["", "x--x-+\nqwerty\n# Not a row", "\n{row}\n{row}", "42\n| a | b |\n======", "The end."]
)
def test_a_course_grid_has_its_size_either_way_round_and_ends_there(size, signs, below):
    rows = ["".join(signs[(x, y) in drawn(GLIDER, (1, 1))] for x in range(6)) for y in range(4)]
    board = loads("\n".join([size, *rows, below.format(row=rows[1])]))
    assert (board.size, live(board)) == ((6, 4), drawn(GLIDER, (1, 1)))
