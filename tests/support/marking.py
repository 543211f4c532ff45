"""Marks a program as the page does, but with the page's harness running in this Python."""

import json
import runpy
import sys
from unittest.mock import patch

import msgspec

from lifeboard.files import top_folder
from lifeboard.learn.marking.marker import mark
from lifeboard.learn.marking.messages import BatchResults
from lifeboard.learn.marking.task import Task

HARNESS = runpy.run_path(str(top_folder() / "static/programs/python/harness.py"))


class LoadedProgram:
    def __init__(self, source):
        self._program = HARNESS["Program"]()
        self._loading = self.ask("load", source)

    def ask(self, method, argument):
        with patch.multiple(sys, stdout=None, stderr=None, stdin=None):
            return self._ask(method, argument)

    def _ask(self, method, argument):
        return json.loads(self._program.answer(json.dumps([method, argument])))

    def run(self, batch):
        values, reply = [], self._loading
        with patch.multiple(sys, stdout=None, stderr=None, stdin=None):
            for board in batch.boards:
                if "failure" in reply:
                    break
                reply = self._ask("measure" if batch.measures else "call", board)
                values += [reply["value"]] if "value" in reply else []
        return {"values": values, "failure": reply.get("failure"), "has_loaded": "failure" not in self._loading}


def marked(source, task=None):
    """The marking, and the results that a page would send with the program."""
    program, results = LoadedProgram(source), []
    while (reply := mark(msgspec.convert(results, BatchResults), task or Task())).batch:
        results.append(program.run(reply.batch))
    return reply.marking, results
