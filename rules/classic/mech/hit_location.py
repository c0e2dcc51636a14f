"""Where a hit lands on a 'Mech, and where it goes from there."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from rules.classic.design import TORSOS, Config
from rules.classic.hits import Chart, Side, Spot, place_name
from rules.core.log import Roll
from rules.core.table import Table

if TYPE_CHECKING:
    from rules.classic.mech.unit import Mech

Columns = dict[Side, tuple[str, ...]]

DICE: dict[Chart, int] = {"normal": 2, "swarm": 2, "punch": 1, "kick": 1}
THROUGH_ARMOR_ROLL = 2
ANY_LEG = "LEG"  # of a tripod, settled by one more die


def _columns(front: str, left: str, right: str, rear: str = "") -> Columns:
    rows: dict[Side, str] = {"front": front, "left": left, "right": right, "rear": rear or front}
    return {side: tuple(row.split()) for side, row in rows.items()}


_PUNCH = _columns("LA LT CT RT RA HD", "LT LT CT LA LA HD", "RT RT CT RA RA HD")
_SWARM = _columns(*["HD CTR RTR RT RA CT LA LT LTR CTR HD"] * 3)

# Total Warfare, 'Mech and Swarm Hit Location Tables (2 to 12), and Punch and Kick Location Tables (1 to 6)
CHARTS: dict[Config, dict[Chart, Columns]] = {
    "biped": {
        "normal": _columns(
            front="CT RA RA RL RT CT LT LL LA LA HD",
            left="LT LL LA LA LL LT CT RT RA RL HD",
            right="RT RL RA RA RL RT CT LT LA LL HD",
        ),
        "swarm": _SWARM,
        "punch": _PUNCH,
        "kick": _columns("RL RL RL LL LL LL", "LL LL LL LL LL LL", "RL RL RL RL RL RL"),
    },
    "quad": {
        "normal": _columns(
            front="CT FRL FRL RRL RT CT LT RLL FLL FLL HD",
            left="LT RLL FLL FLL RLL LT CT RT FRL RRL HD",
            right="RT RRL FRL FRL RRL RT CT LT FLL RLL HD",
        ),
        "swarm": _columns(*["HD RT CTR RTR RT CT LT LTR CTR LT HD"] * 3),
        "punch": _columns(
            front="FLL LT CT RT FRL HD",
            left="LT LT CT FLL RLL HD",
            right="RT RT CT FRL RRL HD",
            rear="RLL LT CT RT RRL HD",
        ),
        "kick": _columns(
            front="FRL FRL FRL FLL FLL FLL",
            left="FLL FLL FLL RLL RLL RLL",
            right="FRL FRL FRL RRL RRL RRL",
            rear="RRL RRL RRL RLL RLL RLL",
        ),
    },
    "tripod": {
        "normal": _columns(
            front="CT RA RA LEG RT CT LT LEG LA LA HD",
            left="LT LEG LA LA LEG LT CT RT RA LEG HD",
            right="RT LEG RA RA LEG RT CT LT LA LEG HD",
        ),
        "swarm": _SWARM,
        "punch": _PUNCH,
        "kick": _columns("LL LL CL CL RL RL", "LL LL LL CL CL RL", "LL CL CL RL RL RL"),
    },
}
TRIPOD_LEG = _columns("RL RL CL CL LL LL", "RL CL CL LL LL LL", "RL RL RL CL CL LL")

# Total Warfare, Damage Transfer Diagram. The head and the centre torso pass nothing on.
INWARD = {
    **dict.fromkeys(("RA", "RL", "FRL", "RRL"), "RT"),
    **dict.fromkeys(("LA", "LL", "FLL", "RLL"), "LT"),
    **dict.fromkeys(("RT", "LT", "CL"), "CT"),
}
HANGS_FROM = {"RA": "RT", "LA": "LT", "FRL": "RT", "FLL": "LT"}  # the limbs that go with a side torso


def roll_location(table: Table, mech: Mech, side: Side, chart: Chart) -> Spot:
    spot, roll = _roll(table, mech, side, chart, "hit location")
    if spot.through_armor and table.rules.floating_criticals:
        roll.effect = "a floating critical"
        spot, roll = _roll(table, mech, side, chart, "where the critical floats to")
        spot = spot._replace(through_armor=True)
    if spot.through_armor:
        roll.effect += ", through the armour"
    return spot


def _roll(table: Table, mech: Mech, side: Side, chart: Chart, purpose: str) -> tuple[Spot, Roll]:
    roll = table.dice.roll("location", purpose, DICE[chart], about=(mech.number,))
    spot = location_at(table, mech, side, chart, roll.total)
    roll.effect = _name_of(spot)
    return spot, roll


@cache
def _name_of(spot: Spot) -> str:
    return place_name(spot.location, spot.rear and spot.location in TORSOS)


def location_at(table: Table, mech: Mech, side: Side, chart: Chart, total: int) -> Spot:
    location = CHARTS[mech.design.config][chart][side][total - DICE[chart]]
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


def first_standing(mech: Mech, code: str) -> str:
    """This location or, if it is lost, the nearest one inward that is not."""
    while mech.locations[code].lost and code in INWARD:
        code = INWARD[code]
    return code
