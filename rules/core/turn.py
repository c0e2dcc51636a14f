"""The turn that the games share: initiative, then each game's phases in order."""

from rules.core.automatic import roll_moods
from rules.core.declared_fire import let_declarations_lapse
from rules.core.errors import Refused
from rules.core.formations.settling import keep_bonuses
from rules.core.formations.tactics import let_settings_lapse
from rules.core.log import NoUnitEvent, Weight
from rules.core.mission import bring_on_arrivals, close_mission_phase
from rules.core.phase import Phase
from rules.core.standings import note_standings
from rules.core.table import Table


class PhaseBegan(NoUnitEvent, tag="PhaseBegan"):
    weight = Weight.DETAIL
    wording = "Turn {turn}: on to the {phase} Phase"

    turn: int
    phase: str  # as its edition names it


def end_phase(table: Table) -> None:
    battle, phases = table.battle, table.game.phases
    let_declarations_lapse(table)
    table.game.close_phase(table)
    keep_bonuses(table)
    close_mission_phase(table)
    following = (phases.index(battle.phase) + 1) % len(phases)
    if following == 0:
        note_standings(table)
        battle.turn += 1
        battle.initiative, battle.overrun = [], 0
        for force in table.forces.values():
            if force.command_abilities and table.fielded(force.number):
                let_settings_lapse(force, "turn")
        bring_on_arrivals(table)
    battle.phase, battle.done = phases[following], {}
    if battle.phase is Phase.MOVEMENT:
        roll_moods(table)


def check_still(table: Table, turn: int | None, phase: Phase | None) -> None:
    battle = table.battle
    if turn not in (None, battle.turn) or phase not in (None, battle.phase):
        raise Refused(f"Play has already moved on to the {table.phase_name} Phase of turn {battle.turn}.")
