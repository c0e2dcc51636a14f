"""What the price list shows."""

from rules.campaign.prices import PRESETS, Prices, prices_of
from tabletop.web.campaign.latest import LatestAction, latest_action_of
from tabletop.web.campaign.terms import TERMS
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.pages import Page
from tabletop.web.visit import Visit

BUYING_RATES = ("buy_bv", "buy_pv")


class Preset(ViewModel):
    key: str
    name: str
    is_in_use: bool


class PriceSwitches(Fragment):
    template = "campaign/prices/switches.html"

    is_charged: bool
    presets: tuple[Preset, ...]


class PriceField(ViewModel):
    name: str
    label: str
    value: str
    is_whole: bool


class PriceSection(Fragment):
    template = "campaign/prices/section.html"

    number: int
    heading: str
    fields: tuple[PriceField, ...]


class PricesPage(Page):
    template = "campaign/prices.html"

    may_change: bool
    is_charged: bool
    switches: PriceSwitches
    currency: str
    sections: list[PriceSection]
    unused_rates: dict[str, float]  # the other game's, which the form sends back as they are
    latest: LatestAction


def prices_page_of(visit: Visit) -> PricesPage:
    prices = prices_of(visit.table)
    presets = tuple(Preset(key, preset.name, preset.prices == prices) for key, preset in PRESETS.items())
    buying_rate = TERMS[visit.game].buying_rate
    sections = _labels(buying_rate, visit.game.points_name).items()
    return PricesPage(
        title="Prices",
        may_change=visit.viewer.is_gm,
        is_charged=prices.charged,
        switches=PriceSwitches(prices.charged, presets),
        currency=prices.currency,
        sections=[
            PriceSection(number, heading, tuple(_field(prices, name, label) for name, label in labels.items()))
            for number, (heading, labels) in enumerate(sections, 1)
        ],
        unused_rates={rate: getattr(prices, rate) for rate in BUYING_RATES if rate != buying_rate},
        latest=latest_action_of(visit),
    )


def _labels(buying_rate: str, points_name: str) -> dict[str, dict[str, str]]:
    """By heading, and then by the field of `Prices`."""
    return {
        "Repairs, by the ton": {
            "armor": "Armour only",
            "structure": "Structure or criticals",
            "crippled": "Crippled",
            "destroyed": "Destroyed",
            "clan_repairs": "Clan or mixed: times",
            "vehicle_repairs": "Not a 'Mech: times",
            "suit": "Or a battle armour suit",
        },
        "Rearming": {
            "ammo_ton": "A ton of ammunition",
            "special_ammo_ton": "A ton of a special kind",
            "rearm_unit": "Flat, for each unit",
        },
        "Pilots": {
            "wound": "Healing a wound",
            "hire": "Hiring",
            "gunnery": "A level of gunnery or skill",
            "piloting": "A level of piloting",
        },
        "Buying and selling": {
            buying_rate: f"For each {points_name}",
            "buy_ton": "For each ton",
            "clan_buying": "Clan or mixed: times",
            "resale": "Selling: times",
        },
        "Each month, times a force's scale": {"base_pay": "Base pay", "maintenance": "Maintenance", "travel": "Travel"},
    }


def _field(prices: Prices, name: str, label: str) -> PriceField:
    value = getattr(prices, name)
    return PriceField(name, label, f"{value:.10g}", is_whole=isinstance(value, int))
