"""How Lifeboard asks Numba to compile, and the few machine instructions that it names.

Numba notices a change to a kernel's own file, but not to a piece from another file:
after editing a shared piece, delete the `__pycache__` folders.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from llvmlite import ir
from numba import config, njit, types
from numba.extending import intrinsic
from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])

Word = Any
"""Inside a kernel: a uint64, or a vector of them. Mixed with a signed integer it would become a float."""

# Casts for kernels, where they are machine integers and not NumPy's objects.
int64: Callable[[Any], int] = cast(Any, np.int64)
uint64: Callable[[Any], Word] = np.uint64


def _choose_cache() -> None:
    """Numba's own test of a read-only install's folder would take hours on Windows, where `tempfile` keeps retrying."""
    folder = Path(__file__).parent / "__pycache__"
    try:
        folder.mkdir(exist_ok=True)
        (folder / "writable").touch()
    except OSError:
        config.CACHE_DIR = config.CACHE_DIR or str(user_cache_path("Lifeboard", appauthor=False))


_choose_cache()


def kernel(signature: object) -> Callable[[Function], Function]:
    """Compile an entry point as its module is imported, so that importing is all the warm-up there is.

    A kernel releases the GIL. It allocates nothing, which spares it Numba's reference counting.
    """

    def compiled(function: Function) -> Function:
        options = {"nogil": True, "_nrt": False, "error_model": "numpy"}
        try:
            return cast(Function, njit(signature, cache=True, **options)(function))
        except (RuntimeError, OSError):  # There is nowhere to keep the machine code.
            return cast(Function, njit(signature, **options)(function))

    return compiled


def piece(function: Function) -> Function:
    """A named part of a kernel, inlined into it."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False, "error_model": "numpy"}
    return cast(Function, njit(forceinline=True, **options)(function))


def instruction(define: Callable[..., Any]) -> Callable[..., Any]:
    """A piece written as LLVM instructions: `define` takes types, and returns a signature and an emitter."""
    return cast(Callable[..., Any], intrinsic(define))


@instruction
def count_ones(_context: Any, word: Any) -> Any:
    return types.int64(types.uint64), lambda _c, builder, _s, args: builder.ctpop(args[0])


@instruction
def lowest_one(_context: Any, word: Any) -> Any:
    """The index of the lowest set bit; 64 if there is none."""
    return types.int64(types.uint64), lambda _c, builder, _s, args: builder.cttz(args[0], ir.IntType(1)(0))
