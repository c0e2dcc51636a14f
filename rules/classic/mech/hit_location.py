"""Where a hit lands on a 'Mech, and where it goes from there."""

from functools import cache

from rules.classic.design import TORSOS
from rules.classic.editions.total_warfare.locations import ANY_LEG, TRIPOD_LEG
from rules.classic.hits import Chart, Side, Spot, place_name
from rules.classic.mech.sheet import MechSheet
from rules.core.log import Roll
from rules.core.pilots.rerolls import on_trigger, spend_edge
from rules.core.table import Table

DICE: dict[Chart, int] = {"normal": 2, "swarm": 2, "punch": 1, "kick": 1}
THROUGH_ARMOR_ROLL = 2


# Total Warfare, Damage Transfer Diagram. The head and the centre torso pass nothing on.
INWARD = {
    **dict.fromkeys(("RA", "RL", "FRL", "RRL"), "RT"),
    **dict.fromkeys(("LA", "LL", "FLL", "RLL"), "LT"),
    **dict.fromkeys(("RT", "LT", "CL"), "CT"),
}
OTHER_LEG = {"RL": "LL", "LL": "RL", "FRL": "FLL", "FLL": "FRL", "RRL": "RLL", "RLL": "RRL"}
HANGS_FROM = {"RA": "RT", "LA": "LT", "FRL": "RT", "FLL": "LT"}  # the limbs that go with a side torso


def roll_location(table: Table, mech: MechSheet, side: Side, chart: Chart) -> Spot:
    spot, roll = _roll(table, mech, side, chart, "hit location")
    if spot.through_armor and table.rules.floating_criticals:
        roll.effect = "a floating critical"
        spot, roll = _roll(table, mech, side, chart, "where the critical floats to")
        spot = spot._replace(through_armor=True)
    if spot.through_armor:
        roll.effect += ", through the armour"
    return spot


def roll_leg(table: Table, mech: MechSheet, side: Side, chart: Chart) -> Spot:
    """For a leg attack, which goes for another leg if the one rolled is gone: the other of its pair, if it can."""
    spot, roll = _roll(table, mech, side, chart, "hit location")
    legs_left = [leg for leg in mech.design.legs if not mech.locations[leg].lost]
    if spot.location in legs_left or spot.location not in mech.design.legs or not legs_left:
        return spot
    partner = OTHER_LEG.get(spot.location)
    leg = partner if partner in legs_left else legs_left[0]
    roll.effect += f", which is gone, so the {place_name(leg)}"
    return spot._replace(location=leg)


def _roll(table: Table, mech: MechSheet, side: Side, chart: Chart, purpose: str) -> tuple[Spot, Roll]:
    roll = table.dice.roll("location", purpose, DICE[chart], about=(mech.number,))
    if mech.pilot.edge:
        roll = on_trigger(table, mech, roll, _danger_at(mech, side, chart, roll.total))
    spot = location_at(table, mech, side, chart, roll.total)
    roll.effect = _name_of(spot)
    return spot, roll


def location_thrown(table: Table, mech: MechSheet, side: Side, chart: Chart, total: int) -> Spot:
    """Of a total that was thrown in a handful. Edge rolls that one group's location again, in the usual way."""
    if mech.pilot.edge and spend_edge(table, mech, _danger_at(mech, side, chart, total)):
        roll = table.dice.roll("location", "hit location, again with Edge", DICE[chart], about=(mech.number,))
        spot = location_at(table, mech, side, chart, roll.total)
        roll.effect = _name_of(spot)
        return spot
    return location_at(table, mech, side, chart, total)


def _danger_at(mech: MechSheet, side: Side, chart: Chart, total: int) -> str:
    """As a trigger for Edge."""
    if chart == "normal" and total == THROUGH_ARMOR_ROLL:
        return "tac"
    return "headhit" if _entry(mech, side, chart, total) == "HD" else ""


def _entry(mech: MechSheet, side: Side, chart: Chart, total: int) -> str:
    return mech.edition.locations.charts[mech.design.config][chart][side][total - DICE[chart]]


@cache
def _name_of(spot: Spot) -> str:
    return place_name(spot.location, spot.rear and spot.location in TORSOS)


def location_at(table: Table, mech: MechSheet, side: Side, chart: Chart, total: int) -> Spot:
    location = _entry(mech, side, chart, total)
    if location == ANY_LEG:
        roll = table.dice.roll("location", "which leg", 1, about=(mech.number,))
        location = TRIPOD_LEG[side][roll.total - 1]
        roll.effect = place_name(location)
    return _spot(location, side, chart, total)


@cache
def _spot(location: str, side: Side, chart: Chart, total: int) -> Spot:
    if chart == "swarm":
        return Spot(location.removesuffix("R"), location.endswith("R"), roll=total)
    return Spot(location, side == "rear", chart == "normal" and total == THROUGH_ARMOR_ROLL, total)


def first_standing(mech: MechSheet, code: str) -> str:
    """This location or, if it is lost, the nearest one inward that is not."""
    while mech.locations[code].lost and code in INWARD:
        code = INWARD[code]
    return code
