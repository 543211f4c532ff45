"""Finding the function to mark. Each one that could take a board is tried, and the one most like Life is taken."""

import inspect
import io
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout, suppress
from functools import wraps
from types import MethodType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple

from .calling import Caller
from .failures import NoFunctionError
from .forms import NEAR_CORNER, Array, CellSet, Lists, Sizes, cells_of
from .stopping import Allowance

Brief = dict[str, Any]
"""The fields of `Brief` in marking/messages.py."""

TRY_SECONDS, TRY_LINES = 1, 50_000
LEAST_LIKENESS = 0.6
MOST_LISTED = 12
EXERCISES_NAME = re.compile(r"game_?of_?life$", re.IGNORECASE)
STEPS_NAME = re.compile(r"life|step|tick|next|generation|update|evolve|advance|iterat|solve", re.IGNORECASE)
HEIGHTS_NAME = re.compile(r"(\w*_|n|num|grid|board)?(rows|height|h)|row_?count", re.IGNORECASE)
WIDTHS_NAME = re.compile(r"(\w*_|n|num|grid|board)?(cols|columns|width|w)|col(umn)?_?count", re.IGNORECASE)


class Trial(NamedTuple):
    """How a function did on the brief's boards."""

    caller: Caller
    likeness: float
    """1 if every cell is right. Copying the board, clearing it and filling it each get a half."""
    writes: bool
    gives_board: bool
    """Whether it wrote or returned a board that differs from the one that it was given."""
    error: BaseException | None

    @property
    def refuses_board(self) -> bool:
        return isinstance(self.error, TypeError | AttributeError | ValueError)


class Found(NamedTuple):
    name: str
    caller: Caller
    others: list[str]
    """The other functions that could have been meant."""


def find_function(module: ModuleType, brief: Brief) -> Found:
    names, trials = dict(vars(module)), {}
    for name, function in _candidates(module):
        trials[name] = best_trial(function, brief, "numpy" in sys.modules, vars(module))
        vars(module).update(names)  # A function that was not meant for a board may have spoilt a global.

    def calls_another(name: str) -> bool:
        code = getattr(inspect.unwrap(trials[name].caller.function), "__code__", None)
        return bool(code and any(other.rpartition(".")[2] in code.co_names for other in trials))

    def is_exercises(name: str) -> bool:
        """The exercise's own name wins, unless that function is an outline that does nothing and calls no other."""
        trial = trials[name]
        return bool(EXERCISES_NAME.search(name) and (trial.gives_board or trial.error or calls_another(name)))

    def rank(name: str) -> tuple[float, ...]:
        trial, has_steps_name = trials[name], bool(STEPS_NAME.search(name.rpartition(".")[2]))
        likeness = trial.likeness if trial.likeness >= LEAST_LIKENESS else 0
        is_active = trial.gives_board or bool(trial.error and not trial.refuses_board)
        suits_task = bool(likeness) and trial.writes == brief["in_place"]
        return is_exercises(name), likeness, suits_task, is_active and has_steps_name, has_steps_name, is_active

    if not (likely := [name for name in trials if any(rank(name))]):
        raise NoFunctionError(*list(_signatures(module))[:MOST_LISTED])
    best = max(reversed(likely), key=lambda name: (rank(name), not (trials[name].error and calls_another(name))))
    others = [name for name in likely if name != best and (rank(name)[1] or EXERCISES_NAME.search(name))]
    return Found(best, trials[best].caller, others)


def best_trial(function: Callable[[Any], object], brief: Brief, has_numpy: bool, namespace: dict[str, Any]) -> Trial:
    """Any sizes among its globals, `namespace`, are set for each board if it does better with that."""
    trial = _in_best_form(function, brief, has_numpy, None)
    if (trial.error or trial.likeness < 1) and (sizes := _sizes_in(namespace)):
        usual = {name: namespace[name] for name in sizes.heights + sizes.widths}
        if (sized := _in_best_form(function, brief, has_numpy, sizes)).likeness > max(trial.likeness, LEAST_LIKENESS):
            trial = sized
        namespace.update(usual)
    return trial


def _in_best_form(function: Callable[[Any], object], brief: Brief, has_numpy: bool, sizes: Sizes | None) -> Trial:
    """It gets an array if it does better with one, and either refuses lists or comes from a file that uses NumPy."""
    if brief["takes_set"]:
        return _trial(Caller(function, CellSet(NEAR_CORNER)), brief)
    trials = [_trial(Caller(function, Lists(sizes)), brief)]
    values = getattr(inspect.unwrap(function), "__globals__", {}).values()
    if has_numpy and (trials[0].error or any(value is sys.modules["numpy"] for value in values)):
        trials.append(_trial(Caller(function, Array(sizes)), brief))
    return max(trials, key=lambda trial: (trial.likeness, not trial.refuses_board))


