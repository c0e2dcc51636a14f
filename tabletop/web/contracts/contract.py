"""A force's contract, its offers and its history."""

from django.http import HttpResponse

from rules.campaign.contracts.book import TERM_NAMES, TYPES, Book, book_in_use, in_words, steps_in_words
from rules.campaign.contracts.negotiation import opening_steps
from rules.campaign.contracts.offers import BY_HAND, MIDDLE_STEP, off_the_dashes
from rules.campaign.contracts.service import ENDINGS, points_limit, reputation_for, rival_of, way_out
from rules.campaign.prices import prices_of
from rules.campaign.settlement import PAY_TIERS
from rules.core.contracts import Contract, Offer, Terms, Track
from rules.core.table import Force
from rules.core.wording import counted, signed
from tabletop.storage.history import unsettled
from tabletop.web.campaign.latest import LatestAction, latest_action_of
from tabletop.web.campaign.money import Balance, balance_worth_showing
from tabletop.web.campaign.overview import force_of
from tabletop.web.contracts.next_step import MonthEnding, NextStep, end_month_if_asked, month_ending_of, next_step_of
from tabletop.web.fragments import ViewModel
from tabletop.web.games import Tab
from tabletop.web.guards import game_page
from tabletop.web.pages import Page, show
from tabletop.web.visit import Visit

Facts = list[tuple[str, str]]


class Month(ViewModel):
    number: int
    tracks: str
    is_past: bool = False
    is_now: bool = False


class TrackLine(ViewModel):
    name: str
    url: str
    note: str


class OfferCard(ViewModel):
    number: int
    title: str
    notes: list[str]
    terms: Facts
    months: list[Month]
    url: str


class ContractCard(ViewModel):
    title: str
    notes: list[str]
    terms: Facts
    months: list[Month]
    tracks: list[TrackLine]


class Leaving(ViewModel):
    label: str
    reputation: int


class TermChoice(ViewModel):
    term: str
    label: str
    options: dict[int, str]
    chosen: int


class Seeking(ViewModel):
    may_roll: bool
    rivals: dict[int, str]  # for the GM: the forces that could take the other side
    choices: list[TermChoice]  # for the GM to type an offer with
    kinds: list[str]


class ContractPage(Page):
    template = "contracts/contract.html"

    force: int
    name: str
    standing: str
    balance: Balance | None
    is_gm: bool
    rules_url: str
    settlement_url: str  # while that comes first
    current: ContractCard | None
    step: NextStep | None
    ending: MonthEnding | None  # where that is allowed, and is not the next step
    leaving: Leaving | None
    offers: list[OfferCard]
    seeking: Seeking | None
    history: list[ContractCard]
    latest: LatestAction


@game_page
def contract(visit: Visit, number: int) -> HttpResponse:
    end_month_if_asked(visit)
    force, book = force_of(visit, number), book_in_use(visit.table)
    current, is_unsettled = force.contract, bool(unsettled(visit.campaign, [force]))
    commands = visit.viewer.commands(number) and not force.gms
    is_idle = not is_unsettled and not (current and any(track.won is None for track in current.tracks))
    may_end_early = not current or (visit.viewer.is_gm and current.tracks_due > 0)
    page = ContractPage(
        title="Contracts",
        force=number,
        name=force.name,
        standing=f"Reputation {force.reputation} · scale {force.scale} · month {force.month}".replace("-", "−"),
        balance=balance_worth_showing(visit.balances()[number], prices_of(visit.table, number)),
        is_gm=visit.viewer.is_gm,
        rules_url=visit.url("contract_rules"),
        settlement_url=visit.url("settlement", number) if commands and is_unsettled else "",
        current=_current(visit, force, current, book) if current and book else None,
        step=next_step_of(visit, force, is_unsettled) if current else None,
        ending=month_ending_of(visit, force) if book and commands and is_idle and may_end_early else None,
        leaving=_leaving(visit, force, current, book) if current and book and commands and is_idle else None,
        offers=[offer_card_of(visit, force, offer, book) for offer in force.offers] if book else [],
        seeking=_seeking(visit, force, book) if book and commands and not current else None,
        history=[_past(visit, each) for each in reversed(force.past_contracts)],
        latest=latest_action_of(visit),
    )
    return show(visit, page, tab=Tab.CAMPAIGN)


