"""How far a 'Mech can move, and the rolls that moving calls for."""

from typing import get_args

from msgspec import structs

from rules.classic import heat
from rules.classic.abilities import quickened
from rules.classic.arithmetic import first_that_applies, halved_up, step_reached
from rules.classic.footing import RollDue
from rules.classic.hits import Hit, criticals_on, in_groups
from rules.classic.mech import balance, criticals, piloting, shields, stalling, strain
from rules.classic.mech.sheet import MechSheet
from rules.classic.movement import Booster, Gait, Hazards, Movement, Speed, running_mp
from rules.classic.planet import in_the_conditions, landing_rolls
from rules.core.log import Advice, Modifier, UnitEvent, total_of
from rules.core.pilots.abilities import held_by
from rules.core.table import Table
from rules.core.unit import Mark

BOOSTER_NAMES: dict[Booster, str] = {booster: strain.NAMES[booster] for booster in get_args(Booster)}
TSM_FROM_HEAT = 9
TSM_WALKING = 2
HOP = 2  # a Hopper's running MP on one leg
HEAVIEST_FOR_FULL_WING = 55  # tons: a partial wing adds 2 jumping MP up to here, and 1 above
PROTOTYPE_JET = "is-prototype-jump-jet"
PROTOTYPE_LANDING = RollDue("landing on prototype jump jets", 3)


class Skidded(UnitEvent, tag="Skidded"):
    tone = "bad"
    wording = "{unit} skids {hexes} hexes for {points} damage"

    hexes: int
    points: int


class StoodUp(UnitEvent, tag="StoodUp"):
    tone = "good"
    wording = "{unit} gets to its feet"


def tsm_is_active(mech: MechSheet) -> bool:
    return mech.design.myomer == "tsm" and mech.heat >= TSM_FROM_HEAT


def speed(mech: MechSheet) -> Speed:
    working = [Modifier("walking MP", mech.design.walk)]

    def becomes(reason: str, walk: int) -> None:
        change = max(0, walk) - total_of(working)
        if change:
            working.append(Modifier(reason, change))

    legs, footing = mech.edition.legs, balance.footing(mech)
    has_gyro = not legs.is_gyro_destroyed(footing)
    for reason, left in legs.walking_steps(footing):
        becomes(reason, left)
    if tsm_is_active(mech) and total_of(working) and not legs.legs_short(footing):
        becomes("triple-strength myomer", total_of(working) + TSM_WALKING)
    for shield in shields.burdens(mech):
        becomes("shield", total_of(working) - mech.design.gear[shield.mount].value)
    becomes("heat", total_of(working) + step_reached(heat.WALKING_PENALTY, mech.heat))
    if not has_gyro:
        becomes("gyro destroyed", min(1, total_of(working)))  # enough to turn where it lies
    if mech.is_immobile or mech.is_out:
        becomes("immobile", 0)
        return Speed(0, 0, working=tuple(working))

    walk = total_of(working)
    hardened = 1 if balance.has_hardened_legs(mech) else 0
    run = max(walk, running_mp(walk) - hardened) if legs.can_run(footing) else 0
    if walk and has_gyro and legs.legs_short(footing) == 1 and held_by(mech, "hopper"):
        run = max(run, HOP)
    found = in_the_conditions(mech, Speed(walk, run, jumping_mp(mech) if has_gyro else 0, working=tuple(working)))
    count = len(boosters(mech)) if run else 0
    return quickened(mech, structs.replace(found, boosted=found.boosted_by(count)) if count else found)


def jumping_mp(mech: MechSheet) -> int:
    """A point for each working jet. Only a jump booster, which has none, goes by the design's figure."""
    if any(shield.size.stops_jumping for shield in shields.burdens(mech)):
        return 0
    jets = (*mech.design.mounts_with("jump-jet"), *mech.design.mounts_with("improved-jump-jet"))
    if not jets:
        return mech.design.jump if mech.has("jump-booster") else 0
    jump = sum(map(mech.works, jets))
    return jump + wing_bonus(mech) if jump else 0


