"""A class's results, for its hosts: reading and marking them, showing a drawing, going on, and deleting them."""

import time
from datetime import date

import msgspec
from flask import Blueprint, Response, abort, request

from lifeboard.errors import RefusedError
from lifeboard.formats.spreadsheet import XLSX_TYPE, gradebook_csv, workbook
from lifeboard.learn.lessons.kinds.base import Answer, Step, Verdict
from lifeboard.learn.marking.messages import MAX_RESULTS_BYTES, BatchResults
from lifeboard.life.quota import Quota
from lifeboard.message import say, say_in
from lifeboard.rooms.classroom.activities import Level
from lifeboard.rooms.classroom.room import ShownDrawing
from lifeboard.rooms.classroom.seats import BoardKey
from lifeboard.rooms.people.roster import Roster
from lifeboard.rooms.protocol.fields import Id
from lifeboard.rooms.protocol.lessons import LeftToMark, UnmarkedProgram
from lifeboard.rooms.teaching.marking import collect_right_drafts, overrule, unmarked, work_numbered
from lifeboard.rooms.teaching.records import Attempt, Ruling
from lifeboard.rooms.teaching.results import gradebook_rows, step_results, workbook_rows
from lifeboard.rooms.teaching.results import results as table_of
from lifeboard.rooms.teaching.run import Run
from lifeboard.web.routes.context import as_json, json_body, language, seat_in, services
from lifeboard.web.routes.downloads import attachment
from lifeboard.web.routes.lessons.lookup import run_for_caller
from lifeboard.web.routes.lessons.work import ProgramText
from lifeboard.web.sessions.room_session import RoomSession

MOST_NAME_CHARACTERS = 30
"""Of the class's name in a file's, which leaves room for the date and the lesson."""

results = Blueprint("results", __name__, url_prefix="/api/rooms/<code>")


class MarkedProgram(msgspec.Struct, forbid_unknown_fields=True):
    step: Id
    text: ProgramText
    results: BatchResults


class MarkingRequest(msgspec.Struct, forbid_unknown_fields=True):
    includes_open: bool = False
    """Whether to take the drafts that students are still at work on too, as before a download."""
    marked: MarkedProgram | None = None
    """What the last program that this host was given did in their browser."""


class TeachersMark(msgspec.Struct, forbid_unknown_fields=True):
    is_right: bool | None
    for_everyone: bool = False


@results.get("/runs")
def list_runs(code: str) -> Response:
    room, _ = seat_in(code, "host")
    room.save_class()
    return as_json(room.store.summaries())


@results.get("/runs/<run_id>/table")
def table(code: str, run_id: str) -> Response:
    room, run = _run_in(code, run_id)
    return as_json(table_of(run, room.roster, room.present_guests(), room.class_name()))


@results.get("/runs/<run_id>/results.<any(xlsx, csv):extension>")
def download(code: str, run_id: str, extension: str) -> Response:
    room, run = _run_in(code, run_id)
    _mark_drawings(room, run, includes_open=True)
    reader, day = language(), date.fromtimestamp(run.state.started_at)
    name, lesson = reader.words(room.class_name()), reader.words(run.title)
    stem = f"{name[:MOST_NAME_CHARACTERS]} {day} {lesson}"
    if extension == "csv":
        scores = gradebook_csv(gradebook_rows(run, room.roster, reader), reader)
        return attachment(scores, say_in("name of a file", "{title} scores", title=stem), "csv", "text/csv")
    title = say("{class_name}: {lesson}, {date}", class_name=name, lesson=lesson, date=reader.day(day))
    rows = workbook_rows(run, room.roster, reader)
    book = run_for_caller(lambda: workbook(title, rows, reader))
    return attachment(book, say_in("name of a file", "{title} results", title=stem), "xlsx", XLSX_TYPE)


@results.get("/runs/<run_id>/<int:step>")
def attempts(code: str, run_id: str, step: int) -> Response:
    room, run = _run_in(code, run_id, step)
    return as_json(step_results(run, step, room.roster, request.args.get("guest", type=int)))


@results.post("/runs/<run_id>/<int:step>/<int:guest>/<int:order>/show")
def show_work(code: str, run_id: str, step: int, guest: int, order: int) -> dict[str, str]:
    room, run = _run_in(code, run_id, step)
    work = work_numbered(run, room.roster.member_numbered(guest), step, order)
    if not run.lesson.steps[step].is_drawn:
        raise RefusedError(say("There is no such drawing."))
    which = say_in("a student's work", "draft at step {step}", step=step + 1)
    if isinstance(work, Attempt):
        number = run.attempts(work.member, step).index(work) + 1
        which = say_in("a student's work", "try {number} at step {step}", number=number, step=step + 1)
    with room.changing():
        board = BoardKey(work.member, run, step, answer=work.answer)
        room.last_shown = ShownDrawing(guest, which, board)
        room.activities.show(guest)
    return {}


