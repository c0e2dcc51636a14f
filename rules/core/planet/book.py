"""How an edition turns a battle's conditions into influences."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, ClassVar

from rules.core.influences import read_influences
from rules.core.planet.state import FAIR, Condition, Conditions

HEADING = "Conditions"


def read_conditions(path: Path) -> dict[str, Condition]:
    return read_influences(path, HEADING, Condition)


def condition(key: str, name: str, text: str, **effects: Any) -> Condition:
    """One whose figures are worked out, as from the temperature or the gravity."""
    return Condition(key=key, kind=HEADING, name=name, text=text, **effects)


class ConditionBook:
    """This one is for a game that has no conditions."""

    settings: ClassVar[tuple[str, ...]] = ()  # the fields of `Conditions` that it reads
    rows: ClassVar[Mapping[str, Condition]] = {}

    def read(self, conditions: Conditions) -> list[Condition]:
        return []

    def rows_for(self, *keys: str) -> list[Condition]:
        return [self.rows[key] for key in keys if key in self.rows]

    def in_force(self, conditions: Conditions) -> tuple[Condition, ...]:
        return () if conditions == FAIR else _in_force(self, conditions)


@lru_cache(maxsize=256)
def _in_force(book: ConditionBook, conditions: Conditions) -> tuple[Condition, ...]:
    return tuple(book.read(conditions))
