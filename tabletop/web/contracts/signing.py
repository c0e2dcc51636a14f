"""Negotiating an offer, and signing it."""

from django.http import HttpResponse
from msgspec import Struct, structs

from rules.campaign.contracts import service
from rules.campaign.contracts.book import TERM_NAMES, Book, book_in_use, steps_in_words
from rules.campaign.contracts.negotiation import negotiate, opening_steps
from rules.campaign.contracts.orders import SignContract
from rules.campaign.prices import Amount, prices_of
from rules.core.contracts import Offer, Scale, Steps
from rules.core.errors import Refused
from rules.core.table import Force, Table
from rules.core.wording import counted, signed
from tabletop.play.door import Forbidden
from tabletop.web.campaign.money import money
from tabletop.web.campaign.overview import force_of
from tabletop.web.campaign.settlement_page import Bill, bill_of
from tabletop.web.contracts.contract import OfferCard, TermChoice, offer_card_of
from tabletop.web.contracts.next_step import payments_of
from tabletop.web.forms import Form
from tabletop.web.games import Tab
from tabletop.web.guards import game_page
from tabletop.web.pages import Page, show
from tabletop.web.responses import go_to
from tabletop.web.visit import Visit


class Asked(Struct):
    offer: int = 0
    steps: Steps | None = None
    scale: Scale | None = None
    on_the_planet: bool = False
    quoted: Amount | None = None


class SigningPage(Page):
    template = "contracts/signing.html"

    force: int
    offer: OfferCard
    scales: dict[int, str]
    scale: int
    choices: list[TermChoice]
    rule: str
    bargain: str
    fault: str
    on_the_planet: bool | None  # None for a player, who always travels
    earnings: str
    bill: Bill | None
    quoted: int
    back_url: str


@game_page
def sign(visit: Visit, number: int) -> HttpResponse:
    force = force_of(visit, number)
    if not visit.viewer.commands(number):
        raise Forbidden(f"Only the GM and the player of {force.name} can sign for it.")
    if "confirm" in visit.request.POST:
        asked = Form(Asked, visit.request.POST).valid()
        order = SignContract(
            force=number,
            offer=asked.offer,
            steps=asked.steps or Steps(),
            scale=asked.scale or force.scale,
            travels=not asked.on_the_planet,
            balance=visit.balances()[number],
            quoted=asked.quoted,
        )
        visit.give(order)
        return go_to(visit.request, visit.url("campaign"))
    asked, book = Form(Asked, visit.request.GET).valid(), book_in_use(visit.table)
    offer = next((offer for offer in force.offers if offer.number == asked.offer), None)
    if not (book and offer):
        return go_to(visit.request, visit.url("contract", number))
    return show(visit, _page(visit, force, book, offer, asked), tab=Tab.CAMPAIGN)


def _page(visit: Visit, force: Force, book: Book, offer: Offer, asked: Asked) -> SigningPage:
    offered, prices, balance = opening_steps(book, offer), prices_of(visit.table), visit.balances()[force.number]
    steps, scale = asked.steps or offered, min(asked.scale or force.scale, book.largest_scale)
    travels = not (asked.on_the_planet and visit.viewer.is_gm)
    bargain = negotiate(book, offered, steps, scale, force.reputation)
    monthly: list[int] = []

    def sign_on(trial: Table) -> None:
        signer = trial.forces[force.number]
        service.sign(trial, signer, offer, steps, scale, balance, travels)
        monthly.extend([service.base_pay(trial, signer), service.combat_pay(trial, signer, 100, None)])

    try:
        payments, fault = payments_of(visit, sign_on), ""
    except Refused as refusal:
        payments, fault = [], str(refusal)
    earnings = ""
    if monthly and prices.charged:
        pay, victory, upkeep = (money(each, prices) for each in (*monthly, prices.maintenance * scale))
        earnings = f"Each month pays {pay} and costs {upkeep} in maintenance. A track that is won pays {victory}."
    swapped = f", and {counted(bargain.swaps, 'step')} gained by giving way" if bargain.swaps else ""
    return SigningPage(
        title="Negotiate and sign",
        force=force.number,
        offer=offer_card_of(visit, force, offer, book),
        scales={
            each: f"{each}: {service.points_limit(visit.table, book, each):,} {visit.game.points_name}"
            for each in range(1, book.largest_scale + 1)
        },
        scale=scale,
        choices=[_choice(book, term, step, getattr(steps, term)) for term, step in structs.asdict(offered).items()],
        rule=(
            f"A point of reputation lifts a term one step. So does giving up two steps of another, up to "
            f"{counted(book.swaps, 'time')}. No term rises by more than {counted(book.rise * scale, 'step')}."
        ),
        bargain=f"{bargain.reputation_used} of {bargain.reputation_allowed} reputation used{swapped}.",
        fault=fault,
        on_the_planet=not travels if visit.viewer.is_gm else None,
        earnings=earnings,
        bill=bill_of(force, balance, payments, prices) if payments else None,
        quoted=sum(payment.amount for payment in payments),
        back_url=visit.url("contract", force.number),
    )


def _choice(book: Book, term: str, offered: int, chosen: int) -> TermChoice:
    options = {
        step: text if step == offered else f"{text} ({signed(step - offered)})"
        for step, text in steps_in_words(book, term).items()
    }
    return TermChoice(term, TERM_NAMES[term], options, chosen)