@results.post("/runs/<run_id>/<int:step>/<int:guest>/<int:order>/mark")
def give_mark(code: str, run_id: str, step: int, guest: int, order: int) -> dict[str, str]:
    (room, run), sent = _run_in(code, run_id, step), json_body(TeachersMark, 4096)
    work = work_numbered(run, room.roster.member_numbered(guest), step, order)
    with room.changing():
        overrule(run, work, sent.is_right, sent.for_everyone, time.time())
    room.save_class()
    return {}


@results.post("/runs/<run_id>/marking")
def go_on_marking(code: str, run_id: str) -> Response:
    """A student's own browser cannot be trusted, so a host's page runs the class's programs again, one at a time."""
    (room, run), sent = _run_in(code, run_id), json_body(MarkingRequest, MAX_RESULTS_BYTES)
    steps = run.lesson.steps
    if marked := sent.marked:
        if marked.step >= len(steps) or not steps[marked.step].is_run_in_browser:
            raise RefusedError(say("That step does not take a program."))
        answer = Answer(text=marked.text)
        run.rule(Ruling(marked.step, answer, *_judged(steps[marked.step], answer, marked.results)))
    _mark_drawings(room, run, sent.includes_open)
    left = [one for one in unmarked(run, room.roster, sent.includes_open) if steps[one.step].is_run_in_browser]
    if not left:
        return as_json(LeftToMark(0, None))
    work, step = left[0], run.view_of(left[0].step, is_revealed=True)
    claims_right = isinstance(work, Attempt) and work.is_right is not False
    return as_json(LeftToMark(len(left), UnmarkedProgram(step, work.answer.text, claims_right)))


@results.post("/runs/<run_id>/continue")
def go_on(code: str, run_id: str) -> dict[str, str]:
    room, run = _run_in(code, run_id)
    with room.changing():
        room.activities.start(run, Level.LESSON, time.time())
    return {}


@results.post("/runs/<run_id>/erase")
def erase_run(code: str, run_id: str) -> dict[str, str]:
    room, run = _run_in(code, run_id)
    with room.changing():
        room.activities.end(run)
    room.boards.wait_until_closed()
    services().registry.unload_copies(code, run.id)
    room.store.erase([run.id])
    services().repository.run(lambda database: database.shrink())
    return {}


@results.post("/erase-class")
def erase_class(code: str) -> dict[str, str]:
    """Every guest's name, results and own board. Those who are still here join again as newcomers."""
    room, _ = seat_in(code, "host")
    room.boards.wait_until_closed()
    room.save()
    kept = Roster(closed=room.roster.closed, asks_names=room.roster.asks_names, name=room.roster.name)
    kept.hides_names, kept.names_chosen_at = room.roster.hides_names, room.roster.names_chosen_at
    people = msgspec.json.encode(kept).decode()
    services().registry.unload(code)
    services().registry.unload_copies(code)
    services().repository.run(lambda database: database.erase_class(code, people))
    return {}


def _mark_drawings(room: RoomSession, run: Run, includes_open: bool) -> None:
    """Judge the drawings that were never checked, and count every draft that is now known to be right."""
    room.boards.wait_until_closed()
    for key, board in list(room.boards.loaded.items()):
        if key.run is run and includes_open:
            board.autosaver.save()
    for work in list(unmarked(run, room.roster, includes_open)):
        if run.lesson.steps[work.step].is_drawn and not run.marks.by_running(work.step, work.answer):
            run.rule(Ruling(work.step, work.answer, *verdict_on_drawing(run.lesson.steps[work.step], work.answer)))
    collect_right_drafts(run, room.roster, includes_open, time.time())
    if run.unsaved_records:
        with room.changing():
            pass  # The rulings were added one by one, with waits between them. Now the pages are told of them all.
        room.save_class()


def verdict_on_drawing(step: Step, answer: Answer) -> Verdict:
    """One that cannot be judged is not right."""
    try:
        return _judged(step, answer, [])
    except RefusedError as error:
        return Verdict(False, error.message)


def _judged(step: Step, answer: Answer, results: BatchResults) -> Verdict:
    quota = Quota.scratch()
    return services().scheduler.analyse(step.judging(answer, results, quota), quota)


def _run_in(code: str, run_id: str, step: int = 0) -> tuple[RoomSession, Run]:
    room, _ = seat_in(code, "host")
    run = room.store.get(run_id)
    if not run or run.state.student or step >= len(run.lesson.steps):
        abort(404, say("Those results are not in this class. They may have been deleted."))
    return room, run
