"""Armour and structure pips, critical hits and motive damage."""

from rules.alpha_strike.combat import tell
from rules.alpha_strike.design import CardDesign, Family
from rules.alpha_strike.stats import Critical
from rules.alpha_strike.transport import destroy_with_cargo, passengers_of
from rules.alpha_strike.unit import AlphaStrikeUnit
from rules.alpha_strike.weapons import weapons_of
from rules.core.influences import bearing, facts_among
from rules.core.log import Damage, Modifier, Names, Roll, UnitEvent, total_of
from rules.core.pilots.abilities import held_by
from rules.core.pilots.rerolls import after_harm, note
from rules.core.table import Table
from rules.core.unit import Mark


def _column(results: str) -> dict[int, Critical | None]:
    return {roll: None if word == "-" else Critical(word) for roll, word in enumerate(results.split(), 2)}


# Determining Critical Hits tables, for rolls of 2 to 12. Infantry has none.
_VEHICLE = _column("ammo crew-stunned fire-control fire-control - - - weapon weapon crew-killed engine")
CRITICAL_TABLE = {
    Family.MECH: _column("ammo engine fire-control - weapon mp weapon - fire-control engine destroyed"),
    Family.PROTOMECH: _column("weapon weapon fire-control mp - mp - mp destroyed weapon weapon"),
    Family.VEHICLE: _VEHICLE,
    Family.STRUCTURE: _VEHICLE,
    Family.FIGHTER: _column("fuel fire-control engine weapon - - - weapon engine fire-control crew-killed"),
    Family.LARGE_CRAFT: _column("kf-boom docking-collar - fire-control weapon thruster weapon door - engine crew"),
}
CRITICAL_ROLL_MODIFIERS = {"CR": Modifier("critical-resistant", -2), "IRA": Modifier("impact-resistant armour", 1)}
ONCE_ONLY = (Critical.THRUSTER, Critical.DOCKING_COLLAR, Critical.KF_BOOM)

EFFECTS = {
    Critical.FIRE_CONTROL: "its weapon attacks are at +2",
    Critical.MP: "Move and TMM are halved",
    Critical.WEAPON: "every damage value drops by 1",
    Critical.THRUSTER: "Thrust drops by 1",
    Critical.CREW: "its weapon attacks are at +2; a second destroys it",
    Critical.CREW_STUNNED: "it can neither move nor attack next turn",
    Critical.DOOR: "one cargo bay is shut",
    Critical.DOCKING_COLLAR: "it cannot dock",
    Critical.KF_BOOM: "it cannot be carried through a jump",
    Critical.MOTIVE_SLOWED: "Move drops by 2″ and TMM by 1",
    Critical.MOTIVE_HALVED: "Move and TMM are halved",
    Critical.MOTIVE_LOST: "it cannot move, and attacks on it are at −4",
}
ENGINE_EFFECTS = {
    Family.MECH: "+1 heat in each turn that it fires; a second destroys it",
    Family.VEHICLE: "Move, TMM and damage are halved; a second destroys it",
    Family.STRUCTURE: "Move, TMM and damage are halved; a second destroys it",
    Family.FIGHTER: "Thrust is halved; a second destroys it",
    Family.LARGE_CRAFT: "Thrust drops by a quarter, then by half; a third destroys it",
}

# Determining Motive Systems Damage table
MOTIVE_TABLE = {9: Critical.MOTIVE_SLOWED, 10: Critical.MOTIVE_SLOWED, 11: Critical.MOTIVE_HALVED}
MOTIVE_LOST_FROM = 12
NIMBLE = 10  # inches of Move
MOTIVE_MODIFIERS = {
    "w": Modifier("wheeled", 1),
    "h": Modifier("hover", 1),
    "v": Modifier("VTOL", 2),
    "g": Modifier("WiGE", 2),
}


class PipsLost(Damage, tag="PipsLost"):
    wording = "{unit} loses {points} {track}, leaving {left}"

    track: str
    left: int

    @property
    def place(self) -> str:
        return self.track


class CriticalHit(UnitEvent, tag="CardCritical"):
    tone = "bad"

    critical: Critical
    where: str = ""
    effect: str = ""

    def sentence(self, names: Names) -> str:
        what = "motive damage" if self.critical.is_motive else "a critical hit"
        where = f", {self.where}" if self.where else ""
        effect = f" ({self.effect})" if self.effect else ""
        return f"{names.get(self.unit, 'a unit')} takes {what}: {self.critical.label}{where}{effect}"


class CriticalWasted(UnitEvent, tag="CriticalWasted"):
    wording = "The {critical} hit finds nothing left to harm on {unit}, and does 1 damage instead"

    critical: str


