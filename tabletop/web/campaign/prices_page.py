"""What the price list shows."""

from msgspec import structs

from rules.campaign.prices import Prices, presets_for, prices_of
from rules.core.game import Game
from tabletop.web.campaign.latest import LatestAction, latest_action_of
from tabletop.web.campaign.terms import TERMS
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.pages import Page
from tabletop.web.visit import Visit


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
    careers_url: str
    sections: list[PriceSection]
    unused_rates: dict[str, str]  # those with no field here, which the form sends back as they are
    latest: LatestAction


def prices_page_of(visit: Visit) -> PricesPage:
    prices = prices_of(visit.table)
    presets = tuple(Preset(key, each.name, each.prices == prices) for key, each in presets_for(visit.game).items())
    sections = _labels(visit.game, prices).items()
    shown = {"charged", "currency", *(name for _, labels in sections for name in labels)}
    return PricesPage(
        title="Prices",
        may_change=visit.viewer.is_gm,
        is_charged=prices.charged,
        switches=PriceSwitches(prices.charged, presets),
        currency=prices.currency,
        careers_url=visit.url("career_rules"),
        sections=[
            PriceSection(number, heading, tuple(_field(prices, name, label) for name, label in labels.items()))
            for number, (heading, labels) in enumerate(sections, 1)
        ],
        unused_rates={name: str(rate).lower() for name, rate in structs.asdict(prices).items() if name not in shown},
        latest=latest_action_of(visit),
    )


def _labels(game: Game, prices: Prices) -> dict[str, dict[str, str]]:
    """By heading, and then by the field of `Prices`."""
    for_sheets = {
        "ammo_ton": "A ton of ammunition",
        "special_ammo_ton": "A ton of a special kind",
        "rearm_unit": "Flat, for each unit",
    }
    for_cards = {"rearm_card": "A card, after each battle", "rearm_energy_card": "One with ENE"}
    has_sheets = TERMS[game].has_record_sheets
    return {
        "Repairs, by Size" if prices.by_size else "Repairs, by the ton": {
            "armor": "Armour only",
            "structure": "Structure or criticals",
            "crippled": "Crippled",
            "destroyed": "Destroyed",
            "clan_repairs": "Clan or mixed: times",
            "vehicle_repairs": "Not a 'Mech: times",
            **({"suit": "Or a battle armour suit", "trooper": "A new trooper"} if has_sheets else {}),
        },
        "Rearming": for_sheets if has_sheets else for_cards,
        "Pilots": {
            "wound": "Healing a wound",
            "hire": "Hiring",
            "gunnery": "A level of gunnery or skill, without careers",
            "piloting": "A level of piloting, without careers",
        },
        "Changing a design, by Size" if prices.by_size else "Changing a design, by the ton": {
            "reconfigure": "Reconfiguring an Omni",
            "reconfigure_gain": f"Or for each {game.points_name} that it gains",
            "refit": "A refit (0: the GM names each sum)",
        },
        "Buying and selling": {
            TERMS[game].buying_rate: f"For each {game.points_name}",
            "buy_ton": "For each ton",
            "clan_buying": "Clan or mixed: times",
            "resale": "Selling: times",
        },
        "Salvage": {
            "salvage_value": "A wreck's value: times its price",
            "salvage_off_contract": "Keeping one without a contract: times that",
        },
        "Each month, times a force's scale": {"base_pay": "Base pay", "maintenance": "Maintenance", "travel": "Travel"},
    }


def _field(prices: Prices, name: str, label: str) -> PriceField:
    value = getattr(prices, name)
    return PriceField(name, label, f"{value:.10g}", is_whole=isinstance(value, int))
