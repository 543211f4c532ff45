"""Students' programs, which run in their browsers: marking their results, and the drawing to watch them on."""

from typing import Annotated

import msgspec
from flask import Blueprint, Response

from lifeboard.errors import PatternError, TooManyRequestsError
from lifeboard.formats.spreadsheet import XLSX_TYPE, Row, gradebook_csv, workbook
from lifeboard.learn.marking.advice import in_words
from lifeboard.learn.marking.boards import EXAMPLES, brief_of, next_generation
from lifeboard.learn.marking.marker import mark
from lifeboard.learn.marking.messages import MAX_RESULTS_BYTES, BatchResults, Example, Failure, MarkingReply
from lifeboard.learn.marking.preview import cells_to_preview, preview
from lifeboard.learn.marking.task import Task
from lifeboard.life.rules.parsing import parse_rule
from lifeboard.message import say, say_in
from lifeboard.web.routes.context import as_json, board_in, caller, json_body, language, seat_in, services
from lifeboard.web.routes.downloads import attachment

MAX_ROWS = 20_000
MAX_TASK_BYTES = 1000

programs = Blueprint("programs", __name__, url_prefix="/api/rooms/<code>/programs")


class ResultsForTask(msgspec.Struct, forbid_unknown_fields=True):
    results: BatchResults
    task: Task = Task()


class FailureAtTask(msgspec.Struct, forbid_unknown_fields=True):
    failure: Failure
    task: Task = Task()


class RuleName(msgspec.Struct, forbid_unknown_fields=True):
    rule: str


class MarkedFiles(msgspec.Struct, forbid_unknown_fields=True):
    rows: Annotated[list[tuple[str, int | None, str, str, str, str]], msgspec.Meta(max_length=MAX_ROWS)]


class Scores(msgspec.Struct, forbid_unknown_fields=True):
    rows: Annotated[list[tuple[str, int | None]], msgspec.Meta(max_length=MAX_ROWS)]


@programs.post("/mark")
def mark_results(code: str) -> Response:
    """A page that marks a whole class may reach the limit on requests, so it is told to wait, and is not refused."""
    try:
        services().registry.rate_limits.count("marking", caller())
    except TooManyRequestsError:
        return as_json(MarkingReply())
    access, sent = board_in(code, None, uses_board=False), json_body(ResultsForTask, MAX_RESULTS_BYTES)
    return as_json(access.run(lambda: mark(sent.results, sent.task)))


@programs.post("/failure")
def failure_in_words(code: str) -> Response:
    """For a program that fails while it is watched or stepped through, and so gets no verdict."""
    seat_in(code, None)
    sent = json_body(FailureAtTask, 2**15)
    return as_json(in_words(sent.failure, sent.task))


@programs.post("/example")
def example(code: str) -> Response:
    seat_in(code, None)
    task = json_body(Task, MAX_TASK_BYTES)
    return as_json(Example(EXAMPLES[task.board_edges], next_generation(EXAMPLES[task.board_edges], task)))


@programs.post("/brief")
def brief(code: str) -> Response:
    seat_in(code, None)
    return as_json(brief_of(json_body(Task, MAX_TASK_BYTES)))


@programs.post("/rule")
def task_under_rule(code: str) -> Response:
    seat_in(code, None)
    if not (counts := parse_rule(json_body(RuleName, MAX_TASK_BYTES).rule).counts):
        raise PatternError(say("Programs are marked only under B/S rules without B0, such as B3/S23 or B36/S23."))
    return as_json(Task("dead", counts.born, counts.survives))


@programs.post("/preview")
def preview_drawing(code: str) -> Response:
    access, task = board_in(code, None), json_body(Task, MAX_TASK_BYTES)
    cells, note = access.read(lambda game: cells_to_preview(game.last_edit.board(), task))
    return as_json(access.run(lambda: preview(cells, note, task)))


@programs.post("/results.xlsx")
def download_table(code: str) -> Response:
    access = board_in(code, None, uses_board=False)
    rows: list[Row] = [
        (say("Student"), say("Score"), say("File"), say("Verdict"), say("Mistake"), say("Failing board")),
        *json_body(MarkedFiles, MAX_RESULTS_BYTES).rows,
    ]
    title, reader = say("Marked programs"), language()
    return attachment(access.run(lambda: workbook(title, rows, reader)), title, "xlsx", XLSX_TYPE)


@programs.post("/scores.csv")
def download_scores(code: str) -> Response:
    seat_in(code, None)
    rows: list[Row] = [(say("Student"), say("Score")), *json_body(Scores, MAX_RESULTS_BYTES).rows]
    return attachment(
        gradebook_csv(rows, language()),
        say_in("name of a file", "{title} scores", title=say("Marked programs")),
        "csv",
        "text/csv",
    )
