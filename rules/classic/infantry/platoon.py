"""A conventional platoon. It has no locations to hit: a weapon's class says how many troopers it kills."""

from fractions import Fraction
from functools import cached_property
from math import ceil
from typing import NamedTuple

from msgspec import structs

from rules.classic.abilities import quickened_on_foot
from rules.classic.arithmetic import halved_up
from rules.classic.battle_value.platoon import value_platoon
from rules.classic.battle_value.skill import AVERAGE_PILOTING
from rules.classic.blow import Blow
from rules.classic.equipment import Weapon
from rules.classic.hits import Chart, Hit, Side, Spot
from rules.classic.infantry.design import FIELD_GUNS, HARDEST_HITTING_PRIMARY, PLATOON, PlatoonDesign
from rules.classic.infantry.unit import Infantry
from rules.classic.movement import Speed
from rules.classic.salvo import Landing, Salvo
from rules.classic.unit import ClassicUnit
from rules.classic.weapons import small_arms
from rules.classic.weapons.ammunition import loads_for
from rules.classic.weapons.shot import Shot
from rules.classic.weapons.situation import Situation
from rules.core.dice import Dice
from rules.core.log import Damage, Modifier, Names, Weight
from rules.core.table import Table
from rules.core.unit import design_from
from rules.core.value import Valuation


class WeaponClass(NamedTuple):
    name: str
    divisor: int
    extra: int = 0

    def kills(self, damage: int) -> int:
        return ceil(damage / self.divisor) + self.extra if damage else 0


# Total Warfare, Non-Infantry Weapon Damage Against Infantry Table. A direct blow moves a weapon down the list.
DIRECT, BALLISTIC_CLUSTER, PULSE, MISSILE_CLUSTER = CLASSES = (
    WeaponClass("direct fire", 10),
    WeaponClass("ballistic cluster", 10, 1),
    WeaponClass("pulse", 10, 2),
    WeaponClass("missile cluster", 5),
)
AREA_FACTOR = 2
TROOPERS_TO_AN_INFERNO = 3
UNTRAINED = Modifier("no anti-’Mech training", 8)


class Toll(NamedTuple):
    """Troopers that a hit kills, before the platoon's own circumstances change that."""

    troopers: int
    working: str
    mechanized: Fraction = Fraction(1)  # what a mechanised platoon's losses are multiplied by


DOUBLED, HALVED = Fraction(2), Fraction(1, 2)


class TroopersLost(Damage, tag="TroopersLost"):
    weight = Weight.NOTABLE

    left: int
    working: str = ""

    @property
    def place(self) -> str:
        return "troopers"

    def sentence(self, names: Names) -> str:
        lost = "1 trooper" if self.points == 1 else f"{self.points} troopers"
        working = f" ({self.working})" if self.working else ""
        return f"{names.get(self.unit, 'a unit')} loses {lost}{working}, leaving {self.left}"


