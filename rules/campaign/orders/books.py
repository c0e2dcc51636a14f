"""The campaign's books: its name, notes and prices, each force's contract, and the ledger."""

from typing import Annotated

from msgspec import Meta, structs

from rules.campaign.careers.book import USUAL
from rules.campaign.careers.orders import use_careers
from rules.campaign.contracts.orders import use_book
from rules.campaign.prices import STARTING_FUNDS, Amount, Preset, Price, Prices, post, presets_for, prices_of
from rules.core.documents import document_of
from rules.core.errors import Refused
from rules.core.log import NoUnitEvent
from rules.core.order import Order
from rules.core.table import Table
from rules.core.unit import Name

LONGEST_NOTES = 20_000

Percent = Annotated[int, Meta(ge=0, le=1000)]


class CampaignBegun(NoUnitEvent, tag="CampaignBegun"):
    wording = "The game goes on as the campaign {name}"

    name: str


class CampaignRenamed(NoUnitEvent, tag="CampaignRenamed"):
    wording = "The game is now called {name}"

    name: str


class NotesWritten(NoUnitEvent, tag="NotesWritten"):
    wording = "The GM's notes are changed"


class PricesSet(NoUnitEvent, tag="PricesSet"):
    wording = "Prices are {how}"

    how: str


class ContractSet(NoUnitEvent, tag="ContractSet"):
    wording = "The contract of {force} is changed"

    force: str


class BalanceAdjusted(NoUnitEvent, tag="BalanceAdjusted"):
    wording = "{force}: {amount:+,} {currency}, {reason}"

    force: str
    amount: int
    currency: str
    reason: str


class BeginCampaign(Order, kw_only=True, tag="begin_campaign"):
    """Turn a one-off game into a campaign."""

    name: Name = ""
    preset: Annotated[str, Meta(max_length=20)] = "hinterlands"  # or "free"
    funds: Price = STARTING_FUNDS
    contracts: Annotated[str, Meta(max_length=20)] = ""  # the book that they are played by, if any
    careers: bool = False
    gms: Annotated[list[int], Meta(max_length=50)] = []  # the forces that are the GM's own

    def resolve(self, table: Table) -> None:
        campaign = table.campaign
        if campaign.ongoing:
            raise Refused("This is a campaign already.")
        campaign.ongoing, campaign.name = True, self.name.strip() or campaign.name
        table.log(CampaignBegun(campaign.name))
        prices = Prices(charged=False) if self.preset == "free" else _preset(table, self.preset).prices
        campaign.prices = document_of(prices)
        if self.contracts:
            use_book(table, self.contracts)
        if self.careers:
            use_careers(table, "aces" if self.preset == "aces" else USUAL)
        for force in self.gms:
            table.force(force).gms = "kept"
        if prices.charged:
            for force in table.forces:
                post(table, force, self.funds, "Starting funds", unit=None)


def _preset(table: Table, key: str) -> Preset:
    presets = presets_for(table.game)
    if key not in presets:
        raise Refused("There is no such list of prices.")
    return presets[key]


class RenameCampaign(Order, kw_only=True, tag="rename_campaign"):
    """Given in the battle of a one-off game, it renames that too."""

    outlasts_battle = True

    name: Name

    def resolve(self, table: Table) -> None:
        table.campaign.name = self.name.strip() or table.campaign.name
        if table.battle_number is not None and not table.campaign.ongoing:
            table.battle.name = table.campaign.name
        table.log(CampaignRenamed(table.campaign.name))


class WriteNotes(Order, kw_only=True, tag="write_notes"):
    notes: Annotated[str, Meta(max_length=LONGEST_NOTES)] = ""

    def resolve(self, table: Table) -> None:
        table.log(NotesWritten())
        table.campaign.notes = self.notes.replace("\r\n", "\n").strip()


class SetPrices(Order, kw_only=True, tag="set_prices"):
    prices: Prices

    def resolve(self, table: Table) -> None:
        table.log(PricesSet("changed"))
        table.campaign.prices = document_of(self.prices)


class UsePrices(Order, kw_only=True, tag="use_prices"):
    preset: Annotated[str, Meta(max_length=20)]

    def resolve(self, table: Table) -> None:
        preset = _preset(table, self.preset)
        table.campaign.prices = document_of(preset.prices)
        table.log(PricesSet(f"now those of the {preset.name} list"))


class ChargePrices(Order, kw_only=True, tag="charge_prices"):
    charged: bool = False

    def resolve(self, table: Table) -> None:
        table.log(PricesSet("switched on" if self.charged else "switched off: everything is free"))
        table.campaign.prices = document_of(structs.replace(prices_of(table), charged=self.charged))


class SetContract(Order, kw_only=True, tag="set_contract"):
    force: int
    employer: Name = ""
    scale: Annotated[int, Meta(ge=1, le=20)] = 1
    pay_percent: Percent = 100
    support_percent: Annotated[int, Meta(ge=0, le=100)] = 0
    reputation: Annotated[int, Meta(ge=-1000, le=1000)] = 1
    month: Annotated[int, Meta(ge=0, le=10_000)] = 1

    def resolve(self, table: Table) -> None:
        force = table.force(self.force)
        table.log(ContractSet(force.name))
        force.employer, force.scale, force.reputation = self.employer.strip(), self.scale, self.reputation
        force.pay_percent, force.support_percent, force.month = self.pay_percent, self.support_percent, self.month
        if contract := force.contract:
            contract.offer = structs.replace(contract.offer, employer=force.employer or contract.offer.employer)
            contract.terms = structs.replace(contract.terms, pay=self.pay_percent, support=self.support_percent)
            contract.scale = self.scale


class AdjustBalance(Order, kw_only=True, tag="adjust_balance"):
    force: int
    amount: Amount
    reason: Name = ""

    def resolve(self, table: Table) -> None:
        if not self.amount:
            raise Refused("Enter an amount: positive for money coming in, negative for money going out.")
        force, reason = table.force(self.force), self.reason.strip() or "GM's adjustment"
        if force.gms:
            raise Refused(f"{force.name} is the GM's, and has no purse.")
        table.log(BalanceAdjusted(force.name, self.amount, prices_of(table).currency, reason))
        post(table, force.number, self.amount, reason, unit=None)
