"""The store's use of the disk, and the settings that keep it whole."""

import sqlite3
import time
from contextlib import closing, suppress

import pytest

from lifeboard.errors import RefusedError
from lifeboard.store import schema
from lifeboard.store.database import Contents, Database
from lifeboard.store.folder import Folder
from lifeboard.store.lessons import DELETED_KEPT_SECONDS, LessonContents
from lifeboard.store.space import MB
from lifeboard.web.runtime.scheduler import WorkScheduler
from lifeboard.web.saving.repository import BoardRepository
from lifeboard.web.sessions.registry import Registry
from tests.support.waiting import eventually

BUDGET_MB, BOARD_BYTES = 2, 100_000


def contents(size=BOARD_BYTES):
    return Contents("Soup", b"", "{}", b"", bytes(size), {})


def codes(database):
    return {listing.code for listing in database.listings()}


def fill(database):
    """Add boards until one is refused, and return their codes."""
    added = []
    with suppress(RefusedError):
        for number in range(100):
            database.put(code := f"filler{number}", "ann", contents())
            added.append(code)
    assert 0 < len(added) < 100
    return added


@pytest.fixture
def path(tmp_path):
    return tmp_path / "boards.sqlite3"


@pytest.fixture
def database(path):
    with closing(Database(path, budget_mb=BUDGET_MB)) as database:
        database._run("PRAGMA synchronous = OFF")
        yield database


def test_a_full_store_refuses_new_things_and_evicts_nothing(database, path):
    added = fill(database)
    with pytest.raises(RefusedError, match=r"filled their 2 MB\. Delete some, or raise the limit with --store-size"):
        database.put("new", "bob", contents())
    with pytest.raises(RefusedError, match="filled their 2 MB"):
        database.lessons.add("bob", LessonContents("Long", 1, "x" * BOARD_BYTES))
    database.purge()
    database.shrink()
    assert codes(database) == set(added)
    assert 0.8 * BUDGET_MB * MB < path.stat().st_size <= BUDGET_MB * MB


def test_in_a_full_store_a_board_and_its_class_s_boards_can_grow_only_to_the_budget(database):
    first, *_ = added = fill(database)
    database.put(first, "ann", grown := contents(BOARD_BYTES + 50_000))
    database.put(f"{first}.guest", "ann", contents())
    with pytest.raises(RefusedError, match="filled their 2 MB"):
        database.put(first, "ann", contents(MB))
    assert (database.contents(first), codes(database)) == (grown, set(added))


def test_renaming_a_board_that_cannot_be_written_again_names_the_budget(database):
    database.put("large", "ann", contents(MB))
    with pytest.raises(RefusedError, match="filled their 2 MB"):
        database.rename("large", "Soup of the day")


def test_a_board_that_grows_past_the_budget_takes_the_space_of_deleted_boards(database):
    database.put("growing", "ann", contents())
    database.put("deleted", "bob", contents(MB))
    database.set_deleted("deleted", True)
    database.put("growing", "ann", grown := contents(MB))
    assert (database.contents("growing"), codes(database)) == (grown, {"growing"})


def test_a_lower_budget_evicts_nothing_and_still_lets_boards_be_deleted(database, path):
    first, *rest = fill(database)
    database.close()
    with closing(Database(path, budget_mb=1)) as smaller:
        smaller.set_deleted(first, True)
        with pytest.raises(RefusedError, match="filled their 1 MB"):
            smaller.put("new", "ann", contents(10))
        assert codes(smaller) == set(rest)


def test_room_is_made_from_deleted_boards_the_longest_deleted_first(database):
    for owner in "bob", "cat":
        database.put(owner, owner, contents())
    added = fill(database)
    for owner in "cat", "bob":
        database.set_deleted(owner, True)
    database.put("new", "ann", contents())
    assert codes(database) == {*added, "bob", "new"}


def test_a_board_that_could_never_fit_costs_no_one_their_deleted_boards(database):
    database.put("deleted", "bob", contents())
    database.set_deleted("deleted", True)
    with pytest.raises(RefusedError, match="filled"):
        database.put("huge", "ann", contents(BUDGET_MB * MB))
    assert codes(database) == {"deleted"}


