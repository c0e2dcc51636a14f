"""Alpha Strike: declaring an attack. The form lives in the address, and each way of rolling it is a button."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple
from zlib import crc32

from django.http import HttpResponse
from msgspec import Struct, structs

from rules.alpha_strike.area_attack import AreaAttacked, area_modifiers
from rules.alpha_strike.combat import CardAttacked
from rules.alpha_strike.declarations import PhysicalKind
from rules.alpha_strike.game import cards_of
from rules.alpha_strike.heat import heat_after_firing
from rules.alpha_strike.odds import chance_to_hit, outlook
from rules.alpha_strike.orders.turn import AreaAttack, Physical, Strike
from rules.alpha_strike.physical_attack import NAMES, RAMMING, REACH, Blow, physical_attacks_of, wind_up
from rules.alpha_strike.questions import can_give_cover, modes_of, physical_questions, weapon_questions
from rules.alpha_strike.sight import RANGE_LIMITS, UNDERWATER_RANGE_LIMITS, is_underwater
from rules.alpha_strike.to_hit import own_movement
from rules.alpha_strike.unit import CardUnit, Mode
from rules.alpha_strike.values import BRACKETS
from rules.alpha_strike.weapon_attack import Shot, aim
from rules.alpha_strike.weapons import Weapon, weapons_of
from rules.core.errors import Refused
from rules.core.odds.exact import chance_to_roll
from rules.core.table import Table
from tabletop.play.story import Story
from tabletop.web.fields import nested, read_fields
from tabletop.web.guards import game_page
from tabletop.web.screens import show
from tabletop.web.visit import Visit


class Choices(Struct):
    """The fields that shape the form."""

    way: Literal["weapons", "physical", "area"] = "weapons"
    target: int | None = None
    weapon: str = ""
    again: bool = False  # show the form although the unit has had its attack


class Option(NamedTuple):
    """One button: the attack that it would make, or why it cannot."""

    label: str
    reach: str
    fields: dict[str, Any]  # what the button adds to the form
    attack: Shot | Blow | None
    refusal: str = ""


@dataclass
class AttackForm:
    table: Table
    attacker: CardUnit
    typed: dict[str, Any]

    @cached_property
    def choices(self) -> Choices:
        return read_fields(self.typed, Choices)

    @cached_property
    def others(self) -> list[CardUnit]:
        return [unit for unit in cards_of(self.table) if unit is not self.attacker and not unit.is_out]

    @cached_property
    def enemies(self) -> list[CardUnit]:
        return [unit for unit in self.others if unit.force != self.attacker.force and unit.card.carrier is None]

    @cached_property
    def friends(self) -> list[CardUnit]:
        return [unit for unit in self.others if unit.force == self.attacker.force]

    @property
    def spotters(self) -> list[CardUnit]:
        return [unit for unit in self.friends if unit.can_act]

    @property
    def covers(self) -> list[CardUnit]:
        return [unit for unit in self.others if can_give_cover(unit)]

    @cached_property
    def target(self) -> CardUnit | None:
        """The one that was picked, or else last turn's if it is not dying, or the only one there is."""
        by_number = {unit.number: unit for unit in self.others}
        only = self.enemies[0] if len(self.enemies) == 1 else None
        last = by_number.get(self.attacker.card.last_target or 0)
        return by_number.get(self.choices.target or 0, last if last and not last.is_destroyed else only)

    @cached_property
    def weapons(self) -> list[Weapon]:
        return list(weapons_of(self.attacker.design, self.attacker.stats(self.table.rules)))

    @cached_property
    def weapon(self) -> Weapon:
        """The one that was picked, or else the first that has yet to fire."""
        picked = (weapon for weapon in self.weapons if weapon.key == self.choices.weapon)
        unspent = (weapon for weapon in self.weapons if weapon.uses not in self.attacker.card.turn.attacks)
        return [*picked, *(weapon for weapon in unspent if weapon.kind in ("main", "arc")), self.weapons[0]][0]

    @property
    def weapon_labels(self) -> dict[str, str]:
        return {weapon.key: weapon.label for weapon in self.weapons}

    @property
    def overheat_levels(self) -> dict[int, str]:
        return {level: f"+{level}" if level else "None" for level in range(self.attacker.overheat_left + 1)}

    @cached_property
    def own_modes(self) -> list[Mode]:
        """The ways in which the attacker may have moved, if they bear on its aim."""
        rules = self.table.rules
        modes: list[Mode] = [mode for mode in modes_of(rules, self.attacker) if mode != "sprint"]
        return modes if any(each.value for mode in modes for each in own_movement(rules, self.attacker, mode)) else []

    @cached_property
    def blows(self) -> list[PhysicalKind]:
        return physical_attacks_of(self.attacker, self.attacker.stats(self.table.rules))

    @property
    def can_ram(self) -> bool:
        return any(kind in RAMMING for kind in self.blows)

    @cached_property
    def ways(self) -> dict[str, str]:
        return {"weapons": "Weapons", **({"physical": "Physical"} if self.blows else {}), "area": "Area"}

    @property
    def way(self) -> str:
        return self.choices.way if self.choices.way in self.ways else "weapons"

    @cached_property
    def asked(self) -> set[str]:
        if self.way == "area":
            return {"damage", "radius", "range", "landed", "modifier", "target_number"}
        if self.target is None:
            return set()
        if self.way == "physical":
            return physical_questions(self.table.rules, self.attacker, self.target)
        return weapon_questions(self.table.rules, self.attacker, self.target, self.weapon)

    @cached_property
    def said(self) -> Strike | Physical | AreaAttack:
        """An answer to a question that is no longer asked, such as overheat after a change of weapon, is dropped."""
        fields = {name: value for name, value in self.typed.items() if name in self.asked}
        fields["unit"] = self.attacker.number
        if self.way == "area":
            return read_fields({"damage": 2, "radius": 2, **fields}, AreaAttack)
        fields["target"] = self.target.number if self.target else 0
        if self.target and fields.get("target_mode") not in modes_of(self.table.rules, self.target):
            fields.pop("target_mode", None)
        if self.way == "physical":
            return read_fields(fields, Physical)
        if "spotter" in self.asked and self.spotters:
            fields.setdefault("spotter", self.spotters[0].number)
        return read_fields({**fields, "weapon": self.weapon.key}, Strike)

    @property
    def stamp(self) -> dict[str, Any]:
        """What every button sends. `way` and `again` belong to the page and not to the order, so they are blanked."""
        made = len(self.attacker.card.turn.attacks)
        return {
            "unit": self.attacker.number,
            "turn": self.table.battle.turn,
            "attacks_made": made,
            "way": "",
            "again": "",
        }

    @cached_property
    def options(self) -> list[Option]:
        said = self.said
        if self.target is None or isinstance(said, AreaAttack):
            return []
        if isinstance(said, Physical):
            return [self._option(NAMES[kind], REACH.get(kind, "in contact"), kind=kind) for kind in self.blows]
        if said.inches is not None:
            return [self._option("fire", f"at {said.inches:g}″")]
        limits = UNDERWATER_RANGE_LIMITS if is_underwater(self.attacker, self.weapon) else RANGE_LIMITS
        reaches = [f"to {inches}″" for inches in limits] + ["beyond"] * bool(self.weapon.damage[-1])
        return [self._option(bracket, reach, range=bracket) for bracket, reach in zip(BRACKETS, reaches, strict=False)]

    def _option(self, label: str, reach: str, **fields: Any) -> Option:
        label = label[0].upper() + label[1:]
        said: Any = structs.replace(self.said, **fields)
        try:
            attack = wind_up(self.table, said) if isinstance(said, Physical) else aim(self.table, said)
        except Refused as refusal:
            return Option(label, reach, fields, None, str(refusal))
        return Option(label, reach, fields, attack)


