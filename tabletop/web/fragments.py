"""View models, and the fragments of a page that are drawn, cached and sent one by one.

A fragment's template is given its view model and nothing else, so equal view models draw the same HTML. That makes
the view model the cache key, and it is why a fragment cannot show what its viewer may not see.
"""

import re
from collections.abc import Container, Iterator, Mapping
from contextvars import ContextVar
from functools import lru_cache
from hashlib import blake2b
from typing import ClassVar, NamedTuple, dataclass_transform

from django.template.loader import get_template
from markupsafe import Markup
from msgspec import Struct

MOST_CACHED = 4000

_OPENING = re.compile(r'<\w+ id="([^"]+)"')


@dataclass_transform(frozen_default=True)  # msgspec passes `frozen` on to subclasses; this tells type checkers so
class ViewModel(Struct, frozen=True):
    """What a view has worked out for a template to lay out: words, numbers, addresses and other view models."""


class Fragment(ViewModel):
    """A part of a page that can be swapped on its own. A template places it with `{{ view.strip }}`.

    Its fields must be hashable. Its template is one element, whose first attribute is an `id` that is unique on
    the page. That element cannot be a part of a table or of an SVG drawing, which browsers do not parse alone.
    """

    template: ClassVar[str]

    def __html__(self) -> Markup:
        drawn = _draw_fragment(self)
        _placed.get().append(drawn)
        return drawn.html


class Drawn(NamedTuple):
    """An element's HTML, and the fragments inside it."""

    id: str
    html: Markup
    digest: str  # of its own HTML, leaving out that of the fragments inside it
    inside: tuple["Drawn", ...]

    def digests(self) -> Iterator[str]:
        yield self.digest
        for fragment in self.inside:
            yield from fragment.digests()

    def changed(self, shown: Container[str]) -> Iterator["Drawn"]:
        """What a browser lacks, given the digests of what it shows."""
        if self.digest not in shown:
            yield self
            return
        for fragment in self.inside:
            yield from fragment.changed(shown)

    def out_of_band(self) -> Markup:
        """The HTML, marked for htmx to morph into the element of the same id."""
        return Markup(str(self.html).replace(' id="', ' hx-swap-oob="morph" id="', 1))


_placed: ContextVar[list[Drawn]] = ContextVar("placed")  # in the element that is being drawn


def draw(template: str, context: Mapping[str, object]) -> Drawn:
    inside: list[Drawn] = []
    token = _placed.set(inside)
    try:
        html = get_template(template).render(dict(context)).strip()
    finally:
        _placed.reset(token)
    opening = _OPENING.match(html)
    if opening is None:
        raise ValueError(f"{template} must be one element, with an id as its first attribute.")
    return Drawn(opening[1], Markup(html), _digest(html, inside), tuple(inside))


@lru_cache(maxsize=MOST_CACHED)
def _draw_fragment(fragment: Fragment) -> Drawn:
    return draw(fragment.template, {"view": fragment})


def _digest(html: str, inside: list[Drawn]) -> str:
    """Each fragment inside counts by its id alone, so that a change to one leaves this digest as it was."""
    digest, done = blake2b(digest_size=5), 0
    for fragment in inside:
        start = html.index(fragment.html, done)
        digest.update(f"{html[done:start]}<{fragment.id}>".encode())
        done = start + len(fragment.html)
    digest.update(html[done:].encode())
    return digest.hexdigest()
