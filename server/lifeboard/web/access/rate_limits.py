"""How often costly requests may come: from one browser, and from one address, whatever cookies that sends.

A whole school may share an address, so an address is allowed far more than a browser.
"""

import time
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from lifeboard.errors import TooManyRequestsError
from lifeboard.message import say
from lifeboard.web.access.identity import Caller

if TYPE_CHECKING:
    from limits.strategies import RateLimiter

Cost = Literal["room", "storing", "work", "marking", "colouring"]


class EachMinute(NamedTuple):
    browser: int
    address: int


LIMITS: dict[Cost, EachMinute] = {
    "room": EachMinute(60, 600),
    "storing": EachMinute(30, 300),
    "work": EachMinute(600, 6000),
    "marking": EachMinute(2400, 6000),
    "colouring": EachMinute(240, 6000),
}
ENDPOINTS: dict[Cost, tuple[str, ...]] = {
    "storing": (
        "my_boards.duplicate",
        "writing.new",
        "writing.open_file",
        "writing.duplicate",
        "backups.back_up",
        "backups.restore",
        "browsers.invite",
    ),
    "colouring": ("ages.ages_in_view",),
    "work": (
        *("import_export.open_file", "import_export.open_entry", "import_export.open_saved", "import_export.export"),
        *(
            "import_export.pattern_link",
            "pictures.export",
            "clips.from_text",
            "clips.next_generation",
            "clips.selected",
        ),
        *(
            "learning.census",
            "experiments.run_trials",
            "experiments.open_soup",
            "learning.check",
            "printing.sheet",
            "web_pages.board",
            "web_pages.lesson",
            "web_pages.gallery",
            "running.start",
            "hand_ins.add",
            "hand_ins.settle",
        ),
        *("programs.preview_drawing", "programs.download_table", "programs.download_scores"),
    ),
}
COST_OF_ENDPOINT = {endpoint: cost for cost, endpoints in ENDPOINTS.items() for endpoint in endpoints}


class RateLimits:
    def count(self, cost: Cost, caller: Caller) -> None:
        """Raises TooManyRequestsError if this is one too many."""
        from limits import RateLimitItemPerMinute

        for most, key, whose in zip(LIMITS[cost], (caller.person, caller.address), ("browser", "network"), strict=True):
            if not self._limiter.hit(item := RateLimitItemPerMinute(most), cost, key):
                seconds = max(1, round(self._limiter.get_window_stats(item, cost, key).reset_time - time.time()))
                raise TooManyRequestsError(
                    say("This browser has asked for that too often. Try again in {seconds} s.", seconds=seconds)
                    if whose == "browser"
                    else say("This network has asked for that too often. Try again in {seconds} s.", seconds=seconds)
                )

    @cached_property
    def _limiter(self) -> "RateLimiter":
        """The library is slow to import, so the first page does not wait for it."""
        from limits.storage import MemoryStorage
        from limits.strategies import FixedWindowRateLimiter

        return FixedWindowRateLimiter(MemoryStorage())
