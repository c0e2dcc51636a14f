"""Weapons and ammunition. Core Rulebook, pages 182 to 193 and, for anti-missile systems, 206."""

from functools import lru_cache

from msgspec.structs import replace

from rules.classic.design import ClassicDesign, MechDesign
from rules.classic.editions.total_warfare.weapons import Guidance, Weapons
from rules.classic.equipment import Ammo, Weapon, munitions_for
from rules.classic.salvo import Salvo

ATM_GROUP = 6
TENTHS_OF_A_BIN = {"precision": 6, "armor-piercing": 8, "acid": 10}  # of the shots of standard ammunition


class CoreWeapons(Weapons):
    jams_on = {**Weapons.jams_on, "ultra": {1: 0, 2: 0}}
    can_fire_while_clearing_a_jam = True
    may_start_half_full = True

    flamer_modes = {}
    usual_flamer_mode = "both"
    bombast_settings = {8: (6, 0), 12: (9, 1), 16: (12, 2)}
    bombast_takes_a_charge = True
    array_cluster_modifier = 2

    damage_for_heat = 2
    cover_stops_infernos = False

    apollo = Guidance("Apollo", cluster=1, electronic=False)
    narc = Weapons.narc._replace(to_hit=-1)

    armor_piercing_checks = {0: -3, 5: -2, 10: -1}

    ams_uses = 2
    ams_shoots_down_on = range(4, 7)

    def figures(self, weapon: Weapon, ammo: Ammo | None = None) -> Weapon:
        return _revised(weapon, is_armor_piercing=ammo is not None and ammo.munition == "armor-piercing")

    def shots_in_a_bin(self, ammo: Ammo) -> int:
        if ammo.munition not in TENTHS_OF_A_BIN:
            return ammo.shots
        standard = (load for load in munitions_for(ammo.family) if load.weapon.ranges == ammo.weapon.ranges)
        return next(standard).shots * TENTHS_OF_A_BIN[ammo.munition] // 10

    def inside_minimum_range(self, weapon: Weapon) -> Weapon:
        return weapon

    def semi_guided(self, is_tagged: bool, is_indirect: bool) -> list[Guidance]:
        if not is_tagged:
            return [Guidance("semi-guided, with no TAG", cluster=-1, electronic=False)]
        return [] if is_indirect else [Guidance("semi-guided, on TAG", cluster=2, electronic=False)]

    def ams_uses_on(self, design: ClassicDesign) -> int:
        """Other units keep Total Warfare's."""
        return self.ams_uses if isinstance(design, MechDesign) else Weapons.ams_uses

    def engaged_by_ams(self, salvo: Salvo) -> Salvo:
        return super().engaged_by_ams(salvo).but(can_fall_off_table=True)


@lru_cache(maxsize=1024)
def _revised(weapon: Weapon, is_armor_piercing: bool) -> Weapon:
    if is_armor_piercing:
        return replace(weapon, to_hit=0)
    if "mrm" in weapon.traits:
        return replace(weapon, to_hit=0, cluster_bonus=-1)
    if "atm" in weapon.traits:
        return replace(weapon, group=ATM_GROUP)
    if "acid" in weapon.traits:
        return replace(weapon, cluster_bonus=-1)
    if weapon.behavior == "bombast":
        return replace(weapon, damage=max(CoreWeapons.bombast_settings))
    return weapon
