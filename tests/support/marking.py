"""Marks a program as the page does, but with the page's harness running in this Python."""

import json
import sys
import time
from contextlib import contextmanager
from unittest.mock import patch

import msgspec

from lifeboard.learn.marking.boards import brief_of
from lifeboard.learn.marking.harness.program import Program
from lifeboard.learn.marking.marker import mark
from lifeboard.learn.marking.messages import BatchResults
from lifeboard.learn.marking.task import Task
from tests.support.english import english


@contextmanager
def restoring():
    """Undoes what the harness does to the Python that it runs in."""
    with (
        patch.multiple(sys, stdout=None, stderr=None, stdin=None, meta_path=list(sys.meta_path)),
        patch.object(time, "sleep", time.sleep),
    ):
        yield


class LoadedProgram:
    def __init__(self, source, task=None, helpers=None):
        self._program = Program()
        brief = msgspec.to_builtins(brief_of(task or Task()))
        self._loading = self.ask("load", {"source": source, "helpers": helpers or {}, "brief": brief})
        for name in helpers or {}:
            sys.modules.pop(name, None)

    def ask(self, method, argument):
        with restoring():
            return self._ask(method, argument)

    def _ask(self, method, argument):
        return json.loads(self._program.answer(json.dumps([method, argument])))

    def run(self, batch):
        values, reply = [], self._loading
        with restoring():
            for board in batch.boards:
                if "failure" in reply:
                    break
                reply = self._ask(batch.method, board)
                values += [reply["value"]] if "value" in reply else []
        loading = self._loading.get("value")
        return {"values": values, "failure": reply.get("failure"), "has_loaded": bool(loading), "loading": loading}


def marked(source, task=None, helpers=None):
    """The marking, and the results that a page would send with the program."""
    program, results = LoadedProgram(source, task, helpers), []
    while (reply := mark(msgspec.convert(results, BatchResults), task or Task())).batch:
        results.append(program.run(reply.batch))
    return english(reply.marking), results