@pytest.mark.parametrize(("browsers", "most_bytes"), [(1, 6 * BOARD_BYTES), (40, BUDGET_MB * MB)])
def test_rounds_of_duplicate_and_delete_stay_bounded(database, path, browsers, most_bytes):
    database.put("original", "ann", contents())
    for number in range(40):
        database.put(f"copy{number}", f"browser{number % browsers}", database.contents("original"))
        database.set_deleted(f"copy{number}", True)
    assert path.stat().st_size <= most_bytes
    assert path.with_name(f"{path.name}-wal").stat().st_size <= 3 * BOARD_BYTES
    assert {"original", "copy39"} <= codes(database)


def test_delete_works_with_not_one_page_left(database):
    """So many boards are deleted that their marks need pages of their own."""
    small = [f"{number:0100}" for number in range(60)]
    for code in small:
        database.put(code, code, contents(0))
    fill(database)
    for number, size in enumerate([50_000] * 10 + [3000] * 50):
        with suppress(sqlite3.OperationalError):
            database.put_handout(str(number), bytes(size))
    for code in small:
        database.set_deleted(code, True)
    assert all(database.listing(code).deleted_at for code in small)
    with pytest.raises(sqlite3.OperationalError, match="full"):
        database.put_handout("more", bytes(BOARD_BYTES))
    database.erase(*small)
    assert codes(database).isdisjoint(small)


def test_delete_works_on_a_full_disk_by_giving_up_the_reserve(database, path):
    database.put("board", "ann", contents())
    run, reserve = database._run, path.with_name("reserve.bin")

    def run_on_full_disk(query, *values):
        if reserve.exists() and query.startswith(("INSERT", "DELETE")):
            raise sqlite3.OperationalError("database or disk is full")
        return run(query, *values)

    database._run = run_on_full_disk
    database.set_deleted("board", True)
    assert database.listing("board").deleted_at
    database.erase("board")
    assert (codes(database), reserve.exists()) == (set(), True)


def test_a_server_purges_old_deletions_without_another_delete(database):
    for code in "old", "recent", "kept":
        database.put(code, code, contents())
        database.set_deleted(code, code != "kept")
    database._run("UPDATE deletions SET at = ? WHERE code = 'old'", [time.time() - DELETED_KEPT_SECONDS - 1])
    database._run("UPDATE rooms SET changed_at = 0")
    Registry(None, WorkScheduler(), repository := BoardRepository(database))
    eventually(lambda: repository.run(codes) == {"recent", "kept"})


@pytest.mark.parametrize("is_from_older_version", [False, True])
def test_the_file_shrinks(path, is_from_older_version):
    with closing(Database(path)) as database:
        database.put("large", "ann", contents(2 * MB))
        database.put("small", "ann", contents())
        if is_from_older_version:
            database.connection.executescript("PRAGMA auto_vacuum = NONE; VACUUM")
    assert path.stat().st_size > 2 * MB
    with closing(Database(path)) as database:
        database.erase("large")
        assert path.stat().st_size < 3 * BOARD_BYTES
        assert database.contents("small") == contents()


@pytest.mark.parametrize(
    ("broken", "mended"), [((3, 44, 5), (3, 44, 6)), ((3, 50, 6), (3, 50, 7)), ((3, 51, 2), (3, 51, 3))]
)
def test_the_log_is_shared_from_each_release_that_mended_it(broken, mended):
    assert (schema.can_share_log(broken), schema.can_share_log(mended)) == (False, True)


def test_a_mended_branch_says_nothing_of_the_next():
    versions = (3, 40, 1), (3, 45, 0), (3, 49, 9), (3, 51, 0), (3, 53, 0)
    assert [schema.can_share_log(version) for version in versions] == [False, False, False, False, True]


@pytest.mark.parametrize(
    ("version", "place", "journal"),
    [((3, 51, 2), "8001", "delete"), ((3, 51, 3), "8001", "wal"), ((3, 51, 2), None, "wal")],
)
def test_servers_that_share_a_folder_avoid_a_log_that_is_unsafe(tmp_path, monkeypatch, version, place, journal):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", version)
    folder = Folder(tmp_path)
    assert folder.claim(place)
    with closing(folder.database()) as database:
        assert database._run("PRAGMA journal_mode").fetchone() == (journal,)


def test_writes_are_flushed_from_the_drive_s_cache(path):
    with closing(schema.connect(path)) as connection:
        assert [connection.execute(f"PRAGMA {name}").fetchone()[0] for name in ("fullfsync", "synchronous")] == [1, 2]