class CriticalSkipped(UnitEvent, tag="CriticalSkipped"):
    tone = "good"
    wording = "Armoured components spare {unit} its first critical roll"


class Crashed(UnitEvent, tag="CardCrashed"):
    tone = "bad"
    wording = "{unit} crashes"


def lose_pips(table: Table, unit: AlphaStrikeUnit, points: int) -> bool:
    """Mark off armour and then structure, and say whether structure was lost."""
    card = unit.card
    if armor := min(points, card.armor):
        card.armor -= armor
        table.log(PipsLost(unit.number, armor, "armour", card.armor))
    if structure := min(points - armor, card.structure):
        card.structure -= structure
        table.log(PipsLost(unit.number, structure, "structure", card.structure))
    if not card.structure:
        destroy_with_cargo(table, unit, "no structure is left")
    elif unit.is_submerged and not card.armor:
        destroy_with_cargo(table, unit, "it floods, with no armour left under water")
    return structure > 0


def possible_criticals(design: CardDesign) -> list[Critical]:
    rolled = CRITICAL_TABLE.get(design.family, {}).values()
    return [hit for hit in Critical if hit in rolled or (hit.is_motive and design.family is Family.VEHICLE)]


def hits_to_destroy(design: CardDesign, critical: Critical) -> int | None:
    """How many of this critical hit destroy the unit, or None if no number does."""
    match critical:
        case Critical.AMMO:
            return None if design.has("CASE", "CASEII", "ENE") else 1
        case Critical.FUEL | Critical.CREW_KILLED | Critical.DESTROYED:
            return 1
        case Critical.ENGINE:
            return 3 if design.family is Family.LARGE_CRAFT else 2
        case Critical.CREW:
            return 2
    return None


def effect_of(design: CardDesign, critical: Critical) -> str:
    """What a hit does to this unit, in a few words."""
    match critical:
        case _ if hits_to_destroy(design, critical) == 1:
            return "destroys it"
        case Critical.AMMO:
            return "no effect" if design.has("CASEII", "ENE") else "CASE holds it to 1 more damage"
        case Critical.ENGINE if design.family is Family.MECH and design.has("EE", "FC"):
            return "it may explode in a turn that it fires; a second destroys it"
        case Critical.ENGINE:
            return ENGINE_EFFECTS[design.family]
        case Critical.WEAPON if design.batteries:
            return "one arc loses a quarter of its damage"
    return EFFECTS[critical]


def has_fatal_damage(unit: AlphaStrikeUnit) -> bool:
    return not unit.card.structure or any(_is_fatal(unit, critical) for critical in unit.card.criticals)


def revive_if_sound(table: Table, unit: AlphaStrikeUnit) -> None:
    """After a correction. The passengers that were lost with it come back with it."""
    if unit.is_destroyed and not has_fatal_damage(unit):
        unit.destruction = Mark.CLEAR
        for passenger in passengers_of(table, unit):
            revive_if_sound(table, passenger)


def _is_fatal(unit: AlphaStrikeUnit, critical: Critical) -> bool:
    limit = hits_to_destroy(unit.design, critical)
    return limit is not None and unit.card.criticals.count(critical) >= limit


def roll_critical(table: Table, unit: AlphaStrikeUnit, reason: str) -> None:
    design, card = unit.design, unit.card
    if unit.is_destroyed or unit.is_simplified or design.objective or design.family not in CRITICAL_TABLE:
        return
    if design.has("ARM") and not card.armored_components_spent:
        card.armored_components_spent = True
        table.log(CriticalSkipped(unit.number))
        return
    modifiers = [modifier for name, modifier in CRITICAL_ROLL_MODIFIERS.items() if design.has(name)]
    roll = table.dice.roll("critical", f"critical roll ({reason})", modifiers=modifiers, about=(unit.number,))
    if critical := _critical_on(design, roll):
        roll = after_harm(table, unit, roll, f"a critical hit ({critical.label})", *_triggers(unit, critical))
    critical = _critical_on(design, roll)
    tell(table, roll, critical.label if critical else "none")
    if critical is None:
        return
    if _has_nothing_to_act_on(table, unit, critical):
        table.log(CriticalWasted(unit.number, critical.label))
        lose_pips(table, unit, 1)
        return
    mark_critical(table, unit, critical)
    vented = critical is Critical.AMMO and design.has("CASE") and not design.has("CASEII", "ENE")
    if vented and lose_pips(table, unit, 1):
        roll_critical(table, unit, "ammunition explosion")


