"""The app's tactics in Classic."""

from functools import cached_property
from typing import NamedTuple

from rules.classic import awaiting, physical
from rules.classic.blow import Blow
from rules.classic.footing import RollDue
from rules.classic.infantry.platoon import Platoon
from rules.classic.infantry.unit import Infantry
from rules.classic.mech import balance, mobility, piloting
from rules.classic.mech.unit import Mech
from rules.classic.movement import Gait, Movement
from rules.classic.odds.attack import expected_harm
from rules.classic.orders.fire import Fire
from rules.classic.orders.turn import HoldFire, Move, Physical, StandUp
from rules.classic.unit import ClassicUnit
from rules.classic.weapons.attack import Attack
from rules.classic.weapons.form import AttackPlan, plan_attack
from rules.classic.weapons.situation import Situation
from rules.core.errors import Refused
from rules.core.log import total_of
from rules.core.odds.exact import chance_to_roll
from rules.core.order import UnitOrder
from rules.core.phase import Phase
from rules.core.position import Facing, Sight
from rules.core.sightings import sight_between
from rules.core.unit import Unit
from rules.core.wording import percent
from rules.opponent.aims import Errand, errand_of, style_of, why_that_range
from rules.opponent.tactics import Instruction, Measured, MoveOption, Shooting, Tactics
from rules.opponent.targets import Preference, enemies_of, rank
from rules.opponent.volleys import choose_volley

STILL = MoveOption("Still", "stationary")
STAND = MoveOption("Roll to stand", "stand")
GAITS: tuple[Gait, ...] = ("walked", "ran", "jumped")
WORST_ROLL_TO_STAND = 9  # beyond it, another fall is too likely for a unit that can fight on from the ground
HOT = 5  # heat from which it spares its jump jets
WORTH_FIRING = 0.5  # of its best damage: it keeps to ranges where it does at least this
FOR_A_FALL = 8.0  # points of damage that a fall is worth, its own or its target's
FOR_A_CRITICAL = 6.0


class Strike(NamedTuple):
    order: Physical
    worth: float


