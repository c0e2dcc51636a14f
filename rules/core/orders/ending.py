from rules.core.contracts import Track
from rules.core.declared_fire import let_declarations_lapse
from rules.core.documents import document_of
from rules.core.formations.tactics import let_settings_lapse
from rules.core.log import Names, NoUnitEvent
from rules.core.mission import note_parts
from rules.core.order import Order
from rules.core.pilots.career import Sortie
from rules.core.standings import note_standings
from rules.core.table import Table
from rules.core.teams import name_of
from rules.core.unit import Unit


class BattleWon(NoUnitEvent, tag="BattleWon"):
    force: str
    forces: int = 1  # how many the name stands for

    def sentence(self, names: Names) -> str:
        return f"The battle ends: {self.force} {'wins' if self.forces == 1 else 'win'}"


class BattleDrawn(NoUnitEvent, tag="BattleDrawn"):
    wording = "The battle ends in a draw"


class FinishBattle(Order, kw_only=True, tag="finish_battle"):
    """The battle keeps a copy of the sheets as they stand, and the units go back to the roster with their damage."""

    winner: int | None = None  # a force, whose allies in the battle win with it; none for a draw

    def resolve(self, table: Table) -> None:
        battle, units = table.battle, table.fielded()
        forces = {unit.force for unit in units} | set(_tracks(table))
        if self.winner is not None:
            side = table.side_of(table.force(self.winner).number)
            battle.winners_allies = [force for force in side if force != self.winner and force in forces]
        battle.winner = self.winner
        winners = battle.winners
        table.log(BattleWon(name_of(table, winners), len(winners)) if winners else BattleDrawn())
        for unit in units:
            if unit.known_to_team:
                table.reveal(unit)
        let_declarations_lapse(table)
        table.game.close_battle(table)
        note_parts(table)
        battle.over = True
        note_standings(table)
        battle.final_units = [document_of(unit) for unit in units]
        for target in [unit for unit in units if unit.design.is_objective]:  # it is neither salvage nor for a roster
            units.remove(target)
            del table.units[target.number]
        wrecks = _wrecks_won(table, [unit for unit in units if unit.force not in winners])
        for force in forces:
            table.forces[force].fought[battle.number] = wrecks.get(force, [])
            let_settings_lapse(table.forces[force], "turn", "battle")
        for unit in units:
            sortie = Sortie(unit.number, unit.name, unit.kills_in_battle, unit.pilot.hits, unit.is_destroyed)
            unit.pilot.record[battle.number] = sortie
            unit.stand_down()
            unit.battle = None


def _tracks(table: Table) -> dict[int, Track]:
    """By force, for those that fight this battle as one."""
    contracts = {number: force.contract for number, force in table.forces.items() if force.contract}
    tracks = {number: contract.track_in(table.battle_number) for number, contract in contracts.items()}
    return {number: track for number, track in tracks.items() if track}


def _wrecks_won(table: Table, beaten: list[Unit]) -> dict[int, list[int]]:
    """By winner. A contract's salvage takes in the crippled, and is paid for, so each wreck is dealt to one ally."""
    if not all(track.has_salvage for track in _tracks(table).values()):
        return {}
    winners = [force for force in table.battle.winners if not table.forces[force].gms]
    if not any(table.forces[force].contract for force in winners):
        return {force: [unit.number for unit in beaten if unit.is_destroyed] for force in winners}
    left = [unit.number for unit in beaten if unit.is_destroyed or _is_left_behind(table, unit)]
    return {force: left[place :: len(winners)] for place, force in enumerate(winners)}


def _is_left_behind(table: Table, unit: Unit) -> bool:
    """It was surrendered, or is crippled and did not get away."""
    if unit.hidden or unit.marks.away:
        return not unit.hidden and unit.marks.away == "surrendered"
    return unit.paper_damage == "crippled" or table.game.is_crippled(unit, table.rules)