def wing_bonus(mech: MechSheet) -> int:
    """Each hit on a partial wing takes one off."""
    wings = mech.design.mounts_with("partial-wing")
    if not wings:
        return 0
    bonus = 2 if mech.design.tons <= HEAVIEST_FOR_FULL_WING else 1
    return max(0, bonus - sum(mech.hits_on(wing) for wing in wings))


def boosters(mech: MechSheet) -> dict[Booster, int]:
    """The working MASC and supercharger, each with the roll that using it now needs."""
    return {booster: strain.roll_needed(mech, booster) for booster in BOOSTER_NAMES if mech.has(booster)}


def move(table: Table, mech: MechSheet, movement: Movement, hazards: Hazards) -> None:
    """Recording a move again corrects it: only what is new is rolled for."""
    earlier, earlier_depth = mech.moved, mech.depth
    mech.movement = structs.replace(movement, skidded=earlier.skidded)
    if hazards.depth is not None:
        mech.depth = hazards.depth
    if mech.prone and (movement.hexes or movement.gait == "jumped") and earlier.gait == "stationary":
        table.log(Advice(f"{mech.name} is prone, and must stand before it leaves its hex.", about=(mech.number,)))
    for booster in movement.boosters:
        if booster not in earlier.boosters:
            _engage(table, mech, booster)
    if mech.is_destroyed or mech.prone:
        return
    if hazards.pavement_turn is not None and not _holds_the_turn(table, mech, hazards.pavement_turn):
        return
    rolls = [RollDue("entering rubble", cause="terrain")] if hazards.rubble else []
    if hazards.depth and (wading := _roll_for_water(mech, earlier, earlier_depth)):
        rolls.append(structs.replace(wading, cause="terrain"))
    made = _rolls_for_moving(mech, earlier)
    rolls += [due for due in _rolls_for_moving(mech, movement) if due not in made]
    _roll_until_it_falls(table, mech, rolls)


def _roll_for_water(mech: MechSheet, earlier: Movement, earlier_depth: int) -> RollDue | None:
    """A move that is corrected may go further, or be at a gait that calls for the roll that the first did not."""
    rules, movement = mech.edition.piloting, mech.moved
    goes_further = mech.depth != earlier_depth or movement.hexes > earlier.hexes
    was_spared = earlier.hexes and not rules.roll_for_water(mech.depth, earlier.gait)
    return rules.roll_for_water(mech.depth, movement.gait) if goes_further or was_spared else None


def _rolls_for_moving(mech: MechSheet, movement: Movement) -> list[RollDue]:
    rolls = mech.edition.legs.rolls_for_moving(balance.footing(mech), movement)
    if movement.gait == "jumped" and any(mount.key == PROTOTYPE_JET for mount in mech.design.mounts):
        rolls.append(PROTOTYPE_LANDING)
    if movement.gait == "jumped":
        rolls += landing_rolls(mech)
    return rolls


def _roll_until_it_falls(table: Table, mech: MechSheet, rolls: list[RollDue]) -> None:
    for due in rolls:
        if not piloting.keep_footing(table, mech, due):
            break


def _holds_the_turn(table: Table, mech: MechSheet, hexes_run: int) -> bool:
    """A 'Mech that falls on pavement slides half as far as it ran, for half a fall's damage in each hex."""
    due = mech.edition.piloting.roll_for_pavement(hexes_run)
    if due is None or piloting.keep_footing(table, mech, structs.replace(due, cause="terrain")):
        return True
    mech.movement = structs.replace(mech.moved, skidded=True)
    hexes = halved_up(hexes_run)
    points = hexes * halved_up(piloting.fall_damage(mech))
    table.log(Skidded(mech.number, hexes, points))
    for group in in_groups(points):
        mech.take_hit(table, Hit(group, damage_type="physical"))
    return False


