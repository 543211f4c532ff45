"""Marking after the hand-in: the work that has yet to be run where it can be trusted, and a teacher's own marks."""

from collections.abc import Iterator

from lifeboard.errors import RefusedError
from lifeboard.rooms.people.roster import Roster
from lifeboard.rooms.teaching.records import Attempt, Draft, Ruling
from lifeboard.rooms.teaching.run import Run


def unmarked(run: Run, roster: Roster, includes_open: bool = False) -> Iterator[Attempt | Draft]:
    """The programs that count only on their browsers' word, and the drawings and programs that were never checked.

    A draft is left alone while its student is still at work on it, unless `includes_open`.
    """
    for step in (at for at, one in enumerate(run.lesson.steps) if one.is_judged_at_once):
        for member in roster.guests:
            counted = run.counted(member, step)
            mark = run.marks.of(counted[0]) if counted else None
            if counted and mark and mark.is_unconfirmed:
                yield counted[0]
            if (mark and mark.is_right) or not (draft := run.pending(member, step)) or draft.answer.is_on_board:
                continue
            has_left = run.is_closed(member, step) or run.step_of(member) != step
            known = run.marks.by_running(step, draft.answer)
            if (has_left or includes_open) and (not known or known.is_right):
                yield draft


def collect_right_drafts(run: Run, roster: Roster, includes_open: bool, now: float) -> None:
    """A drawing or program that was never checked counts as a try once it is known to be right."""
    for work in list(unmarked(run, roster, includes_open)):
        if isinstance(work, Draft) and run.marks.by_running(work.step, work.answer):
            run.collect(work, now)


def work_numbered(run: Run, member: str, step: int, order: int) -> Attempt | Draft:
    works: list[Attempt | Draft] = [*run.attempts(member, step), *run.drafts(member, step)]
    for work in works:
        if work.order == order:
            return work
    raise RefusedError("The student has changed that draft since.")


def overrule(run: Run, work: Attempt | Draft, is_right: bool | None, for_everyone: bool, now: float) -> None:
    """Give the teacher's mark, or with None take it back. A draft that is marked becomes a try."""
    if isinstance(work, Draft):
        run.collect(work, now)
    own = Ruling(work.step, work.answer, None if for_everyone else is_right, is_teachers=True, member=work.member)
    run.rule(own)
    if for_everyone:
        run.rule(Ruling(work.step, work.answer, is_right, is_teachers=True))
