"""What critical hits do to equipment, and when damage cripples a 'Mech. For the gyro and the legs, see `legs`."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.classic.arithmetic import first_that_applies
from rules.classic.design import TORSOS, MechDesign
from rules.classic.equipment import Equipment


class Wear(NamedTuple):
    """The damage on a 'Mech's sheet, marked or in effect."""

    design: MechDesign
    lost: list[str]  # locations
    harmed: list[str]  # those that have lost structure
    stripped: list[str]  # those that have no front armour
    engine_hits: int
    gyro_hits: int
    pilot_hits: int
    has_lost_sensors: bool
    has_lost_weapons: bool  # every one


class Criticals:
    # Pilot hits in each Heat Phase with damaged life support, by heat
    life_support_hits: Mapping[int, int] = {15: 1, 26: 2}
    torso_cockpit_life_support_hits: Mapping[int, int] = {1: 1, 15: 2}

    def hits_to_disable(self, item: Equipment) -> int:
        """Each in a slot of its own. An item with fewer slots is disabled when they are all hit."""
        return 1

    def why_crippled(self, wear: Wear) -> str:
        """Total Warfare, Forced Withdrawal. Empty if it is not crippled."""
        torsos = [code for code in wear.harmed if code in TORSOS and code in wear.stripped]
        limbs = [code for code in wear.harmed if code not in (*TORSOS, "HD")]
        reasons = {
            "side torso destroyed": "LT" in wear.lost or "RT" in wear.lost,
            "two engine hits": wear.engine_hits >= 2,
            "engine and gyro hit": wear.engine_hits and wear.gyro_hits,
            "sensors destroyed": wear.has_lost_sensors,
            "pilot badly wounded": wear.pilot_hits >= 4,
            "structure damage in two torsos": len(torsos) >= 2,
            "structure damage in three limbs": len(limbs) >= 3,
            "no weapons left": wear.has_lost_weapons,
        }
        return first_that_applies(reasons)
