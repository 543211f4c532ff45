"""Loading a student's file one statement at a time, so that the script round a function cannot fail it."""

import __future__

import ast
import re
import sys
import textwrap
from collections.abc import Iterator
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, NamedTuple

from .failures import FILE_NAME
from .stopping import Allowance, Stopped

STATEMENT_SECONDS, STATEMENT_LINES = 3, 500_000
SHARE_AFTER_A_STOP = 20
"""Once one statement has been stopped, each later one is allowed this many times less."""
NOTEBOOK_CELL = re.compile(r"^(?=# %% Cell \d+$)", re.MULTILINE)
"""The page starts each cell of a notebook with such a line."""
# LeetCode imports these for every program, so code that is pasted from there may use them without importing them.
PRELUDE: dict[str, Any] = {}
exec(
    "import collections, copy, functools, itertools, math\n"
    "from typing import Dict, List, Optional, Set, Tuple\n"
    "from collections import Counter, defaultdict, deque\n"
    "from copy import deepcopy\n"
    "from itertools import product",
    PRELUDE,
)


class Skipped(NamedTuple):
    error: BaseException
    names: set[str]
    """The names that the statement would have set."""
    is_definition: bool


class Loader:
    """Loads a program. It is also a finder for Python's `import`, of the student's own helper modules."""

    def __init__(self, helpers: dict[str, str]) -> None:
        self._helpers = helpers
        self.skipped: list[Skipped] = []

    def load(self, source: str) -> ModuleType:
        if self._helpers:
            sys.meta_path.append(self)
        module = sys.modules["__program__"] = ModuleType("__program__")
        self._run(source, FILE_NAME, module)
        return module

    def origin_of(self, error: BaseException) -> BaseException:
        """For a name that is missing because its statement was skipped, the error that skipped it."""
        name = error.name if isinstance(error, NameError) else None
        return next((one.error for one in self.skipped if name in one.names), error)

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        is_package = any(other.startswith(f"{name}.") for other in self._helpers)
        return ModuleSpec(name, self, is_package=is_package) if is_package or name in self._helpers else None  # type: ignore[arg-type]

    def create_module(self, _: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        self._run(self._helpers.get(module.__name__, ""), f"./{module.__name__.replace('.', '/')}.py", module)

    def _run(self, source: str, file_name: str, module: ModuleType) -> None:
        vars(module).update(PRELUDE)
        for statement in self._statements(source, file_name):
            # An annotation may name a library that is not here, so none is evaluated.
            code = compile(ast.Module([statement], []), file_name, "exec", __future__.annotations.compiler_flag)
            share = SHARE_AFTER_A_STOP if any(isinstance(one.error, Stopped) for one in self.skipped) else 1
            try:
                with Allowance(STATEMENT_SECONDS / share, STATEMENT_LINES // share):
                    exec(code, vars(module))
            except BaseException as error:
                is_definition = isinstance(statement, ast.FunctionDef | ast.ClassDef)
                self.skipped.append(Skipped(self.origin_of(error), _names_set_by(statement), is_definition))

    def _statements(self, source: str, file_name: str) -> Iterator[ast.stmt]:
        """A notebook's cell that is not Python is skipped. In any other file, that is an error."""
        cells, lines_before = NOTEBOOK_CELL.split(source), 0
        for cell in cells:
            try:
                body = _parsed("\n" * lines_before + cell, file_name)
            except SyntaxError as error:
                if len(cells) == 1:
                    raise
                self.skipped.append(Skipped(error, set(re.findall(r"(?m)^def (\w+)", cell)), "def " in cell))
                body = []
            lines_before += cell.count("\n")
            for statement in body:
                if isinstance(statement, ast.ImportFrom) and statement.level and file_name == FILE_NAME:
                    statement.level = 0  # The program is in no package, so its helpers have no dot.
                if isinstance(statement, ast.Import | ast.ImportFrom) and not getattr(statement, "module", None):
                    yield from (ast.copy_location(ast.Import([name]), statement) for name in statement.names)
                else:
                    yield statement


def _parsed(source: str, file_name: str) -> list[ast.stmt]:
    """A method that was saved without its class may still be indented."""
    if re.match(r"(\s*#.*\n|\s*\n)*[ \t]+def ", source):
        source = textwrap.dedent(re.sub(r"(?m)^#.*", "", source))
    return ast.parse(source, file_name).body


def _names_set_by(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    nodes = list(ast.walk(statement))
    imported = {node.asname or node.name.partition(".")[0] for node in nodes if isinstance(node, ast.alias)}
    return imported | {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
