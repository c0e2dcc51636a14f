"""Adding units to a force, from the catalogue or from uploaded files."""

from collections.abc import Iterable, Iterator
from itertools import islice

from django.core.files.uploadedfile import UploadedFile
from msgspec import Struct

from rules.campaign.orders.muster import Enlist
from rules.campaign.prices import is_charged
from rules.core.errors import Refused, Unreadable
from rules.core.unit import Design
from tabletop.catalog.designs import Catalog, Imported, import_readings
from tabletop.catalog.formats.units import LARGEST_UPLOAD, MEGABYTE, Reading, files_in
from tabletop.web.forms import Form
from tabletop.web.visit import Visit

MOST_ENLISTED_ON_UPLOAD = 12  # a company; more than that is a library


class Recruiting(Struct):
    """Where added units go. It is kept in the address, with the search."""

    force: int = 0
    hidden: bool = False  # from everyone if the GM adds them, and from the enemy if a player does
    free: bool = False  # not paid for, though the campaign has prices


def recruiting_of(visit: Visit) -> Recruiting:
    """What the address asks for, as far as the viewer is allowed it. The force is 0 if they command none."""
    recruiting = Form(Recruiting, visit.request.GET).valid()
    commanded = [number for number in visit.table.forces if visit.viewer.commands(number)]
    if recruiting.force not in commanded:
        recruiting.force = commanded[0] if commanded else 0
    if not visit.viewer.is_gm and visit.battle is None:
        recruiting.hidden = False
    if recruiting.force and visit.table.forces[recruiting.force].gms:
        recruiting.free = True
    return recruiting


def may_hide(visit: Visit) -> bool:
    """Whether there is anyone to hide new units from."""
    has_onlookers = visit.viewer.is_gm or len(visit.table.forces) > 1
    return visit.battle is not None and has_onlookers and not visit.campaign.is_saved_force


def enlist(
    visit: Visit, design: Design, recruiting: Recruiting, key_suffix: str = "", quoted: int | None = None
) -> None:
    order = Enlist(
        force=recruiting.force,
        kind=design.kind,
        blueprint=design.blueprint,
        hidden=recruiting.hidden,
        bought=must_pay(visit, recruiting.free),
        quoted=quoted,
    )
    visit.give(order, key_suffix)


def must_pay(visit: Visit, waived: bool) -> bool:
    """A new unit stays on the roster, so a player always pays. What the GM adds to a battle is free."""
    return is_charged(visit.table) and not (visit.viewer.is_gm and (waived or visit.battle is not None))


def upload(visit: Visit, uploads: list[UploadedFile], recruiting: Recruiting) -> Imported:
    """Everything goes into the campaign's library, and a few units that cost nothing join the force at once."""
    if not visit.is_open:
        raise Refused("This battle is over.")
    if sum(file.size or 0 for file in uploads) > LARGEST_UPLOAD:
        raise Refused(f"An upload may be at most {LARGEST_UPLOAD // MEGABYTE} MB.")
    if recruiting.hidden:
        return _upload_hidden(visit, uploads, recruiting)
    imported = import_readings(_readings(uploads), visit.campaign)
    if not imported.keys:
        raise Unreadable(_why_empty(imported))
    catalog = Catalog(visit.campaign.game, visit.campaign)
    playable = _first_few(catalog.uploaded(imported.keys))
    if not playable:
        imported.errors.insert(0, _none_for(visit))
    if recruiting.force and len(playable) <= MOST_ENLISTED_ON_UPLOAD and not must_pay(visit, recruiting.free):
        for count, design in enumerate(playable):
            enlist(visit, design, recruiting, f"-{count}")
    return imported


def _upload_hidden(visit: Visit, uploads: list[UploadedFile], recruiting: Recruiting) -> Imported:
    """Players search the library, so these go straight to the force."""
    imported = Imported()
    designs = list(islice(imported.sift(_readings(uploads)), MOST_ENLISTED_ON_UPLOAD + 1))
    if not designs:
        raise Unreadable(_why_empty(imported))
    if len(designs) > MOST_ENLISTED_ON_UPLOAD:
        raise Refused(f"At most {MOST_ENLISTED_ON_UPLOAD} units can be uploaded hidden at once.")
    catalog = Catalog(visit.campaign.game, visit.campaign)
    playable = _first_few(filter(None, map(catalog.playable, designs)))
    if not playable:
        raise Refused(" ".join([_none_for(visit), *imported.notes]))
    for count, design in enumerate(playable):
        enlist(visit, design, recruiting, f"-{count}")
    imported.counts["added"] = len(playable)
    return imported


def _first_few(designs: Iterable[Design]) -> list[Design]:
    """Up to one more than can be enlisted. A design that is uploaded with its own record counts once."""
    few: list[Design] = []
    for design in designs:
        if design not in few:
            few.append(design)
        if len(few) > MOST_ENLISTED_ON_UPLOAD:
            break
    return few


def _none_for(visit: Visit) -> str:
    return f"None of them is a unit for {visit.game.name}."


def _why_empty(imported: Imported) -> str:
    unplayed = [reading.error for reading in imported.unplayed]
    return [*imported.errors, *unplayed, *imported.notes, "There are no units in that file."][0]


def _readings(uploads: list[UploadedFile]) -> Iterator[Reading]:
    for uploaded in uploads:
        for file in files_in(uploaded.name or "", uploaded.open()):
            yield file.read()
