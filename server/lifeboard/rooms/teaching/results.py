"""A run's results for its hosts: the table of students by steps, what was handed in, and the rows to download."""

from collections import Counter
from collections.abc import Collection

from lifeboard.languages import ENGLISH, Language
from lifeboard.message import Message, Words, in_turn, say, say_in
from lifeboard.rooms.people.roster import Guest, Roster
from lifeboard.rooms.protocol.lessons import (
    AttemptView,
    Note,
    ResultCell,
    ResultRow,
    Results,
    StepResults,
)
from lifeboard.rooms.teaching.marking import unmarked
from lifeboard.rooms.teaching.marks import Mark
from lifeboard.rooms.teaching.records import Attempt, Draft
from lifeboard.rooms.teaching.run import Run

Rows = list[list[Words | int | None]]

WORDS = {
    "right": say_in("mark for an answer", "Right"),
    "wrong": say_in("mark for an answer", "Wrong"),
    "answered": say_in("mark for an answer", "Handed in"),
    "started": say_in("mark for an answer", "Not handed in"),
    None: None,
}
NAME, SCORE, OUT_OF = say_in("of a student", "Name"), say("Score"), say_in("the most marks that could be had", "Out of")


def listed(run: Run, roster: Roster, present: Collection[str] = ()) -> dict[str, Guest]:
    """The guests who have a row. Someone who took part keeps theirs after being removed or made a host."""

    def has_row(member: str, guest: Guest) -> bool:
        if guest.standing == "guest":
            return bool(guest.given_name or member in present or run.has_work(member))
        return run.has_work(member) or (
            guest.standing == "removed" and bool(guest.given_name) and run.took_part(member)
        )

    return {member: guest for member, guest in roster.guests.items() if has_row(member, guest)}


def results(run: Run, roster: Roster, present: Collection[str], class_name: Words) -> Results:
    steps, students = run.lesson.steps, listed(run, roster, present if run.is_open else ())
    names = _names(students)
    rows = [
        ResultRow(
            guest.number,
            guest.name if roster.hides_names else names[member],
            member in present,
            is_removed=guest.standing == "removed",
            step=run.step_of(member) if run.took_part(member) else None,
            cells=[_cell(run, member, at) for at in range(len(steps))],
        )
        for member, guest in students.items()
    ]
    rows.sort(key=lambda row: row.name.casefold())
    headings = [run.view_of(at, is_revealed=False) for at in range(len(steps))]
    return Results(run.id, run.title, class_name, headings, rows, has_unmarked=any(unmarked(run, roster)))


def step_results(run: Run, index: int, roster: Roster, number: int | None) -> StepResults:
    """All the tries and drafts of one student. With no `number`, each one's try that counts and any later draft."""
    views = []
    for member, guest in listed(run, roster).items():
        if number not in (None, guest.number):
            continue
        attempts, counted, draft = run.attempts(member, index), run.counted(member, index), run.pending(member, index)
        works: list[tuple[Attempt | Draft, int | None]] = []
        if number:
            others = [one for one in run.other_drafts(member, index) if all(one.answer != at.answer for at in attempts)]
            works += [(one, at) for at, one in enumerate(attempts, 1)]
            works += [(one, None) for one in others]
        elif counted:
            works.append(counted)
        if draft and (number or run.outcome(member, index) != "right"):
            works.append((draft, None))
        views += [_view(run, guest.number, roster.shown_name(guest), *work) for work in works]
    return StepResults(run.view_of(index, True), sorted(views, key=lambda one: one.name.casefold()))


