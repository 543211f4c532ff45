"""Challenges. Each judges a drawing by running it on the plane under Life's rule, and says why it fails."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from lifeboard.board import Board
from lifeboard.errors import PatternError, quoted
from lifeboard.library.objects import guide
from lifeboard.library.scenes import Scene
from lifeboard.life.analysis.census import Shape, World, counting
from lifeboard.life.analysis.identify import Kind
from lifeboard.life.analysis.settling import Ending, SettleDetector, described
from lifeboard.life.analysis.work import Work, advancing
from lifeboard.life.factory import new_engine
from lifeboard.life.geometry import Rect
from lifeboard.life.quota import Quota
from lifeboard.life.rule import LIFE

MOST_CELLS = 200
MOST_GENERATIONS = 6000
GLIDER = ".O. ..O OOO"
CLEARANCE = 3


class Attempt(NamedTuple):
    cells: Shape
    ending: Ending | None
    remains: Counter[str]
    """The objects that are left at the ending, by name."""

    @property
    def outcome(self) -> str:
        """A sentence on what becomes of the drawing."""
        ending = self.ending
        if ending is None:
            return f"It is still changing after {MOST_GENERATIONS:,} generations."
        at = f"at generation {ending.generation:,}"
        if ending.identity is None:
            return f"It settles {at}, with spaceships flying off."
        if ending.identity.kind == "empty":
            return f"It dies out {at}."
        what = described(ending.identity)
        return f"It {f'changes, and {at} becomes' if ending.generation else 'is'} {what[0].lower()}{what[1:]}."

    def ends_as(self, *kinds: Kind) -> bool:
        return bool(self.ending and self.ending.identity and self.ending.identity.kind in kinds)

    def is_a(self, kind: Kind) -> bool:
        return self.ends_as(kind) and self.lifespan == 0

    @property
    def lifespan(self) -> int:
        return self.ending.generation if self.ending else MOST_GENERATIONS


class Challenge(NamedTuple):
    title: str
    goal: str
    fault: Callable[[Attempt], str | None]
    """Says why an attempt fails, or returns None if it solves the challenge."""
    cells: str = ""


def _as_drawn(kind: Kind, wanted: str) -> Callable[[Attempt], str | None]:
    return lambda attempt: None if attempt.is_a(kind) else wanted


def _six(attempt: Attempt) -> str | None:
    if not attempt.is_a("still life"):
        return "It should not change at all."
    return None if len(attempt.cells) == 6 else f"But it has {len(attempt.cells)} cells, not 6."


def _vanish(attempt: Attempt) -> str | None:
    if not attempt.ends_as("empty"):
        return "Nothing should be left."
    return None if attempt.lifespan >= 5 else "It should last until generation 5 at least."


def _traffic_light(attempt: Attempt) -> str | None:
    if len(attempt.cells) > 5:
        return f"But it starts from {len(attempt.cells)} cells, which is more than 5."
    left = ", ".join(f"{name} × {count}" for name, count in attempt.remains.most_common(5)) or "nothing"
    return None if attempt.remains == {"blinker": 4} else f"That leaves {left}, not four blinkers."


def _outlive(attempt: Attempt) -> str | None:
    if len(attempt.cells) > 6:
        return f"But it starts from {len(attempt.cells)} cells, which is more than 6."
    return None if attempt.lifespan > 100 else "It should still be changing after generation 100."


def _stop(attempt: Attempt) -> str | None:
    glider = frozenset((x, y) for y, row in enumerate(GLIDER.split()) for x, mark in enumerate(row) if mark == "O")
    kept_clear = {near for cell in glider for near in World().around(cell, CLEARANCE)} | glider
    if attempt.cells & kept_clear != glider:
        return f"But the glider must be as it was given, with {CLEARANCE} clear cells around it. Draw before you play."
    return None if attempt.ends_as("empty", "still life", "oscillator") else "Nothing should get away."


CHALLENGES = {
    "stay": Challenge(
        "Make something that stays",
        "Draw a pattern that never changes.",
        _as_drawn("still life", "It should not change at all."),
    ),
    "blink": Challenge(
        "Make something that blinks",
        "Draw a pattern that changes, and comes back to how it was.",
        _as_drawn("oscillator", "It should change, and come back to what you drew."),
    ),
    "six": Challenge("Six that stay", "Find a still life of exactly 6 cells.", _six),
    "vanish": Challenge(
        "A slow goodbye", "Draw a pattern that dies out completely, but not before generation 5.", _vanish
    ),
    "traffic-light": Challenge(
        "A traffic light", "From at most 5 cells, end with exactly four blinkers.", _traffic_light
    ),
    "travel": Challenge(
        "Make something that travels",
        "Draw a pattern that comes back in the same shape, somewhere else.",
        _as_drawn("spaceship", "What you drew should come back whole, somewhere else."),
    ),
    "stop": Challenge(
        "Stop this glider",
        "Put something in its way, at least 4 cells from it, so that nothing flies off.",
        _stop,
        GLIDER,
    ),
    "outlive": Challenge(
        "Outlive 100 generations",
        "From at most 6 cells, still be changing after generation 100. Repeating does not count.",
        _outlive,
    ),
}


def challenge_named(name: str) -> Challenge:
    if name not in CHALLENGES:
        raise PatternError(f"There is no challenge called {quoted(name)}.")
    return CHALLENGES[name]


def challenge_scene(name: str) -> Scene:
    """The board on which a try at the challenge begins."""
    title, goal, _, cells = challenge_named(name)
    view = Rect(-3, -1, 22, 13) if cells else Rect(0, 0, 16, 9)
    return Scene(id=f"challenge/{name}", name=title, text=goal, cells=cells, view=view, speed=5)


def drawing_on(board: Board) -> Shape:
    if board.rule != LIFE:
        raise PatternError(f"Challenges are played under Life's rule, B3/S23, but this board has {board.rule}.")
    if not board.population:
        raise PatternError("The board is empty. Draw something first.")
    if board.population > MOST_CELLS:
        raise PatternError(f"A try may have at most {MOST_CELLS} cells, and this has {board.population:,}.")
    return frozenset(map(tuple, board.cells().tolist()))


def judging(challenge: Challenge, cells: Shape, quota: Quota) -> Work[tuple[bool, str]]:
    """Whether the cells solve the challenge, and a sentence or two on why."""
    board = Board(new_engine("infinite", None, quota))
    board.paint(list(cells))
    ending, remains = (yield from SettleDetector(board.engine, LIFE).searching(MOST_GENERATIONS)), Counter[str]()
    if ending:
        yield from advancing(board.engine, LIFE, ending.generation)
        remains.update(found.name for found in (yield from counting(board.engine, LIFE, guide())))
    attempt = Attempt(cells, ending, remains)
    fault = challenge.fault(attempt)
    return fault is None, f"{attempt.outcome} {fault or ''}".strip()
