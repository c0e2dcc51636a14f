"""A 'Mech's Heat Phase, and the forecast of it. Both count damage that is only marked: by then it is in effect."""

from collections.abc import Iterable

from msgspec import structs

from rules.classic import heat
from rules.classic.arithmetic import counting, halved_up, step_reached
from rules.classic.heat import HeatEffects, HeatForecast
from rules.classic.mech import explosions, mobility, piloting, strain, warrior
from rules.classic.mech.destruction import FUEL_ENGINES
from rules.classic.mech.sheet import MechSheet
from rules.classic.movement import Gait
from rules.core.influences import bearing
from rules.core.log import Modifier, UnitEvent, Weight, total_of
from rules.core.table import Table
from rules.core.unit import Mark
from rules.core.wording import signed

# Total Warfare, Heat Point Table
MOVEMENT_HEAT: dict[Gait, int] = {"stationary": 0, "walked": 1, "ran": 2}
XXL_MOVEMENT_HEAT: dict[Gait, int] = {"stationary": 2, "walked": 4, "ran": 6}
LEAST_JUMP_HEAT = 3
ENGINE_HIT_HEAT = 5
NOVA_HEAT = 2
MOST_OUTSIDE_HEAT = 15
MOST_WATER_COOLING = 6
WING_COOLING = 3
BROKEN_RADICAL_SINK_HEAT = 1  # each turn, and again if it fires
LASER_SINKS_EXPLOSION = -1  # on the roll that avoids an ammunition explosion


class HeatSettled(UnitEvent, tag="HeatSettled"):
    weight = Weight.DETAIL
    wording = "{unit} builds {gained} heat and can shed {shed}: from {before} to {level}"

    before: int
    gained: int
    shed: int
    level: int


class HeatAltered(UnitEvent, tag="HeatAltered"):
    weight = Weight.DETAIL
    wording = "{reason}: {change} heat for {unit}"

    reason: str
    change: str


class RunningHot(UnitEvent, tag="RunningHot"):
    tone = "warning"
    wording = "{unit} is at heat {level}: {effects}"

    level: int
    effects: str


class ShutDown(UnitEvent, tag="ShutDown"):
    tone = "bad"
    wording = "{unit} shuts down"


class KeptRunning(UnitEvent, tag="KeptRunning"):
    tone = "good"
    wording = "{unit} avoids shutdown"


class Restarted(UnitEvent, tag="Restarted"):
    tone = "good"
    wording = "{unit} restarts"


def forecast(mech: MechSheet, extra: int = 0) -> HeatForecast:
    if mech.is_simplified:
        return HeatForecast(0, (), (), HeatEffects.at(0))
    if mech.heat_is_settled:
        return HeatForecast(mech.heat, (), tuple(cooling(mech)), effects_at(mech, mech.heat))
    sources, shed = heat_sources(mech, extra), cooling(mech)
    level = max(0, mech.heat + total_of(sources) - total_of(shed))
    return HeatForecast(level, tuple(sources), tuple(shed), effects_at(mech, level))


def heat_sources(mech: MechSheet, extra: int = 0) -> list[Modifier]:
    sources = [
        Modifier(mech.moved.gait, movement_heat(mech)),
        Modifier("standing up", mech.stand_attempts * mech.edition.piloting.standing_heat),
        Modifier("weapons and equipment", mech.heat_built + extra),
        Modifier("from outside", min(mech.heat_taken, MOST_OUTSIDE_HEAT)),
    ]
    if not mech.shut_down:
        engine_hits = 0 if mech.design.engine in FUEL_ENGINES else min(2, mech.hits_on("engine", Mark.MARKED))
        charges = (mech.charge_of(mount) for mount in mech.mounts if not mech.damage_to(mount))
        sources += [
            Modifier("engine hits", engine_hits * ENGINE_HIT_HEAT),
            Modifier("Nova CEWS", NOVA_HEAT if mech.has("nova") else 0),
            Modifier("charged capacitors", sum(capacitor.heat for capacitor in charges if capacitor)),
            Modifier("broken radical heat sink", _leak(mech, extra)),
            *(Modifier(system.name, system.heat) for system in mech.stealth_systems),
        ]
    for reason, value in bearing(mech.influences, "heat built", lambda: {f"moved:{mech.moved.gait}"}).modifiers:
        sources.append(Modifier(reason, max(value, -total_of(sources))))
    return counting(*sources)


