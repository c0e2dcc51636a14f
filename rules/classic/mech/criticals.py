"""Critical hits: the check, the choice of slot, and what a hit on each slot does."""

from rules.classic.abilities import attackers_check_modifiers, sharpened
from rules.classic.arithmetic import counting
from rules.classic.design import GAME, TORSOS, StructureType, System
from rules.classic.footing import LEG_ACTUATORS, LegHit
from rules.classic.hits import LocationEvent, criticals_on, place_name
from rules.classic.mech import balance, damage, destruction, explosions, warrior
from rules.classic.mech.hit_location import INWARD
from rules.classic.mech.sheet import Check, MechSheet
from rules.core.influences import bearing
from rules.core.log import Advice, Modifier, Roll, Weight, total_of
from rules.core.pilots.rerolls import after_harm, on_trigger
from rules.core.ruleset import STANDARD, Rule
from rules.core.table import Table
from rules.core.unit import Mark

# Total Warfare, Determining Critical Hits Table
FOURTH_CRITICAL_FROM = 14  # IndustrialMechs only
BLOWN_OFF_AT = 3  # hits, outside a torso
STRUCTURE_MODIFIER: dict[StructureType, int] = {"reinforced": -1, "industrial": 2}
REACTIVE_ARMOR_BLOWS_ON = 2
BLOCK = 6  # slots


class CriticalHit(LocationEvent, tag="CriticalHit"):
    tone = "bad"
    wording = "Critical hit on {unit}: {item}, {place}"

    slot: int
    item: str


class ArmoredSlotHeld(LocationEvent, tag="ArmoredSlotHeld"):
    wording = "The armour on the {item} in the {place} of {unit} stops a critical hit"

    item: str


class WeaponOutlastedHit(LocationEvent, tag="WeaponOutlastedHit"):
    wording = "The {item} in the {place} of {unit} still fires, until it is hit again"

    item: str


class CheckOffered(LocationEvent, tag="CheckOffered"):
    weight = Weight.DETAIL
    wording = "The {place} of {unit} is due a critical check"


class CriticalRule(Rule):
    """Total Warfare's way. A house rule overrides `resolve`, and builds on the functions below."""

    game = GAME
    topic = "Critical hits"
    slot = "criticals"
    key = STANDARD
    name = "Standard critical hits"
    summary = "Roll 2d6 for how many critical hits a location takes, then roll for the slot of each."
    credit = "Total Warfare"

    def resolve(self, table: Table, mech: MechSheet, check: Check) -> None:
        code = check.location
        modifiers = counting(Modifier("critical modifier", check.modifier - total_of(check.named)), *check.named)
        modifiers += attackers_check_modifiers(table, mech)
        roll = table.dice.roll(
            "critical", f"critical check, {place_name(code)}", modifiers=modifiers, about=(mech.number,)
        )
        if criticals_on(_modified(roll)):
            roll = after_harm(table, mech, roll, "a critical hit")
        roll = sharpened(table, mech, roll, helps=criticals_on(_modified(roll) + 1) > criticals_on(_modified(roll)))
        total = _modified(roll)
        count = criticals_on(total)
        if count == BLOWN_OFF_AT and code not in TORSOS:
            roll.effect = "blown off"
            blow_off(table, mech, code)
            return
        if total >= FOURTH_CRITICAL_FROM and mech.design.structure_type == "industrial":
            count += 1
        roll.effect = ("no critical hit", "one critical hit", "two critical hits", "three hits", "four hits")[count]
        count -= sum(is_cancelled(table, mech, check) for _ in range(count))
        hit_random_slots(table, mech, code, count)


def _modified(roll: Roll) -> int:
    return roll.total + total_of(roll.modifiers)


