"""A weapon attack. `aim` works out everything that is known before the dice, and `fire` rolls them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import ceil

from rules.alpha_strike import facts, pilot_abilities, sight, to_hit
from rules.alpha_strike.combat import Attacked, Remark, advise, combatants, doubts, spend_attack, tell
from rules.alpha_strike.damage import MISSILES, DamageAltered, Hit, damage_text, roll_minimal_damage, take_hit
from rules.alpha_strike.declarations import WeaponDeclaration
from rules.alpha_strike.editions import edition_of
from rules.alpha_strike.physical_attack import strikes_first
from rules.alpha_strike.pilot_abilities import HALF_ATTACK, halved
from rules.alpha_strike.unit import AlphaStrikeUnit
from rules.alpha_strike.values import BRACKETS, MINIMAL
from rules.alpha_strike.weapons import Weapon, weapons_of
from rules.core.errors import Refused
from rules.core.influences import Bearing, facts_among, on_attack
from rules.core.log import Advice, Modifier, UnitEvent, total_of, units_among
from rules.core.pilots.abilities import Held, held_by
from rules.core.pilots.rerolls import note
from rules.core.position import Sight
from rules.core.sightings import note_sight
from rules.core.table import Table

NETWORKS = ("C3M", "C3S", "C3I", "C3BSM", "C3BSS", "C3EM", "NOVA")
NEAR_MISS = 2  # a miss by this much or less strikes the cover, or catches an aircraft with flak
STRIKE, STRAFE = 2, 4  # an aircraft's modifiers against the ground
MINIMAL_VARIABLE_DAMAGE_ON = 5


class Overheated(UnitEvent, tag="Overheated"):
    tone = "warning"
    wording = "{unit} overheats by {levels}"

    levels: int


@dataclass
class Shot:
    """A weapon attack that can be made."""

    table: Table
    said: WeaponDeclaration
    attacker: AlphaStrikeUnit
    target: AlphaStrikeUnit
    weapon: Weapon
    bracket: int
    spotter: AlphaStrikeUnit | None

    @property
    def underwater(self) -> bool:
        return sight.is_underwater(self.attacker, self.weapon)

    @property
    def meets_woods(self) -> bool:
        return self.said.woods or self.said.woods_inches > 0 or self.target.is_in_woods

    @property
    def line_of_sight(self) -> Sight:
        """What holds until either unit moves. The terrain of indirect fire is the spotter's, and so is left out."""
        said, is_direct = self.said, not self.is_indirect
        return Sight(
            bracket=BRACKETS[self.bracket],
            woods=int(is_direct and (said.woods or said.woods_inches > 0)),
            cover=is_direct and said.visible == "part",
            side="rear" if said.rear else "front",
        )

    @property
    def is_indirect(self) -> bool:
        return self.weapon.kind == "indirect"

    @cached_property
    def told(self) -> set[str]:
        """The abilities that its player has called on, of those that could bear on it."""
        return {key for key, _ in self.influenced.questions if key in self.said.told}

    @cached_property
    def halved_by(self) -> list[Held]:
        return pilot_abilities.halving_abilities(self.attacker, self.told)

    @property
    def uses(self) -> str:
        """Which of the unit's attacks for the turn it spends."""
        is_first_half = "multi_tasker" in self.told and HALF_ATTACK not in self.attacker.card.turn.attacks
        return HALF_ATTACK if is_first_half else self.weapon.uses

    @property
    def is_strafe(self) -> bool:
        return self.said.strafe and is_air_to_ground(self.attacker, self.target)

    @property
    def from_behind(self) -> bool:
        return self.said.rear and self.target.has_rear

    @property
    def spotter_attacks(self) -> bool:
        """It has, or this or an earlier indirect attack says that it will."""
        if self.spotter is None:
            return False
        turn = self.spotter.card.turn
        return self.said.spotter_attacks or bool(turn.attacks) or (turn.spotting and not turn.only_spots)

    def ability_value(self, name: str) -> float:
        """The current value at this range of an ability that takes part, such as HT or FLK."""
        ability = self.weapon.abilities.get(name)
        return self.attacker.stats(self.table.rules).worn(ability.damage)[self.bracket] if ability else 0

    @cached_property
    def modifiers(self) -> list[Modifier]:
        return to_hit.working(self.attacker, self._modifiers(), self.said.modifier, self.said.target_number)

    @property
    def network_bracket(self) -> int:
        """The bracket whose modifier counts."""
        said = self.said
        if said.network_range and self.attacker.design.has(*NETWORKS) and not said.ecm and not self.is_indirect:
            return min(self.bracket, BRACKETS.index(said.network_range))
        return self.bracket

    @cached_property
    def influenced(self) -> Bearing:
        return on_attack(self.attacker.influences, self.target.influences, self._facts)

    def _facts(self) -> set[str]:
        said = self.said
        holding = {
            "indirect": self.is_indirect,
            "spotted": self.spotter,
            "woods": self.meets_woods,
            "cover": sight.has_partial_cover(said, self.target, self.underwater),
        }
        return {
            "weapon",
            f"weapon:{self.weapon.kind}",
            *(f"trait:{name}" for name in self.weapon.abilities),
            f"range:{BRACKETS[self.network_bracket]}",
            f"distance:{BRACKETS[self.bracket]}",
            *facts_among(holding),
            *facts.of_attacker(self.table.rules, self.attacker),
            *facts.of_target(said, self.target),
        }

    def _modifiers(self) -> Iterator[Modifier]:
        said, rules = self.said, self.table.rules
        yield to_hit.range_modifier(self.bracket)
        yield Modifier("C3 network", to_hit.RANGE[self.network_bracket] - to_hit.RANGE[self.bracket])
        yield from to_hit.gunnery_modifiers(rules, self.attacker, said.spotting)
        yield from to_hit.target_modifiers(rules, said, self.target)
        yield from to_hit.concealment(said, self.target, self.bracket)
        yield from to_hit.terrain(rules, said, self.target, self.meets_woods, self.underwater)
        if self.weapon.kind == "rear":
            yield Modifier("rear weapons", 1)
        if is_air_to_ground(self.attacker, self.target):
            yield Modifier("strafing", STRAFE) if said.strafe else Modifier("air-to-ground strike", STRIKE)
        if self.is_indirect:
            yield Modifier("indirect fire", 1)
        if self.spotter:
            yield Modifier("spotter also attacked", int(self.spotter_attacks))
            if observer := held_by(self.spotter, "forward_observer"):
                yield Modifier(observer.name, -int(self.spotter_attacks))
            yield from to_hit.own_movement(rules, self.spotter, self.spotter.card.turn.mode, "spotter")
        yield from self.influenced.modifiers

    @cached_property
    def value(self) -> float:
        """The damage value that is fired: before the dice options, the rear point and the target's abilities."""
        value = self._full_value()
        for _ in self.halved_by:
            value = halved(value)
        return value

    def _full_value(self) -> float:
        value = self.weapon.damage[self.bracket]
        if self.weapon.kind != "main":
            return value if self.weapon.kind == "torpedo" or not self.underwater else halved(value)
        value = max(0, value - self.attacker.card.turn.rear_damage)
        if self.is_strafe and value > 1 and "ENE" not in self.weapon.abilities:
            value = ceil(value / 2)
        if self.said.overheat:
            value = int(value) + self.said.overheat
        if self.underwater:
            torpedoes = self.ability_value("TOR")
            value = int(halved(value)) + int(torpedoes) or max(halved(value), torpedoes)
        return value

    @property
    def attack_rolls(self) -> int:
        return max(1, int(self.value)) if self.table.rules.multiple_attack_rolls else 1

    @cached_property
    def bonuses(self) -> list[Modifier]:
        """Points that a hit adds, however much of the damage value got through."""
        guided = self.target.card.beacon and not self.said.ecm and not MISSILES.isdisjoint(self.weapon.abilities)
        applying = {"From behind": self.from_behind, "Narc pod": guided}
        skilled = pilot_abilities.weapon_bonuses(self.attacker, self.weapon.abilities, self.bracket)
        return [*(Modifier(reason, 1) for reason, applies in applying.items() if applies), *skilled]

    def hit(self, points: int, extra_criticals: tuple[str, ...] = ()) -> Hit:
        return Hit(
            points + total_of(self.bonuses),
            "indirect" if self.is_indirect else "weapon",
            rear=self.from_behind,
            traits=frozenset(["ENE"] if self.is_strafe else self.weapon.abilities),
            missile_points=int(
                max(map(self.ability_value, ("LRM", "SRM", "IF") if self.is_indirect else ("LRM", "SRM")))
            ),
            heat=0 if self.underwater else int(self.ability_value("HT")),
            extra_criticals=extra_criticals,
        )

    @property
    def damage_text(self) -> str:
        if self.weapon.kind == "beacon":
            return "pod"
        return damage_text(self.target, self.hit(int(self.value)), self.value)

    @property
    def doubts(self) -> list[str]:
        found = list(doubts(self.table, self.attacker, self.target, self.weapon.uses))
        if self.spotter and self.spotter.card.turn.mode == "sprint":
            found.append(f"{self.spotter.name} sprinted, so it may not spot.")
        if self.spotter and self.spotter.card.turn.fired and not self.spotter.card.turn.spotting:
            found.append(f"{self.spotter.name} has attacked without the +1 for spotting.")
        return [*found, *self.influenced.reminders]


