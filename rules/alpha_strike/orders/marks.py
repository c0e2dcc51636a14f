"""Marking an Alpha Strike card by hand."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.alpha_strike.criticals import (
    CRITICAL_TABLE,
    has_fatal_damage,
    mark_critical,
    possible_criticals,
    revive_if_sound,
    roll_critical,
    roll_motive_damage,
)
from rules.alpha_strike.damage import Hit, take_hit
from rules.alpha_strike.declarations import Points
from rules.alpha_strike.design import MOST_PIPS, Family
from rules.alpha_strike.orders.turn import AlphaStrikeOrder
from rules.alpha_strike.stats import SHUTDOWN, Critical
from rules.alpha_strike.transport import destroy_passengers, destroy_with_cargo
from rules.alpha_strike.unit import AlphaStrikeUnit, Heat
from rules.core.errors import Refused
from rules.core.log import Damage, UnitEvent, Weight
from rules.core.phase import Phase
from rules.core.table import Table
from rules.core.unit import Mark

Pips = Annotated[int, Meta(ge=0, le=MOST_PIPS)]
MOST_CRITICALS = 60


class CardMarked(UnitEvent, tag="CardMarked"):
    wording = "{unit}: {change}"

    change: str


class DamageDealt(UnitEvent, tag="CardDamaged"):
    weight = Weight.NOTABLE
    wording = "{unit} is dealt {points} damage"

    points: int


class MarkCard(AlphaStrikeOrder, kw_only=True, tag="mark"):
    """Set the card, in effect at once and with no rolls."""

    armor: Pips | None = None
    structure: Pips | None = None
    heat: Heat | None = None
    criticals: Annotated[list[Critical], Meta(max_length=MOST_CRITICALS)] | None = None

    def resolve(self, table: Table) -> None:
        unit = table.unit(self.unit, AlphaStrikeUnit)
        card = unit.card
        table.log(CardMarked(unit.number, "card set by hand"))
        if self.armor is not None:
            card.armor = _checked_pips(unit, "armor", self.armor)
        if self.structure is not None:
            card.structure = _checked_pips(unit, "structure", self.structure)
        if self.heat is not None:
            card.heat = _checked_heat(unit, self.heat)
        if self.criticals is not None:
            card.criticals = [_checked_critical(unit, critical) for critical in self.criticals]
            card.battery_hits = [0] * card.criticals.count(Critical.WEAPON) if unit.design.batteries else []
        if has_fatal_damage(unit):
            unit.destruction = Mark.MARKED
            destroy_passengers(table, unit)
        else:
            revive_if_sound(table, unit)
        unit.take_effect()


class MarkPips(AlphaStrikeOrder, kw_only=True, tag="mark_pips"):
    """A tap on a pip. Damage waits for the End Phase like any other, and a correction counts at once."""

    track: Literal["armor", "structure"]
    left: Pips

    def resolve(self, table: Table) -> None:
        unit = table.unit(self.unit, AlphaStrikeUnit)
        card, left = unit.card, _checked_pips(unit, self.track, self.left)
        if self.track == "armor":
            lost, card.armor, card.settled_armor = card.armor - left, left, max(left, card.settled_armor)
        else:
            lost, card.structure = card.structure - left, left
            card.settled_structure = max(left, card.settled_structure)
        table.log(CardMarked(unit.number, f"{'armour' if self.track == 'armor' else 'structure'} marked at {left}"))
        if lost > 0:
            table.log(Damage(unit.number, lost))
        if not card.structure:
            destroy_with_cargo(table, unit, "no structure is left")
        elif lost < 0:
            revive_if_sound(table, unit)


class MarkHeat(AlphaStrikeOrder, kw_only=True, tag="mark_heat"):
    """The End Phase leaves the mark alone, and adds only what happens after it.

    A shutdown that is marked before the Combat Phase is last turn's, so the unit restarts as usual.
    """

    level: Heat

    def resolve(self, table: Table) -> None:
        unit = table.unit(self.unit, AlphaStrikeUnit)
        battle, turn = table.battle, unit.card.turn
        table.log(CardMarked(unit.number, f"heat marked at {'S' if self.level == SHUTDOWN else self.level}"))
        unit.card.heat = _checked_heat(unit, self.level)
        turn.overheat = turn.heat_received = 0
        is_before_combat = battle.phased and battle.phase in (Phase.INITIATIVE, Phase.MOVEMENT)
        turn.keeps_heat = not (is_before_combat and unit.is_shut_down)
        turn.firing_counted = turn.fired


class MarkCritical(AlphaStrikeOrder, kw_only=True, tag="mark_critical"):
    critical: Critical
    battery: Annotated[int, Meta(ge=0)] | None = None

    def resolve(self, table: Table) -> None:
        unit = table.unit(self.unit, AlphaStrikeUnit)
        if self.battery is not None and self.battery >= len(unit.design.batteries):
            raise Refused(f"{unit.name} has no such arc.")
        if len(unit.card.criticals) >= MOST_CRITICALS:
            raise Refused("The card has no room for another critical hit.")
        mark_critical(table, unit, _checked_critical(unit, self.critical), self.battery)


class ClearCritical(AlphaStrikeOrder, kw_only=True, tag="clear_critical"):
    """Rub out the latest hit of a kind."""

    critical: Critical

    def resolve(self, table: Table) -> None:
        unit = table.unit(self.unit, AlphaStrikeUnit)
        card = unit.card
        places = [place for place, critical in enumerate(card.criticals) if critical is self.critical]
        if not places:
            raise Refused(f"{unit.name} has no {self.critical.label} hit.")
        table.log(CardMarked(unit.number, f"{self.critical.label} hit rubbed out"))
        del card.criticals[places[-1]]
        if places[-1] < card.settled_criticals:
            card.settled_criticals -= 1
            if self.critical is Critical.CREW_STUNNED:
                card.stunned_for = 0
        if self.critical is Critical.WEAPON:
            del card.battery_hits[-1:]
        revive_if_sound(table, unit)


class MarkBeacon(AlphaStrikeOrder, kw_only=True, tag="mark_beacon"):
    attached: bool

    def resolve(self, table: Table) -> None:
        table.log(CardMarked(self.unit, "Narc pod attached" if self.attached else "Narc pod removed"))
        table.unit(self.unit, AlphaStrikeUnit).card.beacon = self.attached


class DamageCard(AlphaStrikeOrder, kw_only=True, tag="damage"):
    """Damage from a hit that was rolled on the table, with the critical and motive rolls that follow."""

    amount: Points
    rear: bool = False

    def resolve(self, table: Table) -> None:
        unit = table.unit(self.unit, AlphaStrikeUnit)
        points = self.amount + (self.rear and unit.has_rear)
        table.log(DamageDealt(unit.number, points))
        take_hit(table, unit, Hit(points, "plain"))


class RollCritical(AlphaStrikeOrder, kw_only=True, tag="roll_critical"):
    motive: bool = False

    def resolve(self, table: Table) -> None:
        unit = table.unit(self.unit, AlphaStrikeUnit)
        family, what = unit.design.family, "motive damage" if self.motive else "critical hits"
        if unit.is_destroyed or family not in ((Family.VEHICLE,) if self.motive else CRITICAL_TABLE):
            raise Refused(f"{unit.name} does not roll for {what}.")
        table.log(CardMarked(unit.number, f"a roll for {what}"))
        if self.motive:
            roll_motive_damage(table, unit)
        else:
            roll_critical(table, unit, "by hand")


def _checked_pips(unit: AlphaStrikeUnit, track: str, left: int) -> int:
    printed = unit.design.armor if track == "armor" else unit.design.structure
    if left > printed:
        raise Refused(f"{unit.name} has only {printed} of those pips.")
    return left


def _checked_heat(unit: AlphaStrikeUnit, level: int) -> int:
    if level and not unit.design.tracks_heat:
        raise Refused(f"{unit.name} has no heat scale.")
    return level


def _checked_critical(unit: AlphaStrikeUnit, critical: Critical) -> Critical:
    if critical not in possible_criticals(unit.design):
        raise Refused(f"{unit.name} cannot take a {critical.label} hit.")
    return critical
