"""A run is one class, or one person, going through a copy of a lesson.

Attempts are only ever added. Every tally, badge and table is worked out from them.
The structs here are stored as JSON: add fields with defaults, and change none.
"""

from collections.abc import Mapping, Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from lifeboard.errors import PatternError
from lifeboard.learn.lessons.model import Lesson
from lifeboard.learn.lessons.prediction import Prediction
from lifeboard.rooms.protocol.lessons import Outcome

MAX_TRIES = 100


class Answer(Struct, frozen=True, omit_defaults=True):
    cells: tuple[tuple[int, int], ...] = ()
    """A drawing, or a prediction's marks. They are sorted, so that equal answers compare equal."""
    text: str = ""


class Attempt(Struct, frozen=True, omit_defaults=True):
    member: str
    step: int
    at: float
    answer: Answer
    is_right: bool | None
    verdict: str = ""
    was_collected: bool = False
    """Whether it was still a draft at the reveal, and was taken as it stood."""
    is_hosts_marking: bool = False
    """Whether a host's browser gave the verdict. Stored, this is no try: it overrules every try of the same program."""


class Progress(Struct):
    step: int
    """Where this person is, while each goes at their own pace."""
    drafts: dict[int, Answer] = {}
    """Marks and words that have not been handed in, by step. A draft of a drawing is a stored board."""


class RunState(Struct):
    started_at: float
    solo: str | None = None
    """The member who has this run to themself. None for the class's."""
    is_quick: bool = False
    """Whether it is one question, which interrupts any other run and gives way to it again."""
    opened_at: float | None = None
    """When it was last started or continued. None once it has ended."""
    step: int = 0
    own_pace: bool = False
    revealed: set[int] = field(default_factory=set)


