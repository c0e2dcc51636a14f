"""An availability code, such as the `:5+` of `FS:5+`: how common something is, from 0 (never) to 10 (everywhere)."""

import re
from collections.abc import Sequence
from functools import lru_cache
from math import floor, log2
from statistics import fmean
from typing import NamedTuple

_PLAIN = re.compile(r":([0-9]{1,2})([+-]?)(?::([0-9]{4}))?")
_BY_RATING = re.compile(r"(?:![^!:]{1,40}:[0-9]{1,2}){1,20}")
_SIGNS = {"+": 1, "": 0, "-": -1}


class Rating(NamedTuple):
    """An equipment rating, and its place on its faction's scale."""

    name: str
    above_worst: int
    below_best: int


class Code(NamedTuple):
    value: int
    sign: int = 0  # 1 if the value is that of the best rating, -1 if of the worst
    from_year: int = 0

    def at(self, rating: Rating | None) -> int:
        if rating is None or not self.sign:
            return self.value
        return self.value - (rating.below_best if self.sign > 0 else rating.above_worst)


def weight_of(value: float) -> float:
    """Two steps double it."""
    return float(2 ** (value / 2))


@lru_cache(maxsize=4096)
def read_code(text: str, rating: Rating | None = None) -> Code:
    """What follows the faction's key. A code that names ratings is read for the one given. Raises `ValueError`."""
    if match := _PLAIN.fullmatch(text):
        return Code(int(match[1]), _SIGNS[match[2]], int(match[3] or 0))
    if not _BY_RATING.fullmatch(text):
        raise ValueError(text)
    values = {name: int(value) for name, value in (part.split(":") for part in text[1:].split("!"))}
    return Code(values.get(rating.name, 0) if rating else max(values.values()))


def average(codes: Sequence[Code]) -> Code:
    """For a faction with several parents: the mean of the weights, as a value without its fraction."""
    value = 2 * log2(fmean(weight_of(code.value) for code in codes))
    signs = sum(code.sign for code in codes)
    return Code(floor(round(value, 6)), max(-1, min(signs, 1)), min(code.from_year for code in codes))
