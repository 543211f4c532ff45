"""A class's results, for its hosts: reading and marking them, showing a drawing, going on, and deleting them."""

import time

import msgspec
from flask import Blueprint, Response, abort, request

from lifeboard.errors import PatternError
from lifeboard.formats.spreadsheet import XLSX_TYPE, gradebook_csv, workbook
from lifeboard.learn.lessons.goals import judging
from lifeboard.learn.marking.messages import MAX_RESULTS_BYTES, BatchResults
from lifeboard.learn.marking.task import task_of
from lifeboard.life.quota import Quota
from lifeboard.rooms.classroom.roster import Roster
from lifeboard.rooms.protocol.fields import Id
from lifeboard.rooms.protocol.lessons import LeftToMark, UnmarkedProgram
from lifeboard.rooms.teaching.marking import collect_right_drafts, overrule, unmarked, work_numbered
from lifeboard.rooms.teaching.records import Answer, Attempt, Ruling
from lifeboard.rooms.teaching.results import gradebook_rows, step_results, workbook_rows
from lifeboard.rooms.teaching.results import results as table_of
from lifeboard.rooms.teaching.run import Run
from lifeboard.web.routes.context import as_json, json_body, seat_in, services
from lifeboard.web.routes.downloads import attachment
from lifeboard.web.routes.lessons.lookup import run_for_caller
from lifeboard.web.routes.lessons.work import Words
from lifeboard.web.routes.programs import verdict_on
from lifeboard.web.sessions.room_session import RoomSession

MOST_NAME_CHARACTERS = 30
"""Of the class's name in a file's, which leaves room for the date and the lesson."""

results = Blueprint("results", __name__, url_prefix="/api/rooms/<code>")


class MarkedProgram(msgspec.Struct, forbid_unknown_fields=True):
    step: Id
    text: Words
    results: BatchResults


class Marking(msgspec.Struct, forbid_unknown_fields=True):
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
    return as_json(room.lessons.store.summaries())


@results.get("/runs/<run_id>/table")
def table(code: str, run_id: str) -> Response:
    room, run = _run_in(code, run_id)
    return as_json(table_of(run, room.roster, room.present_guests(), room.class_name()))


@results.get("/runs/<run_id>/results.<any(xlsx, csv):extension>")
def download(code: str, run_id: str, extension: str) -> Response:
    room, run = _run_in(code, run_id)
    _mark_drawings(room, run, includes_open=True)
    name, day = room.class_name(), time.strftime("%Y-%m-%d", time.localtime(run.state.started_at))
    stem = f"{name[:MOST_NAME_CHARACTERS]} {day} {run.lesson.title}"
    if extension == "csv":
        return attachment(gradebook_csv(gradebook_rows(run, room.roster)), f"{stem} scores", "csv", "text/csv")
    title, rows = f"{name}: {run.lesson.title}, {day}", workbook_rows(run, room.roster)
    return attachment(run_for_caller(lambda: workbook(title, rows)), f"{stem} results", "xlsx", XLSX_TYPE)


@results.get("/runs/<run_id>/<int:step>")
def attempts(code: str, run_id: str, step: int) -> Response:
    room, run = _run_in(code, run_id, step)
    return as_json(step_results(run, step, room.roster, request.args.get("guest", type=int)))


@results.post("/runs/<run_id>/<int:step>/<int:guest>/<int:order>/show")
def show_work(code: str, run_id: str, step: int, guest: int, order: int) -> dict[str, str]:
    room, run = _run_in(code, run_id, step)
    room.lessons.show_work(run, guest, work_numbered(run, room.roster.member_numbered(guest), step, order))
    room.note_roster_change()
    return {}


@results.post("/runs/<run_id>/<int:step>/<int:guest>/<int:order>/mark")
def give_mark(code: str, run_id: str, step: int, guest: int, order: int) -> dict[str, str]:
    (room, run), sent = _run_in(code, run_id, step), json_body(TeachersMark, 4096)
    work = work_numbered(run, room.roster.member_numbered(guest), step, order)
    overrule(run, work, sent.is_right, sent.for_everyone, time.time())
    _save(room, run)
    return {}


