"""Many states in files and pictures, and the files that define their rules."""

import gzip
import io
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from lifeboard import PatternError, load, loads
from lifeboard.board import board_of
from lifeboard.formats import detect, link, pictures
from lifeboard.formats.colours.states import colours_on, states_of
from lifeboard.formats.colours.themes import themes
from lifeboard.formats.pattern import Annotation
from lifeboard.formats.writers import FORMATS
from lifeboard.life.quota import Quota
from lifeboard.life.rules import table
from lifeboard.life.rules.lookup import BUILT_IN
from lifeboard.life.rules.parsing import parse_rule
from lifeboard.life.rules.rule_file import read_rule
from lifeboard.store import codec
from tests.support import states as naive
from tests.support.english import english
from tests.support.states import PARITY_TREE, SAND, board_with, state_soup
from tests.support.strategies import seeds

PILE = "x = 1, y = 4, rule = Sand\nA3$B!\n"
GRIDS = ["", ":P70,40", ":T70+3,40", ":T70,40-9", ":K70*,40", ":K70*+1,40", ":K70,40*+1", ":C70,40", ":S70"]


def table_with(*lines, states=3, neighbourhood="vonNeumann", symmetries="none"):
    start = ["@RULE T", "@TABLE", f"n_states:{states}", f"neighborhood:{neighbourhood}", f"symmetries:{symmetries}"]
    return "\n".join([*start, *lines])


@settings(max_examples=40)
@given(seeds, st.sampled_from([2, 3, 25, 26, 256]), st.sampled_from(GRIDS), st.sampled_from([0, 0.01, 0.6]))
def test_rle_macrocell_and_the_store_keep_every_state_and_the_edges(seed, states, grid, density):
    cells = state_soup(seed, states, 70, 40, (0, 0) if grid else (-(2**61), -17), density)
    board = board_with(cells, f"/2/{states}", grid)
    stored = codec.unpacked(codec.packed(codec.parts_of(board)), Quota())
    for again in loads(board.dumps("rle")), loads(board.dumps("mc")), stored:
        assert (naive.states_of(again), again.rule, again.edges, again.size) == (
            cells,
            board.rule,
            board.edges,
            board.size,
        )
    assert f"{grid}\n" in board.dumps("rle")


def test_the_letters_are_gollys():
    board = loads("x = 0, y = 0, rule = /2/256\n.AX2pApXqAyObo!")
    assert board.states().tolist() == [1, 24, 25, 25, 48, 49, 255, 1]
    assert board.dumps().endswith("\nAX2pApXqAyO.A!\n")


@pytest.mark.parametrize("name", sorted(FORMATS.keys() - {"rle", "mc"}))
def test_a_format_that_cannot_hold_states_refuses(name):
    with pytest.raises(PatternError, match=r"cannot hold the 4 states of the rule WireWorld\. RLE and macrocell can"):
        loads("x = 0, y = 0, rule = Wireworld\nBAC!").dumps(name)


def test_a_vast_macrocell_file_stays_a_tree_under_a_table_and_is_otherwise_refused_before_it_expands():
    nodes = "".join(f"{level}{f' {level - 1}' * 4}\n" for level in range(2, 50))
    assert loads(f"[M2]\n#R WireWorld\n1 3 3 3 3\n{nodes}").population == 4**49
    with pytest.raises(PatternError, match="memory"):
        loads(f"[M2]\n#R 345/2/4\n1 3 3 3 3\n{nodes}")


def test_mcell_is_centred_on_its_board_as_golly_does():
    board = loads(
        "#MCell 4.20\r\n#GAME Generations\r\n#RULE /2/30\r\n#BOARD 9x6\r\n#WRAP 1\r\n#D Hello\r\n#L 2A$\r\n#L aB"
    )
    assert naive.states_of(board) == {(4, 2): 1, (5, 2): 1, (4, 3): 26}
    assert (board.edges, board.size, board.comments, board.warnings) == ("wrap", (9, 6), ["Hello"], [])


def test_mcells_own_wireworld_and_its_coloured_life_open():
    rule = "1,0,0," + "0," * 10 + "2," * 9 + "0," + "3," * 9 + "\n#RULE 0,3,1,1,3,3,3,3,3,3"
    assert str(loads(f"#MCell 4.00\n#GAME Rules table\n#RULE {rule}\n#L BAC").rule) == "WireWorld"
    life = loads("#MCell 4.00\n#GAME Life\n#RULE 23/3\n#L ABC")
    assert (life.states().tolist(), "Colours" in life.warnings[0]) == ([1, 1, 1], True)


