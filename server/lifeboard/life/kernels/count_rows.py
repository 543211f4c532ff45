"""Instructions on a row of 32 counts of 32 bits at once. A row's mask has bit n set for its count n.

A row is held as a `Vector` of 16 words, each with two counts. Rows can be added and subtracted as such, provided that
every count in the final result is from 0 to 2^32.
"""

from typing import Any

from llvmlite import ir
from numba import types

from lifeboard.life.kernels.byte_rows import BYTE_ROW, FLAGS, MASK, WORD, mask_of, repeated
from lifeboard.life.kernels.jit import instruction
from lifeboard.life.kernels.vectors import HALVES, Vector, address, shuffled

PAIRS = ir.VectorType(WORD, 16)


@instruction
def load_counts(_context: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(address(context, builder, signature, args, PAIRS), align=4, typ=PAIRS)

    return Vector(PAIRS.count)(array, types.int64), emit


@instruction
def store_counts(_context: Any, array: Any, index: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(args[2], address(context, builder, signature, args, PAIRS), align=4)

    return types.void(array, types.int64, row), emit


@instruction
def running_counts(_context: Any, mask: Any, start: Any) -> Any:
    """For each bit of the mask: `start`, plus the bits that are set up to and including that one."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        row = builder.zext(builder.bitcast(builder.trunc(args[0], MASK), FLAGS), BYTE_ROW)
        for step in 1, 2, 4, 8, 16:
            row = builder.add(row, shuffled(builder, BYTE_ROW(None), row, list(range(32 - step, 64 - step))))
        return builder.bitcast(builder.add(builder.zext(row, HALVES), repeated(builder, args[1], HALVES)), PAIRS)

    return Vector(PAIRS.count)(types.uint64, types.int64), emit


@instruction
def mask_between(_context: Any, row: Any, low: Any, high: Any) -> Any:
    """Which counts are from `low` to `high`, inclusive."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        above = builder.sub(builder.bitcast(args[0], HALVES), repeated(builder, args[1], HALVES))
        span = repeated(builder, builder.sub(args[2], args[1]), HALVES)
        return mask_of(builder, builder.icmp_unsigned("<=", above, span))

    return types.uint64(row, types.int64, types.int64), emit