class ClassicTactics(Tactics[ClassicUnit]):
    woods = (0, 1, 2)

    def is_due(self, phase: Phase) -> bool:
        return not self.unit.declared and awaiting.is_due(self.unit, phase)

    @property
    def speed(self) -> int:
        return max(self.unit.speed.run, self.unit.speed.jump)

    @cached_property
    def preferences(self) -> list[Preference]:
        enemies = [enemy for enemy in enemies_of(self.table, self.unit) if not self._classic(enemy).is_swarming]
        if isinstance(self.unit, Infantry) and self.unit.swarming:
            enemies = [enemy for enemy in enemies if enemy.number == self.unit.swarming]
        return rank(self.table, self.unit, enemies, self._evasion_of)

    def _classic(self, unit: Unit) -> ClassicUnit:
        return self.table.unit(unit.number, ClassicUnit)

    def _evasion_of(self, enemy: Unit) -> int:
        target = self._classic(enemy)
        return total_of([*target.evasion(target.moved), *target.target_modifiers(None)]) + target.woods_that_count()

    def _plan(self, attacker: ClassicUnit, target: ClassicUnit, hexes: int) -> AttackPlan:
        return plan_attack(Attack(self.table, attacker, target, Situation(range=hexes, arc="front")))

    def _bracket_ends(self, target: ClassicUnit) -> list[int]:
        """The farthest first. Between two of them, no weapon's odds get better."""
        plan = self._plan(self.unit, target, 1)
        limits = {limit for reach in plan.reaches for limit in reach.limits if 0 < limit <= plan.reach}
        return sorted(limits, reverse=True)

    # Movement

    def instruction(self) -> Instruction:
        unit, errand = self.unit, errand_of(self.table, self.unit)
        if isinstance(unit, Mech) and unit.prone:
            return _from_the_ground(unit, errand)
        if unit.is_swarming:
            return Instruction("Cling on.", "It is swarming its target.", [STILL])
        if errand:
            gait = self._gait(far=errand.is_urgent, nimble=errand.is_urgent)
            return self._instruct(gait, f"{errand.where}.", errand.why, errand)
        if not self.preferences or unit.design.is_objective:
            return Instruction("Stay where it is.", "It has no enemy to go after.", [STILL])
        return self._to_fight(self._classic(self.preferences[0].target))

    def _to_fight(self, target: ClassicUnit) -> Instruction:
        unit, style = self.unit, style_of(self.unit)
        wanted, last = self.best_range(target), self.last_sight(target).hexes
        if wanted is None:
            return self._instruct(self._gait(far=True), "away from the enemy, into cover.", "It has nothing to fire.")
        distance = "1 hex" if wanted == 1 else f"{wanted} hexes"
        why = why_that_range(unit, distance)
        stays_to_shoot = style.digs_in or (isinstance(unit, Platoon) and unit.moves_or_shoots)
        if stays_to_shoot and last is not None and wanted // 2 < last <= wanted:
            return Instruction(f"Stand still, facing {target.name}.", why, [STILL])
        is_far = last is None or last - wanted > unit.speed.walk
        gait = self._gait(far=is_far or style.is_nimble, nimble=style.is_nimble and not is_far)
        way = "toward" if last is None or last > wanted else "round" if last == wanted else "back from"
        return self._instruct(gait, f"{way} {target.name}, and end {distance} away, {style.ending}.", why)

    def best_range(self, target: ClassicUnit) -> int | None:
        """Where it does most for what it takes in return. Of two that are alike, the farther."""

        def damage(attacker: ClassicUnit, struck: ClassicUnit, hexes: int) -> float:
            return float(expected_harm(self.table.rules, self._plan(attacker, struck, hexes).volley, struck).mean)

        dealt = {hexes: damage(self.unit, target, hexes) for hexes in self._bracket_ends(target)}
        useful = [hexes for hexes in dealt if dealt[hexes] >= WORTH_FIRING * max(dealt.values())]
        caution = style_of(self.unit).caution
        return max(useful, key=lambda hexes: dealt[hexes] - caution * damage(target, self.unit, hexes), default=None)

    def _gait(self, far: bool, nimble: bool = False) -> Gait:
        unit, speed = self.unit, self.unit.speed
        gaits = [gait for gait in GAITS if self._limit(gait)]
        if isinstance(unit, Mech):
            gaits = [gait for gait in gaits if _is_safe(unit, gait)]
        if "jumped" in gaits and (speed.jump > speed.run or (nimble and speed.jump >= speed.walk)):
            return "jumped"
        return "ran" if far and "ran" in gaits else "walked"

    def _limit(self, gait: Gait) -> int:
        """Infantry and assets have no gait faster than their usual one."""
        speed = self.unit.speed
        return 0 if gait == "ran" and speed.run <= speed.walk else speed.limit(Movement(gait))

    def _instruct(self, gait: Gait, where: str, why: str, errand: Errand | None = None) -> Instruction:
        if not self._limit(gait):
            return Instruction("Stand still, facing the nearest enemy.", "It has no MP to spend.", [STILL])
        text = f"{self.unit.gait_words[gait].button} {where}"
        return Instruction(text, why, [STILL, *self._options(gait)], errand)

    def _options(self, gait: Gait) -> list[MoveOption]:
        return [MoveOption(str(hexes), gait, hexes) for hexes in range(1, self._limit(gait) + 1)]

    def every_move(self) -> dict[str, list[MoveOption]]:
        unit = self.unit
        if isinstance(unit, Mech) and unit.prone:
            return {"Prone": [STILL] if mobility.why_cannot_stand(unit) else [STILL, STAND]}
        moves = {unit.gait_words[gait].button: self._options(gait) for gait in GAITS if self._limit(gait)}
        return {"Stay": [STILL]} | moves

    def move(self, option: MoveOption, why: str) -> UnitOrder:
        if option == STAND:
            return StandUp(unit=self.unit.number, why=why)
        gait = next((gait for gait in GAITS if gait == option.mode), None)
        return Move(unit=self.unit.number, mode=gait or "stationary", hexes=option.hexes, why=why)

    # Attacks

    def shootings(self) -> list[Shooting]:
        found = []
        for preference in self.preferences:
            target = self._classic(preference.target)
            ends = [] if self.unit.is_swarming else self._bracket_ends(target)
            farthest = next((hexes for hexes in ends if self._plan(self.unit, target, hexes).volley.shots), 0)
            ranges = range(0 if self.unit.is_infantry else 1, farthest + 1)
            if ranges:
                found.append(Shooting(preference, {str(hexes): str(hexes) for hexes in ranges}))
        return found

    def range_told(self, sight: Sight) -> str:
        return "" if sight.hexes is None else str(sight.hexes)

    def attack(self, target: Unit, measured: Measured) -> UnitOrder:
        if not (measured.range.isascii() and measured.range.isdigit() and int(measured.range) <= 200):
            raise Refused("Give the range in hexes.")
        situation = Situation(
            range=int(measured.range),
            side=measured.side,
            arc=measured.arc,
            woods=measured.woods,
            target_woods=measured.target_woods,
            cover=measured.cover,
        )
        order = Fire(unit=self.unit.number, target=target.number, situation=situation)
        decision = choose_volley(order.attack(self.table))
        is_upon_it = self.unit.is_infantry and situation.range == 0
        strike = self.best_strike(target, measured.side) if is_upon_it else None
        if strike and strike.worth > decision.harm:
            return strike.order
        if not decision.choices:
            return self.hold_fire(decision.why)
        order.weapons, order.why = decision.choices, decision.why
        return order

    def hold_fire(self, why: str) -> UnitOrder:
        return HoldFire(unit=self.unit.number, why=why)

    def strikes(self) -> list[tuple[Unit, Strike]]:
        """For the Physical Attack Phase: each enemy that may be adjacent, and is worth a blow."""
        if self.unit.is_infantry or self.unit.why_cannot_act() or self.unit.blows_struck:
            return []
        found = []
        for target, _ in self.preferences:
            sight = sight_between(self.table, self.unit, target) or Sight()
            if (sight.hexes or 0) <= 1 and (strike := self.best_strike(target, sight.side)):
                found.append((target, strike))
        return found

    def best_strike(self, enemy: Unit, side: Facing = "front") -> Strike | None:
        """A charge or a leap is declared with the move, so it is left to a player who overrules it."""
        unit, target, melee = self.unit, self._classic(enemy), physical.Melee(side=side)
        allowed = [blow for blow in physical.blows_at(unit, target) if not (blow.impossible or blow.warning)]
        strikes = []
        for kind in dict.fromkeys(blow.kind for blow in allowed if not (blow.against_skill or blow.from_above)):
            blows = physical.choose_blows(unit, target, kind)
            chances = [chance_to_roll(total_of(physical.to_hit(unit, blow, target, melee))) for blow in blows]
            worth = sum(self._worth(blow, target, float(chance)) for blow, chance in zip(blows, chances, strict=True))
            damage = sum(blow.damage for blow in blows)
            why = f"Its best blow is the {kind.replace('-', ' ')}: {percent(max(chances))} to hit"
            why += f", for {damage}." if damage else "."
            order = Physical(unit=unit.number, target=target.number, kind=kind, side=side, why=why)
            strikes.append(Strike(order, worth))
        return max((strike for strike in strikes if strike.worth > 0), key=lambda strike: strike.worth, default=None)

    def _worth(self, blow: Blow, target: ClassicUnit, chance: float) -> float:
        rules = self.unit.edition.physical
        on_a_hit = blow.damage + (FOR_A_CRITICAL if blow.forces_check else 0)
        on_a_hit += FOR_A_FALL * _chance_of_falling(target, rules.target_rolls.get(blow.plain_kind))
        on_a_miss = FOR_A_FALL * _chance_of_falling(self.unit, rules.rolls_after_a_miss.get(blow.plain_kind))
        return chance * on_a_hit - (1 - chance) * on_a_miss


