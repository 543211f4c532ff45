"""A run's results for its hosts: the table of students by steps, what was handed in, and the CSV."""

from collections.abc import Collection

from lifeboard.formats.spreadsheet import gradebook_csv
from lifeboard.learn.marking.task import task_of
from lifeboard.rooms.classroom.roster import Guest, Roster
from lifeboard.rooms.protocol.lessons import (
    AttemptView,
    ResultCell,
    ResultRow,
    Results,
    StepHeading,
    StepResults,
)
from lifeboard.rooms.teaching.run import Attempt, Run

WORDS = {"right": "Right", "wrong": "Wrong", "answered": "Handed in", "started": "Not handed in", None: ""}


def results(run: Run, roster: Roster, present: Collection[str]) -> Results:
    steps = run.lesson.steps
    rows = [
        ResultRow(
            guest.number,
            roster.shown_name(guest),
            member in present,
            step=run.step_of(member) if member in run.progress else None,
            cells=[ResultCell(run.outcome(member, at), _tries(run, member, at)) for at in range(len(steps))],
        )
        for member, guest in roster.students().items()
    ]
    rows.sort(key=lambda row: row.name.casefold())
    return Results(
        run.id, run.lesson.title, [StepHeading(step.kind, step.title, task_of(step)) for step in steps], rows
    )


def step_results(run: Run, index: int, roster: Roster, number: int | None) -> StepResults:
    """Every try of one student, or with no `number`, the one that counts of each. Drafts come too."""
    step, prediction, views = run.lesson.steps[index], run.predictions.get(index), []
    for member, guest in roster.students().items():
        counted, name = run.counted(member, index), roster.shown_name(guest)
        if number is None and counted:
            views.append(_attempt_view(guest, name, *counted))
        elif number == guest.number:
            views += [_attempt_view(guest, name, one, at) for at, one in enumerate(run.attempts(member, index), 1)]
        is_unsolved = not counted or (
            step.kind == "code" and not counted[0].is_right and not _is_tried(run, member, index)
        )
        if (number == guest.number or (not number and is_unsolved)) and (draft := run.draft(member, index)):
            views.append(_attempt_view(guest, name, Attempt(member, index, 0, draft, None), None))
    return StepResults(
        step.text,
        size=prediction.frame[2:] if prediction else None,
        alive=prediction.alive if prediction else [],
        lives=sorted(prediction.answer) if prediction else [],
        attempts=sorted(views, key=lambda view: view.name.casefold()),
    )


def results_csv(run: Run, roster: Roster) -> bytes:
    """It has the real names even while screens hide them."""
    asked = [(at, step) for at, step in enumerate(run.lesson.steps) if step.kind != "show"]
    marked = sum(step.kind in ("make", "predict", "code") or bool(step.right_answers) for _, step in asked)
    rows: list[list[str | int]] = [["Name", "Took part", f"Right, of {marked}"]]
    for at, step in asked:
        rows[0] += [f"{at + 1}. {step.title}".strip(), f"{at + 1}. Tries", f"{at + 1}. Answer"]
    for member, guest in sorted(roster.students().items(), key=lambda pair: pair[1].full_name.casefold()):
        right = sum(run.outcome(member, at) == "right" for at, _ in asked)
        rows.append([guest.full_name, "Yes" if member in run.progress else "No", right])
        for at, _ in asked:
            attempt, tries = run.counted(member, at) or (None, "")
            rows[-1] += [
                WORDS[run.outcome(member, at)],
                tries,
                "\n\n".join(filter(None, (attempt.verdict, attempt.answer.text))) if attempt else "",
            ]
    return gradebook_csv(rows)


def _is_tried(run: Run, member: str, step: int) -> bool:
    """Whether the draft is just as it was at one of the tries."""
    return any(one.answer == run.draft(member, step) for one in run.attempts(member, step))


def _tries(run: Run, member: str, step: int) -> int:
    return counted[1] if (counted := run.counted(member, step)) else 0


def _attempt_view(guest: Guest, name: str, attempt: Attempt, try_number: int | None) -> AttemptView:
    answer = attempt.answer
    return AttemptView(
        guest.number,
        name,
        try_number,
        answer.cells,
        answer.text,
        attempt.is_right,
        attempt.verdict,
        attempt.was_collected,
        attempt.is_hosts_marking,
    )
