"""The Jinja environment: what every template can use beside its view model."""

from functools import lru_cache
from typing import Any

from django.urls import reverse
from jinja2 import Environment, StrictUndefined
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from rules.core.wording import percent, signed
from tabletop.server.assets import asset_url
from tabletop.web.help.glossary import term
from tabletop.web.names import force_class, unbroken


@lru_cache(maxsize=10_000, typed=True)  # a sheet has a hundred buttons, and the same ones at every redraw
def vals(**fields: str | int | float | None) -> Markup:
    """Fields for a control's `hx-vals`, which goes in single quotes. None blanks a field of its form."""
    values = {name: "" if value is None else value for name, value in fields.items()}
    return htmlsafe_json_dumps(values, separators=(",", ":"))


def order(name: str, /, **fields: str | int | float | None) -> Markup:
    """The `hx-vals` of a control that gives the order with this tag."""
    return vals(order=name, **fields)


def environment(**options: Any) -> Environment:
    env = Environment(**{**options, "undefined": StrictUndefined}, trim_blocks=True, lstrip_blocks=True)
    env.globals.update(asset=asset_url, url=reverse, order=order, vals=vals, force_class=force_class, unbroken=unbroken)
    env.globals.update(term=term)
    env.filters.update(signed=signed, percent=percent, thousands="{:,}".format)
    return env
