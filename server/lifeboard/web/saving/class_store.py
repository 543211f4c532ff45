"""Between one room's people, activities and runs in memory, and their rows in the store."""

import secrets
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

import msgspec
from msgspec.json import decode

from lifeboard.errors import RefusedError
from lifeboard.learn.lessons.files import lesson_from
from lifeboard.learn.lessons.lesson import Lesson
from lifeboard.message import from_stored, say, to_stored
from lifeboard.rooms.classroom.activities import Activities, Activity
from lifeboard.rooms.people.roster import Roster, stored_roster
from lifeboard.rooms.protocol.lessons import RunSummary
from lifeboard.rooms.teaching.records import Attempt, Progress, Ruling, RunState
from lifeboard.rooms.teaching.run import Run
from lifeboard.store.database import Database
from lifeboard.store.runs import StoredRun
from lifeboard.web.saving.repository import BoardRepository

MAX_RUNS_A_CLASS, MOST_SOLO_RUNS_KEPT = 500, 5


class ClassStore:
    def __init__(self, code: str, owner: str, repository: BoardRepository, is_new: bool) -> None:
        """This loads the room's people and open runs. A damaged run is left out, so that the room still opens."""
        self.code, self.repository = code, repository
        self._runs: dict[str, Run] = {}
        """A run is never in memory twice. One that has been erased is not among these, and so is never saved again."""
        self._stored_states: dict[str, str] = {}
        self.roster, stack, self.with_boards = Roster(), list[Activity](), set[str]()
        if not is_new:
            texts = repository.run(lambda database: database.people(code))
            self.with_boards = repository.run(lambda database: database.own_boards(code))
            try:
                self.roster, stack = stored_roster(texts[0]), decode(texts[1], type=list[Activity])
            except msgspec.DecodeError:
                self.roster = Roster(closed=True)  # It is no longer known who was removed, so no one is let in.
        if not (self.roster.guests or self.roster.names_chosen_at or any(_choice_of_names(self.roster))):
            text = repository.run(lambda database: database.latest_roster(database.browsers.person_of(owner)))
            with suppress(msgspec.DecodeError):
                self.roster.asks_names, self.roster.hides_names = _choice_of_names(stored_roster(text))
        self._choice_of_names = _choice_of_names(self.roster)
        for activity in filter(lambda one: one.run_id, stack):
            with suppress(RefusedError):
                self.get(activity.run_id)
        self.activities = Activities(self.roster, stack, list(self._runs.values()))

    def new(self, lesson: Lesson, state: RunState) -> Run:
        """This erases the ended runs in which nothing was done, and all but a few of one person's own."""
        others = self._ids_of(state.student)
        ended = [one for one in others if not ((run := self._runs.get(one)) and (run.is_open or run.is_changed))]
        spare = self.repository.run(lambda database: {run_id for run_id in ended if database.runs.is_blank(run_id)})
        if state.student:
            spare.update([run_id for run_id in ended if run_id not in spare][:-MOST_SOLO_RUNS_KEPT])
        self.erase(spare)
        if len(others) - len(spare) >= MAX_RUNS_A_CLASS:
            raise RefusedError(
                say("This class is at its limit of {most} sets of results. Delete some.", most=MAX_RUNS_A_CLASS)
            )
        return self._remember(
            self.repository.compressors.run(lambda: Run(secrets.token_hex(8), lesson, state, self.roster))
        )

    def get(self, run_id: str) -> Run | None:
        if run_id not in self._runs and (
            stored := self.repository.run(lambda database: database.runs.get(self.code, run_id))
        ):
            self._stored_states.setdefault(run_id, stored.state)
            self._remember(self.repository.compressors.run(partial(_run_of, stored, self.roster)))
        return self._runs.get(run_id)

    def latest_of(self, lesson: Lesson, student: str | None) -> Run | None:
        """The newest run of just this lesson, other than its homework."""
        ids = self._ids_of(student)
        titles = self.repository.run(lambda database: {one: database.runs.title(one) for one in reversed(ids)})
        alike = (self.get(run_id) for run_id, title in titles.items() if title == lesson.title)
        return next((run for run in alike if run and run.lesson == lesson and not run.state.is_homework), None)

    def runs_of(self, lesson_id: str, title: str) -> list[Run]:
        """Those of the class's listed runs that have this lesson's id or title, the newest first."""
        states, runs = self._states(), []
        for one in self.summaries():
            if one.title == title or (one.id in states and states[one.id].lesson_id == lesson_id):
                with suppress(RefusedError):
                    runs.append(self.get(one.id))
        return [run for run in runs if run]

    def summaries(self) -> list[RunSummary]:
        """The class's runs that are open or have anything in them, the newest first."""
        states, open_ids = self._states(), set(self.activities.runs)
        students = {one: self.roster.person_of(one) for one in (*self.roster.guests, *self.roster.devices)}

        def summaries(database: Database) -> list[RunSummary]:
            return [
                RunSummary(
                    run_id,
                    state.authorship.shown(database.runs.title(run_id)),
                    state.started_at,
                    is_open=run_id in open_ids,
                    students=len({students[one] for one in database.runs.members(run_id) if one in students}),
                    is_homework=state.is_homework,
                )
                for run_id, state in reversed(states.items())
                if not state.student and (run_id in open_ids or not database.runs.is_blank(run_id))
            ]

        return self.repository.run(summaries)

    def erase(self, run_ids: Iterable[str]) -> None:
        for run_id in run_ids:
            self._runs.pop(run_id, None)
            self.repository.run(partial(Database.erase_run, run_id=run_id))

    def save(self) -> set[str]:
        """Store all that has changed, or none of it. Returns the members whose attempts were among that."""
        if (choice := _choice_of_names(self.roster)) != self._choice_of_names:
            self._choice_of_names, self.roster.names_chosen_at = choice, time.time()
        taken, changes = [], []
        for run in self._runs.values():
            if (state := _json(run.state)) != self._stored_states.get(run.id) or run.is_changed:
                records, members, run.unsaved_progress = run.unsaved_records[:], run.unsaved_progress, set()
                lesson = "" if run.id in self._stored_states else _json(run.lesson)
                progress = {member: _json(run.progress[member]) for member in members}
                changes.append(StoredRun(run.id, state, lesson, [*map(_json, records)], progress))
                taken.append((run, records, members))
        people, members = (_json(self.roster), _json(self.activities.stack)), self.roster.members()
        try:
            self.repository.run(lambda database: database.put_class(self.code, people, members, changes))
        except Exception:
            for run, _, members in taken:
                run.unsaved_progress |= members
            raise
        self._stored_states |= {change.id: change.state for change in changes}
        for run, records, _ in taken:
            del run.unsaved_records[: len(records)]
        return {record.member for _, records, _ in taken for record in records if isinstance(record, Attempt)}

    def _states(self) -> dict[str, RunState]:
        texts = self.repository.run(lambda database: database.runs.states(self.code))
        return {run_id: decode(text, type=RunState) for run_id, text in texts.items()}

    def _ids_of(self, student: str | None) -> list[str]:
        return [run_id for run_id, state in self._states().items() if state.student == student]

    def _remember(self, run: Run) -> Run:
        run.is_on_disk = not self.repository.problem
        return self._runs.setdefault(run.id, run)


def _run_of(stored: StoredRun, roster: Roster) -> Run:
    try:
        run = Run(stored.id, lesson_from(decode(stored.lesson)), decode(stored.state, type=RunState), roster)
        progress = {member: decode(text, type=Progress) for member, text in stored.progress.items()}
        run.restore([decode(text, type=Attempt | Ruling, dec_hook=from_stored) for text in stored.records], progress)
    except msgspec.DecodeError:
        raise RefusedError(say("The stored copy of those results is damaged.")) from None
    return run


def _choice_of_names(roster: Roster) -> tuple[bool, bool]:
    return roster.asks_names, roster.hides_names


def _json(value: object) -> str:
    return msgspec.json.encode(value, enc_hook=to_stored).decode()