def _form(visit: Visit, number: int) -> AttackForm:
    return AttackForm(visit.table, visit.unit(number, CardUnit), nested(visit.request.GET))


def _latest_attack(visit: Visit, attacker: CardUnit) -> Story | None:
    """The unit's newest attack, if that was in this turn."""

    def is_its_attack(story: Story) -> bool:
        title = story.entries[0]
        return (
            isinstance(title, CardAttacked | AreaAttacked) and title.unit == attacker.number and not story.action.undone
        )

    return visit.latest(attacker.number, is_its_attack) if attacker.card.turn.attacks else None


@game_page
def attack(visit: Visit, number: int) -> HttpResponse:
    form, table = _form(visit, number), visit.table
    attacker = form.attacker
    finished = table.battle.phased and attacker.card.turn.done and not form.choices.again
    story = _latest_attack(visit, attacker)
    waiting = table.game.yet_to_act(table) if finished else []
    friends = [unit for unit in waiting if unit.force == attacker.force]
    return show(
        visit,
        "alpha_strike/attack.html",
        form=form,
        unit=attacker,
        finished=finished,
        story=story,
        struck=table.units.get(getattr(story.entries[0], "target", 0)) if story else None,
        next_up=next((unit for unit in friends if unit.number > number), friends[0] if friends else None),
        waiting=waiting,
        odds_id=f"{visit.campaign.version}-{crc32(visit.request.GET.urlencode().encode())}",
    )


@game_page
def odds(visit: Visit, number: int) -> HttpResponse:
    """Loaded after the form, since each figure takes some hundreds of trial attacks."""
    outlooks = [option.attack and outlook(option.attack) for option in _form(visit, number).options]
    return show(visit, "alpha_strike/odds.html", outlooks=outlooks)


template_globals = [area_modifiers, chance_to_hit, chance_to_roll, heat_after_firing]
