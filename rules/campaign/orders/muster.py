"""Putting forces together."""

from typing import Annotated

from msgspec import Meta, structs

from rules.campaign.orders.abilities import set_abilities, tell_abilities
from rules.campaign.prices import Amount, check_quote, is_charged
from rules.campaign.trade import buy, check_crew_can_change, check_unclaimed, release_pilot
from rules.classic.game import CLASSIC
from rules.core.documents import Document
from rules.core.errors import Refused
from rules.core.formations.groups import receive
from rules.core.log import NoUnitEvent, UnitEvent
from rules.core.order import ForceOrder, Order, UnitOrder
from rules.core.pilots.state import Abilities
from rules.core.seats import FIRST_SEAT
from rules.core.table import Force, Table
from rules.core.unit import Name, Skill, Unit

MOST_UNITS = 500
MOST_FORCES = 50
MOST_POINTS = 999_999


class ForceAdded(NoUnitEvent, tag="ForceAdded"):
    wording = "{name} takes the field"

    name: str


class ForceRenamed(NoUnitEvent, tag="ForceRenamed"):
    wording = "{old} is now {name}"

    old: str
    name: str


class Enlisted(UnitEvent, tag="Enlisted"):
    wording = "{unit} joins {force}"

    force: str


class ListBroughtIn(NoUnitEvent, tag="ListBroughtIn"):
    wording = "{force} brings in a force list"

    force: str


class Dismissed(UnitEvent, tag="Dismissed"):
    wording = "{unit} is removed"


class PilotSet(UnitEvent, tag="PilotSet"):
    wording = "{unit} is crewed by {name}, skill {skills}"

    name: str
    skills: str


class PointsSet(UnitEvent, tag="PointsSet"):
    wording = "{unit} is valued at {points:,} {points_name}"

    points: int
    points_name: str


class AddForce(Order, kw_only=True, tag="add_force"):
    name: Name = ""

    def resolve(self, table: Table) -> None:
        if len(table.forces) >= MOST_FORCES:
            raise Refused(f"A game has at most {MOST_FORCES} forces.")
        number = table.next_number(table.forces)
        force = table.forces[number] = Force(number=number, name=self.name.strip() or f"Force {number}")
        table.log(ForceAdded(force.name))


class RenameForce(ForceOrder, kw_only=True, tag="rename_force"):
    name: Name

    def resolve(self, table: Table) -> None:
        force = table.force(self.force)
        table.log(ForceRenamed(force.name, self.name.strip() or force.name))
        force.name = self.name.strip() or force.name
        if table.campaign.saved_force:
            table.campaign.name = force.name


class Enlist(ForceOrder, kw_only=True, tag="enlist"):
    """Add a unit. A page cannot send this one, since it would be trusted for the design: its view builds it."""

    from_pages = False
    needs_roster = True  # for the names that are taken

    kind: str
    blueprint: str
    hidden: bool = False
    bought: bool = False  # paid for from its force's balance
    quoted: Amount | None = None  # what the sender was told that it would add to the balance

    def needs_gm(self, table: Table) -> bool:
        return is_charged(table) and not self.bought

    def resolve(self, table: Table) -> None:
        unit = table.game.new_unit(table.game.read_design(self.kind, self.blueprint), 0, self.force)
        unit.hidden = self.hidden
        _enlist(table, unit, self.bought)
        check_quote(table, self.quoted)


class EnlistAll(ForceOrder, kw_only=True, tag="enlist_all"):
    """Add the units of a force list, with their pilots and their damage. Its view builds it too."""

    from_pages = False
    needs_roster = True

    sheets: list[Document]
    command_abilities: dict[Name, Name] = {}  # which an ambush would give away, and so does not bring
    bought: bool = False
    quoted: Amount | None = None  # what the sender was told that it would add to the balance

    def needs_gm(self, table: Table) -> bool:
        return is_charged(table) and not self.bought

    def resolve(self, table: Table) -> None:
        units = list(map(table.game.read_unit, self.sheets))
        self.announce(table, units)
        receive(units, [unit for unit in table.units.values() if unit.force == self.force])
        for unit in units:
            unit.force = self.force
            _enlist(table, unit, self.bought)
        check_quote(table, self.quoted)

    def announce(self, table: Table, units: list[Unit]) -> None:
        if not is_ambush(units):
            table.log(ListBroughtIn(table.force(self.force).name))
            table.force(self.force).command_abilities.update(self.command_abilities)


