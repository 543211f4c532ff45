"""Starting a lesson in a room, and handing in. Moving through it is done by commands."""

import time
from functools import partial

import msgspec
from flask import Blueprint, Response

from lifeboard.errors import NotAllowedError, PatternError
from lifeboard.learn.lessons.goals import drawing_on, judging
from lifeboard.learn.lessons.model import FORMAT, Lesson
from lifeboard.learn.lessons.prediction import step_to_predict
from lifeboard.learn.lessons.validation import check_lesson
from lifeboard.learn.marking.messages import MAX_RESULTS_BYTES, BatchResults
from lifeboard.learn.marking.task import task_of
from lifeboard.rooms.classroom.permissions import Seat
from lifeboard.rooms.commands.lessons import MAX_ANSWER_CHARACTERS, Marks, Words, answer_of
from lifeboard.rooms.live_board import LiveBoard
from lifeboard.rooms.protocol.fields import Id, Selection, ShortText
from lifeboard.rooms.protocol.lessons import Verdict
from lifeboard.rooms.teaching.run import Answer, Attempt, RunState
from lifeboard.rooms.teaching.views import prediction_cells
from lifeboard.web.routes.context import as_json, board_in, caller, json_body, seat_in, services
from lifeboard.web.routes.lessons.lookup import lesson_at
from lifeboard.web.routes.programs import verdict_on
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


class Question(msgspec.Struct, forbid_unknown_fields=True):
    selection: Selection | None = None


class Work(msgspec.Struct, forbid_unknown_fields=True):
    """Something for the step that the page has in view. A drawing is taken from the board."""

    run_id: ShortText
    step: Id
    cells: Marks = []
    text: Words = ""


class Program(Work):
    results: BatchResults = []


@running.post("/start")
def start(code: str) -> dict[str, str]:
    (room, seat), sent = seat_in(code, None), json_body(Start, 4096)
    solo, lesson = _solo(room, seat), lesson_at(sent.lesson)
    board_in(code, None).run(lambda: check_lesson(lesson))
    if is_trial := sent.as_student and seat.is_host:
        solo = caller().member
    state = RunState(time.time(), solo, step=sent.step, own_pace=sent.own_pace or bool(solo))
    room.save_class()  # An earlier run is looked for in the store.
    room.lessons.start(lesson, state, sent.resumes and not is_trial)
    if is_trial:
        room.roster.trying.add(caller().member)
    room.note_roster_change()
    room.save_class()
    return {}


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
    run, member = room.runs.at_seat(seat), room.roster.person_of(caller().member)
    return as_json(prediction_cells(run, seat, member, room.roster) if run else [])


@running.post("/answer")
def hand_in(code: str) -> dict[str, str]:
    """The attempt is on the disk before this answers."""
    (room, seat), sent = seat_in(code, None), json_body(Work, 8 * MAX_ANSWER_CHARACTERS)
    run, member = room.runs.changing(seat, sent.run_id, sent.step), room.roster.person_of(caller().member)
    run.hand_in(member, sent.step, answer_of(sent.cells, sent.text), time.time())
    room.note_own_change(member)
    room.save_class()
    return {}


@running.post("/judge")
def judge(code: str) -> Response:
    """It is the drawing that is judged, however far it has been played since."""
    sent, access = json_body(Work, 4096), board_in(code, "edit")
    room, now = access.room, time.time()
    run, member = room.runs.changing(access.seat, sent.run_id, sent.step), room.roster.person_of(caller().member)
    if (step := run.lesson.steps[sent.step]).kind != "make":
        raise PatternError("This step has no goal.")
    cells = access.read(lambda game: drawing_on(game.last_edit.board(), step))
    verdict = Verdict(*services().scheduler.analyse(judging(step, cells, access.quota), access.quota))
    run.add(Attempt(member, sent.step, now, Answer(tuple(sorted(cells))), verdict.solved, verdict.text))
    room.runs.unsaved.add(run)
    room.note_own_change(member)
    room.save_class()
    return as_json(verdict)


@running.post("/program")
def hand_in_program(code: str) -> dict[str, str]:
    """The results come from the student's browser, so a host may mark the program again in their own.

    A test takes some seconds, so it is taken even if the class has gone on to a later step since it began.
    """
    (room, seat), sent = seat_in(code, None), json_body(Program, MAX_RESULTS_BYTES)
    run, member = room.runs.changing(seat, sent.run_id), room.roster.person_of(caller().member)
    if sent.step > run.step_of(seat.board_owner) or run.lesson.steps[sent.step].kind != "code":
        raise PatternError("This step does not take a program.")
    is_right, verdict = verdict_on(code, sent.results, task_of(run.lesson.steps[sent.step]))
    run = room.runs.changing(seat, sent.run_id)  # It may have been saved, or ended, during the marking.
    run.add(Attempt(member, sent.step, time.time(), answer_of([], sent.text), is_right, verdict))
    room.note_own_change(member)
    room.save_class()
    return {}


@running.post("/start-over")
def start_over(code: str) -> Response:
    sent, access = json_body(Work, 4096), board_in(code, "edit")
    run = access.room.runs.changing(access.seat, sent.run_id, sent.step)
    return as_json(access.open(partial(initial_board, run.lesson.steps[sent.step])))


def _solo(room: RoomSession, seat: Seat) -> str | None:
    """Whose own a new run would be. A host's is the class's."""
    if seat.is_host:
        return None
    seat.check("edit")
    if seat.board_owner in room.roster.trying or room.runs.newest():
        raise NotAllowedError("That has to wait until this lesson has ended.")
    return seat.board_owner
