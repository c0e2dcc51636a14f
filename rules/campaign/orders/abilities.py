"""Giving a pilot abilities and Edge. Where things have a price, that is for the GM."""

from collections.abc import Iterable

from rules.campaign.prices import is_charged
from rules.classic.unit import ClassicUnit
from rules.classic.weapons.abilities import with_weapon_named
from rules.core.errors import Refused
from rules.core.log import Advice, UnitEvent
from rules.core.order import UnitOrder
from rules.core.pilots.abilities import Held, checked, doubts_about, one_of_each, own_abilities, read_ability
from rules.core.pilots.edge import TRIGGERS, trigger_key, trigger_of
from rules.core.pilots.state import MOST_ABILITIES, AbilityText, EdgePoints, Triggers
from rules.core.table import Table
from rules.core.unit import Unit


class AbilitiesSet(UnitEvent, tag="AbilitiesSet"):
    wording = "The pilot of {unit} {change}"

    change: str


def set_abilities(table: Table, unit: Unit, texts: Iterable[str]) -> None:
    """One that the pilot has already may stay, even if it came from a file and is not on the list."""
    own = own_abilities(unit.pilot)
    abilities = one_of_each(
        read_ability(text) if read_ability(text) in own else _new(table, unit, text) for text in texts
    )
    if len(abilities) > MOST_ABILITIES:
        raise Refused(f"A pilot has at most {MOST_ABILITIES} abilities.")
    unit.pilot.abilities = abilities


def _new(table: Table, unit: Unit, text: str) -> Held:
    held = checked(text, table.game.key)
    return with_weapon_named(held, unit) if isinstance(unit, ClassicUnit) else held


def tell_abilities(table: Table, unit: Unit, change: str = "") -> None:
    titles = ", ".join(held.title for held in own_abilities(unit.pilot))
    table.log(AbilitiesSet(unit.number, change or f"has {titles or 'no abilities'}"))
    for doubt in doubts_about(unit.pilot, table.game.key):
        table.log(Advice(doubt, about=(unit.number,)))


class AddAbility(UnitOrder, kw_only=True, tag="add_ability"):
    """It takes the place of any that the pilot has under the same key."""

    ability: AbilityText

    def needs_gm(self, table: Table) -> bool:
        return is_charged(table)

    def resolve(self, table: Table) -> None:
        unit = table.unit(self.unit, Unit)
        held = _new(table, unit, self.ability)
        set_abilities(table, unit, [*unit.pilot.abilities, held.text])
        tell_abilities(table, unit, f"gains {held.title}")


class RemoveAbility(UnitOrder, kw_only=True, tag="remove_ability"):
    ability: AbilityText  # its key

    def needs_gm(self, table: Table) -> bool:
        return is_charged(table)

    def resolve(self, table: Table) -> None:
        unit, unwanted = table.unit(self.unit, Unit), read_ability(self.ability)
        kept = [held.text for held in own_abilities(unit.pilot) if held.key != unwanted.key]
        if kept == unit.pilot.abilities:
            raise Refused(f"The pilot of {unit.name} does not have {unwanted.name}.")
        unit.pilot.abilities = kept
        tell_abilities(table, unit, f"gives up {unwanted.name}")


class SetEdge(UnitOrder, kw_only=True, tag="set_edge"):
    """A figure that is left out stays as it is. What the points are spent on is always the player's to choose."""

    points: EdgePoints | None = None
    tokens: EdgePoints | None = None
    triggers: Triggers = []

    def needs_gm(self, table: Table) -> bool:
        pilot = table.unit(self.unit, Unit).pilot
        is_same = self.points in (None, pilot.edge) and self.tokens in (None, pilot.edge_tokens)
        return is_charged(table) and not is_same

    def resolve(self, table: Table) -> None:
        pilot = table.unit(self.unit, Unit).pilot
        triggers = list(dict.fromkeys(map(trigger_key, self.triggers)))
        for key in triggers:
            if key not in TRIGGERS and key not in pilot.edge_triggers:
                raise Refused(f"Edge has no trigger called “{key}”.")
        pilot.edge_triggers = triggers
        if self.points is not None:
            pilot.edge = self.points
        if self.tokens is not None:
            pilot.edge_tokens = self.tokens
        spent_on = ", ".join(trigger_of(key).name for key in triggers) or "nothing yet"
        parts = [f"{pilot.edge} Edge, set for {spent_on}"] if pilot.edge else []
        if pilot.edge_tokens:
            parts.append("1 Edge token" if pilot.edge_tokens == 1 else f"{pilot.edge_tokens} Edge tokens")
        table.log(AbilitiesSet(self.unit, f"has {', and '.join(parts) or 'no Edge'}"))
