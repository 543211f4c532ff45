"""Live cells gathered from rows of characters, wherever on the plane each row starts."""

from array import array

import numpy as np

from lifeboard.life.geometry import Cells
from lifeboard.life.limits import check_coordinates
from lifeboard.life.quota import Quota


class Drawing:
    def __init__(self, alive: str) -> None:
        self._bits = bytes(chr(code) in alive for code in range(256))
        self._rows = bytearray()
        self._starts, self._xs, self._ys = array("q"), array("q"), array("q")

    def add(self, row: str, x: int, y: int) -> None:
        bits = row.encode("ascii", "replace").translate(self._bits).rstrip(b"\0")
        if bits:
            check_coordinates(x, x + len(bits) - 1, y)
            self._starts.append(len(self._rows))
            self._xs.append(x)
            self._ys.append(y)
            self._rows += bits

    def cells(self, quota: Quota) -> Cells:
        quota.check_listable(self._rows.count(1))
        starts, xs, ys = (np.frombuffer(column, np.int64) for column in (self._starts, self._xs, self._ys))
        bits = np.frombuffer(self._rows, np.uint8)
        counts = np.add.reduceat(bits, starts, dtype=np.int64) if len(starts) else starts
        cells = np.repeat(np.column_stack((xs - starts, ys)), counts, axis=0)
        cells[:, 0] += np.flatnonzero(bits)
        return cells
