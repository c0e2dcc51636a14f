"""What things cost. Nearly every table changes something, so a preset is only where the GM starts."""

from fractions import Fraction
from math import ceil
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct, structs

from rules.alpha_strike.game import ALPHA_STRIKE
from rules.core.errors import Refused
from rules.core.game import Game
from rules.core.table import Payment, Table
from rules.core.unit import Pilot, Unit

LARGEST_AMOUNT = 10**12

Rate = Annotated[float, Meta(ge=0, le=1_000_000)]
Price = Annotated[int, Meta(ge=0, le=1_000_000_000)]
Amount = Annotated[int, Meta(ge=-LARGEST_AMOUNT, le=LARGEST_AMOUNT)]


class Prices(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The defaults are those of Hot Spots: Hinterlands. The two prices of training are our own."""

    charged: bool = True  # when it is off, everything is free and nobody is paid
    currency: Annotated[str, Meta(max_length=12)] = "SP"

    by_size: bool = False  # a card is repaired by its Size, and not by the ton
    armor: Rate = 0.5  # these four are by the ton or by Size, and only the worst is charged
    structure: Rate = 2.0
    crippled: Rate = 3.0
    destroyed: Rate = 5.0
    clan_repairs: Rate = 1.5
    vehicle_repairs: Rate = 0.5
    suit: Rate = 0.0  # for each damaged suit of battle armour; without it, a squad is charged as a vehicle
    trooper: Price = 0  # for each of a squad who is replaced

    ammo_ton: Price = 10
    special_ammo_ton: Price = 100
    rearm_unit: Price = 0
    rearm_card: Price = 0  # after each battle, since a card counts no ammunition
    rearm_energy_card: Price = 0  # one with ENE

    wound: Price = 30
    hire: Price = 100
    gunnery: Price = 300
    piloting: Price = 100

    reconfigure: Rate = 0.5  # an Omni, by the ton or by Size
    reconfigure_gain: Rate = 0.0  # or instead, for each point of value that it gains
    refit: Rate = 0.0  # by the ton or by Size; without it, the GM names each sum

    buy_bv: Rate = 1.0
    buy_pv: Rate = 40.0
    buy_ton: Rate = 0.0
    clan_buying: Rate = 1.0
    resale: Rate = 0.5
    salvage_value: Rate = 0.5  # of a wreck's price new
    salvage_off_contract: Rate = 0.0  # of that value, to keep a wreck when no contract has a say

    base_pay: Price = 500  # these three are multiplied by a force's scale
    maintenance: Price = 500
    travel: Price = 300


class Preset(NamedTuple):
    name: str
    prices: Prices


PRESETS = {
    "hinterlands": Preset("Hinterlands", Prices(trooper=20)),
    "mercenaries": Preset(
        "Mercenaries box",
        Prices(
            armor=1.0,
            crippled=2.0,
            destroyed=2.0,
            clan_repairs=1.0,
            vehicle_repairs=1.0,
            special_ammo_ton=10,
            hire=60,
            buy_bv=0.0,
            buy_pv=0.0,
            buy_ton=20.0,
        ),
    ),
    "warchest": Preset(
        "Classic warchest",
        Prices(
            armor=1.0,
            crippled=2.0,
            destroyed=2.0,
            clan_repairs=2.0,
            suit=2.5,
            ammo_ton=0,
            special_ammo_ton=0,
            rearm_unit=10,
            wound=100,
            hire=60,
            buy_bv=0.0,
            buy_pv=0.0,
            buy_ton=20.0,
            clan_buying=1.5,
            maintenance=0,
            travel=0,
        ),
    ),
}
_HOT_SPOTS_CARDS = structs.replace(
    PRESETS["hinterlands"].prices,
    by_size=True,
    armor=20.0,
    structure=40.0,
    crippled=60.0,
    destroyed=100.0,
    reconfigure=10.0,
    rearm_card=20,
    rearm_energy_card=20,
)
CARD_PRESETS = PRESETS | {
    "hinterlands": Preset("Hinterlands", _HOT_SPOTS_CARDS),
    "aces": Preset(
        "Aces",
        structs.replace(
            _HOT_SPOTS_CARDS,
            clan_repairs=1.0,
            rearm_energy_card=0,
            wound=100,
            travel=0,
            reconfigure=5.0,
            reconfigure_gain=40.0,
        ),
    ),
}
STARTING_FUNDS = 3000


def presets_for(game: Game) -> dict[str, Preset]:
    return CARD_PRESETS if game is ALPHA_STRIKE else PRESETS


def prices_of(table: Table, force: int | None = None) -> Prices:
    """Nothing is charged to a force that is the GM's."""
    prices = msgspec.convert(table.campaign.prices, Prices)
    return structs.replace(prices, charged=False) if force is not None and table.force(force).gms else prices


def is_charged(table: Table, force: int | None = None) -> bool:
    """Whether things cost money. In a one-off game nothing does."""
    return table.campaign.ongoing and prices_of(table, force).charged


def level_price(prices: Prices, skill: str) -> int:
    """Of one level of gunnery or of piloting."""
    return int(getattr(prices, skill)) if prices.charged else 0


def training_price(prices: Prices, pilot: Pilot) -> int:
    """What it takes to make a regular this good. A pilot who comes ready trained costs as much."""
    if not prices.charged:
        return 0
    regular = Pilot()
    gunnery, piloting = max(0, regular.gunnery - pilot.gunnery), max(0, regular.piloting - pilot.piloting)
    return gunnery * prices.gunnery + piloting * prices.piloting


def product(*factors: float) -> Fraction:
    """Exact in the decimals that the GM typed, so that 50 tons at 1.1 is not rounded up to 56."""
    result = Fraction(1)
    for factor in factors:
        result *= Fraction(str(factor))
    return result


def rounded_up(*factors: float) -> int:
    return ceil(product(*factors))


def is_clan(tech: str) -> bool:
    return tech in ("Clan", "Mixed")


def post(table: Table, force: int, amount: int, reason: str, *, unit: Unit | None) -> None:
    """Add a line to the ledger, unless it is for nothing. Its amount and its reason may tell of no unit but `unit`."""
    if abs(amount) > LARGEST_AMOUNT:
        raise Refused("That is more money than the ledger can hold. Check the prices.")
    if amount and not table.force(force).gms:
        table.payments.append(Payment(force, amount, reason, unit.number if unit else None))


def check_quote(table: Table, quoted: int | None) -> None:
    """Once an order has posted its lines: they must come to what its sender was shown, if they were shown a sum."""
    if quoted is not None and quoted != sum(payment.amount for payment in table.payments):
        raise Refused("The sum has changed since it was shown, so nothing was paid. Look it over again.")


def in_words(table: Table, amount: int) -> str:
    """What follows a deed in the log: " for 110 SP", or nothing if it was free."""
    return f" for {amount:,} {prices_of(table).currency}" if amount else ""
