"""A class's results, for its hosts: reading them, showing a try, going on with a run, and deleting them."""

import time

import msgspec
from flask import Blueprint, Response, abort, request

from lifeboard.learn.marking.messages import MAX_RESULTS_BYTES
from lifeboard.learn.marking.task import task_of
from lifeboard.rooms.classroom.roster import Roster
from lifeboard.rooms.commands.lessons import Words, answer_of
from lifeboard.rooms.teaching.results import results as table_of
from lifeboard.rooms.teaching.results import results_csv, step_results
from lifeboard.rooms.teaching.run import Attempt, Run
from lifeboard.web.routes.context import as_json, json_body, seat_in, services
from lifeboard.web.routes.downloads import attachment
from lifeboard.web.routes.programs import Results, verdict_on
from lifeboard.web.sessions.room_session import RoomSession

results = Blueprint("results", __name__, url_prefix="/api/rooms/<code>")


class MarkedProgram(Results):
    text: Words


@results.get("/runs")
def list_runs(code: str) -> Response:
    room, _ = seat_in(code, "host")
    room.save_class()
    return as_json(room.lessons.store.summaries())


@results.get("/runs/<run_id>/table")
def table(code: str, run_id: str) -> Response:
    room, run = _run_in(code, run_id)
    return as_json(table_of(run, room.roster, room.present_guests()))


@results.get("/runs/<run_id>/results.csv")
def download(code: str, run_id: str) -> Response:
    room, run = _run_in(code, run_id)
    day = time.strftime("%Y-%m-%d", time.localtime(run.state.started_at))
    return attachment(results_csv(run, room.roster), f"{day} {run.lesson.title} results", "csv", "text/csv")


@results.get("/runs/<run_id>/<int:step>")
def attempts(code: str, run_id: str, step: int) -> Response:
    room, run = _run_in(code, run_id, step)
    return as_json(step_results(run, step, room.roster, request.args.get("guest", type=int)))


@results.post("/runs/<run_id>/<int:step>/<int:guest>/<int:try_number>/show")
def show_try(code: str, run_id: str, step: int, guest: int, try_number: int) -> dict[str, str]:
    room, run = _run_in(code, run_id, step)
    room.lessons.show_try(run, step, guest, try_number)
    room.note_roster_change()
    return {}


@results.post("/runs/<run_id>/<int:step>/<int:guest>/mark")
def mark_again(code: str, run_id: str, step: int, guest: int) -> dict[str, str]:
    seat_in(code, "host")
    sent = json_body(MarkedProgram, MAX_RESULTS_BYTES)
    is_right, verdict = verdict_on(code, sent.results, task_of(_run_in(code, run_id, step)[1].lesson.steps[step]))
    room, run = _run_in(code, run_id, step)
    member = room.roster.member_numbered(guest)
    run.mark_again(Attempt(member, step, time.time(), answer_of([], sent.text), is_right, verdict))
    room.runs.unsaved.add(run)
    room.note_roster_change()
    room.save_class()
    return {}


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
    room.lessons.erase(run)
    services().repository.run(lambda database: database.shrink())
    return {}


@results.post("/erase-class")
def erase_class(code: str) -> dict[str, str]:
    """Every guest's name, results and own board. Those who are still here join again as newcomers."""
    room, _ = seat_in(code, "host")
    room.save()
    people = msgspec.json.encode(Roster(closed=room.roster.closed, asks_names=room.roster.asks_names)).decode()
    services().registry.unload(code)
    services().repository.run(lambda database: database.erase_class(code, people))
    return {}


def _run_in(code: str, run_id: str, step: int = 0) -> tuple[RoomSession, Run]:
    room, _ = seat_in(code, "host")
    run = room.lessons.store.get(run_id)
    if not run or run.state.solo or step >= len(run.lesson.steps):
        abort(404, "Those results are not in this class. They may have been deleted.")
    return room, run
