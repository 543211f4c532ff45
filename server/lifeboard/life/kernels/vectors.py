"""Vectors of 64-bit words for kernels, with the bitwise operators of a single word.

Numba vectorises loops only when it can prove that safe, and never across shuffled rows.
These become LLVM's own vector type, which it fits to whatever registers the processor has.
Keep their lengths powers of two: LLVM shuffles any other a word at a time.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable

from lifeboard.life.kernels.jit import instruction

WORD, INDEX = ir.IntType(64), ir.IntType(32)
HALVES = ir.VectorType(ir.IntType(32), 32)


class Vector(types.Type):  # type: ignore[misc]
    def __init__(self, lanes: int) -> None:
        self.lanes = lanes
        super().__init__(name=f"Vector({lanes})")


register_model(Vector)(
    lambda manager, vector: models.PrimitiveModel(manager, vector, ir.VectorType(WORD, vector.lanes))
)


def shuffled(builder: Any, first: Any, second: Any, order: list[int]) -> Any:
    """Lanes picked from two vectors laid end to end."""
    return builder.shuffle_vector(first, second, ir.Constant(ir.VectorType(INDEX, len(order)), order))


def _define_operator(operation: Callable[..., Any], name: str) -> None:
    """Between two vectors, or between a vector and an integer that stands for every lane."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        left, right = args
        if not isinstance(signature.args[1], Vector):
            word = context.cast(builder, right, signature.args[1], types.uint64)
            first = builder.insert_element(left, word, INDEX(0))
            right = shuffled(builder, first, first, [0] * left.type.count)
        return getattr(builder, name)(left, right)

    type_callable(operation)(lambda _context: lambda left, right: left if isinstance(left, Vector) else None)
    lower_builtin(operation, Vector, Vector)(emit)
    lower_builtin(operation, Vector, types.Integer)(emit)


_define_operator(operator.and_, "and_")
_define_operator(operator.or_, "or_")
_define_operator(operator.xor, "xor")
_define_operator(operator.add, "add")
_define_operator(operator.sub, "sub")
_define_operator(operator.mul, "mul")
_define_operator(operator.lshift, "shl")
_define_operator(operator.rshift, "lshr")
type_callable(operator.invert)(lambda _context: lambda value: value if isinstance(value, Vector) else None)
lower_builtin(operator.invert, Vector)(lambda _c, builder, _s, args: builder.not_(args[0]))


def address(context: Any, builder: Any, signature: Any, args: Any, pointee: Any) -> Any:
    """A pointer to `array[index]`, given as a call's first two arguments, in a contiguous array."""
    data = context.make_array(signature.args[0])(context, builder, args[0]).data
    return builder.bitcast(builder.gep(data, [args[1]]), pointee.as_pointer())


@instruction
def load(_context: Any, array: Any, index: Any, lanes: Any) -> Any:
    """`lanes` words, a constant number, from `array[index]` on."""
    if not isinstance(lanes, types.IntegerLiteral):
        return None

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector = ir.VectorType(WORD, lanes.literal_value)
        return builder.load(address(context, builder, signature, args, vector), align=8, typ=vector)

    return Vector(lanes.literal_value)(array, types.int64, lanes), emit


@instruction
def store(_context: Any, array: Any, index: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(args[2], address(context, builder, signature, args, args[2].type), align=8)

    return types.void(array, types.int64, vector), emit


@instruction
def window(_context: Any, first: Any, second: Any, start: Any, lanes: Any) -> Any:
    """`lanes` words from `start` on, both constants, of two vectors laid end to end."""
    if not isinstance(start, types.IntegerLiteral) or not isinstance(lanes, types.IntegerLiteral):
        return None
    order = list(range(start.literal_value, start.literal_value + lanes.literal_value))
    signature = Vector(len(order))(first, second, start, lanes)
    return signature, lambda _c, builder, _s, args: shuffled(builder, args[0], args[1], order)


@instruction
def load_halves(_context: Any, array: Any, index: Any) -> Any:
    """32 uint32 from `array[index]` on, each widened to a word."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        halves = builder.load(address(context, builder, signature, args, HALVES), align=4, typ=HALVES)
        return builder.zext(halves, ir.VectorType(WORD, HALVES.count))

    return Vector(HALVES.count)(array, types.int64), emit


@instruction
def store_halves(_context: Any, array: Any, index: Any, vector: Any) -> Any:
    """The low half of each of 32 words."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(builder.trunc(args[2], HALVES), address(context, builder, signature, args, HALVES), align=4)

    return types.void(array, types.int64, vector), emit


@instruction
def nonzero_halves(_context: Any, vector: Any) -> Any:
    """A mask of which of 32 words have a low half that is not 0."""

    def emit(_c: Any, builder: Any, _signature: Any, args: Any) -> Any:
        flags = builder.icmp_unsigned("!=", builder.trunc(args[0], HALVES), HALVES(None))
        return builder.zext(builder.bitcast(flags, ir.IntType(HALVES.count)), WORD)

    return types.uint64(vector), emit


@instruction
def prefetch(_context: Any, array: Any, index: Any) -> Any:
    """Start fetching `array[index]` into the cache, without waiting for it."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pointer = address(context, builder, signature, args, ir.IntType(8))
        kind = ir.FunctionType(ir.VoidType(), [pointer.type, INDEX, INDEX, INDEX])
        function = builder.module.declare_intrinsic("llvm.prefetch", [pointer.type], kind)
        builder.call(function, [pointer, INDEX(0), INDEX(3), INDEX(1)])  # To read, to keep, as data.

    return types.void(array, types.int64), emit


def _reduction(name: str) -> Callable[..., Any]:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        vector = args[0]
        while (half := vector.type.count // 2) > 0:
            low, high = (shuffled(builder, vector, vector, list(range(at, at + half))) for at in (0, half))
            vector = getattr(builder, name)(low, high)
        return builder.extract_element(vector, INDEX(0))

    return instruction(lambda _context, vector: (types.uint64(vector), emit))


sum_of_lanes, union_of_lanes = _reduction("add"), _reduction("or_")
