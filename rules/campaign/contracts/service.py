"""Serving a contract: the journey there, each month's pay and upkeep, combat pay, and how it ends."""

from math import ceil

from rules.alpha_strike.game import ALPHA_STRIKE
from rules.campaign.contracts.book import Book, book_in_use, book_of
from rules.campaign.contracts.negotiation import negotiate, opening_steps
from rules.campaign.prices import post, prices_of
from rules.core.contracts import Contract, Ending, Offer, Steps
from rules.core.errors import Refused
from rules.core.log import NoUnitEvent
from rules.core.table import Force, Table
from rules.core.unit import Unit

HALF_A_YEAR = 6
ENDINGS = {
    "succeeded": "is a success",
    "lost": "ends in failure",
    "broken": "is broken",
    "escaped": "is left by the escape clause",
}


class ContractEnded(NoUnitEvent, tag="ContractEnded"):
    wording = "{force}: {title} {how}. Reputation {reputation}"

    force: str
    title: str
    how: str
    reputation: int


class DebtTold(NoUnitEvent, tag="DebtTold"):
    tone = "bad"
    wording = "{force} is in debt, and its reputation falls to {reputation}"

    force: str
    reputation: int


def points_limit(table: Table, book: Book, scale: int) -> int:
    return scale * (book.pv if table.game is ALPHA_STRIKE else book.bv)


def rival_of(table: Table, force: Force) -> Force | None:
    """The force that has signed the other side of its contract."""
    offer = force.contract.offer if force.contract else None
    rival = table.forces.get(offer.rival or 0) if offer else None
    return rival if offer and rival and rival.contract and rival.contract.offer.number == offer.number else None


def base_pay(table: Table, force: Force, percent: int = 100) -> int:
    """Nobody pays a force that is between contracts."""
    prices = prices_of(table, force.number)
    is_unemployed = table.campaign.contract_rules and force.past_contracts and not force.contract
    if is_unemployed or not prices.charged:
        return 0
    return prices.base_pay * force.scale * force.pay_percent * percent // 100**2


def scale_in(force: Force, battle: int | None) -> int:
    """Against a smaller force, the larger plays down to its scale."""
    track = force.contract.track_in(battle) if force.contract else None
    return track.scale if track else force.scale


def combat_pay(table: Table, force: Force, tier: int, battle: int | None) -> int:
    prices = prices_of(table, force.number)
    if not (force.contract and prices.charged):
        return base_pay(table, force, tier)
    book = book_of(table)
    percent = {0: 0, 50: book.half_pay, 100: book.full_pay, 150: book.bonus_pay}[tier]
    term = force.contract.terms.pay if book.combat_pay_follows_term else 100
    return prices.base_pay * scale_in(force, battle) * percent * term // 100**2


def sign(table: Table, force: Force, offer: Offer, steps: Steps, scale: int, balance: int, travels: bool) -> None:
    book = book_of(table)
    if force.unsettled:
        raise Refused(f"{force.name} must settle up for its last battle first.")
    if scale > book.largest_scale:
        raise Refused(f"The largest scale is {book.largest_scale}.")
    terms = book.terms_at(steps)
    bargain = negotiate(book, opening_steps(book, offer), steps, scale, force.reputation)
    if bargain.fault:
        raise Refused(bargain.fault)
    if book.spends_reputation:
        force.reputation -= bargain.reputation_used
    force.scale, force.offers = scale, []
    if travels:
        _travel(table, force, terms.transport, balance)
    force.contract = Contract(offer=offer, scale=scale, terms=terms, began=force.month)
    force.employer, force.pay_percent, force.support_percent = offer.employer, terms.pay, terms.support


def _travel(table: Table, force: Force, transport: int, balance: int) -> None:
    """The employer's pay starts on arrival."""
    prices = prices_of(table, force.number)
    if prices.charged:
        fare = prices.travel * force.scale
        post(table, force.number, -fare, "Travel", unit=None)
        post(table, force.number, fare * transport // 100, f"Transport: {transport}% of travel", unit=None)
    for _ in range(book_of(table).travel_months):
        _pass_a_month(table, force, balance)


def end_month(table: Table, force: Force, balance: int, is_settling_up: bool = False) -> None:
    """`balance` is the force's before this order. The last month of a contract ends it.

    A month that is only waited out, with no contract, earns nothing.
    """
    contract = force.contract
    if contract:
        check_nothing_is_open(force, contract)
    if contract or is_settling_up:
        post(table, force.number, base_pay(table, force), f"Base pay for month {force.month}", unit=None)
    _pass_a_month(table, force, balance)
    if contract:
        contract.months_served += 1
        if contract.months_served >= len(contract.offer.calendar):
            won = sum(bool(track.won) for track in contract.tracks)
            end_contract(table, force, contract, "succeeded" if 2 * won >= len(contract.tracks) else "lost")


def check_nothing_is_open(force: Force, contract: Contract) -> None:
    if force.unsettled or any(track.won is None for track in contract.tracks):
        raise Refused(f"{force.name} has a battle to finish and settle up for first.")


def _pass_a_month(table: Table, force: Force, balance: int) -> None:
    prices = prices_of(table, force.number)
    if prices.charged:
        post(table, force.number, -prices.maintenance * force.scale, f"Maintenance for month {force.month}", unit=None)
    force.month += 1
    force.offers = []
    units = _units_of(table, force)
    for unit in units:
        unit.months_out = max(0, unit.months_out - 1)
    for pilot in [*(unit.pilot for unit in units), *force.spare_pilots, *force.hidden_pilots]:
        pilot.months_out = max(0, pilot.months_out - 1)
    if book := book_in_use(table):
        paid = sum(payment.amount for payment in table.payments if payment.force == force.number)
        _note_debt(table, force, book, is_in_debt=balance + paid < 0)


def _note_debt(table: Table, force: Force, book: Book, is_in_debt: bool) -> None:
    if is_in_debt and book.debt and force.months_in_debt % HALF_A_YEAR == 0:
        force.reputation -= book.debt
        table.log(DebtTold(force.name, force.reputation))
    force.months_in_debt = force.months_in_debt + 1 if is_in_debt else 0


def _units_of(table: Table, force: Force) -> list[Unit]:
    return [unit for unit in table.units.values() if unit.force == force.number and not unit.retired]


def way_out(table: Table, force: Force, contract: Contract) -> Ending:
    """A force that has lost too much to fight at its scale may leave early without breaking its word."""
    book = book_of(table)
    left = sum(unit.points or 0 for unit in _units_of(table, force) if not (unit.is_destroyed or unit.hidden))
    return "escaped" if 100 * left < book.escape_below * points_limit(table, book, contract.scale) else "broken"


def reputation_for(book: Book, ending: Ending, reputation: int) -> int:
    breach = max(book.breach, ceil(reputation * book.breach_share / 100))
    return {"succeeded": book.success, "broken": -breach, "escaped": -book.escape}.get(ending, 0)


def end_contract(table: Table, force: Force, contract: Contract, ending: Ending) -> None:
    contract.ending, contract.reputation = ending, reputation_for(book_of(table), ending, force.reputation)
    force.reputation += contract.reputation
    table.log(ContractEnded(force.name, contract.title, ENDINGS[ending], force.reputation))
    force.past_contracts.append(contract)
    force.contract = None
    force.employer, force.pay_percent, force.support_percent = "", 100, 0