def _leak(mech: MechSheet, extra: int) -> int:
    if not any(map(mech.damage_to, mech.design.mounts_with("radical-heat-sink"))):
        return 0
    fires = extra or any(state.fired for state in mech.mounts.values())
    return BROKEN_RADICAL_SINK_HEAT * (2 if fires else 1)


def movement_heat(mech: MechSheet) -> int:
    design, movement = mech.design, mech.moved
    is_xxl = design.engine == "xxl"
    if movement.gait == "jumped":
        hexes = movement.hexes - mobility.wing_bonus(mech)
        if design.mounts_with("improved-jump-jet"):
            hexes = halved_up(hexes)
        hottest = max((design.gear[jet].heat for jet in design.mounts_with("jump-jet")), default=0)
        return max(LEAST_JUMP_HEAT, hexes) * (hottest or 1) * (2 if is_xxl else 1)
    if mech.shut_down or design.engine in FUEL_ENGINES:
        return 0
    return (XXL_MOVEMENT_HEAT if is_xxl else MOVEMENT_HEAT)[movement.gait]


def cooling(mech: MechSheet) -> list[Modifier]:
    design = mech.design
    sinks = design.mounts_with("heat-sink")
    lost = [sink for sink in sinks if mech.damage_to(sink)]
    working = design.cooling - _shed_by(mech, lost)
    in_legs = (sink for sink in sinks if sink not in lost and design.mounts[sink].location in design.legs)
    under_water = 0
    if mech.is_submerged:
        under_water = working
    elif mech.depth:
        under_water = _shed_by(mech, in_legs)
    sinks_left = design.heat_sinks - len(lost)
    return counting(
        Modifier("heat sinks", working),
        Modifier("water", 0 if design.laser_sinks else min(under_water, MOST_WATER_COOLING)),
        Modifier("partial wing", WING_COOLING if _has_wing(mech) else 0),
        Modifier("coolant pod", sinks_left if mech.coolant_flowing else 0),
        Modifier("radical heat sink", sinks_left if _is_flushing(mech) else 0),
        *bearing(mech.influences, "cooling", lambda: _legs_left(mech)).modifiers,
    )


def _legs_left(mech: MechSheet) -> set[str]:
    legs = [leg for leg in mech.design.legs if not mech.locations[leg].lost]
    return {f"legs:{count}" for count in range(1, len(legs) + 1)}


def coolant_pods(mech: MechSheet) -> list[int]:
    return [pod for pod in mech.working("coolant-pod") if not mech.state_of(pod).spent]


def radical_sink_roll(mech: MechSheet) -> int:
    """The roll that using its radical heat sink this turn needs, or 0 if it has none that works."""
    return strain.roll_needed(mech, "radical-heat-sink") if mech.has("radical-heat-sink") else 0


def _is_flushing(mech: MechSheet) -> bool:
    return mech.radical_sink_on and not all(map(mech.damage_to, mech.design.mounts_with("radical-heat-sink")))


def _shed_by(mech: MechSheet, sinks: Iterable[int]) -> int:
    return sum(mech.design.gear[sink].value for sink in sinks)


def _has_wing(mech: MechSheet) -> bool:
    """It cools until every slot of it is gone."""
    wings = mech.design.mounts_with("partial-wing")
    return any(mech.hits_on(wing, Mark.MARKED) < len(mech.design.places_of(wing)) for wing in wings)


def effects_at(mech: MechSheet, level: int) -> HeatEffects:
    """What this level of heat means for this 'Mech, given what it carries and what is damaged."""
    effects = HeatEffects.at(level)
    explosion_roll = effects.explosion + (LASER_SINKS_EXPLOSION if mech.design.laser_sinks else 0)
    inferno_roll = step_reached(heat.AVOID_INFERNO_EXPLOSION, level)
    rules = mech.edition.criticals
    hits = rules.torso_cockpit_life_support_hits if mech.design.cockpit == "torso" else rules.life_support_hits
    return structs.replace(
        effects,
        shutdown=_eased(mech, effects.shutdown),
        explosion=_eased(mech, explosion_roll) if effects.explosion and _live_bins(mech) else 0,
        inferno_explosion=_eased(mech, inferno_roll) if inferno_roll and _live_bins(mech, inferno=True) else 0,
        pilot_hits=step_reached(hits, _felt(mech, level)) if mech.hits_on("life support", Mark.MARKED) else 0,
    )


