"""The turn that the games share: initiative, then each game's phases in order."""

from collections import defaultdict

from rules.core.log import NoUnitEvent, Weight
from rules.core.phase import Phase
from rules.core.standings import note_standings
from rules.core.table import Table


class PhaseBegan(NoUnitEvent, tag="PhaseBegan"):
    weight = Weight.DETAIL
    wording = "Turn {turn}: on to the {phase} Phase"

    turn: int
    phase: Phase


class InitiativeWon(NoUnitEvent, tag="InitiativeWon"):
    weight = Weight.NOTABLE
    wording = "{winner} wins the initiative; {loser} acts first"

    winner: str
    loser: str


def roll_initiative(table: Table) -> None:
    forces = sorted({unit.force for unit in table.fielded() if not unit.is_destroyed})
    if len(forces) > 1:
        order = table.battle.initiative = _lowest_first(table, forces)
        table.log(InitiativeWon(table.forces[order[-1]].name, table.forces[order[0]].name))


def _lowest_first(table: Table, forces: list[int]) -> list[int]:
    """Forces that tie roll again among themselves."""
    if len(forces) == 1:
        return forces
    by_total = defaultdict(list)
    for force in forces:
        table.dice.force = force
        roll = table.dice.roll("initiative", f"initiative for {table.forces[force].name}", about=())
        by_total[roll.total].append(force)
    table.dice.force = None
    return [force for total in sorted(by_total) for force in _lowest_first(table, by_total[total])]


def end_phase(table: Table) -> None:
    battle, phases = table.battle, table.game.phases
    table.game.close_phase(table)
    following = (phases.index(battle.phase) + 1) % len(phases)
    if following == 0:
        note_standings(table)
        battle.turn += 1
        battle.initiative = []
    battle.phase = phases[following]
