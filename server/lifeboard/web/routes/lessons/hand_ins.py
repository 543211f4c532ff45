"""Hand-ins of exported lessons, dropped on a class.

Each is first added to those that wait in the class's roster. Every request then takes all that are in no doubt.
"""

import time
from collections import Counter, defaultdict
from contextlib import suppress

import msgspec
from flask import Blueprint, Response, request

from lifeboard.errors import PatternError, RefusedError
from lifeboard.learn.lessons.authorship import Authorship
from lifeboard.learn.lessons.built_in import built_in_lessons
from lifeboard.learn.lessons.files import lesson_from
from lifeboard.learn.lessons.kinds.base import Answer, Step, Verdict
from lifeboard.learn.lessons.model import MAX_TRY_CELLS
from lifeboard.message import say
from lifeboard.rooms.people.roster import Roster, WaitingHandIn, name_key
from lifeboard.rooms.protocol.hand_ins import HandInReport, Settlement, UnsettledHandIn
from lifeboard.rooms.teaching.records import RunState
from lifeboard.store.database import Database
from lifeboard.takeaway.hand_ins import MAX_DROP_BYTES, MAX_PARTS, HandIn, check_room_for, hand_in_from, hand_ins_in
from lifeboard.takeaway.matching import DoubtError, Matcher, Version
from lifeboard.web.routes.context import as_json, caller, json_body, language, seat_in, services
from lifeboard.web.routes.lessons.lookup import run_for_caller
from lifeboard.web.routes.lessons.results import verdict_on_drawing
from lifeboard.web.runtime.yielding import rest
from lifeboard.web.sessions.room_session import RoomSession

hand_ins = Blueprint("hand_ins", __name__, url_prefix="/api/rooms/<code>/hand-ins")


@hand_ins.post("")
def add(code: str) -> Response:
    """The body is a form of `files`, and for each that the page could not read, one in `unread` with the reason."""
    room, _ = seat_in(code, "host")
    if (request.content_length or 0) > MAX_DROP_BYTES:
        raise RefusedError(say("That is past the limit of {most} MB at a time.", most=MAX_DROP_BYTES >> 20))
    request.max_content_length, request.max_form_parts = MAX_DROP_BYTES, MAX_PARTS
    files = [(file.filename or "", file.read()) for file in request.files.getlist("files")]
    unread = [(one.filename or "", one.read(200).decode(errors="replace")) for one in request.files.getlist("unread")]
    found = run_for_caller(lambda: hand_ins_in(files, unread))
    with room.taking_hand_ins:
        check_room_for(waiting := found | room.roster.hand_ins)
        room.roster.hand_ins = waiting
        return as_json(_Taking(room).take_all())


@hand_ins.post("/settle")
def settle(code: str) -> Response:
    (room, _), sent = seat_in(code, "host"), json_body(Settlement, 2**17)
    with room.taking_hand_ins:
        _note_choice(room.roster, sent)
        return as_json(_Taking(room).take_all())


def _note_choice(roster: Roster, sent: Settlement) -> None:
    added: dict[str, str] = {}
    for key, one in [(key, roster.hand_ins[key]) for key in dict.fromkeys(sent.ids) if key in roster.hand_ins]:
        if sent.choice == "discard":
            del roster.hand_ins[key]
        elif sent.choice == "student":
            one.member = roster.member_numbered(sent.student or 0)
        elif sent.choice == "new" and not one.fault and roster.person_of(one.member) not in roster.guests:
            name = hand_in_from(one.packed).name
            one.member = added[name_key(name)] = added.get(name_key(name)) or roster.add_student(name, language())
            rest(0)
        elif sent.choice in ("class", "homework"):
            one.joins_class = sent.choice == "class"
        elif sent.choice in ("changed", "practice"):
            one.accepted.add(sent.choice)


