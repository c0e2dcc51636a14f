"""MegaMek's `.blk` syntax: blocks of lines between `<Name>` and `</Name>`."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeVar

from rules.core.errors import Unreadable

Choice = TypeVar("Choice")

_NUMBER = re.compile(r"\d{1,9}(?:\.\d*)?", re.ASCII)
_TAG = re.compile(r"<[^<>]*>")
PROSE = ("overview", "capabilities", "deployment", "history", "notes")


class Line(NamedTuple):
    text: str
    number: int

    def fault(self, cause: str) -> Unreadable:
        return Unreadable(f"line {self.number}: {cause}")

    def decimal(self, what: str, least: float, most: float) -> float:
        if not (_NUMBER.fullmatch(self.text) and least <= float(self.text) <= most):
            raise self.fault(f"{what} must be a number from {least:g} to {most:g}, not “{self.text[:40]}”")
        return float(self.text)

    def whole(self, what: str, least: int, most: int) -> int:
        number = self.decimal(what, least, most)
        if not number.is_integer():
            raise self.fault(f"{what} must be a whole number, not “{self.text[:40]}”")
        return int(number)


class Blocks:
    """Names are in lower case. Of two blocks with one name, the first counts.

    Published files mistype and leave out closing tags, so any tag ends a block. The end of the file ends only
    prose, since a block of figures that runs into it was probably cut short.
    """

    def __init__(self, text: str) -> None:
        self._blocks: dict[str, list[Line]] = {}
        self._starts: dict[str, int] = {}
        lines = text.splitlines()
        self.last_line = max(len(lines), 1)
        opened: Line | None = None
        block: list[Line] = []
        for number, line in enumerate(map(str.strip, lines), 1):
            if line.startswith("</"):
                opened = None
            elif _TAG.fullmatch(line) and line.lower() != "<p>":
                opened, block = Line(line[1:-1].lower(), number), []
                self._blocks.setdefault(opened.text, block)
                self._starts.setdefault(opened.text, number)
            elif opened and line and line[0] != "#":
                block.append(Line(line, number))
        if opened and opened.text not in PROSE:
            raise opened.fault(f"<{opened.text[:40]}> is never closed")

    def __contains__(self, name: str) -> bool:
        return bool(self._blocks.get(name))

    def __iter__(self) -> Iterator[str]:
        return iter(self._blocks)

    def lines(self, name: str) -> list[Line]:
        return self._blocks.get(name, [])

    def line(self, name: str) -> Line:
        """The first line of a block that must be there."""
        if name in self:
            return self._blocks[name][0]
        if name in self._starts:
            raise Line("", self._starts[name]).fault(f"<{name}> is empty")
        raise Line("", self.last_line).fault(f"the file ends without a <{name}> block")

    def text(self, name: str) -> str:
        return self.line(name).text if name in self else ""

    def whole(self, name: str, least: int, most: int, otherwise: int | None = None) -> int:
        """Without `otherwise`, the block must be there."""
        if otherwise is not None and name not in self:
            return otherwise
        return self.line(name).whole(f"<{name}>", least, most)

    def number_if_any(self, name: str) -> int | None:
        """For figures that the sheet can do without."""
        found = _NUMBER.fullmatch(self.text(name))
        return int(float(found[0])) if found else None

    def choice(self, name: str, choices: Mapping[str, Choice]) -> Choice:
        line = self.line(name)
        if line.text.lower() not in choices:
            raise line.fault(f"<{name}> must be one of {', '.join(choices)}, not “{line.text[:40]}”")
        return choices[line.text.lower()]
