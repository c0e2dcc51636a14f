import signal
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from tests.benchmarks.server import Home
from tests.faults.audit import audited_keys
from tests.faults.writers import SIDE, Writer, keys_acknowledged


@pytest.mark.slow
def test_a_server_killed_again_and_again_loses_nothing_and_repeats_nothing(start_server, database_url):
    kills, random = 10 if database_url else 50, Random(0)
    server = start_server(database_url=database_url)
    links = server.start_game("classic", SIDE, SIDE)
    writers = [Writer(server, links, seed) for seed in range(4)]
    with ThreadPoolExecutor(len(writers)) as pool:
        for _ in range(kills):
            writers[0].give_many(1)  # so that the kill finds it playing, and not compiling templates
            playing = [pool.submit(writer.give_until_cut_off) for writer in writers]
            time.sleep(random.uniform(0.01, 0.25))
            server.stop(signal.SIGKILL)
            for writer in playing:
                writer.result()
            assert server.errors == ""
            server = start_server(database_url=database_url)
            for writer in writers:
                writer.come_back_to(server)
    for writer in writers:
        writer.give_many(1)
    assert sorted(audited_keys(server)) == keys_acknowledged(writers)


@pytest.mark.parametrize("workers", ["1", "2"])
def test_sixteen_writers_on_two_units_lose_no_update(start_server, database_url, workers):
    server = start_server("--workers", workers, database_url=database_url)
    links = server.start_game("classic", SIDE[:1], SIDE[:1])
    writers = [Writer(server, links, seed, units=2) for seed in range(16)]
    with ThreadPoolExecutor(len(writers)) as pool:
        list(pool.map(lambda writer: writer.give_many(10), writers))
    keys = keys_acknowledged(writers)
    assert len(keys) == 160
    assert sorted(audited_keys(server)) == keys
    assert server.errors == ""


def test_one_order_sent_by_many_at_once_is_applied_once(start_server, database_url):
    server = start_server("--workers", "2", database_url=database_url)
    links = server.start_game("classic", SIDE[:1], SIDE[:1])
    devices = [server.open(links.gm) for _ in range(8)]
    order = {"key": "the same", "order": "damage", "unit": 1, "amount": 5, "side": "front"}
    with ThreadPoolExecutor(len(devices)) as pool:
        assert set(pool.map(lambda device: device.post(f"{links.battle}log/", data=order).status_code, devices)) == {
            200
        }
    assert audited_keys(server) == ["the same"]


def test_first_starts_at_the_same_moment_make_one_database(tmp_path, database_url):
    home = Home(tmp_path / "data", database_url=database_url)
    with ThreadPoolExecutor(3) as pool:
        assert set(pool.map(home.manage, ["campaigns"] * 3)) == {"There are no campaigns yet.\n"}


def test_a_database_that_is_down_is_named_and_play_goes_on_after_it(start_server, postgres):
    server = start_server(database_url=postgres.url)
    links = server.start_game("classic", SIDE, SIDE)
    writers = [Writer(server, links, seed) for seed in range(8)]
    with ThreadPoolExecutor(len(writers)) as pool:
        list(pool.map(lambda writer: writer.give_many(3), writers))  # fills the pool with connections that will die
    postgres.control("stop")
    assert "database is out of reach" in server.failure("campaigns")
    postgres.control("start")
    writers[0].give_many(3)
    assert sorted(audited_keys(server)) == keys_acknowledged(writers)