def is_air_to_ground(attacker: AlphaStrikeUnit, target: AlphaStrikeUnit) -> bool:
    return attacker.design.is_aerospace and attacker.is_airborne and not target.is_airborne


def aim(table: Table, said: WeaponDeclaration) -> Shot:
    """Raises `Refused` if the attack is impossible. Changes nothing."""
    attacker, target = combatants(table, said.unit, said.target)
    weapon = _chosen_weapon(table, attacker, said.weapon)
    sight.check_line_of_sight(said, attacker, target, weapon)
    sight.check_firing_arc(said, attacker, weapon)
    bracket = sight.range_bracket(said, sight.is_underwater(attacker, weapon))
    spotter = _spotter(table, said, attacker) if weapon.kind == "indirect" else None
    shot = Shot(table, said, attacker, target, weapon, bracket, spotter)
    with_torpedoes = shot.underwater and shot.ability_value("TOR") > 0
    if not (weapon.reaches(bracket) or with_torpedoes) or not (shot.value or weapon.kind == "beacon"):
        raise Refused(f"{attacker.name} does no damage at {BRACKETS[bracket]} range.")
    if said.overheat:
        _check_overheat(shot)
    return shot


def _chosen_weapon(table: Table, attacker: AlphaStrikeUnit, key: str) -> Weapon:
    for weapon in weapons_of(attacker.design, attacker.stats(table.rules)):
        if key.lower() in ("", weapon.key.lower()):
            return weapon
    raise Refused(f"{attacker.name} has no “{key}” attack.")


