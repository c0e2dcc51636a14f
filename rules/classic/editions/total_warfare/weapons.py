"""Weapons and ammunition. The tables in `rules.classic.equipment` hold Total Warfare's figures for each item."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from rules.classic.arithmetic import halved_up, step_reached
from rules.classic.design import ClassicDesign
from rules.classic.equipment import Ammo, Weapon
from rules.classic.salvo import Salvo
from rules.core.log import Modifier


class Guidance(NamedTuple):
    name: str
    to_hit: int = 0
    cluster: int = 0
    electronic: bool = True  # lost to ECM, and no help to indirect fire


class Weapons:
    # By behaviour and shots fired, the natural to-hit roll at or under which it jams
    jams_on: Mapping[str, Mapping[int, int]] = {
        "ultra": {1: 0, 2: 2},
        "rotary": {1: 0, 2: 2, 3: 2, 4: 3, 5: 3, 6: 4},
    }
    can_fire_while_clearing_a_jam = False
    may_start_half_full = False  # a bin

    flamer_modes: Mapping[str, str] = {"damage": "damage", "heat": "heat", "both": "both (optional rule)"}
    usual_flamer_mode = "damage"
    # By the damage that it is set for, the heat and the to-hit modifier
    bombast_settings: Mapping[int, tuple[int, int]] = {
        7: (7, 0),
        8: (8, 1),
        9: (9, 1),
        10: (10, 2),
        11: (11, 2),
        12: (12, 3),
    }
    bombast_takes_a_charge = False  # a turn's, which cancels the modifier of its next shot
    array_cluster_modifier = 0

    # For a target that has no heat scale
    damage_for_heat = 0  # a point. With none, plasma rolls these dice instead, as it always does against a platoon
    plasma_damage_dice: Mapping[str, int] = {
        "light-plasma-rifle": 1,
        "plasma-rifle": 2,
        "heavy-plasma-rifle": 3,
        "plasma-cannon": 3,
    }

    cover_stops_infernos = True

    apollo = Guidance("Apollo", to_hit=-1, cluster=-1, electronic=False)
    narc = Guidance("Narc pod", cluster=2)
    improved_narc = Guidance("iNarc pod", to_hit=-1, cluster=2)

    armor_piercing_checks: Mapping[int, int] = {0: -4, 5: -3, 10: -2, 20: -1}  # by the cannon's damage
    tandem_charge_check = -2

    ams_uses = 1  # a turn
    ams_shoots_down_on = range(1, 4)  # one die, for a lone missile or pod

    def figures(self, weapon: Weapon, ammo: Ammo | None = None) -> Weapon:
        """The weapon, as the equipment tables give it with this ammunition, with whatever the edition changes."""
        return weapon

    def shots_in_a_bin(self, ammo: Ammo) -> int:
        return ammo.shots

    def can_jam(self, weapon: Weapon) -> bool:
        return any(self.jams_on.get(weapon.behavior, {}).values())

    def inside_minimum_range(self, weapon: Weapon) -> Weapon:
        if "thunderbolt" in weapon.traits:
            return replace(weapon, damage=weapon.damage // 2)
        if "extended" in weapon.traits:
            return replace(weapon, rack=halved_up(weapon.rack))
        return weapon

    def semi_guided(self, is_tagged: bool, is_indirect: bool) -> list[Guidance]:
        """What guides such missiles, beside what `ToHit` lets them ignore."""
        return []

    def piercing_check(self, munition: str, weapon: Weapon) -> int | None:
        """The modifier of the critical check that a hit earns even when the armour holds."""
        if munition == "armor-piercing":
            return step_reached(self.armor_piercing_checks, weapon.damage)
        return self.tandem_charge_check if munition == "tandem-charge" else None

    def ams_uses_on(self, design: ClassicDesign) -> int:
        return self.ams_uses

    def engaged_by_ams(self, salvo: Salvo) -> Salvo:
        """Of a salvo of several missiles."""
        return salvo.but(cluster_modifiers=(*salvo.cluster_modifiers, Modifier("anti-missile system", -4)))
