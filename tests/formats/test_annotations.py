"""Labels and arrows in files, and users' text that must stay text there."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from lifeboard import loads
from lifeboard.formats.parsing.viewer_script import SCRIPT_DROPPED
from lifeboard.formats.pattern import MAX_ANNOTATIONS, SEPARATOR, About, Annotation, annotation_of, one_line
from lifeboard.formats.writers import FORMATS
from tests.formats.test_writing import essence

GLIDER = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!"
SYNTAX = (
    *("[[", "]]", '"', " ", " ", ",", "{", "}", "#", "#N", "\\", "n", "\n", "&", "amp;", "ZOOM 4", "LABEL 1 1 1", "日"),
    *("Name:", "author:", "x = 9, y = 9", "#Life 1.06", "#Life 1.05", "[M2]", "o!", "```", "[[0,1]]", "xs4_33"),
)
texts = st.lists(st.sampled_from(SYNTAX), max_size=10).map("".join)


def label(x, y, text):
    return Annotation(((x, y),), text)


def arrow(x, y, head_x, head_y):
    return Annotation(((x, y), (head_x, head_y)))


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ('[[ LABEL 1 -2 8 "A glider" ]]', [label(1, -2, "A glider")]),
        ('[[ LABEL 1.6 7/2 -2.0 FIXED "x" ARROW 0,0,5,6 .5 FIXED ]]', [label(2, 4, "x"), arrow(0, 0, 5, 6)]),
        ('[[\n#C LABEL 1 2\n#C 4 "over\n#C lines" ]]', [label(1, 2, "over lines")]),
        (r'[[ LABEL 0 0 4 "a\nb ##1 &lt;i&gt; ]] 5"x" ]]', [label(0, 0, 'a\nb #1 <i> ]] 5"x')]),
    ],
)
def test_labels_and_arrows_are_read(script, expected):
    board = loads(f"#C {script}\n#C Prose\n{GLIDER}")
    assert (list(board.about.annotations), board.comments, board.warnings) == (expected, ["Prose"], [])


@pytest.mark.parametrize(
    ("text", "edges", "place"),
    [
        (f"#CXRLE Pos=100,-50\n{GLIDER}", None, (101, -50)),
        (f"#CXRLE Pos=100,-50\n{GLIDER}", "dead", (1, 0)),
        ("x = 3, y = 3, rule = B3/S23:T21,10\nbo$2bo$3o!", None, (11, 5)),
    ],
)
def test_places_count_from_the_pattern_s_corner_or_from_a_bounded_grid_s_centre(text, edges, place):
    assert loads(f'{text}\n[[ LABEL 1 0 8 "a" ]]', edges=edges).about.annotations == (label(*place, "a"),)


@pytest.mark.parametrize(
    "text",
    [
        f"#C [[ ZOOM 4 ]]\n#C [[ GPS 2 ]]\n{GLIDER}",
        f'#C [[ COLOR LABEL 255 0 0 "a message" ]]\n{GLIDER}',
        f'#C [[ "ARROW 1 2 3 4 5" LABEL 1 2 "no zoom" LABEL 1 2 3 "unclosed\n{GLIDER}',
        '![[ LABEL 1 2 3 "not in RLE" ]]\n.O\nO.',
    ],
)
def test_other_script_is_dropped_with_one_warning(text):
    board = loads(text)
    assert (board.about.annotations, board.warnings) == ((), [str(SCRIPT_DROPPED)])


def test_what_is_past_the_limits_is_counted():
    bad = [f'LABEL 0 0 1 "{"x" * 201}"', f'LABEL {2**63} 0 1 "far"', "ARROW 1 1 1 1 1", 'LABEL 0 0 1 ""']
    good = [f"ARROW 0 0 1 {y} 1" for y in range(MAX_ANNOTATIONS + 1)]
    board = loads("".join(f"#C [[ {command} ]]\n" for command in bad + good) + GLIDER)
    assert (len(board.about.annotations), board.warnings[0][-11:]) == (MAX_ANNOTATIONS, "dropped: 5.")


@pytest.mark.parametrize(("body", "warns"), [("2A$2A!", False), ("2A$2AD!", True), ("2A$AC!", True)])
def test_life_history_s_marks_are_dropped_with_a_warning(body, warns):
    board = loads(f"x = 3, y = 2, rule = LifeHistory\n{body}")
    assert (board.population, ["marks" in warning for warning in board.warnings]) == (4, [True] * warns)


def test_they_are_written_as_lifeviewer_s_script():
    board = loads(f"#CXRLE Pos=10,20\n{GLIDER}")
    board.about = About(annotations=(label(11, 18, "No. #1\nflies"), arrow(9, 19, 10, 20)))
    assert board.dumps("rle").splitlines()[1:3] == [
        r'#C [[ LABEL 1 -2 32 "No. ##1\nflies" ]]',
        "#C [[ ARROW -1 -1 0 0 32 ]]",
    ]


@given(texts, st.sampled_from(["", ":P7,6", ":T8,9"]))
@example(',a" ]] [[ ZOOM 4', "")
def test_any_label_comes_back_as_it_was(text, grid):
    board = loads(f"#CXRLE Pos=-2,1\nx = 3, y = 1, rule = B3/S23{grid}\n3o!")
    board.about = About(annotations=(annotation_of(((-5, 9),), text.strip() or "a"), arrow(0, 0, 2**62, 1)))
    again = loads(board.dumps("rle"))
    assert (essence(again), again.about, again.warnings) == (essence(board), board.about, [])


@pytest.mark.parametrize("kind", ["rle", "mc", "cells"])
@given(name=texts, author=texts, notes=texts)
@example(name="", author="", notes="Name: x\n[[ ZOOM 4 ]]\n[[0,1]] #Life 1.06")
def test_a_name_or_a_note_is_never_read_as_anything_else(kind, name, author, notes):
    board = loads(GLIDER)
    board.about = About(one_line(name), one_line(author), [one_line(line) for line in notes.split("\n")])
    again = loads(written := board.dumps(kind))
    assert (essence(again), again.name, again.author) == (essence(board), board.name, board.author)
    assert (" ".join(again.comments).split(), again.warnings) == (notes.split(), [])
    assert "[[" not in written.translate(dict.fromkeys(map(ord, ",{}"), " ")).split()


def test_ordinary_text_is_written_plainly_in_lines_that_golly_can_read():
    board = loads(GLIDER)
    board.about = About("A [glider]", "Me", ['Its name: "glider", as in [[wiki]].', "x" * 30_000])
    for kind in "rle", "mc", "cells":
        assert SEPARATOR not in board.dumps(kind)
        assert max(map(len, board.dumps(kind).splitlines())) < 2100


def test_caveats_name_labels_and_what_a_user_wrote():
    board = loads(f'#O Someone\n#C [[ LABEL 0 0 1 "a" ]]\n{GLIDER}')
    assert FORMATS["rle"].caveat(board) is None
    assert str(FORMATS["mc"].caveat(board)) == "Macrocell cannot keep labels and arrows. RLE can."
    board.about = About("", "Me", ["Notes"], edited=frozenset({"author", "comments"}))
    assert FORMATS["cells"].caveat(board) is None
    assert str(FORMATS["life106"].caveat(board)) == "Life 1.06 cannot keep the author or the notes. RLE can."