def _facts(terms: Terms) -> Facts:
    return [(TERM_NAMES[term], text) for term, text in in_words(terms).items()]


def _months(offer: Offer, now: int = 0) -> list[Month]:
    return [
        Month(number, counted(tracks, "track") if tracks else "quiet", number < now, number == now)
        for number, tracks in enumerate(offer.calendar, 1)
    ]


def _by_hand(offer: Offer) -> list[str]:
    return [f"By hand: {BY_HAND[offer.kind]}"] if offer.kind in BY_HAND else []


def offer_card_of(visit: Visit, force: Force, offer: Offer, book: Book) -> OfferCard:
    rival = visit.table.forces.get(offer.rival or 0)
    may_sign = visit.viewer.commands(force.number)
    return OfferCard(
        number=offer.number,
        title=offer.title,
        notes=([f"{rival.name} was offered the other side."] if rival else []) + _by_hand(offer),
        terms=_facts(book.terms_at(opening_steps(book, offer))),
        months=_months(offer),
        url=f"{visit.url('sign', force.number)}?offer={offer.number}" if may_sign else "",
    )


def _track_line(visit: Visit, track: Track) -> TrackLine:
    notes = [f"month {track.month}"]
    if track.complications:
        notes.append(counted(track.complications, "complication"))
    if track.won is not None:
        notes += ["won" if track.won else "not won", f"combat pay: {PAY_TIERS[track.tier or 0].lower()}"]
    return TrackLine(track.name, visit.campaign_url("battle", track.battle), " · ".join(notes))


def _current(visit: Visit, force: Force, contract: Contract, book: Book) -> ContractCard:
    limit = f"{points_limit(visit.table, book, contract.scale):,} {visit.game.points_name}"
    rival = rival_of(visit.table, force)
    notes = [f"Scale {contract.scale}: {limit} to a track.", *([f"Against {rival.name}."] if rival else [])]
    return ContractCard(
        title=contract.title,
        notes=notes + _by_hand(contract.offer),
        terms=_facts(contract.terms),
        months=_months(contract.offer, contract.month),
        tracks=[_track_line(visit, track) for track in contract.tracks],
    )


def _past(visit: Visit, contract: Contract) -> ContractCard:
    served = f"{counted(contract.months_served, 'month')} from month {contract.began}, at scale {contract.scale}."
    return ContractCard(
        title=f"{contract.title} {ENDINGS.get(contract.ending, '')}",
        notes=[served, f"Reputation {signed(contract.reputation)}."],
        terms=_facts(contract.terms),
        months=[],
        tracks=[_track_line(visit, track) for track in contract.tracks],
    )


def _leaving(visit: Visit, force: Force, contract: Contract, book: Book) -> Leaving:
    ending = way_out(visit.table, force, contract)
    reputation = reputation_for(book, ending, force.reputation)
    label = "Use the escape clause" if ending == "escaped" else "Break the contract"
    return Leaving(f"{label} · reputation {signed(reputation)}", reputation)


def _seeking(visit: Visit, force: Force, book: Book) -> Seeking:
    if not visit.viewer.is_gm:
        return Seeking(len(force.offers) < book.offers_a_month, {}, [], [])
    free = (other for other in visit.table.forces.values() if other is not force and not (other.gms or other.contract))
    choices = [
        TermChoice(term, label, steps_in_words(book, term), off_the_dashes(book, term, MIDDLE_STEP))
        for term, label in TERM_NAMES.items()
    ]
    return Seeking(True, {other.number: other.name for other in free}, choices, list(TYPES))
