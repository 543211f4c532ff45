"""What each page is told of its room. A student is told nothing of another, and no answer before it is revealed."""

from collections import Counter
from collections.abc import Collection
from operator import attrgetter
from typing import Any

from lifeboard.learn.lessons.kinds.base import Answer
from lifeboard.life.quota import GUEST_FILE_BYTES, Quota
from lifeboard.message import Message, Words, say
from lifeboard.rooms.classroom.activities import Level
from lifeboard.rooms.classroom.room import Room
from lifeboard.rooms.classroom.seats import Seat
from lifeboard.rooms.game.strokes import GUEST_STROKE_CELLS, MAX_STROKE_CELLS
from lifeboard.rooms.people.roster import Roster, name_key
from lifeboard.rooms.protocol import messages
from lifeboard.rooms.protocol.lessons import LessonStatus, Outcome, OwnWork, Place, RunView, StepSummary, Tally
from lifeboard.rooms.teaching.marking import unmarked
from lifeboard.rooms.teaching.records import Attempt, Draft
from lifeboard.rooms.teaching.run import Run


def seat_view(room: Room[Any], seat: Seat, quota: Quota, subscription: str, board: str) -> messages.SeatView:
    guest, is_large = seat.guest, seat.has_host_limits(quota)
    name = say("A student") if seat.is_trial else guest.full_name if guest else None
    if seat.board_owner and seat.is_host:
        whose: Words | None = room.roster.shown_name(room.roster.guests[seat.board_owner])
    else:
        whose = name if seat.board_owner else None
    return messages.SeatView(
        subscription,
        seat.rights,
        number=guest.number if guest else None,
        name=name,
        whose=whose or None,
        board=board,
        shown_try=room.shown_drawing.label if room.shown_drawing and seat.is_host else None,
        needs_name=bool(guest and not seat.is_trial and room.roster.needs_name(guest)),
        team=seat.team,
        max_stroke_cells=MAX_STROKE_CELLS if is_large else GUEST_STROKE_CELLS,
        max_file_bytes=quota.max_file_bytes if is_large else GUEST_FILE_BYTES,
    )


def people_view(room: Room[Any], unsaved: Message | None) -> messages.People:
    roster, activity, present = room.roster, room.activities.of_class, room.present_guests()
    with_boards, first_named = set(map(roster.person_of, room.with_boards)), dict[str, int]()
    for guest in sorted(roster.students().values(), key=attrgetter("number")):
        first_named.setdefault(name_key(guest.full_name), guest.number)
    guests = []
    for member, guest in roster.guests.items():
        first = first_named.get(name_key(guest.full_name), guest.number)
        same_as = first if first < guest.number and guest.standing == "guest" else None
        about = guest.standing, member in present, member in with_boards, guest.team, same_as
        guests += [messages.GuestView(guest.number, roster.shown_name(guest), *about)] if member != room.owner else []
    return messages.People(
        sorted(guests, key=lambda guest: guest.name.casefold()),
        roster.guests_draw,
        roster.pen,
        roster.closed,
        own_boards=activity.is_apart,
        held=activity.is_paused,
        shown=activity.shown,
        asks_names=roster.asks_names,
        hides_names=roster.hides_names,
        pages=len(room.pages),
        has_waiting_hand_ins=bool(roster.hand_ins),
        unsaved=unsaved if roster.guests else None,
    )


def lesson_view(room: Room[Any], seat: Seat) -> LessonStatus:
    """A host who looks at a guest's board is shown that guest's work."""
    if not (run := seat.run):
        return LessonStatus(None)
    *interrupted, activity = room.activities.with_runs(run.state.student)
    index, worker = run.step_of(seat.board_owner), seat.board_owner or seat.worker
    moves = seat.may_change_step and activity.level == Level.LESSON
    is_revealed = run.is_revealed(seat.board_owner, index)
    view = RunView(
        run.id,
        run.title,
        own_pace=run.state.own_pace,
        is_quick=activity.level == Level.QUESTION,
        interrupts=bool(interrupted),
        is_trial=seat.is_trial,
        leads=seat.may_end_run,
        moves=moves,
        steps=[
            StepSummary(run.authorship.shown(step.title) if moves else "", _told_outcome(run, worker, at))
            for at, step in enumerate(run.lesson.steps)
        ],
        step=run.view_of(index, is_revealed),
        is_revealed=is_revealed,
        work=_own_work(run, worker, index),
        tally=_tally(run, index, room.roster, room.present_guests()) if seat.is_host else None,
    )
    return LessonStatus(view)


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
    answer = Answer() if run.lesson.steps[step].is_drawn else work.answer
    handed_in = counted[0] if counted else attempts[-1] if attempts and attempts[-1].answer == work.answer else None
    is_saved = not run.is_unsaved(member, step)
    return OwnWork(
        answer.cells,
        run.shown_text(step, answer),
        work.order,
        page=work.page if isinstance(work, Draft) else "",
        is_handed_in=bool(handed_in and is_saved),
        is_late=work.is_late,
        has_other_draft=bool(run.other_drafts(member, step)),
        was_collected=bool(handed_in and handed_in.was_collected and is_saved),
    )


def _tally(run: Run, index: int, roster: Roster, present: Collection[str]) -> Tally:
    """It counts the students who are here, and those who have answered and left."""
    students = roster.students()
    outcomes = Counter(outcome for member in students if (outcome := run.outcome(member, index)) or member in present)
    return Tally(
        students=outcomes.total(),
        handed_in=outcomes["right"] + outcomes["wrong"] + outcomes["answered"],
        started=outcomes["started"],
        right=outcomes["right"],
        votes=run.lesson.steps[index].votes(run.class_answers(index)) if index in run.state.revealed else [],
        places={
            guest.number: Place(at := run.step_of(member), run.outcome(member, at))
            for member, guest in students.items()
            if run.took_part(member)
        },
        has_unmarked=any(unmarked(run, roster)),
    )