def is_ambush(units: list[Unit]) -> bool:
    """Such an arrival gets no title of its own, since players would see that."""
    return bool(units) and all(unit.hidden for unit in units)


def _enlist(table: Table, unit: Unit, bought: bool) -> None:
    if sum(not other.retired for other in table.fielded()) >= MOST_UNITS:
        raise Refused(f"A {'roster' if table.battle_number is None else 'battle'} holds at most {MOST_UNITS} units.")
    unit.number, unit.battle = table.next_number(table.units), table.battle_number
    unit.seat, unit.known_to_team = FIRST_SEAT, False
    table.name_apart(unit)
    table.units[unit.number] = unit
    if table.battle_number is not None:
        unit.fit_to(table.rules)
    table.log(Enlisted(unit.number, table.force(unit.force).name))
    if bought:
        buy(table, unit)


class Dismiss(UnitOrder, kw_only=True, tag="dismiss"):
    """In a campaign, a unit that is taken out of a battle stays on the roster, and one struck off leaves its pilot."""

    def resolve(self, table: Table) -> None:
        unit = table.unit(self.unit, Unit)
        if unit.battle != table.battle_number:
            raise Refused(f"{unit.name} is in a battle. Take it out of that first.")
        table.log(Dismissed(self.unit))
        if unit.battle is not None and table.campaign.ongoing:
            unit.stand_down()
            unit.battle = None
        else:
            if table.campaign.ongoing:
                check_unclaimed(table, unit)
                release_pilot(table, unit)
            del table.units[self.unit]


class SetPoints(UnitOrder, kw_only=True, tag="set_points"):
    """Give a unit its Battle Value or Point Value, before skill."""

    points: Annotated[int, Meta(ge=1, le=MOST_POINTS)]

    def needs_gm(self, table: Table) -> bool:
        """Points set its price."""
        return is_charged(table)

    def resolve(self, table: Table) -> None:
        unit = table.unit(self.unit, Unit)
        table.log(PointsSet(self.unit, self.points, table.game.points_name))
        valued = structs.replace(unit.design, points=self.points, points_source="typed")
        table.units[self.unit] = structs.replace(unit, blueprint=valued.blueprint)


class SetPilot(UnitOrder, kw_only=True, tag="set_pilot"):
    name: Name = ""
    callsign: Name = ""
    gunnery: Skill = 4
    piloting: Skill = 5
    abilities: Abilities | None = None  # all that the pilot is to have; left out, they stay as they are

    def needs_gm(self, table: Table) -> bool:
        """Where skill costs money, a player gets it by training."""
        pilot = table.unit(self.unit, Unit).pilot
        has_same_skills = (self.gunnery, self.piloting) == (pilot.gunnery, pilot.piloting)
        return is_charged(table) and not (has_same_skills and self.abilities in (None, pilot.abilities))

    def resolve(self, table: Table) -> None:
        unit = table.unit(self.unit, Unit)
        pilot = unit.pilot
        if self.gunnery != pilot.gunnery:
            check_crew_can_change(unit)
        pilot.name, pilot.gunnery, pilot.piloting = self.name.strip(), self.gunnery, self.piloting
        pilot.callsign = self.callsign.strip()
        skills = f"{pilot.gunnery}/{pilot.piloting}" if table.game is CLASSIC else str(pilot.gunnery)
        table.log(PilotSet(self.unit, pilot.full_name or "an unnamed pilot", skills))
        if self.abilities is not None:
            set_abilities(table, table.unit(self.unit, Unit), self.abilities)
            tell_abilities(table, table.unit(self.unit, Unit))
