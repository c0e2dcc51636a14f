"""The Jinja environment. A module of `drawing` or `views` adds to it by listing `template_globals`."""

from collections.abc import MutableMapping
from functools import lru_cache
from typing import Any

import msgspec
from django.urls import reverse
from jinja2 import Environment, StrictUndefined
from markupsafe import Markup, escape

from rules.core.log import Roll, total_of
from rules.core.wording import percent, signed
from rules.discovery import modules_in
from tabletop.play.door import last_entry
from tabletop.web.assets import asset_url


def sends(**fields: Any) -> Markup:
    """The attribute that makes a button post these fields, along with those of the form that it is in."""
    return Markup(f'data-send="{escape(msgspec.json.encode(fields).decode())}"')


@lru_cache(maxsize=10_000, typed=True)  # a sheet has a hundred buttons, and the same ones at every redraw
def order(name: str, /, **fields: Any) -> Markup:
    return sends(order=name, **fields)


class FlatEnvironment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """Jinja's own chain of mappings is walked name by name at every import and include."""
        return {**self.globals, **(d or {})}


def environment(**options: Any) -> Environment:
    env = FlatEnvironment(**{**options, "undefined": StrictUndefined}, trim_blocks=True, lstrip_blocks=True)
    env.globals.update(asset=asset_url, url=reverse, order=order, sends=sends, total_of=total_of, last_entry=last_entry)
    env.filters.update(signed=signed, percent=percent, thousands="{:,}".format)
    env.tests.update(roll=lambda entry: isinstance(entry, Roll))
    for module in modules_in("tabletop.web"):
        env.globals.update({function.__name__: function for function in getattr(module, "template_globals", ())})
    return env
