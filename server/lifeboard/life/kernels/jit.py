"""How Lifeboard asks Numba to compile, and the few machine instructions that it names."""

from collections.abc import Callable
from functools import cached_property
from types import ModuleType
from typing import Any, TypeVar, cast

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.extending import intrinsic

from lifeboard.life.kernels.cache import use_cache

Function = TypeVar("Function", bound=Callable[..., Any])

Word = Any
"""Inside a kernel, a uint64 or a vector of them. Numba turns it into a float if it is mixed with a signed integer."""

# Casts for kernels, where they are machine integers and not NumPy's objects.
int64: Callable[[Any], int] = cast(Any, np.int64)
uint64: Callable[[Any], Word] = np.uint64


class Kernel:
    """An entry point, which is compiled or read from the cache when it is first called.

    It releases the GIL. It allocates nothing, so Numba's reference counting, which slows HashLife, is turned off.
    """

    def __init__(self, function: Callable[..., Any], signature: object) -> None:
        self._function, self._signature = function, signature

    def __call__(self, *arguments: Any) -> Any:
        return self.compiled(*arguments)

    @cached_property
    def compiled(self) -> Callable[..., Any]:
        dispatcher = njit(nogil=True, _nrt=False, error_model="numpy")(self._function)
        use_cache(dispatcher)
        dispatcher.compile(self._signature)
        dispatcher.disable_compile()
        return cast(Callable[..., Any], dispatcher)


def kernel(signature: object) -> Callable[[Function], Function]:
    def declared(function: Function) -> Function:
        return cast(Function, Kernel(function, signature))

    return declared


def compile_kernels(module: ModuleType) -> list[Callable[..., Any]]:
    """Compile the module's kernels, except those named "…_in_circuit" or "…_in_tree", which few boards need."""
    return [one.compiled for name, one in vars(module).items() if isinstance(one, Kernel) and "_in_" not in name]


def piece(function: Function) -> Function:
    """A named part of a kernel, inlined into it."""
    # Only kernels call a piece. Leaving out its wrappers for Python and C saves seconds of compiling.
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False, "error_model": "numpy"}
    dispatcher = njit(forceinline=True, **options)(function)
    for_types = dispatcher.get_call_template
    # Numba would compile the piece again for each constant that it is given, which LLVM folds in anyway.
    dispatcher.get_call_template = lambda args, keywords: for_types(tuple(map(types.unliteral, args)), keywords)
    return cast(Function, dispatcher)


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
