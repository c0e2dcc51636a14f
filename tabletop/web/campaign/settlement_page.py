"""What is shown while a force settles up: each unit's work, the salvage, the pay and the bill."""

from msgspec import structs

from rules.campaign import repairs, salvage
from rules.campaign.contracts.service import combat_pay
from rules.campaign.prices import Prices, prices_of
from rules.campaign.settlement import PAY_TIERS, Job, Settlement
from rules.campaign.trade import claimant_of, is_somebody, selling_price
from rules.core.influences import bearing
from rules.core.table import Force, Payment, Table
from rules.core.unit import Unit
from tabletop.web.campaign.aftermath import Aftermath, ends_the_month, may_be_worked_on, quote_for, tier_earned
from tabletop.web.campaign.lines import UnitLine, unit_line_of
from tabletop.web.campaign.money import Balance, balance_of, change, money, with_cost
from tabletop.web.campaign.terms import TERMS
from tabletop.web.careers.panels import Shares, shares_of
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.pages import Page
from tabletop.web.visit import Visit


class Tick(ViewModel):
    label: str
    is_ticked: bool


class UnitWork(Fragment):
    template = "campaign/settlement/work.html"

    number: int
    line: UnitLine
    is_damaged: bool
    reminders: tuple[str, ...]
    repairs: tuple[tuple[str, str], ...]  # each class of damage and its label, if it can be repaired
    claimant: str  # the force that may still salvage it
    repair: str | None
    is_written_off: bool
    pilot_stays: bool  # if it is
    rearm: Tick | None
    heal: Tick | None


class SparesHealing(Fragment):
    template = "campaign/settlement/spares.html"

    wounded: int
    is_ticked: bool


class Wreck(Fragment):
    template = "campaign/settlement/wreck.html"

    number: int
    name: str
    force_name: str
    health: float
    repair_price: str  # blank when prices are off
    selling_price: str
    keeping_price: str  # blank when it is free
    is_taken: bool


class Tier(ViewModel):
    percent: int
    name: str
    amount: int


class Pay(Fragment):
    template = "campaign/settlement/pay.html"

    may_draw_pay: bool
    tiers: tuple[Tier, ...]
    tier: int
    extra: int | None  # None for a player, who names no sums
    currency: str
    end_month: Tick | None
    travel: Tick | None


class BillLine(ViewModel):
    reason: str
    amount: str
    is_income: bool


class Bill(Fragment):
    template = "campaign/settlement/bill.html"

    force_name: str
    before: str
    lines: tuple[BillLine, ...]
    after: Balance


class Confirmation(Fragment):
    template = "campaign/settlement/confirmation.html"

    leaving: str  # blank when prices are off
    balance: int


class Outcome(ViewModel):
    battle: int
    name: str
    result: str


class SettlementPage(Page):
    template = "campaign/settlement.html"

    force: int
    force_name: str
    draft: str
    due: Outcome | None
    record: str
    is_charged: bool
    ends_month: bool
    work: list[UnitWork]
    spares: SparesHealing
    wrecks: list[Wreck]
    pay: Pay
    shares: Shares | None
    bill: Bill
    confirmation: Confirmation


def settlement_page_of(visit: Visit, aftermath: Aftermath, plan: Settlement, draft: str) -> SettlementPage:
    force, prices = aftermath.force, prices_of(visit.table, aftermath.force.number)
    before = visit.balances()[force.number]
    payments, wounded = quote_for(plan, aftermath, before)
    after = before + sum(payment.amount for payment in payments)
    bill = bill_of(force, before, payments, prices)
    return SettlementPage(
        title="After the battle" if aftermath.due else "Repairs",
        force=force.number,
        force_name=force.name,
        draft=draft,
        due=_outcome(aftermath),
        record=TERMS[visit.game].record,
        is_charged=prices.charged,
        ends_month=plan.end_month,
        work=[_work(visit, job, prices) for job in plan.jobs],
        spares=SparesHealing(wounded, plan.heal_spares),
        wrecks=[_wreck(visit.table, force, unit, plan, prices) for unit in aftermath.wrecks],
        pay=_pay(visit, aftermath, plan, prices),
        shares=shares_of(visit, force, aftermath.due.number, plan) if aftermath.due else None,
        bill=bill,
        confirmation=Confirmation(bill.after.amount if prices.charged else "", after),
    )


