"""What a server loads or compiles in the background as it starts, so that no one has to wait for it later."""

import gc
import importlib
from functools import partial

import gevent

from lifeboard.web.runtime.scheduler import WorkScheduler

FOR_THE_FIRST_SCREEN = "life.grid.scan", "life.grid.step"
FOR_LIGHT_TURNS = *FOR_THE_FIRST_SCREEN, "life.plane.nodes", "life.plane.scan", "life.plane.step", "life.plane.collect"
OTHERS = "formats.parsing.rle_body", "formats.parsing.macrocell_body", "life.analysis.sparse"
PAUSE_SECONDS = 0.3
"""Only one kernel can be compiled at a time, and a board that needs one should not wait behind all of these."""


def warm_up(scheduler: WorkScheduler) -> None:
    scheduler.allows_light_turns = False
    gevent.spawn(_run, scheduler)


def _run(scheduler: WorkScheduler) -> None:
    for name in (*FOR_LIGHT_TURNS, *OTHERS):
        scheduler.jobs.run(partial(compile_module, name))
        scheduler.allows_light_turns |= name == FOR_LIGHT_TURNS[-1]
        gevent.sleep(PAUSE_SECONDS if name in FOR_THE_FIRST_SCREEN else PAUSE_SECONDS / 6)
    scheduler.jobs.run(partial(importlib.import_module, "limits"))
    gc.freeze()  # Full collections stop every room, and need not look at what has been imported.


def compile_module(name: str) -> None:
    from lifeboard.life.kernels.jit import compile_kernels

    compile_kernels(importlib.import_module(f"lifeboard.{name}"))
