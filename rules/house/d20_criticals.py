from math import ceil, trunc

from msgspec.structs import replace

from rules.classic.abilities import attackers_check_modifiers
from rules.classic.design import GAME, TORSOS
from rules.classic.equipment import items_named
from rules.classic.hits import place_name
from rules.classic.mech.criticals import CriticalRule, blow_off, hit_slot, hittable_slots, is_cancelled, would_explode
from rules.classic.mech.sheet import Check, MechSheet
from rules.core.log import total_of
from rules.core.pilots.rerolls import after_harm
from rules.core.ruleset import Rule
from rules.core.table import Table

CREDIT = "LRichardson, “A Proposed Alternative to BattleTech Critical Hit Resolution”"
FULL_DIE = 20
POINTS_A_STEP = 5  # the essay's table: 1 to 4 damage gives 1, 5 to 9 gives 2, and so on
HIGHEST_THRESHOLD = 5
BLOWS_OFF_A_LIMB = 3  # hits from one group


class DiePerSlot(CriticalRule):
    key = "d20"
    name = "A d20 for each slot"
    summary = (
        "In place of the critical check, throw a die for every slot that can still be hit; "
        "the bigger the blow, the likelier each is, and three hits take off a limb."
    )
    credit = CREDIT
    notes = (
        "Every 2 points of a modifier to the critical check move the number that hits a slot by 1, never below 1.",
        "In an explosion, the damage that arrives at each location sets the number, as for a hit.",
        "It is a rule for ’Mechs: other units keep their own tables.",
    )
    rulings = {
        "glancing_blow": "The −2 on the critical check takes 1 from the number that hits a slot, never below 1.",
        "direct_blow": "Every +2 on the critical check adds 1 to the number that hits a slot.",
    }

    @property
    def title(self) -> str:
        title = f"A d{self.rules.critical_die} for each slot"
        return f"{title}, modified by weapon" if self.rules.critical_modifiers else title

    def threshold(self, check: Check) -> int:
        """A die at or under this hits its slot."""
        rules = self.rules
        by_damage = min(check.damage // POINTS_A_STEP + 1, HIGHEST_THRESHOLD)
        by_weapon = sum(
            modifier
            for spelling, modifier in rules.critical_modifiers.items()
            if any(found.name == check.weapon for found in items_named(spelling))
        )
        threshold = max(by_damage + by_weapon + trunc(check.modifier / 2), 1)
        return ceil(threshold * rules.critical_die / FULL_DIE) if rules.critical_scaled else threshold

    def resolve(self, table: Table, mech: MechSheet, check: Check) -> None:
        modifier = check.modifier + total_of(attackers_check_modifiers(table, mech))
        code, threshold = check.location, self.threshold(replace(check, modifier=modifier))
        components = _components(mech, code)
        if not components:
            return
        slots, names = list(components), tuple(components.values())
        purpose = f"critical slots, {place_name(code)}, hit on {threshold} or under"
        roll = table.dice.roll(
            "slot", purpose, len(slots), self.rules.critical_die, each=True, colors=names, about=(mech.number,)
        )
        if hit := [number for number, face in zip(slots, roll.faces, strict=True) if face <= threshold]:
            explodes = any(would_explode(mech, code, number) for number in hit)
            roll = after_harm(table, mech, roll, "a critical hit", "explosion" if explodes else "")
        roll.picked = tuple([index for index, face in enumerate(roll.faces) if face <= threshold])
        roll.effect = ", ".join([names[index] for index in roll.picked]) or "no critical hit"
        struck = [slots[index] for index in roll.picked if not is_cancelled(table, mech, check)]
        for number in struck:
            if number in hittable_slots(mech, code):  # an explosion just now may have reached it first
                hit_slot(table, mech, code, number)
        if len(struck) >= BLOWS_OFF_A_LIMB and code not in ("HD", *TORSOS):
            blow_off(table, mech, code)


def _components(mech: MechSheet, code: str) -> dict[int, str]:
    """The slots to throw for, each with its component's name. A component's slots are together."""
    slots, hittable = mech.design.slots[code], hittable_slots(mech, code)
    numbers: dict[object, list[int]] = {}
    for number, slot in enumerate(slots, 1):
        numbers.setdefault(slot.mounts or slot.system, []).append(number)
    names = [mech.design.slot_name(slots[own[0] - 1]) for own in numbers.values()]
    return {
        number: name if names.count(name) == 1 else f"{name} (slot {own[0]})"
        for name, own in zip(names, numbers.values(), strict=True)
        for number in own
        if number in hittable
    }


class ScaledThresholds(Rule):
    game = GAME
    key = "critical_scaled"
    name = "Scaled to the die"
    summary = "Lower the number that hits a slot to suit a d10 or a d6. Without this, they are far deadlier than a d20."
    credit = CREDIT
    option_of = DiePerSlot
