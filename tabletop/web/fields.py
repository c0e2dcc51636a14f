"""Form fields and query strings, read into typed structs."""

import re
from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec
from django.http import QueryDict

from rules.core.errors import Unreadable, explain

Typed = TypeVar("Typed")

DEEPEST = 4


def nested(data: QueryDict) -> dict[str, Any]:
    """`armor.CT=3` and `shots.4=3` make dictionaries. `weapons.0.mount=3` and `units[]=3` make lists.

    Blank fields are left out. Of fields with one name the last wins, so a checkbox can follow a hidden field that
    holds its "off" value.
    """
    fields: dict[str, Any] = {}
    for name, values in data.lists():
        if name == "csrfmiddlewaretoken":
            continue
        *steps, last = name.split(".")
        value = [value for value in values if value] if last.endswith("[]") else values[-1]
        if len(steps) > DEEPEST or any("\0" in text for text in (name, *values)):
            raise Unreadable("A field holds something that is not text.")
        if value:
            place = fields
            for step in steps:
                place = place.setdefault(step, {})
                if not isinstance(place, dict):
                    raise Unreadable(f"The field “{step}” is given twice.")
            place[last.removesuffix("[]")] = value
    return {name: _with_lists(value) for name, value in fields.items()}


def _with_lists(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    if all(re.fullmatch("[0-9]{1,9}", key) and isinstance(value[key], dict) for key in value):
        return [_with_lists(value[key]) for key in sorted(value, key=int)]
    return {key: _with_lists(inner) for key, inner in value.items()}


def read_fields(fields: Mapping[str, Any], kind: type[Typed]) -> Typed:
    try:
        return msgspec.convert(fields, kind, strict=False, str_keys=True)
    except msgspec.ValidationError as error:
        raise Unreadable(explain(error)) from error
