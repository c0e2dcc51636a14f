"""The real `serve` command, in a process and a data folder of its own."""

import shutil

import pytest

from tests.benchmarks.server import Server
from tests.postgres import Postgres


@pytest.fixture
def start_server(tmp_path):
    """Starts servers on 127.0.0.1 that share one database, and stops them after the test."""
    servers = []

    def start(*arguments, **options):
        servers.append(Server(tmp_path / "data", *arguments, **options))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def server(start_server):
    return start_server()


@pytest.fixture
def postgres():
    if not shutil.which("pg_ctl"):
        pytest.skip("needs PostgreSQL's pg_ctl on the PATH")
    database = Postgres()
    yield database
    database.remove()
