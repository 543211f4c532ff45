"""The memory that engines may take: a budget for each board, one for each guest, and one for the whole process."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lifeboard.errors import PatternError
from lifeboard.message import say

MB = 2**20
BOARD_MB = 512
TOTAL_MB = 2048
GUESTS_TO_A_BOARD = 8


@dataclass(eq=False)
class GuestAccount:
    """The memory that all of one guest's boards hold."""

    used_bytes: int = 0


class Budget:
    def __init__(self, board_bytes: int = BOARD_MB * MB, total_bytes: int = TOTAL_MB * MB) -> None:
        self.board_bytes, self.total_bytes = board_bytes, total_bytes
        self._used = self._used_by_guests = 0
        self._lock = threading.RLock()  # The garbage collector may call Claim.__del__ while this thread holds it.

    def limit_for(self, guest: GuestAccount | None) -> int:
        """The most bytes that one board may use or, for a guest, that all of their boards may."""
        return self.board_bytes // GUESTS_TO_A_BOARD if guest else self.board_bytes

    def claim(self, size: int, guest: GuestAccount | None) -> "Claim":
        """Set bytes aside for as long as the claim is referred to."""
        claim = Claim(self, guest)
        self.resize(claim, size, size)
        return claim

    def allowance(self, claim: "Claim") -> int:
        """The most that `claim` could hold now. It leaves some of what is free to the next board.

        Guests together leave half of everything to the hosts.
        """
        most = min(self.board_bytes, (self.total_bytes - self._used + claim.size) * 7 // 8)
        if guest := claim.guest:
            spare = min(self.limit_for(guest) - guest.used_bytes, self.total_bytes // 2 - self._used_by_guests)
            most = min(most, (spare + claim.size) * 7 // 8)
        return max(claim.size, most)

    def resize(self, claim: "Claim", at_least: int, at_most: int) -> int:
        """Change the claim to as many bytes as can be had in that range, and return them."""
        with self._lock:
            size = min(at_most, self.allowance(claim))
            if size < at_least:
                raise self.refusal(at_least, claim.guest)
            growth, claim.size = size - claim.size, size
            self._used += growth
            if claim.guest:
                self._used_by_guests += growth
                claim.guest.used_bytes += growth
            return size

    def refusal(self, size: int, guest: GuestAccount | None) -> PatternError:
        if guest:
            return PatternError(
                say(
                    "This pattern needs more than a guest's share of memory, at most {most} MB.",
                    most=_megabytes(self.limit_for(guest)),
                )
            )
        if size > self.board_bytes:
            return PatternError(
                say(
                    "This pattern needs more than the {most} MB of memory that one board may use. "
                    "--board-memory raises that limit.",
                    most=_megabytes(self.board_bytes),
                )
            )
        return PatternError(
            say(
                "There is no memory left for this pattern in the {most} MB that all boards share. "
                "--total-memory raises that limit.",
                most=_megabytes(self.total_bytes),
            )
        )


@dataclass(eq=False)
class Claim:
    budget: Budget
    guest: GuestAccount | None
    size: int = 0

    def __del__(self) -> None:
        self.budget.resize(self, 0, 0)


BUDGET = Budget()


def limit_memory(board_mb: int = BOARD_MB, total_mb: int = TOTAL_MB) -> None:
    """Set how many megabytes one board may grow to, and how many all of this process's boards may."""
    if min(board_mb, total_mb) < 1:
        raise ValueError("A memory budget is at least 1 MB.")
    BUDGET.board_bytes, BUDGET.total_bytes = board_mb * MB, total_mb * MB


def _megabytes(size: int) -> float:
    return round(size / MB, 3) if size % MB else size // MB


def aligned_words(count: int, make: Callable[..., NDArray[np.uint64]] = np.zeros) -> NDArray[np.uint64]:
    """Words that start on a cache line, so that what is stored in them straddles as few as it can."""
    words = make(count + 8, np.uint64)
    start = -words.ctypes.data // 8 % 8
    return words[start : start + count]
