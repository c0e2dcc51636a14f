"""Arranging a force in formations, and setting the skills of many pilots at once."""

from rules.campaign.prices import is_charged
from rules.classic.game import CLASSIC
from rules.core.errors import Refused
from rules.core.formations.events import FormationEvent
from rules.core.formations.groups import (
    Formation,
    formation_named,
    formations_of,
    in_sight,
    join,
    kind_of,
    member_for,
    unused_name,
)
from rules.core.formations.types import FORMATION_TYPES, GROUPINGS
from rules.core.log import UnitEvent, Weight
from rules.core.order import ForceOrder, UnitOrder
from rules.core.table import Table
from rules.core.unit import Name, Skill, Unit


class FormedUp(FormationEvent, tag="FormedUp"):
    wording = "{name} forms up in {grouping}s"

    grouping: str


class JoinedFormation(UnitEvent, tag="JoinedFormation"):
    wording = "{unit} joins {name}"

    name: str


class FellIn(JoinedFormation, tag="FellIn"):
    weight = Weight.DETAIL


class LeftFormation(UnitEvent, tag="LeftFormation"):
    wording = "{unit} leaves {name}"

    name: str


class FormationRenamed(FormationEvent, tag="FormationRenamed"):
    wording = "{old} is now {name}"

    old: str


class FormationTyped(FormationEvent, tag="FormationTyped"):
    wording = "{name} is organised as: {kind}"

    kind: str


class Disbanded(FormationEvent, tag="Disbanded"):
    wording = "{name} is disbanded"


class SkillsSet(FormationEvent, tag="SkillsSet"):
    wording = "Every pilot of {name} has skill {skills}"

    skills: str


def _whole_force(table: Table, force: int) -> list[Unit]:
    """With those at home, so that a formation stays one when only a part of it is fielded."""
    return [unit for unit in table.units.values() if unit.force == force and not unit.retired]


def _at_hand(table: Table, force: int) -> list[Unit]:
    """Those that the sender's page shows."""
    return _whole_force(table, force) if table.battle_number is None else table.fielded(force)


def _check_grouping(key: str) -> None:
    if key not in GROUPINGS:
        raise Refused(f"There is no grouping called “{key}”. Choose from {', '.join(GROUPINGS)}.")


class FormUp(ForceOrder, kw_only=True, tag="form_up"):
    """Units that have no formation fill up those that are under strength, and then make new ones."""

    needs_roster = True

    grouping: Name = "lance"

    def resolve(self, table: Table) -> None:
        _check_grouping(self.grouping)
        loose = [unit for unit in _at_hand(table, self.force) if not unit.group]
        if not loose:
            raise Refused("Every unit is in a formation already.")
        table.log(FormedUp(table.force(self.force).name, in_sight(loose), GROUPINGS[self.grouping].name))
        comrades = _whole_force(table, self.force)
        for unit in loose:
            join(unit, self._place_for(table, unit, comrades), comrades)
            unit.grouping = self.grouping
            table.log(FellIn(unit.number, unit.group))

    def _place_for(self, table: Table, unit: Unit, comrades: list[Unit]) -> str:
        """Hidden units keep to themselves, so that no gap in a formation or in the numbering tells of them."""
        grouping, member = GROUPINGS[self.grouping], member_for(table.game, unit)
        for formation in formations_of(other for other in comrades if other.hidden == unit.hidden):
            is_alike = formation.grouping == self.grouping
            if is_alike and grouping.strength([*formation.members(table.game), member]) <= grouping.size:
                return formation.name
        return new_name(self.grouping, unit, comrades)


def new_name(grouping: str, unit: Unit, comrades: list[Unit]) -> str:
    """For a formation that this unit would start."""
    word = GROUPINGS[grouping].name
    return unused_name(f"Ambush {word}" if unit.hidden else word, {other.group for other in comrades})


class SetGroup(UnitOrder, kw_only=True, tag="set_group"):
    """A name that no formation has starts a new one. With none, the unit leaves its own."""

    needs_roster = True

    group: Name = ""

    def resolve(self, table: Table) -> None:
        unit, name = table.unit(self.unit, Unit), self.group.strip()
        if name == unit.group:
            raise Refused(f"{unit.name} is in {name or 'no formation'} already.")
        table.log(JoinedFormation(unit.number, name) if name else LeftFormation(unit.number, unit.group))
        join(unit, name, _whole_force(table, unit.force))


class FormationOrder(ForceOrder, kw_only=True):
    needs_roster = True

    group: Name

    def formation(self, table: Table) -> Formation:
        formation = formation_named(self.group, _whole_force(table, self.force))
        if formation is None:
            raise Refused(f"{table.force(self.force).name} has no formation called “{self.group}”.")
        return formation


class RenameFormation(FormationOrder, kw_only=True, tag="rename_formation"):
    name: Name = ""

    def resolve(self, table: Table) -> None:
        formation, name = self.formation(table), self.name.strip()
        if not name:
            raise Refused("A formation needs a name.")
        if formation_named(name, _whole_force(table, self.force)):
            raise Refused(f"There is a formation called “{name}” already.")
        table.log(FormationRenamed(name, formation.in_sight, formation.name))
        for unit in formation.units:
            unit.group, unit.grouping = name, formation.grouping


class SetGrouping(FormationOrder, kw_only=True, tag="set_grouping"):
    grouping: Name

    def resolve(self, table: Table) -> None:
        _check_grouping(self.grouping)
        formation = self.formation(table)
        table.log(FormationTyped(formation.name, formation.in_sight, kind_of(formation.key, self.grouping)))
        for unit in formation.units:
            unit.grouping = self.grouping


class SetFormationType(FormationOrder, kw_only=True, tag="set_formation_type"):
    """It may aim at a type that it does not yet qualify for. With no type, it is a plain lance or star."""

    type: Name = ""

    def resolve(self, table: Table) -> None:
        if self.type and self.type not in FORMATION_TYPES:
            raise Refused(f"There is no type of formation called “{self.type}”.")
        formation = self.formation(table)
        grouping = "squadron" if self.type and FORMATION_TYPES[self.type].flies else formation.grouping
        table.log(FormationTyped(formation.name, formation.in_sight, kind_of(self.type, grouping)))
        for unit in formation.units:
            unit.formation, unit.grouping = self.type, grouping


class Disband(FormationOrder, kw_only=True, tag="disband"):
    def resolve(self, table: Table) -> None:
        formation = self.formation(table)
        table.log(Disbanded(formation.name, formation.in_sight))
        for unit in formation.units:
            unit.leave_formation()


class SetSkills(ForceOrder, kw_only=True, tag="set_skills"):
    """For one formation, or with no `group` for the whole force. A skill that is not given stays as it is."""

    group: Name = ""
    gunnery: Skill
    piloting: Skill | None = None

    def needs_gm(self, table: Table) -> bool:
        """Where skill costs money, a player gets it by training."""
        return is_charged(table)

    def resolve(self, table: Table) -> None:
        name = self.group or table.force(self.force).name
        units = [unit for unit in _at_hand(table, self.force) if self.group in ("", unit.group)]
        units = [unit for unit in units if unit.design.fixed_skill is None]
        if not units:
            raise Refused(f"{name} has no units whose skill can be set.")
        has_piloting = table.game is CLASSIC and self.piloting is not None
        skills = f"{self.gunnery}/{self.piloting}" if has_piloting else str(self.gunnery)
        table.log(SkillsSet(name, in_sight(units), skills))
        for unit in units:
            unit.pilot.gunnery = self.gunnery
            if self.piloting is not None:
                unit.pilot.piloting = self.piloting
