"""The one way in for a student's work: drafts, strokes that missed their board, and whatever is handed in.

A page sends each piece again until it is told that it is on the disk. Work that comes after its step has closed is
kept too, and marked as late.
"""

import time
from typing import Annotated

import msgspec
from flask import Blueprint, Response

from lifeboard.errors import NotAllowedError, PatternError
from lifeboard.learn.lessons.goals import drawing_on, judging
from lifeboard.learn.lessons.model import MAX_PROGRAM_CHARACTERS
from lifeboard.learn.lessons.prediction import MAX_SIDE
from lifeboard.learn.marking.messages import MAX_RESULTS_BYTES, BatchResults
from lifeboard.learn.marking.task import task_of
from lifeboard.life.rules.lookup import no_tables
from lifeboard.rooms.commands.base import Context
from lifeboard.rooms.commands.editing import Paint
from lifeboard.rooms.frames.scheduler import Viewer
from lifeboard.rooms.live_board import LiveBoard
from lifeboard.rooms.protocol.fields import Id, Offset, Serial, ShortText
from lifeboard.rooms.protocol.lessons import Receipt, Verdict
from lifeboard.rooms.teaching.marks import Mark
from lifeboard.rooms.teaching.records import Answer
from lifeboard.rooms.teaching.run import Run
from lifeboard.web.routes.context import as_json, caller, json_body, quota_of_caller, seat_in, services
from lifeboard.web.routes.programs import verdict_on
from lifeboard.web.sessions.room_session import RoomSession
from lifeboard.web.sessions.step_boards import BoardKey

PAUSED = "The host has paused everyone."

work = Blueprint("work", __name__, url_prefix="/api/rooms/<code>/lesson")

Words = Annotated[str, msgspec.Meta(max_length=MAX_PROGRAM_CHARACTERS)]


class StepWork(msgspec.Struct, forbid_unknown_fields=True):
    run_id: ShortText
    step: Id
    serial: Serial | None = None
    """With this, the work is taken once, however often it is sent."""
    cells: Annotated[list[tuple[Offset, Offset]], msgspec.Meta(max_length=MAX_SIDE**2)] = []
    """A prediction's marks, counted from the corner of its frame. A drawing is taken from its board."""
    text: Words = ""
    seen: Id = 0
    """The order of the draft that these were changed from."""
    stroke: Paint | None = None
    hands_in: bool = False
    results: BatchResults = []
    """What a program that is handed in did in the student's browser."""


@work.post("/work")
def take_work(code: str) -> Response:
    (room, seat), sent = seat_in(code, None), json_body(StepWork, MAX_RESULTS_BYTES)
    member = room.worker_at(seat, caller().member)
    run = room.lessons.run_of(member, sent.run_id, seat.is_host)
    if sent.step >= len(run.lesson.steps):
        raise PatternError(f"This lesson has only {len(run.lesson.steps)} steps.")
    receipt, is_paused = Receipt(is_saved=True), bool(seat.board_owner and not seat.rights)
    if sent.stroke:
        if is_paused and not run.is_closed(member, sent.step):
            raise NotAllowedError(PAUSED)
        receipt.is_saved = _draw(room, run, member, sent.step, sent.stroke)
    elif not (sent.serial and run.has_taken(member, *sent.serial)):
        receipt.refusal = _take(room, run, member, sent, is_paused)
        if sent.serial:
            run.note_taken(member, *sent.serial)
        room.note_work(run, member)
    receipt.is_saved &= not room.save_class()
    is_in = sent.hands_in and not (receipt.refusal or run.is_unsaved(member, sent.step))
    if is_in and run.lesson.steps[sent.step].kind == "make" and (attempts := run.attempts(member, sent.step)):
        mark = run.marks.of(attempts[-1])
        receipt.verdict = Verdict(bool(mark.is_right), mark.verdict)
    return as_json(receipt)


def _take(room: RoomSession, run: Run, member: str, sent: StepWork, is_paused: bool) -> str | None:
    """Keep the draft, and hand it in if that is asked for. Returns the reason if it could not be handed in."""
    step, mark = run.lesson.steps[sent.step], None
    if step.kind == "make":
        key = BoardKey.at(run, sent.step, None if member == room.shared.owner and not run.state.solo else member)
        # It is the drawing that is judged, however far it has been played since.
        cells = room.lessons.boards.read(key, lambda live: drawing_on(live.game.last_edit.board(), step))
        draft = run.keep_drawing(key.member or member, sent.step, Answer(tuple(sorted(cells))), is_late=False)
    else:
        answer = Answer(tuple(sorted(set(sent.cells))), sent.text)
        draft = run.keep_draft(member, sent.step, answer, sent.serial[0] if sent.serial else "", sent.seen)
    room.runs.unsaved.add(run)
    if not sent.hands_in:
        return None
    try:
        if is_paused:
            raise PatternError(PAUSED)
        if sent.step > run.state.step and not run.state.own_pace:
            raise PatternError("The class is at an earlier step.")
        if step.kind == "make":
            quota = quota_of_caller()
            mark = Mark(*services().scheduler.analyse(judging(step, cells, quota), quota))
        elif step.kind == "code":
            mark = Mark(*verdict_on(room.shared.code, sent.results, task_of(step)))
        run.hand_in(draft, time.time(), mark)
    except PatternError as error:
        return str(error)
    return None


def _draw(room: RoomSession, run: Run, member: str, step: int, stroke: Paint) -> bool:
    """Draw on whichever of the student's boards at this step the stroke was made on. Returns whether that is saved."""

    def draw(live: LiveBoard) -> bool:
        if is_its_board := live.game.presentation.placement == stroke.placement:
            stroke.apply(Context(live, Viewer(), time.perf_counter(), no_tables))
        return is_its_board

    standing = BoardKey.at(run, step, member)
    for device in dict.fromkeys([standing.member, *room.roster.devices_of(member)]):
        was_drawn, problem = room.lessons.boards.update(standing._replace(member=device), draw)
        if was_drawn:
            return not problem
    raise PatternError("A stroke was not drawn: its board had been replaced.")