def _spotter(table: Table, said: WeaponDeclaration, attacker: AlphaStrikeUnit) -> AlphaStrikeUnit | None:
    if not said.spotter and held_by(attacker, "oblique_attacker"):
        return None
    if said.spotter in (None, said.unit, said.target):
        raise Refused("Indirect fire needs another unit to spot for it.")
    spotter = table.unit(said.spotter or 0, AlphaStrikeUnit)
    if table.are_enemies(spotter.force, attacker.force) or not spotter.can_act:
        raise Refused(f"{spotter.name} cannot spot for {attacker.name}.")
    return spotter


def _check_overheat(shot: Shot) -> None:
    attacker = shot.attacker
    if shot.weapon.kind != "main":
        raise Refused("Overheat adds only to a unit's standard damage.")
    if shot.said.overheat > attacker.overheat_left:
        limit = f"by only {attacker.overheat_left}" if attacker.overheat_left else "no further"
        raise Refused(f"{attacker.name} can overheat {limit}." if attacker.design.overheat else "It has no OV.")
    if shot.bracket >= (3 if attacker.design.has("OVL") else 2):
        raise Refused(f"Overheat adds nothing at {BRACKETS[shot.bracket]} range.")


def fire(table: Table, said: WeaponDeclaration) -> None:
    shot = aim(table.as_declared, said)
    attacker, weapon = table.unit(said.unit, AlphaStrikeUnit), shot.weapon
    means = "" if weapon.kind == "main" else f" ({weapon.label})"
    table.log(Attacked(said.unit, said.target, f"at {BRACKETS[shot.bracket]} range{means}"))
    with table.dice.between(said.unit, said.target, shot.spotter.number if shot.spotter else None):
        advise(table, shot.doubts)
        if said.base_contact and strikes_first(table, said.target, said.unit):
            return
        pilot_abilities.declare_study(table, attacker, shot.told)
        for held in shot.halved_by:
            note(table, attacker, held, "for half damage")
        if said.overheat:
            table.log(Overheated(attacker.number, said.overheat))
        _roll(table, shot)

    turn = attacker.card.turn
    spend_attack(attacker, shot.uses)
    turn.fired = True
    turn.overheat += said.overheat
    if weapon.kind == "rear":
        turn.rear_damage = int(shot.value)
    turn.spotting = turn.spotting or said.spotting
    if shot.spotter:
        spotter = table.unit(shot.spotter.number, AlphaStrikeUnit)
        spotter.card.turn.only_spots = not shot.spotter_attacks
        spotter.card.turn.spotting = True
    attacker.card.last_target = said.target
    note_sight(table, attacker, table.unit(said.target, AlphaStrikeUnit), shot.line_of_sight)


