"""What is recorded of a run. These structs are stored as JSON: add fields with defaults, and change none.

Each record names the device that it came from, and a student's work is that of all their devices. So joining two
students into one rewrites nothing. A record's `order` counts up through its run, and alone says which is the later.
"""

from msgspec import Struct, field

from lifeboard.languages import ENGLISH, languages
from lifeboard.learn.lessons.authorship import Authorship
from lifeboard.learn.lessons.built_in import built_in_lessons
from lifeboard.learn.lessons.kinds.base import Answer
from lifeboard.message import Message

QUICK_QUESTION = "quick-question"
"""The `lesson_id` of a prediction about the board in view. Its titles are Lifeboard's, and its labels are not."""


class Draft(Struct, frozen=True, omit_defaults=True):
    """What is on a step: marks, words, a drawing or a program. It stays after it has been handed in."""

    member: str
    step: int
    order: int
    answer: Answer
    is_late: bool = False
    """Whether it arrived after its step had closed."""
    page: str = ""
    """The name that the page which sent it gave itself."""


class Attempt(Struct, frozen=True, omit_defaults=True, tag=True):
    """A draft that was handed in. It has that draft's order."""

    member: str
    step: int
    order: int
    at: float
    answer: Answer
    is_right: bool | None
    """None if it is not marked. For a program, this is what the student's own browser found."""
    reason: Message | None = None
    was_collected: bool = False
    """Whether it was still a draft, and was taken as it stood."""
    is_late: bool = False
    is_final: bool = False
    """Whether handing it in revealed the answer, so that no later try can count."""
    is_homework: bool = False
    """Whether it came in a hand-in, from an exported lesson."""


class Ruling(Struct, frozen=True, omit_defaults=True, tag=True):
    """A mark for an answer, which replaces the mark of every try that gives that answer, earlier or later."""

    step: int
    answer: Answer
    is_right: bool | None
    """None withdraws the teacher's earlier ruling."""
    reason: Message | None = None
    is_teachers: bool = False
    """False if it comes from running the program in a host's browser, or from the server's judge of drawings."""
    member: str | None = None
    """The one device whose tries it is about. None for everyone's."""


class Progress(Struct, omit_defaults=True):
    """One device's place in a run, and its drafts."""

    step: int
    order: int = 0
    """When it last moved or worked. A student is at the step of the device that did so last."""
    drafts: list[Draft] = []
    """Of marks, words and programs. A step has two only if two devices wrote at once."""
    drawings: dict[int, Draft] = {}
    """By step. Each stands for a stored board."""
    missed: frozenset[int] = frozenset()
    """The steps that had been revealed before it joined. At its own pace it may still answer them, as late work."""
    receipts: dict[str, int] = {}
    """For each of its latest pages, the number of the last piece of work that it sent."""
    hand_ins: dict[str, int] = {}
    """For each sender whose hand-ins were taken as this student's, the count of the newest."""


class RunState(Struct):
    started_at: float
    student: str | None = None
    """The person who runs this lesson alone, or None if a host started it for the class."""
    step: int = 0
    own_pace: bool = False
    revealed: set[int] = field(default_factory=set)
    first_step: int = 0
    """Where a newcomer begins, while each goes at their own pace."""
    lesson_id: str = ""
    """The lesson that was copied, which may have been edited since."""
    is_homework: bool = False
    """Whether it was made to hold hand-ins, and not by starting the lesson."""
    language: str = "en"
    """That of whoever started it."""

    @property
    def authorship(self) -> Authorship:
        is_ready_made = self.lesson_id == QUICK_QUESTION or self.lesson_id in built_in_lessons()
        return Authorship(is_ready_made, languages().get(self.language, ENGLISH))
