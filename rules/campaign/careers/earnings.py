"""The pilots' share of what a battle paid."""

from typing import NamedTuple

from rules.campaign.careers.book import Book, careers_of
from rules.campaign.contracts.service import scale_in
from rules.campaign.prices import post, prices_of
from rules.campaign.repairs import is_dead
from rules.core.errors import Refused
from rules.core.log import NoUnitEvent, UnitEvent
from rules.core.pilots.career import Career
from rules.core.table import Force, Table
from rules.core.unit import Pilot, Unit


class PilotEarned(UnitEvent, tag="PilotEarned"):
    tone = "good"
    wording = "{name} earns {earnings}"

    name: str
    earnings: str


class SpareEarned(NoUnitEvent, tag="SpareEarned"):
    tone = "good"
    wording = "{name} earns {earnings}"

    name: str
    earnings: str


class Named(NamedTuple):
    """A living pilot with a career."""

    pilot: Pilot
    career: Career
    unit: Unit | None


def named_pilots(table: Table, force: int) -> list[Named]:
    """Hidden ones are left out, so that no sum or limit tells of them, and the GM's bill is the player's."""
    units = [unit for unit in table.units.values() if unit.force == force and not unit.hidden]
    places: list[tuple[Pilot, Unit | None]] = [(unit.pilot, unit) for unit in units]
    places += [(pilot, None) for pilot in table.force(force).spare_pilots]
    return [Named(pilot, pilot.career, unit) for pilot, unit in places if pilot.career and not is_dead(pilot)]


def fought_in(table: Table, force: int, battle: int) -> dict[int, Pilot]:
    """The named pilots who came through it, by the unit that each had then."""
    pilots = (named.pilot for named in named_pilots(table, force))
    return {pilot.record[battle].number: pilot for pilot in pilots if battle in pilot.record}


def best_pilot(table: Table, force: int, battle: int) -> int | None:
    """Whom to propose as the most valuable: the one with most kills, and of those, one who brought the unit home."""
    sorties = [pilot.record[battle] for pilot in fought_in(table, force, battle).values()]
    return max(sorties, key=lambda sortie: (sortie.kills, not sortie.lost)).number if sorties else None


def full_share(book: Book, pay: int | None, scale: int, present: int, absent: int) -> int:
    """What each pilot who fought may be given out of `pay`. With None, money is not counted, and only the caps are."""
    hundredths = 100 * present + book.absent_percent * absent
    limits = [] if pay is None else [max(0, pay)]
    if book.most_in_all:
        limits.append(book.most_in_all * scale)
    return min([book.most_each, *(100 * limit // hundredths for limit in limits)]) if hundredths else 0


def pay_pilots(table: Table, force: Force, battle: int, combat_pay: int, most: int | None, best: int | None) -> None:
    """`most` is any lower share that the force would rather give. `best` is the unit that its best pilot had."""
    book, prices = careers_of(table, force.number), prices_of(table, force.number)
    if book is None:
        return
    pilots, present = named_pilots(table, force.number), fought_in(table, force.number, battle)
    if best is not None and best not in present:
        raise Refused("The most valuable pilot must be one with a career, who fought and lived.")
    pay = _profit(table) if book.from_profit else combat_pay
    absent = len(pilots) - len(present)
    full = full_share(book, pay if prices.charged else None, scale_in(force, battle), len(present), absent)
    full = full if most is None else min(full, most)
    for pilot, career, unit in pilots:
        share = full if battle in pilot.record else full * book.absent_percent // 100
        name = pilot.full_name or "An unnamed pilot"
        if prices.charged:
            post(table, force.number, -share, f"Pilot's share: {name}", unit=unit)
        is_best = best is not None and present[best] is pilot
        if is_best:
            share += book.best_pilot
            career.best_in.append(battle)
        if share:
            career.points += share
            career.earned[battle] = share
            earnings = f"{share:,} {prices.currency}{', as the most valuable pilot' if is_best else ''}"
            table.log(PilotEarned(unit.number, name, earnings) if unit else SpareEarned(name, earnings))


def _profit(table: Table) -> int:
    hidden = {unit.number for unit in table.units.values() if unit.hidden}
    return sum(payment.amount for payment in table.payments if payment.unit not in hidden)
