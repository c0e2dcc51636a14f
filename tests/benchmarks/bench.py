"""Where a section of the benchmark works: a server on a folder that is thrown away."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from time import perf_counter, sleep
from typing import NamedTuple

from tests.benchmarks.browser import Browser
from tests.benchmarks.figures import peak_megabytes
from tests.benchmarks.server import Links, Server


class Ran(NamedTuple):
    seconds: float
    megabytes: float | None  # at its peak
    output: bytes


@dataclass
class Bench:
    server: Server
    folder: Path
    catalogs: list[Path]  # files, folders or zips of units
    quick: bool  # a tenth of the samples and sizes, to show that it runs

    def scaled(self, count: int) -> int:
        return max(count // 10, 2) if self.quick else count

    def played_game(self, game: str, **sizes: int) -> Links:
        return self.server.set_up(f"print_played_game({game!r}, **{sizes!r})")[0]

    def browser(self, *links: str) -> closing[Browser]:
        return closing(Browser(self.server, *links))

    def run(self, *arguments: str) -> Ran:
        """Time a command from start to finish. `import_units` exits with 1 if it refused a file, which is allowed."""
        with TemporaryFile() as output, TemporaryFile() as errors:
            started, megabytes = perf_counter(), None
            with self.server.launch(*arguments, stdout=output, stderr=errors) as process:
                while process.poll() is None:
                    megabytes = peak_megabytes(process.pid) or megabytes
                    sleep(0.01)
            seconds = perf_counter() - started
            output.seek(0)
            errors.seek(0)
            if process.returncode and b" refused." not in (said := errors.read()):
                raise RuntimeError(said.decode())
            return Ran(seconds, megabytes, output.read())


@contextmanager
def new_bench(catalogs: list[Path], quick: bool) -> Iterator[Bench]:
    with TemporaryDirectory(prefix="tabletop-benchmark-") as folder, Server(Path(folder) / "data") as server:
        yield Bench(server, Path(folder), catalogs, quick)
        if server.errors:
            raise RuntimeError(server.errors)
