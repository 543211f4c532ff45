"""Finding hand-ins in what students send."""

import csv
import html
import io
import json
import textwrap
from email.message import EmailMessage

import openpyxl
import pytest

from lifeboard.errors import RefusedError
from lifeboard.learn.lessons.files import read_lesson
from lifeboard.rooms.people.roster import name_key
from lifeboard.takeaway.contents import Appearance
from lifeboard.takeaway.hand_ins import DAMAGED, NEWER, hand_in_from, hand_ins_in
from lifeboard.takeaway.pages import lesson_page
from tests.support.english import english
from tests.support.hand_ins import hand_ins_of, packed, zipped
from tests.support.lessons import LESSON

hand_in = hand_ins_of("0123456789abcdef")
ADA, BO = hand_in("Ada"), hand_in("Zoë 日本")


def read(data):
    found = hand_ins_in([("a file", data if isinstance(data, bytes) else data.encode())]).values()
    return [english(one.fault) or hand_in_from(one.packed).name for one in found]


def as_email(text, encoding, attached=None):
    message = EmailMessage()
    message.set_content(text, cte=encoding)
    message.add_alternative(html.escape(text).replace("\n", "<br>"), subtype="html", cte=encoding)
    if attached:
        message.add_attachment(attached, maintype="application", subtype="octet-stream", filename="work")
    return message.as_bytes()


def as_csv(*texts):
    csv.writer(file := io.StringIO(), quoting=csv.QUOTE_ALL).writerows([["9:00", text, "[x]"] for text in texts])
    return file.getvalue()


def as_workbook(*texts):
    book = openpyxl.Workbook()
    for text in texts:
        book.active.append(["9:00", text.replace("\n", "\r\n")])
    book.save(file := io.BytesIO())
    return file.getvalue()


SENT = {
    "one after the other": ADA + BO + ADA,
    "quoted twice and wrapped": "I <3 this\n" + textwrap.indent(textwrap.fill(ADA + BO, 17), "> > "),
    "on one line": (ADA + BO).replace("\n", " "),
    "with odd blanks": (ADA + BO).replace(" ", "\xa0").replace("\n", "\u200b\r\n"),
    **{name: (ADA + BO).encode(name, "replace") for name in ("utf-16", "utf-16-be", "utf-8-sig", "cp1252")},
    "as a form's table": as_csv(ADA, BO),
    "as a form's workbook": as_workbook(ADA, BO),
    "as JSON": json.dumps([ADA, BO]),
    "as rich text": "{\\rtf1 " + (ADA + BO).replace("\n", "\\par\n") + "}",
    "as online text": "".join(f'<p dir="ltr">{line.replace("+", "&#43;")}</p>' for line in (ADA + BO).split("\n")),
    "as quoted-printable": as_email((ADA + BO).replace("\n", " "), "quoted-printable"),
    "as base 64, with an attachment": as_email(ADA, "base64", zipped({"b.txt": BO})),
    "as a mailbox": b"".join(b"From someone\n" + as_email(one, "base64") + b"\n" for one in (ADA, BO)),
    "zipped": zipped({"Ada_1_assignsubmission_file/a.txt": ADA, "zoe_2_3_b.zip": zipped({"b.txt": BO})}),
    "with no end": ADA + BO.replace("[End of hand-in]", "Sent from my phone"),
}


@pytest.mark.parametrize("data", SENT.values(), ids=SENT)
def test_hand_ins_outlast_the_way_they_were_sent(data):
    assert read(data) == ["Ada", "Zoë 日本"]


LINES = ADA.splitlines(keepends=True)
FAULTS = {
    "a line is lost": ("".join(LINES[:3] + LINES[4:]), DAMAGED),
    "a line is in capitals": ("".join([*LINES[:3], LINES[3].upper(), *LINES[4:]]), DAMAGED),
    "the end is lost": ("".join(LINES[:4]), DAMAGED),
    "the start is lost": ("".join(LINES[3:]), DAMAGED),
    "a newer version": (packed(b"{}", 2), NEWER),
    "not a hand-in": (packed(b"[1]"), DAMAGED),
    "deep": (packed(b'{"more":' + b"[" * 10**5), DAMAGED),
    "a step that is not there": (hand_in("Ada", {9: "x"}), DAMAGED),
    "a vast coordinate": (hand_in("Ada", {2: [[2**70, 0]]}), DAMAGED),
    "no name": (hand_in(" \0"), "This hand-in has no name in it. Ask for it again."),
    "a bomb": (packed(b" " * 2**25), "This hand-in is past the limit of 1 MB."),
}


@pytest.mark.parametrize(("text", "fault"), FAULTS.values(), ids=FAULTS)
def test_a_bad_hand_in_is_named_and_spoils_no_other(text, fault):
    assert read(as_csv(BO, text, hand_in("Cy"))) == ["Zoë 日本", str(fault), "Cy"]


def test_a_damaged_one_among_many_keeps_the_line_that_names_its_student():
    (one,) = hand_ins_in([("form.csv", "".join(["Hello\n", *LINES[:4]]).encode())]).values()
    assert (one.file, one.heading) == ("form.csv", "Ada: Things that")


def test_files_with_no_hand_in_say_so():
    page = lesson_page(read_lesson(LESSON.encode()), "id", Appearance(), is_practice=False)
    for data in b"", b"\x89PNG\xff\0", page:
        assert read(data) == ["There is no hand-in in this file."]
    assert read(zipped({"a.txt": ADA})[:-30]) == ["This file is damaged or cut short."]
    assert read(zipped({"a.txt": b" " * 2**25})) == ["This file is past the limit of 10 MB."]


@pytest.mark.parametrize(
    "make",
    [
        lambda: "".join(hand_in(f"Student {at}", {4: "a"}) for at in range(2001)),
        lambda: "".join(hand_in(f"Student {at}", more=" " * 10**6) for at in range(17)),
        lambda: zipped({str(at): b"\0" * 10**7 for at in range(7)}),
        lambda: zipped({str(at): b"" for at in range(10_001)}),
    ],
)
def test_too_much_at_once_is_refused(make):
    with pytest.raises(RefusedError, match="limit"):
        read(make())


def test_names_are_forgiven_their_case_accents_and_spacing_but_not_their_letters():
    for names in ("José O'Neil", " JOSE  oneil", "Jose\u0301 O’Neil"), ("Łucja-Sø", "lucja so"), ("山田 花", "山田花"):
        assert len({*map(name_key, names)}) == 1
    assert len({*map(name_key, ["Sam A", "Sam B", "Sam", "किरण", "करण", "?", "-"])}) == 7
