"""Anti-missile systems: each engages the first missile attack of the turn that hits from its arc."""

from rules.classic.equipment import Weapon
from rules.classic.hits import Side
from rules.classic.salvo import Salvo
from rules.classic.unit import ClassicUnit
from rules.classic.weapons.ammunition import loads_for, spend
from rules.core.log import Modifier, UnitEvent
from rules.core.table import Table

CLUSTER_MODIFIER = Modifier("anti-missile system", -4)
SHOOTS_DOWN_ON = 3  # or less on one die, for a lone missile or pod


class AntiMissileFired(UnitEvent, tag="AntiMissileFired"):
    wording = "{unit} engages the missiles with its {weapon}"

    weapon: str


def ready_systems(unit: ClassicUnit, side: Side) -> list[int]:
    """The mounts that can still engage an attack from this side."""
    return [
        mount
        for mount, weapon in unit.design.weapons.items()
        if weapon.behavior == "ams"
        and mount not in unit.fire_state.busy
        and side in unit.arcs_of(mount)
        and unit.works(mount)
        and loads_for(unit, weapon)
        and not unit.why_cannot_act()
    ]


def can_engage(weapon: Weapon) -> bool:
    return weapon.category == "missile"


def engaged(salvo: Salvo) -> Salvo:
    return salvo.but(cluster_modifiers=(*salvo.cluster_modifiers, CLUSTER_MODIFIER)) if salvo.size > 1 else salvo


def fire_system(table: Table, unit: ClassicUnit, mount: int) -> None:
    weapon = unit.design.weapons[mount]
    spend(unit, loads_for(unit, weapon)[0], 1)
    unit.add_heat(weapon.heat)
    unit.fire_state.busy.append(mount)
    table.log(AntiMissileFired(unit.number, weapon.name))


def shoots_down(table: Table, unit: ClassicUnit, name: str) -> bool:
    with table.dice.thrown_by(unit):
        roll = table.dice.roll(
            "cluster", f"anti-missile system against {name}", 1, about=(unit.number, *table.dice.parties)
        )
    roll.effect = "shot down" if roll.total <= SHOOTS_DOWN_ON else "it gets through"
    return roll.total <= SHOOTS_DOWN_ON
