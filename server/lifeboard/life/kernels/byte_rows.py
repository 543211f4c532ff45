"""Instructions on a row of 32 bytes at once. A row's mask has bit n set for its byte n."""

from typing import Any

from llvmlite import ir
from numba import types

from lifeboard.life.kernels.jit import instruction
from lifeboard.life.kernels.vectors import address, shuffled

BYTE, MASK, WORD = ir.IntType(8), ir.IntType(32), ir.IntType(64)
BYTE_ROW, FLAGS = ir.VectorType(BYTE, 32), ir.VectorType(ir.IntType(1), 32)


def repeated(builder: Any, number: Any, row: Any = BYTE_ROW) -> Any:
    first = builder.insert_element(row(None), builder.trunc(number, row.element), MASK(0))
    return shuffled(builder, first, first, [0] * row.count)


def mask_of(builder: Any, flags: Any) -> Any:
    return builder.zext(builder.bitcast(flags, MASK), WORD)


@instruction
def mask_equal(_context: Any, array: Any, index: Any, value: Any) -> Any:
    """Which of the bytes from `array[index]` on have this value."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        row = builder.load(address(context, builder, signature, args, BYTE_ROW), align=1, typ=BYTE_ROW)
        return mask_of(builder, builder.icmp_unsigned("==", row, repeated(builder, args[2])))

    return types.uint64(array, types.int64, types.int64), emit


@instruction
def count_up(_context: Any, array: Any, index: Any, mask: Any, limit: Any) -> Any:
    """Add one to each byte in the mask, going round to 0 at the limit."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pointer = address(context, builder, signature, args, BYTE_ROW)
        chosen = builder.zext(builder.bitcast(builder.trunc(args[2], MASK), FLAGS), BYTE_ROW)
        row = builder.add(builder.load(pointer, align=1, typ=BYTE_ROW), chosen)
        is_past = builder.icmp_unsigned("==", row, repeated(builder, args[3]))
        builder.store(builder.select(is_past, BYTE_ROW(None), row), pointer, align=1)

    return types.void(array, types.int64, types.uint64, types.int64), emit
