"""One trial: a random soup, run until it repeats."""

from hashlib import blake2b
from typing import NamedTuple, cast

from lifeboard.board import Board
from lifeboard.life.analysis.endings import EndingDetector
from lifeboard.life.analysis.job import finished
from lifeboard.life.analysis.settling import cycle_of
from lifeboard.life.engine import BoundedEngine

SEEDS = 10**11
"""A spreadsheet shows a number below this in full."""


class Outcome(NamedTuple):
    settled_at: int
    period: int | None
    """None on the plane, if spaceships fly off from what is left."""
    board: Board
    """As it is when it settles."""


def seed_of_trial(seed: int, index: int) -> int:
    """Experiments whose seeds are near each other share no trials."""
    return int.from_bytes(blake2b(f"{seed} {index}".encode(), digest_size=8).digest()) % SEEDS


def outcome_of(soup: Board, limit: int) -> Outcome | None:
    """None if it has not settled within `limit` generations."""
    if soup.size:
        cycle = cycle_of(cast(BoundedEngine, soup.engine), soup.rule, limit)
        is_in_time = cycle and cycle.start <= limit
        return Outcome(cycle.start, cycle.period, soup.with_engine(cycle.engine)) if cycle and is_in_time else None
    if not (ending := finished(EndingDetector(soup.engine.snapshot(), soup.rule).searching(limit))):
        return None
    (board := soup.copy()).advance(ending.generation)
    return Outcome(ending.generation, ending.identity and (ending.identity.period or 1), board)
