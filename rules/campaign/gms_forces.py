"""A force that is the GM's has no purse and never settles up. It is put right, or thrown away, for nothing."""

from typing import Literal

from rules.campaign import repairs, trade
from rules.core.errors import Refused
from rules.core.log import NoUnitEvent
from rules.core.order import Order
from rules.core.table import Force, Table
from rules.core.unit import Pilot, Unit

KEEPING = {
    "": "a player's, with a purse",
    "kept": "the GM's, and is kept after a battle",
    "thrown_away": "the GM's, and is thrown away after a battle",
}


class KeeperSet(NoUnitEvent, tag="KeeperSet"):
    wording = "{force} is {how}"

    force: str
    how: str


class ClearedUp(NoUnitEvent, tag="ClearedUp"):
    wording = "{force} {how}"

    force: str
    how: str


class SetKeeper(Order, kw_only=True, tag="set_keeper"):
    force: int
    gms: Literal["", "kept", "thrown_away"] = ""

    def resolve(self, table: Table) -> None:
        force = table.force(self.force)
        if force.contract:
            raise Refused(f"{force.name} is under contract. See that out, or end it, first.")
        table.log(KeeperSet(force.name, KEEPING[self.gms]))
        if force.gms:
            force.settled_for = sorted(force.fought)  # or it would be owed for all that it fought as the GM's
        force.gms, force.offers = self.gms, []


class ClearUp(Order, kw_only=True, tag="clear_up"):
    """For what the players' settling up could not reach, such as hidden units."""

    force: int

    def resolve(self, table: Table) -> None:
        force = table.force(self.force)
        if not force.gms:
            raise Refused(f"{force.name} is not the GM's.")
        clear_up(table, force, [unit for unit in table.units.values() if unit.force == force.number])


def forces_in_being(table: Table) -> list[Force]:
    """All but those that have been thrown away, which only the old battles still tell of."""
    with_units = {sheet["force"] for sheet in table.units.stored.values()}
    return [force for force in table.forces.values() if force.gms != "thrown_away" or force.number in with_units]


def clear_up_after(table: Table, battle: int) -> None:
    """Once the last of the players' forces has settled up, and so taken its salvage."""
    present = [force for force in table.forces.values() if battle in force.fought]
    if not all(force.has_settled(battle) for force in present):
        return
    sent = {sheet["number"] for sheet in table.battles.peek(battle).final_units}
    for force in present:
        if force.gms:
            clear_up(table, force, [u for u in table.units.values() if u.force == force.number and u.number in sent])


def clear_up(table: Table, force: Force, units: list[Unit]) -> None:
    is_kept = force.gms == "kept"
    table.log(ClearedUp(force.name, "is repaired and rearmed" if is_kept else "is thrown away"))
    for unit in units:
        if unit.battle is not None or trade.claimant_of(table, unit):
            continue
        if not is_kept or unit.is_destroyed:
            del table.units[unit.number]
            continue
        repairs.repair(unit)
        repairs.rearm(unit)
        if repairs.is_dead(unit.pilot):
            repairs.change_pilot(unit, Pilot())
        unit.pilot.hits = 0
