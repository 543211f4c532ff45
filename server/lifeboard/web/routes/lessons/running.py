"""Starting a lesson in a room. Moving through it is done by commands."""

import time
from collections import Counter
from functools import partial

import msgspec
from flask import Blueprint, Response

from lifeboard.errors import NotAllowedError
from lifeboard.learn.lessons.kinds.predict import PredictStep
from lifeboard.learn.lessons.lesson import Lesson
from lifeboard.learn.lessons.model import FORMAT
from lifeboard.message import say, say_in
from lifeboard.rooms.classroom.activities import Level
from lifeboard.rooms.classroom.seats import Seat
from lifeboard.rooms.live_board import LiveBoard
from lifeboard.rooms.protocol.fields import Id, Selection, ShortText
from lifeboard.rooms.protocol.lessons import Started
from lifeboard.rooms.teaching.records import QUICK_QUESTION, RunState
from lifeboard.web.routes.context import as_json, board_in, caller, json_body, language, seat_in
from lifeboard.web.routes.lessons.lookup import lesson_at
from lifeboard.web.sessions.board_pool import initial_board
from lifeboard.web.sessions.room_session import RoomSession

running = Blueprint("running", __name__, url_prefix="/api/rooms/<code>/lesson")


class Start(msgspec.Struct, forbid_unknown_fields=True):
    lesson: ShortText
    step: Id = 0
    own_pace: bool = False
    as_student: bool = False
    is_one_step: bool = False
    """Whether it only interrupts a lesson that is open. It adds to this room's last run of the same lesson."""
    afresh: bool = False
    """Whether to begin again, with new results, though the class has this lesson open."""
    resumes: bool = False
    """Whether to go on with the last run of this lesson, and its work, though that has ended."""


class Question(msgspec.Struct, forbid_unknown_fields=True):
    selection: Selection | None = None


class StepOfRun(msgspec.Struct, forbid_unknown_fields=True):
    run_id: ShortText
    step: Id


@running.post("/start")
def start(code: str) -> Response:
    (room, seat), sent = seat_in(code, None), json_body(Start, 4096)
    student, lesson = _student_alone(room, seat), lesson_at(sent.lesson).without_cover()
    board_in(code, None, uses_board=False).run(lesson.check)
    lesson.check_has_step(sent.step)
    if is_trial := sent.as_student and seat.is_host:
        student = room.roster.person_of(room.member_among(caller().ids))
    room.class_name()  # The class remembers its name from here on.
    if not (student or sent.is_one_step or sent.afresh) and (started := _go_back_to(room, sent, lesson)):
        return as_json(started)
    state = RunState(
        time.time(), student, sent.step, sent.own_pace or bool(student), lesson_id=sent.lesson, language=language().code
    )
    level = Level.STEP if sent.is_one_step and not is_trial else Level.LESSON
    _start(room, lesson, state, level, resumes=level == Level.STEP or (sent.resumes and not sent.afresh))
    return as_json(Started(was_open=False))


@running.post("/predict")
def ask_for_prediction(code: str) -> dict[str, str]:
    """A lesson of one step, about the board as it is now."""
    access, sent = board_in(code, "edit"), json_body(Question, 4096)

    def lesson_about(live: LiveBoard) -> Lesson:
        step = PredictStep.about(
            live.game.with_about_in(reader, live.game.board), sent.selection.rect if sent.selection else None
        )
        live.game.stop()
        return Lesson(format=FORMAT, title=str(say_in("lesson", "A prediction")), steps=(step,))

    student, reader = _student_alone(access.room, access.seat), language()
    lesson = access.session.loop.update(lesson_about)
    access.session.autosaver.note_change()
    _start(
        access.room,
        lesson,
        RunState(time.time(), student, own_pace=bool(student), lesson_id=QUICK_QUESTION),
        Level.QUESTION,
    )
    return {}


@running.get("/prediction")
def prediction(code: str) -> Response:
    """Each cell of a revealed prediction, with the caller's verdict for it, and for a host the class's votes."""
    _, seat = seat_in(code, None)
    if not (run := seat.run) or not isinstance(step := run.step(seat.board_owner), PredictStep):
        return as_json([])
    if not run.is_revealed(seat.board_owner, index := run.step_of(seat.board_owner)):
        return as_json([])
    own = run.counted(seat.board_owner or seat.worker, index)
    votes = Counter(cell for answer in (run.class_answers(index) if seat.is_host else []) for cell in answer.cells)
    return as_json(list(step.prediction.judged(own[0].answer.cells if own else None, votes)))


@running.post("/start-over")
def start_over(code: str) -> Response:
    sent, access = json_body(StepOfRun, 4096), board_in(code, "edit")
    run = access.seat.checked_run(sent.run_id, sent.step)
    return as_json(access.open(partial(initial_board, run.lesson.steps[sent.step])))


def _student_alone(room: RoomSession, seat: Seat) -> str | None:
    """The guest who would run a new lesson alone, or None if a host starts it for the class."""
    if seat.is_host:
        return None
    seat.check("edit")
    if seat.is_trial or room.activities.class_run:
        raise NotAllowedError(say("That has to wait until this lesson has ended."))
    return seat.board_owner


def _go_back_to(room: RoomSession, sent: Start, lesson: Lesson) -> Started | None:
    """If the class has this lesson open, end whatever has interrupted it, and go on at the pace that was chosen."""
    runs = [room.activities.runs[activity.run_id] for activity in room.activities.with_runs(None)]
    for at, run in enumerate(runs):
        if run.state.lesson_id == sent.lesson or run.lesson == lesson:
            with room.changing():
                for later in runs[at + 1 :]:
                    room.activities.end(later)
                if run.state.own_pace != sent.own_pace:
                    run.state.own_pace = sent.own_pace
                    room.activities.regroup()
            return Started(was_open=True, is_outdated=run.lesson != lesson)
    return None


def _start(room: RoomSession, lesson: Lesson, state: RunState, level: Level, resumes: bool = False) -> None:
    room.boards.wait_until_closed()
    room.save_class()  # Earlier runs are looked for in the store.
    run = (room.store.latest_of(lesson, state.student) if resumes else None) or room.store.new(lesson, state)
    with room.changing():
        run.state.step, run.state.own_pace = state.step, state.own_pace
        room.activities.start(run, level, time.time())
        if run.state.own_pace:
            run.state.first_step = state.step
            for member in list(run.progress):
                run.move(member, state.step)
    room.save_class()
