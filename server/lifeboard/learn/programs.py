"""The programs that students write for one generation of Life, right and wrong, as data that can be run.

A program is an order of update, a treatment of the edges, a weight for each neighbour, and a rule.
"""

from itertools import product
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifeboard.life.geometry import Pixels

Order = Literal["copy", "rows", "columns", "deaths early", "births early"]
"""The order of update. The last two go by rows and use marks, but wrongly read one mark as the cell's new state.

"""
Edge = Literal[
    "dead", "wrap", "wrap across", "wrap down", "minus one", "clamp", "flat", "flat wrap",
    "border dead", "border kept", "rim", "plane",
]  # fmt: skip
Fates = frozenset[tuple[int, int]]
"""The pairs of state and count of neighbours that leave a cell alive."""

OFFSETS = list(product(range(3), repeat=2))
"""The row and column of each place in the 3 × 3 square around a cell."""
EIGHT_NEIGHBOURS = (1, 1, 1, 1, 0, 1, 1, 1, 1)
COUNTS = 10
"""A wrong program can count nine neighbours."""


class Program(NamedTuple):
    fates: Fates
    edge: Edge
    order: Order = "copy"
    weights: tuple[int, ...] = EIGHT_NEIGHBOURS
    extra_generations: int = 0
    is_transposed: bool = False
    unseen: tuple[int | None, int | None] = (None, None)
    """The indices of a row and of a column whose cells it never counts as neighbours."""
    count_is_reset: Literal["each cell", "each row", "never"] = "each cell"

    def margin(self, generations: int) -> int:
        """How many cells it keeps beyond each side of the board."""
        return {"rim": 1, "plane": generations + 2}.get(self.edge, 0)

    def run(self, start: Pixels, generations: int) -> Pixels:
        """The result includes the margin."""
        cells = np.pad(start, self.margin(generations))
        for _ in range(generations + self.extra_generations):
            cells = self.step(cells)[0]
        return cells.T if self.is_transposed else cells

    def step(self, cells: Pixels) -> tuple[Pixels, Pixels]:
        """The next generation, and the count of neighbours that the program found for each cell."""
        table = np.zeros((2, COUNTS), np.uint8)
        for state, count in self.fates:
            table[state, count] = 1
        if self.order != "copy":
            return self._overwrite(cells, table.tolist())
        rimmed, counts = self.rim(cells), np.zeros_like(cells)
        for (y, x), weight in zip(OFFSETS, self.weights, strict=True):
            counts += weight * rimmed[y : y + len(cells), x : x + cells.shape[1]]
        if self.count_is_reset != "each cell":
            totals = counts.cumsum(axis=1 if self.count_is_reset == "each row" else None)
            counts = np.minimum(totals, COUNTS - 1).astype(np.uint8).reshape(cells.shape)
        return np.where(self.judges(cells), table[cells, counts], self._skipped(cells)), counts

    def judges(self, cells: Pixels) -> NDArray[np.bool_]:
        """Which cells it applies the rule to."""
        judged = np.full(cells.shape, not self.edge.startswith("border"))
        judged[1:-1, 1:-1] = True
        return judged

    def fates_read_off(self, start: Pixels, output: Pixels) -> dict[tuple[int, int], int] | None:
        """The rule under which this program would turn `start` into `output` in one generation, if there is one.

        It maps each pair of state and count that occurs to the next state.
        """
        judged, (height, width) = self.judges(start), start.shape
        if (output != self._skipped(start))[~judged].any():
            return None
        turn = np.arange(1, start.size + 1).reshape(start.shape, order="F" if self.order == "columns" else "C")
        seen = np.where(judged, self._seen_after(start, output), start)
        old, new, turns = self.rim(start), self.rim(seen), self.rim(turn)
        counts = np.zeros_like(start)
        for (y, x), weight in zip(OFFSETS, self.weights, strict=True):
            near = np.s_[y : y + height, x : x + width]
            counts += weight * np.where((turns[near] < turn) & (self.order != "copy"), new[near], old[near])
        codes = np.flatnonzero(np.bincount(((start * COUNTS + counts) * 2 + output)[judged], minlength=1)).tolist()
        fates = {divmod(code // 2, COUNTS): code % 2 for code in codes}
        return fates if len(fates) == len(codes) else None

    def _seen_after(self, old: Any, new: Any) -> Any:
        """The state that later cells see in a cell that has already been updated."""
        return old & new if self.order == "deaths early" else old | new if self.order == "births early" else new

    def _skipped(self, cells: Pixels) -> Pixels:
        return cells if self.edge == "border kept" else np.zeros_like(cells)

    def rim(self, cells: NDArray[Any]) -> NDArray[Any]:
        """The cells, inside a ring of what this program sees beyond the edges."""
        for axis, index in enumerate(self.unseen):
            if index is not None:
                cells = cells.copy()
                cells.swapaxes(0, axis)[index] = 0
        if self.edge == "wrap":
            return np.pad(cells, 1, "wrap")
        if self.edge in ("wrap across", "wrap down"):
            wrapped = ((0, 0), (1, 1)) if self.edge == "wrap across" else ((1, 1), (0, 0))
            return np.pad(np.pad(cells, wrapped, "wrap"), wrapped[::-1])
        if self.edge == "clamp":
            return np.pad(cells, 1, "edge")
        if self.edge == "minus one":
            return np.pad(np.pad(cells, (1, 0), "wrap"), (0, 1))
        if self.edge in ("flat", "flat wrap"):
            width, flat = cells.shape[1], cells.ravel()
            flat = np.pad(flat, width + 1, "wrap") if self.edge == "flat wrap" else np.pad(flat, width + 1)
            return np.lib.stride_tricks.sliding_window_view(flat, width + 2)[::width]
        return np.pad(cells, 1)

    def _overwrite(self, cells: Pixels, table: list[list[int]]) -> tuple[Pixels, Pixels]:
        """Write each cell as it is judged. Index 0 of the flat board is the dead cell beyond the edges."""
        indices = np.arange(1, cells.size + 1).reshape(cells.shape)
        rimmed, flat, counts = self.rim(indices).tolist(), [0, *cells.ravel().tolist()], np.zeros_like(cells)
        near = [offset for offset, weight in zip(OFFSETS, self.weights, strict=True) for _ in range(weight)]
        places, output = np.argwhere(judged := self.judges(cells)).tolist(), flat.copy()
        for y, x in sorted(places, key=lambda place: place[::-1]) if self.order == "columns" else places:
            counts[y, x] = count = sum([flat[rimmed[y + down][x + across]] for down, across in near])
            index = y * cells.shape[1] + x + 1
            output[index] = table[flat[index]][count]
            flat[index] = self._seen_after(flat[index], output[index])
        return np.where(judged, np.array(output[1:], np.uint8).reshape(cells.shape), self._skipped(cells)), counts
