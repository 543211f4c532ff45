"""The one way in for a student's work: drafts, strokes that missed their board, and whatever is handed in.

A page sends each piece again until it is told that it is on the disk. Work that comes after its step has closed is
kept too, and marked as late.
"""

import time
from typing import Annotated

import msgspec
from flask import Blueprint, Response

from lifeboard.errors import NotAllowedError, RefusedError
from lifeboard.learn.lessons.kinds.base import Answer
from lifeboard.learn.lessons.model import MAX_PROGRAM_CHARACTERS
from lifeboard.learn.lessons.prediction import MAX_FRAME_SIDE
from lifeboard.learn.marking.messages import MAX_RESULTS_BYTES, BatchResults
from lifeboard.life.rules.lookup import no_tables
from lifeboard.message import Message, say
from lifeboard.rooms.classroom.seats import PAUSED, BoardKey, Seat
from lifeboard.rooms.commands.base import Context
from lifeboard.rooms.commands.editing import Paint
from lifeboard.rooms.frames.scheduler import Viewer
from lifeboard.rooms.live_board import LiveBoard
from lifeboard.rooms.protocol.fields import Id, Offset, Serial, ShortText
from lifeboard.rooms.protocol.lessons import Receipt, TryVerdict
from lifeboard.rooms.teaching.run import Run
from lifeboard.web.routes.context import as_json, json_body, language, quota_of_caller, seat_in, services
from lifeboard.web.sessions.room_session import RoomSession

work = Blueprint("work", __name__, url_prefix="/api/rooms/<code>/lesson")

ProgramText = Annotated[str, msgspec.Meta(max_length=MAX_PROGRAM_CHARACTERS)]


class StepWork(msgspec.Struct, forbid_unknown_fields=True):
    run_id: ShortText
    step: Id
    serial: Serial | None = None
    """With this, the work is taken once, however often it is sent."""
    cells: Annotated[list[tuple[Offset, Offset]], msgspec.Meta(max_length=MAX_FRAME_SIDE**2)] = []
    """A prediction's marks, counted from the corner of its frame. A drawing is taken from its board."""
    text: ProgramText = ""
    seen: Id = 0
    """The order of the draft that these were changed from."""
    stroke: Paint | None = None
    hands_in: bool = False
    results: BatchResults = []
    """What a program that is handed in did in the student's browser."""


@work.post("/work")
def take_work(code: str) -> Response:
    (room, seat), sent = seat_in(code, None), json_body(StepWork, MAX_RESULTS_BYTES)
    member, run = seat.worker, _run_for_work(room, seat, sent.run_id)
    run.lesson.check_has_step(sent.step)
    receipt = Receipt(is_saved=True)
    if sent.stroke:
        if seat.is_paused and not run.is_closed(member, sent.step):
            raise NotAllowedError(PAUSED)
        receipt.is_saved = _draw(room, run, member, sent.step, sent.stroke)
    elif not (sent.serial and run.has_taken(member, *sent.serial)):
        with room.changing(member):
            receipt.refusal = _take(room, run, seat, sent)
            if sent.serial:
                run.note_taken(member, *sent.serial)
    receipt.is_saved &= not room.save_class()
    is_in = sent.hands_in and not (receipt.refusal or run.is_unsaved(member, sent.step))
    if is_in and run.lesson.steps[sent.step].is_judged_at_once and (attempts := run.attempts(member, sent.step)):
        mark = run.marks.of(attempts[-1])
        receipt.verdict = TryVerdict(bool(mark.is_right), mark.reason or "")
    return as_json(receipt)


def _run_for_work(room: RoomSession, seat: Seat, run_id: str) -> Run:
    """A run that this seat may send work to, though it may have ended."""
    run = room.store.get(run_id)
    is_theirs = run and run.state.student in (None, *room.roster.devices_of(seat.worker))
    if not (run and is_theirs and (seat.is_host or run.is_open or run.took_part(seat.worker))):
        raise RefusedError(say("That lesson is not in this room. Its results may have been deleted."))
    return run


def _take(room: RoomSession, run: Run, seat: Seat, sent: StepWork) -> Message | None:
    """Keep the draft, and hand it in if that is asked for. Returns the reason if it could not be handed in."""
    step, member = run.lesson.steps[sent.step], seat.worker
    if step.is_drawn:
        key = BoardKey.of_step(run, sent.step, None if member == room.owner and not run.state.student else member)
        with room.boards.visiting(key) as board:  # It is the drawing that is judged, however far it has been played.
            answer = board.loop.read(lambda live: step.answer_on(live.game.last_edit.board()))
        draft = run.keep_drawing(key.member or member, sent.step, answer, is_late=False)
    else:
        answer = step.recorded(Answer(tuple(sorted(set(sent.cells))), sent.text), language(), run.authorship)
        draft = run.keep_draft(member, sent.step, answer, sent.serial[0] if sent.serial else "", sent.seen)
    if not sent.hands_in:
        return None
    if seat.is_paused:
        return PAUSED
    if sent.step > run.state.step and not run.state.own_pace:
        return say("The class is at an earlier step.")
    try:
        quota = quota_of_caller()
        judging = step.judging(answer, sent.results, quota)
        run.hand_in(
            draft, time.time(), services().scheduler.analyse(judging, quota) if step.is_judged_at_once else None
        )
    except RefusedError as error:
        return error.message
    return None


def _draw(room: RoomSession, run: Run, member: str, step: int, stroke: Paint) -> bool:
    """Draw on whichever of the student's boards at this step the stroke was made on. Returns whether that is saved."""

    def draw(live: LiveBoard) -> bool:
        if is_its_board := live.game.presentation.placement == stroke.placement and not live.hides_future:
            stroke.apply(Context(live, Viewer(), time.perf_counter(), no_tables))
        return is_its_board

    standing = BoardKey.of_step(run, step, member)
    for device in dict.fromkeys([standing.member, *room.roster.devices_of(member)]):
        with room.boards.visiting(standing._replace(member=device)) as board:
            if board.loop.update(draw):
                board.is_late = run.is_closed(member, step)
                board.autosaver.note_change()
                return not board.autosaver.save()
    raise RefusedError(say("A stroke was not drawn: its board had been replaced."))
