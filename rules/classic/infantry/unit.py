"""What battle armour and conventional infantry share: they fire as a group, in every direction, and climb on 'Mechs."""

from collections.abc import Container, Mapping
from fractions import Fraction
from typing import Any, ClassVar

from msgspec import structs

from rules.classic import physical
from rules.classic.abilities import quickened_on_foot
from rules.classic.arithmetic import all_that_apply, counting
from rules.classic.blow import Blow
from rules.classic.equipment import Weapon
from rules.classic.hits import Hit, Side
from rules.classic.movement import Movement, Speed
from rules.classic.planet import in_the_conditions
from rules.classic.salvo import Salvo
from rules.classic.unit import ClassicUnit
from rules.classic.weapons import small_arms
from rules.core.log import Advice, Modifier, UnitAndTargetEvent, UnitEvent, units_among
from rules.core.phase import Phase
from rules.core.table import Table
from rules.core.unit import Unit

LEG_ATTACK_DAMAGE = 4
STAMPING = Modifier("stamping on infantry", 3)  # with a kick or a death from above


class SwarmBegun(UnitAndTargetEvent, tag="SwarmBegun"):
    tone = "warning"
    wording = "{unit} swarms over {target}"


class SwarmEnded(UnitEvent, tag="SwarmEnded"):
    wording = "{unit} stops swarming"


