"""A lesson on paper: a worksheet, or its answer key."""

from flask import Blueprint, render_template

from lifeboard.learn.lessons.worksheet import printed_steps
from lifeboard.message import say
from lifeboard.web.routes.lessons.lookup import lesson_to_read, run_for_caller

printing = Blueprint("printing", __name__)


@printing.get("/lessons/<lesson_id>/<any(worksheet, key):version>")
def sheet(lesson_id: str, version: str) -> str:
    lesson, is_key = lesson_to_read(lesson_id), version == "key"
    steps = run_for_caller(lambda: printed_steps(lesson, is_key))
    title, notes = lesson.title or say("Untitled lesson"), lesson.notes if is_key else ""
    return render_template("worksheet.html", title=title, notes=notes, steps=steps, is_key=is_key)
