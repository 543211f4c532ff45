"""The lessons that come with Lifeboard. Each is a lesson file in this folder, named by its place and its id."""

from functools import cache
from pathlib import Path

import msgspec

from lifeboard.learn.lessons.lesson import Lesson


@cache
def built_in_lessons() -> dict[str, Lesson]:
    files = sorted(Path(__file__).parent.glob("*.toml"))
    return {file.stem.partition("-")[2]: msgspec.toml.decode(file.read_bytes(), type=Lesson) for file in files}
