"""Physical attacks by an opponent who is not using the app: a stand-in strikes them, as any unit would."""

from typing import Literal

from msgspec.structs import replace

from rules.classic import physical
from rules.classic.blow import Blow
from rules.classic.design import LOCATIONS, MechDesign, Mount, Slot, System
from rules.classic.equipment import ITEMS, Gear
from rules.classic.footing import LEG_ACTUATORS
from rules.classic.infantry.battle_armor import BattleArmor
from rules.classic.infantry.design import PLATOON, TROOPERS, BattleArmorDesign, PlatoonDesign
from rules.classic.infantry.platoon import Platoon
from rules.classic.infantry.unit import Infantry
from rules.classic.movement import Movement
from rules.classic.unit import ClassicUnit
from rules.classic.vehicle.design import VehicleDesign
from rules.classic.weapons.stand_in import NAME, OFF_SHEET, PaperMech, PaperVehicle
from rules.core.errors import Refused
from rules.core.table import Table

PaperBlow = Literal[
    "punch",
    "kick",
    "club",
    "hatchet",
    "sword",
    "retractable-blade",
    "mace",
    "claw",
    "lance",
    "push",
    "charge",
    "ram",
    "death-from-above",
    "leg-attack",
    "swarm",
    "swarm-damage",
]
BY_INFANTRY: tuple[PaperBlow, ...] = ("leg-attack", "swarm", "swarm-damage")
WITH_RUN_UP: tuple[PaperBlow, ...] = ("charge", "ram")
HARMLESS: tuple[PaperBlow, ...] = ("push", "swarm")
ARM_ACTUATORS: tuple[System, ...] = ("shoulder", "upper arm", "lower arm", "hand")


def attacker_for(table: Table, kind: PaperBlow, target: ClassicUnit, tons: int, is_platoon: bool) -> ClassicUnit:
    """An undamaged unit that is ready to strike such a blow."""
    attacker: ClassicUnit
    if kind in BY_INFANTRY:
        attacker = _infantry(kind, target, is_platoon)
    elif kind == "ram":
        attacker = _vehicle(tons)
    else:
        attacker = _mech(kind, tons)
    attacker.play_under(table.rules)
    return attacker


def _mech(kind: PaperBlow, tons: int) -> PaperMech:
    arm, leg = (tuple(Slot(system) for system in limb) for limb in (ARM_ACTUATORS, LEG_ACTUATORS))
    slots = dict.fromkeys(LOCATIONS["biped"], ()) | {"LA": arm, "RA": arm, "LL": leg, "RL": leg}
    weapons = [Mount(gear.key, "RA") for gear in ITEMS.values() if isinstance(gear, Gear) and gear.effect == kind]
    design = MechDesign(chassis=NAME, tons=tons, slots=slots, mounts=tuple(weapons[:1]))
    mech = PaperMech(number=OFF_SHEET, force=OFF_SHEET, name=NAME, blueprint=design.blueprint)
    mech.restore()
    mech.movement = Movement("jumped" if kind == "death-from-above" else "walked")
    return mech


def _vehicle(tons: int) -> PaperVehicle:
    design = VehicleDesign(chassis=NAME, tons=tons)
    return PaperVehicle(number=OFF_SHEET, force=OFF_SHEET, name=NAME, blueprint=design.blueprint)


def _infantry(kind: PaperBlow, target: ClassicUnit, is_platoon: bool) -> Infantry:
    """Its strength bears only on its roll to hit and its swarm's damage, and the opponent has worked those out."""
    troopers: Infantry
    if is_platoon:
        platoon = PlatoonDesign(chassis=NAME, structure={PLATOON: 1})
        troopers = Platoon(number=OFF_SHEET, force=OFF_SHEET, name=NAME, blueprint=platoon.blueprint)
    else:
        squad = BattleArmorDesign(chassis=NAME, structure={TROOPERS[0]: 1})
        troopers = BattleArmor(number=OFF_SHEET, force=OFF_SHEET, name=NAME, blueprint=squad.blueprint)
    troopers.restore()
    if kind == "swarm-damage":
        troopers.swarming = target.number
    return troopers


def blow_that_hit(
    attacker: ClassicUnit, kind: PaperBlow, target: ClassicUnit, hexes: int | None, damage: int | None
) -> Blow:
    """The opponent has judged that it can be made. Only the target's own nature can rule it out."""
    usual = next(blow for blow in attacker.blows(hexes) if blow.kind == physical.kind_called(kind))
    blow = target.meet_blow(attacker, replace(usual, damage=damage or usual.damage, impossible=""))
    if blow.impossible:
        raise Refused(f"{target.name} cannot be attacked that way: {blow.impossible}.")
    return replace(blow, name=kind.replace("-", " "), damage=damage or blow.damage, automatic=True, warning="")
