"""The memory that a plane and its snapshots share. It starts small, and grows or collects when it fills."""

from dataclasses import dataclass
from weakref import WeakSet

import numpy as np

from lifeboard.errors import PatternError
from lifeboard.life.memory import aligned_words
from lifeboard.life.plane import collect, nodes
from lifeboard.life.plane.collect import Sizes
from lifeboard.life.plane.nodes import LEAF_ROWS, ROW, Ids, NodeRows, Store
from lifeboard.life.quota import Quota
from lifeboard.life.rules.rule import Rule
from lifeboard.message import say

ROW_BYTES = 32 + 10 + 1  # The row, a slot and a quarter of the hash table, and the collector's mark.
SPARE_SLOTS_A_ROW, MOST_SPARE_SLOTS = 2, 2**17
"""Small leaves leave most of the time to look-ups, so their pools get an emptier hash table while it fits the cache."""
FIRST_ROWS = 2048
MOST_ROWS = 2**31
GROWTH = 4
RULE_NUMBERS = range(2**18, 2**22)
"""The numbers given to rules that are not B/S. They are above every B/S rule's mask, and fit in a node's tag."""
MOST_RULES_REMEMBERED = 256


@dataclass(eq=False)
class Root:
    """A node that the collector keeps, and renames, for as long as this is referred to."""

    node: int
    level: int


class Pool:
    """Collecting garbage renumbers the nodes. Across `reserve`, `collect` and `tidy`, hold a Root and not a number."""

    def __init__(self, quota: Quota, levels_short: int, first_rows: int) -> None:
        self.levels_short = levels_short
        """By how many levels its squares are smaller than their levels say. It is 0 unless the leaves hold states."""
        self._budget, self._claim = quota.budget, quota.claim(0)
        self._roots: WeakSet[Root] = WeakSet()
        self._rule_numbers: dict[Rule, int] = {}
        self._unused_numbers = iter(RULE_NUMBERS)
        self.store: Store = (
            np.zeros(LEAF_ROWS * ROW, np.uint32),
            np.zeros(0, np.uint64),
            np.array([LEAF_ROWS]),
        )
        self._resize(2 * LEAF_ROWS, first_rows)

    @property
    def rows(self) -> NodeRows:
        return self.store[0].reshape(-1, ROW)

    @property
    def used(self) -> int:
        return int(self.store[2][0])

    @property
    def capacity(self) -> int:
        return len(self.store[0]) // ROW

    @property
    def most_rows(self) -> int:
        """The capacity that the budget would allow now."""
        return min(self._budget.allowance(self._claim) // ROW_BYTES, MOST_ROWS)

    @property
    def is_shared(self) -> bool:
        return len(self._roots) > 1

    def pin(self, node: int, level: int) -> Root:
        root = Root(node, level)
        self._roots.add(root)
        return root

    def number_for(self, rule: Rule) -> int:
        """The number that tags the cached results of a rule that is not B/S. No number is ever used for two rules."""
        if rule not in self._rule_numbers:
            if len(self._rule_numbers) == MOST_RULES_REMEMBERED:
                self._rule_numbers.clear()
            if not (number := next(self._unused_numbers, None)):
                raise PatternError(say("This board has had too many rules. Export it, and open it again."))
            self._rule_numbers[rule] = number
        return self._rule_numbers[rule]

    def quarters(self, node: int) -> list[int]:
        quarters: list[int] = self.store[0][node * ROW : node * ROW + 4].tolist()
        return quarters

    def leaf_bits(self, leaves: Ids) -> NodeRows:
        rows: NodeRows = self.rows[leaves[:, None] + np.arange(LEAF_ROWS)]
        return rows.reshape(-1, nodes.LEAF_SIDE)

    def join_many(self, fours: Ids) -> Ids:
        self._check_reserved(len(fours))
        joined = np.empty(len(fours), np.int64)
        nodes.join_many(self.store, fours, joined)
        return joined

    def keep_leaves(self, bits: NodeRows) -> Ids:
        self._check_reserved(len(bits) * LEAF_ROWS)
        leaves = np.empty(len(bits), np.int64)
        nodes.keep_leaves(self.store, np.ascontiguousarray(bits), leaves)
        return leaves

    def reserve(self, count: int) -> None:
        """Make sure of `count` free rows."""
        if self.used + count > self.capacity and not self.grow(count):
            self.collect(keep_results=False)
            if self.used + count > self.capacity and not self.grow(count):
                raise self.refusal(count)

    def grow(self, count: int = 0) -> bool:
        """Take more memory, with room for `count` more rows, if the budget has enough to be worth the move."""
        needed = max(self.used + count, self.capacity + self.capacity // 8)
        # Each size is the largest divided by a power of GROWTH, so the old and new arrays together never far exceed the
        # largest.
        wanted = self.most_rows
        while wanted // GROWTH >= max(needed, 2 * self.capacity):
            wanted //= GROWTH
        claimed = self._claim.size
        try:
            self._resize(needed, wanted)
        except (PatternError, MemoryError):
            self._budget.resize(self._claim, 0, claimed)
            return False
        return True

    def collect(self, keep_results: bool) -> None:
        """Drop what no root reaches. Results are kept only if that leaves half the pool free."""
        roots = list(self._roots)
        sizes = np.zeros(self.used, np.uint8)
        marked = sum(self._mark(sizes, root, keep_results) for root in roots)
        if keep_results and marked > self.capacity // 2:
            del sizes
            self.collect(keep_results=False)
            return
        names = np.array([root.node for root in roots], np.int64)
        collect.compact(self.store, sizes, names)
        for root, name in zip(roots, names.tolist(), strict=True):
            root.node = name

    def bytes_under(self, root: Root) -> int:
        """What keeping `root` would cost if it shared nothing."""
        return ROW_BYTES * self._mark(np.zeros(self.used, np.uint8), root, with_results=False)

    def tidy(self) -> None:
        """Shrink to little more than the roots need."""
        if self.capacity > FIRST_ROWS:
            self.collect(keep_results=False)
            self._resize(self.used, min(self.capacity, max(FIRST_ROWS, 2 * self.used)))

    def refusal(self, count: int = 0) -> PatternError:
        return self._budget.refusal(max(self.used + count, self.capacity * 9 // 8 + 1) * ROW_BYTES, self._claim.guest)

    def _mark(self, sizes: Sizes, root: Root, with_results: bool) -> int:
        stack = np.empty((5 * root.level, 2), np.int64)
        return collect.mark(self.store[0], sizes, stack, root.node, root.level, with_results)

    def _resize(self, at_least: int, at_most: int) -> None:
        spare = 8 * min(SPARE_SLOTS_A_ROW * at_most, MOST_SPARE_SLOTS) if self.levels_short else 0
        size = self._budget.resize(self._claim, at_least * ROW_BYTES, at_most * ROW_BYTES + spare)
        capacity, (old_rows, old_slots, used) = min(size // ROW_BYTES, at_most), self.store
        rows = aligned_words(capacity * ROW // 2, np.empty).view(np.uint32)
        slots = np.zeros(capacity * 5 // 4 + (size - capacity * ROW_BYTES) // 8, np.uint64)
        rows[: self.used * ROW] = old_rows[: self.used * ROW]
        nodes.rehash(old_slots, slots)
        self.store = rows, slots, used

    def _check_reserved(self, count: int) -> None:
        """Kernels do not check their bounds, so a miscount must stop here."""
        if self.used + count > self.capacity:
            raise RuntimeError("Nodes were made without reserving rows for them.")
