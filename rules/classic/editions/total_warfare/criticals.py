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
    passed_torso_roll: bool  # see `may_shrug_off_torso`

    @property
    def side_torsos_lost(self) -> int:
        return sum(code in self.lost for code in ("LT", "RT"))


class Criticals:
    # Pilot hits in each Heat Phase with damaged life support, by heat
    life_support_hits: Mapping[int, int] = {15: 1, 26: 2}
    torso_cockpit_life_support_hits: Mapping[int, int] = {1: 1, 15: 2}

    helpless_is_destroyed = False  # a 'Mech that damage has left immobile and without a weapon

    def hits_to_disable(self, item: Equipment) -> int:
        """Each in a slot of its own. An item of one slot takes them all in that."""
        return 1

    def may_shrug_off_torso(self, wear: Wear) -> bool:
        """Whether a piloting roll can keep the loss of a side torso from crippling it."""
        return False

    def why_crippled(self, wear: Wear) -> str:
        """Total Warfare, Forced Withdrawal. Empty if it is not crippled."""
        torsos = [code for code in wear.harmed if code in TORSOS and code in wear.stripped]
        limbs = [code for code in wear.harmed if code not in (*TORSOS, "HD")]
        reasons = {
            "side torso destroyed": wear.side_torsos_lost,
            "two engine hits": wear.engine_hits >= 2,
            "engine and gyro hit": wear.engine_hits and wear.gyro_hits,
            "sensors destroyed": wear.has_lost_sensors,
            "pilot badly wounded": wear.pilot_hits >= 4,
            "structure damage in two torsos": len(torsos) >= 2,
            "structure damage in three limbs": len(limbs) >= 3,
            "no weapons left": wear.has_lost_weapons,
        }
        return first_that_applies(reasons)
