"""The units on a force's page. Each opens to what its commander can do with it between battles."""

from rules.campaign.careers.book import careers_of
from rules.campaign.prices import Prices, level_price, prices_of
from rules.campaign.refits import is_omni
from rules.campaign.trade import claimant_of, is_somebody, selling_price
from rules.core.influences import bearing
from rules.core.table import Force
from rules.core.unit import Unit
from tabletop.web.campaign.lines import UnitLine, pilot_name, unit_line_of, with_headings
from tabletop.web.campaign.money import money, with_cost
from tabletop.web.campaign.terms import TERMS
from tabletop.web.careers.panels import career_url
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.visit import Visit

MOST_SWAPS = 50  # units whose pilots are offered in exchange


class Training(ViewModel):
    skill: str
    label: str
    price: int


class PilotChange(Fragment):
    """It names the force's other pilots, so it changes when they do."""

    template = "campaign/force/pilot_change.html"

    unit: int
    seats: tuple[tuple[str, str], ...]  # each option's value and label


class Sale(ViewModel):
    price: int
    price_in_words: str
    currency: str
    may_name_price: bool
    reminders: tuple[str, ...]


class UnitTools(ViewModel):
    pilot_name: str
    callsign: str
    gunnery: int
    piloting: int
    sheet_url: str
    abilities_url: str
    career_url: str
    refit_url: str  # blank for a wreck
    refit_label: str
    trainings: tuple[Training, ...]
    may_hide: bool
    pilot_change: PilotChange
    receivers: tuple[tuple[int, str], ...]  # the forces that it can be handed over to
    sale: Sale | None


class RosterUnit(Fragment):
    template = "campaign/force/unit.html"

    number: int
    line: UnitLine
    tools: UnitTools | None


class RosterList(Fragment):
    template = "campaign/force/roster.html"

    units: tuple[tuple[str, RosterUnit], ...]  # each with any heading above it


def roster_list_of(visit: Visit, force: Force, units: list[Unit]) -> RosterList:
    prices = prices_of(visit.table, force.number)
    swaps = [unit for unit in units[:MOST_SWAPS] if unit.battle is None]
    has_careers = careers_of(visit.table, force.number) is not None
    listed = []
    for heading, unit in with_headings(units):
        is_at_hand = visit.viewer.owns(unit) and unit.battle is None
        tools = _tools(visit, unit, prices, has_careers, _pilot_change(force, unit, swaps)) if is_at_hand else None
        listed.append((heading, RosterUnit(unit.number, unit_line_of(visit.game, unit), tools)))
    return RosterList(tuple(listed))


def _tools(visit: Visit, unit: Unit, prices: Prices, has_careers: bool, pilot_change: PilotChange) -> UnitTools:
    receivers = visit.table.forces.values() if visit.viewer.is_gm else ()
    return UnitTools(
        pilot_name=unit.pilot.name,
        callsign=unit.pilot.callsign,
        gunnery=unit.pilot.gunnery,
        piloting=unit.pilot.piloting,
        sheet_url=visit.unit_url(unit) if TERMS[visit.game].has_record_sheets else "",
        abilities_url=visit.url("pilot", unit.number),
        career_url=career_url(visit, unit.force, f"unit:{unit.number}"),
        refit_url="" if unit.is_destroyed else visit.url("refit", unit.number),
        refit_label="Reconfigure" if is_omni(unit.design) else "Refit",
        trainings=() if has_careers else _trainings(visit, unit, prices),
        may_hide=visit.viewer.is_gm,
        pilot_change=pilot_change,
        receivers=tuple((force.number, force.name) for force in receivers if force.number != unit.force),
        sale=_sale(visit, unit, prices) if prices.charged and not claimant_of(visit.table, unit) else None,
    )


def _trainings(visit: Visit, unit: Unit, prices: Prices) -> tuple[Training, ...]:
    trainings = []
    for skill, label in TERMS[visit.game].skills.items():
        level = getattr(unit.pilot, skill)
        if level > 0:
            price = level_price(prices, skill)
            trainings.append(Training(skill, with_cost(f"Train {label.lower()} to {level - 1}", price, prices), price))
    return tuple(trainings)


def _pilot_change(force: Force, unit: Unit, swaps: list[Unit]) -> PilotChange:
    seats = [
        (f"spare:{place}", f"{pilot_name(pilot)}, who has no unit") for place, pilot in enumerate(force.spare_pilots)
    ]
    if unit.hidden:
        hidden = enumerate(force.hidden_pilots)
        seats += [(f"hidden:{place}", f"{pilot_name(pilot)}, who is hidden") for place, pilot in hidden]
    seats += [
        (f"unit:{other.number}", f"Swap with {other.pilot.full_name or 'the pilot'} of {other.name}")
        for other in swaps
        if other is not unit
    ]
    if is_somebody(unit.pilot):
        seats.append(("bench", "Take this pilot off the unit"))
    return PilotChange(unit.number, tuple(seats))


def _sale(visit: Visit, unit: Unit, prices: Prices) -> Sale:
    price = selling_price(visit.table, unit)
    return Sale(
        price,
        money(price, prices),
        prices.currency,
        may_name_price=visit.viewer.is_gm,
        reminders=bearing(unit.influences, "trade").reminders,
    )
