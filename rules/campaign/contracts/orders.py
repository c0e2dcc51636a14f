"""Choosing the book, getting offers, signing one, and seeing its months out."""

from typing import Annotated

from msgspec import Meta, structs

from rules.campaign.contracts import service
from rules.campaign.contracts.book import BOOKS, Book, book_of
from rules.campaign.contracts.offers import roll_offer, roll_opposing_offer
from rules.campaign.prices import Amount, check_quote
from rules.core.contracts import MOST_MONTHS, Offer, Scale, Steps
from rules.core.documents import document_of
from rules.core.errors import Refused
from rules.core.log import NoUnitEvent
from rules.core.order import ForceOrder, Order
from rules.core.table import Force, Table
from rules.core.unit import Name

MOST_OFFERS = 12

Tracks = Annotated[str, Meta(pattern=r"^[0-9 ,-]*$", max_length=3 * MOST_MONTHS)]


class ContractRulesSet(NoUnitEvent, tag="ContractRulesSet"):
    wording = "Contracts are {how}"

    how: str


class OfferMade(NoUnitEvent, tag="OfferMade"):
    wording = "{force} has an offer: {title}"

    force: str
    title: str


class OffersSought(NoUnitEvent, tag="OffersSought"):
    wording = "{force} looks for work"

    force: str


class OfferWithdrawn(NoUnitEvent, tag="OfferWithdrawn"):
    wording = "An offer to {force} is withdrawn"

    force: str


class ContractSigned(NoUnitEvent, tag="ContractSigned"):
    wording = "{force} signs a contract: {title}, at scale {scale}"

    force: str
    title: str
    scale: int


class MonthEnded(NoUnitEvent, tag="MonthEnded"):
    wording = "Month {month} ends for {force}"

    force: str
    month: int


def use_book(table: Table, key: str) -> None:
    if key not in BOOKS:
        raise Refused("There are no such rules for contracts.")
    table.campaign.contract_rules = document_of(BOOKS[key].book)


class UseContracts(Order, kw_only=True, tag="use_contracts"):
    book: Annotated[str, Meta(max_length=20)] = ""  # with none, the campaign goes on without contracts

    def resolve(self, table: Table) -> None:
        if not table.campaign.ongoing:
            raise Refused("Go on as a campaign first.")
        if self.book:
            use_book(table, self.book)
            table.log(ContractRulesSet(f"played by {BOOKS[self.book].name}"))
            return
        for force in table.forces.values():
            if force.contract:
                raise Refused(f"{force.name} is under contract. See that out, or end it, first.")
            force.offers = []
        table.campaign.contract_rules = {}
        table.log(ContractRulesSet("switched off"))


class SetContractRules(Order, kw_only=True, tag="set_contract_rules"):
    book: Book

    def resolve(self, table: Table) -> None:
        book_of(table)
        table.log(ContractRulesSet("given other figures"))
        table.campaign.contract_rules = document_of(self.book)


def _seeker(table: Table, number: int) -> Force:
    force = table.force(number)
    if force.gms:
        raise Refused(f"{force.name} is the GM's, and takes no contracts.")
    if force.contract:
        raise Refused(f"{force.name} is under contract already.")
    return force


def _next_number(table: Table) -> int:
    numbers = [0]
    for force in table.forces.values():
        signed = [*force.past_contracts, force.contract] if force.contract else force.past_contracts
        numbers += [offer.number for offer in force.offers] + [contract.offer.number for contract in signed]
    return max(numbers) + 1


def _make(table: Table, number: int, offer: Offer, rival: int | None) -> None:
    force = _seeker(table, number)
    if number == rival:
        raise Refused("A force cannot oppose itself.")
    if len(force.offers) >= MOST_OFFERS:
        raise Refused(f"A force holds at most {MOST_OFFERS} offers. Withdraw one first.")
    force.offers.append(structs.replace(offer, rival=rival))
    table.log(OfferMade(force.name, offer.title))


def _offer_to(force: Force, number: int) -> Offer:
    for offer in force.offers:
        if offer.number == number:
            return offer
    raise Refused("That offer is no longer open.")


