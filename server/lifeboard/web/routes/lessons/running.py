"""Starting a lesson in a room. Moving through it is done by commands."""

import time
from functools import partial

import msgspec
from flask import Blueprint, Response

from lifeboard.errors import NotAllowedError
from lifeboard.learn.lessons.model import FORMAT, Lesson
from lifeboard.learn.lessons.prediction import step_to_predict
from lifeboard.learn.lessons.lesson import check_lesson
from lifeboard.rooms.classroom.permissions import Seat
from lifeboard.rooms.live_board import LiveBoard
from lifeboard.rooms.protocol.fields import Id, Selection, ShortText
from lifeboard.rooms.protocol.lessons import Started
from lifeboard.rooms.teaching.records import RunState
from lifeboard.rooms.classroom.views import prediction_cells
from lifeboard.web.routes.context import as_json, board_in, caller, json_body, seat_in
from lifeboard.web.routes.lessons.lookup import lesson_at
from lifeboard.web.sessions.room_session import RoomSession
from lifeboard.web.sessions.step_boards import initial_board

running = Blueprint("running", __name__, url_prefix="/api/rooms/<code>/lesson")


class Start(msgspec.Struct, forbid_unknown_fields=True):
    lesson: ShortText
    step: Id = 0
    own_pace: bool = False
    as_student: bool = False
    resumes: bool = False
    """Whether to go on with this room's last run of the same lesson, if there is one."""
    afresh: bool = False
    """Whether to begin again, with new results, though the class has this lesson open."""


class Question(msgspec.Struct, forbid_unknown_fields=True):
    selection: Selection | None = None


class Place(msgspec.Struct, forbid_unknown_fields=True):
    run_id: ShortText
    step: Id


@running.post("/start")
def start(code: str) -> Response:
    (room, seat), sent = seat_in(code, None), json_body(Start, 4096)
    solo, lesson = _solo(room, seat), lesson_at(sent.lesson)
    board_in(code, None).run(lambda: check_lesson(lesson))
    if is_trial := sent.as_student and seat.is_host:
        solo = room.roster.person_of(caller().member)
    room.class_name()  # The class remembers its name from here on.
    room.save_class()  # An earlier run is looked for in the store.
    is_new = solo or sent.resumes or sent.afresh
    started = Started(was_open=False) if is_new else room.lessons.go_on_if_open(sent.lesson, lesson)
    if not started.was_open:
        state = RunState(time.time(), solo, step=sent.step, own_pace=sent.own_pace or bool(solo), lesson_id=sent.lesson)
        room.lessons.start(lesson, state, sent.resumes and not is_trial)
    if is_trial and solo:
        room.roster.trying.add(solo)
    room.note_roster_change()
    room.save_class()
    return as_json(started)


@running.post("/predict")
def ask_for_prediction(code: str) -> dict[str, str]:
    """A lesson of one step, about the board as it is now."""
    access, sent = board_in(code, "edit"), json_body(Question, 4096)

    def lesson_about(live: LiveBoard) -> Lesson:
        step = step_to_predict(live.game.board, sent.selection.rect if sent.selection else None)
        live.game.stop()
        return Lesson(format=FORMAT, title="A prediction", steps=(step,))

    solo = _solo(access.room, access.seat)
    state = RunState(time.time(), solo, is_quick=True, own_pace=bool(solo))
    access.room.lessons.start(access.session.loop.update(lesson_about), state)
    access.session.autosaver.note_change()
    access.room.note_roster_change()
    access.room.save_class()
    return {}


@running.get("/prediction")
def prediction(code: str) -> Response:
    room, seat = seat_in(code, None)
    run, member = room.runs.at_seat(seat), room.worker_at(seat, caller().member)
    return as_json(prediction_cells(run, seat, member, room.roster) if run else [])


@running.post("/start-over")
def start_over(code: str) -> Response:
    sent, access = json_body(Place, 4096), board_in(code, "edit")
    run = access.room.runs.changing(access.seat, sent.run_id, sent.step)
    return as_json(access.open(partial(initial_board, run.lesson.steps[sent.step])))


def _solo(room: RoomSession, seat: Seat) -> str | None:
    """The guest who would run a new lesson alone, or None if a host starts it for the class."""
    if seat.is_host:
        return None
    seat.check("edit")
    if seat.board_owner in room.roster.trying or room.runs.newest():
        raise NotAllowedError("That has to wait until this lesson has ended.")
    return seat.board_owner
