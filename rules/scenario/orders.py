"""Setting a scenario, and telling it what the sheets cannot know."""

from collections.abc import Container
from typing import Annotated, Literal

from msgspec import Meta

from rules.core.errors import Refused
from rules.core.log import Advice, Names, NoUnitEvent, UnitEvent
from rules.core.marks import ABSENCES, Absence, Load, Turn
from rules.core.mission import HeldBack, hold_back, part_of, questions
from rules.core.order import Order, UnitOrder, Who
from rules.core.scenario import Mission, Part, Scenario
from rules.core.table import Battle, Table
from rules.core.unit import Name, Unit
from rules.scenario.checking import check_scenario
from rules.scenario.scoring import name_of_side, scores
from rules.scenario.setting import set_the_field


class ScenarioSet(NoUnitEvent, tag="ScenarioSet"):
    wording = "The scenario is {name}: {attacker} attacks, and {defender} defends"

    name: str
    attacker: str
    defender: str


class ScenarioDropped(NoUnitEvent, tag="ScenarioDropped"):
    wording = "The battle goes on without a scenario"


class PlaceHeld(NoUnitEvent, tag="PlaceHeld"):
    wording = "{place}, turn {turn}: held by {holder}"

    place: str
    turn: int
    holder: str


class CommanderNamed(NoUnitEvent, tag="CommanderNamed"):
    wording = "{force} names its commander"

    force: str


class WhereaboutsSet(UnitEvent, tag="WhereaboutsSet"):
    away: Absence = ""

    def sentence(self, names: Names) -> str:
        return f"{names.get(self.unit, 'A unit')} {ABSENCES.get(self.away, 'is on the map')}"


class UnitScanned(UnitEvent, tag="UnitScanned"):
    scanned: bool = True

    def sentence(self, names: Names) -> str:
        return f"{names.get(self.unit, 'A unit')} has {'' if self.scanned else 'not '}been scanned"


class LoadSet(UnitEvent, tag="LoadSet"):
    items: int

    def sentence(self, names: Names) -> str:
        load = {0: "nothing", 1: "1 item"}.get(self.items, f"{self.items} items")
        return f"{names.get(self.unit, 'A unit')} is carrying {load}"


def mission_of(table: Table) -> Mission:
    if table.battle.mission is None:
        raise Refused("This battle has no scenario.")
    return table.battle.mission


def begin_mission(table: Table, battle: Battle, scenario: Scenario, attacker: int, defender: int) -> None:
    """For any battle that is not over. Answers and commanders outlast a change to the scenario between two sides."""
    check_scenario(scenario)
    if not table.are_enemies(table.force(attacker).number, table.force(defender).number):
        raise Refused("The attacker and the defender must be on different sides.")
    before, battle.mission = battle.mission, Mission(scenario=scenario, attacker=attacker, defender=defender)
    if before and (before.attacker, before.defender) == (attacker, defender):
        battle.mission.holders, battle.mission.commanders = before.holders, before.commanders
    set_the_field(table, battle, before)
    table.log(ScenarioSet(scenario.name, table.forces[attacker].name, table.forces[defender].name))


class SetScenario(Order, kw_only=True, tag="set_scenario"):
    scenario: Scenario
    attacker: int = 1
    defender: int = 2

    def resolve(self, table: Table) -> None:
        is_a_change = table.battle.mission is not None
        begin_mission(table, table.battle, self.scenario, self.attacker, self.defender)
        if is_a_change:
            _release(table, {(arrival.side, arrival.turn) for arrival in self.scenario.arrivals})
        self.bring_units(table)
        if table.battle.turn == 1:
            hold_back(table, mission_of(table))

    def bring_units(self, table: Table) -> None:
        """An order that has come through the catalogue has some."""


def _release(table: Table, arrivals: Container[tuple[Part | None, int]] = ()) -> None:
    """Put on the map every unit that is waiting for any but these arrivals."""
    for unit in table.fielded():
        if unit.marks.away == "waiting" and (part_of(table, unit.force), unit.marks.arrives) not in arrivals:
            unit.marks.away, unit.marks.arrives = "", 0


class DropScenario(Order, tag="drop_scenario"):
    def resolve(self, table: Table) -> None:
        before, table.battle.mission = mission_of(table), None
        table.log(ScenarioDropped())
        set_the_field(table, table.battle, before)
        _release(table)


