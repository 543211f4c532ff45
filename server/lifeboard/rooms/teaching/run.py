"""A run is one class, or one person, going through a copy of a lesson.

Attempts and rulings are only ever added. Every tally, badge and table is worked out from them and from the drafts.
A method that takes a `member` takes any of a student's devices, and answers for the whole student.
"""

from collections.abc import Iterable, Iterator
from operator import attrgetter

from msgspec.structs import replace

from lifeboard.errors import RefusedError
from lifeboard.learn.lessons.kinds.base import Answer, Step, StepView, Verdict
from lifeboard.learn.lessons.lesson import Lesson
from lifeboard.message import Words, say
from lifeboard.rooms.people.roster import Roster
from lifeboard.rooms.protocol.lessons import Outcome
from lifeboard.rooms.teaching.marks import Marks
from lifeboard.rooms.teaching.records import Attempt, Draft, Progress, Ruling, RunState

MAX_TRIES = 100
MOST_DRAFTS, MOST_PAGES = 8, 8
"""For one device: at one step, and whose receipts are kept."""

_order = attrgetter("order")


class Run:
    def __init__(self, run_id: str, lesson: Lesson, state: RunState, roster: Roster) -> None:
        """This has each step work out its answer, so call it off the event loop."""
        for index, step in enumerate(lesson.steps):
            step.for_page(index, is_revealed=True)
        self.id, self.lesson, self.state, self._roster = run_id, lesson, state, roster
        self.authorship, self.marks = state.authorship, Marks(lesson)
        self.progress: dict[str, Progress] = {}
        self.unsaved_records: list[Attempt | Ruling] = []
        self.unsaved_progress: set[str] = set()
        self.is_open = False
        """Whether it is among its room's activities."""
        self.is_on_disk = True
        """False if the server keeps everything in memory, because it could not open its file."""
        self._attempts: dict[tuple[str, int], list[Attempt]] = {}
        self._last_order = 0

    def restore(self, records: Iterable[Attempt | Ruling], progress: dict[str, Progress]) -> None:
        self.progress = progress
        orders = [one.order for one in progress.values()]
        for record in records:
            if isinstance(record, Ruling):
                self.marks.add(record)
            else:
                self._attempts.setdefault((record.member, record.step), []).append(record)
                orders.append(record.order)
                progress.setdefault(record.member, Progress(record.step))
        self._last_order = max(orders, default=0)

    @property
    def is_changed(self) -> bool:
        """Whether anyone's work has yet to be saved."""
        return bool(self.unsaved_records or self.unsaved_progress)

    @property
    def title(self) -> Words:
        return self.authorship.shown(self.lesson.title)

    def view_of(self, step: int, is_revealed: bool) -> StepView:
        (view := self.lesson.steps[step].for_page(step, is_revealed)).reword(self.authorship)
        return view

    def shown_text(self, step: int, answer: Answer) -> Words:
        return self.lesson.steps[step].shown_text(answer, self.authorship)

    def student_of(self, member: str) -> str:
        return self._roster.person_of(member)

    def took_part(self, member: str) -> bool:
        return any(self._progress_of(member))

    def has_work(self, member: str) -> bool:
        return any(self.outcome(member, step) for step in range(len(self.lesson.steps)))

    def step_of(self, member: str | None) -> int:
        """The step on this student's own board, or with None, on the shared board."""
        if not (member and self.state.own_pace):
            return self.state.step
        latest = max(self._progress_of(member), key=_order, default=None)
        return latest.step if latest else self.state.first_step

    def step(self, member: str | None) -> Step:
        return self.lesson.steps[self.step_of(member)]

    def is_revealed(self, member: str | None, step: int) -> bool:
        """At one's own pace, handing in a prediction reveals it."""
        attempts = self.attempts(member, step) if member and self.lesson.steps[step].hides_future else ()
        may_catch_up = member and self.state.own_pace and self._has_missed(member, step)
        has_seen_answer = any(self.state.own_pace or one.is_final for one in attempts)
        return has_seen_answer or (step in self.state.revealed and not may_catch_up)

    def is_closed(self, member: str, step: int) -> bool:
        """Whether work that came for this step now would be late."""
        has_moved_on = not self.state.own_pace and step != self.state.step
        return not self.is_open or has_moved_on or self.is_revealed(member, step)

    def attempts(self, member: str, step: int) -> list[Attempt]:
        devices = self._roster.devices_of(member)
        return sorted((one for device in devices for one in self._attempts.get((device, step), ())), key=_order)

    def counted(self, member: str, step: int) -> tuple[Attempt, int] | None:
        """The try that counts, and its number.

        That is the first right drawing or program, or the first prediction that revealed the answer, or else the last.
        """
        attempts, takes_best = self.attempts(member, step), self.lesson.steps[step].is_judged_at_once
        if step in self.state.revealed and not self._has_missed(member, step):
            # A student who was there for the reveal gets no second go by joining again on another device.
            attempts = [one for one in attempts if one.is_homework or step not in self.progress[one.member].missed]
        for number, attempt in enumerate(attempts, 1):
            if attempt.is_final or (takes_best and self.marks.of(attempt).is_right):
                return attempt, number
        return (attempts[-1], len(attempts)) if attempts else None

    def class_answers(self, step: int) -> list[Answer]:
        return [counted[0].answer for member in self._roster.students() if (counted := self.counted(member, step))]

    def drafts(self, member: str, step: int) -> list[Draft]:
        """The student's drafts, the latest last. There are several only if two devices wrote at once."""
        if self.lesson.steps[step].is_drawn:
            return self.drawings(member, step)
        return sorted((one for own in self._progress_of(member) for one in own.drafts if one.step == step), key=_order)

    def drawings(self, member: str, step: int) -> list[Draft]:
        """One for each of the student's devices that has a stored board at this step, the latest last."""
        return sorted((own.drawings[step] for own in self._progress_of(member) if step in own.drawings), key=_order)

    def pending(self, member: str, step: int) -> Draft | None:
        """The student's latest draft, unless it is blank or has been handed in."""
        drafts, attempts = self.drafts(member, step), self.attempts(member, step)
        if not drafts or drafts[-1].answer.is_blank:
            return None
        is_handed_in = attempts and (attempts[-1].order >= drafts[-1].order or attempts[-1].answer == drafts[-1].answer)
        return None if is_handed_in else drafts[-1]

    def outcome(self, member: str, step: int) -> Outcome | None:
        counted, draft = self.counted(member, step), self.pending(member, step)
        if not counted:
            return "started" if draft else None
        is_right = self.marks.of(counted[0]).is_right
        is_mended = (
            draft and self.lesson.steps[step].is_judged_at_once and not self.marks.by_running(step, draft.answer)
        )
        if is_mended and not is_right:
            return "started"
        return "answered" if is_right is None else "right" if is_right else "wrong"

    def is_unsaved(self, member: str, step: int) -> bool:
        """Whether a student of the class has a try at this step that a restart would lose."""
        if self.state.student or self.student_of(member) not in self._roster.guests:
            return False
        return any(not self.is_on_disk or one in self.unsaved_records for one in self.attempts(member, step))

    def enrol(self, member: str) -> None:
        """Record that this device is at its student's step."""
        step, own = self.step_of(member), self.progress.get(member)
        if not (own and (self.state.own_pace or own.step == step)):
            self._changing(member, step)

    def move(self, member: str, step: int) -> None:
        """Make this the student's step at their own pace."""
        self._last_order += 1
        self._changing(member, step).order = self._last_order

    def has_taken(self, member: str, page: str, number: int) -> bool:
        """Whether this piece of work has come before. A page sends each again until it is on the disk."""
        return member in self.progress and number <= self.progress[member].receipts.get(page, -1)

    def note_taken(self, member: str, page: str, number: int) -> None:
        own = self._changing(member)
        others = [pair for pair in own.receipts.items() if pair[0] != page]
        own.receipts = dict([*others[1 - MOST_PAGES :], (page, number)])

    def keep_draft(self, member: str, step: int, answer: Answer, page: str = "", seen: int = 0) -> Draft:
        """`seen` is the order of the draft that the page began from. A later one from another device is left alone."""
        self.lesson.steps[step].check_answer(answer)
        drafts = self.drafts(member, step)
        replaceable = [one for one in drafts if one.member == member or (one is drafts[-1] and one.order <= seen)]
        for old in [*drafts[:-MOST_DRAFTS], *replaceable[-1:]]:
            holder = self._changing(old.member)
            holder.drafts = [one for one in holder.drafts if one is not old]
        is_late = self.is_closed(member, step) or step in self.state.revealed
        draft = Draft(member, step, self._note_work(member), answer, is_late, page)
        self._changing(member).drafts.append(draft)
        return draft

    def has_drawing(self, member: str, step: int, answer: Answer) -> bool:
        """Whether this is already recorded as what is on that device's board."""
        drawing = self.progress[member].drawings.get(step) if member in self.progress else None
        return bool(drawing and drawing.answer == answer)

    def keep_drawing(self, member: str, step: int, answer: Answer, is_late: bool) -> Draft:
        """Record what is drawn on the board that is stored under this device."""
        drawings = self._changing(member).drawings
        if not self.has_drawing(member, step, answer):
            drawings[step] = Draft(member, step, self._note_work(member), answer, is_late)
        return drawings[step]

    def other_drafts(self, member: str, step: int) -> list[Draft]:
        """The student's earlier drafts that differ from their latest."""
        drafts = self.drafts(member, step)
        return [one for one in drafts[:-1] if not one.answer.is_blank and one.answer != drafts[-1].answer]

    def swap_drafts(self, member: str, step: int) -> None:
        """Make the oldest of the other drafts the latest. Doing this again goes through them all."""
        if self.is_closed(member, step) or not (others := self.other_drafts(member, step)):
            raise RefusedError(say("There is no other draft to open."))
        old, holder = others[0], self._changing(others[0].member)
        new = replace(old, order=self._note_work(old.member), page="")
        holder.drafts = [new if one is old else one for one in holder.drafts]
        if holder.drawings.get(step) is old:
            holder.drawings[step] = new

    def hand_in(self, draft: Draft, now: float, verdict: Verdict | None = None) -> None:
        """A step that is judged at once needs the `verdict`. The same answer and verdict twice in a row is one try."""
        member, step = draft.member, draft.step
        if self.is_revealed(member, step):
            raise RefusedError(
                say(
                    "Step {step} had been revealed before your answer arrived. Your teacher can still see it.",
                    step=step + 1,
                )
            )
        hides_future = self.lesson.steps[step].hides_future
        if draft.answer.is_blank and not hides_future:  # To predict that nothing will be alive is an answer.
            raise RefusedError(say("Give an answer first."))
        attempt, attempts = self._attempt_from(draft, now, verdict), self.attempts(member, step)
        if attempts and (attempts[-1].answer, attempts[-1].is_right) == (attempt.answer, attempt.is_right):
            return
        if _is_one_too_many(attempt, attempts):
            raise RefusedError(say("That is past the limit of {most} tries at one step.", most=MAX_TRIES))
        self._add(replace(attempt, is_final=self.state.own_pace and hides_future))

    def take_hand_in(
        self, member: str, sender: str, count: int, answers: dict[int, tuple[Answer, Verdict | None]], now: float
    ) -> None:
        """Each answer that has changed is a further try, unless the student has had a try there and seen the key."""
        own = self._changing(member)
        own.hand_ins = own.hand_ins | {sender: count}
        for step, (answer, verdict) in answers.items():
            attempts, hides_future = self.attempts(member, step), self.lesson.steps[step].hides_future
            has_seen_key = self.is_revealed(member, step) and any(
                hides_future or not one.is_homework for one in attempts
            )
            sent = [one.answer for one in attempts if one.is_homework]
            if (
                not has_seen_key
                and answer not in sent[-1:]
                and (answer.cells or answer.text.strip() or verdict or hides_future)
            ):
                attempt = self._attempt_from(Draft(member, step, self._note_work(member), answer), now, verdict)
                if not _is_one_too_many(attempt, attempts):
                    self._add(replace(attempt, is_final=hides_future, is_homework=True))

    def collect(self, draft: Draft, now: float) -> None:
        """Take a draft as a try, as it stands."""
        self._add(replace(self._attempt_from(draft, now, None), was_collected=True))

    def reveal(self, step: int, now: float) -> None:
        """Drafts are handed in as they stand, unless their makers have seen the answer."""
        if not self.lesson.steps[step].has_reveal:
            raise RefusedError(say("This step has no answer to reveal."))
        for member in self.progress if step not in self.state.revealed else ():
            if not self.is_revealed(member, step) and (draft := self.pending(member, step)):
                self.collect(draft, now)
        self.state.revealed.add(step)

    def rule(self, ruling: Ruling) -> None:
        if self.marks.add(ruling):
            self.unsaved_records.append(ruling)

    def _progress_of(self, member: str) -> Iterator[Progress]:
        return (self.progress[device] for device in self._roster.devices_of(member) if device in self.progress)

    def _has_missed(self, member: str, step: int) -> bool:
        return all(step in own.missed for own in self._progress_of(member))

    def _changing(self, member: str, step: int | None = None) -> Progress:
        """This device's progress, which will be saved."""
        self.unsaved_progress.add(member)
        own = self.progress.setdefault(member, Progress(self.step_of(member), missed=frozenset(self.state.revealed)))
        own.step = own.step if step is None else step
        return own

    def _note_work(self, member: str) -> int:
        """Returns the work's order."""
        self.move(member, self.step_of(member))
        return self._last_order

    def _attempt_from(self, draft: Draft, now: float, verdict: Verdict | None) -> Attempt:
        verdict = verdict or self.lesson.steps[draft.step].verdict_on(draft.answer, self.authorship)
        return Attempt(draft.member, draft.step, draft.order, now, draft.answer, *verdict, is_late=draft.is_late)

    def _add(self, attempt: Attempt) -> None:
        self._attempts.setdefault((attempt.member, attempt.step), []).append(attempt)
        self.unsaved_records.append(attempt)


def _is_one_too_many(attempt: Attempt, attempts: list[Attempt]) -> bool:
    """The first right try is never too many."""
    return len(attempts) >= MAX_TRIES and (not attempt.is_right or any(one.is_right for one in attempts))