def call_for_check(
    table: Table,
    mech: MechSheet,
    code: str,
    points: int,
    modifier: int = 0,
    weapon: str = "",
    *,
    vented: bool = False,
    offer: bool = False,
) -> None:
    """Make a check now, or with `offer` leave it on the sheet for the players."""
    named = bearing(mech.influences, "critical").modifiers
    modifier += STRUCTURE_MODIFIER.get(mech.design.structure_type, 0) + total_of(named)
    check = Check(code, points, modifier, weapon, vented, named=named)
    if not offer:
        make_check(table, mech, check)
    elif can_matter(mech, check):
        mech.checks_offered.append(check)
        table.log(CheckOffered(mech.number, code))


def make_check(table: Table, mech: MechSheet, check: Check) -> None:
    if can_matter(mech, check):
        CriticalRule.chosen(table.rules)[0].resolve(table, mech, check)


def can_matter(mech: MechSheet, check: Check) -> bool:
    """A destroyed location is checked only for what might explode in it."""
    code = check.location
    if mech.is_simplified:
        return False
    if not mech.locations[code].lost:
        return True
    return any(would_explode(mech, code, number) for number in hittable_slots(mech, code))


def hittable_slots(mech: MechSheet, code: str) -> list[int]:
    """The slots that can still take a critical hit, numbered from 1."""
    hit = mech.locations[code].slots
    slots = enumerate(mech.design.slots[code], 1)
    return [n for n, slot in slots if slot.is_hittable and slot.system != "reactive armor" and n not in hit]


def is_cancelled(table: Table, mech: MechSheet, check: Check) -> bool:
    """Roll for one critical hit that came of the check, if CASE II might stop it."""
    target = mech.edition.explosions.case_ii_cancels_on
    if not check.vented or target is None:
        return False
    roll = table.dice.roll("critical", "CASE II against a critical hit", target=target, about=(mech.number,))
    roll.effect = "cancelled" if roll.succeeded else "it stands"
    return roll.succeeded


def hit_random_slots(table: Table, mech: MechSheet, code: str, count: int) -> None:
    """Hits move inward from a location that began the phase with nothing to hit. Otherwise the extra ones are lost."""
    if not count:
        return
    if not mech.locations[code].lost:  # those in a location that the hit destroyed stay there
        while code in INWARD and _was_spent(mech, code):
            code = INWARD[code]
    for _ in range(count):
        if hittable_slots(mech, code):
            _hit_random_slot(table, mech, code)


def _was_spent(mech: MechSheet, code: str) -> bool:
    location = mech.locations[code]
    if location.lost:
        return location.lost is Mark.IN_EFFECT
    hit_this_phase = any(slot.hit is Mark.MARKED for slot in location.slots.values())
    return not (hit_this_phase or hittable_slots(mech, code))


def _hit_random_slot(table: Table, mech: MechSheet, code: str) -> None:
    slots, open_slots = mech.design.slots[code], hittable_slots(mech, code)
    two_blocks, may_use_edge = len(slots) > BLOCK, bool(mech.pilot.edge)
    while True:
        roll = table.dice.roll(
            "slot", f"critical slot, {place_name(code)}", 2 if two_blocks else 1, each=two_blocks, about=(mech.number,)
        )
        if may_use_edge and would_explode(mech, code, _slot_thrown(roll)):
            roll, may_use_edge = on_trigger(table, mech, roll, "explosion"), False
        number = _slot_thrown(roll)
        if number in open_slots:
            roll.effect = f"slot {number}: {mech.design.slot_name(slots[number - 1])}"
            hit_slot(table, mech, code, number)
            return
        roll.effect = f"slot {number}: roll again"
        is_reactive = slots[number - 1].system == "reactive armor" and number not in mech.locations[code].slots
        if is_reactive and _reactive_armor_blows(table, mech):
            hit_slot(table, mech, code, number)
            return


def _slot_thrown(roll: Roll) -> int:
    if roll.count == 1:
        return roll.total
    block, face = roll.faces
    return face if block <= 3 else BLOCK + face


