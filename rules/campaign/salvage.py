"""What a battle's wrecks are worth: the winner's share, the price of keeping one, and battle loss."""

from math import floor

from rules.campaign import trade
from rules.campaign.contracts.book import book_of
from rules.campaign.prices import post, prices_of, product
from rules.campaign.repairs import is_beyond_repair
from rules.core.errors import Refused
from rules.core.log import UnitEvent
from rules.core.table import Battle, Force, Table
from rules.core.unit import Unit


class Salvaged(UnitEvent, tag="Salvaged"):
    wording = "{unit} is salvaged from {force}"

    force: str


def sheets_of(table: Table, battle: Battle) -> list[Unit]:
    """As the battle left them, so nothing that was done since moves a sum. One that is still a secret is left out."""
    return [table.game.read_unit(sheet) for sheet in battle.final_units if not sheet["hidden"]]


def post_for_sheet(table: Table, force: Force, amount: int, reason: str, sheet: Unit) -> Unit | None:
    """`reason` is followed by the unit's name. One that has since gone, or gone out of sight, is not told of."""
    unit = table.units.get(sheet.number)
    post(table, force.number, amount, f"{reason} {unit.name if unit else 'a unit'}", unit=unit)
    return unit


def value_of(table: Table, wreck: Unit) -> int:
    return floor(product(trade.price_new(table, wreck), prices_of(table).salvage_value))


def keeping_price(table: Table, force: Force, wreck: Unit) -> int:
    if force.gms:
        return 0
    if trade.salvage_terms(table, force):
        return value_of(table, wreck)
    return floor(product(value_of(table, wreck), prices_of(table).salvage_off_contract))


def share_of(table: Table, force: Force, wreck: Unit) -> int:
    terms = trade.salvage_terms(table, force)
    return value_of(table, wreck) * terms.salvage // 100 if terms else 0


def pay_share(table: Table, force: Force, battle: Battle) -> None:
    """It is paid for every wreck that the force won, whether or not it keeps any."""
    terms = trade.salvage_terms(table, force)
    if terms is None:
        return
    for wreck in sheets_of(table, battle):
        if wreck.number in force.fought.get(battle.number, ()) and not is_beyond_repair(wreck):
            reason = f"Salvage{' exchange' if terms.exchange else ''}: {terms.salvage}% of"
            post_for_sheet(table, force, share_of(table, force, wreck), reason, wreck)


def pay_battle_loss(table: Table, force: Force, battle: Battle) -> None:
    share = force.contract.terms.battle_loss if force.contract else 0
    if not share:
        return
    for unit in sheets_of(table, battle):
        if unit.force == force.number and is_beyond_repair(unit):
            value = trade.price_new(table, unit) * book_of(table).loss_value // 100
            post_for_sheet(table, force, value * share // 100, f"Battle loss: {share}% of", unit)


def keep(table: Table, force: Force, wreck: Unit, battle: Battle | None) -> None:
    if not trade.is_prize(wreck, force, battle.number if battle else None):
        raise Refused(f"{wreck.name} is not a wreck that {force.name} can salvage.")
    if not trade.may_keep_wrecks(table, force):
        raise Refused(f"The contract of {force.name} lets it keep no wrecks.")
    table.log(Salvaged(wreck.number, table.force(wreck.force).name))
    post(table, force.number, -keeping_price(table, force, wreck), f"Kept the wreck of {wreck.name}", unit=wreck)
    trade.release_pilot(table, wreck)
    wreck.force, wreck.retired = force.number, False
    wreck.leave_formation()
