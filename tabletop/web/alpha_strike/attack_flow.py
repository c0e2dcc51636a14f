"""The attacks that the Alpha Strike form can stand for. Each way of rolling one is a button."""

from collections.abc import Set
from functools import cached_property
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.alpha_strike.declarations import PhysicalKind
from rules.alpha_strike.orders.turn import AreaAttack, PhysicalAttack, WeaponAttack
from rules.alpha_strike.physical_attack import NAMES, REACH, Blow, physical_attacks_of, wind_up
from rules.alpha_strike.questions import may_yet_spot, modes_of, physical_questions, weapon_questions
from rules.alpha_strike.sight import RANGE_LIMITS, UNDERWATER_RANGE_LIMITS, is_underwater
from rules.alpha_strike.unit import AlphaStrikeUnit
from rules.alpha_strike.values import BRACKETS
from rules.alpha_strike.weapon_attack import Shot, aim
from rules.alpha_strike.weapons import Weapon, weapons_of
from rules.core.errors import Refused
from rules.core.pilots.abilities import held_by
from rules.core.sightings import sight_between
from rules.core.unit import Unit
from tabletop.web.attack.flow import AttackFlow
from tabletop.web.attack.parts import Options, unit_options
from tabletop.web.forms import Form

Way = Literal["weapons", "physical", "area"]

AREA_QUESTIONS = frozenset({"damage", "radius", "range", "landed", "nearby", "modifier", "target_number", "told"})
NO_SPOTTER = 0
USUAL_BLAST = {"damage": 2, "radius": 2}
READ_WHEN_POSTED: dict[Way, set[str]] = {
    "weapons": {"turn", "weapon", "range"},
    "physical": {"turn", "kind"},
    "area": {"turn"},
}
PER_TARGET = {
    "rear": "",
    "woods": "",
    "woods_inches": "",
    "visible": "",
    "behind_building": "",
    "cover_unit": "",
    "inches": "",
    "adjacent": "",
    "base_contact": "",
    "out_of_arc": "",
    "target_mode": "ground",
    "network_range": "",
    "ecm": "",
    "moved": "",
    "modifier": "",
    "target_number": "",
    "told[]": "",
}


class Choices(Struct):
    """The fields that shape the form."""

    way: Way = "weapons"
    weapon: str = ""
    spotter: int | None = None
    again: bool = False  # show the form although the unit has had its attack


class Option(NamedTuple):
    """One button: the attack that it would make, or why it cannot."""

    label: str
    reach: str
    order: WeaponAttack | PhysicalAttack
    attack: Shot | Blow | None
    refusal: str = ""


