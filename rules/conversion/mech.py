"""The card of a BattleMech or an IndustrialMech."""

from bisect import bisect_right

from rules.alpha_strike.values import JUMP, Move
from rules.classic.arithmetic import all_that_apply, halved_up
from rules.classic.battle_value.mech_movement import pace_of
from rules.classic.design import MechDesign, Mount
from rules.classic.formations import weight_class
from rules.conversion.card import Abilities, Figures
from rules.conversion.damage import damage_abilities, guns_of, rear_ability, rounded, total_damage, turret_ability
from rules.conversion.equipment import (
    add_machine_abilities,
    add_move_abilities,
    armor_of,
    ground_mp,
    item_abilities,
)
from rules.conversion.heat import heat_of
from rules.conversion.rounding import up

# 'Mech Structure Conversion Table: the tonnage at which structure 2, 3, 4 and so on begin
STRUCTURE_STEPS = {
    "compact": (15, 25, 35, 45, 55, 60, 75, 85, 90, *range(105, 201, 10)),
    "standard": (20, 30, 45, 55, 70, 85, 95, 115, 125, 140, 155, 165, 180, 195),
    "large": (25, 45, 55, 75, 90, 110, 125, 145, 160, 175, 195),
    "light": (30, 50, 65, 85, 110, 130, 150, 170, 190),  # and Clan XL
    "xl": (35, 55, 80, 105, 130, 155, 175, 200),  # and any large light or XL engine
    "clan xxl": (40, 60, 90, 120, 145, 175, 200),
    "large clan xxl": (45, 75, 105, 135, 165, 195),
    "xxl": (50, 80, 115, 150, 185),
    "large xxl": (55, 90, 130, 165),
}
LARGE_ENGINE = {"standard": "large", "light": "xl", "clan xxl": "large clan xxl", "xxl": "large xxl"}
LARGEST_ORDINARY_RATING = 400
CLAN_ENGINE = {("xl", 2): "light", ("xxl", 4): "clan xxl"}  # by its slots in a side torso
LAM_FUEL = 4  # built in, and for each tank
BAYS_TO_A_BOMB = 5


def convert_mech(design: MechDesign) -> Figures:
    guns = guns_of(design)
    forward = [gun for index, gun in guns.items() if not design.mounts[index].rear]
    rear = [gun for index, gun in guns.items() if design.mounts[index].rear]
    damage = total_damage(forward)
    heat = heat_of(design, forward, rear, damage)
    moves = _moves(design)

    abilities = _abilities(design)
    add_move_abilities(abilities, moves)
    abilities.add(*damage_abilities(forward, heat.forward), *rear_ability(rear, heat.rear))
    if turret := [gun for index, gun in guns.items() if _swivels(design, index)]:
        abilities.add(*turret_ability(turret, heat.forward))
    if heat.overheats_long:
        abilities.add("OVL")
    return Figures(
        unit_type="IM" if design.structure_type == "industrial" else "BM",
        size=weight_class(design.tons),
        moves=moves,
        armor=armor_of(design),
        structure=_structure(design),
        damage=rounded(damage, heat.forward),
        abilities=abilities,
        overheat=heat.overheat,
    )


def _swivels(design: MechDesign, index: int) -> bool:
    mount = design.mounts[index]
    if design.config == "tripod":
        return mount.location not in design.legs
    return mount.turret or design.converts == "QuadVee"


def _moves(design: MechDesign) -> tuple[Move, ...]:
    walk = ground_mp(design)
    if any(design.armor_type_at(leg) == "hardened" for leg in design.legs):
        walk -= 1
    if any(design.gear[shield].value for shield in design.mounts_with("shield")):
        walk -= 1
    letter = ("qw" if design.wheeled else "qt") if design.converts == "QuadVee" else ""
    moves = [Move(2 * max(0, walk), letter)]
    pace = pace_of(design)
    jump = pace.jump - 1 if design.mounts_with("modular-armor") else pace.jump
    if jump > 0:
        moves.append(Move(2 * jump, JUMP))
    if pace.umu:
        moves.append(Move(2 * pace.umu, "s"))
    return tuple(moves)


def _structure(design: MechDesign) -> int:
    engine: str = design.engine if design.engine in STRUCTURE_STEPS else "standard"
    if engine in ("xl", "xxl"):
        slots = sum(slot.system == "engine" for slot in design.slots["LT"])
        if design.is_superheavy:  # whose engine fills half as many
            slots = 2 * slots
        engine = CLAN_ENGINE.get((engine, slots), engine)
    if design.engine_rating > LARGEST_ORDINARY_RATING:
        engine = LARGE_ENGINE.get(engine, engine)
    structure = 1 + bisect_right(STRUCTURE_STEPS[engine], design.tons)
    if design.structure_type == "composite":
        return halved_up(structure)
    return 2 * structure if design.structure_type == "reinforced" else structure


def _abilities(design: MechDesign) -> Abilities:
    abilities = item_abilities(design, (*design.mounts, *(Mount(key, "") for key in design.fittings)))
    add_machine_abilities(abilities, design, design.engine)
    is_industrial = design.structure_type == "industrial"
    built_in = {
        "AFC": is_industrial and design.cockpit != "industrial",
        "ARM": any(slot.armored for slots in design.slots.values() for slot in slots),
        "BFC": is_industrial and design.cockpit == "industrial",
        "CASE": design.clan_case,
        "DN": design.cockpit == "interface",
        "I-TSM": design.myomer == "industrial-tsm",
        "LG": design.is_superheavy,
        "MHQ": design.cockpit == "command-console",
        "OMNI": design.omni,
        "QV": design.converts == "QuadVee",
        "SOA": "SEAL" in abilities and design.engine != "ice",
        "TSM": design.myomer == "tsm",
    }
    abilities.add(*all_that_apply(built_in))
    if design.converts == "LAM":
        _add_lam_abilities(abilities, design)
    return abilities


def _add_lam_abilities(abilities: Abilities, design: MechDesign) -> None:
    thrust = pace_of(design).jump
    keys = [mount.key for mount in design.mounts]
    abilities.add(f"BIM({thrust}a)" if design.bimodal else f'LAM({6 * thrust}"g/{thrust}a)')
    abilities["FUEL"] = LAM_FUEL * (1 + keys.count("is-lam-fuel-tank"))
    abilities["BOMB"] = up(keys.count("is-bomb-bay") / BAYS_TO_A_BOMB)
