"""Whose a hand-in is, and which of a class's results it joins. Any doubt becomes a question for the teacher."""

import difflib
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from lifeboard.errors import RefusedError
from lifeboard.learn.lessons.kinds.base import Answer
from lifeboard.learn.lessons.lesson import Lesson
from lifeboard.message import Message, in_turn, listed, say
from lifeboard.rooms.people.roster import Roster, WaitingHandIn, name_key
from lifeboard.rooms.protocol.hand_ins import Doubt
from lifeboard.rooms.teaching.run import Run
from lifeboard.takeaway.hand_ins import HandIn
from lifeboard.takeaway.pages import step_keys

NO_LESSON = say("Its lesson is not among yours. Open the lesson's file, or restore a backup, and then look here again.")


class DoubtError(RefusedError):
    def __init__(self, doubt: Doubt, text: Message, likely: str = "") -> None:
        """`likely` is the member whose hand-in it may be."""
        super().__init__(text)
        self.doubt, self.likely = doubt, likely


class Version(NamedTuple):
    """A lesson as it is now, or as a run has it."""

    lesson: Lesson
    keys: tuple[str, ...]
    run: Run | None = None
    is_deleted: bool = False
    lesson_id: str = ""
    """That of a ready-made lesson, or of a run's."""

    @classmethod
    def of(cls, lesson: Lesson, run: Run | None = None, is_deleted: bool = False) -> "Version":
        return cls(lesson, tuple(step_keys(lesson)), run, is_deleted, run.state.lesson_id if run else "")

    @property
    def is_homework(self) -> bool:
        return bool(self.run and self.run.state.is_homework)

    def answers_in(self, hand_in: HandIn) -> dict[int, Answer]:
        """By step, the answers to those steps that this version has unchanged."""
        steps = {key: at for at, key in enumerate(self.keys)}
        return {
            steps[key]: Answer(tuple(sorted(set(answer.cells))), answer.text)
            for answer in hand_in.answers
            if (key := hand_in.keys[answer.step]) in steps
        }


class Matcher:
    """For the hand-ins of one lesson."""

    def __init__(self, roster: Roster, versions: list[Version], waiting: Iterable[HandIn]) -> None:
        """The `versions` are the class's runs of the lesson, the newest first, and then the teacher's own copies."""
        self._roster, self.versions = roster, versions
        self._senders: defaultdict[str, set[str]] = defaultdict(set)
        for hand_in in waiting:
            self._senders[name_key(hand_in.name)] |= set() if hand_in.is_practice else {hand_in.sender}
        self._taken: dict[str, tuple[int, str, Version]] = {}
        for version in reversed(versions):
            for member, progress in version.run.progress.items() if version.run else ():
                for sender, count in progress.hand_ins.items():
                    self.note_taken(sender, count, member, version)

    def note_taken(self, sender: str, count: int, member: str, version: Version) -> None:
        if sender not in self._taken or count >= self._taken[sender][0]:
            self._taken[sender] = count, member, version

    def earlier(self, hand_in: HandIn) -> Version | None:
        """Where this very hand-in, or a newer one of the same work, has been taken already."""
        taken = self._taken.get(hand_in.sender)
        return taken[2] if taken and taken[0] >= hand_in.count else None

    def match(self, hand_in: HandIn, choices: WaitingHandIn) -> tuple[str, Version]:
        """Its student's member, and where it goes. A version with no run is one that needs a new set of results."""
        if not hand_in.answers:
            raise DoubtError("unusable", say("There are no answers in it."))
        if hand_in.is_practice and "practice" not in choices.accepted:
            raise DoubtError("practice", say("It comes from a practice copy, which shows the answers."))
        version, member = self._version_for(hand_in, choices), self._member_for(hand_in, choices)
        alike = [one for one in self.versions if one.run and one.keys == version.keys]
        if (taken := self._taken.get(hand_in.sender)) and taken[2].keys == version.keys:
            return member, taken[2]
        in_class = next((one for one in alike if not one.is_homework), None)
        if in_class and (run := in_class.run) and choices.joins_class is not False:
            if choices.joins_class:
                return member, in_class
            if not all(run.counted(member, step) for step in version.answers_in(hand_in)):
                raise DoubtError("absent", say("The class did this lesson too, and this fills gaps in those results."))
        return member, next((one for one in alike if one.is_homework), version._replace(run=None))

    def _version_for(self, hand_in: HandIn, choices: WaitingHandIn) -> Version:
        """The teacher's own copy comes first, since it has any answer that they have corrected."""
        versions = sorted(self.versions, key=lambda one: (one.is_deleted, bool(one.run)))
        same = next((one for one in versions if one.keys == hand_in.keys), None)
        if same and not same.is_deleted:
            return same
        version = same or max(versions, key=lambda one: len(one.answers_in(hand_in)), default=None)
        if not version:
            raise DoubtError("unusable", NO_LESSON)
        if not (fitting := len(version.answers_in(hand_in))):
            raise DoubtError(
                "unusable", say("The lesson has been edited since, and none of these answers fits it now.")
            )
        if "changed" in choices.accepted:
            return version
        if same:
            raise DoubtError("changed", say("Its lesson has been deleted, but it can still be marked."))
        lost = [one.step + 1 for one in hand_in.answers if hand_in.keys[one.step] not in version.keys]
        text = say(
            "The lesson has been edited since. Answers that still fit: {fitting} of {all}.",
            fitting=fitting,
            all=len(hand_in.answers),
        )
        raise DoubtError(
            "changed", in_turn([text, say("Steps left out: {steps}.", steps=listed(lost))]) if lost else text
        )

    def _member_for(self, hand_in: HandIn, choices: WaitingHandIn) -> str:
        roster, name = self._roster, name_key(hand_in.name)
        for member in self._taken.get(hand_in.sender, (0, ""))[1], choices.member:
            if roster.person_of(member) in roster.guests:
                return member
        students = roster.students()
        named = [member for member, guest in students.items() if name_key(guest.full_name) == name]
        for sender, (_, member, _) in self._taken.items():
            if sender.partition(" ")[2] == hand_in.browser:
                text = say("The same saved work has been handed in under another name.")
                raise DoubtError("whose", text, named[0] if len(named) == 1 else roster.person_of(member))
        if len(named) > 1:
            raise DoubtError("whose", say("More than one student has this name."))
        handed_in = {roster.person_of(member) for _, member, _ in self._taken.values()}
        if handed_in.intersection(named) or len(self._senders[name]) > 1:
            raise DoubtError("whose", say("Work has come under this name from more than one browser."), "".join(named))
        if not named:
            keys = {name_key(guest.full_name): member for member, guest in students.items() if member not in handed_in}
            if close := difflib.get_close_matches(name, keys, 1, 0.85):
                raise DoubtError(
                    "whose", say("No student has just this name, but one has a name like it."), keys[close[0]]
                )
            raise DoubtError("unknown", say("No student in this class has this name."))
        return named[0]
