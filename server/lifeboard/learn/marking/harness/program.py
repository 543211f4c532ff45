"""A student's file, as the page's worker asks for it to be loaded and run.

Each program gets a fresh interpreter, so nothing here cleans up after one.
"""

import io
import json
import sys
import time
from typing import Any

from .failures import NoFunctionError, failure_of
from .finding import find_function
from .forms import Rows
from .loading import Loader
from .tracing import TraceIsFull, Tracer

MAX_PRINTED_CHARACTERS = 5000
MOST_NOTED, MAX_NAME_CHARACTERS = 5, 100


class Printed(io.TextIOBase):
    """Stands in for stdout and stderr, and keeps only the start of what is written."""

    text = ""

    def write(self, text: str) -> int:
        if len(self.text) <= MAX_PRINTED_CHARACTERS:
            self.text += text[: MAX_PRINTED_CHARACTERS + 1]
            if len(self.text) > MAX_PRINTED_CHARACTERS:
                self.text = f"{self.text[:MAX_PRINTED_CHARACTERS]}\n…"
        return len(text)


class Program:
    def __init__(self) -> None:
        self._source, self._loader = "", Loader({})
        self._printed_on_loading = ""
        self._printed = Printed()

    def answer(self, request: str) -> str:
        """Call a method of this or of `Caller`. The reply has its `value` or a `failure`, and what was `printed`."""
        method, argument = json.loads(request)
        self._printed = sys.stdout = sys.stderr = Printed()
        self._printed.text = self._printed_on_loading
        sys.stdin, time.sleep = io.StringIO(), lambda _: None
        try:
            reply = {"value": getattr(self if hasattr(self, method) else self._caller, method)(argument)}
        except BaseException as error:
            reply = {"failure": self._failure(error)}
        return json.dumps(reply | {"printed": self._printed.text})

    def load(self, program: dict[str, Any]) -> dict[str, Any]:
        """`program` has the `source`, its `helpers` by their modules' names, and the server's `brief`."""
        self._source, self._loader = program["source"], Loader(program["helpers"])
        module = self._loader.load(self._source)
        try:
            name, self._caller, others = find_function(module, program["brief"])
        except NoFunctionError as error:
            raise next((one.error for one in self._loader.skipped if one.is_definition), error) from None
        self._printed_on_loading = self._printed.text
        errors = list(dict.fromkeys(one.error for one in self._loader.skipped))
        sizes = self._caller.form.sizes
        size_names = sizes.heights + sizes.widths if sizes else []
        return {
            "function": name[:MAX_NAME_CHARACTERS],
            "others": [other[:MAX_NAME_CHARACTERS] for other in others[:MOST_NOTED]],
            "skipped": list(map(self._failure, errors[:MOST_NOTED])),
            "sizes": [size[:MAX_NAME_CHARACTERS] for size in size_names[:MOST_NOTED]],
        }

    def trace(self, start: Rows) -> dict[str, Any]:
        tracer, failure, is_whole = Tracer(start, self._caller.form), None, True
        sys.settrace(tracer.on_event)
        try:
            self._caller.function(tracer.board)
        except (TraceIsFull, KeyboardInterrupt):
            is_whole = False
        except BaseException as error:
            failure = self._failure(error)
            del tracer.steps[tracer.raised_at + 1 :]
        finally:
            sys.settrace(None)
        return {"steps": tracer.steps, "failure": failure, "is_whole": is_whole}

    def _failure(self, error: BaseException) -> dict[str, Any]:
        return failure_of(self._loader.origin_of(error), source=self._source)
