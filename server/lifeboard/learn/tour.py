"""The tour: scenes in order, each with what to say. `tour.toml` has them."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec

from lifeboard.formats.pattern import About, Pattern
from lifeboard.library.scenes import Scene, scenes
from lifeboard.life.geometry import Cells, Rect


class Stop(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    title: str
    text: str
    scene: str = ""
    """The id of a scene in the library. Without one, the stop shows its own `cells` and `view`."""
    cells: str = ""
    view: Rect | None = None
    without: Rect | None = None
    """A part of the scene to erase."""
    speed: float = 2
    plays: bool = False
    steps: int = 0
    """The generations that Next goes through before it leaves this stop."""
    overlay: Literal["counts", "fates"] | None = None

    @property
    def shown_scene(self) -> Scene:
        if self.scene:
            return scenes()[self.scene]
        return Scene(id="", name=self.title, text=self.text, cells=self.cells, view=self.view, speed=self.speed)

    def pattern(self) -> Pattern:
        pattern = replace(self.shown_scene.pattern(), about=About(self.title))
        if hole := self.without:
            cells: Cells = pattern.cells  # type: ignore[assignment]
            pattern.cells = cells[~((cells >= (hole.x, hole.y)) & (cells < (hole.right, hole.bottom))).all(axis=1)]
        return pattern


@cache
def stops() -> list[Stop]:
    return msgspec.toml.decode(Path(__file__).with_suffix(".toml").read_bytes(), type=dict[str, list[Stop]])["stop"]