def _roll(table: Table, shot: Shot) -> None:
    count = shot.attack_rolls
    purposes = [f"attack roll {point} of {count}" for point in range(1, count + 1)] if count > 1 else ["attack roll"]
    rolls = [to_hit.roll_to_hit(table, shot.modifiers, purpose) for purpose in purposes]
    if not (hits := sum(roll.succeeded for roll in rolls)):
        _miss(table, shot, total_of(shot.modifiers) - max(roll.total for roll in rolls))
    elif shot.weapon.kind == "beacon":
        table.log(Remark("The Narc pod sticks", about=table.dice.parties))
        table.unit(shot.target.number, AlphaStrikeUnit).card.beacon = True
    else:
        points = hits if count > 1 else _damage_done(table, shot.value)
        earned = pilot_abilities.extra_criticals(shot.attacker, shot.told, max(roll.margin for roll in rolls))
        _hit(table, shot, points, to_hit.natural_twelve(table.rules, rolls) + earned)


def _hit(table: Table, shot: Shot, points: int, extra_criticals: tuple[str, ...] = ()) -> None:
    for reason, change in shot.bonuses:
        table.log(DamageAltered(shot.target.number, reason, change))
    _land(table, shot, shot.hit(points, extra_criticals))


def _land(table: Table, shot: Shot, hit: Hit) -> None:
    target = table.unit(shot.target.number, AlphaStrikeUnit)
    health = target.health
    take_hit(table, target, hit)
    in_flight = target.design.is_aerospace and target.is_airborne and not target.is_destroyed
    if in_flight and target.health < health and not shot.attacker.design.is_aerospace:
        table.log(
            Advice(
                "An aircraft damaged from the ground makes a control roll. Roll it by hand.",
                about=(shot.attacker.number, target.number),
            )
        )


def _damage_done(table: Table, value: float) -> int:
    variable = table.rules.variable_damage and not table.rules.multiple_attack_rolls
    if value == MINIMAL:
        return roll_minimal_damage(table, MINIMAL_VARIABLE_DAMAGE_ON) if variable else roll_minimal_damage(table)
    if not variable or value == 1:
        return int(value)
    needed = edition_of(table.rules).variable_damage_on
    roll = table.dice.roll(
        "damage", f"variable damage, a point for each {needed}+", int(value), each=True, about=table.dice.parties
    )
    roll.picked = tuple(position for position, face in enumerate(roll.faces) if face >= needed)
    points = max(1, len(roll.picked))
    tell(table, roll, f"{points} damage")
    return points


def _miss(table: Table, shot: Shot, margin: int) -> None:
    said = shot.said
    flak = shot.ability_value("FLK") if shot.target.is_airborne else 0
    solid_cover = (said.behind_building or said.cover_unit is not None) and said.visible != "most"
    if margin == 1 and shot.weapon.kind == "main" and (specialist := held_by(shot.attacker, "weapon_specialist")):
        note(table, shot.attacker, specialist, "to do half damage with a miss by 1", shot.target.number)
        _hit(table, shot, _damage_done(table, halved(shot.value)))
    elif margin <= NEAR_MISS and flak:
        points = roll_minimal_damage(table) if flak == MINIMAL else int(flak)
        table.log(Remark(f"A near miss: flak does {points} damage", about=table.dice.parties))
        _land(table, shot, Hit(points, "weapon", traits=frozenset(["FLK"])))
    elif margin <= NEAR_MISS and shot.value and solid_cover and sight.has_partial_cover(said, shot.target):
        points = _damage_done(table, shot.value)
        about = units_among(*table.dice.parties, said.cover_unit)
        table.log(Remark(f"A near miss: the cover takes {points} damage", about=about))
        if said.cover_unit is not None:
            take_hit(table, table.unit(said.cover_unit, AlphaStrikeUnit), Hit(points, "weapon"))
