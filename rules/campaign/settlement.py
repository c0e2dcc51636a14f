"""Settling up after a battle: pay, salvage, repairs, rearming and healing, in one go."""

from collections.abc import Collection, Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.campaign import repairs, trade
from rules.campaign.prices import Amount, in_words, post, prices_of
from rules.campaign.repairs import CLASS_NAMES, DamageClass
from rules.core.errors import Refused
from rules.core.log import UnitEvent, Weight
from rules.core.table import Force, Table
from rules.core.unit import Pilot, Unit

PAY_TIERS = {0: "None", 50: "Half", 100: "Full", 150: "Bonus"}  # Hinterlands: combat pay, as a percentage of base pay


class Job(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """What is to be done for one unit. Whatever is left out stays broken."""

    unit: int
    repair: DamageClass | Literal["scrap"] | None = None  # the class to charge for; the whole machine is mended
    rearm: bool = False
    heal: bool = False  # or replace a pilot who is dead


class Settlement(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    jobs: Annotated[list[Job], Meta(max_length=1000)] = []
    salvage: Annotated[list[int], Meta(max_length=500)] = []  # other forces' wrecks
    heal_spares: bool = False
    tier: Literal[0, 50, 100, 150] = 0
    extra: Amount = 0  # pay beside the tier's: for objectives, say
    travel: bool = False
    end_month: bool = False


class Repaired(UnitEvent, tag="Repaired"):
    tone = "good"
    wording = "{unit} is repaired{cost}"

    cost: str


class Rearmed(UnitEvent, tag="Rearmed"):
    weight = Weight.DETAIL
    wording = "{unit} is rearmed{cost}"

    cost: str


class PilotHealed(UnitEvent, tag="PilotHealed"):
    wording = "The pilot of {unit} is healed{cost}"

    cost: str


class PilotReplaced(UnitEvent, tag="PilotReplaced"):
    wording = "A new pilot is hired for {unit}{cost}"

    cost: str


class Scrapped(UnitEvent, tag="Scrapped"):
    wording = "{unit} is written off"


class Salvaged(UnitEvent, tag="Salvaged"):
    wording = "{unit} is salvaged from {force}"

    force: str


def base_pay(table: Table, force: Force, percent: int = 100) -> int:
    prices = prices_of(table)
    if not prices.charged:
        return 0
    return prices.base_pay * force.scale * force.pay_percent * percent // 100**2


def wounded_spares(force: Force) -> list[Pilot]:
    return [pilot for pilot in force.spare_pilots if pilot.hits and not repairs.is_dead(pilot)]


def propose_jobs(units: Iterable[Unit], left_behind: Collection[int] = (), claimed: Collection[int] = ()) -> list[Job]:
    """Everything that the sheets call for. A wreck that is `left_behind` on a lost field is the winner's to salvage.

    While it is `claimed`, nothing is spent on it, so the bill is the same whichever side settles up first.
    """
    jobs = []
    for unit in units:
        worst, mended = repairs.damage_class(unit), unit.copy()
        repairs.repair(mended)
        if repairs.is_beyond_repair(unit) or (worst == "destroyed" and unit.number in left_behind):
            jobs.append(Job(unit=unit.number, repair="scrap"))
        elif unit.number in claimed:
            jobs.append(Job(unit=unit.number, heal=bool(unit.pilot.hits) and trade.is_somebody(unit.pilot)))
        elif worst or unit.pilot.hits or repairs.needs_rearming(mended):
            jobs.append(
                Job(unit=unit.number, repair=worst, rearm=repairs.needs_rearming(mended), heal=bool(unit.pilot.hits))
            )
    return jobs


def settle(table: Table, force: Force, settlement: Settlement) -> list[Pilot]:
    """Return the wounded who were left without a unit, whether or not they have been healed.

    A force may go into debt: whether it can is for the table to say.
    """
    prices = prices_of(table)

    def post_for_force(amount: int, reason: str) -> None:
        post(table, force.number, amount, reason, unit=None)

    post_for_force(base_pay(table, force, settlement.tier), f"Combat pay for month {force.month}")
    post_for_force(settlement.extra, "Other pay" if settlement.extra > 0 else "Other costs")
    for number in dict.fromkeys(settlement.salvage):
        _salvage(table, force, trade.on_the_roster(table, number))
    bills = []
    for job in settlement.jobs:
        unit = trade.on_the_roster(table, job.unit)
        bills.append((unit, _carry_out(table, force, unit, job)))
    wounded = wounded_spares(force)
    if settlement.heal_spares:
        for pilot in wounded:
            post_for_force(-repairs.healing_price(prices, pilot), f"Healed {pilot.full_name or 'a spare pilot'}")
            pilot.hits = 0
    _refund_support(table, force, bills)
    if settlement.travel and prices.charged:
        post_for_force(-prices.travel * force.scale, "Travel")
    if settlement.end_month:
        if prices.charged:
            post_for_force(base_pay(table, force), f"Base pay for month {force.month}")
            post_for_force(-prices.maintenance * force.scale, f"Maintenance for month {force.month}")
        force.month += 1
    return wounded


def _refund_support(table: Table, force: Force, bills: list[tuple[Unit, int]]) -> None:
    """A line to each unit, though only the whole is rounded down. Hidden units come last, to move no other's share."""
    spent = refunded = 0
    for unit, bill in sorted(bills, key=lambda each: each[0].hidden):
        spent += bill
        share = spent * force.support_percent // 100 - refunded
        post(table, force.number, share, f"Support: {force.support_percent}% of repairs to {unit.name}", unit=unit)
        refunded += share


def _salvage(table: Table, force: Force, wreck: Unit) -> None:
    if not trade.is_salvage(wreck, force.number):
        raise Refused(f"{wreck.name} is not a wreck that {force.name} can salvage.")
    table.log(Salvaged(wreck.number, table.force(wreck.force).name))
    trade.release_pilot(table, wreck)
    wreck.force, wreck.retired = force.number, False
    wreck.leave_formation()


def _carry_out(table: Table, force: Force, unit: Unit, job: Job) -> int:
    """Return what was spent on the machine, which an employer may share."""
    prices = prices_of(table)
    if unit.force != force.number or unit.retired:
        raise Refused(f"{unit.name} is not on the roster of {force.name}.")
    mending = rearming = 0
    if job.repair == "scrap":
        table.log(Scrapped(unit.number))
        trade.retire(table, unit)
        return 0
    if job.repair or job.rearm:
        trade.check_unclaimed(table, unit)
    if job.repair and repairs.is_beyond_repair(unit):
        raise Refused(f"{unit.name} is beyond repair.")
    if job.repair and repairs.damage_class(unit):
        mending = repairs.repair_price(prices, unit, job.repair)
        repairs.repair(unit)
        post(table, force.number, -mending, f"Repaired {unit.name} ({CLASS_NAMES[job.repair]})", unit=unit)
        table.log(Repaired(unit.number, in_words(table, mending)))
    if job.rearm and repairs.needs_rearming(unit):
        rearming = repairs.rearm_price(prices, unit)
        repairs.rearm(unit)
        post(table, force.number, -rearming, f"Rearmed {unit.name}", unit=unit)
        table.log(Rearmed(unit.number, in_words(table, rearming)))
    if job.heal and unit.pilot.hits:
        _tend(table, unit)
    return mending + rearming


def _tend(table: Table, unit: Unit) -> None:
    price = repairs.healing_price(prices_of(table), unit.pilot)
    if repairs.is_dead(unit.pilot):
        repairs.change_pilot(unit, Pilot())
        post(table, unit.force, -price, f"Hired a pilot for {unit.name}", unit=unit)
        table.log(PilotReplaced(unit.number, in_words(table, price)))
    else:
        unit.pilot.hits = 0
        post(table, unit.force, -price, f"Healed the pilot of {unit.name}", unit=unit)
        table.log(PilotHealed(unit.number, in_words(table, price)))