@pytest.mark.parametrize(
    "text",
    [
        PILE + SAND,
        SAND + "\n#N Pile\n" + PILE,
        (PILE + SAND + "@ICONS\ncircles\n").replace("\n", "\r\n"),
        f"The rule:\n[code]{SAND}[/code]\nAnd a pile:\n[code]{PILE}[/code]",
        f"```\n{PILE}```\nIt needs this.\n```\n{SAND}```\n",
        gzip.compress((PILE + SAND).encode("utf-16"), mtime=0),
    ],
    ids=["after", "before", "windows", "forum", "chat", "zipped"],
)
def test_a_rule_file_comes_with_its_pattern(text):
    board = loads(text)
    board.advance(5)
    assert (naive.states_of(board), board.comments, board.warnings) == ({(0, 2): 1, (0, 3): 2}, [], [])
    assert board.name == ("Pile" if "#N" in str(text) else "")


def test_rle_a_link_and_the_store_carry_the_table_and_macrocell_says_that_it_does_not():
    board = loads(PILE + SAND)
    linked = board_of(detect.read(link.unpacked(link.packed(board)), Quota()), Quota())
    stored = codec.unpacked(codec.packed(codec.parts_of(board)), Quota())
    assert loads(board.dumps()).rule == linked.rule == stored.rule == board.rule
    assert str(FORMATS["mc"].caveat(board)) == "Macrocell cannot keep the rule's table. RLE can."


def test_a_folder_of_rules_is_searched_by_name_and_never_by_path(tmp_path):
    (folder := tmp_path / "rules").mkdir()
    (tmp_path / "Outside.rule").write_text(SAND.replace("Sand", "Outside"))
    (folder / "Sand.rule").write_text(SAND, "utf-16")
    (folder / "Misnamed.rule").write_text(SAND)
    (folder / "LifeHistory.rule").write_text(SAND.replace("Sand", "LifeHistory"))
    (path := tmp_path / "pile.rle").write_text(PILE.replace("Sand", "sand"))
    assert str(load(path, rules=folder).rule) == str(loads("o!", rule="Sand", rules=str(folder)).rule) == "Sand"
    assert str(loads("x = 1, y = 1, rule = LifeHistory\nC!", rules=folder).rule) == "B3/S23"
    for name in "../Outside", str(tmp_path / "Outside"), "*", "Outside":
        with pytest.raises(PatternError, match="Unknown rule"):
            loads("o!", rule=name, rules=folder)
    with pytest.raises(PatternError, match=r"'Misnamed\.rule' cannot be read\. It holds the rule 'Sand'"):
        loads("o!", rule="Misnamed", rules=folder)
    with pytest.raises(PatternError, match="There is no folder"):
        load(path, rules=tmp_path / "missing")
    with pytest.raises(PatternError, match=r"Line 1: Unknown rule 'sand'.*sand\.rule.*--rules"):
        load(path)


def test_a_file_with_a_built_in_name_is_obeyed_if_it_differs():
    same = BUILT_IN["WireWorld"].read_text().replace("electron head", "spark")
    assert loads(f"x = 0, y = 0, rule = WireWorld\n!\n{same}").rule == parse_rule("Wireworld")
    other = loads("x = 0, y = 0, rule = WireWorld\nA2C!\n" + same.replace("3,1,b,c,d,e,f,g,h,1", ""))
    other.advance(1)
    assert (other.states().tolist(), "@TABLE" in other.dumps()) == ([2, 3, 3], True)


def test_a_table_may_be_spelt_loosely_and_its_last_symmetries_hold_throughout():
    board = loads(f"x = 1, y = 1, rule = Loose\no!\n{naive.LOOSE_TABLE}")
    board.advance(3)
    assert board.population == 25


