"""What heat takes off a 'Mech's damage, and gives back as overheat."""

from typing import NamedTuple

from rules.alpha_strike.design import MOST_OVERHEAT
from rules.classic.arithmetic import halved_up
from rules.classic.design import MechDesign
from rules.classic.equipment import Effect
from rules.conversion.damage import Gun
from rules.conversion.items import Damage
from rules.conversion.rounding import tenths, up

TOLERATED = 4  # heat that does no harm
COOLING: dict[Effect, int] = {"partial-wing": 3, "radical-heat-sink": 1, "emergency-coolant": 1}
SIGNATURE_HEAT: dict[Effect, int] = {"null-signature": 10, "void-signature": 10, "chameleon": 6}
STEALTH_HEAT = 10


class Heat(NamedTuple):
    forward: Damage  # the share of its damage that it can keep up at each range
    rear: Damage
    overheat: int
    overheats_long: bool


def heat_of(design: MechDesign, forward: list[Gun], rear: list[Gun], damage: Damage) -> Heat:
    capacity = design.cooling + len(design.mounts_with("coolant-pod"))
    capacity += sum(points for effect, points in COOLING.items() if design.mounts_with(effect))
    base = _movement_heat(design) + sum(heat for effect, heat in SIGNATURE_HEAT.items() if design.mounts_with(effect))
    if design.armor_type == "stealth":
        base += STEALTH_HEAT

    def share(weapon_heat: int) -> float:
        heat = base + weapon_heat - TOLERATED
        return capacity / heat if heat > capacity else 1

    everything = share(sum(gun.rating.heat for gun in forward))
    long_only = share(sum(gun.rating.heat for gun in forward if gun.rating.reaches_long))
    behind = share(sum(gun.rating.heat for gun in rear))
    overheat = min(_lost(damage[1] or damage[0], everything), MOST_OVERHEAT)
    overheats_long = overheat > 0 and _lost(damage[2], long_only) > 0
    long = everything if overheats_long else long_only
    return Heat((everything, everything, long), (behind, behind, long), overheat, overheats_long)


def _lost(damage: float, share: float) -> int:
    return up(tenths(damage)) - up(tenths(damage * share))


def _movement_heat(design: MechDesign) -> int:
    jets, improved = design.mounts_with("jump-jet"), design.mounts_with("improved-jump-jet")
    if improved:
        return max(3, len(improved) if design.engine == "xxl" else halved_up(len(improved)))
    if jets:
        heat = max(3, sum(design.gear[jet].heat or 1 for jet in jets))
        return heat * 2 if design.engine == "xxl" else heat
    if design.structure_type == "industrial" or design.engine in ("ice", "fuel-cell"):
        return 0
    return 6 if design.engine == "xxl" else 2
