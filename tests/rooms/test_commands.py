"""What holds for every command, including those that are added later."""

import pytest

from lifeboard.learn.lessons.files import read_lesson
from lifeboard.rooms.commands.base import COMMANDS, BoardCommand, Command, GameCommand, RosterCommand, command
from lifeboard.rooms.commands.lessons import SwapDrafts
from lifeboard.rooms.commands.naming import Introduce, RemoveDevice
from tests.support.fake_classroom import OWNER, FakeClassroom
from tests.support.lessons import LESSON, PREDICT
from tests.support.states import SAND
from tests.support.wire import decoded

SELECTION = {"x": "0", "y": "0", "width": "2", "height": "2"}
FIELDS = {
    "speed": {"speed": 5},
    "goto": {"generation": "3"},
    "playuntil": {"generation": "5"},
    "paint": {"x": "0", "y": "0", "cells": [[0, 0]], "alive": True},
    "fill": {"selection": SELECTION, "density": 1},
    "advance": {"selection": SELECTION},
    "move": {"selection": SELECTION, "x": "1", "y": "1"},
    "random": {"density": 0.5},
    "rule": {"rule": "Seeds"},
    "addtable": {"text": SAND},
    "reshape": {"edges": "wrap"},
    "annotate": {"new": {"points": [["0", "0"]], "text": "Look"}},
    "describe": {"part": "name", "text": "Mine"},
    "takeback": {"guest": 1},
    "watch": {"view": {"x": "0", "y": "0", "width": 9, "height": 9}, "explain": True},
    "fitscreen": {"size": [9, 9], "free": [0, 0, 9, 9]},
    "lead": {"placement": 0, "view": None},
    "arrange": {"own_boards": True},
    "pen": {"guest": 1},
    "show": {"guest": None},
    "appoint": {"guest": 1, "standing": "guest"},
    "gotostep": {"run_id": "run", "step": 0},
    "setpace": {"run_id": "run", "own_pace": False},
    "reveal": {"run_id": "run", "step": PREDICT},
    "endlesson": {"run_id": "run"},
    "rename": {"guest": 1, "name": "Ann"},
    "samestudent": {"guest": 2, "earlier": 1},
    "swapteam": {"guest": 1},
}
NAMES = [kind.__struct_config__.tag for kind in COMMANDS if kind not in (Introduce, RemoveDevice, SwapDrafts)]
"""Those that are left out are refused unless the room has been through something first."""


@pytest.mark.parametrize("base", [Command, RosterCommand, BoardCommand, GameCommand])
def test_a_command_with_no_handler_cannot_be_declared(base):
    class Forgotten(base):
        pass

    with pytest.raises(TypeError, match="Forgotten has no"):
        command("edit")(Forgotten)
    assert Forgotten not in COMMANDS


@pytest.mark.parametrize("name", NAMES)
def test_whatever_a_command_changes_is_sent_to_the_other_pages_under_a_new_revision(name):
    room = FakeClassroom(guests_draw=True)
    for kind in "step", "step", "clear", "undo":
        room.ask(OWNER, kind)
    room.ask("ann", "paint", **FIELDS["paint"] | {"x": "2"} | {"alive": name != "redo"})
    if "run_id" in FIELDS.get(name, {}):
        room.start_lesson(read_lesson(LESSON.encode()), step=PREDICT)
    before = decoded(room.page_of["bob"].frames[-1])
    reply = room.take(OWNER, {"type": name, "id": 1, **FIELDS.get(name, {})})
    room.wait(0.06)
    assert not reply.error
    if reply.revision and name != "watch":
        assert decoded(room.page_of["bob"].frames[-1])["revision"] >= reply.revision > before["revision"]


def test_while_a_prediction_is_open_only_commands_that_cannot_give_it_away_are_done():
    done = set()
    for name in [kind.__struct_config__.tag for kind in COMMANDS if issubclass(kind, BoardCommand)]:
        room = FakeClassroom()
        room.start_lesson(read_lesson(LESSON.encode()), step=PREDICT)
        if (refusal := room.ask(OWNER, name, **FIELDS.get(name, {}))) is None:
            done.add(name)
        else:
            assert "until the prediction has been revealed" in refusal
        assert "fates" not in decoded(room.page_of[OWNER].frames[-1])
    assert done == {"pause", "speed", "watch", "fitscreen"}
