"""Golly's macrocell format: a quadtree, one distinct square a line, each built from earlier lines."""

import re

import numpy as np
from numpy.typing import NDArray

from lifeboard.errors import PatternError, line_error, on_line, quoted
from lifeboard.formats.parsing.parts import Parts, as_lines
from lifeboard.formats.parsing.rows import is_prose
from lifeboard.formats.parsing.rule_text import golly_rect, rule_text, take_rule
from lifeboard.formats.parsing.text import numbered_lines, outside_comments, sniff, whole_number
from lifeboard.formats.pattern import Pattern, WritableBoard, notes_of
from lifeboard.formats.states import state_trees
from lifeboard.life.limits import check_generation
from lifeboard.life.quadtree import BLOCK_LEVEL, Indexes, Quadtree
from lifeboard.life.quota import Quota
from lifeboard.life.reshape import on_plane, quadtree_of, refitted, squares_of
from lifeboard.life.rules.lookup import FindTable, no_tables
from lifeboard.life.rules.two_state import LIFE
from lifeboard.message import Message, say

MAX_LEVEL = 128
MAX_SQUARES = 3_000_000
LINES_A_PART = 2000

_HEADER = re.compile(r"\[[mM]2\]")
_NODE = re.compile(r"^[ \t]*+([0-9]{1,18})" + r"[ \t]++([0-9]{1,18})" * 4 + r"[ \t]*+$", re.MULTILINE)
_SQUARE_START = re.compile(r"^[ \t]*+(?:(1[ \t])|[0-9.*$])", re.MULTILINE)
_PLAIN_LINES = re.compile(r"(?:[0-9 \t.*$]{0,200}+\n){2,4096}")
"""A run of lines with no comments or prose, which can be read in bulk."""
_ROW_TEXTS = [f"{bits:08b}"[::-1].rstrip("0").replace("0", ".").replace("1", "*") for bits in range(256)]


class _Squares:
    """The file's squares, in its own order and as `macrocell_body` lays them out."""

    def __init__(self, most: int, has_states: bool) -> None:
        self._leaf_level = 1 if has_states else BLOCK_LEVEL
        self._least_node_level = 1 if has_states else BLOCK_LEVEL + 1
        self._levels, self._squares = np.zeros(most + 1, np.uint8), np.zeros((most + 1, 4), np.uint32)
        self._count = 1

    @property
    def has_nodes(self) -> bool:
        return bool((self._levels[: self._count] > self._leaf_level).any())

    def add(self, number: int, lines: str) -> None:
        from lifeboard.formats.parsing.macrocell_body import scan

        text = np.frombuffer(lines.encode("ascii", "replace") + b"\n", np.uint8)
        self._count, at = scan(text, self._levels, self._squares, self._count, self._least_node_level, MAX_LEVEL)
        if at >= 0:
            raise line_error(number + lines.count("\n", 0, at), self._fault(lines[at:].partition("\n")[0].strip()))

    def by_level(self) -> tuple[NDArray[np.uint32], list[Indexes]]:
        """The leaves, and then each level's squares as their quarters' rows in the level below. Row 0 is empty."""
        levels, index_of = self._levels[: self._count], np.zeros(self._count, np.int64)
        if (levels[1:-1] >= levels[-1]).any():
            raise PatternError(
                say("The last node does not hold the others, so this macrocell file has been cut short.")
            )
        by_level = []
        for level in range(self._leaf_level, max(int(levels[-1]), self._leaf_level) + 1):
            rows = np.append(0, np.flatnonzero(levels == level))
            index_of[rows] = np.arange(len(rows))
            by_level.append(self._squares[rows])
        return by_level[0], [index_of[nodes] for nodes in by_level[1:]]

    def _fault(self, line: str) -> Message:
        if self._count > MAX_SQUARES:
            return say("This passes the limit of {most} squares.", most=MAX_SQUARES)
        if not line[:1].isdigit() and self._leaf_level > 1:
            return say("{text} is not a square of 8 × 8 cells in '.', '*' and '$'.", text=quoted(line))
        if not (node := _NODE.match(line)):
            return say("{text} is not a node: a level and four node numbers.", text=quoted(line))
        level, *quarters = map(int, node.groups())
        if level < self._least_node_level:
            return say("A node of level {level} does not belong among this file's other squares.", level=level)
        if level == 1:
            return say("There is no state {state}.", state=max(quarters))
        if level > MAX_LEVEL:
            return say("A node of level {level} is past the limit of {most} levels.", level=level, most=MAX_LEVEL)
        quarter = next(one for one in quarters if one >= self._count or (one and self._levels[one] != level - 1))
        if quarter >= self._count:
            return say("Node {node} is used before it is defined.", node=str(quarter))
        return say(
            "Node {node} has level {level}, where {needed} is needed.",
            node=str(quarter),
            level=int(self._levels[quarter]),
            needed=level - 1,
        )