class RollOffer(ForceOrder, kw_only=True, tag="roll_offer"):
    rival: int | None = None  # a force that is offered the other side

    def needs_gm(self, table: Table) -> bool:
        return self.rival is not None or len(table.force(self.force).offers) >= book_of(table).offers_a_month

    def resolve(self, table: Table) -> None:
        book = book_of(table)
        table.log(OffersSought(_seeker(table, self.force).name))
        offer = roll_offer(table.dice, book, _next_number(table))
        _make(table, self.force, offer, self.rival)
        if self.rival is not None:
            _make(table, self.rival, roll_opposing_offer(table.dice, book, offer), self.force)


class WriteOffer(Order, kw_only=True, tag="write_offer"):
    force: int
    employer: Name
    kind: Name
    steps: Steps = Steps()
    tracks: Tracks  # a digit to each month
    rival: int | None = None  # a force that is offered the other side, on the same terms
    rivals_employer: Name = ""

    def resolve(self, table: Table) -> None:
        book_of(table).terms_at(self.steps)
        calendar = [int(digit) for digit in self.tracks if digit.isdigit()]
        if not 1 <= len(calendar) <= MOST_MONTHS:
            raise Refused(f"Give the tracks in each month, such as 0 1 1, for up to {MOST_MONTHS} months.")
        offer = Offer(
            number=_next_number(table),
            employer=self.employer.strip() or "an unnamed employer",
            kind=self.kind.strip() or "Contract",
            steps=self.steps,
            calendar=calendar,
        )
        _make(table, self.force, offer, self.rival)
        if self.rival is not None:
            employer = self.rivals_employer.strip() or "the other side"
            kind = "Raid" if offer.kind == "Garrison" else "Garrison"
            _make(table, self.rival, structs.replace(offer, employer=employer, kind=kind), self.force)


class WithdrawOffer(Order, kw_only=True, tag="withdraw_offer"):
    force: int
    offer: int

    def resolve(self, table: Table) -> None:
        force = table.force(self.force)
        table.log(OfferWithdrawn(force.name))
        force.offers.remove(_offer_to(force, self.offer))


class SignContract(ForceOrder, kw_only=True, tag="sign_contract"):
    """Its view builds it, since the balance is not on the table."""

    from_pages = False

    offer: int
    steps: Steps
    scale: Scale = 1
    travels: bool = True
    balance: int = 0
    quoted: Amount | None = None  # what the sender was told that it would add to the balance

    def needs_gm(self, table: Table) -> bool:
        """Only the GM knows that the force is on the planet already."""
        return not self.travels

    def resolve(self, table: Table) -> None:
        force = _seeker(table, self.force)
        offer = _offer_to(force, self.offer)
        table.log(ContractSigned(force.name, offer.title, self.scale))
        service.sign(table, force, offer, self.steps, self.scale, self.balance, self.travels)
        check_quote(table, self.quoted)


class EndMonth(ForceOrder, kw_only=True, tag="end_month"):
    """Its view builds it too. It names the month, so two taps on two phones end one."""

    from_pages = False

    month: int
    balance: int = 0
    quoted: Amount | None = None

    def needs_gm(self, table: Table) -> bool:
        """Only the GM lets a force off a track."""
        contract = table.force(self.force).contract
        return bool(contract and contract.tracks_due) and self.month == table.force(self.force).month

    def resolve(self, table: Table) -> None:
        force = table.force(self.force)
        book_of(table)
        if force.month != self.month:
            raise Refused(f"Month {self.month} has ended already.")
        table.log(MonthEnded(force.name, force.month))
        service.end_month(table, force, self.balance)
        check_quote(table, self.quoted)


class LeaveContract(ForceOrder, kw_only=True, tag="leave_contract"):
    reputation: int | None = None  # what the sender was told that it would add

    def resolve(self, table: Table) -> None:
        force = table.force(self.force)
        contract = force.contract
        if contract is None:
            raise Refused(f"{force.name} has no contract to leave.")
        service.check_nothing_is_open(force, contract)
        service.end_contract(table, force, contract, service.way_out(table, force, contract))
        if self.reputation not in (None, contract.reputation):
            raise Refused("What that costs in reputation has changed since it was shown. Look it over again.")
