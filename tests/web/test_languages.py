"""One room in several languages. Each is a catalogue that is made here, and marks its sentences with its code."""

import json
import os
import pickle
import re
import subprocess
import sys
from functools import partial
from urllib.parse import quote, unquote

import pytest

from lifeboard import PatternError, loads
from lifeboard.languages import ENGLISH, languages
from lifeboard.learn.lessons.built_in import built_in_lessons
from lifeboard.learn.lessons.kinds.base import StepError
from lifeboard.life.quota import Quota
from lifeboard.message import say, say_count
from lifeboard.store import codec
from lifeboard.takeaway.pages import step_keys
from tests.support.app import App
from tests.support.classroom import settle
from tests.support.hand_ins import HomeworkClass, packed
from tests.support.lessons import run_of, sheet_rows
from tests.support.pseudo import write_catalogue, write_pseudo_language
from tests.support.web_pages import contents_of
from tests.support.wire import new_cookie

FIRST = built_in_lessons()["first-lesson"]
ALL_AT_ONCE, WITH_LABELS = 4, 13
OWN_WORDS = {
    "fr": {
        "Glider": "Planeur",
        "Beehive": "Rûche",
        "{adjective} {animal}": "{animal} {adjective}",
        "Score": "=1+1",
        "Print": "<script>",
    },
    "es": {
        "a b c d e f g h i j k l m n o p q r s t u v w x y z": "a b c d e f g h i j k l m n ñ o p q r s t u v w x y z"
    },
    "zh-Hans": {"{first} {second}": "{first}{second}"},
}
NAME_LISTS = {
    "animals of group 1": "Loup",
    "adjectives of group 1": "vif",
    "animals of group 2": "Loutre",
    "adjectives of group 2": "vive",
}


def marked(code, english, context):
    if context == "alphabet":
        return OWN_WORDS[code].get(english, english)
    if code == "fr" and context in NAME_LISTS:
        return NAME_LISTS[context]
    return OWN_WORDS[code].get(english) or (f"{code}:{english}" if re.search(r"(?<![{\w])\w", english) else english)


@pytest.fixture(scope="module", autouse=True)
def catalogues(tmp_path_factory):
    write_pseudo_language(folder := tmp_path_factory.mktemp("catalogues"))
    for code in OWN_WORDS:
        write_catalogue(folder, code, partial(marked, code))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LIFEBOARD_CATALOGUES", str(folder))
        languages.cache_clear()
        yield
    languages.cache_clear()


@pytest.fixture
def site():
    with App() as site:
        yield site


def reading(code):
    return f"{new_cookie()}; lifeboard_language={code}"


@pytest.fixture
def room(site):
    """Its teacher reads French."""
    with HomeworkClass(site, site.new_room(cookie=reading("fr"))) as room:
        yield room


def get(room, path, body=None):
    return room.server.request(path, body, Cookie=room.host.cookie).body


def test_a_browser_is_refused_in_the_first_of_its_languages_that_there_is(site):
    def refusal(**headers):
        return json.loads(site.request("/api/patterns/nothing.png", **headers).body)["error"]

    english = "There is no such pattern in the library."
    assert refusal() == refusal(**{"Accept-Language": "de, en;q=0.9, fr;q=0.8"}) == english
    assert refusal(**{"Accept-Language": "de, zh-CN;q=0.9"}) == f"zh-Hans:{english}"
    assert refusal(**{"Accept-Language": "fr"}, Cookie=reading("es")) == f"es:{english}"


def test_each_page_of_one_board_has_frames_and_replies_in_its_own_language(room):
    chinese, english = room.join(reading("zh-Hans")), room.join()
    room.request(room.host, "open", b"bo$2bo$3o")
    for page, mark in (room.host, "fr:"), (chinese, "zh-Hans:"), (english, ""):
        settle(page)
        about = [frame["about"] for frame in page.frames if "about" in frame][-1]
        assert about["warnings"] == [f"{mark}The RLE has no closing '!', so it may have been cut short."]
        assert about["rule"]["sentence"].startswith(f"{mark}Born with 3 neighbour")
    assert chinese.ask("play")["error"] == "zh-Hans:Only the host can do that."


def test_warnings_are_stored_as_messages():
    (board := loads("bo$2bo$3o")).warning_messages.append(say("A record: {count}", count=10**30))
    stored = codec.unpacked(codec.packed(codec.parts_of(board)), Quota())
    assert stored.warnings == board.warnings
    assert languages()["fr"].words(stored.warning_messages[0]) == f"fr:{board.warnings[0]}"


