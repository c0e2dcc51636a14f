"""What has been changed on a form that starts from a proposal. Only that is kept in the form's address.

A blank field is one that was cleared or unticked. Units that were changed alike share a field, as in
`plan.jobs.3-7_9.rearm=`, so the address of a whole roster fits in the 8 KB that a proxy allows.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, islice
from typing import TypeVar
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpResponse, QueryDict
from msgspec import Struct, structs

from rules.core.errors import Unreadable, read_as
from tabletop.web.forms import nested

Typed = TypeVar("Typed", bound=Struct)

QUERY_HEADER = "Tabletop-Query"  # read by static/campaign/edits.js

_RUN = r"[0-9]{1,9}(?:-[0-9]{1,9})?"
_NUMBERED = re.compile(rf"([a-z.]{{1,20}}\.)({_RUN}(?:_{_RUN})*)(\.[a-z]{{1,20}}|)")  # short, since a run copies it


class Edits:
    """Laid over a proposal piece by piece. It remembers which of its fields made a difference."""

    def __init__(self, query: QueryDict) -> None:
        most = settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
        fields = list(islice(_unfolded(query), most + 1))
        if len(fields) > most:
            raise Unreadable("The address names more units than a roster can hold.")
        self._given = dict(fields)
        self._differing: dict[str, str] = {}

    def applied_to(self, proposed: Typed, prefix: str, *names: str) -> Typed:
        """A copy with those of the named fields that the address gives, under `prefix`."""
        given = {name: self._given[prefix + name] for name in names if prefix + name in self._given}
        if not given:
            return proposed
        untouched = {name: value for name, value in structs.asdict(proposed).items() if name not in given}
        edited = read_as(type(proposed), untouched | nested(QueryDict(urlencode(given))))
        for name, value in given.items():
            if getattr(edited, name) != getattr(proposed, name):
                self._differing[prefix + name] = value
        return edited

    def is_ticked(self, name: str, proposed: bool) -> bool:
        is_ticked = bool(self._given.get(name, proposed))
        if is_ticked != proposed:
            self._differing[name] = "true" if is_ticked else ""
        return is_ticked

    def shorten_address(self, response: HttpResponse, **stamp: str) -> HttpResponse:
        """Tell the open page the shortest query that means the same. With any edits go the fields of `stamp`."""
        fields = stamp | _folded(self._differing) if self._differing else {}
        response[QUERY_HEADER] = f"?{urlencode(fields)}"
        return response


def _unfolded(query: QueryDict) -> Iterator[tuple[str, str]]:
    for name, values in query.lists():
        numbered = _NUMBERED.fullmatch(name)
        if numbered is None:
            yield name, values[-1]
            continue
        before, runs, after = numbered.groups()
        for run in runs.split("_"):
            first, _, last = run.partition("-")
            for number in range(int(first), int(last or first) + 1):
                yield f"{before}{number}{after}", values[-1]


def _folded(fields: dict[str, str]) -> dict[str, str]:
    folded = {}
    alike = defaultdict(list)
    for name, value in fields.items():
        if numbered := _NUMBERED.fullmatch(name):
            before, number, after = numbered.groups()
            alike[before, after, value].append(int(number))
        else:
            folded[name] = value
    for (before, after, value), numbers in alike.items():
        folded[before + "_".join(_runs(numbers)) + after] = value
    return folded


def _runs(numbers: list[int]) -> Iterator[str]:
    """Numbers in a run all stand equally far from their places in the sorted list."""
    for _, run in groupby(enumerate(sorted(numbers)), key=lambda placed: placed[1] - placed[0]):
        first, *rest = (number for _, number in run)
        yield f"{first}-{rest[-1]}" if rest else str(first)