def _outcome(aftermath: Aftermath) -> Outcome | None:
    due = aftermath.due
    if due is None:
        return None
    if due.winner is None:
        return Outcome(due.number, due.name, "a draw")
    return Outcome(due.number, due.name, "a win" if aftermath.force.number in due.winners else "a defeat")


def _work(visit: Visit, job: Job, prices: Prices) -> UnitWork:
    unit = visit.table.units[job.unit]
    is_damaged, claimant = bool(repairs.damage_class(unit)), claimant_of(visit.table, unit)
    is_workable = may_be_worked_on(visit.table, unit)
    return UnitWork(
        number=unit.number,
        line=unit_line_of(visit.game, unit),
        is_damaged=is_damaged,
        reminders=bearing(unit.influences, "repair").reminders,
        repairs=_repairs(unit, prices) if is_damaged and is_workable else (),
        claimant=claimant.name if claimant else "",
        repair=job.repair,
        is_written_off=job.repair == "scrap",
        pilot_stays=is_somebody(unit.pilot) and not unit.hidden,
        rearm=_rearming(unit, job, prices) if is_workable else None,
        heal=_healing(unit, job, prices),
    )


def _repairs(unit: Unit, prices: Prices) -> tuple[tuple[str, str], ...]:
    return tuple(
        (worst, with_cost(f"Repair: {repairs.CLASS_NAMES[worst]}", repairs.repair_price(prices, unit, worst), prices))
        for worst in repairs.DAMAGE_CLASSES
    )


def _rearming(unit: Unit, job: Job, prices: Prices) -> Tick | None:
    """A wrecked bin can be filled only if the unit is repaired."""
    mended = unit.copy()
    if job.repair:
        repairs.repair(mended)
    if not repairs.needs_rearming(mended):
        return None
    return Tick(with_cost("Rearm", repairs.rearm_price(prices, mended), prices), job.rearm)


def _healing(unit: Unit, job: Job, prices: Prices) -> Tick | None:
    if not unit.pilot.hits:
        return None
    label = "Hire a new pilot" if repairs.is_dead(unit.pilot) else "Heal"
    return Tick(with_cost(label, repairs.healing_price(prices, unit.pilot), prices), job.heal)


def _wreck(table: Table, force: Force, unit: Unit, plan: Settlement, prices: Prices) -> Wreck:
    worst = repairs.damage_class(unit)
    repair_price = repairs.repair_price(prices, unit, worst) + repairs.troopers_price(prices, unit) if worst else 0
    keeping = salvage.keeping_price(table, force, unit)
    return Wreck(
        number=unit.number,
        name=unit.name,
        force_name=table.forces[unit.force].name,
        health=0 if unit.paper_damage else unit.health,
        repair_price=money(repair_price, prices) if prices.charged else "",
        selling_price=money(selling_price(table, structs.replace(unit, force=force.number)), prices),
        keeping_price=money(keeping, prices) if keeping else "",
        is_taken=unit.number in plan.salvage,
    )


def _pay(visit: Visit, aftermath: Aftermath, plan: Settlement, prices: Prices) -> Pay:
    force = aftermath.force
    travel = Tick(with_cost("Travel", prices.travel * force.scale, prices), plan.travel)
    battle = aftermath.due.number if aftermath.due else None
    best = tier_earned(aftermath) if aftermath.track and not visit.viewer.is_gm else max(PAY_TIERS)
    end_month = Tick(f"End month {force.month}, with base pay and maintenance", plan.end_month)
    return Pay(
        may_draw_pay=aftermath.due is not None or visit.viewer.is_gm,
        tiers=tuple(
            Tier(tier, name, combat_pay(visit.table, force, tier, battle))
            for tier, name in PAY_TIERS.items()
            if tier <= best
        ),
        tier=plan.tier,
        extra=plan.extra if visit.viewer.is_gm else None,
        currency=prices.currency,
        end_month=end_month if not force.contract or ends_the_month(aftermath) else None,
        travel=travel if prices.travel and not force.contract else None,
    )


def bill_of(force: Force, before: int, payments: list[Payment], prices: Prices) -> Bill:
    after = before + sum(payment.amount for payment in payments)
    return Bill(force.name, money(before, prices), tuple(map(_bill_line, payments)), balance_of(after, prices))


def _bill_line(payment: Payment) -> BillLine:
    return BillLine(payment.reason, change(payment.amount), payment.amount > 0)