class Infantry(ClassicUnit, kw_only=True):
    is_infantry = True
    locates_on_2d6 = False

    # Total Warfare, Leg Attacks and Swarm Attacks Tables: the modifier with this many troopers or more
    leg_attack_modifiers: ClassVar[Mapping[int, int]]
    swarm_modifiers: ClassVar[Mapping[int, int]]

    swarming: int | None = None  # the unit that it is clinging to

    @property
    def troopers(self) -> int:
        """Those who can act, which includes any who fell in this phase."""
        raise NotImplementedError

    @property
    def survivors(self) -> int:
        return sum([location.structure for location in self.locations.values()])

    @property
    def full_strength(self) -> int:
        return sum(self.design.structure.values())

    # As an attacker

    @property
    def speed(self) -> Speed:
        """Infantry never run."""
        speed = Speed(self.design.walk, self.design.walk, self.design.jump)
        return in_the_conditions(self, quickened_on_foot(self, speed))

    def why_cannot_fire(self, mount: int) -> str:
        weapon = self.design.weapons[mount]
        if self.swarming is not None:
            return "the troopers are swarming"
        if weapon.category == "infantry" and 2 * self.troopers * self.trooper_damage(weapon) < 1:
            return "it would do no damage"
        return super().why_cannot_fire(mount)

    def caution_about(self, mount: int) -> str:
        return "an anti-’Mech attack takes the place of weapon fire" if self.blows_struck else ""

    def arcs_of(self, mount: int, twisted: bool = False) -> tuple[Side, ...]:
        return "front", "left", "right", "rear"

    def movement_modifiers(self, movement: Movement, mount: int | None = None) -> list[Modifier]:
        return []

    def trooper_damage(self, small_arm: Weapon) -> Fraction:
        return small_arms.damage_of(small_arm)

    def shape_salvo(self, mount: int, salvo: Salvo, distance: int | None) -> Salvo:
        """With small arms, the cluster roll says how many troopers hit."""
        weapon = self.design.weapons[mount]
        if weapon.category != "infantry":
            return salvo
        salvo = small_arms.fired_by(self.troopers, self.trooper_damage(weapon), salvo)
        modifiers = [small_arms.range_modifier(weapon, distance)]
        if distance == 0:
            modifiers += self.same_hex_modifiers(weapon)
        return salvo.but(scatters=True, modifiers=(*salvo.modifiers, *modifiers))

    def same_hex_modifiers(self, small_arm: Weapon) -> list[Modifier]:
        return small_arms.same_hex_modifiers([small_arm], "heavy-burst" in small_arm.traits)

    # Anti-'Mech attacks

    @property
    def why_cannot_climb(self) -> str:
        raise NotImplementedError

    @property
    def anti_mech_skill(self) -> Modifier:
        return Modifier("anti-’Mech skill", self.pilot.piloting)

    def swarm_damage(self) -> Blow:
        """What it does to the unit that it is swarming."""
        raise NotImplementedError

    def leg_attack(self) -> Blow:
        blow = Blow(
            kind="leg-attack",
            name="leg attack",
            modifiers=(),
            damage=LEG_ATTACK_DAMAGE,
            chart="kick",
            side="front",
            seeks_leg=True,
            forces_check=True,
        )
        return self._by_strength(blow, self.leg_attack_modifiers)

    def swarm_attack(self) -> Blow:
        return self._by_strength(Blow(kind="swarm", name="swarm attack", modifiers=(), damage=0), self.swarm_modifiers)

    def _by_strength(self, blow: Blow, table: Mapping[int, int]) -> Blow:
        modifier = next((modifier for fewest, modifier in table.items() if self.troopers >= fewest), None)
        if modifier is None:
            return structs.replace(blow, impossible=f"that takes {min(table)} troopers")
        noun = "troopers" if self.troopers > 1 else "trooper"
        strength = Modifier(f"{blow.name} with {self.troopers} {noun}", modifier)
        return structs.replace(blow, modifiers=(self.anti_mech_skill, *counting(strength)))

    def blows(self, hexes: int | None = None) -> list[Blow]:
        if self.swarming is None:
            blows = [self.leg_attack(), self.swarm_attack()]
        else:
            blows = [structs.replace(self.swarm_damage(), chart="swarm", automatic=True, target=self.swarming)]
        state = self.why_cannot_act()
        why = f"it {state}" if state else self.why_cannot_climb
        has_attacked = self.blows_struck or self.fire_state.targets
        warning = "it has already attacked this turn" if has_attacked else ""
        return [structs.replace(blow, impossible=why or blow.impossible, warning=warning) for blow in blows]

    def follow_through(self, table: Table, blow: Blow, target: ClassicUnit, landed: bool) -> None:
        """An anti-'Mech attack takes the place of weapon fire."""
        self.holding_fire = True
        if landed and blow.kind == "swarm":
            others = [unit.number for unit in swarmers_of(table, target)]
            if others or target.fire_state.swarmed_off_sheet:
                about = units_among(self.number, target.number, *others)
                table.log(Advice(f"Only one unit at a time may swarm {target.name}.", about=about))
            self.swarming = target.number
            table.log(SwarmBegun(self.number, target.number))

    def may_be_upon(self, enemy: Unit) -> bool:
        return self.swarming == enemy.number

    def lose_sight_of(self, hidden: Container[int]) -> None:
        if self.swarming in hidden:
            self.swarming = None

    def stop_swarming(self, table: Table) -> None:
        self.swarming = None
        table.log(SwarmEnded(self.number))

    def fall_off(self, table: Table, into_water: bool) -> None:
        """The 'Mech that it was swarming has fallen."""
        self.stop_swarming(table)
        if into_water and not self.can_swim:
            for location in self.locations.values():
                location.destroy()
            table.destroy(self, "drowned")
            return
        with table.dice.thrown_by(self):
            roll = table.dice.roll("damage", "damage from being thrown off", about=(self.number,))
            roll.effect = f"{roll.total} damage"
            self.take_fall(table, roll.total)

    @property
    def can_swim(self) -> bool:
        raise NotImplementedError

    def take_fall(self, table: Table, points: int) -> None:
        self.take_hit(table, Hit(points, damage_type="physical"))

    # As a target

    @property
    def is_swarming(self) -> bool:
        return self.swarming is not None

    def meet_blow(self, attacker: ClassicUnit, blow: Blow) -> Blow:
        if attacker.is_infantry:
            return structs.replace(blow, impossible="only a ’Mech or a vehicle can be climbed")
        if blow.kind in ("charge", "push"):
            return structs.replace(blow, impossible="infantry cannot be charged or pushed")
        if blow.kind == "kick" or blow.from_above:
            blow = structs.replace(blow, modifiers=(*blow.modifiers, STAMPING))
        cautions = {
            "swarming infantry can only be brushed off": self.is_swarming,
            "infantry are too low to punch unless they are a level higher": blow.paired,
        }
        return physical.cautioned(blow, cautions)

    # The turn and the sheet

    def close_phase(self, table: Table, phase: Phase) -> None:
        super().close_phase(table, phase)
        if self.swarming is not None:
            host = table.units.get(self.swarming)
            if self.is_destroyed or (host and host.is_destroyed):
                self.stop_swarming(table)

    def cause_of_destruction(self) -> str:
        return "" if self.survivors else "no troopers are left"

    def conditions(self) -> list[str]:
        if self.is_destroyed:
            return ["destroyed"]
        conditions = {
            "crippled": self.why_crippled(),
            "swarming": self.swarming is not None,
            f"{self.survivors} of {self.full_strength}": self.survivors < self.full_strength,
        }
        return all_that_apply(conditions)

    def stand_down(self) -> None:
        super().stand_down()
        self.swarming = None

    def report(self) -> dict[str, Any]:
        return super().report() | {"troopers": self.survivors, "conditions": self.conditions()}


def swarmers_of(table: Table, target: ClassicUnit) -> list[Infantry]:
    infantry = (unit for unit in table.fielded() if isinstance(unit, Infantry) and not unit.is_destroyed)
    return [unit for unit in infantry if unit.swarming == target.number]
