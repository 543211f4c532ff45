"""A bounded board and its buffers. `layout` explains how the cells are laid out."""

import copy
from typing import Self

import numpy as np

from lifeboard.life.edges import Edges
from lifeboard.life.engine import Engine, Frozen, by_life
from lifeboard.life.geometry import FULL, Cells, Pixels, Rect, Size, States, View, bounds_of
from lifeboard.life.grid import circuit_step, scan, step
from lifeboard.life.grid.layout import BAND_WORDS, DEPTH, LANES, TOP, Words
from lifeboard.life.kernels.circuit import RELATIVE_COST, circuit_of
from lifeboard.life.limits import check_inside, check_size
from lifeboard.life.memory import aligned_words
from lifeboard.life.quota import Quota
from lifeboard.life.rules.rule import Rule
from lifeboard.life.rules.two_state import two_state

SLICE_WORDS = 12_000_000


class Grid:
    anchor = (0, 0)

    def __init__(self, size: Size, edges: Edges, quota: Quota) -> None:
        check_size(*size)
        self.size, self.edges, self.quota = size, edges, quota
        width, height = size
        self._stride = 1 + (width + DEPTH + 63) // 64
        count = (height + 2 * TOP) * self._stride
        self._claim = quota.claim(2 * 8 * count)
        self._words, self._spare = aligned_words(count), aligned_words(count)
        may_live = np.ones((1, 64 * self._stride), np.uint8)
        if edges == "dead":
            may_live[:, :64] = may_live[:, 64 + width :] = 0
        self._mask = np.resize(_packed(may_live), BAND_WORDS + LANES + self._stride)
        self._survey: tuple[int, Rect | None] | None = None

    @property
    def population(self) -> int:
        return self._surveyed()[0]

    @property
    def bounds(self) -> Rect | None:
        return self._surveyed()[1]

    def advance(self, rule: Rule, generations: int) -> int:
        rule = two_state(rule)
        slice_words = SLICE_WORDS if rule.counts else SLICE_WORDS // RELATIVE_COST
        count = min(generations, max(1, slice_words // len(self._words)))
        board = self._words, self._spare, self._mask, self._stride, *self.size, self.edges == "wrap"
        if rule.counts:
            step.advance(*board, rule.counts.mask, count)
        else:
            with circuit_of(rule) as circuit:
                circuit_step.advance(*board, circuit, count)
        if count % 2:
            self._words, self._spare = self._spare, self._words
        self._survey = None
        return count

    def paint(self, cells: Cells, states: States | int) -> None:
        check_inside(bounds_of(cells), self.size)
        for some, alive in by_life(cells, states):
            scan.paint(self._rows, np.ascontiguousarray(some), alive)
        self._survey = None

    def paste(self, pixels: Pixels, x: int, y: int) -> None:
        height, width = pixels.shape
        check_inside(Rect(x, y, width, height), self.size)
        words = _packed(np.pad(pixels, ((0, 0), (x % 64, -(x + width) % 64))))
        self._rows[y : y + height, 1 + x // 64 :][:, : words.shape[1]] |= words
        self._survey = None

    def render(self, view: View) -> Pixels:
        pixels = np.zeros((view.rows, view.columns), np.uint8)
        seen, log2_scale = view.rect & Rect(0, 0, *self.size), view.log2_scale
        if seen.width:
            part = self._shades(seen, log2_scale) if log2_scale else self._bits(seen) * np.uint8(FULL)
            column, row = (seen.x - view.x) >> log2_scale, (seen.y - view.y) >> log2_scale
            pixels[row : row + part.shape[0], column : column + part.shape[1]] = part
        return pixels

    def states_in(self, view: View) -> Pixels:
        return self.render(view).clip(0, 1)

    def states(self) -> States:
        self.quota.check_listable(population := self.population)
        return np.ones(population, np.uint8)

    def cells(self) -> Cells:
        self.quota.check_listable(self.population)
        cells = np.empty((self.population, 2), np.int64)
        scan.list_cells(self._rows, cells)
        return cells

    def fingerprint(self) -> int:
        return hash(self._rows.tobytes())

    def snapshot(self) -> Self:
        return self.detached(self.quota)

    def detached(self, quota: Quota) -> Self:
        twin = copy.copy(self)
        twin.quota, twin._claim = quota, quota.claim(self._claim.size)
        twin._words, twin._spare = aligned_words(len(self._words)), aligned_words(len(self._words))
        twin._words[:] = self._words
        return twin

    def freeze(self) -> Frozen:
        is_sparse = 2 * np.count_nonzero(self._words) < len(self._words)
        places = np.flatnonzero(self._words) if is_sparse else slice(None)
        words, size, edges, quota = self._words[places].copy(), self.size, self.edges, self.quota
        claim = quota.claim(words.nbytes * (2 if is_sparse else 1))

        def thaw() -> Grid:
            grid = Grid(size, edges, quota)
            grid._words[places] = words
            return grid

        return Frozen(claim.size, thaw, claim)

    def tidy(self, unless_shared_with: Engine | None = None) -> None:
        """A grid has no caches to free."""

    @property
    def _rows(self) -> Words:
        return self._words.reshape(-1, self._stride)[TOP:-TOP]

    def _bits(self, rect: Rect) -> Pixels:
        words = self._rows[rect.y : rect.bottom, 1 + rect.x // 64 : 1 + (rect.right + 63) // 64]
        return _unpacked(words)[:, rect.x % 64 : rect.x % 64 + rect.width]

    def _shades(self, rect: Rect, log2_scale: int) -> Pixels:
        pixels = np.empty((-(-rect.height >> log2_scale), -(-rect.width >> log2_scale)), np.uint8)
        counts = np.empty(pixels.shape[1], np.int32)
        # Beyond a scale of 2^20 the picture no longer changes, and the kernel's integers would overflow.
        scan.draw_shades(self._rows, rect.x, rect.y, min(log2_scale, 20), counts, pixels)
        return pixels

    def _surveyed(self) -> tuple[int, Rect | None]:
        if self._survey is None:
            columns = np.zeros(self._stride, np.uint64)
            population, top, bottom = scan.survey(self._rows, columns)
            bits = int.from_bytes(columns[1:].tobytes(), "little")
            left = (bits & -bits).bit_length() - 1
            bounds = Rect(left, top, bits.bit_length() - left, bottom - top + 1)
            self._survey = population, bounds if population else None
        return self._survey


def _packed(pixels: Pixels) -> Words:
    return np.ascontiguousarray(np.packbits(pixels, axis=1, bitorder="little")).view(np.uint64)


def _unpacked(words: Words) -> Pixels:
    return np.unpackbits(words.view(np.uint8), axis=1, bitorder="little")
