"""A battle armour squad. Each trooper is a location, with its armour and one point for the person inside."""

from functools import cached_property

from msgspec import structs

from rules.classic import armor
from rules.classic.abilities import quickened_on_foot
from rules.classic.arithmetic import counting
from rules.classic.battle_value.battle_armor import can_attack_mechs, value_battle_armor
from rules.classic.battle_value.skill import AVERAGE_PILOTING
from rules.classic.blow import Blow
from rules.classic.equipment import Weapon
from rules.classic.hits import Chart, Hit, HitShruggedOff, LocationDamage, Side, Spot, place_name
from rules.classic.infantry.design import BattleArmorDesign, Coating
from rules.classic.infantry.unit import Infantry
from rules.classic.movement import Speed
from rules.classic.planet import in_the_conditions
from rules.classic.salvo import Landing, Salvo
from rules.classic.unit import ClassicUnit
from rules.classic.weapons.shot import Shot
from rules.classic.weapons.situation import Situation
from rules.core.log import Modifier, UnitEvent, Weight
from rules.core.table import Table
from rules.core.unit import Mark, design_from
from rules.core.value import Valuation

# Total Warfare, Attack Modifiers Table
SPREAD_OUT = Modifier("target is battle armour", 1)
STEALTH: dict[Coating, tuple[int, ...]] = {  # by bracket
    "basic stealth": (0, 1, 2, 2),
    "standard stealth": (1, 1, 2, 2),
    "improved stealth": (1, 2, 3, 3),
}
MIMETIC, CAMO = 3, 2  # standing still; each hex moved takes 1 off
MAGNETIC_CLAWS = Modifier("magnetic claws", -1)

INFERNOS_TO_A_TROOPER = 3
TANDEM_CHARGE_KILLS_ON = 10
PACK_MP = {False: 3, True: 2}  # lost to detachable weapon packs, by whether the suit is heavy
BURNING = ("flamer", "plasma-cannon")


class TrooperKilled(LocationDamage, tag="TrooperKilled"):
    weight = Weight.NOTABLE
    tone = "bad"
    wording = "{unit} loses its {place}"


class FireResisted(UnitEvent, tag="FireResisted"):
    wording = "The fire-resistant armour of {unit} is unharmed"


