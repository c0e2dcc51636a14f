"""The Jinja environment. A module of `drawing` or `views` adds to it by listing `template_globals`."""

from collections.abc import MutableMapping
from functools import lru_cache
from typing import Any

from django.urls import reverse
from jinja2 import Environment, StrictUndefined
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from rules.core.log import Roll, total_of
from rules.core.wording import percent, signed
from rules.discovery import modules_in
from tabletop.server.assets import asset_url
from tabletop.web.frame import dice_switch_of
from tabletop.web.names import force_class, unbroken


@lru_cache(maxsize=10_000, typed=True)  # a sheet has a hundred buttons, and the same ones at every redraw
def vals(**fields: str | int | float | None) -> Markup:
    """Fields for a control's `hx-vals`, which goes in single quotes. None blanks a field of its form."""
    values = {name: "" if value is None else value for name, value in fields.items()}
    return htmlsafe_json_dumps(values, separators=(",", ":"))


def order(name: str, /, **fields: str | int | float | None) -> Markup:
    """The `hx-vals` of a control that gives the order with this tag."""
    return vals(order=name, **fields)


class FlatEnvironment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """Jinja's own chain of mappings is walked name by name at every import and include."""
        return {**self.globals, **(d or {})}


def environment(**options: Any) -> Environment:
    env = FlatEnvironment(**{**options, "undefined": StrictUndefined}, trim_blocks=True, lstrip_blocks=True)
    env.globals.update(asset=asset_url, url=reverse, order=order, vals=vals, force_class=force_class, unbroken=unbroken)
    env.globals.update(total_of=total_of, dice_switch_of=dice_switch_of)  # TEMPORARY, as is the loop below
    env.filters.update(signed=signed, percent=percent, thousands="{:,}".format)
    env.tests.update(roll=lambda entry: isinstance(entry, Roll))
    for module in modules_in("tabletop.web"):
        env.globals.update({function.__name__: function for function in getattr(module, "template_globals", ())})
    return env
