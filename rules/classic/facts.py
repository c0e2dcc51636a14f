"""What is true of an attack or a piloting roll, in the words that `rules.core.influences` lists."""

from typing import get_args

from rules.classic.blow import Blow
from rules.classic.design import MechDesign
from rules.classic.footing import Cause
from rules.classic.infantry.design import PlatoonDesign
from rules.classic.mech.sheet import MechSheet
from rules.classic.movement import Movement
from rules.classic.unit import ClassicUnit
from rules.classic.vehicle.design import VehicleDesign
from rules.core.influences import Bearing, bearing, facts_among
from rules.core.log import Modifier
from rules.core.pilots.weather import facts_of_conditions

NIMBLE = 5  # cruising MP
HEAT_STEP = 5


def of_attacker(attacker: ClassicUnit, movement: Movement) -> set[str]:
    facts, design = {f"kind:{attacker.kind}", f"moved:{movement.gait}"}, attacker.design
    if isinstance(design, MechDesign):
        facts |= facts_among({"quad": design.config == "quad"})
        facts.add(f"cockpit:{'small' if design.small_console else design.cockpit}")
    elif isinstance(design, VehicleDesign):
        facts.add(f"motive:{design.motive}")
    elif isinstance(design, PlatoonDesign):
        facts.add(f"motive:{design.transport}")
    facts |= facts_of_conditions(attacker.surroundings)
    return facts | facts_among({"airborne": attacker.is_airborne, "cramped": attacker.has_quirk("cramped_cockpit")})


def of_target(target: ClassicUnit, movement: Movement) -> set[str]:
    facts = {f"target:{target.number}", f"target-kind:{target.kind}", f"target-moved:{movement.gait}"}
    if isinstance(target, MechSheet):
        facts |= {f"target-heat:{level}" for level in range(HEAT_STEP, target.heat + 1, HEAT_STEP)}
    return facts | facts_among({"target-airborne": target.has_flown(movement)})


def of_blow(attacker: ClassicUnit, blow: Blow) -> set[str]:
    facts = {"physical", f"physical:{blow.plain_kind}", f"limb:{blow.limb}", f"mount:{blow.mount}"}
    if isinstance(attacker, MechSheet) and blow.limb in attacker.design.arms:
        is_fitted = any(slot.system == "hand" for slot in attacker.design.slots[blow.limb])
        hand = "hit" if "hand" in attacker.systems_hit(blow.limb) else "working"
        facts.add(f"hand:{hand if is_fitted else 'none'}")
    return facts


def asks_for_cause(unit: ClassicUnit) -> bool:
    """Whether the reason for a piloting roll could change its number."""
    usual = on_piloting(unit).modifiers
    return any(on_piloting(unit, cause).modifiers != usual for cause in get_args(Cause))


def on_piloting(unit: ClassicUnit, cause: str = "") -> Bearing:
    """With no cause, what bears on every piloting or driving roll."""

    def facts() -> set[str]:
        return of_attacker(unit, unit.moved) | {f"cause:{cause}", f"piloting:{unit.pilot.piloting}"}

    return bearing(unit.influences, "piloting", facts)


def on_motive_roll(vehicle: ClassicUnit) -> tuple[Modifier, ...]:
    def facts() -> set[str]:
        return of_attacker(vehicle, vehicle.moved) | facts_among({"nimble": vehicle.speed.walk >= NIMBLE})

    return bearing(vehicle.influences, "motive", facts).modifiers