class Platoon(Infantry, kw_only=True, tag="platoon"):
    aims_by_eye = True
    leg_attack_modifiers = {22: 0, 16: 2, 10: 5, 5: 7}
    swarm_modifiers = {22: 2, 16: 5}

    @classmethod
    def valuation_of(cls, design: PlatoonDesign) -> Valuation:
        return value_platoon(design)

    @property
    def piloting_for_value(self) -> int:
        if not self.design.complete:
            return self.pilot.piloting
        return self.anti_mech_skill.value if self.design.can_attack_mechs else AVERAGE_PILOTING

    @cached_property
    def design(self) -> PlatoonDesign:
        return design_from(self.blueprint, PlatoonDesign)

    @property
    def troopers(self) -> int:
        return self.survivors + self.locations[PLATOON].structure_marked

    # As an attacker

    @property
    def moves_or_shoots(self) -> bool:
        """Its support weapons leave it no MP, so it may move one hex only in a turn when it does not fire."""
        return not self.design.walk

    @property
    def speed(self) -> Speed:
        return quickened_on_foot(self, Speed(1, 1, self.design.jump)) if self.moves_or_shoots else super().speed

    def caution_about(self, mount: int) -> str:
        if self.moves_or_shoots and self.moved.hexes:
            return "the platoon may move or shoot, but not both"
        if self.moved.gait != "stationary" and self.design.mounts[mount].location == FIELD_GUNS:
            return "field guns cannot fire in a turn when they move"
        has_guns = any(not gun.by_hand and loads_for(self, gun) for gun in self.design.field_guns.values())
        if has_guns and self.design.mounts[mount].location == PLATOON:
            return "a platoon fires its field guns or its small arms, but not both"
        return super().caution_about(mount)

    def trooper_damage(self, small_arm: Weapon) -> Fraction:
        return self.design.trooper_damage

    def same_hex_modifiers(self, small_arm: Weapon) -> list[Modifier]:
        """Any of its weapons can hamper it. A primary weapon whose damage is held down counts as heavy burst."""
        arms = [arm for arm, _ in self.design.small_arms]
        is_held_down = any(
            arm.key == self.design.primary and small_arms.damage_of(arm) > HARDEST_HITTING_PRIMARY for arm in arms
        )
        return small_arms.same_hex_modifiers(arms, is_held_down or "heavy-burst" in small_arm.traits)

    def damage_by(self, troopers: int) -> int:
        """What that many do when they all hit."""
        return small_arms.fired_by(troopers, self.design.trooper_damage, Salvo(name="", damage=0)).full_damage

    def shape_salvo(self, mount: int, salvo: Salvo, distance: int | None) -> Salvo:
        return super().shape_salvo(mount, salvo, distance).but(heavy_burst=self.design.has_heavy_burst)

    @property
    def can_swim(self) -> bool:
        return self.design.umu > 0

    @property
    def why_cannot_climb(self) -> str:
        if self.design.is_mechanized:
            return "mechanised infantry cannot climb"
        if self.design.encumbered:
            return "its armour is too heavy to climb in"
        return "it cannot leave its field guns" if any(map(self.works, self.design.field_guns)) else ""

    @property
    def anti_mech_skill(self) -> Modifier:
        return super().anti_mech_skill if self.design.anti_mech_kit else UNTRAINED

    def swarm_damage(self) -> Blow:
        points = self.damage_by(self.troopers)
        return Blow(kind="swarm-damage", name="swarm damage", modifiers=(), damage=points, group=small_arms.GROUP)

    # As a target

    def meet_salvo(self, attacker: ClassicUnit, weapon: Weapon, salvo: Salvo) -> Salvo:
        """Only small arms make a cluster roll against a platoon."""
        return salvo if weapon.category == "infantry" else salvo.but(scatters=False, cluster_modifiers=())

    def meet_blow(self, attacker: ClassicUnit, blow: Blow) -> Blow:
        return structs.replace(super().meet_blow(attacker, blow), group=0)

    def take_whole_blow(self, table: Table, blow: Blow) -> int | None:
        if not blow.burst_dice:
            return None
        burst = _burst(table.dice, blow.name, blow.burst_dice)
        return self._lose(table, Toll(burst, f"{blow.kind.replace('-', ' ')}: {burst}", HALVED))

    def take_whole_salvo(self, table: Table, shot: Shot, landing: Landing, situation: Situation) -> int:
        return self._lose(table, toll_of(table.dice, shot, landing), situation.in_the_open)

    def locate(self, table: Table, side: Side, chart: Chart = "normal", total: int | None = None) -> Spot:
        return Spot(PLATOON)

    def take_hit(self, table: Table, hit: Hit) -> Spot:
        """Damage of no particular type counts as direct fire, as a blow does."""
        if hit.damage_type == "area":
            self._lose(table, _area(hit.points))
        else:
            self._lose(table, _by_class(DIRECT, [hit.points]))
        return Spot(PLATOON)

    def lose_troopers(self, table: Table, troopers: int) -> None:
        self._lose(table, Toll(troopers, ""))

    def take_fall(self, table: Table, points: int) -> None:
        self.lose_troopers(table, points)

    def take_area_damage(self, table: Table, points: int) -> None:
        self._lose(table, _area(points))

    def as_suffered(self, toll: Toll, in_the_open: bool) -> Toll:
        troopers, working = toll.troopers, [toll.working]
        if self.design.is_mechanized and toll.mechanized != 1:
            troopers = ceil(troopers * toll.mechanized)
            working.append(f"{'doubled' if toll.mechanized > 1 else 'halved'} as it is mechanised")
        if in_the_open:
            troopers *= 2
            working.append("doubled in the open")
        return Toll(min(troopers, self.survivors), ", ".join(filter(None, working)))

    def _lose(self, table: Table, toll: Toll, in_the_open: bool = False) -> int:
        lost, working, _ = self.as_suffered(toll, in_the_open)
        if lost:
            self.mark_structure(PLATOON, self.survivors - lost)
            table.log(TroopersLost(self.number, lost, self.survivors, working))
        if cause := self.cause_of_destruction():
            table.destroy(self, cause)
        return lost

    def why_crippled(self) -> str:
        return "three quarters of its troopers are lost" if 4 * self.survivors <= self.full_strength else ""


