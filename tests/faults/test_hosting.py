"""The tests stand where an HTTPS proxy would, and send the headers that it adds."""

import logging

import httpx
import pytest

from tabletop.play.new_game import MOST_CAMPAIGNS_AN_HOUR
from tests.benchmarks.server import Home

HOST = "tabletop.example.org"
HOSTED = {"TABLETOP_HTTPS_HOST": HOST}


class Visitor(httpx.Client):
    def __init__(self, server, address):
        headers = {"Host": HOST, "X-Forwarded-Proto": "https", "X-Forwarded-For": address, "Origin": f"https://{HOST}"}
        super().__init__(base_url=server.url, headers=headers, trust_env=False, timeout=60)
        token = self.get("/").cookies["tabletop_csrf"]
        self.headers.update({"Cookie": f"tabletop_csrf={token}", "X-CSRFToken": token})

    def start(self, **headers):
        return self.post("/start/", data={"start": "classic"}, headers=headers)


def test_the_deployment_check_is_clean(tmp_path):
    said = Home(tmp_path, variables=HOSTED).manage("check", "--deploy", "--fail-level", "DEBUG")
    assert said == "System check identified no issues (0 silenced).\n"


def test_behind_a_proxy_everything_is_https(start_server):
    server = start_server(variables=HOSTED)
    visitor = Visitor(server, "203.0.113.1")
    started = visitor.start()
    assert "Secure" in started.headers["Set-Cookie"]
    assert "max-age=31536000" in started.headers["Strict-Transport-Security"]
    visitor.headers["Cookie"] += f"; tabletop_session={started.cookies['tabletop_session']}"
    assert f"https://{HOST}/join/" in visitor.get(f"{started.headers['Location']}share/").text
    assert visitor.get("/", headers={"X-Forwarded-Proto": "http"}).headers["Location"] == f"https://{HOST}/"
    assert visitor.start(Origin="https://elsewhere.example.org").status_code == 403


def test_the_hourly_limit_counts_each_clients_own_address(start_server):
    server = start_server(variables=HOSTED)
    keen, other = Visitor(server, "203.0.113.1"), Visitor(server, "203.0.113.2")
    assert {keen.start().status_code for _ in range(MOST_CAMPAIGNS_AN_HOUR)} == {302}
    refused = keen.start()
    assert (refused.status_code, "30 new games an hour" in refused.text) == (429, True)
    assert keen.start(**{"X-Forwarded-For": "198.51.100.7, 203.0.113.1"}).status_code == 429  # it claimed another
    assert other.start().status_code == 302


def test_a_proxy_that_is_not_listed_is_not_believed(start_server):
    server = start_server(variables=HOSTED | {"TABLETOP_PROXIES": "192.0.2.1"})
    headers = {"Host": HOST, "X-Forwarded-Proto": "https"}
    assert httpx.get(server.url, headers=headers, trust_env=False).status_code == 301


def test_a_links_key_reaches_no_log_and_no_referer(server):
    links = server.start_game("classic", ["Atlas AS7-D"], ["Atlas AS7-D"])
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client:
        responses = [
            client.get(links.gm),
            client.get(f"{links.gm}/more"),
            client.post(links.gm),
            client.get(links.gm, headers={"Host": "elsewhere.example.org"}),
        ]
    key = links.gm.removeprefix("/join/")
    assert {response.headers["Referrer-Policy"] for response in responses} == {"strict-origin"}
    assert key not in responses[0].headers["Location"]
    server.process.terminate()
    assert key not in server.process.stdout.read() + server.errors


def test_a_failed_request_is_logged_without_its_key():
    formatter = next(handler.formatter for handler in logging.root.handlers if handler.name == "console")
    record = logging.makeLogRecord({"msg": "Internal Server Error: %s", "args": (f"/join/{'5e' * 16}",)})
    assert formatter.format(record).endswith("Internal Server Error: /join/(key)")


@pytest.mark.parametrize(
    ("variable", "value"),
    [("TABLETOP_DATABASE_URL", "mysql://me:hunter2@127.0.0.1/x"), ("TABLETOP_HTTPS_HOST", f"https://{HOST}/")],
)
def test_a_wrong_setting_is_named(tmp_path, variable, value):
    said = Home(tmp_path, variables={variable: value}).failure("campaigns")
    assert said.startswith(f"{variable} must be")
    assert "hunter2" not in said


def test_output_is_utf_8_where_the_system_would_use_a_code_page(tmp_path):
    home = Home(tmp_path / "戦場", variables={"PYTHONIOENCODING": "cp1252"})
    assert "戦場" in home.manage("backup")
