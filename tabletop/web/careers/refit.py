"""The page on which an Omni is reconfigured, or any unit refitted as another variant."""

from collections import Counter
from typing import Annotated

from django.http import HttpResponse
from msgspec import Meta, Struct

from rules.alpha_strike.design import CardDesign
from rules.campaign.prices import Amount, Price, prices_of
from rules.campaign.refits import Refit, is_omni, is_reconfiguration, is_same_chassis, refit_price
from rules.classic.design import ClassicDesign
from rules.core.errors import Refused
from rules.core.unit import Design, Unit
from tabletop.catalog.designs import Catalog
from tabletop.play.door import Forbidden
from tabletop.web.campaign.latest import LatestAction, latest_action_of
from tabletop.web.campaign.lines import UnitLine, unit_line_of
from tabletop.web.campaign.money import Balance, balance_worth_showing, with_cost
from tabletop.web.forms import Form
from tabletop.web.fragments import ViewModel
from tabletop.web.games import Tab
from tabletop.web.guards import game_page
from tabletop.web.pages import Page, show
from tabletop.web.visit import Visit

MOST_VARIANTS = 100


class Choice(Struct):
    design: Annotated[str, Meta(max_length=400)]  # its key in the catalogue
    price: Price | None = None
    quoted: Amount | None = None


class VariantLine(ViewModel):
    key: str
    name: str
    points: int | None
    arms: str
    label: str  # blank if the viewer cannot order it
    price: int | None  # None where the GM names one


class RefitPage(Page):
    template = "careers/refit.html"

    force: int
    force_url: str
    muster_url: str
    unit: UnitLine
    arms: str
    balance: Balance | None
    currency: str
    variants: list[VariantLine]
    latest: LatestAction


@game_page
def refit(visit: Visit, number: int) -> HttpResponse:
    unit, catalog = visit.unit(number, Unit), Catalog(visit.campaign.game, visit.campaign)
    if not visit.viewer.owns(unit):
        raise Forbidden(f"Only the GM and its own player can refit {unit.name}.")
    if "design" in visit.request.POST:
        choice = Form(Choice, visit.request.POST).valid()
        design = catalog.design(choice.design)
        visit.give(
            Refit(unit=number, kind=design.kind, blueprint=design.blueprint, price=choice.price, quoted=choice.quoted)
        )
        unit = visit.unit(number, Unit)
    prices = prices_of(visit.table, unit.force)
    page = RefitPage(
        title="Reconfigure" if is_omni(unit.design) else "Refit",
        force=unit.force,
        force_url=f"{visit.url('force', unit.force)}#unit-{number}",
        muster_url=f"{visit.url('muster')}?force={unit.force}",
        unit=unit_line_of(visit.game, unit),
        arms=_arms(unit.design),
        balance=balance_worth_showing(visit.balances()[unit.force], prices),
        currency=prices.currency,
        variants=[_line(visit, unit, key, design) for key, design in _variants(catalog, unit.design).items()],
        latest=latest_action_of(visit, docks=True),
    )
    return show(visit, page, tab=Tab.CAMPAIGN)


def _variants(catalog: Catalog, design: Design) -> dict[str, Design]:
    """By key. One whose card cannot be worked out is left out."""
    others = [each for each in catalog.index.listings if each.name != design.name and is_same_chassis(design, each)]
    variants = {}
    for listing in others[:MOST_VARIANTS]:
        try:
            variants[listing.key] = catalog.design(listing.key)
        except Refused:
            continue
    return variants


def _line(visit: Visit, unit: Unit, key: str, design: Design) -> VariantLine:
    prices = prices_of(visit.table, unit.force)
    price = refit_price(prices, unit, design)
    verb = "Reconfigure" if is_reconfiguration(unit.design, design) else "Refit"
    label = with_cost(f"{verb} as {design.model or design.name}", price or 0, prices)
    may_order = price is not None or visit.viewer.is_gm
    return VariantLine(key, design.name, design.points, _arms(design), label if may_order else "", price)


def _arms(design: Design) -> str:
    if isinstance(design, CardDesign):
        return f"Damage {design.damage}, armour {design.armor}"
    names = Counter(weapon.name for weapon in design.weapons.values()) if isinstance(design, ClassicDesign) else {}
    return ", ".join(f"{count} × {name}" if count > 1 else name for name, count in names.items())
