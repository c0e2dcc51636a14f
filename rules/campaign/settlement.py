"""Settling up after a battle: pay, salvage, repairs, rearming and healing, in one go."""

from collections.abc import Collection, Iterable
from math import ceil
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.campaign import repairs, salvage, trade
from rules.campaign.careers.earnings import pay_pilots
from rules.campaign.contracts.book import book_of
from rules.campaign.contracts.service import combat_pay, end_month
from rules.campaign.prices import Amount, Price, in_words, post, prices_of
from rules.campaign.repairs import CLASS_NAMES, DamageClass
from rules.core.contracts import Tier
from rules.core.errors import Refused
from rules.core.log import UnitEvent, Weight
from rules.core.table import Battle, Force, Table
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
    tier: Tier = 0
    extra: Amount = 0  # pay beside the tier's: for objectives, say
    pilots_share: Price | None = None  # for each who fought, if it is to be less than the rules allow
    best_pilot: int | None = None  # by the unit that they fought in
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


def settle(
    table: Table, force: Force, settlement: Settlement, battle: Battle | None = None, balance: int = 0
) -> list[Pilot]:
    """Return the wounded who were left without a unit, whether or not they have been healed.

    `battle` is the one that it is paid for. A force may go into debt: whether it can is for the table to say.
    """
    prices = prices_of(table, force.number)

    def post_for_force(amount: int, reason: str) -> None:
        post(table, force.number, amount, reason, unit=None)

    pay = combat_pay(table, force, settlement.tier, battle.number if battle else None)
    post_for_force(pay, f"Combat pay for month {force.month}")
    post_for_force(settlement.extra, "Other pay" if settlement.extra > 0 else "Other costs")
    if battle:
        _close_the_account(force, battle, settlement.tier)
        salvage.pay_share(table, force, battle)
        salvage.pay_battle_loss(table, force, battle)
    for number in dict.fromkeys(settlement.salvage):
        salvage.keep(table, force, trade.on_the_roster(table, number), battle)
    bills: list[tuple[Unit | None, int]] = []
    for job in settlement.jobs:
        unit = trade.on_the_roster(table, job.unit)
        bills.append((unit, _carry_out(table, force, unit, job)))
    if battle:
        bills += _rearm_cards(table, force, battle)
    wounded = wounded_spares(force)
    if settlement.heal_spares:
        for pilot in wounded:
            price = repairs.healing_price(prices, pilot)
            post_for_force(-price, f"Healed {pilot.full_name or 'a spare pilot'}")
            _heal(table, force, pilot)
            if force.contract:
                bills.append((None, price))
    _refund_support(table, force, bills)
    if battle:
        pay_pilots(table, force, battle.number, pay, settlement.pilots_share, settlement.best_pilot)
    if settlement.travel and prices.charged:
        post_for_force(-prices.travel * force.scale, "Travel")
    if settlement.end_month:
        end_month(table, force, balance, is_settling_up=True)
    return wounded


def _close_the_account(force: Force, battle: Battle, tier: Tier) -> None:
    force.settled_for.append(battle.number)
    force.paid_for = max(force.paid_for, battle.number)
    if force.contract and (track := force.contract.track_in(battle.number)):
        track.tier, track.won = tier, force.number in battle.winners


def _rearm_cards(table: Table, force: Force, battle: Battle) -> list[tuple[Unit | None, int]]:
    bills = []
    for unit in salvage.sheets_of(table, battle):
        if unit.force == force.number and not unit.is_destroyed:
            price = repairs.flat_rearming(prices_of(table, force.number), unit)
            bills.append((salvage.post_for_sheet(table, force, -price, "Rearmed", unit), price))
    return bills


def _refund_support(table: Table, force: Force, bills: list[tuple[Unit | None, int]]) -> None:
    """A line to each unit, though only the whole is rounded. Hidden units come last, to move no other's share.

    A contract rounds the force's own part down, and a share that was typed in rounds the employer's.
    """
    spent = refunded = 0
    percent, rounding = force.support_percent, 99 if force.contract else 0
    for unit, bill in sorted(bills, key=lambda each: bool(each[0] and each[0].hidden)):
        spent += bill
        share = (spent * percent + rounding) // 100 - refunded
        work = f"repairs to {unit.name}" if unit else "other costs"
        post(table, force.number, share, f"Support: {percent}% of {work}", unit=unit)
        refunded += share


def _carry_out(table: Table, force: Force, unit: Unit, job: Job) -> int:
    """Return what was spent that an employer may share. Only a contract's support covers healing."""
    prices = prices_of(table, force.number)
    if unit.force != force.number or unit.retired:
        raise Refused(f"{unit.name} is not on the roster of {force.name}.")
    mending = rearming = healing = 0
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
        post(table, force.number, -repairs.troopers_price(prices, unit), f"Hired troopers for {unit.name}", unit=unit)
        repairs.repair(unit)
        if job.repair != "armor" and force.contract and book_of(table).repairs_take_time:
            unit.months_out = 1
        post(table, force.number, -mending, f"Repaired {unit.name} ({CLASS_NAMES[job.repair]})", unit=unit)
        table.log(Repaired(unit.number, in_words(table, mending)))
    if job.rearm and repairs.needs_rearming(unit):
        rearming = repairs.rearm_price(prices, unit)
        repairs.rearm(unit)
        post(table, force.number, -rearming, f"Rearmed {unit.name}", unit=unit)
        table.log(Rearmed(unit.number, in_words(table, rearming)))
    if job.heal and unit.pilot.hits:
        healing = _tend(table, force, unit)
    return mending + rearming + (healing if force.contract else 0)


def _tend(table: Table, force: Force, unit: Unit) -> int:
    """Return what was spent on healing."""
    price = repairs.healing_price(prices_of(table, force.number), unit.pilot)
    if repairs.is_dead(unit.pilot):
        trade.put_in_a_regular(table, unit)
        post(table, unit.force, -price, f"Hired a pilot for {unit.name}", unit=unit)
        table.log(PilotReplaced(unit.number, in_words(table, price)))
        return 0
    _heal(table, force, unit.pilot)
    post(table, unit.force, -price, f"Healed the pilot of {unit.name}", unit=unit)
    table.log(PilotHealed(unit.number, in_words(table, price)))
    return price


def _heal(table: Table, force: Force, pilot: Pilot) -> None:
    if force.contract and (rate := book_of(table).wounds_a_month):
        pilot.months_out = max(pilot.months_out, ceil(pilot.hits / rate))
    pilot.hits = 0
