"""Punches and kicks, melee weapons, charges, death from above and anti-'Mech attacks."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from rules.alpha_strike import facts, pilot_abilities, to_hit
from rules.alpha_strike.combat import Attacked, advise, combatants, doubts, spend_attack
from rules.alpha_strike.criticals import roll_critical
from rules.alpha_strike.damage import DamageAltered, Hit, damage_text, roll_minimal_damage, take_hit
from rules.alpha_strike.declarations import PHYSICAL_KINDS, PhysicalDeclaration, PhysicalKind
from rules.alpha_strike.design import Family
from rules.alpha_strike.editions import edition_of
from rules.alpha_strike.sight import fires_all_round, has_partial_cover
from rules.alpha_strike.stats import Stats
from rules.alpha_strike.transport import rider_of
from rules.alpha_strike.unit import AlphaStrikeUnit
from rules.alpha_strike.values import MINIMAL
from rules.core.errors import Refused
from rules.core.influences import Bearing, facts_among, on_attack
from rules.core.log import Modifier, Roll, total_of
from rules.core.pilots.abilities import held_by
from rules.core.pilots.rerolls import note
from rules.core.table import Table

NAMES: dict[PhysicalKind, str] = {
    "standard": "punch or kick",
    "melee": "melee weapon",
    "charge": "charge",
    "death-from-above": "death from above",
    "anti-mech": "anti-'Mech",
}
REACH: dict[PhysicalKind, str] = {"standard": "within 1″", "melee": "within 2″"}  # the others need base contact
RAMMING = ("charge", "death-from-above")
HEAVY_TARGET = 3  # the Size from which a target hurts the unit that charges it
CONVENTIONAL_INFANTRY = 3
TARGET_CARRIES_BATTLE_ARMOR = 3
INDUSTRIAL_TSM = 2
STRIKING_FIRST = 1


def physical_attacks_of(unit: AlphaStrikeUnit, stats: Stats) -> list[PhysicalKind]:
    design = unit.design
    is_mech, has_limbs = design.family is Family.MECH, design.family in (Family.MECH, Family.PROTOMECH)
    able = {
        "standard": has_limbs,
        "melee": design.has("MEL"),
        "charge": (is_mech or (design.family is Family.VEHICLE and design.motive != "v")) and stats.move > 0,
        "death-from-above": is_mech and stats.jump > 0,
        "anti-mech": design.has("AM") and stats.damage[0] > 0,
    }
    return [kind for kind in PHYSICAL_KINDS if able[kind]]


@dataclass
class Blow:
    """A physical attack that can be made."""

    table: Table
    said: PhysicalDeclaration
    attacker: AlphaStrikeUnit
    target: AlphaStrikeUnit
    stats: Stats  # the attacker's

    attack_rolls = 1  # the option of a roll for each point is for weapons only

    @property
    def meets_woods(self) -> bool:
        return self.said.woods or self.target.is_in_woods

    @cached_property
    def modifiers(self) -> list[Modifier]:
        return to_hit.working(self.attacker, self._modifiers(), self.said.modifier, self.said.target_number)

    def _modifiers(self) -> Iterator[Modifier]:
        said, rules, attacker = self.said, self.table.rules, self.attacker
        yield Modifier(NAMES[said.kind], edition_of(rules).physical.get(said.kind, 0))
        mode = "jump" if said.kind == "death-from-above" else attacker.card.turn.mode
        yield from to_hit.own_movement(rules, attacker, mode)
        yield from to_hit.target_modifiers(rules, said, self.target)
        yield from to_hit.terrain(rules, said, self.target, self.meets_woods, underwater=True)
        yield Modifier("industrial TSM", INDUSTRIAL_TSM * attacker.design.has("I-TSM"))
        if said.kind == "anti-mech" and attacker.design.unit_type == "CI":
            yield Modifier("conventional infantry", CONVENTIONAL_INFANTRY)
        if said.kind == "anti-mech" and rider_of(self.table, self.target):
            yield Modifier("target carries battle armour", TARGET_CARRIES_BATTLE_ARMOR)
        yield from self.influenced.modifiers

    @cached_property
    def influenced(self) -> Bearing:
        return on_attack(self.attacker.influences, self.target.influences, self._facts)

    def _facts(self) -> set[str]:
        said = self.said
        return {
            "physical",
            f"physical:{said.kind}",
            *facts_among({"woods": self.meets_woods, "cover": has_partial_cover(said, self.target, True)}),
            *facts.of_attacker(self.table.rules, self.attacker, "jump" if said.kind == "death-from-above" else None),
            *facts.of_target(said, self.target),
        }

    @property
    def full_move(self) -> int:
        return self.stats.jump if self.said.kind == "death-from-above" else self.stats.move

    @property
    def value(self) -> float:
        design, kind = self.attacker.design, self.said.kind
        if kind == "anti-mech":
            return self.stats.damage[0]
        if kind == "charge":
            return self._charge_damage()
        if kind == "death-from-above":
            return self._charge_damage() + 1 + (design.rating("JMPS") >= 2) - (design.rating("JMPW") >= 2)
        if design.family is Family.PROTOMECH:
            return 1
        myomer = design.has("I-TSM") or (design.has("TSM") and self.attacker.card.heat > 0)
        return design.size + (kind == "melee") + myomer

    def _charge_damage(self) -> int:
        inches = self.full_move if self.said.moved is None else self.said.moved
        return edition_of(self.table.rules).charge_damage(self.attacker.design.size, self.stats.tmm, inches)

    @property
    def from_behind(self) -> bool:
        return self.said.rear and self.target.has_rear

    @cached_property
    def told(self) -> set[str]:
        """The abilities that its player has called on, of those that could bear on it."""
        return {key for key, _ in self.influenced.questions if key in self.said.told}

    @cached_property
    def bonuses(self) -> list[Modifier]:
        """Points that a hit adds."""
        skilled = pilot_abilities.physical_bonuses(self.attacker, self.stats, self.said.kind, self.told)
        return [Modifier("From behind", 1), *skilled] if self.from_behind else skilled

    def own_damage(self, landed: bool) -> int:
        if self.said.kind == "death-from-above":
            return self.attacker.design.size + (not landed)
        if self.said.kind != "charge" or not landed:
            return 0
        from_speed = edition_of(self.table.rules).charge_damage_to_self(self.stats.tmm)
        return from_speed + (self.target.design.size >= HEAVY_TARGET)

    def hit(self, points: int, extra_criticals: tuple[str, ...] = ()) -> Hit:
        return Hit(points + total_of(self.bonuses), "physical", self.from_behind, extra_criticals=extra_criticals)

    @property
    def damage_text(self) -> str:
        return damage_text(self.target, self.hit(int(self.value)), self.value)

    @property
    def doubts(self) -> list[str]:
        said, attacker, target = self.said, self.attacker, self.target
        found = list(doubts(self.table, attacker, target, "main"))
        if said.kind in RAMMING:
            if target.card.turn.rammed and self.table.battle.phased:
                found.append(f"{target.name} has already met a charge or death from above this turn.")
            if said.moved is not None and said.moved > self.full_move:
                found.append(f"{attacker.name} can move only {self.full_move} inches.")
            if attacker.card.turn.mode not in (None, "ground" if said.kind == "charge" else "jump"):
                found.append("A charge needs a move on the ground, and death from above needs a jump.")
        return [*found, *self.influenced.reminders]


def wind_up(table: Table, said: PhysicalDeclaration) -> Blow:
    """Raises `Refused` if the attack is impossible. Changes nothing."""
    attacker, target = combatants(table, said.unit, said.target)
    stats = attacker.stats(table.rules)
    if said.kind not in physical_attacks_of(attacker, stats):
        raise Refused(f"{attacker.name} cannot attack that way ({NAMES[said.kind]}).")
    if target.is_airborne and (target.design.is_aerospace or said.kind == "anti-mech"):
        raise Refused(f"{target.name} is in the air, out of reach.")
    if said.out_of_arc and not fires_all_round(attacker):
        raise Refused("The target is outside the firing arc.")
    return Blow(table, said, attacker, target, stats)


def make_blow(table: Table, said: PhysicalDeclaration) -> None:
    blow = wind_up(table.as_declared, said)
    attacker, target = table.unit(said.unit, AlphaStrikeUnit), table.unit(said.target, AlphaStrikeUnit)
    table.log(Attacked(said.unit, said.target, f"({NAMES[said.kind]})"))
    with table.dice.between(attacker.number, target.number):
        advise(table, blow.doubts)
        if strikes_first(table, said.target, said.unit):
            return
        pilot_abilities.declare_study(table, attacker, blow.told)
        roll = to_hit.roll_to_hit(table, blow.modifiers)
        if roll.succeeded:
            points = roll_minimal_damage(table) if blow.value == MINIMAL else int(blow.value)
            _land(table, blow, points, roll)
            if said.kind in ("death-from-above", "anti-mech"):
                roll_critical(table, target, NAMES[said.kind])
    take_hit(table, attacker, Hit(blow.own_damage(roll.succeeded), "plain"))

    spend_attack(attacker, "main")
    attacker.card.last_target = said.target
    if said.kind in RAMMING:
        target.card.turn.rammed = True


def _land(table: Table, blow: Blow, points: int, roll: Roll) -> None:
    target = table.unit(blow.target.number, AlphaStrikeUnit)
    for reason, change in blow.bonuses:
        table.log(DamageAltered(target.number, reason, change))
    earned = to_hit.natural_twelve(table.rules, [roll]) + pilot_abilities.extra_criticals(blow.attacker, blow.told)
    take_hit(table, target, blow.hit(points, earned))


def strikes_first(table: Table, defender_number: int, attacker_number: int) -> bool:
    """A Street Fighter that has yet to attack may spend its attack on whoever has closed with it.

    Returns whether that has destroyed the attacker, which then makes no attack.
    """
    defender, attacker = table.unit(defender_number, AlphaStrikeUnit), table.unit(attacker_number, AlphaStrikeUnit)
    held, turn = held_by(defender, "street_fighter"), defender.card.turn
    if held is None or not defender.can_act or (table.battle.phased and (turn.attacks or turn.done)):
        return False
    stats = defender.stats(table.rules)
    kinds = [kind for kind in physical_attacks_of(defender, stats) if kind in REACH]
    if not kinds:
        return False
    said = PhysicalDeclaration(unit=defender.number, target=attacker.number, kind=kinds[-1])
    blow = Blow(table, said, defender, attacker, stats)
    modifiers, points = [*blow.modifiers, Modifier(held.name, STRIKING_FIRST)], int(blow.value) + int(stats.damage[0])
    with table.dice.thrown_by(defender), table.dice.between(defender.number, attacker.number):
        option = f"Strike first for {points + total_of(blow.bonuses)}, needing {total_of(modifiers)}"
        if (
            table.dice.offer(f"{held.name}, attacked in base contact", [option], "Wait", about=table.dice.parties)
            is None
        ):
            return False
        note(table, defender, held, "to strike first", attacker.number)
        was_destroyed, credited, table.attacker = attacker.is_destroyed, table.attacker, defender
        roll = to_hit.roll_to_hit(table, modifiers, "first strike")
        if roll.succeeded:
            _land(table, blow, points, roll)
        table.attacker = credited
    spend_attack(defender, "main")
    if attacker.is_destroyed and not was_destroyed:
        spend_attack(attacker, "main")
        return True
    return False