def read(text: str, quota: Quota, find_table: FindTable = no_tables) -> Pattern | None:
    header = outside_comments(_HEADER, text)
    if not header:
        return None
    first_square = sniff(_SQUARE_START, text, header.end())
    has_states = bool(first_square and first_square[1])
    pattern, squares = Pattern("mc"), _Squares(min(text.count("\n"), MAX_SQUARES), has_states)
    lines = numbered_lines(text, header.start(), together=_PLAIN_LINES)
    next(lines)
    for number, line in lines:
        if "\n" in line:
            squares.add(number, line)
        elif (line := line.strip()).startswith("#"):
            with on_line(number):
                _take_remark(pattern, line[1:2].upper(), line[2:].strip(), find_table)
        elif is_prose(line) and squares.has_nodes and not any(_NODE.search(later.strip()) for _, later in lines):
            pattern.warnings.append(say("The text from line {line} on was skipped.", line=str(number)))
            break
        else:
            squares.add(number, line)
    leaves, levels = squares.by_level()
    if has_states:
        state_trees.take_cells(pattern, leaves.astype(np.uint8), levels)
    else:
        pattern.cells = Quadtree(leaves[:, :2].copy().view(np.uint8), levels)
    return pattern


def _take_remark(pattern: Pattern, kind: str, rest: str, find_table: FindTable) -> None:
    if kind == "R":
        take_rule(pattern, rest, find_table)
    elif kind == "G":
        pattern.generation = whole_number(rest.replace(",", ""))
        check_generation(pattern.generation)
    elif kind == "F" and rest.upper().startswith("RAME"):
        raise PatternError(say("This is a Golly timeline of many frames. Save one frame on its own."))
    else:
        {"N": pattern.name, "O": pattern.credit}.get(kind, pattern.note)(rest)


def write(board: WritableBoard) -> Parts[str]:
    lines = ["[M2] (lifeboard)", f"#R {rule_text(board)}"]
    lines += [f"#G {board.generation}"] if board.generation else []
    return as_lines(lines + [f"#C {note}".rstrip() for note in notes_of(board.about)], _square_lines(board))


def _square_lines(board: WritableBoard) -> Parts[str]:
    size = board.engine.size
    # Golly reads squares of 8 × 8 cells under any rule of two states that is not a table.
    has_blocks = board.rule.states == 2 and not board.rule.file_to_export
    plane = on_plane(board.engine, LIFE if has_blocks else board.rule, *(golly_rect(size)[:2] if size else (0, 0)))
    if has_blocks:
        tree = quadtree_of(plane if size else refitted(plane, board.rule, LIFE))
        leaf_level, leaves, levels = BLOCK_LEVEL, tree.blocks, tree.levels
    else:
        leaf_level, (leaves, levels) = 1, state_trees.tree_of(squares_of(plane))
    total = len(leaves) + sum(map(len, levels))
    before = written = 0  # `before` counts the lines that were written before those of the level below.
    by_level: list[np.ndarray] = [leaves, *levels] if len(leaves) > 1 else []
    for level, squares in enumerate(by_level, leaf_level):
        rows = squares[1:] if level == leaf_level else np.where(squares[1:], squares[1:] + before, 0)
        for start in range(0, len(rows), LINES_A_PART):
            part = rows[start : start + LINES_A_PART].tolist()
            if level == leaf_level == BLOCK_LEVEL:
                lines = ("$".join(_ROW_TEXTS[bits] for bits in block).rstrip("$") + "$" for block in part)
            else:
                lines = (f"{level} {nw} {ne} {sw} {se}" for nw, ne, sw, se in part)
            yield (written + start) / total, "\n".join(lines)
        before, written = written, written + len(rows)
