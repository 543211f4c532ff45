"""Nothing that has been erased stays in any file of the data folder."""

import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from lifeboard.store import rewriting
from lifeboard.store.database import Contents, Database
from lifeboard.store.lessons import LessonContents
from lifeboard.store.runs import StoredRun

CLASSES, SEEDS = ["north", "south", "east"], range(4)


def words(code):
    return f"<{code} wrote this>"


def traces(path, code):
    return sum(file.read_bytes().count(words(code).encode()) for file in path.parent.iterdir())


def board(size=0):
    return Contents("Board", b"", "{}", b"", bytes(size), {})


def teach(database, seed):
    """The classes' drafts and their teachers' lessons grow by turns, so SQLite moves them from page to page."""
    chance, lengths = random.Random(seed), {}
    for code in CLASSES:
        database.put(code, code, board())
    for _ in range(600):
        code, student = chance.choice(CLASSES), f"student{chance.randrange(25)}"
        lengths[code, student] = lengths.get((code, student), 0) + chance.randrange(1, 9)
        draft = words(code) * lengths[code, student]
        database.put_class(code, "{}", set(), [StoredRun(code, "{}", "{}", [words(code)], {student: draft})])


def write_lessons(database, seed):
    chance = random.Random(seed)
    lessons = [(database.lessons.add(code, LessonContents("", 1, ""), False), code) for code in CLASSES * 20]
    for lesson_id, code in chance.choices(lessons, k=600):
        revision, text = database.lessons.latest(lesson_id, code)
        text += words(code) * chance.randrange(1, 9)
        database.lessons.update(lesson_id, code, revision, LessonContents("", 1, text))


def erase_results(database, code):
    database.erase_run(code)
    database.shrink()


def purge_after_a_month(database, code):
    database.set_deleted(code, True)
    database._run("UPDATE deletions SET at = 1")
    database.purge()


def erase_for_room(database, code):
    database.put(code, code, board(2**20))
    database.set_deleted(code, True)
    database.put("new", "ann", board(2**20))


def opened(path):
    database = Database(path, budget_mb=2)
    database._run("PRAGMA synchronous = OFF")
    return closing(database)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "boards.sqlite3"


@pytest.fixture
def database(path):
    with opened(path) as database:
        database.purge()
        yield database


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    "erase",
    [
        pytest.param(lambda database, code: database.erase_class(code, "{}"), id="erase_class"),
        Database.erase,
        erase_results,
        purge_after_a_month,
        erase_for_room,
    ],
)
def test_a_class_s_work_is_in_no_file_once_erased(database, path, erase, seed):
    teach(database, seed)
    kept = database.runs.get("south", "south")
    erase(database, "north")
    assert (traces(path, "north"), database.runs.get("south", "south")) == (0, kept)
    assert traces(path, "south")


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("purge", [Database.purge, lambda database: database.lessons.purge("north")])
def test_purged_lessons_are_in_no_file(database, path, purge, seed):
    write_lessons(database, seed)
    database._run("UPDATE lessons SET deleted_at = 1 WHERE owner = 'north'")
    purge(database)
    assert (traces(path, "north"), len(database.lessons.listings())) == (0, 40)


def rewrites_of(database):
    """A list that gains an item at each rewrite."""
    rewrites = []
    database.connection.set_trace_callback(lambda query: rewrites.extend([query] * (query == "VACUUM")))
    return rewrites


def test_on_a_full_disk_the_erasure_goes_through_and_the_rewrite_follows_a_restart(database, path, monkeypatch):
    teach(database, 0)
    rewrites, usage = rewrites_of(database), shutil.disk_usage(path.parent)
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=0))
        database.erase_class("north", "{}")
        database.purge()
    assert (database.runs.states("north"), rewrites) == ({}, [])
    database.close()
    with opened(path) as restarted:
        rewrites = rewrites_of(restarted)
        restarted.purge()
        restarted.purge()
        assert (traces(path, "north"), len(rewrites)) == (0, 1)


def test_a_large_file_is_rewritten_only_by_the_sweep_of_any_process(database, path, monkeypatch):
    monkeypatch.setattr(rewriting, "QUICK_BYTES", 0)
    teach(database, 0)
    rewrites = rewrites_of(database)
    database.erase("north")
    database.set_deleted("south", True)
    with opened(path) as other:
        others = rewrites_of(other)
        other.purge()
        database.purge()
    assert (traces(path, "north"), rewrites, len(others)) == (0, [], 1)


def test_erasing_again_and_again_does_not_rewrite_each_time(database, monkeypatch):
    monkeypatch.setattr(rewriting, "TIME_SHARE", 1e-9)
    monkeypatch.setattr(rewriting, "BURST_SECONDS", 1e-6)
    rewrites = rewrites_of(database)
    for code in CLASSES:
        database.erase(code)
    assert len(rewrites) == 1


def test_a_rewrite_stays_due_while_another_process_reads_the_old_pages(database, path):
    teach(database, 0)
    database._run("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(path)) as reader:
        reader.executescript("BEGIN; SELECT count(*) FROM progress")
        database.erase("north")
    assert not path.with_name("rewritten").exists()
    database.purge()
    assert traces(path, "north") == 0


def test_an_erasure_just_after_another_process_s_vacuum_is_not_forgotten(database, path):
    def erase_meanwhile(query):
        if query == "PRAGMA temp_store_directory = ''":
            other.erase_run("south")

    with opened(path) as other:
        database.connection.set_trace_callback(erase_meanwhile)
        database.erase("north")
    assert not path.with_name("rewritten").exists()