class BattleArmor(Infantry, kw_only=True, tag="battle-armor"):
    leg_attack_modifiers = {4: 0, 3: 2, 2: 5, 1: 7}
    swarm_modifiers = {4: 2, 1: 5}

    jettisoned: bool = False  # its weapon packs and the launchers that burden it

    @classmethod
    def valuation_of(cls, design: BattleArmorDesign) -> Valuation:
        return value_battle_armor(design)

    @property
    def piloting_for_value(self) -> int:
        is_unused = self.design.complete and not can_attack_mechs(self.design)
        return AVERAGE_PILOTING if is_unused else self.pilot.piloting

    @cached_property
    def design(self) -> BattleArmorDesign:
        return design_from(self.blueprint, BattleArmorDesign)

    @property
    def troopers(self) -> int:
        return sum([location.lost is not Mark.IN_EFFECT for location in self.locations.values()])

    @property
    def droppable(self) -> tuple[int, ...]:
        return self.design.packs + self.design.burden

    def damage_to(self, mount: int) -> Mark:
        return Mark.IN_EFFECT if self.jettisoned and mount in self.droppable else super().damage_to(mount)

    # As an attacker

    @property
    def speed(self) -> Speed:
        design = self.design
        if self.jettisoned or not self.droppable:
            return super().speed
        walk = max(1, design.walk - PACK_MP[design.is_heavy]) if design.packs else design.walk
        working = counting(Modifier("ground MP", design.walk), Modifier("weapon packs", walk - design.walk))
        return in_the_conditions(self, quickened_on_foot(self, Speed(walk, walk, working=tuple(working))))

    def why_cannot_fire(self, mount: int) -> str:
        return "jettisoned" if self.jettisoned and mount in self.droppable else super().why_cannot_fire(mount)

    def carriers(self, mount: int) -> int:
        """How many troopers fire this weapon."""
        return 1 if self.design.mounts[mount].location in self.locations else max(1, self.troopers)

    def shape_salvo(self, mount: int, salvo: Salvo, distance: int | None) -> Salvo:
        """One to-hit roll serves the squad, and the cluster roll is for all its missiles or guns."""
        if self.design.weapons[mount].category in ("infantry", "support"):
            return super().shape_salvo(mount, salvo, distance)
        size = salvo.size * self.carriers(mount)
        return salvo.but(size=size, scatters=size > 1)

    @property
    def can_swim(self) -> bool:
        return self.design.umu > 0

    @property
    def why_cannot_climb(self) -> str:
        if not self.design.can_climb:
            return "these suits cannot climb"
        return "it must first drop what it carries" if self.droppable and not self.jettisoned else ""

    def leg_attack(self) -> Blow:
        blow = super().leg_attack()
        return structs.replace(blow, damage=blow.damage + len(self.design.mounts_with("vibro-claw")))

    def swarm_attack(self) -> Blow:
        blow = super().swarm_attack()
        if self.has("magnetic-claw"):
            return structs.replace(blow, modifiers=(*blow.modifiers, MAGNETIC_CLAWS))
        return blow

    def swarm_damage(self) -> Blow:
        """Every gun in every arm, as one group. The critical check is made even with none."""
        arms = self.design.arm_weapons
        working = [self.weapon_in(mount) for mount in arms if self.works(mount)]
        guns = [gun for gun in working if gun.category in ("energy", "ballistic")]
        points = self.troopers * sum(gun.damage * (gun.rack or 1) for gun in guns)
        points += len(self.design.mounts_with("vibro-claw"))
        return Blow(kind="swarm-damage", name="swarm damage", modifiers=(), damage=points, forces_check=True)

    # As a target

    def concealment(self, bracket: int, hexes: int = 0, by_eye: bool = False) -> list[Modifier]:
        coating = self.design.coating
        if coating == "mimetic":
            name, at_rest = "mimetic armour", MIMETIC
        else:
            name, at_rest = "camo system", CAMO if self.has("camo") else 0
        stealth = STEALTH[coating][bracket] if coating in STEALTH and not by_eye else 0
        return counting(Modifier(name, max(0, at_rest - hexes)), Modifier(coating, stealth))

    def meet_salvo(self, attacker: ClassicUnit, weapon: Weapon, salvo: Salvo) -> Salvo:
        return salvo if attacker.is_infantry else salvo.but(modifiers=(*salvo.modifiers, SPREAD_OUT))

    def meet_blow(self, attacker: ClassicUnit, blow: Blow) -> Blow:
        blow = super().meet_blow(attacker, blow)
        return structs.replace(blow, modifiers=(*blow.modifiers, SPREAD_OUT))

    def take_whole_salvo(self, table: Table, shot: Shot, landing: Landing, situation: Situation) -> int | None:
        """Fire-resistant armour takes half of a plasma rifle's plain damage, and nothing from other fire."""
        if self.design.coating != "fire-resistant":
            return None
        if shot.behavior.endswith("plasma-rifle"):
            halves = [points // 2 for points in landing.groups]
            for points in halves:
                self.take_hit(table, Hit(points, side=situation.side, damage_type="energy", weapon=shot.weapon))
            return sum(halves)
        if shot.behavior in BURNING or shot.load.munition == "inferno":
            table.log(FireResisted(self.number))
            return 0
        return None

    def take_infernos(self, table: Table, missiles: int, side: Side = "front") -> None:
        for _ in range(min(missiles // INFERNOS_TO_A_TROOPER, self.survivors)):
            self._kill(table, self.locate(table, side).location)

    def locate(self, table: Table, side: Side, chart: Chart = "normal", total: int | None = None) -> Spot:
        """One die, thrown again for a trooper who is dead or absent. With one left there is no need."""
        alive = [code for code, location in self.locations.items() if not location.lost]
        while len(alive) > 1:
            roll = table.dice.roll("location", "which trooper", 1, about=(self.number,))
            code = f"T{roll.total}"
            roll.effect = place_name(code) if code in alive else "roll again"
            if code in alive:
                return Spot(code)
        return Spot(alive[0] if alive else self.design.locations[0])

    def take_hit(self, table: Table, hit: Hit) -> Spot:
        if hit.damage_type == "area" and not hit.spot:
            for code in self.design.locations:
                self._strike(table, hit, code)
            return Spot(self.design.locations[0])
        spot = hit.spot or self.locate(table, hit.side)
        self._strike(table, hit, spot.location)
        return spot

    def _strike(self, table: Table, hit: Hit, code: str) -> None:
        """What is more than enough to kill the trooper is lost."""
        if self.locations[code].lost:
            table.log(HitShruggedOff(self.number, code))
            return
        struck = armor.strike(table, self, hit, code, False, hit.points) or armor.Struck()
        if struck.excess or (struck.checks and self._is_pierced(table, hit, code)):
            self._kill(table, code)

    def _is_pierced(self, table: Table, hit: Hit, code: str) -> bool:
        if hit.piercing is None or hit.damage_type != "missile":
            return False
        roll = table.dice.roll(
            "critical",
            f"tandem charge against the {place_name(code)}",
            target=TANDEM_CHARGE_KILLS_ON,
            about=(self.number,),
        )
        roll.effect = "killed" if roll.succeeded else "no more harm"
        return roll.succeeded

    def _kill(self, table: Table, code: str) -> None:
        location = self.locations[code]
        table.log(TrooperKilled(self.number, location.armor + location.structure, code, 0))
        location.destroy()
        if cause := self.cause_of_destruction():
            table.destroy(self, cause)

    # The sheet as a whole

    def why_crippled(self) -> str:
        return "more than half its troopers are lost" if 2 * self.survivors < self.full_strength else ""

    def stand_down(self) -> None:
        super().stand_down()
        self.jettisoned = False
