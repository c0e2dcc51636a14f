import os
import resource
import shutil
import sqlite3
from contextlib import closing

import pytest
from django.db import DatabaseError, connection

from tabletop.storage.database import fault_of
from tests.benchmarks.server import Home
from tests.faults.audit import audited_keys
from tests.faults.writers import SIDE, Writer, keys_acknowledged

UNLIMITED = resource.RLIM_INFINITY
# Root may write anywhere, unless its process gives that up.
AS_A_USER = ("setpriv", "--bounding-set=-dac_override,-dac_read_search") if os.geteuid() == 0 else ()


def limit_files(server, size):
    """A write that would take any file past this size fails, as on a full disk."""
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, UNLIMITED))


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can limit a running process")
def test_a_full_disk_refuses_in_words_and_play_goes_on_when_there_is_room(server):
    links = server.start_game("classic", SIDE, SIDE)
    writer = Writer(server, links, seed=0)
    writer.give_many(3)
    limit_files(server, (server.data / "tabletop.sqlite3-wal").stat().st_size + 100_000)
    refused = next(response for response in (writer.give() for _ in range(100)) if response.status_code != 200)
    assert (refused.status_code, refused.text.partition(".")[0]) == (
        503,
        "The disk that holds Tabletop's data is full or failing",
    )
    assert writer.device.get(f"{links.battle}sheets/1/").status_code == 200
    assert sorted(audited_keys(server)) == keys_acknowledged([writer])

    limit_files(server, UNLIMITED)
    writer.give_many(3)
    assert sorted(audited_keys(server)) == keys_acknowledged([writer])
    assert "is full" in server.errors
    assert "Traceback" not in server.errors


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can limit a running process")
def test_a_sheet_opens_on_a_full_disk_though_its_session_is_due_to_be_saved(server):
    links = server.start_game("classic", SIDE, SIDE)
    device, sheet = server.open(links.gm), f"{links.battle}sheets/1/"
    limit_files(server, (server.data / "tabletop.sqlite3-wal").stat().st_size)
    unsaved = device.get(sheet)
    limit_files(server, UNLIMITED)
    saved = device.get(sheet)
    assert [(page.status_code, "tabletop_session" in page.cookies) for page in (unsaved, saved)] == [
        (200, False),
        (200, True),
    ]


def test_sqlite_running_out_of_room_is_called_a_full_disk():
    with closing(sqlite3.connect(":memory:")) as database, pytest.raises(sqlite3.Error) as failure:
        database.executescript("PRAGMA max_page_count=2; CREATE TABLE t AS SELECT zeroblob(100000)")
    assert fault_of(failure.value).startswith("The disk that holds Tabletop's data is full.")


@pytest.mark.django_db
def test_a_mistake_in_a_query_is_not_blamed_on_the_disk():
    with pytest.raises(DatabaseError) as failure, connection.cursor() as cursor:
        cursor.execute("SELECT nothing_of_the_kind")
    assert fault_of(failure.value) is None


@pytest.mark.parametrize("command", ["serve", "demo"])
def test_a_data_folder_that_cannot_be_made_is_named(tmp_path, command):
    (tmp_path / "file").touch()
    said = Home(tmp_path / "file" / "data").failure(command)
    assert said.startswith(f"The data folder {tmp_path / 'file' / 'data'} cannot be used")


def test_an_unwritable_data_folder_is_named_and_left_as_it_was(tmp_path):
    home = Home(tmp_path / "data", wrapper=AS_A_USER)
    home.start_game("classic", SIDE[:1], SIDE[:1])
    before = {path: path.read_bytes() for path in home.data.iterdir()}
    for path in *before, home.data:
        path.chmod(0o500)
    for command in ("serve", "--port", "0"), ("demo",):
        said = home.failure(*command)
        assert "not allowed to write to its data folder" in said
        assert str(home.data) in said
    assert {path: path.read_bytes() for path in home.data.iterdir()} == before
    home.data.chmod(0o700)


def test_a_secret_key_that_a_full_disk_left_empty_is_made_again(tmp_path):
    (tmp_path / "secret-key").touch()
    Home(tmp_path).manage("campaigns")
    assert len((tmp_path / "secret-key").read_text().strip()) >= 50


def test_a_stopped_server_leaves_all_play_in_the_one_file(server, tmp_path):
    writer = Writer(server, server.start_game("classic", SIDE, SIDE), seed=0)
    writer.give_many(3)
    assert server.stop() == 0
    copy = Home(tmp_path / "copy")
    copy.data.mkdir()
    shutil.copy(server.data / "tabletop.sqlite3", copy.data)
    assert sorted(audited_keys(copy)) == keys_acknowledged([writer])
