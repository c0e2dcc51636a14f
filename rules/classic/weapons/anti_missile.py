"""Anti-missile systems: each engages missile attacks that hit from its arc, until its uses for the turn are spent."""

from rules.classic.equipment import Weapon
from rules.classic.hits import Side
from rules.classic.unit import ClassicUnit
from rules.classic.weapons.ammunition import loads_for, spend
from rules.core.log import UnitEvent
from rules.core.table import Table


class AntiMissileFired(UnitEvent, tag="AntiMissileFired"):
    wording = "{unit} engages the missiles with its {weapon}"

    weapon: str


def ready_systems(unit: ClassicUnit, side: Side) -> list[int]:
    """The mounts that can still engage an attack from this side."""
    return [
        mount
        for mount, weapon in unit.design.weapons.items()
        if weapon.behavior == "ams"
        and unit.fire_state.busy.count(mount) < unit.edition.weapons.ams_uses_on(unit.design)
        and side in unit.arcs_of(mount)
        and unit.works(mount)
        and loads_for(unit, weapon)
        and not unit.why_cannot_act()
    ]


def can_engage(weapon: Weapon) -> bool:
    return weapon.category == "missile"


def fire_system(table: Table, unit: ClassicUnit, mount: int) -> None:
    weapon = unit.weapon_in(mount)
    spend(unit, loads_for(unit, weapon)[0], 1)
    unit.add_heat(weapon.heat)
    unit.fire_state.busy.append(mount)
    table.log(AntiMissileFired(unit.number, weapon.name))


def shoots_down(table: Table, unit: ClassicUnit, name: str) -> bool:
    with table.dice.thrown_by(unit):
        roll = table.dice.roll(
            "cluster", f"anti-missile system against {name}", 1, about=(unit.number, *table.dice.parties)
        )
    is_down = roll.total in unit.edition.weapons.ams_shoots_down_on
    roll.effect = "shot down" if is_down else "it gets through"
    return is_down
