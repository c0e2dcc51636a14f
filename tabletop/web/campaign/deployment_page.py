"""What is shown while units are picked for a battle."""

from rules.campaign.repairs import why_unfit
from rules.campaign.roster import intact
from rules.core.unit import Unit
from tabletop.storage.history import Fought, unsettled
from tabletop.web.campaign.lines import UnitLine, unit_line_of
from tabletop.web.campaign.picking import Contingent, Picking
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.pages import Page
from tabletop.web.valuing import total_of
from tabletop.web.visit import Visit

UNFIT_NAMED = 12


class BattleFields(Fragment):
    template = "campaign/deployment/battle.html"

    name: str
    number: int
    limit: int | None
    points_name: str
    editions: tuple[tuple[str, str], ...]  # each one's key and name
    edition: str


class PickedTotal(Fragment):
    template = "campaign/deployment/total.html"

    force: int
    points: int
    points_name: str
    limit: int | None
    excess: int
    picked: int
    note: str  # units that have no points to count


class UnitToPick(Fragment):
    template = "campaign/deployment/unit.html"

    number: int
    line: UnitLine
    group: str | None  # None until it is picked
    groups: tuple[str, ...]


class ForceToPickFrom(ViewModel):
    number: int
    name: str
    total: PickedTotal
    unsettled_battle: str | None
    settlement_url: str
    units: list[UnitToPick]
    unfit: list[tuple[str, str]]  # each one's name, and why
    has_more_unfit: bool


class DeploymentPage(Page):
    template = "campaign/deployment.html"

    new_battle: BattleFields | None
    forces: list[ForceToPickFrom]
    back_url: str = ""  # offered in place of the button, when there is nothing to send


def new_battle_page_of(visit: Visit, picking: Picking, contingents: list[Contingent]) -> DeploymentPage:
    owed = unsettled(visit.campaign, visit.table.forces.values())
    number = visit.campaign.counters.get("battle", 0) + 1
    editions = tuple((edition.key, edition.name) for edition in visit.game.editions)
    return DeploymentPage(
        title="New battle",
        new_battle=BattleFields(picking.name, number, picking.limit, visit.game.points_name, editions, picking.edition),
        forces=[force_to_pick_from(visit, each, picking.limit, owed.get(each.force.number)) for each in contingents],
    )


def reinforcement_page_of(visit: Visit, contingents: list[Contingent]) -> DeploymentPage:
    return DeploymentPage(
        title="From the roster",
        new_battle=None,
        forces=[force_to_pick_from(visit, each, visit.table.battle.points_limit) for each in contingents],
        back_url="" if any(each.fit for each in contingents) else visit.url("muster"),
    )


def force_to_pick_from(
    visit: Visit, contingent: Contingent, limit: int | None, owed_for: Fought | None = None
) -> ForceToPickFrom:
    force = contingent.force
    return ForceToPickFrom(
        number=force.number,
        name=force.name,
        total=_total(visit, contingent, limit),
        unsettled_battle=owed_for.name if owed_for else None,
        settlement_url=visit.campaign_url("settlement", force.number),
        units=[_unit(visit, contingent, unit) for unit in contingent.fit],
        unfit=[(unit.name, why_unfit(unit)) for unit in contingent.unfit[:UNFIT_NAMED]],
        has_more_unfit=len(contingent.unfit) > UNFIT_NAMED,
    )


def _total(visit: Visit, contingent: Contingent, limit: int | None) -> PickedTotal:
    picked = [unit for unit in contingent.fit if unit.number in contingent.sent]
    total = total_of(visit.game, intact(picked + contingent.fielded))
    return PickedTotal(
        force=contingent.force.number,
        points=total.points,
        points_name=visit.game.points_name,
        limit=limit,
        excess=max(0, total.points - limit) if limit else 0,
        picked=len(picked),
        note=total.note,
    )


def _unit(visit: Visit, contingent: Contingent, unit: Unit) -> UnitToPick:
    group = contingent.sent.get(unit.number)
    return UnitToPick(unit.number, unit_line_of(visit.game, unit), group, tuple(contingent.groups))
