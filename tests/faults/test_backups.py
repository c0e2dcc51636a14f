import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from tests.benchmarks.server import Home
from tests.faults.audit import audited_keys
from tests.faults.writers import SIDE, Writer, keys_acknowledged


@pytest.fixture
def home(tmp_path):
    home = Home(tmp_path / "données de l’été")
    home.start_game("classic", SIDE[:1], SIDE[:1])
    return home


def query(path, sql):
    with closing(sqlite3.connect(path)) as database, database:
        return [row[0] for row in database.execute(sql)]


def test_a_backup_taken_in_mid_game_restores_to_a_whole_game(start_server, database_url, tmp_path):
    server = start_server(database_url=database_url)
    links = server.start_game("classic", SIDE, SIDE)
    writers = [Writer(server, links, seed) for seed in range(2)]
    writers[0].give_many(5)
    before = keys_acknowledged(writers)
    with ThreadPoolExecutor(len(writers)) as pool:
        playing = [pool.submit(writer.give_until_cut_off) for writer in writers]
        backup = server.manage("backup", str(tmp_path)).strip()
        server.stop(signal.SIGKILL)  # leaves a log behind, which must not be applied to the backup
        for writer in playing:
            writer.result()

    assert "Restored 1 campaign." in server.manage("restore", backup)
    server = start_server(database_url=database_url)
    restored = audited_keys(server)
    assert set(before) < set(restored) < set(keys_acknowledged(writers))
    Writer(server, links, seed=9).give_many(1)
    assert len(audited_keys(server)) == len(restored) + 1


def test_a_backup_moves_to_another_computer(home, tmp_path):
    other = Home(tmp_path / "other")
    other.manage("restore", home.manage("backup").strip())
    assert other.manage("campaigns") == home.manage("campaigns")


def test_restore_replaces_a_damaged_database_and_keeps_it(home):
    backup, listed = home.manage("backup").strip(), home.manage("campaigns")
    (home.data / "tabletop.sqlite3").write_bytes(b"ruin" * 1000)
    assert "damaged. The command `restore`" in home.failure("campaigns")
    home.manage("restore", backup)
    assert home.manage("campaigns") == listed
    assert [path.read_bytes() for path in home.data.glob("backups/before-restore*")] == [b"ruin" * 1000]


def test_nothing_is_overwritten_by_mistake(server, tmp_path):
    links = server.start_game("classic", SIDE[:1], SIDE[:1])
    backup = Path(server.manage("backup").strip())
    assert "is there already" in server.failure("backup", str(backup))
    assert "No such file or directory" in server.failure("backup", str(tmp_path / "missing" / "copy"))
    assert "Tabletop is running" in server.failure("restore", str(backup))
    server.stop()
    for name, content in {"empty": b"", "text": b"{}", "cut short": backup.read_bytes()[:50_000]}.items():
        (tmp_path / name).write_bytes(content)
        assert "not a backup of Tabletop, or it is damaged" in server.failure("restore", str(tmp_path / name))
    assert links.gm in server.manage("campaigns")


@pytest.mark.parametrize("command", ["campaigns", "migrate"])
def test_the_database_is_copied_before_a_migration(home, command):
    database = home.data / "tabletop.sqlite3"
    query(database, "DROP TABLE django_session")
    query(database, "DELETE FROM django_migrations WHERE app = 'sessions'")
    assert not list(home.data.glob("backups/*"))
    home.manage(command)
    home.manage(command)
    [copy] = home.data.glob("backups/before-upgrade*")
    assert query(copy, "SELECT name FROM tabletop_campaign") == ["Trial"]
    assert "django_session" not in query(copy, "SELECT name FROM sqlite_master")
    assert "django_session" in query(database, "SELECT name FROM sqlite_master")


def test_data_from_a_newer_release_is_left_alone(home):
    insert = "INSERT INTO django_migrations (app, name, applied) VALUES ('tabletop', '9999_later', '2100-01-01')"
    query(home.data / "tabletop.sqlite3", insert)
    assert "newer Tabletop" in home.failure("demo")
