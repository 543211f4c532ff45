"""A board as data, for a page that knows no rule and no kind of edge by name."""

import numpy as np

from lifeboard.board import Board
from lifeboard.errors import PatternError
from lifeboard.languages import Language
from lifeboard.library.presets import presets
from lifeboard.life.edges import ring_of
from lifeboard.life.rules.blocks import BIT_AT, CENTRE
from lifeboard.life.rules.parsing import PRESETS
from lifeboard.life.rules.rule import Rule, Sums
from lifeboard.life.rules.tree import Tree, TreeBuilder
from lifeboard.life.rules.two_state import LIFE, two_state
from lifeboard.message import from_data, say
from lifeboard.rooms.frames.description import annotations_of, named_states
from lifeboard.rooms.frames.encoding import distinct_fates
from lifeboard.rooms.game.step_words import StepWords
from lifeboard.rooms.protocol.messages import decimals
from lifeboard.takeaway.contents import BoardData, RuleData

# static/takeaway/universe.js has the same three numbers.
TILE_SIDE, MAX_TILES, MAX_REACH = 16, 8192, 2**28
TOO_LARGE = say(
    "This board is too large for a web page, which holds live cells in up to {most} squares of 16 × 16, about a full "
    "board of 1400 × 1400.",
    most=MAX_TILES,
)


class BoardPacker:
    """Turns boards into data, and lists each of their rules once."""

    def __init__(self, language: Language, explains: bool = False) -> None:
        self.rules: list[RuleData] = []
        self._indices: dict[Rule, int] = {}
        self._language, self._explains = language, explains

    def pack(self, board: Board) -> BoardData:
        origin = (board.bounds.x, board.bounds.y) if board.bounds and not board.size else (0, 0)
        tiles = _tiles(board, origin)
        if board.rule not in self._indices:
            self._indices[board.rule] = len(self.rules)
            self.rules.append(_rule_data(board.rule, self._explains, self._language))
        return BoardData(
            board.name,
            board.author,
            "\n".join(board.comments).strip(),
            annotations_of(board, StepWords()),
            self._indices[board.rule],
            board.edges,
            board.size,
            np.hstack(ring_of(board.edges, board.size)).ravel().tolist() if board.size else [],
            decimals(origin),
            tiles,
            str(board.generation),
        )


def _tiles(board: Board, origin: tuple[int, int]) -> list[tuple[int, int, str]]:
    if not (bounds := board.bounds):
        return []
    if board.population > MAX_TILES * TILE_SIDE**2:
        raise PatternError(TOO_LARGE)
    if max(bounds.width, bounds.height) > MAX_REACH // 2:
        raise PatternError(
            say("This pattern is too wide for a web page, which holds {most} cells each way.", most=MAX_REACH // 2)
        )
    (columns, rows), (xs, ys) = np.divmod((board.cells() - origin).T, TILE_SIDE)
    keys, which = np.unique(rows * MAX_REACH + columns, return_inverse=True)
    if len(keys) > MAX_TILES:
        raise PatternError(TOO_LARGE)
    letters = np.full((len(keys), TILE_SIDE, TILE_SIDE), ord("0"), "<u2")
    letters[which, ys, xs] += board.states()
    return [
        (key % MAX_REACH, key // MAX_REACH, tile.tobytes().decode("utf-16-le"))
        for key, tile in zip(keys.tolist(), letters, strict=True)
    ]


def _rule_data(rule: Rule, explains: bool, language: Language) -> RuleData:
    name, preset = next(((name, one) for name, one in presets().items() if PRESETS[name] == str(rule)), ("", None))
    tree = _tree_of(rule)
    data = RuleData(
        "" if rule == LIFE else from_data("rule", name) or str(rule),
        rule.states,
        list(tree.cells),
        tree.branches.tolist(),
        named_states(rule),
        rule.is_hexagonal,
        preset.pen if preset else 1,
        fates=[],
        fate_of_block=[],
    )
    if explains and rule.is_two_state:
        data.fates, places = distinct_fates(two_state(rule, "explanation"), language)
        data.fate_of_block = places.tolist()
    return data


def _tree_of(rule: Rule) -> Tree:
    """Under a rule that has no tree of its own, only state 1 is alive, and the higher states fade one by one."""
    if isinstance(transitions := rule.transitions(), Tree):
        return transitions
    if isinstance(transitions, Sums) or len(transitions) > 1:
        raise PatternError(
            say(
                "A web page cannot run the rule {rule}, which is a Larger than Life rule. Export a GIF instead.",
                rule=str(rule),
            )
            if isinstance(transitions, Sums)
            else say(
                "A web page cannot run the rule {rule}, which has B0, birth from nothing. Export a GIF instead.",
                rule=str(rule),
            )
        )
    table, states = transitions[0], rule.states
    cells = sorted(BIT_AT, key=lambda cell: cell == (0, 0))
    builder = TreeBuilder(cells, states)

    def node(level: int, block: int) -> int:
        if cells[level] == (0, 0):
            fading = [(state + 1) % states for state in range(1, states)]
            return builder.node(level, [table[block], table[block | CENTRE] or fading[0], *fading[1:]])
        dead, alive = node(level + 1, block), node(level + 1, block | BIT_AT[cells[level]])
        return builder.node(level, [dead, alive, *[dead] * (states - 2)])

    node(0, 0)
    return builder.tree()