def _is_safe(mech: Mech, gait: Gait) -> bool:
    """It calls for no piloting roll, and is no jump by a 'Mech that is hot already."""
    rolls = mech.edition.legs.rolls_for_moving(balance.footing(mech), Movement(gait, 1))
    return not rolls and (gait != "jumped" or mech.heat < HOT)


def _chance_of_falling(unit: ClassicUnit, due: RollDue | None) -> float:
    if due is None or not isinstance(unit, Mech) or unit.prone:
        return 0
    return 1 - float(chance_to_roll(total_of(piloting.modifiers_for(unit, due))))


def _from_the_ground(mech: Mech, errand: Errand | None) -> Instruction:
    stay = "Stay prone, and turn to face the nearest enemy."
    if why := mobility.why_cannot_stand(mech):
        return Instruction(stay, f"It {why}, so it cannot stand.", [STILL])
    if not mech.speed.walk:
        return Instruction(stay, "It has no MP to stand with.", [STILL])
    standing = RollDue("standing up", mech.edition.piloting.standing_up, cause="standing")
    needed = total_of(piloting.modifiers_for(mech, standing))
    chance = chance_to_roll(needed)
    if needed > WORST_ROLL_TO_STAND and not (errand and chance):
        return Instruction(stay, f"It would need {needed} to stand, and would most likely fall again.", [STILL])
    facing = "the way that it is going" if errand else "the nearest enemy"
    return Instruction(f"Stand up, facing {facing}.", f"It needs {needed} to stand: {percent(chance)}.", [STAND])
