"""Marking after the hand-in: the work that has yet to be run where it can be trusted, and a teacher's own marks."""

from collections.abc import Iterator

from lifeboard.errors import RefusedError
from lifeboard.message import say
from lifeboard.rooms.people.roster import Roster
from lifeboard.rooms.teaching.records import Attempt, Draft, Ruling
from lifeboard.rooms.teaching.run import Run


def unmarked(run: Run, roster: Roster, includes_open: bool = False) -> Iterator[Attempt | Draft]:
    """The programs that count only on their browsers' word, and the drafts that may be right and were never handed in.

    A drawing or a program is left alone while its student is still at work on it, unless `includes_open`.
    """
    for step, asked in enumerate(run.lesson.steps):
        for member in roster.guests if asked.takes_answer else ():
            counted = run.counted(member, step)
            mark = run.marks.of(counted[0]) if counted else None
            if counted and mark and mark.is_unconfirmed:
                yield counted[0]
            elif mark and not mark.is_right and asked.is_run_in_browser:  # An earlier hand-in's may be right.
                yield from (
                    one for one in run.attempts(member, step) if one.is_homework and run.marks.of(one).is_unconfirmed
                )
            if (mark and mark.is_right) or not (draft := run.pending(member, step)) or draft.answer.is_on_board:
                continue
            if asked.has_reveal:  # The class has gone on without a reveal, which would have counted it.
                is_due = run.is_closed(member, step) and not run.is_revealed(member, step)
            else:
                is_due = includes_open or run.is_closed(member, step) or run.step_of(member) != step
            if is_due and is_right_draft(run, draft) is not False:
                yield draft


def is_right_draft(run: Run, draft: Draft) -> bool | None:
    """None if it has yet to be run."""
    if (step := run.lesson.steps[draft.step]).has_reveal:
        return bool(step.verdict_on(draft.answer, run.authorship).is_right)
    known = run.marks.by_running(draft.step, draft.answer)
    return bool(known.is_right) if known else None


def collect_right_drafts(run: Run, roster: Roster, includes_open: bool, now: float) -> None:
    """A draft that was never handed in counts as a try once it is known to be right."""
    for work in list(unmarked(run, roster, includes_open)):
        if isinstance(work, Draft) and is_right_draft(run, work):
            run.collect(work, now)


def work_numbered(run: Run, member: str, step: int, order: int) -> Attempt | Draft:
    works: list[Attempt | Draft] = [*run.attempts(member, step), *run.drafts(member, step)]
    for work in works:
        if work.order == order:
            return work
    raise RefusedError(say("The student has changed that draft since."))


def overrule(run: Run, work: Attempt | Draft, is_right: bool | None, for_everyone: bool, now: float) -> None:
    """Give the teacher's mark, or with None take it back. A draft that is marked becomes a try."""
    if isinstance(work, Draft):
        run.collect(work, now)
    own = Ruling(work.step, work.answer, None if for_everyone else is_right, is_teachers=True, member=work.member)
    run.rule(own)
    if for_everyone:
        run.rule(Ruling(work.step, work.answer, is_right, is_teachers=True))
