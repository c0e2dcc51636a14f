import asyncio
import csv
import json
import signal
from contextlib import contextmanager
from itertools import islice

import pytest

from tests.benchmarks.live import idle_cost

ATLAS, MARAUDER = ["Atlas AS7-D"], ["Marauder MAD-3R"]
MOST_EVENTS = 5  # heartbeats come every ten seconds, so a stream that is stuck still fails


@contextmanager
def versions(device, links):
    with device.stream("GET", links.stream) as stream:
        assert stream.status_code == 200
        events = (json.loads(line[5:]) for line in stream.iter_lines() if line.startswith("data:"))
        yield islice((event["version"] for event in events), MOST_EVENTS)


def note(gm, links, text="Rain", **fields):
    return gm.send_fields(f"{links.battle}table/", order="add_note", text=text, **fields)


def refetch(device, links, version, **headers):
    return device.get(f"{links.battle}table/", headers={"Tabletop-Version": str(version), **headers})


def test_a_stream_tells_of_each_change_and_ends_when_its_link_is_replaced(server):
    links = server.start_game("classic", ATLAS, MARAUDER)
    gm, blue = server.open(links.gm), server.open(links.players[0])
    with versions(blue, links) as heard, versions(gm, links) as gm_heard:
        assert next(heard) == 1
        note(gm, links)
        assert 2 in heard
        assert refetch(blue, links, 2).status_code == 200
        gm.send_fields(f"{links.battle}share/", replace=links.players[0].rpartition("/")[2])
        assert list(heard) == [3]
        assert [refetch(blue, links, version).status_code for version in (2, 3)] == [403, 403]
        assert blue.get(links.stream).status_code == 403
        note(gm, links)
        assert 4 in gm_heard


def test_a_changed_page_is_shared_only_among_holders_of_one_link(server):
    links = server.start_game("classic", ATLAS, MARAUDER)
    gm, first, second = server.open(links.gm), server.open(links.spectator), server.open(links.spectator)
    with versions(gm, links) as heard:
        note(gm, links, "Ambush", secret=True)
        assert 2 in heard
        for _ in range(2):  # a session's first request is what tells the wrapper its link
            pages = [refetch(device, links, 2) for device in (gm, first, second)]
            assert ["Ambush" in page.text for page in pages] == [True, False, False]
        # Django pads each gzipped response at random, so equal lengths show one rendering.
        assert len({refetch(device, links, 2).headers["Content-Length"] for device in (first, second) * 5}) == 1
        whole_pages = [refetch(device, links, 2, **{"HX-Request": ""}) for device in (first, second)]
        assert whole_pages[0].cookies["tabletop_csrf"] != whole_pages[1].cookies["tabletop_csrf"]
        first.cookies.clear()
        assert refetch(first, links, 2).status_code == 403


def test_the_log_downloads_in_pieces(server):
    links = server.start_game("classic", ATLAS, MARAUDER)
    gm = server.open(links.gm)
    note(gm, links)
    download = gm.get(f"{links.battle}log.csv")
    assert download.headers["Transfer-Encoding"] == "chunked"
    assert [row["entry"] for row in csv.DictReader(download.text.splitlines())] == ["Note: Rain"]
    assert server.errors == ""


@pytest.mark.parametrize(("workers", "how"), [("1", signal.SIGINT), ("2", signal.SIGTERM)])
def test_stopping_the_server_ends_open_streams_quietly(start_server, workers, how):
    server = start_server("--workers", workers)
    links = server.start_game("classic", ATLAS, MARAUDER)
    with versions(server.open(links.spectator), links) as heard:
        next(heard)
        assert server.stop(how) == 0
        assert set(heard) <= {1}
    assert server.errors == ""


def test_a_busy_port_gives_one_clear_line(server):
    with pytest.raises(RuntimeError) as failure:
        server.manage("serve", "--port", str(server.port))
    assert str(failure.value) == f"CommandError: Port {server.port} is in use. Choose another with --port.\n"


def test_a_change_made_by_another_process_is_heard(start_server):
    one, other = start_server(), start_server()
    links = one.start_game("classic", ATLAS, MARAUDER)
    with versions(one.open(links.spectator), links) as heard:
        note(other.open(links.gm), links)
        assert 2 in heard


def test_on_postgresql_streams_outlive_a_restart_of_the_database(postgres, start_server):
    psycopg = pytest.importorskip("psycopg")
    one, other = start_server(database_url=postgres.url), start_server(database_url=postgres.url)
    links = one.start_game("classic", ATLAS, MARAUDER)
    gm = other.open(links.gm)
    with versions(one.open(links.spectator), links) as heard:
        note(gm, links)
        assert 2 in heard
        postgres.control("restart")
        with psycopg.connect(postgres.url, autocommit=True) as database:
            database.execute("LISTEN tabletop_changed")
            assert note(gm, links).status_code == 200
            assert len(list(database.notifies(timeout=30, stop_after=1))) == 1
        assert 3 in heard


def test_idle_streams_hold_no_thread_or_connection(server):
    links = server.start_game("classic", ATLAS, MARAUDER)
    if idle := asyncio.run(idle_cost(server, links, streams=60)):
        assert max(idle.threads, idle.database_connections) <= 3
