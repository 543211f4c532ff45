"""Whatever reads text gives a result or a PatternError: `python -m tests.fuzz.parsers -max_total_time=600`.

An input's first byte chooses the reader, and its second the options. A guest's lower limits keep the runs short.
"""

import base64
import gzip
import json
import zlib
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

from lifeboard import PatternError, loads
from lifeboard.board import board_of
from lifeboard.formats import detect, link, picture_decoder, pictures
from lifeboard.formats.colours.states import states_of
from lifeboard.formats.parsing.parts import joined
from lifeboard.formats.parsing.text import decoded
from lifeboard.formats.pattern import name_from_file
from lifeboard.formats.printouts import printed_boards
from lifeboard.formats.states.rule_files import MAX_RULE_FILE_BYTES
from lifeboard.formats.writers import DIALECTS
from lifeboard.learn import checking
from lifeboard.learn.diagnosis import MOST_EFFORT_A_PROGRAM
from lifeboard.learn.lessons.boards import step_board
from lifeboard.learn.lessons.built_in import built_in_lessons
from lifeboard.learn.lessons.files import read_lesson, write_lesson
from lifeboard.life.edges import PLAIN_EDGES
from lifeboard.life.generations import parse_generations
from lifeboard.life.quota import GUEST_LISTED_CELLS, Quota
from lifeboard.life.rules.parsing import parse_rule
from lifeboard.life.rules.rule_file import name_in
from tests.formats.test_bitmap import CELLS, saved
from tests.formats.test_printed import printing
from tests.fuzz.driver import fuzz
from tests.support.states import PARITY_TREE, SAND, random_table

QUICK_CELLS = 10_000
BETWEEN = b"@@"
WORDS = [
    *(str(number).encode() for number in (8192, 8193, 2**31, 2**62 - 1, 2**62, -(2**62), 2**63, 2**64, 10**100)),
    *(word.encode() for word in "²٣İ\u017f\u212a…×−\xa0\x85\u2028\ufeff\ufffe"),
    *b"x = |, y = |, rule = |B3/S23|LifeHistory|:T|:P|#CXRLE Pos=| Gen=".split(b"|"),
    *b"#N |#O |#C |#R |#P |#G |#D |!Name: ".split(b"|"),
    *b"[M2]\n|\n4 0 0 0 1|\n5 2 2 2 2|\n64 0 0 0 0|#Life 1.05\n|#Life 1.06\n|Generation |xq4_|xs0_|/b3s23".split(b"|"),
    *b"[[ | ]]|],[|true|false|1.0|e+00|```|[code]|[/code]|<pre>|</pre>|<br>|&#|&#x|&lt;|> |\r\n|10^|**".split(b"|"),
    *(
        word.encode()
        for word in ("⬛\ufe0f", "│", "┌──┐", "|", "+---+", "][", "Step 1", "0: ", "0 1 2 3", "(1, 2)", "\t")
    ),
    *b"@RULE |\n@TABLE\n|\n@TREE\n|\n@COLORS\n|\n@NAMES\n|n_states:|symmetries:permute|var a={|}|,a|256|yO|:K|*".split(
        b"|"
    ),
    *(b"\x1f\x8b\x08", b"\xff\xfe", b"\xed\xa0\x80", b"0" * 100, BETWEEN),
]


def target(data):
    """Returns the reader, if it accepted the input."""
    index, option = data[:2].ljust(2, b"\0")
    with suppress(PatternError):
        (reader := READERS[index % len(READERS)])(data[2:], option)
        return reader
    return None


def _as_guest(data, edges=None):
    return board_of(detect.read(data, Quota.scratch()), Quota.scratch(), edges)


def from_file(data, option):
    board = _as_guest(data, _edges(option))
    if _is_slow(board, GUEST_LISTED_CELLS):
        return
    for kind in DIALECTS.values():
        with suppress(PatternError):
            joined(kind.parts(board)).encode()
    for name in ("rle", "mc")[: 1 if board.rule.file_to_store else 2] if board.population <= QUICK_CELLS else ():
        _check_read_back(board, board.dumps(name))
    with suppress(PatternError):
        ElementTree.fromstring(pictures.svg(board))
    with suppress(PatternError):
        link.packed(board)
    pictures.thumbnail(board)
    if option >= 252:
        pictures.png(board)
        pictures.gif(board, 1)
    board.advance_slice(1)


def from_text(data, option):
    from_file(_text(data), option)


def from_gzip(data, option):
    from_file(gzip.compress(data, 1), option)


def from_link(data, option):
    _as_guest(link.unpacked(_text(data)))


def from_field(data, option):
    (parse_rule, parse_generations, name_from_file)[option % 3](_text(data))


