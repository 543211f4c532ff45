"""What Lifeboard needs of Numba and llvmlite beyond their stable interfaces.

Run these before raising a cap in pyproject.toml. Paths are within server/lifeboard/.
"""

import ctypes
import operator
from pathlib import Path

import numpy as np
import pytest
from llvmlite import binding, ir
from numba import config, njit, types
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.codegen import get_host_cpu_features
from numba.core.compiler_lock import global_compiler_lock
from numba.core.errors import NumbaError
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

WORD, INDEX = ir.IntType(64), ir.IntType(32)
PAIR = ir.VectorType(WORD, 2)


def first(words):
    return words[0]


def test_nrt_turns_off_reference_counting_and_allocation():
    """life/kernels/jit.py compiles everything with `_nrt=False`."""
    for counted in True, False:
        function = njit("uint64(uint64[::1])", _nrt=counted)(first)
        assert ("NRT_decref" in function.inspect_llvm(function.signatures[0])) == counted
    with pytest.raises(NumbaError, match="NRT"):
        njit("int64(int64)", _nrt=False)(lambda count: np.zeros(count).size)


@pytest.mark.parametrize(
    ("option", "sign", "adds_it"),
    [
        ("forceinline", "alwaysinline", True),
        ("no_cpython_wrapper", "cpython", False),
        ("no_cfunc_wrapper", "cfunc", False),
    ],
)
def test_an_option_for_inlined_functions_has_its_effect(option, sign, adds_it):
    """life/kernels/jit.py gives these to the pieces of kernels."""
    for value in True, False:
        function = njit("int64(int64)", _nrt=False, **{option: value})(lambda number: number + 1)
        assert (sign in function.inspect_llvm(function.signatures[0])) == (value == adds_it)


def test_the_cache_s_folder_can_be_set_after_import(tmp_path, monkeypatch):
    """life/kernels/cache.py moves the cache out of a read-only install."""
    monkeypatch.setattr(config, "CACHE_DIR", str(tmp_path))
    njit("uint64(uint64[::1])", cache=True)(first)
    assert list(tmp_path.rglob("*.nbc"))


def test_having_nowhere_to_cache_is_a_runtime_error():
    """life/kernels/cache.py then compiles without a cache."""
    with pytest.raises(RuntimeError, match="cannot cache"):
        FunctionCache(eval(compile("lambda: 1", "no such file", "eval")))


def test_a_dispatcher_can_be_given_a_cache_with_our_own_file_names_and_stamp(tmp_path, monkeypatch):
    """life/kernels/cache.py replaces `_cache` and its `_cache_file`, and wraps loading and saving."""
    monkeypatch.setattr(config, "CACHE_DIR", str(tmp_path))

    class Cache(FunctionCache):
        def load_overload(self, signature, context):
            calls.append("hit" if (found := super().load_overload(signature, context)) else "miss")
            return found

        def save_overload(self, signature, result):
            calls.append("save")
            super().save_overload(signature, result)

    def compiled(stamp):
        dispatcher = njit(first)
        cache = dispatcher._cache = Cache(dispatcher.py_func)
        cache._cache_file = IndexDataCacheFile(cache.cache_path, f"{cache._impl.filename_base}-ours", stamp)
        dispatcher.compile("uint64(uint64[::1])")
        return cache

    calls = []
    cache = [compiled(stamp) for stamp in ("old", "old", "new")][-1]
    assert calls == ["miss", "save", "hit", "miss", "save"]
    assert {path.suffix for path in Path(cache.cache_path).glob("*first*-ours.*")} == {".nbi", ".nbc"}
    assert "first" in cache._name
    cache.flush()
    assert cache.load_overload("uint64(uint64[::1])", njit(first).targetctx) is None


def test_a_call_s_types_can_be_changed_before_its_function_is_compiled():
    """life/kernels/jit.py wraps `get_call_template`, so that a piece is not compiled again for each constant."""
    double, seen = njit(lambda number: 2 * number), []
    for_types = double.get_call_template

    def without_constants(args, keywords):
        seen.extend(args)
        return for_types(tuple(map(types.unliteral, args)), keywords)

    double.get_call_template = without_constants
    assert njit(lambda: double(1) + double(2))() == 6
    assert types.literal(2) in seen
    assert double.signatures == [(types.int64,)]


