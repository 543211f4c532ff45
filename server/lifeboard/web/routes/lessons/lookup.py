"""Finding the lesson that an address names, and adding one to the caller's own."""

from collections.abc import Callable

import msgspec
from flask import abort

from lifeboard.errors import PatternError, RefusedError
from lifeboard.learn.lessons.built_in import built_in_lessons, built_in_lessons_in
from lifeboard.learn.lessons.cover import Cover
from lifeboard.learn.lessons.files import lesson_from, tables_of
from lifeboard.learn.lessons.lesson import Lesson
from lifeboard.learn.lessons.model import MAX_LESSON_BYTES
from lifeboard.life.quota import Quota
from lifeboard.message import say
from lifeboard.store.lessons import LessonContents
from lifeboard.web.routes.context import caller, language, services
from lifeboard.web.runtime.workers import Result

NOT_YOURS = say("That is not one of your lessons. It may have been deleted.")
TOO_LARGE = say("A lesson may take at most {most} MB. Use fewer or smaller boards.", most=MAX_LESSON_BYTES // 2**20)


def lesson_at(lesson_id: str) -> Lesson:
    """A built-in lesson, or one of the caller's own, which may be unfinished."""
    return built_in_lessons().get(lesson_id) or own_lesson_at(lesson_id)[1]


def lesson_to_read(lesson_id: str) -> Lesson:
    """Like `lesson_at`, but a built-in lesson is in the caller's language."""
    return built_in_lessons_in(language()).get(lesson_id) or own_lesson_at(lesson_id)[1]


def own_lesson_at(lesson_id: str) -> tuple[int, Lesson]:
    """One of the caller's lessons, after its revision."""
    owner = caller().person
    latest = services().repository.run(lambda database: database.lessons.latest(lesson_id, owner))
    revision, text = latest or abort(404, NOT_YOURS)
    return revision, lesson_from(msgspec.json.decode(text))


def cover_at(lesson_id: str) -> Cover:
    """The cover of one of the caller's listed lessons. One that cannot be read must not keep the rest off the list."""
    text = services().repository.run(lambda database: database.lessons.text(lesson_id))
    try:
        return run_for_caller(lambda: lesson_from(msgspec.json.decode(text)).cover())
    except (msgspec.DecodeError, PatternError):
        return Cover()


def add_lesson(lesson: Lesson, unless_there: bool = True) -> str:
    owner, contents = caller().person, contents_of(lesson)
    return services().repository.run(lambda database: database.lessons.add(owner, contents, unless_there))


def contents_of(lesson: Lesson) -> LessonContents:
    if len(data := msgspec.json.encode(tables_of(lesson))) > MAX_LESSON_BYTES:
        raise RefusedError(TOO_LARGE)
    return LessonContents(lesson.title, len(lesson.steps), data.decode())


def run_for_caller(work: Callable[[], Result]) -> Result:
    """Do work that belongs to no room, off the event loop."""
    scheduler = services().scheduler
    return scheduler.run_file_job(work, Quota(scheduler.account_of(caller().person) if caller().is_visitor else None))
