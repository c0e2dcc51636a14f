"""Autocannons that outlast a hit, life support, and what cripples or destroys a 'Mech."""

from rules.classic.arithmetic import first_that_applies
from rules.classic.editions.total_warfare.criticals import Criticals, Wear
from rules.classic.equipment import Equipment, Weapon

STURDY_ENGINES = ("standard", "compact")


class CoreCriticals(Criticals):
    life_support_hits = {10: 1, 20: 2}
    helpless_is_destroyed = True

    def hits_to_disable(self, item: Equipment) -> int:
        """Core Rulebook, page 183."""
        return 2 if isinstance(item, Weapon) and "autocannon" in item.traits else 1

    def may_shrug_off_torso(self, wear: Wear) -> bool:
        return wear.side_torsos_lost == 1 and wear.design.engine in STURDY_ENGINES

    def why_crippled(self, wear: Wear) -> str:
        """Core Rulebook, pages 228 and 230."""
        legs = [code for code in wear.lost if code in wear.design.legs]
        arms = [code for code in wear.lost if code in wear.design.arms]
        is_shrugged_off = wear.passed_torso_roll and self.may_shrug_off_torso(wear)
        reasons = {
            "two engine hits": wear.engine_hits >= 2,
            "a leg and another limb lost": legs and len(legs + arms) >= 2,
            "side torso destroyed": wear.side_torsos_lost and not is_shrugged_off,
        }
        return first_that_applies(reasons)
