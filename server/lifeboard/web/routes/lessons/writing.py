"""My lessons: listing, writing, opening and downloading them."""

from typing import Any

from flask import Blueprint, Response, abort, request
from msgspec import Struct
from msgspec.structs import replace

from lifeboard.errors import RefusedError
from lifeboard.formats.parsing.packing import check_file_size
from lifeboard.formats.pattern import MAX_TITLE_CHARACTERS
from lifeboard.learn.lessons.built_in import built_in_lessons_in
from lifeboard.learn.lessons.files import lesson_from, read_lesson, write_lesson
from lifeboard.learn.lessons.kinds.base import Step, StepError
from lifeboard.learn.lessons.lesson import Lesson
from lifeboard.learn.lessons.model import FORMAT, MAX_LESSON_BYTES
from lifeboard.library.objects import known_objects, name_of
from lifeboard.message import say, say_in
from lifeboard.rooms.protocol.fields import Id
from lifeboard.rooms.protocol.lesson_writing import LessonSummary, OpenedLesson, SavedLesson, StepProblem
from lifeboard.web.routes.context import as_json, caller, json_body, language, services
from lifeboard.web.routes.downloads import attachment
from lifeboard.web.routes.lessons.lookup import (
    NOT_YOURS,
    TOO_LARGE,
    add_lesson,
    contents_of,
    cover_at,
    lesson_to_read,
    own_lesson_at,
    run_for_caller,
)

writing = Blueprint("writing", __name__, url_prefix="/api/lessons")


class EditedLesson(Struct, forbid_unknown_fields=True):
    revision: Id
    """The revision that it was made from."""
    lesson: dict[str, Any]


@writing.get("")
def list_lessons() -> Response:
    owner, repository = caller().person, services().repository
    repository.run(lambda database: database.lessons.purge(owner))
    listings = repository.run(lambda database: database.lessons.listings(owner))
    mine = [
        LessonSummary(one.id, one.title, one.steps, cover_at(one.id), one.changed_at, one.deleted_at)
        for one in listings
    ]
    built_in = [
        LessonSummary(name, one.title, len(one.steps), one.cover())
        for name, one in built_in_lessons_in(language()).items()
    ]
    return as_json(mine + built_in)


@writing.get("/objects")
def object_names() -> Response:
    """What a goal may ask to be left at the end: each one's name, by its key."""
    return as_json({key: name_of(key) for key in run_for_caller(known_objects)})


@writing.post("/new")
def new() -> Response:
    return show(add_lesson(Lesson(format=FORMAT, title="")))


@writing.post("/open")
def open_file() -> Response:
    check_file_size(request.content_length or 0, MAX_LESSON_BYTES)
    request.max_content_length = MAX_LESSON_BYTES + 1
    data = request.get_data(cache=False)
    return show(add_lesson(run_for_caller(lambda: read_lesson(data))))


@writing.get("/<lesson_id>")
def show(lesson_id: str) -> Response:
    if built_in := built_in_lessons_in(language()).get(lesson_id):
        steps = tuple(step.without_key() for step in built_in.steps)
        return as_json(OpenedLesson(lesson_id, None, replace(built_in, steps=steps), [None] * len(steps)))
    revision, lesson = own_lesson_at(lesson_id)
    return as_json(OpenedLesson(lesson_id, revision, lesson, _problems(lesson)))


@writing.post("/<lesson_id>")
def save(lesson_id: str) -> Response:
    """A draft of an older revision is a 409, unless it is what is stored: its first answer may have been lost."""
    if (request.content_length or 0) > 2 * MAX_LESSON_BYTES:
        abort(413, TOO_LARGE)
    draft, owner = json_body(EditedLesson, 2 * MAX_LESSON_BYTES), caller().person
    contents = contents_of(lesson := lesson_from(draft.lesson))
    services().repository.run(lambda database: database.lessons.update(lesson_id, owner, draft.revision, contents))
    revision, stored = own_lesson_at(lesson_id)
    if stored != lesson:
        abort(409, say("This lesson has been changed in another tab."))
    return as_json(SavedLesson(revision, _problems(lesson)))


@writing.post("/<lesson_id>/copy")
def duplicate(lesson_id: str) -> Response:
    """The copy's steps have no ids, so that solving a changed one does not mark the original as solved."""
    lesson = lesson_to_read(lesson_id)
    title = language().words(say("Copy of {name}", name=lesson.title or say("Untitled lesson")))[:MAX_TITLE_CHARACTERS]
    copy = replace(lesson, title=title, steps=tuple(replace(step, id="") for step in lesson.steps))
    return show(add_lesson(copy, unless_there=False))


@writing.post("/<lesson_id>/<any(delete, restore):action>")
def delete_or_restore(lesson_id: str, action: str) -> dict[str, str]:
    owner, repository = caller().person, services().repository
    if not repository.run(lambda database: database.lessons.set_deleted(lesson_id, owner, action == "delete")):
        abort(404, NOT_YOURS)
    repository.run(lambda database: database.lessons.purge(owner))
    return {}


@writing.get("/<lesson_id>/file")
def download(lesson_id: str) -> Response:
    """A lesson that could not be opened again is refused."""

    def written() -> bytes:
        lesson.check()
        if len(data := write_lesson(lesson).encode()) > MAX_LESSON_BYTES:
            raise RefusedError(TOO_LARGE)
        return data

    lesson = lesson_to_read(lesson_id)
    return attachment(
        run_for_caller(written), lesson.title or say_in("name of a file", "lesson"), "toml", "application/toml"
    )


def _problems(lesson: Lesson) -> list[StepProblem | None]:
    def problem(step: Step) -> StepProblem | None:
        try:
            step.check()
        except StepError as error:
            return StepProblem(error.key, error.cause)
        return None

    return run_for_caller(lambda: list(map(problem, lesson.steps)))
