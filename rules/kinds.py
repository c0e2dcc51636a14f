"""The kinds of unit and design, by tag. A kind is known once its module is imported, as `rules.games` does."""

from functools import cache
from typing import Any

import msgspec

from rules.core.documents import Document
from rules.core.unit import Design, Unit, design_from
from rules.discovery import subclasses


@cache
def _kind(base: Any, tag: str) -> Any:
    for kind in subclasses(base):
        if kind.__struct_config__.tag == tag:
            return kind
    raise KeyError(tag)


def read_design(kind: str, blueprint: str) -> Design:
    design: Design = design_from(blueprint, _kind(Design, kind))
    return design


def read_unit(document: Document) -> Unit:
    unit: Unit = msgspec.convert(document, _kind(Unit, document["kind"]), str_keys=True)
    return unit


def new_unit(design: Design, number: int, force: int, battle: int | None = None) -> Unit:
    kind = _kind(Unit, design.kind)
    unit: Unit = kind(number=number, force=force, battle=battle, name=design.name, blueprint=design.blueprint)
    unit.restore()
    return unit