def test_llvm_compiles_a_function_of_our_own_for_this_processor():
    """life/kernels/circuit.py does so under Numba's lock, with the features that Numba found."""
    function = ir.Function(ir.Module(), ir.FunctionType(WORD, [WORD]), "flipped")
    builder = ir.IRBuilder(function.append_basic_block())
    builder.ret(builder.not_(function.args[0]))
    features = get_host_cpu_features()
    assert all(feature[0] in "+-" for feature in features.split(",") if feature)
    njit("int64()")(lambda: 0)  # Numba sets LLVM up.
    with global_compiler_lock:
        target = binding.Target.from_triple(binding.get_process_triple())
        machine = target.create_target_machine(binding.get_host_cpu_name(), features, jit=True)
        code = binding.create_mcjit_compiler(binding.parse_assembly(str(function.module)), machine)
        code.finalize_object()
    assert ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64)(code.get_function_address("flipped"))(5) == -6


def test_bits_can_be_counted_by_llvm_s_instructions():
    """life/kernels/jit.py needs these two, and 64 as the lowest set bit of zero."""

    @intrinsic
    def count_ones(_context, word):
        return types.int64(types.uint64), lambda _c, builder, _s, args: builder.ctpop(args[0])

    @intrinsic
    def lowest_one(_context, word):
        return types.int64(types.uint64), lambda _c, builder, _s, args: builder.cttz(args[0], ir.IntType(1)(0))

    both = njit("(uint64,)")(lambda word: (count_ones(word), lowest_one(word)))
    assert [both(0b1011000), both(0)] == [(3, 3), (0, 64)]


def address(context, builder, signature, args, pointee):
    data = context.make_array(signature.args[0])(context, builder, args[0]).data
    return builder.bitcast(builder.gep(data, [args[1]]), pointee.as_pointer())


def test_an_llvm_vector_can_be_a_type_with_operators_and_be_loaded_and_stored():
    """life/kernels/vectors.py builds its vectors so."""

    class Pair(types.Type):
        pass

    pair = Pair("Pair")
    register_model(Pair)(lambda manager, kind: models.PrimitiveModel(manager, kind, PAIR))
    type_callable(operator.xor)(lambda _context: lambda left, right: left if left == pair else None)

    @lower_builtin(operator.xor, Pair, types.Integer)
    def xor_each(context, builder, signature, args):
        word = context.cast(builder, args[1], signature.args[1], types.uint64)
        lanes = builder.insert_element(args[0], word, INDEX(0))
        return builder.xor(args[0], builder.shuffle_vector(lanes, lanes, ir.Constant(ir.VectorType(INDEX, 2), [0, 0])))

    @intrinsic
    def load(_context, array, index):
        def emit(context, builder, signature, args):
            return builder.load(address(context, builder, signature, args, PAIR), align=8, typ=PAIR)

        return pair(array, types.int64), emit

    @intrinsic
    def store(_context, array, index, vector):
        def emit(context, builder, signature, args):
            builder.store(args[2], address(context, builder, signature, args, PAIR), align=8)

        return types.void(array, types.int64, vector), emit

    words = np.array([0, 1, 2, 0, 0], np.uint64)
    njit(_nrt=False)(lambda words: store(words, 3, load(words, 1) ^ 8))(words)
    assert words.tolist() == [0, 1, 2, 9, 10]


def test_an_intrinsic_that_declines_an_integer_is_offered_it_as_a_constant():
    """life/kernels/vectors.py takes a vector's length so."""

    @intrinsic
    def doubled(_context, number):
        if isinstance(number, types.IntegerLiteral):
            return types.int64(number), lambda *_: WORD(2 * number.literal_value)
        return None

    assert njit(lambda: doubled(21))() == 42


def test_llvm_s_prefetch_can_be_declared_by_name():
    """life/kernels/vectors.py calls it."""

    @intrinsic
    def prefetch(_context, array, index):
        def emit(context, builder, signature, args):
            pointer = address(context, builder, signature, args, ir.IntType(8))
            kind = ir.FunctionType(ir.VoidType(), [pointer.type, INDEX, INDEX, INDEX])
            function = builder.module.declare_intrinsic("llvm.prefetch", [pointer.type], kind)
            builder.call(function, [pointer, INDEX(0), INDEX(3), INDEX(1)])

        return types.void(array, types.int64), emit

    fetch = njit(_nrt=False)(lambda words: prefetch(words, 1))
    fetch(np.zeros(2, np.uint64))
    assert "call void @llvm.prefetch" in fetch.inspect_llvm(fetch.signatures[0])
