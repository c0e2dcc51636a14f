"""The bill for a force list that must be paid for. Its form holds the list, so the file is not sent twice."""

from django.core.signing import BadSignature, Signer

from rules.campaign.prices import prices_of
from rules.campaign.trade import price_with_pilot
from rules.core.documents import document_of
from rules.core.errors import Refused
from tabletop.catalog.force_lists import Brought
from tabletop.web.campaign.money import money, with_cost
from tabletop.web.fragments import ViewModel
from tabletop.web.visit import Visit


class Bill(ViewModel):
    force: int
    force_name: str
    lines: list[tuple[str, str]]  # each unit, and its price with its pilot's skill
    missing: list[str]
    notes: list[str]
    button: str
    quoted: int
    sealed: str  # the sheets, signed, since a page is not trusted for a design


def bill_for(visit: Visit, force: int, brought: Brought) -> Bill:
    prices = prices_of(visit.table)
    costs = [(unit.name, price_with_pilot(visit.table, unit)) for unit in brought.units]
    total = sum(cost for _, cost in costs)
    return Bill(
        force=force,
        force_name=visit.table.force(force).name,
        lines=[(name, money(cost, prices)) for name, cost in costs],
        missing=brought.missing,
        notes=brought.notes,
        button=with_cost("Buy", total, prices),
        quoted=-total,
        sealed=_signer(visit).sign_object(
            [[document_of(unit) for unit in brought.units], brought.command_abilities], compress=True
        ),
    )


def brought_on_bill(visit: Visit, sealed: str) -> Brought:
    try:
        sheets, command_abilities = _signer(visit).unsign_object(sealed)
    except BadSignature:
        raise Refused("That bill is not this campaign's. Bring the list in again.") from None
    return Brought([visit.game.read_unit(sheet) for sheet in sheets], command_abilities=command_abilities)


def _signer(visit: Visit) -> Signer:
    return Signer(salt=f"force list {visit.campaign.slug}")