def workbook_rows(run: Run, roster: Roster, language: Language = ENGLISH) -> Rows:
    asked = [(at, step) for at, step in enumerate(run.lesson.steps) if step.takes_answer]
    rows: Rows = [[NAME, say("Took part"), say_in("count of right answers", "Right"), OUT_OF]]
    for at, step in asked:
        title = f"{at + 1}. {language.words(run.authorship.shown(step.title))}".strip()
        rows[0] += [title, say("{step}. Tries", step=at + 1), say("{step}. Answer", step=at + 1)]
    rows[0].append(say_in("about a student", "Notes"))
    for member, name in _by_name(run, roster, language):
        rows.append([name, say("Yes") if run.took_part(member) else say("No"), *_score(run, member)])
        notes = [say("Removed from the class.")] if roster.guests[member].standing == "removed" else []
        for at, _ in asked:
            cell, work = _cell(run, member, at), shown_work(run, member, at)
            parts = (_mark_of(run, work).reason, run.shown_text(at, work.answer)) if work else ()
            answer = "\n\n".join(language.words(part) for part in parts if part)
            rows[-1] += [WORDS[cell.outcome], cell.tries or None, answer or None]
            notes += [_in_words(note, at + 1) for note in cell.notes]
        rows[-1].append(in_turn(notes) or None)
    return rows


def gradebook_rows(run: Run, roster: Roster, language: Language = ENGLISH) -> Rows:
    """Someone who did not take part has no score, which is not the same as a score of 0."""
    rows: Rows = [[NAME, SCORE, OUT_OF]]
    for member, name in _by_name(run, roster, language):
        right, most = _score(run, member)
        rows.append([name, right if run.took_part(member) else None, most])
    return rows


def _in_words(note: Note, step: int) -> Message:
    if note == "late":
        return say("Step {step} came late.", step=step)
    return (
        say("Step {step} is not confirmed.", step=step)
        if note == "unconfirmed"
        else say("Step {step} was marked by you.", step=step)
    )


def _names(students: dict[str, Guest]) -> dict[str, str]:
    """Students of the same name are told apart by their made-up ones."""
    counts = Counter(guest.full_name for guest in students.values())
    return {
        member: f"{guest.full_name} ({guest.name})" if counts[guest.full_name] > 1 else guest.full_name
        for member, guest in students.items()
    }


def _by_name(run: Run, roster: Roster, language: Language) -> list[tuple[str, str]]:
    """Each member and their name. A download has the real names even while screens hide them."""
    return sorted(_names(listed(run, roster)).items(), key=lambda pair: language.sort_key(pair[1]))


def _score(run: Run, member: str) -> tuple[int, int]:
    """How many are right, and of how many. A question with no right answer counts only if the teacher has marked it."""
    outcomes = [(step, run.outcome(member, at)) for at, step in enumerate(run.lesson.steps)]
    marked = [outcome for step, outcome in outcomes if step.is_marked or outcome in ("right", "wrong")]
    return marked.count("right"), len(marked)


def shown_work(run: Run, member: str, step: int) -> Attempt | Draft | None:
    """The piece of work that the student's outcome is about."""
    counted = run.counted(member, step)
    return counted[0] if counted and run.outcome(member, step) != "started" else run.pending(member, step)


def _mark_of(run: Run, work: Attempt | Draft) -> Mark:
    if isinstance(work, Attempt):
        return run.marks.of(work)
    return run.marks.by_running(work.step, work.answer) or Mark(None)


def _notes(work: Attempt | Draft, mark: Mark) -> list[Note]:
    notes: dict[Note, bool] = {"late": work.is_late, "unconfirmed": mark.is_unconfirmed, "overruled": mark.is_teachers}
    return [note for note, applies in notes.items() if applies]


def _cell(run: Run, member: str, step: int) -> ResultCell:
    counted, work, draft = run.counted(member, step), shown_work(run, member, step), run.pending(member, step)
    outcome, notes = run.outcome(member, step), _notes(work, _mark_of(run, work)) if work else []
    if draft and draft.is_late and outcome != "right" and "late" not in notes:
        notes.append("late")
    return ResultCell(outcome, counted[1] if counted else 0, notes)


def _view(run: Run, guest: int, name: str, work: Attempt | Draft, try_number: int | None) -> AttemptView:
    mark = _mark_of(run, work)
    return AttemptView(
        guest,
        name,
        work.order,
        try_number,
        work.answer.cells,
        run.shown_text(work.step, work.answer),
        mark.is_right,
        mark.reason or "",
        was_collected=isinstance(work, Attempt) and work.was_collected,
        notes=_notes(work, mark),
        is_accepted=bool(run.marks.for_everyone(work.step, work.answer)),
    )