def test_a_tree_runs():
    board = loads(f"x = 1, y = 1, rule = Parity\no!\n{PARITY_TREE}")
    board.advance(4)
    assert naive.states_of(board) == dict.fromkeys([(0, -4), (-4, 0), (4, 0), (0, 4)], 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("@RULE ../up\n@TABLE", "starts with @RULE and a name"),
        ("@RULE T\n@COLORS\n1 2 3 4", "no @TABLE or @TREE"),
        ("@RULE T\n@TABLE\n0,1,0,0,0,1", "Line 3: A table must start with n_states"),
        (table_with(states=257), "Line 3: A rule has from 2 to 256 states"),
        (table_with(neighbourhood="Margolus"), "'Margolus' is not among"),
        (table_with(symmetries="rotate8"), "'rotate8' are not among"),
        (table_with("", "0,1,0,0,1"), "Line 7: A transition has 6 entries, but this has 5"),
        (table_with("0,3,0,0,0,1"), "Line 6: There is no state '3'"),
        (table_with("0,a,0,0,0,1"), "'a' is neither a state nor a variable"),
        (table_with("var a={1,2}", "0,1,0,0,0,a"), "The result 'a' must be one state"),
        (table_with("010001", "n_states:2"), "Line 7: n_states must come before"),
        (table_with("0,0,0,0,0,1"), "B0"),
        (
            table_with(
                "1," + ",".join("12345678") + ",1",
                "2,1,2,3,4,5,6,7,8,1",
                "3,1,2,3,4,5,6,7,8,1",
                states=9,
                neighbourhood="Moore",
                symmetries="permute",
            ),
            "Line 8: .*limit of 100,000 transitions",
        ),
        (SAND + "#" * 500_000, "limit of 500,000 characters"),
        (PARITY_TREE.replace("=9", "=8"), "9 nodes, but num_nodes is '8'"),
        (PARITY_TREE.replace("=4", "=6"), "4 or 8 neighbours"),
        (PARITY_TREE.replace("5 6 7", "5 6 8"), "Line 14: There is no earlier node '8'"),
        (PARITY_TREE.replace("5 6 7", "5 6 5"), "Line 14: .*must lead to nodes of depth 4"),
        (PARITY_TREE.replace("5 6 7", "4 4 5"), "must be the root"),
        (PARITY_TREE.replace("1 1 1", "1 1 2"), "Line 7: There is no state '2'"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_bad_rule_file_is_refused_with_its_cause_and_line(text, cause):
    with pytest.raises(PatternError, match=cause):
        read_rule(text)


def test_compiling_has_a_limit(monkeypatch):
    monkeypatch.setattr(table, "MAX_COMPILING_EFFORT", 50_000)
    variables = [f"var {name}={{{','.join(map(str, range(40)))}}}" for name in "abc"]
    with pytest.raises(PatternError, match="limit of a few seconds"):
        read_rule(table_with(*variables, "a,a,b,b,c,c", states=40))


def test_states_have_the_files_names_and_colours_and_can_be_seen_on_any_paper():
    rule = read_rule(table_with("@COLORS", "0 0 255  255 0 0 a gradient", "2 255 255 255", "@NAMES", "1 <b>", states=4))
    first, white, last = english(states_of(rule))
    assert (first.name, first.on_light, white.name, white.on_dark, last.on_dark) == (
        "<b>",
        "#0000ff",
        "state 2",
        "#ffffff",
        "#ff0000",
    )
    assert max(bytes.fromhex(white.on_light[1:])) < 170
    for name in "Wireworld", "Langton's Ant", "Immigration", "/2/8":
        for paper in (theme.palette(scheme).paper for theme in themes().values() for scheme in ("light", "dark")):
            assert len(set(colours_on(paper, parse_rule(name)))) == parse_rule(name).states


@pytest.mark.parametrize("palette", [None, themes()["ocean"].palette("dark")])
def test_pictures_give_each_state_its_colour(palette):
    board = loads("x = 0, y = 0, rule = WireWorld\n.BA$C2.C$.2C!")
    _, *colours = colours_on(palette.paper if palette else "#ffffff", board.rule)
    images = [pictures.png(board, palette), pictures.gif(board, "settled", palette), pictures.thumbnail(board, palette)]
    for image in images + [pictures.tile(board)] * (not palette):
        counts = {
            f"#{bytes(rgb).hex()}": count for count, rgb in Image.open(io.BytesIO(image)).convert("RGB").getcolors()
        }
        assert counts[colours[2]] == 4 * counts[colours[0]] == 4 * counts[colours[1]]
    assert Image.open(io.BytesIO(images[1])).n_frames == 6
    paths = {path.get("fill"): path.get("d") for path in ElementTree.fromstring(pictures.svg(board, palette))}
    assert [sum(map(int, re.findall(r"h(\d+)", paths[colour]))) for colour in colours] == [1, 1, 4]


def test_a_picture_of_256_states_has_room_for_its_lines_and_labels():
    board = board_with({(x % 16, x // 16): x for x in range(1, 256)}, "/2/256")
    board.about.annotations = (Annotation(((8, 8),), "Look"),)
    pixels = np.array(Image.open(io.BytesIO(pictures.png(board))).convert("RGB")).reshape(-1, 3)
    seen = {f"#{bytes(rgb).hex()}" for rgb in np.unique(pixels, axis=0)}
    colours = colours_on("#ffffff", board.rule)
    assert {colours[1], colours[3], colours[255], "#dadae4"} <= seen
