"""After the battle: one screen proposes pay, salvage and repairs from the sheets, to be changed and confirmed."""

from typing import NamedTuple

from django.http import HttpResponse, QueryDict
from msgspec import Struct, field, structs

from rules.campaign import repairs
from rules.campaign.orders.roster import SettleUp
from rules.campaign.prices import Prices, prices_of
from rules.campaign.roster import roster
from rules.campaign.settlement import (
    PAY_TIERS,
    Job,
    Settlement,
    base_pay,
    is_salvage,
    propose_jobs,
    settle,
    wounded_spares,
)
from rules.campaign.trade import selling_price
from rules.core.errors import Refused
from rules.core.table import Force, Table
from rules.core.unit import Unit
from tabletop.play.door import Forbidden
from tabletop.storage import store
from tabletop.storage.history import Fought, last_fought, unsettled
from tabletop.storage.ledger import balances
from tabletop.web.campaign.overview import force_of
from tabletop.web.fields import nested, read_fields
from tabletop.web.guards import game_page
from tabletop.web.screens import go_to, show
from tabletop.web.visit import Visit


class Form(Struct):
    """Kept in the address once anything is changed."""

    edited: bool = False
    after: int | None = None
    plan: Settlement = field(default_factory=Settlement)


class Line(NamedTuple):
    """One unit's work, with the price of each choice."""

    unit: Unit
    job: Job
    repair_prices: dict[repairs.DamageClass, int]
    rearming: int | None  # None when it has nothing to reload
    healing: int


class Wreck(NamedTuple):
    """One that may be salvaged, and what it would then cost or fetch."""

    unit: Unit
    repair_price: int
    selling_price: int


@game_page
def settlement(visit: Visit, number: int) -> HttpResponse:
    force, last = force_of(visit, number), last_fought(visit.campaign, [number]).get(number)
    if not visit.viewer.commands(number):
        raise Forbidden(f"Only the GM and the player of {force.name} can settle up for it.")
    # The bill is drawn up by settling on a table of its own, which is then thrown away.
    trial = store.load(
        visit.campaign, with_hidden=visit.viewer.is_gm, with_roster=True, other_battles=[last.number] if last else ()
    ).table
    fallen = _fallen(trial, last) if last else []
    may_salvage = last and (visit.viewer.is_gm or last.winner == number)
    wrecks = [_wreck(trial, unit) for unit in fallen if may_salvage and is_salvage(unit, number)]
    if "confirm" in visit.request.POST:
        return _confirm(visit, force, last, wrecks)

    due = last if last and force.paid_for < last.number else None
    proposal = _proposal(visit.table, force, due, fallen, wrecks)
    form = _read(visit.request.GET)
    # Going back to this page once it is confirmed must not offer the same pay again.
    is_current = form.edited and form.after == (due and due.number)
    plan = _still_possible(form.plan, proposal, wrecks) if is_current else proposal
    prices = prices_of(trial)
    settle(trial, trial.forces[number], plan)
    return show(
        visit,
        "campaign/settlement.html",
        force=force,
        due=due,
        plan=plan,
        lines=[_line(prices, visit.table.units[job.unit], job) for job in plan.jobs],
        wrecks=wrecks,
        spares=wounded_spares(force),
        tiers={tier: (name, base_pay(trial, force, tier)) for tier, name in PAY_TIERS.items()},
        class_names=repairs.CLASS_NAMES,
        bill=trial.payments,
        balance=balances(visit.campaign)[number],
        prices=prices,
    )


def _read(fields: QueryDict) -> Form:
    return read_fields(nested(fields), Form)


def _fallen(table: Table, battle: Fought) -> list[Unit]:
    """The units that were destroyed in it, and have not changed hands since."""
    sheets = (sheet for sheet in table.battles[battle.number].final_units if sheet["destruction"])
    return [unit for sheet in sheets if (unit := table.units.get(sheet["number"])) and unit.force == sheet["force"]]


def _wreck(table: Table, unit: Unit) -> Wreck:
    price = repairs.repair_price(prices_of(table), unit, repairs.damage_class(unit) or "destroyed")
    return Wreck(unit.copy(), price, selling_price(table, unit))


def _proposal(table: Table, force: Force, due: Fought | None, fallen: list[Unit], wrecks: list[Wreck]) -> Settlement:
    winner = due and due.winner
    won, lost = winner == force.number, winner not in (None, force.number)
    at_home = [unit for unit in roster(table, force.number) if unit.battle is None]
    return Settlement(
        jobs=propose_jobs(at_home, left_behind=[unit.number for unit in fallen if lost]),
        salvage=[wreck.unit.number for wreck in wrecks if won],
        heal_spares=True,
        tier=100 if won else 50 if due else 0,
        end_month=bool(due),
    )


def _still_possible(plan: Settlement, proposal: Settlement, wrecks: list[Wreck]) -> Settlement:
    """The roster may have changed since the address was written."""
    chosen = {job.unit: job for job in plan.jobs}
    return structs.replace(
        plan,
        jobs=[chosen.get(job.unit, job) for job in proposal.jobs],
        salvage=[wreck.unit.number for wreck in wrecks if wreck.unit.number in plan.salvage],
    )


def _line(prices: Prices, unit: Unit, job: Job) -> Line:
    worst, mended = repairs.damage_class(unit), unit.copy()
    if job.repair:
        repairs.repair(mended)
    return Line(
        unit,
        job,
        {name: repairs.repair_price(prices, unit, name) for name in repairs.DAMAGE_CLASSES if worst},
        repairs.rearm_price(prices, mended) if repairs.needs_rearming(mended) else None,
        repairs.healing_price(prices, unit.pilot),
    )


def _confirm(visit: Visit, force: Force, last: Fought | None, wrecks: list[Wreck]) -> HttpResponse:
    form = _read(visit.request.POST)
    # A wreck that is the force's own already is let through: this may be the same confirmation, sent again.
    claimable = {unit.number for unit in (*(wreck.unit for wreck in wrecks), *roster(visit.table, force.number))}
    if not claimable.issuperset(form.plan.salvage):
        raise Forbidden("Only the winner of a battle, or the GM, can salvage its wrecks.")
    if form.after not in (None, last and last.number):
        raise Refused(f"That is not the last battle that {force.name} fought. Look over the bill again.")
    visit.give(SettleUp(force=force.number, settlement=form.plan, after=form.after))
    commanded = [other for other in visit.table.forces.values() if visit.viewer.commands(other.number)]
    waiting = min(unsettled(visit.campaign, commanded), default=None) if form.after else None
    return go_to(visit.request, visit.url("settlement", waiting) if waiting else visit.url("campaign"))
