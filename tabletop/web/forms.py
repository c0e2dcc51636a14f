"""Form fields and query strings, read into typed structs."""

import re
from collections.abc import Mapping
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

from django.http import QueryDict
from msgspec import Struct, inspect, structs

from rules.core.errors import Unreadable, read_as
from tabletop.web.fragments import ViewModel

Typed = TypeVar("Typed", bound=Struct)

DEEPEST = 4


class NumberField(ViewModel):
    """A whole number's field, for the macro `number` of shared/fields.html."""

    name: str
    shown: str
    least: int | None
    most: int | None
    error: str


class Form(Generic[Typed]):
    """Fields to be read as a struct of some kind.

    A view that can do nothing with a faulty form calls `valid`, which refuses the request. One that shows each
    fault at its field uses `value` and `errors`, and then every field of the struct needs a default.
    """

    def __init__(self, kind: type[Typed], fields: QueryDict | Mapping[str, Any]) -> None:
        self.kind = kind
        self.fields = nested(fields) if isinstance(fields, QueryDict) else fields

    def valid(self) -> Typed:
        return read_as(self.kind, self.fields)

    @cached_property
    def value(self) -> Typed:
        """The fields that could be read, and defaults for the rest."""
        sound = (self.fields.keys() & _field_types(self.kind).keys()) - self._unreadable
        return read_as(self.kind, {name: self.fields[name] for name in sound})

    @cached_property
    def errors(self) -> dict[str, str]:
        """A message by field. The view may add its own."""
        return {name: self._advice(name) for name in _field_types(self.kind) if name in self._unreadable}

    def shown(self, name: str) -> Any:
        """What the field holds. A faulty entry stays, so that it can be mended."""
        return self.fields[name] if name in self.errors and name in self.fields else getattr(self.value, name)

    def number(self, name: str) -> NumberField:
        shown = self.shown(name)
        least, most = _bounds(_field_types(self.kind)[name]) or (None, None)
        return NumberField(name, "" if shown is None else str(shown), least, most, self.errors.get(name, ""))

    @cached_property
    def _unreadable(self) -> set[str]:
        names = set()
        for name, field_type in _field_types(self.kind).items():
            if name in self.fields:
                try:
                    read_as(field_type, self.fields[name])
                except Unreadable:
                    names.add(name)
        return names

    def _advice(self, name: str) -> str:
        if bounds := _bounds(_field_types(self.kind)[name]):
            return "Enter a whole number from {} to {}.".format(*bounds).replace("-", "−")
        return "The address holds a choice that is not offered here. Choose again."


@cache
def _field_types(kind: type[Struct]) -> dict[str, Any]:
    return {field.name: field.type for field in structs.fields(kind)}


@cache
def _bounds(field_type: Any) -> tuple[int | None, int | None] | None:
    """The least and greatest values of a whole number. None for a field of another type."""
    info = inspect.type_info(field_type)
    options = info.types if isinstance(info, inspect.UnionType) else (info,)
    return next(((option.ge, option.le) for option in options if isinstance(option, inspect.IntType)), None)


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