class Run:
    def __init__(self, run_id: str, lesson: Lesson, state: RunState) -> None:
        """This works out the predictions' answers, so call it off the event loop."""
        self.id, self.lesson, self.state = run_id, lesson, state
        self.predictions = {at: Prediction(step) for at, step in enumerate(lesson.steps) if step.kind == "predict"}
        self.progress: dict[str, Progress] = {}
        self.unsaved_attempts: list[Attempt] = []
        self.unsaved_progress: set[str] = set()
        self._attempts: dict[tuple[str, int], list[Attempt]] = {}
        self._hosts_markings: dict[tuple[int, Answer], Attempt] = {}

    def gather(self, attempts: Sequence[Attempt], devices: Mapping[str, str]) -> None:
        """Take these stored attempts, and count all that came from a student's other devices as theirs."""
        known = [attempt for some in self._attempts.values() for attempt in some]
        self._attempts = {}
        for attempt in sorted([*known, *attempts], key=lambda one: one.at):
            member = devices.get(attempt.member, attempt.member)
            if attempt.is_hosts_marking:
                self._hosts_markings[attempt.step, attempt.answer] = attempt
            else:
                self._attempts.setdefault((member, attempt.step), []).append(attempt)

    def attempts(self, member: str, step: int) -> Sequence[Attempt]:
        tries = self._attempts.get((member, step), ())
        return [self._as_a_host_marked(one) for one in tries] if self._hosts_markings else tries

    def try_of(self, member: str, step: int, number: int) -> Attempt:
        """They are counted from 1."""
        if not 0 < number <= len(tries := self.attempts(member, step)):
            raise PatternError("There is no such try.")
        return tries[number - 1]

    def draft(self, member: str, step: int) -> Answer | None:
        return self.progress[member].drafts.get(step) if member in self.progress else None

    def step_of(self, member: str | None) -> int:
        """The step on this member's own board, or with None, on the shared board."""
        progress = self.progress.get(member) if member and self.state.own_pace else None
        return progress.step if progress else self.state.step

    def is_revealed(self, member: str | None, step: int) -> bool:
        """At one's own pace, handing in a prediction reveals it."""
        is_own = self.state.own_pace and step in self.predictions
        return step in self.state.revealed or bool(is_own and member and self.attempts(member, step))

    def counted(self, member: str, step: int) -> tuple[Attempt, int] | None:
        """The attempt that counts, and which try it was: the first right drawing or program, or else the latest."""
        attempts = list(enumerate(self.attempts(member, step), 1))
        right = [pair for pair in attempts if pair[1].is_right and self.lesson.steps[step].is_judged_at_once]
        return (right[0] if right else attempts[-1])[::-1] if attempts else None

    def outcome(self, member: str, step: int) -> Outcome | None:
        if not (counted := self.counted(member, step)):
            return "started" if self.draft(member, step) else None
        return "answered" if counted[0].is_right is None else "right" if counted[0].is_right else "wrong"

    def changing_progress(self, member: str) -> Progress:
        """Their progress, which will be saved. It begins where the class is."""
        self.unsaved_progress.add(member)
        return self.progress.setdefault(member, Progress(self.state.step))

    def keep_draft(self, member: str, step: int, answer: Answer) -> None:
        self._check(member, step, answer)
        drafts, attempts = self.changing_progress(member).drafts, self.attempts(member, step)
        if answer == (attempts[-1].answer if attempts else Answer()):
            drafts.pop(step, None)
        else:
            drafts[step] = answer

    def hand_in(self, member: str, step: int, answer: Answer, now: float) -> None:
        """For marks and words. Drawings and programs take time to judge, and are added with their verdicts."""
        self._check(member, step, answer)
        if self.lesson.steps[step].kind == "code":
            raise PatternError("A program is handed in by testing it.")
        if step not in self.predictions and not answer.text.strip():
            raise PatternError("Give an answer first.")
        self.add(Attempt(member, step, now, answer, *self._marked(step, answer)))

    def add(self, attempt: Attempt) -> None:
        """The same answer and verdict twice in a row is one try. The limit never keeps out a first right one."""
        attempts = self._attempts.setdefault((attempt.member, attempt.step), [])
        if not attempts or (attempts[-1].answer, attempts[-1].is_right) != (attempt.answer, attempt.is_right):
            is_first_right = attempt.is_right and not any(one.is_right for one in attempts)
            if len(attempts) >= MAX_TRIES and not (attempt.was_collected or is_first_right):
                raise PatternError(f"That is past the limit of {MAX_TRIES} tries at one step.")
            attempts.append(attempt)
            self.unsaved_attempts.append(attempt)
        self.changing_progress(attempt.member).drafts.pop(attempt.step, None)

    def mark_again(self, marking: Attempt) -> None:
        """Overrule the verdict on every try of this program. If it is its student's draft and is right, it is a try."""
        member, step, program = marking.member, marking.step, marking.answer
        if self.lesson.steps[step].kind != "code":
            raise PatternError("Only a program can be marked again.")
        if marking.is_right and program == self.draft(member, step):
            self.add(replace(marking, was_collected=True))
        if any(one.answer == program for one in self.attempts(member, step)):
            self._hosts_markings[step, program] = replace(marking, is_hosts_marking=True)
            self.unsaved_attempts.append(self._hosts_markings[step, program])

    def reveal(self, step: int, now: float) -> None:
        """Drafts are handed in as they stand."""
        self.state.revealed.add(step)
        for member in self.progress:
            if (draft := self.draft(member, step)) and (draft.cells or draft.text.strip()):
                self.add(Attempt(member, step, now, draft, *self._marked(step, draft), was_collected=True))

    def _as_a_host_marked(self, attempt: Attempt) -> Attempt:
        marking = self._hosts_markings.get((attempt.step, attempt.answer))
        if not marking:
            return attempt
        return replace(attempt, is_right=marking.is_right, verdict=marking.verdict, is_hosts_marking=True)

    def _check(self, member: str, index: int, answer: Answer) -> None:
        step = self.lesson.steps[index]
        if self.is_revealed(member, index):
            raise PatternError("The answer has been revealed already.")
        if step.kind in ("show", "make") or (answer.text if step.kind == "predict" else answer.cells):
            raise PatternError("This step does not take that kind of answer.")
        if step.kind == "predict":
            self.predictions[index].check_marks(answer.cells)
        if step.choices and answer.text not in step.choices:
            raise PatternError("Choose one of the answers.")

    def _marked(self, index: int, answer: Answer) -> tuple[bool | None, str]:
        step = self.lesson.steps[index]
        if step.kind == "predict":
            return self.predictions[index].verdict(answer.cells)
        if not step.right_answers:
            return None, ""
        compared = str if step.choices else _plain
        return compared(answer.text) in map(compared, step.right_answers), ""


def _plain(text: str) -> str:
    """A written answer without its capitals, spare blanks or full stop."""
    return " ".join(text.casefold().split()).rstrip(".!")
