from msgspec import Struct

from rules.classic.design import Quirk

COWL = 3  # points
# By 1d6, the quirk that a ramshackle unit has for the battle
RAMSHACKLE = {1: "sensor_ghosts", 2: "em_inter_whole", 3: "hard_pilot", 4: "flawed_cooling", 5: "poor_performance"}


class QuirkState(Struct, kw_only=True, omit_defaults=True):
    """How a unit's quirks differ from its design's, and what has come of them."""

    added: list[Quirk] = []
    removed: list[Quirk] = []
    head_weakened: int = 0  # the points that a weak head takes off its design's armour

    # These last a battle.
    flipped: set[str] = set()  # the keys of those whose switch is not as it starts
    cowl_lost: int = 0
    ramshackle: int = 0  # its roll
    cooling_shaken: bool = False  # a flawed cooling system is due its roll
    fed: dict[int, str] = {}  # by mount, the ammunition that a static feed has fired

    def after_battle(self) -> "QuirkState":
        return QuirkState(added=list(self.added), removed=list(self.removed), head_weakened=self.head_weakened)