def toll_of(dice: Dice, shot: Shot, landing: Landing) -> Toll:
    weapon, salvo = shot.weapon, shot.salvo
    if weapon.category == "infantry":
        burst = _burst(dice, salvo.name, salvo.heavy_burst)
        return Toll(landing.damage + burst, f"small arms: {_added(landing.damage, burst)}", HALVED)
    if shot.load.munition == "inferno":
        return Toll(TROOPERS_TO_AN_INFERNO * landing.hits, f"{landing.hits} infernos × {TROOPERS_TO_AN_INFERNO}")
    if weapon.category == "artillery":
        return _area(landing.damage)
    plasma_dice = shot.edition.weapons.plasma_damage_dice
    if count := plasma_dice.get(shot.behavior, weapon.burst_dice):
        burst = _burst(dice, salvo.name, count * landing.hits)
        burst = halved_up(burst) if "half-burst" in weapon.traits else burst
        besides = DIRECT.kills(weapon.damage) * landing.hits if shot.behavior in plasma_dice else 0
        return Toll(burst + besides, f"burst fire: {_added(burst, besides)}", HALVED)
    steps = min(CLASSES.index(_class_of(shot)) + landing.class_steps, len(CLASSES) - 1)
    # Linked weapons hit one by one. A direct blow changes the class in place of the damage.
    separately = [min(points, int(salvo.damage)) for points in landing.groups]
    return _by_class(CLASSES[steps], separately if salvo.scatters or salvo.size == 1 else [landing.damage])


def _added(first: int, more: int) -> str:
    return f"{first} + {more}" if more else str(first)


def _class_of(shot: Shot) -> WeaponClass:
    weapon = shot.weapon
    if weapon.category == "missile" and weapon.rack:
        return MISSILE_CLUSTER
    if "pulse" in weapon.traits:
        return PULSE
    is_rapid = shot.behavior in ("ultra", "rotary") and shot.mode != "1"
    return BALLISTIC_CLUSTER if is_rapid or shot.behavior in ("cluster", "hag", "m-pod") else DIRECT


def _by_class(weapon_class: WeaponClass, damages: list[int]) -> Toll:
    extra = f" + {weapon_class.extra}" if weapon_class.extra else ""
    working = " and ".join(f"{damage} ÷ {weapon_class.divisor}{extra}" for damage in damages)
    return Toll(sum(map(weapon_class.kills, damages)), f"{weapon_class.name}: {working}", DOUBLED)


def _area(damage: int) -> Toll:
    return Toll(damage * AREA_FACTOR, f"area effect: {damage} × {AREA_FACTOR}")


def _burst(dice: Dice, name: str, count: int) -> int:
    if not count:
        return 0
    roll = dice.roll("damage", f"{name} burst", count, about=dice.parties)
    roll.effect = f"{roll.total} against infantry"
    return roll.total
