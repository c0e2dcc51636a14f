"""Record sheets, cards and a roster, laid out for A4 and Letter alike."""

from collections import Counter
from typing import Literal, NamedTuple

from django.http import HttpResponse
from msgspec import Struct

from rules.alpha_strike.criticals import CRITICAL_TABLE
from rules.alpha_strike.design import Family
from rules.alpha_strike.stats import Critical
from rules.alpha_strike.unit import CardUnit
from rules.campaign.prices import prices_of
from rules.campaign.roster import roster
from rules.classic.cluster import cluster_rule
from rules.classic.cluster_chart import cluster_columns, scattering_salvos
from rules.classic.equipment import Weapon
from rules.classic.mech.hit_location import CHARTS
from rules.classic.mech.warrior import CONSCIOUSNESS
from rules.classic.unit import ClassicUnit
from rules.classic.vehicle import criticals, damage, systems, tables
from rules.core.unit import Unit
from rules.house import in_force
from tabletop.storage.history import rules_in_force
from tabletop.storage.ledger import balances
from tabletop.web.classic.sheet import HEAT_LEVELS, HEAT_STEPS
from tabletop.web.fields import nested, read_fields
from tabletop.web.guards import game_page
from tabletop.web.screens import show
from tabletop.web.visit import Visit

BOXES = {
    **dict.fromkeys((Critical.FIRE_CONTROL, Critical.MP, Critical.WEAPON), 4),
    **dict.fromkeys((Critical.MOTIVE_SLOWED, Critical.MOTIVE_HALVED, Critical.DOOR), 2),
    **dict.fromkeys((Critical.ENGINE, Critical.MOTIVE_LOST, Critical.THRUSTER, Critical.CREW), 1),
}


class Choice(Struct):
    force: int | None = None
    unit: int | None = None
    state: Literal["current", "clean"] = "current"
    what: Literal["both", "sheets", "roster"] = "both"
    hidden: bool = False  # the GM hands these pages out

    def takes(self, unit: Unit) -> bool:
        return unit.number == self.unit or (self.unit is None and (self.hidden or not unit.hidden))


class Battery(NamedTuple):
    """Weapons that share a line of the sheet."""

    weapon: Weapon
    location: str
    is_wrecked: bool


def batteries_of(unit: ClassicUnit) -> Counter[Battery]:
    mounts = unit.design.mounts
    return Counter(
        Battery(weapon, mounts[index].location + " rear" * mounts[index].rear, bool(unit.damage_to(index)))
        for index, weapon in unit.design.weapons.items()
    )


def critical_boxes(unit: CardUnit) -> dict[Critical, int]:
    """The hits that a card of its type can survive, with a box for each that is worth recording."""
    hits = list(CRITICAL_TABLE.get(unit.design.family, {}).values())
    if unit.design.family is Family.VEHICLE:
        hits += [hit for hit in Critical if hit.is_motive]
    return {hit: max(boxes, unit.card.criticals.count(hit)) for hit, boxes in BOXES.items() if hit in hits}


def _on_paper(unit: Unit, choice: Choice) -> Unit:
    """Paper has no "marked this phase", so every hit is shown in effect."""
    copy = unit.copy()
    copy.take_effect()
    if choice.state == "clean":
        copy.pilot.hits = 0
        copy.restore()
    return copy


@game_page
def print_page(visit: Visit) -> HttpResponse:
    table, choice = visit.table, read_fields(nested(visit.request.GET), Choice)
    if "force" not in visit.request.GET and choice.unit is None:
        choice.force = visit.viewer.force
    everyone = {number: roster(table, number) for number in table.forces if choice.force in (None, number)}
    units = {
        number: [_on_paper(unit, choice) for unit in listed if choice.takes(unit)]
        for number, listed in everyone.items()
    }
    with_wrecks = visit.battle is not None or choice.unit is not None
    rules, _ = rules_in_force(visit.campaign, visit.battle)
    return show(
        visit,
        "printing/page.html",
        choice=choice,
        offered=[unit for listed in everyone.values() for unit in listed],
        units={number: listed for number, listed in units.items() if listed},
        sheets={
            number: [unit for unit in listed if with_wrecks or not unit.is_destroyed]
            for number, listed in units.items()
        },
        balances=balances(visit.campaign),
        prices=prices_of(table),
        rules=rules,
        house_rules=in_force(rules),
        cluster=cluster_rule(rules),
        hit_charts=CHARTS,
        vehicle_criticals=criticals,
        vehicle_damage=damage,
        vehicle_systems=systems,
        vehicle_tables=tables,
        consciousness=CONSCIOUSNESS,
        heat_levels=HEAT_LEVELS,
        heat_steps=HEAT_STEPS,
    )


template_globals = [batteries_of, critical_boxes, cluster_columns, scattering_salvos]
