"""How fast a 'Mech is for its Battle Value: at its best, with every booster engaged and its myomer hot."""

from math import ceil

from msgspec import Struct

from rules.classic.battle_value.movement import top_speed
from rules.classic.design import MechDesign
from rules.classic.mech.mobility import HEAVIEST_FOR_FULL_WING

AIRMECH_FLANK = 4.5  # MP for each jumping MP


class Pace(Struct, frozen=True, gc=False):
    run: int
    jump: int  # by the best means that it has
    jets: int  # the part of that which makes heat
    umu: int
    airmech: int  # a LAM's flanking MP


def pace_of(design: MechDesign) -> Pace:
    shields = [design.gear[mount] for mount in design.mounts_with("shield")]
    burden = sum(shield.value for shield in shields)
    drape = 1 if design.mounts_with("chain-drape") else 0
    walk = max(0, design.walk - burden - drape + (1 if design.myomer == "tsm" else 0))
    boosters = bool(design.mounts_with("masc")) + bool(design.mounts_with("supercharger"))
    run = top_speed(walk, boosters)
    if run and any(design.armor_type_at(leg) == "hardened" for leg in design.legs):
        run -= 1

    jump = jets = len(design.mounts_with("jump-jet")) + len(design.mounts_with("improved-jump-jet"))
    if jets and design.mounts_with("partial-wing"):
        jump += 2 if design.tons <= HEAVIEST_FOR_FULL_WING else 1
    for booster in design.mounts_with("jump-booster"):
        jump = max(jump, int(design.mounts[booster].size))
    umu = len(design.mounts_with("umu"))
    if any(shield.key == "is-large-shield" for shield in shields):
        jump = jets = umu = 0
    airmech = ceil(jets * AIRMECH_FLANK) if design.converts == "LAM" and not design.bimodal else 0
    return Pace(run, max(0, jump - burden), max(0, jets - burden), umu, airmech)
