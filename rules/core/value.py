"""A value in points, with the working behind it."""

from typing import Literal

from msgspec import Struct


class Step(Struct, frozen=True, gc=False):
    """One line of working. It adds to the running figure, multiplies it, or states it and so ends a part."""

    reason: str
    figure: float
    sign: Literal["+", "×", "="] = "+"
    note: str = ""  # how the figure arises: "304 points", "rear-facing, halved for heat"


class Valuation(Struct, frozen=True):
    """Either points and their working, or the reason why there are none."""

    points: int | None = None
    working: tuple[Step, ...] = ()
    obstacle: str = ""  # a sentence, which names the item that is in the way


class ForceValue(Struct, frozen=True):
    """Each unit's value after skill and whatever it gains from the others, by its number."""

    units: dict[int, Valuation]

    @property
    def points(self) -> int:
        return sum(valuation.points or 0 for valuation in self.units.values())

    @property
    def unvalued(self) -> list[int]:
        """The units that the total leaves out, having no value."""
        return [number for number, valuation in self.units.items() if valuation.points is None]
