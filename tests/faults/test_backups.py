import signal
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from tests.benchmarks.server import Home
from tests.benchmarks.shown import Shown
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


def test_a_backup_is_of_the_data_as_it_is_and_upgrades_nothing(home):
    database = home.data / "tabletop.sqlite3"
    query(database, "DROP TABLE django_session")
    query(database, "DELETE FROM django_migrations WHERE app = 'sessions'")
    backup = home.manage("backup").strip()
    for path in backup, database:
        assert "django_session" not in query(path, "SELECT name FROM sqlite_master")


def test_after_a_restore_a_replaced_link_stays_shut_and_open_pages_hear_of_changes(start_server, database_url):
    server = start_server(database_url=database_url)
    links = server.start_game("classic", SIDE[:1], SIDE[:1])
    gm, backup = server.open(links.gm), server.manage("backup").strip()
    table = f"{links.battle}table/"
    gm.send_fields(f"{links.battle}share/", replace=links.players[0].rpartition("/")[2])
    before = Shown()
    before.note_answer(gm.get(table).text)
    assert "Tabletop is running" in server.failure("restore", backup)
    server.stop()
    server.manage("restore", backup)
    server = start_server(database_url=database_url, port=server.port)
    assert server.open(links.spectator).get(links.players[0]).status_code == 404
    after = Shown()
    after.note_answer(gm.get(table).text)  # the GM's browser came after the backup, and is still let in
    assert after.version > before.version


def test_on_postgresql_an_upgrade_is_backed_up_first_and_that_backup_restores(postgres, tmp_path):
    psycopg = pytest.importorskip("psycopg")
    home = Home(tmp_path / "data", postgres.url)
    home.manage("migrate", "tabletop", "0001")
    with psycopg.connect(postgres.url) as database:
        columns = "details, slug, game, name, ongoing, version, counters, created, created_from"
        database.execute(
            f"INSERT INTO tabletop_campaign ({columns}) VALUES ('{{}}', 'a', 'asl', 'Old', false, 0, '{{}}', now(), '')"
        )
    assert "Old" in home.manage("campaigns")
    [copy] = home.data.glob("backups/before-upgrade*")
    home.start_game("classic", SIDE[:1], SIDE[:1])
    assert "Restored 1 campaign." in home.manage("restore", str(copy))


def test_on_postgresql_the_dump_of_another_program_is_refused(postgres, tmp_path):
    home = Home(tmp_path / "data", postgres.url)
    subprocess.run(["pg_dump", "--format=custom", f"--file={tmp_path / 'other.dump'}", postgres.url], check=True)
    home.start_game("classic", SIDE[:1], SIDE[:1])
    assert "not a backup of Tabletop" in home.failure("restore", str(tmp_path / "other.dump"))
    assert "Trial" in home.manage("campaigns")
