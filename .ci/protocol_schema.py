"""Prints the JSON Schema of everything that the server and its page say to each other. `npm run types` reads it."""

import inspect
import sys

import msgspec

from lifeboard.learn.lessons.kinds import AnyStep, AnyStepView
from lifeboard.learn.lessons.prediction import CellResult
from lifeboard.learn.marking import messages as marking
from lifeboard.learn.trace_in_place import Trace
from lifeboard.rooms.commands.base import COMMANDS
from lifeboard.rooms.protocol import experiments, hand_ins, lesson_writing, lessons, messages, responses
from lifeboard.takeaway import contents

modules = contents, experiments, hand_ins, lesson_writing, lessons, marking, messages, responses
classes = [kind for module in modules for _, kind in inspect.getmembers(module, inspect.isclass)]
structs = [
    kind for kind in classes if issubclass(kind, msgspec.Struct) and kind not in (msgspec.Struct, messages.Event)
]
references, definitions = msgspec.json.schema_components([*COMMANDS, *structs, CellResult, Trace, AnyStep, AnyStepView])
definitions |= {
    name: {"title": name, "anyOf": one["anyOf"]}
    for name, one in zip(["Step", "StepView"], references[-2:], strict=True)
}
definitions["Command"] = {"title": "Command", "anyOf": references[: len(COMMANDS)]}
sys.stdout.buffer.write(msgspec.json.encode({"type": "object", "$defs": definitions}))
