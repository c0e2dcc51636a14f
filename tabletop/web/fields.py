"""TEMPORARY: use `tabletop.web.forms`."""

from collections.abc import Mapping
from typing import Any

from tabletop.web.forms import Form, Typed
from tabletop.web.forms import nested as nested


def read_fields(fields: Mapping[str, Any], kind: type[Typed]) -> Typed:
    return Form(kind, fields).valid()