class _Taking:
    """One pass over a class's waiting hand-ins."""

    def __init__(self, room: RoomSession) -> None:
        self._room, self._roster = room, room.roster
        self._report = HandInReport(0, 0, None, [], [])
        self._rows: dict[object, UnsettledHandIn] = {}
        self._judged: dict[tuple[str, Answer], tuple[Answer, Verdict | None]] = {}

    def take_all(self) -> HandInReport:
        room, waiting = self._room, dict(self._roster.hand_ins)
        room.class_name()  # The class remembers its name from here on.
        self._save()
        read = run_for_caller(lambda: {key: hand_in_from(one.packed) for key, one in waiting.items() if not one.fault})
        by_lesson: defaultdict[tuple[str, str], dict[str, HandIn]] = defaultdict(dict)
        for key, hand_in in sorted(read.items(), key=lambda pair: pair[1].count):
            by_lesson[hand_in.lesson, hand_in.title][key] = hand_in
        for (lesson_id, title), group in by_lesson.items():
            matcher = Matcher(
                self._roster, self._versions(lesson_id, title, {one.keys for one in group.values()}), group.values()
            )
            for key, hand_in in group.items():
                try:
                    self._take(hand_in, waiting[key], matcher)
                    del self._roster.hand_ins[key]
                except RefusedError as error:
                    self._ask(key, hand_in, waiting[key], error)
                rest(0)
        self._save()
        report, students = self._report, self._roster.students().values()
        report.unsettled = sorted(self._rows.values(), key=lambda row: name_key(row.name)) + [
            UnsettledHandIn([key], one.heading, "", one.file, "unusable", one.fault, None)
            for key, one in waiting.items()
            if one.fault
        ]
        counts = Counter(name_key(one.full_name) for one in students)
        report.students = [
            (one.number, f"{one.full_name} ({one.name})" if counts[name_key(one.full_name)] > 1 else one.full_name)
            for one in sorted(students, key=lambda one: name_key(one.full_name))
        ]
        return report

    def _save(self) -> None:
        with self._room.changing():
            pass  # The changes were made one by one, with waits between them. Now the pages are told of them all.
        if (problem := self._room.save_class()) and not self._room.store.repository.problem:
            raise RefusedError(say("The hand-ins could not be saved: {cause}. Keep their files.", cause=problem))

    def _take(self, hand_in: HandIn, choices: WaitingHandIn, matcher: Matcher) -> None:
        """Nothing is changed until all of its answers have been judged."""
        if (earlier := matcher.earlier(hand_in)) and earlier.run:
            self._report.repeats, self._report.run_id = self._report.repeats + 1, earlier.run.id
            return
        member, version = matcher.match(hand_in, choices)
        judged = {step: self._judge(version, step, answer) for step, answer in version.answers_in(hand_in).items()}
        if not (run := version.run):
            run_for_caller(version.lesson.check)
            # A teacher's own lesson may be found by its title, and must not be taken for a ready-made one.
            lesson_id = version.lesson_id if hand_in.lesson in built_in_lessons() else hand_in.lesson
            state = RunState(
                time.time(), own_pace=True, lesson_id=lesson_id, is_homework=True, language=language().code
            )
            run = self._room.store.new(version.lesson, state)
            matcher.versions.insert(0, version := version._replace(run=run, is_deleted=False))
        run.take_hand_in(member, hand_in.sender, hand_in.count, judged, time.time())
        self._roster.guests[self._roster.person_of(member)].has_results = True
        matcher.note_taken(hand_in.sender, hand_in.count, member, version)
        self._report.taken, self._report.run_id = self._report.taken + 1, run.id

    def _judge(self, version: Version, index: int, answer: Answer) -> tuple[Answer, Verdict | None]:
        """Only a drawing gets its verdict here. The run gives the others, and a host's page runs programs."""
        step, key = version.lesson.steps[index], (version.keys[index], answer)
        if step.is_drawn and not answer.text:
            if key not in self._judged:
                self._judged[key] = _judged_drawing(step, answer)
            return self._judged[key]
        answer = step.recorded(answer, language(), Authorship(version.lesson_id in built_in_lessons()))
        try:
            step.check_answer(answer)
        except PatternError:
            raise PatternError(
                say("This hand-in is damaged: its answer does not fit step {step}.", step=index + 1)
            ) from None
        return answer, None

    def _ask(self, key: str, hand_in: HandIn, one: WaitingHandIn, error: RefusedError) -> None:
        doubt = error if isinstance(error, DoubtError) else DoubtError("unusable", error.message)
        likely, row = self._roster.guests.get(doubt.likely), (hand_in.sender, hand_in.lesson, str(doubt))
        ids = [*self._rows[row].ids, key] if row in self._rows else [key]
        about = hand_in.name, hand_in.title, one.file, doubt.doubt, doubt.message
        self._rows[row] = UnsettledHandIn(ids, *about, likely.number if likely else None)

    def _versions(self, lesson_id: str, title: str, keys: set[tuple[str, ...]]) -> list[Version]:
        """A lesson that was opened again from its file has a new id, so it is also known by its title."""
        people = caller().person, self._room.owner

        def own_lessons(database: Database) -> list[tuple[str, bool]]:
            owners = dict.fromkeys(map(database.browsers.person_of, people))
            listed = [one for owner in owners for one in database.lessons.listings(owner)]
            wanted = [one for one in listed if one.id == lesson_id or one.title == title]
            wanted.sort(key=lambda one: one.id != lesson_id)
            return [(database.lessons.text(one.id), bool(one.deleted_at)) for one in wanted]

        def versions() -> list[Version]:
            found = [
                one
                for run in runs
                if (one := Version.of(run.lesson, run)).keys in keys or run.state.lesson_id == lesson_id
            ]
            if built_in := built_in_lessons().get(lesson_id):
                found.append(Version.of(built_in.without_cover())._replace(lesson_id=lesson_id))
            for text, is_deleted in own:
                with suppress(msgspec.DecodeError, PatternError):
                    lesson = lesson_from(msgspec.json.decode(text)).without_cover()
                    found.append(Version.of(lesson, is_deleted=is_deleted))
            return found

        self._room.save_class()  # Runs are looked for in the store.
        own, runs = services().repository.run(own_lessons), self._room.store.runs_of(lesson_id, title)
        return run_for_caller(versions)


def _judged_drawing(step: Step, answer: Answer) -> tuple[Answer, Verdict]:
    """One that could not be on the step's board is not right, and is kept without its cells."""
    if not 0 < len(answer.cells) <= MAX_TRY_CELLS:
        reason = say(
            "A try has from 1 to {most} cells, and this has {count}.", most=MAX_TRY_CELLS, count=len(answer.cells)
        )
    elif (size := step.size) and not all(0 <= x < size[0] and 0 <= y < size[1] for x, y in answer.cells):
        reason = say("Some of its cells are outside the board.")
    else:
        return answer, verdict_on_drawing(step, answer)
    return Answer(), Verdict(False, reason)
