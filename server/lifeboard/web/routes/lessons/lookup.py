"""Finding the lesson that an address names."""

import msgspec
from flask import abort

from lifeboard.learn.lessons.built_in import built_in_lessons
from lifeboard.learn.lessons.model import Lesson
from lifeboard.web.routes.context import caller, services


def lesson_at(lesson_id: str) -> Lesson:
    """A built-in lesson, or one of the caller's own, which may be unfinished."""
    if lesson_id in built_in_lessons():
        return built_in_lessons()[lesson_id]
    owner = caller().member
    text = services().repository.run(lambda database: database.lessons.text(lesson_id, owner))
    return msgspec.json.decode(text, type=Lesson) if text else abort(404, "That is not one of your lessons.")