def test_a_ready_made_lesson_is_read_in_each_language_and_counted_together(room):
    chinese, english = room.join(reading("zh-Hans")), room.join()
    room.call(room.host, "lesson/start", lesson="first-lesson")
    room.go_to(ALL_AT_ONCE, chinese, english)
    step = FIRST.steps[ALL_AT_ONCE]
    for page, mark in (room.host, "fr:"), (chinese, "zh-Hans:"), (english, ""):
        assert run_of(page)["title"] == mark + FIRST.title
        assert run_of(page)["step"]["choices"] == [mark + choice for choice in step.choices]
    for page in chinese, english:
        assert room.hand_in(page, text=run_of(page)["step"]["choices"][1]) is None
    room.reveal(chinese)
    assert run_of(chinese)["work"]["text"] == f"zh-Hans:{step.answer}"
    assert run_of(room.host)["tally"]["votes"] == [0, 2, 0, 0]
    assert [(one["text"], one["is_right"]) for one in room.work_at(ALL_AT_ONCE)] == [(f"fr:{step.answer}", True)] * 2


def test_a_ready_made_steps_labels_are_translated_but_not_one_that_the_teacher_adds(room):
    def labels(page):
        settle(page)
        return [frame["about"] for frame in page.frames if "about" in frame][-1]["annotations"]

    chinese = room.join(reading("zh-Hans"))
    room.call(room.host, "lesson/start", lesson="first-lesson", step=WITH_LABELS)
    assert [one["text"] for one in labels(room.host)] == ["fr:glider", "fr:chaos"]
    room.host.ask("annotate", old=labels(room.host)[1], new={"points": [["5", "5"]], "text": "glider"})
    assert [one["text"] for one in labels(chinese)] == ["zh-Hans:glider", "glider"]


def test_a_teachers_own_lesson_is_never_changed_though_it_is_a_ready_made_ones_english(room):
    chinese = room.join(reading("zh-Hans"))
    room.start(chinese, text=room.server.request("/api/lessons/first-lesson/file").body.decode(), step=ALL_AT_ONCE)
    assert run_of(chinese)["title"] == FIRST.title
    assert run_of(chinese)["step"]["choices"] == list(FIRST.steps[ALL_AT_ONCE].choices)


def test_a_copy_to_edit_is_in_the_teachers_language(room):
    copy = json.loads(get(room, "/api/lessons/first-lesson/copy", b""))
    assert copy["lesson"]["title"] == f"fr:Copy of fr:{FIRST.title}"
    assert copy["lesson"]["step"][ALL_AT_ONCE]["answer"] == f"fr:{FIRST.steps[ALL_AT_ONCE].answer}"
    assert not any(copy["problems"])


def test_homework_in_any_language_has_the_originals_keys_and_is_marked(room):
    page = contents_of(room.server.request("/api/lessons/first-lesson/page", Cookie=reading("es")).body)
    keys, choices = [step["key"] for step in page["steps"]], page["steps"][ALL_AT_ONCE]["view"]["choices"]
    assert (keys, page["title"]) == (step_keys(FIRST), f"es:{FIRST.title}")
    about = {"lesson": "first-lesson", "title": page["title"], "is_practice": False, "keys": keys, "count": 1}
    hand_in = about | {"name": "Ana", "browser": "b", "answers": [{"step": ALL_AT_ONCE, "text": choices[1]}]}
    run_id = room.take(packed(json.dumps(hand_in).encode()))
    assert room.table(run_id)["Ana"][ALL_AT_ONCE] == ("right", 1)
    assert room.get(room.host, "runs")[0]["title"] == f"fr:{FIRST.title}"


@pytest.mark.parametrize(
    ("key", "typed"),
    [
        (
            "1 103",
            [
                ("es", "1.103", True),
                ("en", "1,103", True),
                ("zh-Hans", "\uff11\uff11\uff10\uff13", True),
                ("fr", "1,103", False),
                ("en", "1.103", False),
            ],
        ),
        ("3,5", [("es", "3,5", True), ("en", "3.5", True), ("fr", "3.5", True), ("en", "35", False)]),
        ("1,000", [("en", "1.000", True), ("en", "1,000", False), ("en", "1000", False)]),
    ],
)
def test_a_typed_number_is_read_as_its_writers_language_has_it(room, key, typed):
    pages = [room.join(reading(code)) for code, _, _ in typed]
    room.start(*pages, text=f'format = 1\ntitle = "T"\n[[step]]\nkind = "ask"\ntext = "How many?"\nanswer = "{key}"')
    for page, (_, text, is_right) in zip(pages, typed, strict=True):
        room.hand_in(page, text=text)
        assert [(one["text"], one["is_right"]) for one in room.work_at(0, page)] == [(text, is_right)]


