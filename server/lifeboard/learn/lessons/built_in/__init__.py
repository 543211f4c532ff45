"""The lessons that come with Lifeboard. Each is a lesson file in this folder, named by its place and its id."""

from functools import cache
from pathlib import Path

import msgspec

from lifeboard.languages import Language
from lifeboard.learn.lessons.lesson import Lesson
from lifeboard.message import from_data


@cache
def built_in_lessons() -> dict[str, Lesson]:
    files = sorted(Path(__file__).parent.glob("*.toml"))
    return {file.stem.partition("-")[2]: msgspec.toml.decode(file.read_bytes(), type=Lesson) for file in files}


@cache
def built_in_lessons_in(language: Language) -> dict[str, Lesson]:
    """To read, print or copy. A class runs the originals."""
    return {
        name: lesson.reworded(lambda text: language.words(from_data("lesson", text)))
        for name, lesson in built_in_lessons().items()
    }
