"""What the page of force lists shows: the forms that bring one in, what came, and each force's ways out."""

from rules.campaign.roster import roster
from rules.classic.unit import ClassicUnit
from rules.core.table import Force
from rules.core.unit import Unit
from rules.registry import GAMES
from tabletop.catalog.designs import Catalog
from tabletop.catalog.force_lists import OWN_SECTIONS, Brought, can_bring, may_be_custom
from tabletop.catalog.formats.mekbay import write_link
from tabletop.catalog.formats.mul import SECTIONS, can_be_listed, lost_on_megamek
from tabletop.catalog.search import Index
from tabletop.play import access
from tabletop.web.campaign.latest import LatestAction, latest_action_of
from tabletop.web.campaign.terms import TERMS
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.muster.force_list_bill import Bill
from tabletop.web.muster.recruiting import may_hide, must_pay
from tabletop.web.pages import Page
from tabletop.web.visit import Visit


class Arrival(ViewModel):
    """The answer to an import."""

    units: list[tuple[str, bool]]  # each one's name, and whether it is hidden
    missing: list[str]
    notes: list[str]
    muster_url: str


class Destination(ViewModel):
    forces: dict[int, str]
    force: int
    is_charged: bool
    may_waive: bool
    hidden_from: str  # blank if there is nobody to hide them from


class Export(ViewModel):
    force: int
    force_name: str
    may_save: bool
    mul_url: str
    mekbay_url: str
    left_out: int  # of the MekBay link
    lost_on_megamek: tuple[tuple[str, str], ...]  # each unit that holds something of the sort, and what


class Exports(Fragment):
    template = "muster/exports.html"

    exports: tuple[Export, ...]


class ForceListsPage(Page):
    template = "muster/force_list.html"

    bill: Bill | None
    arrival: Arrival | None
    latest: LatestAction | None  # in answer to an import, or to undoing one
    destination: Destination | None  # for those who can bring a list in
    saved_forces: dict[str, str]  # the names of those that this browser holds, by slug
    saved: str  # the one that is chosen
    brings_damage: bool
    sections: dict[str, bool]  # of a file saved after a battle, and whether each is ticked
    exports: Exports


def force_lists_page_of(
    visit: Visit, force: int, saved: str, brought: Brought | None, bill: Bill | None
) -> ForceListsPage:
    rosters = [(each, roster(visit.table, each.number)) for each in visit.table.forces.values()]
    index = Catalog(visit.campaign.game, visit.campaign).index
    return ForceListsPage(
        title="Force lists",
        bill=bill,
        arrival=_arrival(visit, force, brought) if brought else None,
        latest=latest_action_of(visit) if visit.outcome else None,
        destination=_destination(visit, force),
        saved_forces=_saved_forces(visit),
        saved=saved,
        brings_damage=TERMS[visit.game].has_record_sheets,
        sections={section: section in OWN_SECTIONS for section in SECTIONS},
        exports=Exports(tuple(_export(visit, each, units, index) for each, units in rosters if units)),
    )


def _saved_forces(visit: Visit) -> dict[str, str]:
    held = (link.campaign for link in access.opened_links(visit.request) if link.campaign != visit.campaign)
    return {each.slug: each.name for each in held if each.is_saved_force and can_bring(GAMES[each.game], visit.game)}


def _arrival(visit: Visit, force: int, brought: Brought) -> Arrival:
    units = [(unit.name, unit.hidden) for unit in brought.units]
    return Arrival(units, brought.missing, brought.notes, f"{visit.url('muster')}?force={force}")


def _destination(visit: Visit, force: int) -> Destination | None:
    viewer = visit.viewer
    forces = {number: each.name for number, each in visit.table.forces.items() if viewer.commands(number)}
    if not (visit.is_open and forces):
        return None
    manned = {unit.force for unit in visit.table.units.values()}
    onlookers = "the players" if viewer.is_gm else "the enemy"
    return Destination(
        forces=forces,
        force=force if force in forces else min(forces, key=lambda number: number in manned),
        is_charged=must_pay(visit, waived=False),
        may_waive=viewer.is_gm,
        hidden_from=onlookers if may_hide(visit) else "",
    )


def _export(visit: Visit, force: Force, units: list[Unit], index: Index) -> Export:
    has_record_sheets = TERMS[visit.game].has_record_sheets
    losses = ((unit.name, _losses(unit, index)) for unit in units if isinstance(unit, ClassicUnit))
    return Export(
        force=force.number,
        force_name=force.name,
        may_save=visit.viewer.plays,
        mul_url=visit.url("mul", force.number) if has_record_sheets else "",
        mekbay_url=write_link(force.name, units, has_record_sheets),
        left_out=sum(not unit.design.mul_id for unit in units),
        lost_on_megamek=tuple((name, "; ".join(lost)) for name, lost in losses if lost),
    )


def _losses(unit: ClassicUnit, index: Index) -> list[str]:
    if not can_be_listed(unit):
        return ["the whole unit"]
    design = ["its design, unless it has that unit's file too"] if may_be_custom(unit.design, index) else []
    return design + lost_on_megamek(unit)