def test_a_generation_is_typed_as_the_language_has_it(room):
    assert "is not a count of generations" in room.host.ask("goto", generation="1,000")["error"]
    room.host.ask("goto", generation="1\u202f000")
    room.host.until(lambda: room.host.frames[-1]["generation"] == "1000")


def test_made_up_names_agree_and_never_run_out(room):
    names = [room.join(reading("fr")).seat["name"] for _ in range(3)]
    assert sorted(names[:2]) == ["Loup vif", "Loutre vive"]
    assert names[2] in ("Loup vif 2", "Loutre vive 2")


def test_the_library_is_searched_in_either_language_and_opened_in_the_openers(room):
    def found(**query):
        path = "&".join(f"{name}={quote(value)}" for name, value in query.items())
        return json.loads(get(room, f"/api/patterns?{path}"))["entries"][0]

    assert found(query="planeur") == found(query="glider") == found(category="fr:Spaceships")
    assert found(query="RUCHE")["name"] == "Rûche"
    room.request(room.host, "open/glider", b"")
    assert room.join().frames[0]["about"]["name"] == "Planeur"


def test_downloads_follow_the_language_and_a_translation_stays_text(room):
    room.start(*room.students("Zoe", "Émile", "anne"))
    path = f"runs/{run_of(room.host)['id']}/results"
    lines = room.request(room.host, f"{path}.csv").body.decode("utf-8-sig").splitlines()
    assert lines[0] == "fr:Name,'=1+1,fr:Out of"
    assert [line.split(",")[0] for line in lines[1:]] == ["anne", "Émile", "Zoe"]
    assert re.search(r", \d+ \w+ 20\d\d$", sheet_rows(room.request(room.host, f"{path}.xlsx").body)[0][0])
    assert sheet_rows(room.request(room.host, "programs/results.xlsx", b'{"rows": []}').body)[1][1] == "=1+1"
    sheet = get(room, "/lessons/first-lesson/worksheet").decode()
    assert '<html lang="fr">' in sheet
    assert ">&lt;script&gt;</button>" in sheet
    assert "\\u003cscript>" in json.dumps(languages()["fr"].script(lambda _: True)).replace("\\\\", "\\")


def test_a_note_on_a_picture_fits_in_a_header(site):
    code = site.new_room(cookie=reading("eo"))
    note = site.request(f"/api/rooms/{code}/export/png?size=64&frame=board").headers["Lifeboard-Note"]
    assert note.isascii()
    assert not re.search("[a-z]", unquote(note))


@pytest.mark.parametrize("lesson", built_in_lessons())
def test_an_answer_key_has_no_english(site, lesson):
    page = site.request(f"/lessons/{lesson}/key", Cookie=reading("eo")).body.decode()
    text = re.sub("<[^>]*>", " ", page) + " ".join(re.findall('aria-label="([^"]*)', page))
    assert len(text) > 1000
    assert re.findall("[A-Za-z]{2,}", re.sub(r"&\w+;", "", text)) == []


def test_numbers_plurals_and_the_order_of_names():
    french, spanish, chinese = (languages()[code] for code in ("fr", "es", "zh-Hans"))
    lessons = partial(say_count, "{count} lesson", "{count} lessons")
    assert [one.words(lessons(0)) for one in (ENGLISH, french)] == ["0 lessons", "fr:0 lesson"]
    assert spanish.words(10**60) == "1" + ".000" * 20
    assert french.words(0.5) == "0,5"
    assert sorted(["Oto", "Ñu", "nuria", "Álex"], key=spanish.sort_key) == ["Álex", "nuria", "Ñu", "Oto"]
    assert sorted("张王李陈", key=chinese.sort_key) == list("陈李王张")


def test_errors_are_english_to_python_and_survive_pickling():
    with pytest.raises(PatternError) as caught:
        loads("")
    for error in caught.value, StepError("goal", say("Type a name.")), PatternError("A caller's own."):
        copy = pickle.loads(pickle.dumps(error))
        assert (type(copy), copy.args, vars(copy)) == (type(error), (str(error),), vars(error))


def test_english_loads_no_babel():
    script = "from tests.support.app import *; import sys; App().new_room(); assert 'babel' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True, env=os.environ)