def would_explode(mech: MechSheet, code: str, number: int) -> bool:
    return any(explosions.explosion_of(mech, mount) for mount in mech.design.slots[code][number - 1].mounts)


def _reactive_armor_blows(table: Table, mech: MechSheet) -> bool:
    roll = table.dice.roll("critical", "reactive armour", about=(mech.number,))
    blows = roll.total == REACTIVE_ARMOR_BLOWS_ON
    roll.effect = "it blows" if blows else "it holds"
    return blows


def hit_slot(table: Table, mech: MechSheet, code: str, number: int, offer: bool = False) -> None:
    """One critical hit, with its consequences. In a destroyed location only an explosion counts."""
    slot = mech.design.slots[code][number - 1]
    if _plating_holds(table, mech, code, number):
        return
    blasts = {mount: explosions.explosion_of(mech, mount) for mount in slot.mounts}
    exploding = {mount: points for mount, points in blasts.items() if points}
    is_standing = not mech.locations[code].lost
    if is_standing and _is_only_grazed(mech, code, number):
        mech.grazed.add(f"{code}:{number}")
    else:
        mech.mark_slot(code, number)
    if is_standing or exploding:
        table.log(CriticalHit(mech.number, code, number, mech.design.slot_name(slot)))
    if is_standing:
        _damage_system(table, mech, code, slot.system)
        if any(map(mech.has_outlasted_a_hit, slot.mounts)):
            table.log(WeaponOutlastedHit(mech.number, code, mech.design.slot_name(slot)))
        if slot.mounts:
            destruction.check_if_helpless(table, mech)
    for mount, points in exploding.items():
        explosions.explode(table, mech, mount, code, points, offer)


def _is_only_grazed(mech: MechSheet, code: str, number: int) -> bool:
    """A weapon that outlasts a hit, and has just this slot, leaves it open for the next."""
    design, rules = mech.design, mech.edition.criticals
    return f"{code}:{number}" not in mech.grazed and any(
        rules.hits_to_disable(design.mounts[mount].item) > len(design.places_of(mount))
        for mount in design.slots[code][number - 1].mounts
    )


def _plating_holds(table: Table, mech: MechSheet, code: str, number: int) -> bool:
    """An armoured component ignores the first hit on each of its slots."""
    slot, key = mech.design.slots[code][number - 1], f"{code}:{number}"
    if not slot.armored or key in mech.unplated:
        return False
    mech.unplated.add(key)
    table.log(ArmoredSlotHeld(mech.number, code, mech.design.slot_name(slot)))
    return True


def _damage_system(table: Table, mech: MechSheet, code: str, system: System) -> None:
    if system == "engine":
        destruction.engine_hit(table, mech)
    elif system == "cockpit":
        destruction.check(table, mech)
        if mech.is_destroyed:
            warrior.kill(table, mech)
        else:
            table.log(
                Advice(
                    f"One of the two crew of {mech.name} is killed. Set the skills of the one who is left.",
                    about=(mech.number,),
                )
            )
    elif system == "gyro":
        mech.owe(mech.edition.legs.roll_for_gyro_hit(balance.footing(mech, Mark.MARKED)))
    elif system in LEG_ACTUATORS:
        footing = balance.footing(mech, Mark.MARKED)
        mech.owe(mech.edition.legs.roll_for_actuator_hit(footing, LegHit(code, system), mech.piloting_due))
    elif system == "reactive armor":
        location = mech.locations[code]
        for rear in (False, True):
            damage.damage_armor(table, mech, code, rear, location.armor_on(rear))
        damage.damage_structure(table, mech, code, 1)


def blow_off(table: Table, mech: MechSheet, code: str) -> None:
    """Nothing transfers and nothing explodes. An armoured shoulder or hip holds on once."""
    has_joint = mech.design.slots[code][0].system in ("shoulder", "hip")
    if not mech.locations[code].lost and not (has_joint and _plating_holds(table, mech, code, 1)):
        destruction.lose_location(table, mech, code, blown_off=True)
