"""A form whose faults are shown at their fields, where `read_fields` would refuse the whole of it."""

from collections.abc import Mapping
from functools import cache
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct, inspect, structs

Typed = TypeVar("Typed", bound=Struct)


class CheckedForm(Generic[Typed]):
    """`value` holds the fields that could be read, and defaults for the rest. Every field needs a default."""

    def __init__(self, kind: type[Typed], fields: Mapping[str, Any]) -> None:
        self.kind = kind
        self.errors: dict[str, str] = {}
        self._typed = fields
        read = {}
        for name, field_type in _field_types(kind).items():
            if name in fields:
                try:
                    read[name] = msgspec.convert(fields[name], field_type, strict=False)
                except msgspec.ValidationError:
                    self.errors[name] = self._advice(name)
        self.value = kind(**read)

    def shown(self, name: str) -> Any:
        """What the field holds. A faulty entry stays, so that it can be mended."""
        return self._typed[name] if name in self.errors and name in self._typed else getattr(self.value, name)

    def bounds(self, name: str) -> tuple[int | None, int | None] | None:
        """The least and greatest values of a whole number."""
        return _bounds(_field_types(self.kind)[name])

    def _advice(self, name: str) -> str:
        if bounds := self.bounds(name):
            return "Enter a whole number from {} to {}.".format(*bounds).replace("-", "−")
        return "The address holds a choice that is not offered here. Choose again."


@cache
def _field_types(kind: type[Struct]) -> dict[str, Any]:
    return {field.name: field.type for field in structs.fields(kind)}


@cache
def _bounds(field_type: Any) -> tuple[int | None, int | None] | None:
    info = inspect.type_info(field_type)
    options = info.types if isinstance(info, inspect.UnionType) else (info,)
    return next(((option.ge, option.le) for option in options if isinstance(option, inspect.IntType)), None)
