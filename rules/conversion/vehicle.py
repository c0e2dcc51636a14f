"""The card of a combat vehicle or a VTOL."""

from rules.alpha_strike.values import JUMP, Move
from rules.classic.arithmetic import all_that_apply
from rules.classic.formations import weight_class
from rules.classic.vehicle.design import REAR, Bay, Motive, VehicleDesign
from rules.conversion.card import Abilities, Figures
from rules.conversion.damage import damage_abilities, guns_of, rear_ability, rounded, total_damage, turret_ability
from rules.conversion.equipment import (
    add_machine_abilities,
    add_move_abilities,
    armor_of,
    ground_mp,
    item_abilities,
)
from rules.conversion.rounding import up

MOTIVE_LETTER: dict[Motive, str] = {"tracked": "t", "wheeled": "w", "hover": "h", "wige": "g", "vtol": "v"}
BAY_ABILITY: dict[Bay, str] = {
    "troops": "IT",
    "cargo": "CT",
    "mechs": "MT",
    "fighters": "AT",
    "protomechs": "PT",
    "small craft": "ST",
    "light vehicles": "VTM",
    "heavy vehicles": "VTH",
}


def convert_vehicle(design: VehicleDesign) -> Figures:
    guns = guns_of(design)
    forward = [gun for index, gun in guns.items() if design.mounts[index].location != REAR]
    rear = [gun for index, gun in guns.items() if design.mounts[index].location == REAR]
    turret = [gun for index, gun in guns.items() if design.mounts[index].location in design.turrets]
    moves: tuple[Move, ...] = (Move(2 * ground_mp(design), MOTIVE_LETTER[design.motive]),)
    if design.jump:
        moves += (Move(2 * design.jump, JUMP),)

    abilities = _abilities(design)
    add_move_abilities(abilities, moves)
    abilities.add(*damage_abilities(forward), *rear_ability(rear), *turret_ability(turret))
    return Figures(
        unit_type="CV",
        size=weight_class(design.tons),
        moves=moves,
        armor=armor_of(design),
        structure=up(sum(design.structure.values()) / 10),
        damage=rounded(total_damage(forward)),
        abilities=abilities,
    )


def _abilities(design: VehicleDesign) -> Abilities:
    """MegaMek adds SOA to SEAL, but the published cards of vehicles do not."""
    abilities = item_abilities(design, design.mounts)
    add_machine_abilities(abilities, design, design.engine)
    built_in = {"ATMO": design.flies, "CASE": design.has_case, "HTC": design.trailer, "OMNI": design.omni, "SRCH": True}
    abilities.add(*all_that_apply(built_in))
    abilities.add_all({BAY_ABILITY[bay]: size for bay, size in design.bays.items()})
    return abilities
