"""The limits that depend on whose board it is. Each engine, and each reader of a file, is handed a Quota."""

from collections.abc import Callable
from dataclasses import dataclass

from lifeboard.errors import PatternError
from lifeboard.life.limits import MAX_FILE_BYTES, MAX_LISTED_CELLS
from lifeboard.life.memory import BUDGET, Budget, Claim, GuestAccount
from lifeboard.message import say

GUEST_FILE_BYTES = 2 * 2**20
GUEST_LISTED_CELLS = 1_000_000


@dataclass(eq=False)
class Quota:
    guest: GuestAccount | None = None
    """With an account, the limits are a guest's lower ones, and memory is charged to it."""
    budget: Budget = BUDGET
    check_job_size: Callable[[int], None] = lambda size: None
    """A reader calls this with the count of bytes or cells that it is about to process. The server may make it wait."""

    @classmethod
    def scratch(cls) -> "Quota":
        """A guest's limits, charged to no real guest: for the server's own short-lived copies."""
        return cls(GuestAccount())

    @property
    def max_file_bytes(self) -> int:
        return GUEST_FILE_BYTES if self.guest else MAX_FILE_BYTES

    @property
    def max_listed_cells(self) -> int:
        return GUEST_LISTED_CELLS if self.guest else MAX_LISTED_CELLS

    @property
    def max_board_bytes(self) -> int:
        return self.budget.limit_for(self.guest)

    def claim(self, size: int) -> Claim:
        return self.budget.claim(size, self.guest)

    def check_listable(self, count: int) -> None:
        if count > (most := self.max_listed_cells):
            raise PatternError(
                say("{count} cells are past a guest's limit of {most} listed one by one.", count=count, most=most)
                if self.guest
                else say("{count} cells are past the limit of {most} listed one by one.", count=count, most=most)
            )
        self.check_job_size(count)
