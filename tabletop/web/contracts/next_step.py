"""The next thing that a force has to do about its contracts, and ending its month."""

from collections.abc import Callable

from msgspec import Struct

from rules.campaign.contracts.orders import EndMonth
from rules.campaign.contracts.service import end_month, rival_of
from rules.campaign.prices import Amount, prices_of
from rules.campaign.trade import awaits_its_wrecks
from rules.core.contracts import Contract
from rules.core.table import Force, Payment, Table
from rules.core.wording import counted
from tabletop.web.campaign.money import change
from tabletop.web.forms import Form
from tabletop.web.fragments import ViewModel
from tabletop.web.visit import Visit


class MonthEnding(ViewModel):
    force: int
    month: int
    label: str
    quoted: int


class NextStep(ViewModel):
    """For the macro `next_step` of contracts/parts.html. With no label and no ending, another must take it."""

    text: str
    label: str = ""
    url: str = ""
    ending: MonthEnding | None = None
    paper_url: str = ""


class MonthAsked(Struct):
    force: int
    end_month: int
    quoted: Amount | None = None


def end_month_if_asked(visit: Visit) -> None:
    if "end_month" in visit.request.POST:
        asked = Form(MonthAsked, visit.request.POST).valid()
        balance = visit.balances()[asked.force]
        visit.give(EndMonth(force=asked.force, month=asked.end_month, balance=balance, quoted=asked.quoted))


def payments_of(visit: Visit, deed: Callable[[Table], None]) -> list[Payment]:
    """A quote: the deed is done on a table that is then thrown away."""
    trial = Table(visit.game, {shelf.name: shelf.stored for shelf in visit.table.shelves})
    deed(trial)
    return trial.payments


def month_ending_of(visit: Visit, force: Force) -> MonthEnding:
    payments = payments_of(visit, lambda trial: end_month(trial, trial.forces[force.number], balance=0))
    quoted = sum(payment.amount for payment in payments)
    cost = f" · {change(quoted)}\N{NO-BREAK SPACE}{prices_of(visit.table).currency}" if quoted else ""
    return MonthEnding(force.number, force.month, f"End the month{cost}", quoted)


def next_step_of(visit: Visit, force: Force, is_unsettled: bool) -> NextStep | None:
    """None where there are no contracts, or while settling up comes first."""
    if force.gms or is_unsettled or not visit.table.campaign.contract_rules:
        return None
    commands = visit.viewer.commands(force.number)
    if force.contract:
        return _under_contract(visit, force, force.contract)
    text = f"{counted(len(force.offers), 'offer')} to look over." if force.offers else "It has no contract."
    label = "Look over the offers" if force.offers else "Find a contract"
    return NextStep(text, label if commands else "", visit.url("contract", force.number))


def _under_contract(visit: Visit, force: Force, contract: Contract) -> NextStep:
    is_gm, commands = visit.viewer.is_gm, visit.viewer.commands(force.number)
    where = f"{contract.title}, month {contract.month} of {len(contract.offer.calendar)}."
    if track := next((track for track in contract.tracks if track.won is None), None):
        paper_url = visit.campaign_url("paper", track.battle) if is_gm else ""
        url = visit.campaign_url("battle", track.battle)
        return NextStep(f"{where} {track.name} is under way.", "Go to the track", url, paper_url=paper_url)
    if not contract.tracks_due:
        text = f"{where} No track is due."
        if awaits_its_wrecks(visit.table, force):
            text += " Support ends with the month, so wait for the winner to settle up, and repair what they leave."
        return NextStep(text, ending=month_ending_of(visit, force) if commands else None)
    due = f"{where} Track {len(contract.tracks) + 1} of {sum(contract.offer.calendar)} is due"
    rival = rival_of(visit.table, force)
    if rival and rival.contract and (rival.unsettled or rival.contract.months_served < contract.months_served):
        return NextStep(f"{due}, once {rival.name} has caught up.")
    invited = visit.table.forces.get(contract.offer.rival or 0)
    if invited and any(offer.number == contract.offer.number for offer in invited.offers):
        due += f", and {invited.name} has yet to sign the other side"
    if is_gm:
        return NextStep(f"{due}.", "Start the track", visit.url("track", force.number))
    return NextStep(f"{due}. The GM starts it.")