@results.post("/runs/<run_id>/marking")
def go_on_marking(code: str, run_id: str) -> Response:
    """A student's own browser cannot be trusted, so a host's page runs the class's programs again, one at a time."""
    (room, run), sent = _run_in(code, run_id), json_body(Marking, MAX_RESULTS_BYTES)
    if marked := sent.marked:
        if marked.step >= len(run.lesson.steps) or (step := run.lesson.steps[marked.step]).kind != "code":
            raise PatternError("That step does not take a program.")
        run.rule(Ruling(marked.step, Answer(text=marked.text), *verdict_on(code, marked.results, task_of(step))))
    _mark_drawings(room, run, sent.includes_open)
    left = [one for one in unmarked(run, room.roster, sent.includes_open) if run.lesson.steps[one.step].kind == "code"]
    if not left:
        return as_json(LeftToMark(0, None))
    work, task = left[0], task_of(run.lesson.steps[left[0].step])
    claims_right = isinstance(work, Attempt) and bool(work.is_right)
    return as_json(LeftToMark(len(left), UnmarkedProgram(work.step, work.answer.text, task, claims_right)))


@results.post("/runs/<run_id>/continue")
def go_on(code: str, run_id: str) -> dict[str, str]:
    room, run = _run_in(code, run_id)
    room.runs.open(run, time.time())
    room.note_roster_change()
    return {}


@results.post("/runs/<run_id>/erase")
def erase_run(code: str, run_id: str) -> dict[str, str]:
    room, run = _run_in(code, run_id)
    if run.state.opened_at:
        room.runs.end(run)
        room.note_roster_change()
    room.lessons.wait_until_closed()
    services().registry.unload_copies(code, run.id)
    room.lessons.store.erase([run.id])
    services().repository.run(lambda database: database.shrink())
    return {}


@results.post("/erase-class")
def erase_class(code: str) -> dict[str, str]:
    """Every guest's name, results and own board. Those who are still here join again as newcomers."""
    room, _ = seat_in(code, "host")
    room.lessons.wait_until_closed()
    room.save()
    kept = Roster(closed=room.roster.closed, asks_names=room.roster.asks_names, name=room.roster.name)
    people = msgspec.json.encode(kept).decode()
    services().registry.unload(code)
    services().registry.unload_copies(code)
    services().repository.run(lambda database: database.erase_class(code, people))
    return {}


def _mark_drawings(room: RoomSession, run: Run, includes_open: bool) -> None:
    """Judge the drawings that were never checked, and count every draft that is now known to be right."""
    room.lessons.wait_until_closed()
    for key, board in list(room.lessons.boards.loaded.items()):
        if key.run is run and includes_open:
            board.autosaver.save()
    for work in list(unmarked(run, room.roster, includes_open)):
        step = run.lesson.steps[work.step]
        if step.kind == "make" and not run.marks.by_running(work.step, work.answer):
            try:
                quota = Quota.scratch()
                verdict = services().scheduler.analyse(judging(step, frozenset(work.answer.cells), quota), quota)
            except PatternError as error:
                verdict = False, str(error)
            run.rule(Ruling(work.step, work.answer, *verdict))
    collect_right_drafts(run, room.roster, includes_open, time.time())
    if run.unsaved_records:
        _save(room, run)


def _save(room: RoomSession, run: Run) -> None:
    room.runs.unsaved.add(run)
    room.note_roster_change()
    room.save_class()


def _run_in(code: str, run_id: str, step: int = 0) -> tuple[RoomSession, Run]:
    room, _ = seat_in(code, "host")
    run = room.lessons.store.get(run_id)
    if not run or run.state.solo or step >= len(run.lesson.steps):
        abort(404, "Those results are not in this class. They may have been deleted.")
    return room, run