def _felt(mech: MechSheet, level: int) -> int:
    return level + total_of(bearing(mech.influences, "life support").modifiers)


def _eased(mech: MechSheet, target: int) -> int:
    """A roll that is not needed, or cannot be made, stays so."""
    if target in (0, heat.CANNOT_BE_MET):
        return target
    return target + total_of(bearing(mech.influences, "overheating").modifiers)


def _live_bins(mech: MechSheet, inferno: bool = False) -> list[int]:
    bins = (bin for bin in mech.design.bins if not inferno or mech.ammo_in(bin).munition == "inferno")
    return [bin for bin in bins if not mech.damage_to(bin) and explosions.explosion_of(mech, bin)]


def resolve(table: Table, mech: MechSheet) -> None:
    coming = forecast(mech)
    if coming.gained or mech.heat:
        table.log(HeatSettled(mech.number, mech.heat, coming.gained, coming.shed, coming.level))
    influences = {each.name for each in mech.influences}
    for reason, value in coming.sources:
        if reason in influences:
            table.log(HeatAltered(mech.number, reason, signed(value)))
    if coming.effects.phrases:
        table.log(RunningHot(mech.number, coming.level, "; ".join(coming.effects.phrases)))
    mech.heat, effects = coming.level, coming.effects
    mech.heat_built = mech.heat_taken = mech.stand_attempts = 0
    mech.coolant_flowing, mech.heat_is_settled = False, True
    if _is_flushing(mech) and not strain.holds(table, mech, "radical-heat-sink", "heat"):
        mech.wreck(mech.design.mounts_with("radical-heat-sink")[0])

    _risk_explosion(table, mech, effects.inferno_explosion, inferno=True)
    if mech.is_destroyed:
        return
    if not mech.shut_down:
        _risk_shutdown(table, mech, effects.shutdown)
    elif not mech.stays_down:
        try_to_restart(table, mech)
    _risk_explosion(table, mech, effects.explosion)
    if effects.pilot_hits:
        reasons = "".join(f" ({each.reason})" for each in bearing(mech.influences, "life support").modifiers)
        warrior.injure(table, mech, effects.pilot_hits, f"heat, with life support damaged{reasons}")


def _risk_shutdown(table: Table, mech: MechSheet, target: int) -> None:
    if not _overrides(table, mech, "avoid shutdown", target):
        piloting.shut_down(mech)
        table.log(ShutDown(mech.number))
    elif target:
        table.log(KeptRunning(mech.number))


def try_to_restart(table: Table, mech: MechSheet) -> None:
    if mech.stalled_since is not None:
        return
    if _overrides(table, mech, "restart", _eased(mech, step_reached(heat.AVOID_SHUTDOWN, mech.heat))):
        mech.shut_down = False
        table.log(Restarted(mech.number))


def _overrides(table: Table, mech: MechSheet, purpose: str, target: int) -> bool:
    if not target:
        return True
    return target < heat.CANNOT_BE_MET and not mech.is_unconscious and _heat_roll(table, mech, purpose, target)


def _heat_roll(table: Table, mech: MechSheet, purpose: str, target: int) -> bool:
    easing = bearing(mech.influences, "overheating").modifiers
    working = (Modifier("heat", target - total_of(easing)), *easing) if easing else ()
    roll = table.dice.roll("heat", purpose, target=target, modifiers=working, about=(mech.number,))
    roll.effect = "passed" if roll.succeeded else "failed"
    return roll.succeeded


def _risk_explosion(table: Table, mech: MechSheet, target: int, inferno: bool = False) -> None:
    """Heat sets off the bin with the most damage in a shot, and among those the fullest."""
    bins = _live_bins(mech, inferno) if target else []
    if bins and not _heat_roll(table, mech, f"avoid {'an inferno' if inferno else 'an ammunition'} explosion", target):
        bin = max(bins, key=lambda bin: (mech.ammo_in(bin).explosion, mech.shots_left(bin)))
        points = explosions.explosion_of(mech, bin)
        mech.wreck(bin)
        explosions.explode(table, mech, bin, mech.design.mounts[bin].location, points)
