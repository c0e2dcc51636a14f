"""The app's tactics in Alpha Strike."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from rules.alpha_strike.game import is_due
from rules.alpha_strike.heat import heat_after_firing
from rules.alpha_strike.odds import chance_to_hit
from rules.alpha_strike.orders.turn import HoldFire, Move, PhysicalAttack, WeaponAttack
from rules.alpha_strike.physical_attack import NAMES, RAMMING, physical_attacks_of, wind_up
from rules.alpha_strike.sight import RANGE_LIMITS
from rules.alpha_strike.stats import SHUTDOWN, Stats
from rules.alpha_strike.unit import MODES, AlphaStrikeUnit, Mode
from rules.alpha_strike.values import BRACKETS
from rules.alpha_strike.weapon_attack import aim
from rules.alpha_strike.weapons import Weapon, weapons_of
from rules.core.errors import Refused
from rules.core.order import UnitOrder
from rules.core.phase import Phase
from rules.core.position import Sight
from rules.core.unit import Unit
from rules.core.wording import percent
from rules.opponent.aims import Errand, errand_of, style_of, why_that_range
from rules.opponent.tactics import Instruction, Measured, MoveOption, Shooting, Tactics, future_of
from rules.opponent.targets import Preference, enemies_of, rank

CONTACT = "contact"
RANGE_LABELS = ("Short, 6″", "Medium, 24″", "Long, 42″", "Extreme")
VERBS: dict[Mode, str] = {"standstill": "Still", "ground": "Move", "jump": "Jump", "sprint": "Sprint"}
DIRECT_FIRE = ("main", "turret", "arc")
FOR_A_KILL = 3.0  # points of damage
FOR_EACH_HEAT = 0.25  # of its damage at medium range, for the worse aim and the lost Move until it cools


class Option(NamedTuple):
    order: WeaponAttack | PhysicalAttack
    worth: float


class AlphaStrikeTactics(Tactics[AlphaStrikeUnit]):
    woods = (0, 1)

    def is_due(self, phase: Phase) -> bool:
        return is_due(self.unit, phase)

    @cached_property
    def stats(self) -> Stats:
        return self.unit.stats(self.table.rules)

    @property
    def speed(self) -> int:
        return self.stats.move

    @cached_property
    def preferences(self) -> list[Preference]:
        enemies = [enemy for enemy in enemies_of(self.table, self.unit) if self._card(enemy).card.carrier is None]
        return rank(self.table, self.unit, enemies, self._evasion_of)

    def _card(self, unit: Unit) -> AlphaStrikeUnit:
        return self.table.unit(unit.number, AlphaStrikeUnit)

    def _evasion_of(self, enemy: Unit) -> int:
        target = self._card(enemy)
        stats, mode = target.stats(self.table.rules), target.card.turn.mode
        if target.is_immobile:
            return -4
        return (0 if mode == "standstill" else stats.jump_tmm if mode == "jump" else stats.tmm) + target.is_in_woods

    # Movement

    def instruction(self) -> Instruction:
        unit, style = self.unit, style_of(self.unit)
        if errand := errand_of(self.table, unit):
            return self._instruct("sprint" if errand.way_out else "ground", f"{errand.where}.", errand.why, errand)
        if not self.preferences or unit.design.is_objective:
            return Instruction("Stay where it is.", "It has no enemy to go after.", [self._option("standstill")])
        target = self._card(self.preferences[0].target)
        wanted = self.best_range(target)
        if wanted is None:
            return self._instruct("ground", "away from the enemy, into cover.", "It has nothing to fire.")
        why, last = why_that_range(unit, f"{BRACKETS[wanted]} range"), self.last_sight(target).bracket
        if style.digs_in and last == BRACKETS[wanted] and not unit.is_airborne:
            return Instruction(f"Stand still, facing {target.name}.", why, [self._option("standstill")])
        is_better_aloft = style.is_nimble and last == BRACKETS[wanted] and self.stats.jump >= self.stats.move
        mode: Mode = "jump" if is_better_aloft or self.stats.jump > self.stats.move else "ground"
        distance = f"{RANGE_LIMITS[wanted - 1] + 1}″ to {RANGE_LIMITS[wanted]}″ away" if wanted else "within 6″"
        is_too_near = last in BRACKETS[:wanted]
        way = "back from" if is_too_near else "round" if last == BRACKETS[wanted] else "toward"
        return self._instruct(mode, f"{way} {target.name}, and end {distance}, {style.ending}.", why)

    def best_range(self, target: AlphaStrikeUnit) -> int | None:
        """The bracket in which it does most for what it takes in return. Of two that are alike, the farther."""

        def damage(attacker: AlphaStrikeUnit, struck: AlphaStrikeUnit, bracket: int) -> float:
            means = [0.0]
            for weapon in weapons_of(attacker.design, attacker.stats(self.table.rules)):
                said = WeaponAttack(unit=attacker.number, target=struck.number, weapon=weapon.key)
                said.range = BRACKETS[bracket]
                with suppress(Refused):
                    shot = aim(self.table, said)
                    means.append(float(chance_to_hit(shot)) * shot.value)
            return max(means)

        dealt = {bracket: damage(self.unit, target, bracket) for bracket in reversed(range(len(RANGE_LIMITS)))}
        useful = [bracket for bracket in dealt if dealt[bracket] and 2 * dealt[bracket] >= max(dealt.values())]
        caution = style_of(self.unit).caution
        return max(useful, key=lambda each: dealt[each] - caution * damage(target, self.unit, each), default=None)

    def _inches(self, mode: Mode) -> int:
        stats = self.stats
        sprint = 0 if self.unit.design.is_aerospace else stats.sprint
        return {"standstill": 0, "ground": stats.move, "jump": stats.jump, "sprint": sprint}[mode]

    def _option(self, mode: Mode) -> MoveOption:
        return MoveOption(VERBS[mode], mode)

    def _instruct(self, mode: Mode, where: str, why: str, errand: Errand | None = None) -> Instruction:
        still, wishes = self._option("standstill"), (mode, *MODES[1:3])
        usable = next((each for each in wishes if self._inches(each)), None)
        if usable is None:
            return Instruction("Stand still, facing the nearest enemy.", "It has no Move left.", [still])
        limit = "" if self.unit.design.is_aerospace else f" up to {self._inches(usable)}″"
        return Instruction(f"{VERBS[usable]}{limit} {where}", why, [self._option(usable), still], errand)

    def every_move(self) -> dict[str, list[MoveOption]]:
        return {"Its move": [self._option(mode) for mode in MODES if mode == "standstill" or self._inches(mode)]}

    def move(self, option: MoveOption, why: str) -> UnitOrder:
        return Move(unit=self.unit.number, mode=next(mode for mode in MODES if mode == option.mode), why=why)

    # Attacks

    @cached_property
    def weapons(self) -> list[Weapon]:
        """A unit with arcs is asked about one arc at a time."""
        spent = self.unit.card.turn.attacks
        fit = [each for each in weapons_of(self.unit.design, self.stats) if each.uses not in spent]
        fit = [each for each in fit if each.kind in (*DIRECT_FIRE, "torpedo") and any(each.damage)]
        return [each for each in fit if each.uses == fit[0].uses]

    def shootings(self) -> list[Shooting]:
        labels = {CONTACT: "Base contact"} | dict(zip(BRACKETS, RANGE_LABELS, strict=True))
        arc = next((weapon.uses for weapon in self.weapons if weapon.kind == "arc"), "")
        found = []
        for preference in self.preferences:
            target = self._card(preference.target)
            ranges = {key: label for key, label in labels.items() if any(self._options(target, Measured(range=key)))}
            if ranges:
                found.append(Shooting(preference, ranges, f"in its {arc}" if arc else ""))
        return found

    def range_told(self, sight: Sight) -> str:
        return sight.bracket

    def attack(self, target: Unit, measured: Measured) -> UnitOrder:
        if measured.range not in (CONTACT, *BRACKETS):
            raise Refused("Give the range as a bracket.")
        best = max(self._options(self._card(target), measured), key=lambda option: option.worth, default=None)
        if best is None:
            return self.hold_fire("No attack can hit from there.")
        if best.worth <= 0:
            is_hot = isinstance(best.order, WeaponAttack)
            return self.hold_fire("The shot is poor, so it cools down." if is_hot else "It would come off worse.")
        return best.order

    def hold_fire(self, why: str) -> UnitOrder:
        return HoldFire(unit=self.unit.number, why=why)

    def _options(self, target: AlphaStrikeUnit, measured: Measured) -> Iterator[Option]:
        if measured.range == CONTACT:
            return self._blows(target, measured)
        return self._shots(target, measured)

    def _shots(self, target: AlphaStrikeUnit, measured: Measured) -> Iterator[Option]:
        unit = self.unit
        a_level = future_of(unit, target) * FOR_EACH_HEAT * max(1, self.stats.damage[1])
        for weapon in self.weapons:
            for overheat in range(unit.overheat_left + 1):
                said = WeaponAttack(unit=unit.number, target=target.number, weapon=weapon.key, overheat=overheat)
                said.range = next(bracket for bracket in BRACKETS if bracket == measured.range)
                said.out_of_arc = measured.arc == "rear"
                self._describe(said, measured)
                try:
                    shot = aim(self.table, said)
                except Refused:
                    continue
                chance, heat = chance_to_hit(shot), heat_after_firing(unit, overheat) if unit.design.tracks_heat else 0
                if not chance or (overheat and heat >= SHUTDOWN and not unit.is_destroyed):
                    continue
                points = shot.value + shot.from_behind
                said.why = f"{percent(chance)} to hit, for {shot.damage_text}."
                if overheat:
                    gain = "could finish its target" if points >= _pips(target) else "is worth the heat at these odds"
                    said.why += f" Overheating {gain}."
                elif unit.overheat_left:
                    said.why += " It does not overheat, to keep its aim."
                yield Option(said, float(chance) * _worth(points, target) - a_level * heat)

    def _blows(self, target: AlphaStrikeUnit, measured: Measured) -> Iterator[Option]:
        unit = self.unit
        for kind in physical_attacks_of(unit, self.stats):
            said = PhysicalAttack(unit=unit.number, target=target.number, kind=kind)
            self._describe(said, measured)
            try:
                blow = wind_up(self.table, said)
            except Refused:
                continue
            chance = chance_to_hit(blow)
            if not chance or (kind in RAMMING and not self._may_ram(target, kind)):
                continue
            own = float(chance) * blow.own_damage(landed=True) + float(1 - chance) * blow.own_damage(landed=False)
            said.why = f"Its best blow is the {NAMES[kind]}: {percent(chance)} to hit, for {blow.damage_text}."
            yield Option(said, float(chance) * _worth(blow.value + blow.from_behind, target) - own)

    def _may_ram(self, target: AlphaStrikeUnit, kind: str) -> bool:
        return self.unit.card.turn.mode == ("ground" if kind == "charge" else "jump") and not target.card.turn.rammed

    def _describe(self, said: WeaponAttack | PhysicalAttack, measured: Measured) -> None:
        said.rear, said.woods = measured.side == "rear", bool(measured.woods or measured.target_woods)
        said.visible = "part" if measured.cover else "most"


def _pips(target: AlphaStrikeUnit) -> int:
    return target.card.armor + target.card.structure


def _worth(points: float, target: AlphaStrikeUnit) -> float:
    return _pips(target) + FOR_A_KILL if points >= _pips(target) else points
