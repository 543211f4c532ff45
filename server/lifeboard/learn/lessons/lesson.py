"""A lesson is a title and a list of steps."""

from typing import Annotated

from msgspec import Meta, field
from msgspec.structs import replace

from lifeboard.errors import PatternError
from lifeboard.formats.pattern import MAX_TITLE_CHARACTERS
from lifeboard.learn.lessons.cover import Cover, check_picture, thumbnail
from lifeboard.learn.lessons.kinds import AnyStep
from lifeboard.learn.lessons.kinds.base import StepError
from lifeboard.learn.lessons.model import MAX_NOTES_CHARACTERS, MAX_STEPS, Reword, Title, at_place
from lifeboard.message import say, say_count


class Lesson(Cover, frozen=True, kw_only=True):
    format: int
    title: Title
    notes: Annotated[str, Meta(max_length=MAX_NOTES_CHARACTERS)] = ""
    """For the teacher. Students are never shown it."""
    steps: Annotated[tuple[AnyStep, ...], Meta(max_length=MAX_STEPS)] = field(default=(), name="step")

    def cover(self) -> Cover:
        """A lesson with no picture of its own shows the first board that has a live cell."""
        pictures = (self.picture, *(step.cells for step in self.steps))
        picture = next((one for one in pictures if one.replace(".", "").strip()), "")
        return Cover(summary=self.summary, ages=self.ages, minutes=self.minutes, picture=thumbnail(picture))

    def without_cover(self) -> "Lesson":
        """What a run keeps, so that a lesson with another cover is still the lesson that a class has begun."""
        return Lesson(format=self.format, title=self.title, notes=self.notes, steps=self.steps)

    def reworded(self, reword: Reword) -> "Lesson":
        """The lesson with each of its texts replaced, and cut to its limit. Notes go paragraph by paragraph."""
        return replace(
            self,
            title=reword(self.title)[:MAX_TITLE_CHARACTERS],
            summary=reword(self.summary)[:MAX_TITLE_CHARACTERS],
            notes="\n".join(map(reword, self.notes.split("\n")))[:MAX_NOTES_CHARACTERS],
            steps=tuple(step.reworded(reword) for step in self.steps),
        )

    def check(self) -> None:
        """Refuse a lesson that is not ready to be run, and name the step and the key."""
        if not self.steps:
            raise PatternError(say("This lesson has no steps."))
        check_picture(self.picture)
        for number, step in enumerate(self.steps, 1):
            try:
                step.check()
            except StepError as error:
                raise PatternError(at_place(number, error.key, error.cause)) from None

    def check_has_step(self, index: int) -> None:
        if index >= len(self.steps):
            raise PatternError(
                say_count("This lesson has only {count} step.", "This lesson has only {count} steps.", len(self.steps))
            )
