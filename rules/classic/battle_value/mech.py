"""The Battle Value of a 'Mech."""

from rules.classic.battle_value.mech_defence import rate_defence
from rules.classic.battle_value.mech_movement import pace_of
from rules.classic.battle_value.mech_offence import rate_offence
from rules.classic.battle_value.obstacles import obstacle_in
from rules.classic.battle_value.working import Working
from rules.classic.design import CockpitType, MechDesign
from rules.core.value import Valuation

CRAMPED = 0.95
COCKPIT_MODIFIER: dict[CockpitType, float] = {"small": CRAMPED, "torso": CRAMPED, "interface": 1.3}
SINK_OVERRIDE_KIT = "is-heat-sink-override-kit"
SINK_OVERRIDE = 1.01


def value_mech(design: MechDesign) -> Valuation:
    if obstacle := obstacle_in(design):
        return Valuation(obstacle=obstacle)
    working, pace = Working(), pace_of(design)
    rate_defence(working, design, pace)
    rate_offence(working, design, pace)
    working.add_ratings()
    cockpit = "small" if design.small_console else design.cockpit
    if cockpit in COCKPIT_MODIFIER:
        working.multiply(f"{cockpit.capitalize()} cockpit", COCKPIT_MODIFIER[cockpit])
    elif design.mounts_with("drone"):
        working.multiply("Drone", CRAMPED)
    if SINK_OVERRIDE_KIT in design.fittings or design.mounts_with("sink-override"):
        working.multiply("Heat sink override kit", SINK_OVERRIDE)
    return working.result()
