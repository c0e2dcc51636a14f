"""The real commands in processes of their own, and a browser's way of talking to them. Tests use these too."""

import os
import re
import secrets
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

import httpx
from django.conf import settings

PATIENCE_SECONDS = 60
NOT_INHERITED = "TABLETOP_", "DJANGO_", "PYTHONDONTWRITEBYTECODE"  # without bytecode, each start takes twice as long


class Home:
    """A data folder to run commands on. They use no setting and no database but those that they are given here."""

    def __init__(
        self, data: Path, database_url: str = "", variables: Mapping[str, str] = {}, wrapper: Sequence[str] = ()
    ) -> None:
        self.data = data
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(NOT_INHERITED)}
        self._environment = {
            **inherited,
            "TABLETOP_DATA_DIR": str(data),
            "TABLETOP_DATABASE_URL": database_url,
            **variables,
        }
        self._command = [*wrapper, sys.executable, "-c", "from tabletop.cli import main; main()"]

    def launch(
        self, *arguments: str, stdout: Any = subprocess.PIPE, stderr: Any = subprocess.PIPE
    ) -> subprocess.Popen[str]:
        return subprocess.Popen(
            [*self._command, *arguments],
            cwd=Path(__file__).parents[2],
            env=self._environment,
            stdout=stdout,
            stderr=stderr,
            encoding="utf-8",
        )

    def manage(self, *arguments: str) -> str:
        """Run a command, and return what it printed."""
        status, output, errors = self._run(arguments)
        if status:
            raise RuntimeError(errors)
        return output

    def failure(self, *arguments: str) -> str:
        """Run a command that must fail with one line, and return that line."""
        status, _, errors = self._run(arguments)
        if not status or errors.count("\n") != 1:
            raise RuntimeError(f"It exited with {status}, saying: {errors}")
        return errors

    def set_up(self, call: str) -> list["Links"]:
        """Make games with a function of `tests.benchmarks.games`."""
        code = f"from tests.benchmarks import games; games.{call}"
        printed = self.manage("shell", "--verbosity", "0", "--command", code)
        return [Links(*line.split()) for line in printed.splitlines()]

    def start_game(self, game: str, *sides: Sequence[str]) -> "Links":
        """A battle between starter units in its attack phase. Units are numbered from 1, side after side."""
        return self.set_up(f"print_new_games({game!r}, {sides!r})")[0]

    def _run(self, arguments: Sequence[str]) -> tuple[int, str, str]:
        with self.launch(*arguments) as process:
            try:
                output, errors = process.communicate(timeout=15 * PATIENCE_SECONDS)
            finally:
                process.kill()
        return process.returncode, output, errors


class Server(Home):
    """Serves on 127.0.0.1."""

    def __init__(self, data: Path, *arguments: str, port: int = 0, **options: Any) -> None:
        super().__init__(data, **options)
        data.mkdir(parents=True, exist_ok=True)
        self._errors = data / f"errors-{secrets.token_hex(4)}.txt"
        with self._errors.open("w", encoding="utf-8") as errors:
            self.process = self.launch("serve", "--port", str(port), *arguments, stderr=errors)
        assert self.process.stdout
        address = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        if address is None:
            self.stop()
            raise RuntimeError(f"The server did not start: {self.errors}")
        self.url, self.port = address[0], int(address[1])
        try:
            httpx.get(f"{self.url}/health", timeout=PATIENCE_SECONDS, trust_env=False).raise_for_status()
        except httpx.HTTPError:
            self.stop()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def errors(self) -> str:
        return self._errors.read_text(encoding="utf-8")

    def stop(self, how: signal.Signals = signal.SIGINT) -> int:
        """As Ctrl-C does, unless told otherwise. Returns the exit status."""
        self.process.send_signal(signal.SIGTERM if sys.platform == "win32" else how)  # Windows can send no other
        try:
            self.process.wait(PATIENCE_SECONDS)
        finally:
            self.process.kill()
            if self.process.stdout:
                self.process.stdout.close()
        return self.process.wait()

    def open(self, link: str) -> "Device":
        return Device(self.url, link)


class Links:
    """A game's addresses, as paths."""

    def __init__(self, campaign: str, gm: str, spectator: str, *players: str) -> None:
        self.campaign, self.gm, self.spectator, self.players = campaign, gm, spectator, players
        self.battle = f"{campaign}b/1/"
        self.stream = f"{campaign}live/"


class Device(httpx.Client):
    """A client that has opened a link, and from then on sends its requests as htmx does."""

    def __init__(self, url: str, link: str) -> None:
        super().__init__(base_url=url, timeout=PATIENCE_SECONDS, trust_env=False)
        self.get(link)
        self.get("/")
        self.headers.update({"HX-Request": "true", "X-CSRFToken": self.cookies[settings.CSRF_COOKIE_NAME]})

    def send_fields(self, page: str, **fields: Any) -> httpx.Response:
        return self.post(page, data={"key": secrets.token_hex(16), **fields})