def from_student(data, option):
    start, _, answer = data.partition(BETWEEN)
    if not any(_is_slow(_as_guest(text), MOST_EFFORT_A_PROGRAM) for text in (start, answer or start)):
        checking.check(start, answer or start, option // 4 % 4, _edges(option), Quota.scratch())


def from_program(data, option):
    size = (option % 16, option // 16) if option % 16 and option // 16 else None
    for board in printed_boards(decoded(data, Quota.scratch().max_file_bytes), Quota.scratch(), size):
        assert board.rows.max() < len(board.signs) >= (board.dead or 0)


def from_lesson(data, option):
    lesson = read_lesson(data)
    for step in lesson.steps:
        step_board(step, Quota.scratch())
    assert read_lesson(write_lesson(lesson).encode()) == lesson


def from_rule_file(data, option):
    text = decoded(data, MAX_RULE_FILE_BYTES)
    board = _as_guest(f"x = 0, y = 0, rule = {name_in(text)}\n!\n{text}", _edges(option))
    board.set_cells([(0, 0)], board.rule.states - 1)
    board.advance(2)
    _check_read_back(board, board.dumps("rle"))
    assert all(state.name for state in states_of(board.rule))


READERS = (
    *(from_file, from_text, from_gzip, from_link, from_field),
    *(from_student, from_program, from_lesson, from_rule_file),
)


def _is_slow(board, limit):
    """Too large to be quick, and too small to be refused."""
    width, height = board.size or (board.bounds or (0, 0))[-2:]
    return any(QUICK_CELLS < count <= limit for count in (width * height, board.population))


def _edges(option):
    return (None, *PLAIN_EDGES)[option % 4]


def _text(data):
    """JSON and the command line can both carry half a surrogate pair."""
    return data.decode(errors="surrogateescape")


def _check_read_back(board, text):
    try:
        again = loads(text)
    except PatternError as error:
        raise AssertionError(text) from error
    facts = [
        (one.cells().tolist(), one.states().tolist(), one.rule, one.edges, one.size, one.generation)
        for one in (board, again)
    ]
    assert facts[0] == facts[1], text


def seeds():
    cases = json.loads((Path(__file__).parents[1] / "formats" / "cases.json").read_text("utf-8"))
    files = [case["input"].encode(case.get("encoding", "utf-8")) for case in cases]
    far = f"#CXRLE Pos={2**62 - 2},{-(2**62)} Gen={10**100}\nx = 3, y = 3\nbo$2bo$3o!"
    deep = "[M2]\n*$\n" + "".join(f"{level} {level - 3} 0 0 {level - 3}\n" for level in range(4, 64))
    files += [far.encode(), deep.encode(), gzip.compress(files[0], mtime=0), b"<pre>#N &#60;b<br>3o!</pre>"]
    printouts = [printing(seed, 1 + seed % 2)[1].encode() for seed in range(40)]
    files += [b"4 5\n0 1\n3 4\n", b"2\n1 2\n7 3\n", b"{(1, 0), (2, 1)}"]
    many_states = [
        b"x = 3, y = 2, rule = 345/2/40:K8*+1,6\n.2A$pAB!",
        b"[M2]\n#R WireWorld\n1 0 1 2 3\n2 1 0 0 1\n3 0 2 0 0\n4 3 3 0 0\n5 4 0 0 4\n6 5 0 5 0\n7 6 0 0 6\n",
        b"#MCell 4.20\n#GAME Generations\n#RULE /2/30\n#BOARD 9x8\n#WRAP 1\n#D Words\n#L 2A$aB.\n#L B",
        f"x = 1, y = 2, rule = Sand:S5\nA$B!\n{SAND}".encode(),
    ]
    # Two unrelated printouts send the checker through every mistake that it knows, which is slow, so it gets few.
    handed_in = [*files, *printouts[:2]]
    files += printouts[::2] + many_states
    inputs = {
        from_program: printouts,
        from_lesson: [write_lesson(lesson).encode() for lesson in built_in_lessons().values()],
        from_file: [*files, b"P1 2 2 0 1 0 0", *(saved(CELLS * 255, kind) for kind in picture_decoder.PICTURE_FORMATS)],
        from_rule_file: [
            text.encode() for text in (SAND, PARITY_TREE, *(random_table(seed).text for seed in range(12)))
        ],
        from_text: files[::5],
        from_gzip: files[:1],
        from_link: [base64.urlsafe_b64encode(zlib.compress(files[0]))],
        from_field: [b"B36/S23", b"10^12", b"a/b.rle.gz", b"23/3/4", b"1,000"],
        from_student: [start + BETWEEN + answer for start, answer in pairwise([*handed_in, handed_in[0]])],
    }
    return [
        bytes([READERS.index(reader), option % 256]) + data
        for reader, datas in inputs.items()
        for option, data in enumerate(datas)
    ]


if __name__ == "__main__":
    fuzz(target, seeds(), WORDS)
