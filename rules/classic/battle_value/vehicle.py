"""The Battle Value of a combat vehicle or a VTOL."""

from rules.classic.arithmetic import halved_up
from rules.classic.battle_value import defence, offence
from rules.classic.battle_value.movement import best_modifier, movement_modifier, top_speed
from rules.classic.battle_value.obstacles import obstacle_in
from rules.classic.battle_value.working import Working
from rules.classic.equipment import Effect
from rules.classic.vehicle.design import FRONT, REAR, ROTOR, Motive, VehicleDesign
from rules.core.value import Valuation

TYPE_MODIFIER: dict[Motive, float] = {"tracked": 0.9, "wheeled": 0.8, "hover": 0.7, "vtol": 0.7, "wige": 0.7}
BOOSTERS: tuple[Effect, ...] = ("supercharger", "jet-booster")
ON_A_MAST: tuple[Effect, ...] = ("ecm", "angel-ecm", "nova", "probe", "c3", "boosted-c3")
MAST_BONUS = 10
DRONE = 0.95


def value_vehicle(design: VehicleDesign) -> Valuation:
    if obstacle := obstacle_in(design):
        return Valuation(obstacle=obstacle)
    working = Working()
    flank = top_speed(design.walk, boosters=1 if any(map(design.mounts_with, BOOSTERS)) else 0)
    _rate_defence(working, design, flank)
    _rate_offence(working, design, flank)
    working.add_ratings()
    if design.mounts_with("drone"):
        working.multiply("Drone", DRONE)
    return working.result()


def _rate_defence(working: Working, design: VehicleDesign, flank: int) -> None:
    defence.add_armor(working, design)
    points = sum(design.structure.values())
    worth = defence.STRUCTURE_POINT * (1 + defence.blue_shield_bonus(design))
    working.add("Structure", points * worth, f"{points} points × {worth:g}")
    defence.add_defensive_equipment(working, design)

    modifications = {design.gear[mount] for mount in design.mounts_with("chassis-mod")}
    tenths = sum(gear.value for gear in modifications) + (1 if design.mounts_with("armored-motive") else 0)
    working.multiply("Type of vehicle", TYPE_MODIFIER[design.motive] + tenths / 10, design.motive)

    modifier = best_modifier(flank, design.jump)
    if flank and design.motive in ("vtol", "wige"):
        modifier = max(modifier, movement_modifier(flank) + 1)
    if flank and design.armor_type == "stealth":
        modifier += 2
    defence.apply_defensive_factor(working, modifier)
    working.close_rating("Defensive rating")


def _rate_offence(working: Working, design: VehicleDesign, flank: int) -> None:
    weapons = offence.rate_weapons(design, offence.add_ons(design))
    front = [rated for rated in weapons if design.mounts[rated.mount].location == FRONT]
    rear = [rated for rated in weapons if design.mounts[rated.mount].location == REAR]
    offence.halve_weaker_facing(front, rear)
    offence.add_weapons(working, weapons)
    offence.add_ammunition(working, design, [rated.weapon for rated in weapons])
    for gear in design.gear.values():
        if not gear.defensive:
            working.add(gear.name, gear.bv)
    if design.mounts_with("mast-mount"):
        raised = [mount for effect in ON_A_MAST for mount in design.mounts_with(effect)]
        raised += [mount for mount, weapon in design.weapons.items() if "c3-master" in weapon.traits]
        working.add("Mast mount", MAST_BONUS * sum(design.mounts[mount].location == ROTOR for mount in raised))
    working.add("Weight", design.tons / 2, f"half of {design.tons:g} tons")
    mp = flank + halved_up(design.jump)
    offence.apply_speed_factor(working, max(mp, 1) if design.trailer else mp)
    working.close_rating("Offensive rating")
