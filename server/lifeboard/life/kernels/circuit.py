"""Any rule of two states as logic on whole words, for those that `adders` cannot express.

The rule's table is made into a binary decision diagram: a list of gates, each of which lets one cell of the block
choose between two earlier values. Equal gates are shared, which leaves at most 141. LLVM turns that list into a small
function, in some hundredths of a second. The kernels are compiled once for all rules, and call it for
CIRCUIT_WORDS words at a time.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import numpy as np
from llvmlite import binding, ir
from numba import types
from numba.core.codegen import get_host_cpu_features
from numba.core.compiler_lock import global_compiler_lock
from numpy.typing import NDArray

from lifeboard.life.kernels.jit import Word, instruction, piece
from lifeboard.life.kernels.vectors import WORD, address, load, store
from lifeboard.life.memory import aligned_words
from lifeboard.life.rules.blocks import BIT_AT, BLOCKS
from lifeboard.life.rules.two_state import TwoStateRule

CIRCUIT_WORDS = 32
RELATIVE_COST = 5
"""About how many times as long a generation takes as under a B/S rule."""
CELLS = len(BIT_AT)
FIRST_GATE = 2
"""A gate chooses among values, which are numbered: all dead, all alive, and then one for each gate."""
ORDERS = (
    (0, 1, 2, 3, 4, 5, 6, 7, 8),
    (0, 2, 6, 8, 1, 3, 5, 7, 4),
    (1, 3, 5, 7, 0, 2, 6, 8, 4),
    (0, 1, 2, 5, 8, 7, 6, 3, 4),
)
"""The number of gates depends on the order in which the cells are asked, so each of these is tried."""
FUNCTION = ir.FunctionType(ir.VoidType(), [WORD.as_pointer()])

Gate = tuple[int, int, int]
"""The cell that chooses, and the values that it chooses when dead and when alive."""
Circuit = tuple[int, NDArray[np.uint64]]
"""The function's address, and room for its argument: a vector for each cell in reading order, and then the result."""
CIRCUIT = "Tuple((i8, u8[::1]))"
BlockRow = tuple[Word, Word, Word]
"""Three cells of a block, from west to east."""


@contextmanager
def circuit_of(rule: TwoStateRule) -> Iterator[Circuit]:
    """The machine code may be freed once the `with` statement ends. One thread at a time may use the circuit."""
    code = _compiled(rule)
    yield code.get_function_address("fate"), aligned_words((CELLS + 1) * CIRCUIT_WORDS)


@lru_cache(maxsize=64)
def _compiled(rule: TwoStateRule) -> Any:
    gates, features = min((_diagram(rule, order) for order in ORDERS), key=len), get_host_cpu_features()
    lanes = 8 if "+avx512f" in features else 4 if "+avx2" in features else 2
    with global_compiler_lock:
        target = binding.Target.from_triple(binding.get_process_triple())
        machine = target.create_target_machine(binding.get_host_cpu_name(), features, jit=True)
        code = binding.create_mcjit_compiler(binding.parse_assembly(str(_module(gates, lanes))), machine)
        code.finalize_object()
    return code


def _diagram(rule: TwoStateRule, order: tuple[int, ...]) -> list[Gate]:
    """Each round decides one cell, and halves the blocks that are left. The last gate gives the fate."""
    gates: dict[Gate, int] = {}
    values, bits = dict(zip(BLOCKS, rule.table, strict=True)), list(BIT_AT.values())

    def gate(cell: int, if_dead: int, if_alive: int) -> int:
        return if_dead if if_dead == if_alive else gates.setdefault((cell, if_dead, if_alive), FIRST_GATE + len(gates))

    for cell in order:
        bit = bits[cell]
        values = {block: gate(cell, value, values[block | bit]) for block, value in values.items() if not block & bit}
    return list(gates)


def _module(gates: list[Gate], lanes: int) -> Any:
    """A loop that takes one of the processor's vectors at a time through all the gates."""
    function, vector = ir.Function(ir.Module(), FUNCTION, "fate"), ir.VectorType(WORD, lanes)
    start, loop, end = (function.append_basic_block() for _ in range(3))
    builder = ir.IRBuilder(start)
    builder.branch(loop)
    builder.position_at_end(loop)
    at = builder.phi(WORD)

    def place(cell: int) -> Any:
        return builder.bitcast(
            builder.gep(function.args[0], [builder.add(at, WORD(cell * CIRCUIT_WORDS))]), vector.as_pointer()
        )

    cells = [builder.load(place(cell), align=8 * lanes, typ=vector) for cell in range(CELLS)]
    values = {0: vector([0] * lanes), 1: vector([-1] * lanes)}

    def value(number: int) -> Any:
        """Going depth first keeps few values in registers at once."""
        if number not in values:
            cell, if_dead, if_alive = gates[number - FIRST_GATE]
            from_dead = builder.and_(value(if_dead), builder.not_(cells[cell]))
            values[number] = builder.or_(from_dead, builder.and_(value(if_alive), cells[cell]))
        return values[number]

    builder.store(value(FIRST_GATE + len(gates) - 1), place(CELLS), align=8 * lanes)
    following = builder.add(at, WORD(lanes))
    at.add_incoming(WORD(0), start)
    at.add_incoming(following, loop)
    builder.cbranch(builder.icmp_unsigned("<", following, WORD(CIRCUIT_WORDS)), loop, end)
    ir.IRBuilder(end).ret_void()
    return function.module


@instruction
def call(_context: Any, array: Any, index: Any, function: Any) -> Any:
    """Call the function at this address, with a pointer to `array[index]`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.call(
            builder.inttoptr(args[2], FUNCTION.as_pointer()), [address(context, builder, signature, args, WORD)]
        )

    return types.void(array, types.int64, types.int64), emit


@piece
def set_line(circuit: Circuit, row: int, line: BlockRow) -> None:
    """Store one row of the block. Call this as soon as the row is known, or the processor runs out of registers."""
    store(circuit[1], 3 * row * CIRCUIT_WORDS, line[0])
    store(circuit[1], (3 * row + 1) * CIRCUIT_WORDS, line[1])
    store(circuit[1], (3 * row + 2) * CIRCUIT_WORDS, line[2])


@piece
def fate_in_circuit(circuit: Circuit) -> Word:
    function, values = circuit
    call(values, 0, function)
    return load(values, CELLS * CIRCUIT_WORDS, CIRCUIT_WORDS)
