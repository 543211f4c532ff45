"""Between one room's runs in memory and their rows in the store."""

import secrets
from collections.abc import Iterable
from functools import partial
from weakref import WeakKeyDictionary, WeakValueDictionary

import msgspec

from lifeboard.errors import PatternError
from lifeboard.learn.lessons.model import Lesson
from lifeboard.rooms.people.roster import Roster
from lifeboard.rooms.protocol.lessons import RunSummary
from lifeboard.rooms.teaching.records import Attempt, Progress, Ruling, RunState
from lifeboard.rooms.teaching.run import Run
from lifeboard.store.database import Database
from lifeboard.store.runs import StoredRun
from lifeboard.web.saving.repository import BoardRepository

MAX_RUNS_A_CLASS, MOST_SOLO_RUNS_KEPT = 500, 5


class RunStore:
    def __init__(self, code: str, roster: Roster, repository: BoardRepository) -> None:
        self._code, self.roster, self._repository = code, roster, repository
        self._loaded = WeakValueDictionary[str, Run]()
        """A run is never in memory twice."""
        self._lesson_texts = WeakKeyDictionary[Run, str]()
        """A run that has been erased is not among these, and so is never saved again."""

    def new(self, lesson: Lesson, state: RunState) -> Run:
        """This erases the ended runs in which nothing was done, and all but a few of one person's own."""
        others = {run_id: one for run_id, one in self._states().items() if one.solo == state.solo}
        ended = [run_id for run_id, one in others.items() if not one.opened_at and run_id not in self._loaded]
        spare = self._repository.run(lambda database: {run_id for run_id in ended if database.runs.is_blank(run_id)})
        if state.solo:
            spare.update([run_id for run_id in ended if run_id not in spare][:-MOST_SOLO_RUNS_KEPT])
        self.erase(spare)
        if len(others) - len(spare) >= MAX_RUNS_A_CLASS:
            raise PatternError(f"This class is at its limit of {MAX_RUNS_A_CLASS} sets of results. Delete some.")
        run = self._repository.compressors.run(lambda: Run(secrets.token_hex(8), lesson, state, self.roster))
        return self._remember(run, _json(lesson))

    def get(self, run_id: str) -> Run | None:
        if run := self._loaded.get(run_id):
            return run
        if not (stored := self._repository.run(lambda database: database.runs.get(self._code, run_id))):
            return None
        run = self._repository.compressors.run(partial(_run_of, stored, self.roster))
        return self._loaded.get(run_id) or self._remember(run, stored.lesson)

    def open_runs(self) -> list[Run]:
        """A run that is damaged is left out, so that its room still opens."""
        runs: list[Run] = []
        for _, run_id in sorted((one.opened_at, run_id) for run_id, one in self._states().items() if one.opened_at):
            try:
                runs += filter(None, [self.get(run_id)])
            except PatternError:
                continue
        return runs

    def latest_of(self, lesson: Lesson, solo: str | None) -> Run | None:
        """The newest run of just this lesson."""
        ids, text = [run_id for run_id, state in self._states().items() if state.solo == solo], _json(lesson)
        found = self._repository.run(lambda database: database.runs.latest_with(ids, text))
        return self.get(found) if found else None

    def summaries(self) -> list[RunSummary]:
        """The class's runs that are open or have anything in them, the newest first."""
        states, students = (
            self._states(),
            {one: self.roster.person_of(one) for one in (*self.roster.guests, *self.roster.devices)},
        )

        def summaries(database: Database) -> list[RunSummary]:
            return [
                RunSummary(
                    run_id,
                    database.runs.title(run_id),
                    state.started_at,
                    is_open=bool(state.opened_at),
                    students=len({students[one] for one in database.runs.members(run_id) if one in students}),
                )
                for run_id, state in reversed(states.items())
                if not state.solo and (state.opened_at or not database.runs.is_blank(run_id))
            ]

        return self._repository.run(summaries)

    def erase(self, run_ids: Iterable[str]) -> None:
        for run_id in run_ids:
            if run := self._loaded.pop(run_id, None):
                del self._lesson_texts[run]
            self._repository.run(partial(Database.erase_run, run_id=run_id))

    def save(self, unsaved: set[Run]) -> set[str]:
        """Store the roster and these runs' changes, all or none. Returns the members whose attempts were among them.

        What has been stored is taken out of `unsaved`.
        """
        taken = [(run, run.unsaved_records[:], run.unsaved_progress) for run in unsaved if run in self._lesson_texts]
        unsaved.clear()
        changes = []
        for run, records, members in taken:
            progress = {member: _json(run.progress[member]) for member in members}
            changes.append(
                StoredRun(run.id, _json(run.state), self._lesson_texts[run], [*map(_json, records)], progress)
            )
            run.unsaved_progress = set()
        people, members = _json(self.roster), self.roster.members()
        try:
            self._repository.run(lambda database: database.put_class(self._code, people, members, changes))
        except Exception:
            for run, _, members in taken:
                run.unsaved_progress |= members
                unsaved.add(run)
            raise
        for run, records, _ in taken:
            del run.unsaved_records[: len(records)]
        return {record.member for _, records, _ in taken for record in records if isinstance(record, Attempt)}

    def _states(self) -> dict[str, RunState]:
        texts = self._repository.run(lambda database: database.runs.states(self._code))
        return {run_id: msgspec.json.decode(text, type=RunState) for run_id, text in texts.items()}

    def _remember(self, run: Run, lesson_text: str) -> Run:
        self._loaded[run.id], self._lesson_texts[run] = run, lesson_text
        run.is_on_disk = not self._repository.problem
        return run


def _run_of(stored: StoredRun, roster: Roster) -> Run:
    decode = msgspec.json.decode
    try:
        run = Run(stored.id, decode(stored.lesson, type=Lesson), decode(stored.state, type=RunState), roster)
        progress = {member: decode(text, type=Progress) for member, text in stored.progress.items()}
        run.restore([decode(text, type=Attempt | Ruling) for text in stored.records], progress)
    except msgspec.DecodeError:
        raise PatternError("The stored copy of those results is damaged.") from None
    return run


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
