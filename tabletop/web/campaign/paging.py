"""Lists of numbered rows that are shown newest first, a page at a time."""

from typing import Annotated, Any, TypeVar

from django.db.models import QuerySet
from msgspec import Meta, Struct

from tabletop.web.forms import Form
from tabletop.web.fragments import ViewModel
from tabletop.web.visit import Visit

Row = TypeVar("Row")


class Place(Struct):
    before: Annotated[int, Meta(ge=0, lt=2**31)] | None = None


class Pager(ViewModel):
    """For the macro `pager` of campaign/lines.html. An address is blank when there is nowhere to go."""

    newest_url: str
    older_url: str


def page_of(visit: Visit, rows: QuerySet[Any, Row], size: int, anchor: str) -> tuple[list[Row], Pager]:
    """The page that the address asks for. `anchor` is the id of the element that lists it."""
    before = Form(Place, visit.request.GET).valid().before
    if before is not None:
        rows = rows.filter(number__lt=before)
    found: list[Any] = list(rows.order_by("-number")[: size + 1])
    pager = Pager(
        newest_url="" if before is None else visit.request.path,
        older_url=f"?before={found[size - 1].number}#{anchor}" if len(found) > size else "",
    )
    return found[:size], pager