def _critical_on(design: CardDesign, roll: Roll) -> Critical | None:
    total = roll.total + total_of(roll.modifiers)
    return Critical.ENGINE if total > 12 else CRITICAL_TABLE[design.family].get(total)


def _triggers(unit: AlphaStrikeUnit, critical: Critical) -> list[str]:
    """For Edge."""
    design, limit = unit.design, hits_to_destroy(unit.design, critical)
    is_fatal = limit is not None and unit.card.criticals.count(critical) + 1 >= limit
    met = {
        "explosion": critical is Critical.AMMO and not design.has("CASEII", "ENE"),
        "tank_destroyed": is_fatal and design.family is Family.VEHICLE,
        "aero_catastrophic": is_fatal and design.is_aerospace,
    }
    return [trigger for trigger, holds in met.items() if holds]


def _has_nothing_to_act_on(table: Table, unit: AlphaStrikeUnit, critical: Critical) -> bool:
    stats = unit.marked_stats(table.rules)
    if critical is Critical.WEAPON and unit.design.batteries:
        return not any(map(any, stats.batteries))
    if critical is Critical.WEAPON:
        return not any(any(weapon.damage) for weapon in weapons_of(unit.design, stats))
    if critical is Critical.MP:
        return stats.stranded
    return critical in ONCE_ONLY and critical in unit.card.criticals


def roll_motive_damage(table: Table, unit: AlphaStrikeUnit) -> None:
    design = unit.design
    if unit.is_destroyed or design.objective or design.family is not Family.VEHICLE:
        return
    modifiers = [MOTIVE_MODIFIERS[design.motive]] if design.motive in MOTIVE_MODIFIERS else []
    if design.has("ARS"):
        modifiers.append(Modifier("armoured motive system", -1))
    holding = {"nimble": unit.stats(table.rules).move >= NIMBLE, "airborne": design.motive == "v"}
    modifiers += bearing(unit.influences, "motive", lambda: facts_among(holding)).modifiers
    roll = table.dice.roll("motive", "motive roll", modifiers=modifiers, about=(unit.number,))
    if result := _motive_damage_on(roll):
        trigger = "tank_motive_crit" if result is Critical.MOTIVE_LOST else ""
        roll = after_harm(table, unit, roll, f"motive damage ({result.label})", trigger)
    result = _motive_damage_on(roll)
    tell(table, roll, result.label if result else "no effect")
    if result:
        mark_critical(table, unit, result)


def _motive_damage_on(roll: Roll) -> Critical | None:
    total = roll.total + total_of(roll.modifiers)
    return Critical.MOTIVE_LOST if total >= MOTIVE_LOST_FROM else MOTIVE_TABLE.get(total)


def mark_critical(table: Table, unit: AlphaStrikeUnit, critical: Critical, battery: int | None = None) -> None:
    """A Weapon hit on a unit with arcs falls on `battery`, or on one picked at random."""
    card, design = unit.card, unit.design
    could_move = not unit.marked_stats(table.rules).stranded
    where = ""
    if critical is Critical.WEAPON and design.batteries:
        card.battery_hits.append(_random_battery(table, unit) if battery is None else battery)
        where = design.batteries[card.battery_hits[-1]].name
    card.criticals.append(critical)
    fatal = _is_fatal(unit, critical)
    table.log(CriticalHit(unit.number, critical, where, "" if fatal else effect_of(design, critical)))
    if critical is Critical.MP and card.criticals.count(critical) == 1 and (hopper := held_by(unit, "hopper")):
        note(table, unit, hopper, "to ignore its first MP hit")
    if fatal:
        destroy_with_cargo(table, unit, f"{critical.label} critical hit")
    elif unit.is_airborne and could_move and unit.marked_stats(table.rules).stranded:
        _crash(table, unit)


def _random_battery(table: Table, unit: AlphaStrikeUnit) -> int:
    working = [index for index, damage in enumerate(unit.marked_stats(table.rules).batteries) if any(damage)] or [0]
    if len(working) == 1:
        return working[0]
    roll = table.dice.roll("location", "the arc that is hit", 1, len(working), about=(unit.number,))
    tell(table, roll, unit.design.batteries[working[roll.total - 1]].name)
    return working[roll.total - 1]


def _crash(table: Table, unit: AlphaStrikeUnit) -> None:
    """A VTOL or WiGE comes down as its damage takes effect, so it is still airborne for the rest of the phase."""
    if unit.design.is_aerospace:
        destroy_with_cargo(table, unit, "it crashes, with no Thrust left")
    else:
        table.log(Crashed(unit.number))
        lose_pips(table, unit, 1)
