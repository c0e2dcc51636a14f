"""Muster: find units, add them to a force and crew them. It serves a battle and a campaign's roster alike."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse
from msgspec import Struct

from rules.campaign.orders.muster import Enlist
from rules.campaign.prices import is_charged, prices_of
from rules.campaign.trade import buying_price
from rules.core.errors import Refused, Unreadable
from rules.core.table import Force
from rules.core.unit import Design, Unit
from rules.registry import GAMES
from tabletop.catalog.designs import FULL_CATALOG, Catalog, Imported, import_readings
from tabletop.catalog.formats.units import LARGEST_UPLOAD, MEGABYTE, READERS, Reading, files_in
from tabletop.catalog.search import Query
from tabletop.storage.ledger import balances
from tabletop.web.fields import nested, read_fields
from tabletop.web.guards import game_page
from tabletop.web.screens import show
from tabletop.web.visit import Visit

MOST_RESULTS = 60
MOST_ERRORS_SHOWN = 10
MOST_ENLISTED_ON_UPLOAD = 12  # a company; more than that is a library


class Recruiting(Struct):
    """Where added units go. It is kept in the address, with the search."""

    force: int = 0
    hidden: bool = False
    free: bool = False  # not paid for, though the campaign has prices


class Side(NamedTuple):
    force: Force
    units: list[Unit]

    @property
    def points(self) -> int:
        """A battle counts all that was brought to it. A roster leaves out its wrecks."""
        return sum(unit.points or 0 for unit in self.units if unit.battle is not None or not unit.is_destroyed)

    @property
    def tons(self) -> float:
        return sum(unit.design.tons for unit in self.units)

    @property
    def unvalued(self) -> int:
        return sum(unit.points is None for unit in self.units)


@game_page
def muster(visit: Visit) -> HttpResponse:
    fields = nested(visit.request.GET)
    query, recruiting = read_fields(fields, Query), read_fields(fields, Recruiting)
    commanded = [number for number in visit.table.forces if visit.viewer.commands(number)]
    if recruiting.force not in commanded:
        recruiting.force = next(iter(commanded), 0)
    if not visit.viewer.is_gm:
        recruiting.hidden = False

    imported = None
    if key := nested(visit.request.POST).get("add"):
        _enlist(visit, Catalog(visit.campaign.game, visit.campaign).design(str(key)), recruiting)
    elif uploads := visit.request.FILES.getlist("files"):
        imported = _upload(visit, uploads, recruiting)

    index = Catalog(visit.campaign.game, visit.campaign).index
    found = index.search(query) if visit.is_open else []
    table, is_buying = visit.table, must_pay(visit, recruiting.free)
    sides = [
        Side(force, [unit for unit in table.units.values() if unit.force == number])
        for number, force in table.forces.items()
    ]
    return show(
        visit,
        "muster/muster.html",
        query=query,
        recruiting=recruiting,
        index=index,
        results=found[:MOST_RESULTS],
        found=len(found),
        prices=prices_of(table),
        price_of=lambda listing: buying_price(table, listing.tons, listing.tech, listing.points),
        is_buying=is_buying,
        balances=balances(visit.campaign) if is_buying else {},
        sides=sides,
        imported=imported,
        errors=(imported.errors + imported.notes)[:MOST_ERRORS_SHOWN] if imported else (),
        suffixes=[*READERS, ".zip"],
        full_catalog=FULL_CATALOG,
    )


def _enlist(visit: Visit, design: Design, recruiting: Recruiting, key_suffix: str = "") -> None:
    order = Enlist(
        force=recruiting.force,
        kind=design.kind,
        blueprint=design.blueprint,
        hidden=recruiting.hidden,
        bought=must_pay(visit, recruiting.free),
    )
    visit.give(order, key_suffix)


def must_pay(visit: Visit, waived: bool) -> bool:
    """A new unit stays on the roster, so a player always pays. What the GM adds to a battle is free."""
    return is_charged(visit.table) and not (visit.viewer.is_gm and (waived or visit.battle is not None))


def _upload(visit: Visit, uploads: list[UploadedFile], recruiting: Recruiting) -> Imported:
    """Everything goes into the campaign's library, and a few units that cost nothing join the force at once."""
    if not visit.is_open:
        raise Refused("This battle is over.")
    if sum(upload.size or 0 for upload in uploads) > LARGEST_UPLOAD:
        raise Refused(f"An upload may be at most {LARGEST_UPLOAD // MEGABYTE} MB.")
    if recruiting.hidden:
        return _upload_hidden(visit, uploads, recruiting)
    imported = import_readings(_readings(uploads), visit.campaign)
    if not imported.keys:
        raise Unreadable(_why_empty(imported))
    catalog = Catalog(visit.campaign.game, visit.campaign)
    playable = [key for key in imported.keys if key in catalog.index.by_key]
    if not playable:
        imported.errors.insert(0, f"None of them is a unit for {GAMES[visit.campaign.game].name}.")
    if recruiting.force and len(playable) <= MOST_ENLISTED_ON_UPLOAD and not must_pay(visit, recruiting.free):
        for count, key in enumerate(playable):
            _enlist(visit, catalog.design(key), recruiting, f"-{count}")
    return imported


def _upload_hidden(visit: Visit, uploads: list[UploadedFile], recruiting: Recruiting) -> Imported:
    """Players search the library, so these go straight to the force."""
    imported = Imported()
    designs = list(islice(imported.sift(_readings(uploads)), MOST_ENLISTED_ON_UPLOAD + 1))
    if not designs:
        raise Unreadable(_why_empty(imported))
    if len(designs) > MOST_ENLISTED_ON_UPLOAD:
        raise Refused(f"At most {MOST_ENLISTED_ON_UPLOAD} units can be uploaded hidden at once.")
    for count, design in enumerate(designs):
        _enlist(visit, design, recruiting, f"-{count}")
    imported.counts["added"] = len(designs)
    return imported


def _why_empty(imported: Imported) -> str:
    return [*imported.errors, *imported.notes, "There are no units in that file."][0]


def _readings(uploads: list[UploadedFile]) -> Iterator[Reading]:
    for upload in uploads:
        for file in files_in(upload.name or "", upload.open()):
            yield file.read()
