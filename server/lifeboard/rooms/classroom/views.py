"""What each page is told of its run. A student is told nothing of another, and no answer before it is revealed."""

from collections import Counter
from collections.abc import Collection
from operator import attrgetter

from lifeboard.learn.lessons.goals import limits_in_words
from lifeboard.learn.lessons.prediction import CellResult
from lifeboard.learn.marking.task import task_caveat, task_of
from lifeboard.life.geometry import Rect
from lifeboard.rooms.classroom.permissions import Seat
from lifeboard.rooms.people.roster import Roster
from lifeboard.rooms.protocol.lessons import Outcome, OwnWork, Place, RunView, StepSummary, StepView, Tally
from lifeboard.rooms.protocol.messages import decimals
from lifeboard.rooms.teaching.marking import unmarked
from lifeboard.rooms.teaching.open_runs import leads, moves
from lifeboard.rooms.teaching.records import Answer, Attempt, Draft
from lifeboard.rooms.teaching.run import Run


def run_view(run: Run, seat: Seat, member: str, roster: Roster, present: Collection[str], interrupts: bool) -> RunView:
    """`member` is the one whose work this page does. A host who looks at a guest's board is shown that guest's work."""
    index, worker = run.step_of(seat.board_owner), seat.board_owner or member
    may_move = moves(seat, run) and not (interrupts or run.state.is_quick)
    is_revealed = run.is_revealed(seat.board_owner, index)
    return RunView(
        run.id,
        run.lesson.title,
        own_pace=run.state.own_pace,
        is_quick=run.state.is_quick,
        interrupts=interrupts,
        is_trial=seat.board_owner in roster.trying,
        leads=leads(seat, run),
        moves=may_move,
        steps=[
            StepSummary(step.title if may_move else "", _told_outcome(run, worker, at))
            for at, step in enumerate(run.lesson.steps)
        ],
        step=_step_view(run, index),
        is_revealed=is_revealed,
        right_answers=run.lesson.steps[index].right_answers if is_revealed else (),
        work=_own_work(run, worker, index),
        tally=_tally(run, index, roster, present) if seat.is_host else None,
    )


def prediction_cells(run: Run, seat: Seat, member: str, roster: Roster) -> list[CellResult]:
    """Empty until the reveal."""
    index = run.step_of(seat.board_owner)
    if index not in run.marks.predictions or not run.is_revealed(seat.board_owner, index):
        return []
    own, answers = run.counted(seat.board_owner or member, index), _answers(run, index, roster) if seat.is_host else []
    votes = Counter(mark for answer in answers for mark in answer.cells)
    return list(run.marks.predictions[index].judged(own[0].answer.cells if own else None, votes))


def _step_view(run: Run, index: int) -> StepView:
    step, prediction = run.lesson.steps[index], run.marks.predictions.get(index)
    frame = prediction.frame if prediction else step.goal and step.goal.draw_in
    crosses_edge = prediction and step.size and not Rect(0, 0, *step.size).holds(prediction.frame)
    return StepView(
        index,
        step.kind,
        step.id,
        step.title,
        step.text,
        limits_in_words(step.goal) if step.goal else task_caveat(step),
        step.choices,
        step.starter,
        task_of(step),
        step.overlay,
        generations=1 if prediction else step.generations,
        frame=decimals(frame) if frame else None,
        alive=prediction.alive if prediction and crosses_edge else [],
    )


def _told_outcome(run: Run, member: str, step: int) -> Outcome | None:
    """When the class goes together, whether an answer is right would give the key away before the reveal."""
    if run.is_unsaved(member, step):
        return "started"
    outcome = run.outcome(member, step)
    is_told = run.state.own_pace or run.lesson.steps[step].is_judged_at_once or step in run.state.revealed
    return outcome if is_told or outcome not in ("right", "wrong") else "answered"


def _own_work(run: Run, member: str, step: int) -> OwnWork:
    """Once the answer has been revealed, it is the try that counts, if there is one."""
    counted = run.counted(member, step) if run.is_revealed(member, step) else None
    attempts, drafts = run.attempts(member, step), run.drafts(member, step)
    works: list[Attempt | Draft] = [*attempts, *drafts]
    work = counted[0] if counted else max(reversed(works), key=attrgetter("order"), default=Draft("", 0, 0, Answer()))
    answer = Answer() if run.lesson.steps[step].kind == "make" else work.answer
    handed_in = counted[0] if counted else attempts[-1] if attempts and attempts[-1].answer == work.answer else None
    is_saved = not run.is_unsaved(member, step)
    return OwnWork(
        answer.cells,
        answer.text,
        work.order,
        page=work.page if isinstance(work, Draft) else "",
        is_handed_in=bool(handed_in and is_saved),
        is_late=work.is_late,
        has_other_draft=bool(run.other_drafts(member, step)),
        was_collected=bool(handed_in and handed_in.was_collected and is_saved),
    )


def _tally(run: Run, index: int, roster: Roster, present: Collection[str]) -> Tally:
    """It counts the students who are here, and those who have answered and left."""
    step, students = run.lesson.steps[index], roster.students()
    outcomes = Counter(outcome for member in students if (outcome := run.outcome(member, index)) or member in present)
    chosen = Counter(answer.text for answer in _answers(run, index, roster)) if index in run.state.revealed else None
    return Tally(
        students=outcomes.total(),
        handed_in=outcomes["right"] + outcomes["wrong"] + outcomes["answered"],
        started=outcomes["started"],
        right=outcomes["right"],
        votes=[chosen[choice] for choice in step.choices] if chosen is not None else [],
        places={
            guest.number: Place(at := run.step_of(member), run.outcome(member, at))
            for member, guest in students.items()
            if run.took_part(member)
        },
        has_unmarked=any(unmarked(run, roster)),
    )


def _answers(run: Run, step: int, roster: Roster) -> list[Answer]:
    return [counted[0].answer for member in roster.students() if (counted := run.counted(member, step))]