def _sizes_in(namespace: dict[str, Any]) -> Sizes | None:
    numbers = [name for name, value in namespace.items() if type(value) is int]
    heights, widths = (list(filter(pattern.fullmatch, numbers)) for pattern in (HEIGHTS_NAME, WIDTHS_NAME))
    return Sizes(namespace, heights, widths) if heights and widths else None


def _trial(caller: Caller, brief: Brief) -> Trial:
    hits: dict[tuple[int, int], list[bool]] = defaultdict(list)
    writes = gives_board = False
    error = None
    for before, expected in brief["boards"]:
        try:
            with redirect_stdout(io.StringIO()), Allowance(TRY_SECONDS, TRY_LINES):
                result = caller.call(before)
        except KeyboardInterrupt:
            raise
        except BaseException as raised:
            error, result = raised, {"written": before, "returned": None}
        got = result["returned"] or result["written"] or []
        writes, gives_board = writes or result["written"] != before, gives_board or got != before
        for y, row in enumerate(before):
            for x, cell in enumerate(row):
                hits[cell, expected[y][x]].append(y < len(got) and got[y][x : x + 1] == [expected[y][x]])
    shares = [sum(some) / len(some) for some in hits.values()]
    return Trial(caller, sum(shares) / max(len(shares), 1), writes, gives_board, error)


def _own(module: ModuleType, owner: Any) -> dict[str, Any]:
    """The functions and classes of a module or a class that were defined in the student's file."""
    members = vars(owner) if owner is module else {name: getattr(owner, name, None) for name in dir(owner)}
    return {
        name: value
        for name, value in members.items()
        if callable(value) and getattr(value, "__module__", None) == module.__name__ and name != "__class__"
    }


def _candidates(module: ModuleType) -> Iterator[tuple[str, Callable[[Any], object]]]:
    own = _own(module, module)
    stand_in = SimpleNamespace()
    """It is `self` for the methods that were saved without their class."""
    for name, value in own.items():
        if inspect.isclass(value):
            yield from _methods(module, name, value)
            continue
        if inspect.isfunction(value) and value.__code__.co_varnames[:1] == ("self",):
            value = MethodType(value, stand_in)
        setattr(stand_in, name, value)
    yield from ((name, function) for name, function in vars(stand_in).copy().items() if _takes(function, 1))


def _methods(module: ModuleType, class_name: str, cls: Any) -> Iterator[tuple[str, Callable[[Any], object]]]:
    instance = None
    for make in cls, lambda: cls.__new__(cls):
        with suppress(BaseException), redirect_stdout(io.StringIO()), Allowance(TRY_SECONDS, TRY_LINES):
            instance = make()
            break
    for name, member in _own(module, cls).items():
        title, is_function = f"{class_name}.{name}", inspect.isfunction(inspect.getattr_static(cls, name, None))
        if inspect.isclass(member):
            yield from _methods(module, title, member) if member.__qualname__ == title else ()
        elif name.startswith("__") and name != "__call__":
            continue
        elif _takes(method := MethodType(member, instance) if is_function and instance is not None else member, 1):
            yield title, method
        elif is_function and _takes(member, 1) and member.__code__.co_varnames[0] != "self":
            yield title, member
        elif _takes(method, 0) and _takes(cls, 1):
            yield title, _on_new_object(cls, member)


def _on_new_object(cls: Any, method: Callable[[Any], object]) -> Callable[[Any], object]:
    """For a class that is made from a board, and has a method that moves it on."""

    @wraps(method)
    def step(board: Any) -> object:
        instance, start = cls(board), cells_of(board)
        homes = [
            name for name, value in vars(instance).items() if value is board or (start and cells_of(value) == start)
        ]
        returned = method(instance)
        holder = returned if isinstance(returned, cls) else instance
        return (
            getattr(holder, homes[0]) if homes and not (isinstance(returned, set) or cells_of(returned)) else returned
        )

    return step


def _takes(function: Any, count: int) -> bool:
    try:
        inspect.signature(function).bind(*[None] * count)
    except (TypeError, ValueError):
        return False
    return True


def _signatures(module: ModuleType) -> Iterator[str]:
    for name, value in _own(module, module).items():
        members = _own(module, value) if inspect.isclass(value) else {}
        for title, function in ({f"{name}.{key}": one for key, one in members.items()} or {name: value}).items():
            with suppress(TypeError, ValueError):
                yield f"{title}({', '.join(inspect.signature(function).parameters)})"