class AlphaStrikeFlow(AttackFlow[AlphaStrikeUnit]):
    unit_kind = AlphaStrikeUnit
    orders = (WeaponAttack, PhysicalAttack, AreaAttack)
    per_target = PER_TARGET

    def order(self) -> WeaponAttack | PhysicalAttack | AreaAttack:
        if self.way != self.choices.way:
            raise Refused(f"{self.attacker.name} cannot make a physical attack.")
        if self.way != "area":
            self.check_target()
        return self._order_of(self.asked | READ_WHEN_POSTED[self.way])

    @property
    def enemies(self) -> list[AlphaStrikeUnit]:
        return [unit for unit in super().enemies if unit.card.carrier is None]

    def usual_target(self) -> AlphaStrikeUnit | None:
        """Last turn's if it is not dying, one that has just attacked it, or else the only one there is."""
        last = self.other(self.attacker.card.last_target)
        if last and not last.is_destroyed:
            return last
        for enemy in self.enemies:
            if not enemy.is_destroyed and sight_between(self.table, self.attacker, enemy):
                return enemy
        return self.enemies[0] if len(self.enemies) == 1 else None

    def next_attacker(self) -> Unit | None:
        """A force goes through its cards in order, and then back to any that it passed over."""
        due = [unit for unit in self.table.game.yet_to_act(self.table) if unit.force == self.attacker.force]
        later = [unit for unit in due if unit.number > self.attacker.number]
        return next(iter(later or due), None)

    @cached_property
    def choices(self) -> Choices:
        return Form(Choices, self.fields).valid()

    @property
    def way(self) -> Way:
        return "weapons" if self.choices.way == "physical" and not self.blows else self.choices.way

    @cached_property
    def blows(self) -> list[PhysicalKind]:
        return physical_attacks_of(self.attacker, self.attacker.stats(self.table.rules))

    @cached_property
    def weapons(self) -> list[Weapon]:
        return list(weapons_of(self.attacker.design, self.attacker.stats(self.table.rules)))

    @cached_property
    def weapon(self) -> Weapon:
        """The one that was picked, or else the first that has yet to fire."""
        picked = [weapon for weapon in self.weapons if weapon.key == self.choices.weapon]
        spent = self.attacker.card.turn.attacks
        unspent = [weapon for weapon in self.weapons if weapon.kind in ("main", "arc") and weapon.uses not in spent]
        return (picked or unspent or self.weapons)[0]

    @property
    def spotters(self) -> list[AlphaStrikeUnit]:
        return [unit for unit in self.friends if unit.can_act]

    @property
    def needs_no_spotter(self) -> bool:
        return held_by(self.attacker, "oblique_attacker") is not None

    @property
    def spotter_options(self) -> Options:
        nobody = ((NO_SPOTTER, "Nobody (Oblique Attacker)"),) if self.needs_no_spotter else ()
        return unit_options(self.spotters) + nobody

    @property
    def spotter(self) -> AlphaStrikeUnit | None:
        """The one that was picked, or else the first that could."""
        if self.choices.spotter == NO_SPOTTER and self.needs_no_spotter:
            return None
        return self.other(self.choices.spotter) or next(iter(self.spotters), None)

    @cached_property
    def asked(self) -> frozenset[str]:
        if self.way == "area":
            return AREA_QUESTIONS
        if self.target is None:
            return frozenset()
        if self.way == "physical":
            return frozenset(physical_questions(self.table.rules, self.attacker, self.target) | {"told"})
        asked = weapon_questions(self.table.rules, self.attacker, self.target, self.weapon) | {"told"}
        if "spotter" in asked and self.spotter and not (self.spotter.card.turn.done or self.spotter.card.turn.attacks):
            asked.add("spotter_attacks")
        if "spotter" not in asked and may_yet_spot(self.attacker, self.friends):
            asked.add("spotting")
        return frozenset(asked)

    @property
    def usual(self) -> dict[str, bool | str]:
        """The answers that an earlier attack between the two has left. Woods between do not bear on a blow."""
        kept: dict[str, bool | str] = {
            "rear": self.kept.side == "rear",
            "woods": self.kept.woods > 0 and self.way == "weapons",
            "visible": "part" if self.kept.cover else "",
        }
        return {name: answer for name, answer in kept.items() if answer}

    @cached_property
    def draft(self) -> WeaponAttack | PhysicalAttack | AreaAttack:
        """The order but for what each button adds."""
        return self._order_of(self.asked)

    def _order_of(self, asked: Set[str]) -> WeaponAttack | PhysicalAttack | AreaAttack:
        answers = {name: answer for name, answer in self.usual.items() if name in asked} | self.answers_to(asked)
        if self.way == "area":
            del answers["target"]
            return Form(AreaAttack, USUAL_BLAST | answers).valid()
        if self.target and answers.get("target_mode") not in modes_of(self.table.rules, self.target):
            answers.pop("target_mode", None)
        if self.way == "physical":
            return Form(PhysicalAttack, answers).valid()
        answers.setdefault("weapon", self.weapon.key)
        if "spotter" in asked and self.spotter:
            answers.setdefault("spotter", self.spotter.number)
        if "spotter_attacks" in asked:
            answers.setdefault("spotter_attacks", True)  # until its player says that it holds its fire
        return Form(WeaponAttack, answers).valid()

    @cached_property
    def options(self) -> list[Option]:
        draft = self.draft
        if self.target is None or isinstance(draft, AreaAttack):
            return []
        if isinstance(draft, PhysicalAttack):
            return [
                self._option(NAMES[kind], REACH.get(kind, "in contact"), replace(draft, kind=kind))
                for kind in self.blows
            ]
        if draft.inches is not None:
            return [self._option("fire", f"at {draft.inches:g}″", draft)]
        limits = UNDERWATER_RANGE_LIMITS if is_underwater(self.attacker, self.weapon) else RANGE_LIMITS
        reaches = [f"to {inches}″" for inches in limits]
        if self.weapon.damage[-1]:
            reaches.append("beyond")
        return [
            self._option(bracket, reach, replace(draft, range=bracket))
            for bracket, reach in zip(BRACKETS, reaches, strict=False)
        ]

    def _option(self, label: str, reach: str, order: WeaponAttack | PhysicalAttack) -> Option:
        label = label[0].upper() + label[1:]
        try:
            attack = wind_up(self.table, order) if isinstance(order, PhysicalAttack) else aim(self.table, order)
        except Refused as refusal:
            return Option(label, reach, order, None, str(refusal))
        return Option(label, reach, order, attack)
