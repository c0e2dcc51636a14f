"""The quirks that change weapon fire by more than a number: faulty and static feeds, and a low profile."""

from rules.classic.mech import explosions
from rules.classic.mech.heat_phase import HeatAltered
from rules.classic.mech.sheet import MechSheet
from rules.classic.quirks.rows import QUIRKS, tell
from rules.classic.salvo import Landing, Salvo
from rules.classic.unit import ClassicUnit
from rules.classic.vehicle import criticals
from rules.classic.vehicle.sheet import VehicleSheet
from rules.classic.weapons.ammunition import Load
from rules.classic.weapons.shot import Shot
from rules.core.influences import bearing
from rules.core.table import Table
from rules.core.wording import signed

MISFEEDS_ON = 2  # a natural to-hit roll
JAMS_ON = 10
EXPLODES_ON = 12


def with_quirks(attacker: ClassicUnit, mount: int, target: ClassicUnit, salvo: Salvo) -> Salvo:
    if mount in attacker.mounts_with_quirk("ammo_feed_problems"):
        salvo = salvo.but(misfeeds_on=MISFEEDS_ON)
    if target.has_quirk("low_profile"):
        salvo = salvo.but(low_profile=QUIRKS["low_profile"].name)
    return salvo


def loads_fed(unit: ClassicUnit, mount: int, loads: list[Load]) -> list[Load]:
    """Those of its loads that a weapon's feed lets it fire."""
    fed = unit.quirk_state.fed.get(mount)
    if fed is None or mount not in unit.mounts_with_quirk("static_feed"):
        return loads
    return [load for load in loads if load.key == fed]


def after_firing(table: Table, unit: ClassicUnit, shot: Shot, landing: Landing) -> None:
    if shot.needs_lock and not landing.hits:
        return
    if unit.has_heat_scale and shot.weapon.heat:
        for reason, change in bearing(unit.influences, "weapon heat", lambda: {f"mount:{shot.mounts[0]}"}).modifiers:
            if shot.weapon.heat + change >= 1:
                table.log(HeatAltered(unit.number, reason, signed(change)))
    for mount in unit.mounts_with_quirk("static_feed"):
        if mount in shot.mounts and shot.load.ammo:
            unit.quirk_state.fed[mount] = shot.load.key
    for mount in unit.mounts_with_quirk("ammo_feed_problems"):
        if mount in shot.mounts and landing.misfed:
            _roll_for_feed(table, unit, mount, shot)


def _roll_for_feed(table: Table, unit: ClassicUnit, mount: int, shot: Shot) -> None:
    name = shot.weapon.name
    purpose = f"{QUIRKS['ammo_feed_problems'].name}, {name}"
    roll = table.dice.roll("quirk", purpose, target=JAMS_ON, about=(unit.number,))
    if not roll.succeeded:
        roll.effect = "it feeds"
    elif roll.total >= EXPLODES_ON and isinstance(unit, MechSheet | VehicleSheet):
        roll.effect = "wrecked"
        tell(table, unit, "ammo_feed_problems", f"wrecks its {name}")
        _wreck(table, unit, mount, shot.load.ammo.explosion if shot.load.ammo else 0)
    else:
        roll.effect = "jammed"
        tell(table, unit, "ammo_feed_problems", f"jams its {name}")
        unit.change(mount).jammed = True


def _wreck(table: Table, unit: MechSheet | VehicleSheet, mount: int, points: int) -> None:
    """`points` are those of the shot that goes off inside it."""
    code = unit.design.mounts[mount].location
    if isinstance(unit, MechSheet):
        unit.wreck(mount)
        if points:
            explosions.explode(table, unit, mount, code, points)
    else:
        unit.mark("weapon-destroyed", mount=mount)
        if points:
            criticals.explode(table, unit, code, unit.design.weapons[mount].name, points)
