"""The mark that an answer gets: from its step, and then from any rulings."""

from typing import NamedTuple

from lifeboard.learn.lessons.kinds.base import Answer
from lifeboard.learn.lessons.lesson import Lesson
from lifeboard.message import Message
from lifeboard.rooms.teaching.records import Attempt, Ruling


class Mark(NamedTuple):
    is_right: bool | None
    reason: Message | None = None
    is_teachers: bool = False
    is_unconfirmed: bool = False
    """Whether it rests only on the word of the student's browser."""


class Marks:
    def __init__(self, lesson: Lesson) -> None:
        self._steps = lesson.steps
        self._rulings: dict[tuple[int, Answer, bool, str | None], Ruling] = {}

    def add(self, ruling: Ruling) -> bool:
        """Returns whether it says anything new."""
        key = self._key(ruling.step, ruling.answer, ruling.is_teachers, ruling.member)
        earlier, self._rulings[key] = self._rulings.get(key), ruling
        return earlier != ruling

    def by_running(self, step: int, answer: Answer) -> Mark | None:
        """What a host's browser found of this program, or the server of this drawing, if they have run it."""
        ruling = self._rulings.get(self._key(step, answer, False, None))
        return Mark(ruling.is_right, ruling.reason) if ruling else None

    def for_everyone(self, step: int, answer: Answer) -> bool | None:
        """The teacher's mark for everyone who gives this answer, if there is one."""
        ruling = self._rulings.get(self._key(step, answer, True, None))
        return ruling.is_right if ruling else None

    def of(self, attempt: Attempt) -> Mark:
        """A teacher's ruling for one student comes first, then theirs for everyone, and then what running it showed."""
        step, answer = attempt.step, attempt.answer
        is_program = self._steps[step].is_run_in_browser
        mark = self.by_running(step, answer) or Mark(attempt.is_right, attempt.reason, is_unconfirmed=is_program)
        own = self._rulings.get(self._key(step, answer, True, attempt.member))
        if own and own.is_right is not None:
            return Mark(own.is_right, mark.reason, is_teachers=True)
        ruled = self.for_everyone(step, answer)
        return mark if ruled in (None, mark.is_right) else Mark(ruled, mark.reason, is_teachers=True)

    def _key(
        self, step: int, answer: Answer, is_teachers: bool, member: str | None
    ) -> tuple[int, Answer, bool, str | None]:
        return step, self._steps[step].compared(answer), is_teachers, member
