"""What a scenario puts on the field as it is set, and takes off it as it is changed or dropped."""

from rules.alpha_strike.game import ALPHA_STRIKE
from rules.core.planet.state import FAIR
from rules.core.scenario import Mission, Target
from rules.core.table import Battle, Table


def set_the_field(table: Table, battle: Battle, before: Mission | None) -> None:
    """Only what differs from `before`, so an edit leaves the targets' damage and the GM's own conditions alone."""
    mission = battle.mission
    conditions = mission.scenario.conditions if mission else FAIR
    if conditions != (before.scenario.conditions if before else FAIR):
        battle.conditions = conditions
    if mission and before and _targets_of(mission) == _targets_of(before):
        mission.targets = before.targets
        return
    for number in before.targets if before else ():
        table.units.pop(number, None)
    if mission:
        for target, force in _targets_of(mission):
            mission.targets += [_place(table, battle, target, force) for _ in range(target.count)]


def _targets_of(mission: Mission) -> list[tuple[Target, int]]:
    """Each with its force."""
    return [(target, mission.force_of(target.side)) for target in mission.scenario.targets]


def _place(table: Table, battle: Battle, target: Target, force: int) -> int:
    hit_points = target.alpha_strike_hit_points if table.game is ALPHA_STRIKE else target.hit_points
    design = table.game.objective_design(target.name, target.kind, hit_points)
    unit = table.game.new_unit(design, table.next_number(table.units), force, battle.number)
    table.name_apart(unit)
    table.units[unit.number] = unit
    unit.fit_to(battle.rules)
    return unit.number
