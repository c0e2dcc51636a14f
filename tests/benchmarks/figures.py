"""What a benchmark reports, and the arithmetic of timing."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import quantiles
from time import perf_counter
from typing import NamedTuple

TICKS_A_SECOND = 100


class Figure(NamedTuple):
    name: str
    value: float | None  # None if it cannot be measured here; the note says why
    unit: str
    target: float | None = None  # the most that meets it
    note: str = ""

    @property
    def verdict(self) -> str:
        if self.value is None:
            return "skipped"
        if self.target is None:
            return ""
        return "met" if self.value <= self.target else "NOT MET"

    def __str__(self) -> str:
        value = "" if self.value is None else f"{rounded(self.value)} {self.unit}"
        target = "" if self.target is None else f"of {self.target:g}"
        return f"  {self.name:<52}{value:>11} {target:<8}{self.verdict:<9}{self.note}".rstrip()


def rounded(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 or isinstance(value, int) else f"{value:.3g}"


def milliseconds(work: Callable[[], object]) -> float:
    started = perf_counter()
    work()
    return 1000 * (perf_counter() - started)


def percentile_95(values: Sequence[float]) -> float:
    return quantiles(values, n=20, method="inclusive")[-1]


def peak_megabytes(pid: int) -> float | None:
    """The most memory that a running process has held. None on a system with no /proc."""
    with suppress(OSError, IndexError):
        return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024
    return None


def processor_seconds(pid: int) -> float:
    """What a running process has used so far. Nothing, on a system with no /proc."""
    with suppress(OSError):
        user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / TICKS_A_SECOND
    return 0
