"""Any commands, from anyone, are done or refused: `python -m tests.fuzz.commands -max_total_time=600`.

An input is a string of choices. Messages are built from the commands' own types, so a new command is tried at once.
"""

import random

from msgspec import inspect

from lifeboard import limit_memory
from lifeboard.languages import ENGLISH
from lifeboard.learn.lessons.files import read_lesson
from lifeboard.rooms.classroom.views import lesson_view, people_view
from lifeboard.rooms.commands import AnyCommand
from tests.fuzz.driver import fuzz
from tests.support.fake_classroom import OWNER, FakeClassroom
from tests.support.lessons import LESSON
from tests.support.states import SAND
from tests.support.wire import decoded

MOST_MESSAGES = 40
GUESTS = "ann", "bob"
ITS_LESSON = read_lesson(LESSON.encode())
KINDS = inspect.type_info(AnyCommand).types
STARTS = (
    "x = 3, y = 3, rule = B3/S23:T20,20\nbo$2bo$3o!",
    "[[1]]",
    "x = 3, y = 1, rule = WireWorld\nBA3C!",
    "b2o$2o$bo!",
    f"#CXRLE Pos={2**62 - 3},{2**62 - 3}\nx = 3, y = 3\nbo$2bo$3o!",
    f"#CXRLE Pos=0,0 Gen={10**100 - 2}\nx = 3, y = 1\n3o!",
    f"#Life 1.06\n{-(2**62)} {-(2**62)}\n{2**62} {2**62}",
    "[M2]\n" + "********$" * 8 + "\n" + "".join(f"{level}{f' {level - 3}' * 4}\n" for level in range(4, 41)),
)
LARGE = 63, 64, 65, 300, 4096, 8192, 8193, 2**31 - 1, 2**53 - 1, 2**62 - 3, 2**62, 2**62 + 1, 2**63, 2**64, 10**24 - 1
TEXTS = {
    "generation": ("0", "1", "2", "7", "100", "10^4", "2^64", "10^100", "10^101"),
    "rule": (
        "B3/S23",
        "B36/S23",
        "B1/S",
        "B/S",
        "B12345678/S012345678",
        "B0/S",
        "B2/S34H",
        "R2,C3,M0,S3..9,B4..7,NC",
        "B2-a/S12",
        "B1/S0V",
        "/2/3",
        "Sand",
        "Wireworld",
    ),
    "edges": ("dead", "wrap", "infinite", "klein+1", "sphere", "cross-surface", "wrap-sideways-3"),
    "text": ("", "Look", 'a" ]] [[ ZOOM 2', "two\nlines", "x" * 201, SAND),
    "run_id": ("run",),
    "name": ("Ann", " ", "=1+1"),
}
JUNK = None, True, -1, 2**64, 0.5, float("nan"), float("inf"), "", "1\n", "٣", "\ud800", b"1", [], [[]], {}, {1: 1}


class Choices:
    def __init__(self, data):
        self.left = bytearray(data[::-1])

    def byte(self):
        return self.left.pop() if self.left else 0

    def among(self, options):
        return options[self.byte() % len(options)]

    def number(self, least=None, limit=None):
        byte = self.byte()
        number = byte % 8 if byte < 160 else self.among(LARGE)
        number = max(number, least) if least is not None else -number if byte % 5 == 4 else number
        return number if limit is None else max(-limit, min(number, limit))

    def value(self, kind, name=""):
        """Mostly one that the type allows."""
        if self.byte() >= 252:
            return self.among(JUNK)
        match kind:
            case inspect.StructType():
                given = [field for field in kind.fields if field.required or self.byte() % 2]
                tag = {"type": kind.tag} if kind.tag else {}
                return tag | {field.name: self.value(field.type, field.name) for field in given}
            case inspect.UnionType():
                return self.value(self.among(kind.types), name)
            case inspect.ListType():
                return [self.value(kind.item_type) for _ in range(self.among((1, 2, 3, 5, 0)))]
            case inspect.TupleType():
                return [self.value(item) for item in kind.item_types]
            case inspect.LiteralType():
                return self.among(kind.values)
            case inspect.BoolType():
                return self.among((True, False))
            case inspect.IntType():
                return self.number(kind.ge, kind.le or (kind.lt and kind.lt - 1))
            case inspect.FloatType():
                return self.among((kind.ge, kind.le, 0.5, 1))
            case inspect.StrType(pattern=None):
                return self.among(TEXTS.get(name, ("",))) if self.byte() < 230 else "".join(map(chr, self.left[-5:]))
            case inspect.StrType() if name == "edges":
                return self.among(TEXTS[name])
            case inspect.StrType():
                return str(self.number(1 if name in ("width", "height") else None))
        return None


def target(data):
    """Returns the types of the commands that were done."""
    choices, done = Choices(data), set()
    limit_memory(choices.among((8, 8, 2, 1)), 1024)
    try:
        classroom = FakeClassroom(choices.among(STARTS), GUESTS, asks_names=True)
        if choices.byte() % 3 == 0:
            classroom.start_lesson(ITS_LESSON, step=choices.byte() % 5, own_pace=bool(choices.byte() % 2))
        for _ in range(MOST_MESSAGES):
            if not choices.left:
                break
            if pause := choices.among((0, 0, 0, 0, 0, 0.1, 1, 40)):
                classroom.wait(pause)
            member, message = choices.among((OWNER, OWNER, OWNER, *GUESTS)), choices.value(choices.among(KINDS))
            reply = classroom.take(member, message)
            ENGLISH.json([reply, classroom.roster, classroom.activities.stack, people_view(classroom, None)])
            if reply and not reply.error:
                done.add(message["type"])
            for page in classroom.pages:
                assert page.seat == classroom.seat_of(page.member)
                ENGLISH.json(lesson_view(classroom, page.seat))
                if page.frames and len(page.frames[-1]) < 500:
                    decoded(page.frames[-1])
    finally:
        limit_memory()
    return done


def seeds():
    return [random.Random(seed).randbytes(300) for seed in range(220)]


if __name__ == "__main__":
    fuzz(target, seeds())
