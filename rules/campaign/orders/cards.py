"""Typed-in cards, and ProtoMech points."""

from msgspec import structs

from rules.alpha_strike.criticals import has_fatal_damage, possible_criticals, revive_if_sound
from rules.alpha_strike.design import GAME, CardDesign, Family
from rules.alpha_strike.orders.turn import AlphaStrikeOrder
from rules.alpha_strike.protomechs import PROTOMECHS_IN_A_POINT, point_of
from rules.alpha_strike.stats import Critical
from rules.alpha_strike.transport import dismount, passengers_of
from rules.alpha_strike.unit import AlphaStrikeUnit
from rules.campaign.orders.muster import Enlist
from rules.campaign.orders.roster import HandedOver
from rules.campaign.prices import is_charged
from rules.core.errors import Refused
from rules.core.formations.groups import join, unused_name
from rules.core.log import UnitEvent
from rules.core.table import Table
from rules.core.unit import Skill, design_from


class CardRevised(UnitEvent, tag="CardRevised"):
    wording = "The card of {unit} is changed"


class PointFormed(UnitEvent, tag="PointFormed"):
    wording = "{unit} leads a point of five"


def _newest(table: Table) -> AlphaStrikeUnit:
    return table.unit(table.counters[table.units.name], AlphaStrikeUnit)


def _change_sides(table: Table, unit: AlphaStrikeUnit, force: int) -> None:
    """It leaves its formation, its carrier and its passengers behind."""
    table.log(HandedOver(unit.number, table.force(force).name))
    for each in (unit, *passengers_of(table, unit)):
        dismount(table, each)
    unit.force = force
    unit.leave_formation()


class EnlistCard(Enlist, kw_only=True, tag="enlist_card"):
    game = GAME

    skill: Skill = 4

    def resolve(self, table: Table) -> None:
        super().resolve(table)
        _newest(table).pilot.gunnery = self.skill


class ReviseCard(AlphaStrikeOrder, kw_only=True, tag="revise_card"):
    """Change what is printed on a card. It keeps as much of its damage as the new card has boxes for."""

    from_pages = False
    needs_roster = True  # for the names that are taken

    blueprint: str
    skill: Skill = 4
    force: int | None = None  # another that it joins

    def needs_gm(self, table: Table) -> bool:
        return is_charged(table) or self.force is not None

    def resolve(self, table: Table) -> None:
        old = table.unit(self.unit, AlphaStrikeUnit)
        was, design, card = old.design, design_from(self.blueprint, CardDesign), old.card
        table.log(CardRevised(self.unit))
        was_wrecked = has_fatal_damage(old)
        name = old.name if design.name == was.name else design.name
        unit = table.units[self.unit] = structs.replace(old, name=name, blueprint=self.blueprint)
        if name != old.name:
            table.name_apart(unit)
        unit.pilot.gunnery = self.skill
        if self.force is not None:
            _change_sides(table, unit, self.force)
        armor, structure = design.armor - was.armor, design.structure - was.structure
        card.armor, card.settled_armor = max(0, card.armor + armor), max(0, card.settled_armor + armor)
        card.structure = max(0, card.structure + structure)
        card.settled_structure = max(0, card.settled_structure + structure)
        card.heat *= design.tracks_heat
        card.grounded = design.can_fly and (card.grounded if was.can_fly else design.is_dropship)
        possible = possible_criticals(design)
        card.settled_criticals = sum(hit in possible for hit in old.criticals_in_effect)
        card.criticals = [hit for hit in card.criticals if hit in possible]
        if len(design.batteries) != len(was.batteries):
            card.battery_hits = [0] * card.criticals.count(Critical.WEAPON) if design.batteries else []
        if has_fatal_damage(unit):
            table.destroy(unit, "its damage is more than the new card can take")
        elif was_wrecked:
            revive_if_sound(table, unit)


class FormPoint(AlphaStrikeOrder, kw_only=True, tag="form_point"):
    """Add copies of a ProtoMech until there are five. Each moves, fires and takes damage alone."""

    needs_roster = True

    def needs_gm(self, table: Table) -> bool:
        return is_charged(table)

    def resolve(self, table: Table) -> None:
        leader = table.unit(self.unit, AlphaStrikeUnit)
        if leader.design.family is not Family.PROTOMECH:
            raise Refused("Only ProtoMechs form points of five cards.")
        missing = PROTOMECHS_IN_A_POINT - len(point_of(table, leader))
        if missing <= 0:
            raise Refused(f"The point of {leader.name} is already full.")
        table.log(PointFormed(leader.number))
        taken = {unit.group for unit in table.fielded(leader.force)}
        leader.group = leader.group or unused_name("Point", taken)
        copy = EnlistCard(
            force=leader.force, kind=leader.kind, blueprint=leader.blueprint, hidden=leader.hidden, skill=leader.skill
        )
        for _ in range(missing):
            copy.resolve(table)
            join(_newest(table), leader.group, [leader])