def _engage(table: Table, mech: MechSheet, booster: Booster) -> None:
    if not mech.has(booster) or strain.holds(table, mech, booster, "piloting"):
        return
    rules = mech.edition.strain
    if rules.failure_takes_the_speed:
        advice = f"{mech.name} has only its usual MP this turn. Record its move again if it went farther."
        table.log(Advice(advice, about=(mech.number,)))
    if booster == "masc":
        legs = [leg for leg in mech.design.legs if not mech.locations[leg].lost]
        for leg, count in rules.masc_failure(table.dice, mech.number, legs).items():
            if not mech.locations[leg].lost and criticals.hittable_slots(mech, leg):
                criticals.hit_random_slots(table, mech, leg, count)
    else:
        _wreck_supercharger(table, mech)


def _wreck_supercharger(table: Table, mech: MechSheet) -> None:
    roll = table.dice.roll("critical", "engine damage from the supercharger", about=(mech.number,))
    count = criticals_on(roll.total)
    roll.effect = f"engine hits: {count}"
    engine = [n for n in criticals.hittable_slots(mech, "CT") if mech.design.slots["CT"][n - 1].system == "engine"]
    mech.wreck(mech.working("supercharger")[0])
    for number in engine[:count]:
        criticals.hit_slot(table, mech, "CT", number)


def why_cannot_stand(mech: MechSheet) -> str:
    """Words that follow its name."""
    if not mech.prone:
        return "is not prone"
    legs, footing = mech.edition.legs, balance.footing(mech)
    if legs.is_gyro_destroyed(footing):
        return "has no gyro"
    arms_left = [arm for arm in mech.design.arms if not balance.is_lost(mech, arm)]
    reasons = {
        "has too few legs": legs.legs_short(footing) > 1,
        "has one leg and no arms": mech.design.config == "biped" and footing.legs_lost and not arms_left,
    }
    return mech.why_cannot_act() or first_that_applies(reasons)


def stand_up(table: Table, mech: MechSheet) -> None:
    """One attempt. A failure is another fall."""
    if caution := _caution_about_standing(mech):
        table.log(Advice(f"{mech.name} {caution}.", about=(mech.number,)))
    mech.stand_attempts += 1
    earlier = mech.moved
    gait = gait_after_standing(mech, earlier.gait, earlier.hexes)
    mech.movement = structs.replace(earlier, gait=gait)
    modifiers = piloting.modifiers_for(
        mech, RollDue("standing up", mech.edition.piloting.standing_up, cause="standing")
    )
    is_steady = mech.design.config == "quad" and not balance.legs_lost(mech, Mark.MARKED)
    if is_steady or piloting.passes(table, mech, "standing up", modifiers):
        mech.prone, mech.piloting_due = False, []
        table.log(StoodUp(mech.number))
        if gait == "ran" and (earlier.gait != "ran" or not earlier.hexes):
            _roll_until_it_falls(table, mech, _rolls_for_moving(mech, mech.moved))
    else:
        piloting.fall(table, mech, "standing up", modifiers)
        stalling.risk_stall(table, mech)


def gait_after_standing(mech: MechSheet, gait: Gait, hexes: int = 0) -> Gait:
    """Trying to stand is at least a walk. It is a run on one leg, or if the MP spent are more than a walk's."""
    if not mech.stand_attempts or gait in ("ran", "jumped"):
        return gait
    return "ran" if _is_one_legged(mech) or hexes + mech.mp_spent > speed(mech).walk else "walked"


def _is_one_legged(mech: MechSheet) -> bool:
    return bool(mech.edition.legs.legs_short(balance.footing(mech)))


def _caution_about_standing(mech: MechSheet) -> str:
    """Words that follow its name. One MP is enough for an attempt that is its whole move."""
    rules, mp = mech.edition.piloting, speed(mech)
    spent = mech.moved.hexes + mech.mp_spent
    left = max(0, max(mp.walk, mp.run, mp.boosted) - spent)
    most = rules.attempts_on_one_leg
    if _is_one_legged(mech) and most is not None and mech.stand_attempts >= most:
        return "has had its one attempt to stand on one leg this turn"
    cautions = {
        "cannot stand up in the turn that it jumped": mech.moved.gait == "jumped",
        f"has only {left} MP left, and standing up takes {rules.standing_mp}": left
        < (rules.standing_mp if spent else 1),
    }
    return first_that_applies(cautions)
