"""A volley with no game round it, under one ruleset. The odds lab and the `odds` command both ask here."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from msgspec.structs import replace

from rules.classic.cluster import ClusterRule, cluster_rule
from rules.classic.design import ClassicDesign
from rules.classic.game import CLASSIC
from rules.classic.odds import locations
from rules.classic.odds.attack import volley_chances
from rules.classic.odds.volley import D6, HITS, VolleyOdds, deals_damage, measured, plain
from rules.classic.salvo import HIGHEST_TARGET_NUMBER, Bracket, FireRule, Salvo
from rules.classic.unit import ClassicUnit
from rules.classic.weapons.attack import Attack
from rules.classic.weapons.form import plan_attack
from rules.classic.weapons.plan import Planner, plan_shots
from rules.classic.weapons.shot import Shot
from rules.classic.weapons.situation import Choice, Situation
from rules.classic.weapons.stand_in import attacker_with, target_off_sheet
from rules.classic.weapons.to_hit import working
from rules.classic.weapons.volley import Volley
from rules.core.errors import Refused
from rules.core.log import Modifier, total_of
from rules.core.odds.estimate import Estimate
from rules.core.ruleset import STANDARD, Rule, Ruleset
from rules.core.table import skirmish

TARGET_NUMBERS = range(2, HIGHEST_TARGET_NUMBER + 1)
MOST_WEAPONS = 40
MOST_DAMAGE = 600
RAPID_FIRE = ("ultra", "rotary")
FIRE_SWITCHES = tuple(
    kind for kind in Rule.kinds() if issubclass(kind, FireRule) or kind.option_of in ClusterRule.kinds()
)


@dataclass
class Battery:
    """An attacker, and which of its weapons it fires."""

    unit: ClassicUnit
    choices: Sequence[Choice]

    @classmethod
    def of_weapons(cls, weapons: Sequence[Choice]) -> "Battery":
        """They are all in one location, so that weapon grouping can link them."""
        if sum(choice.count for choice in weapons) > MOST_WEAPONS:
            raise Refused(f"Odds are worked out for {MOST_WEAPONS} weapons at most.")
        unit, choices = attacker_with(weapons)
        design = replace(unit.design, mounts=tuple(replace(mount, location="CT") for mount in unit.design.mounts))
        return cls(replace(unit, blueprint=design.blueprint), choices)

    @classmethod
    def of_design(cls, design: ClassicDesign, distance: int | None = None, rules: Ruleset | None = None) -> "Battery":
        """Everything that bears on a target to its front and does damage, at its highest rate of fire.

        One-shot launchers are no part of a usual volley, and count only if there is nothing else.
        """
        table = skirmish(CLASSIC, design, rules=rules or Ruleset())
        unit = table.unit(1, ClassicUnit)
        attack = Attack(table, unit, target_off_sheet(), Situation(range=distance, arc="front"), TARGET_NUMBERS[0])
        offers = [offer for offer in plan_attack(attack).offers if offer.ticked and deals_damage(offer.shot)]
        choices = [
            Choice(mount=offer.mount, mode=list(offer.modes)[-1] if offer.shot.behavior in RAPID_FIRE else "")
            for offer in [offer for offer in offers if "one-shot" not in offer.shot.weapon.traits] or offers
        ]
        if not choices:
            raise Refused(f"{design.name} has no weapon that can damage a target to its front at that range.")
        return cls(unit, choices)


@dataclass
class Trial:
    """One battery under one ruleset. Raises `Refused` if it cannot fire.

    Unless it is `final`, the target number is that of the standard game, and the cluster rule may change it: the
    Big Red Die takes 1 off for Artemis IV. Only so are two rules compared in the same situation.
    """

    battery: Battery
    rules: Ruleset
    target_number: int
    distance: int | None = None
    final: bool = True

    def __post_init__(self) -> None:
        self.rule = cluster_rule(self.rules)
        self.shots = shots = self._planned(None)
        for shot in shots:
            if not deals_damage(shot):
                raise Refused(f"The {shot.weapon.name} does no damage, as it is loaded.")
        if sum(shot.salvo.full_damage for shot in shots) > MOST_DAMAGE:
            raise Refused(f"Odds are worked out for a volley of {MOST_DAMAGE} points at most.")

    @cached_property
    def odds(self) -> VolleyOdds:
        return VolleyOdds(self.rules, (shot.salvo for shot in self.shots))

    @cached_property
    def by_target_number(self) -> dict[int, VolleyOdds]:
        def moved(by: int) -> VolleyOdds:
            return VolleyOdds(self.rules, (plain(shot.salvo, shot.target_number + by) for shot in self.shots))

        return {needs: moved(needs - self.target_number) for needs in TARGET_NUMBERS}

    @cached_property
    def head_hits(self) -> tuple[Fraction, Fraction]:
        return locations.head_hits(self.odds, _possible(self.shots))

    @cached_property
    def throws(self) -> locations.Throws:
        return locations.throws(self.odds, _possible(self.shots))

    def against(self, target: ClassicDesign, trials: int) -> dict[str, Estimate]:
        """Estimates for an undamaged unit of that design, hit from the front."""
        attack = self._attack(target, self.rules)
        volley = Volley(_possible(self._planned(target)), self.rule, attack.situation)
        return volley_chances(attack.table, volley, attack.target, trials)

    def _planned(self, target: ClassicDesign | None) -> list[Shot]:
        attack = self._attack(target, self.rules)
        if self.final:
            return plan_shots(attack, self.battery.choices)
        standard = self._attack(target, replace(self.rules, cluster=STANDARD))
        return [self._converted(shot, standard, attack) for shot in plan_shots(standard, self.battery.choices)]

    def _converted(self, shot: Shot, standard: Attack, attack: Attack) -> Shot:
        """A shot of the standard game, with what this rule changes in its range and cluster modifiers."""
        by_range = Modifier("range", _working(attack, shot) - _working(standard, shot))

        def convert(salvo: Salvo) -> Salvo:
            return self.rule.prepare(salvo.but(modifiers=(*salvo.modifiers, by_range)))

        return replace(shot, salvo=convert(shot.salvo), engaged=shot.engaged and convert(shot.engaged))

    def _attack(self, design: ClassicDesign | None, rules: Ruleset) -> Attack:
        table, target = skirmish(CLASSIC, rules=rules), target_off_sheet()
        if design:
            table.units[2] = CLASSIC.new_unit(design, number=2, force=2, battle=1)
            target = table.unit(2, ClassicUnit)
        return Attack(table, self.battery.unit.copy(), target, Situation(range=self.distance), self.target_number)


def _working(attack: Attack, shot: Shot) -> int:
    reach = Planner(attack).reach(shot.load)
    return total_of(working(attack, shot.mounts[0], shot.load, reach, shot.bracket or Bracket.SHORT, aim=""))


def _possible(shots: Sequence[Shot]) -> list[Shot]:
    return [shot for shot in shots if shot.target_number <= HIGHEST_TARGET_NUMBER]


def white_die_needed(rule: ClusterRule, red: int, target_number: int) -> int | None:
    """For a rule with no table: the least that lands a group beside this red die, or None if nothing does."""
    salvo = plain(Salvo(name="", damage=1, scatters=True), target_number)
    faces_that_land = measured(rule, salvo, red, HITS).probability(1) * len(D6)
    return len(D6) + 1 - int(faces_that_land) if faces_that_land else None
