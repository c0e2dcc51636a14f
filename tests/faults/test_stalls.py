"""What is left running, or left waiting, when the other end goes away."""

import signal
import socket
import time
from contextlib import ExitStack, suppress

import pytest

from rules.core.errors import Unreadable
from tabletop.catalog.formats.mul import read_mul
from tests.benchmarks.server import PATIENCE_SECONDS, Home

MORE_THAN_THE_POOL = 12
FILL_THE_LOG = """
from tabletop.models import Campaign
from tests.played import give
campaign = Campaign.objects.get()
for _ in range(3):
    give(campaign, "area_damage", 1, units=list(range(1, 51)), points=200, cause="x" * 100)
"""


def is_listening(port):
    with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


def test_workers_stop_when_their_parent_is_killed(start_server):
    server = start_server("--workers", "2")
    server.process.send_signal(signal.SIGKILL)
    deadline = time.monotonic() + PATIENCE_SECONDS
    while is_listening(server.port) and time.monotonic() < deadline:
        time.sleep(0.2)
    assert not is_listening(server.port)


def test_on_postgresql_stalled_downloads_hold_up_no_game(postgres, start_server):
    server = start_server(database_url=postgres.url)
    links = server.start_game("classic", ["Atlas AS7-D"] * 50)
    server.manage("shell", "--command", FILL_THE_LOG)
    gm = server.open(links.gm)
    cookie = "; ".join(f"{name}={value}" for name, value in gm.cookies.items())
    with ExitStack() as stalled:
        for _ in range(MORE_THAN_THE_POOL):
            phone = stalled.enter_context(socket.socket())
            phone.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            phone.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 256)  # which keeps the server's buffer small too
            phone.settimeout(PATIENCE_SECONDS)
            phone.connect(("127.0.0.1", server.port))
            phone.sendall(f"GET {links.battle}log.csv HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {cookie}\r\n\r\n".encode())
            assert phone.recv(12) == b"HTTP/1.1 200"
        assert gm.send_fields(f"{links.battle}rules/", order="add_note", text="Rain").status_code == 200


@pytest.mark.parametrize("scheme", ["socks5", "socks4"])
def test_a_socks_proxy_that_cannot_be_used_gives_one_line(scheme, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        unset = dict.fromkeys(["http_proxy", "https_proxy", "no_proxy"], "")
        home = Home(tmp_path / "data", variables={**unset, "all_proxy": f"{scheme}://{address}"})
        assert f"http://{address}/units.zip: " in home.failure("import_units", f"http://{address}/units.zip")


@pytest.mark.parametrize(
    "part", [b"<a/>" * 4_000_000, b"<a " + b'b="" ' * 3_000_000 + b"/>"], ids=["tags", "attributes"]
)
def test_a_force_list_of_empty_parts_is_refused_unparsed(part):
    with pytest.raises(Unreadable, match="at most 600,000 tags and attributes"):
        read_mul(b"<unit>" + part + b"</unit>")
