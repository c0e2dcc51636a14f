"""Moving an offer's terms along the steps table."""

from typing import NamedTuple

from rules.campaign.contracts.book import TERM_NAMES, Book
from rules.campaign.contracts.offers import off_the_dashes
from rules.core.contracts import Offer, Steps
from rules.core.wording import counted

STEPS_TO_A_SWAP = 2


class Bargain(NamedTuple):
    reputation_used: int
    reputation_allowed: int
    swaps: int  # steps that were gained by giving up others
    fault: str  # why the employer will not have it; blank if they will


def opening_steps(book: Book, offer: Offer) -> Steps:
    """As they were offered, unless the table has lost one of them since."""
    return Steps(**{term: off_the_dashes(book, term, getattr(offer.steps, term)) for term in TERM_NAMES})


def negotiate(book: Book, offered: Steps, asked: Steps, scale: int, reputation: int) -> Bargain:
    """Dashes count as steps."""
    moves = {term: getattr(asked, term) - getattr(offered, term) for term in TERM_NAMES}
    risen = sum(move for move in moves.values() if move > 0)
    given_up = sum(-move // STEPS_TO_A_SWAP for move in moves.values() if move < 0)
    swaps = min(given_up, book.swaps, risen)
    used, allowed = risen - swaps, max(0, min(reputation, book.reputation_steps * scale))
    fault = ""
    if too_high := [TERM_NAMES[term] for term, move in moves.items() if move > book.rise * scale]:
        fault = f"{too_high[0]} can rise by {counted(book.rise * scale, 'step')} at most, at scale {scale}."
    elif used > allowed:
        fault = f"That takes {used} reputation, and {allowed} can be used. Ask for less, or give up part of a term."
    return Bargain(used, allowed, swaps, fault)