class SayWhoHolds(Order, kw_only=True, tag="hold"):
    """The End Phase's question. Any player can answer it, or put an earlier answer right."""

    who = Who.ANY_PLAYER

    objective: Name
    turn: Annotated[int, Meta(ge=1, le=9999)]
    holder: Part | Literal["nobody"]

    def resolve(self, table: Table) -> None:
        mission = mission_of(table)
        asked = {(question.turn, question.objective.name): question for question in questions(table.battle)}
        question = asked.get((self.turn, self.objective))
        if question is None:
            raise Refused(f"Nobody has been asked who holds “{self.objective}” on turn {self.turn}.")
        names = {score.part: name_of_side(table, score) for score in scores(table)}
        table.log(PlaceHeld(self.objective, self.turn, "nobody" if self.holder == "nobody" else names[self.holder]))
        mission.holders[question.key] = self.holder


class NameCommander(Order, kw_only=True, tag="name_commander"):
    """It is kept on the battle and logged without the unit, since a scenario may make a secret of it."""

    who = Who.OWNER

    unit: int

    def owner(self, table: Table) -> int:
        return table.unit(self.unit, Unit).force

    def needs_gm(self, table: Table) -> bool:
        """Once play has begun, a player could pass the command from a unit that is about to fall."""
        return table.battle_number is not None and table.battle.turn > 1

    def resolve(self, table: Table) -> None:
        mission, unit = mission_of(table), _fielded(table, self.unit)
        part = part_of(table, unit.force)
        if part is None or unit.design.is_objective:
            raise Refused(f"{unit.name} cannot command a side in this scenario.")
        table.log(CommanderNamed(table.force(unit.force).name))
        mission.commanders[part] = unit.number


class Leave(UnitOrder, kw_only=True, tag="leave"):
    """The unit is out of the order of play and is no target. With a blank, it is back on the map."""

    how: Literal["", "exited", "withdrawn", "surrendered"] = ""

    def resolve(self, table: Table) -> None:
        unit = _fielded(table, self.unit)
        if self.how and unit.is_destroyed:
            raise Refused(f"{unit.name} is destroyed.")
        if self.how == unit.marks.away:
            raise Refused(f"{unit.name} {ABSENCES.get(self.how, 'is on the map')} already.")
        table.log(WhereaboutsSet(unit.number, self.how))
        if self.how == "exited" and not unit.can_move:
            table.log(Advice(f"{unit.name} cannot move.", about=(unit.number,)))
        for each in unit, *table.game.passengers_of(table, unit):
            each.marks.away, each.marks.left_on = self.how, table.battle.turn if self.how else 0
            if each is not unit:
                table.log(WhereaboutsSet(each.number, self.how))


class SetArrival(UnitOrder, kw_only=True, tag="set_arrival"):
    """With a turn that has come already, the unit is on the map."""

    turn: Turn = 0

    def resolve(self, table: Table) -> None:
        unit = _fielded(table, self.unit)
        if self.turn <= table.battle.turn:
            table.log(WhereaboutsSet(unit.number))
            unit.marks.away, unit.marks.arrives, unit.marks.left_on = "", 0, 0
        elif unit.is_destroyed:
            raise Refused(f"{unit.name} is destroyed.")
        else:
            table.log(HeldBack(unit.number, self.turn))
            unit.marks.away, unit.marks.arrives, unit.marks.left_on = "waiting", self.turn, 0


class MarkScanned(Order, kw_only=True, tag="mark_scanned"):
    """It is the enemy who scans a unit, so any player can say so."""

    who = Who.ANY_PLAYER

    unit: int
    scanned: bool = True

    def resolve(self, table: Table) -> None:
        marks = _fielded(table, self.unit).marks
        table.log(UnitScanned(self.unit, self.scanned))
        marks.scanned_on = (marks.scanned_on or table.battle.turn) if self.scanned else 0


class SetLoad(UnitOrder, kw_only=True, tag="set_load"):
    items: Load = 0

    def resolve(self, table: Table) -> None:
        table.log(LoadSet(self.unit, self.items))
        _fielded(table, self.unit).marks.carrying = self.items


def _fielded(table: Table, number: int) -> Unit:
    unit = table.unit(number, Unit)
    if unit.battle != table.battle.number:
        raise Refused(f"{unit.name} is not in this battle.")
    return unit
