"""The figures that contracts are played by. Each book is a preset, which the GM may then change."""

from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct, structs

from rules.core.contracts import MOST_STEPS, Scale, Share, Step, Steps, Terms
from rules.core.errors import Refused
from rules.core.table import Table
from rules.core.unit import Name

TERM_NAMES = {
    "pay": "Base pay",
    "support": "Support",
    "salvage": "Salvage",
    "transport": "Transport",
    "command": "Command",
}
COMMAND_RIGHTS = ("Independent", "Liaison", "House", "Integrated")  # by what each adds to the roll for complications

Percent = Annotated[int, Meta(ge=0, le=1000)]
Few = Annotated[int, Meta(ge=0, le=100)]
Points = Annotated[int, Meta(ge=1, le=40_000)]
Shares = Annotated[dict[Step, Share], Meta(min_length=1)]
Shift = Annotated[int, Meta(ge=-MOST_STEPS, le=MOST_STEPS)]


class Modifiers(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The steps that an employer, or a type of contract, adds to each term that is rolled."""

    pay: Shift = 0
    support: Shift = 0
    salvage: Shift = 0
    transport: Shift = 0
    command: Shift = 0


EMPLOYERS = {
    "civilians": Modifiers(pay=-2, support=-2, transport=-1, salvage=4, command=4),
    "a planet's government": Modifiers(support=1, salvage=1),
    "other mercenaries": Modifiers(pay=-1, command=3),
    "a corporation": Modifiers(pay=2, support=-2, transport=1, salvage=2),
    "a Great House": Modifiers(pay=1, support=2, transport=1, salvage=-2, command=-3),
    "a noble": Modifiers(),
}
TYPES = {
    "Expedition": Modifiers(support=1, command=2),
    "Garrison": Modifiers(pay=1, transport=1, salvage=-2),
    "Raid": Modifiers(salvage=-1),
    "Invasion": Modifiers(pay=-1, support=2, transport=-1, salvage=1, command=-2),
}


class Book(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A step that a column lacks is a dash. A part is left off by its switch, or by a figure of 0."""

    pay: Annotated[dict[Step, Percent], Meta(min_length=1)]
    support: Shares
    battle_loss: dict[Step, Share] = {}  # the steps of support that pay for a lost unit too
    salvage: Shares
    exchange_step: Step = 3  # of salvage
    transport: Shares
    command: Annotated[dict[Step, Annotated[int, Meta(ge=0, le=3)]], Meta(min_length=1)]
    modifiers: Annotated[dict[Name, Modifiers], Meta(max_length=50)] = {}  # by employer, and by type

    largest_scale: Scale = 4
    bv: Points = 3000  # these four are for each point of scale
    pv: Points = 100
    units: Few = 3
    support_points: Few = 32

    offers_a_month: Few = 3  # that a player may roll
    expedition_months: Annotated[int, Meta(ge=3, le=6, multiple_of=3)] = 6
    reputation_steps: Few = 2  # these two are for each point of scale
    rise: Few = 1  # of any one term
    swaps: Few = 2

    half_pay: Percent = 50  # combat pay, of the price list's base pay
    full_pay: Percent = 100
    bonus_pay: Percent = 150
    loss_value: Share = 50  # of a unit's price new, of which battle loss pays a share

    travel_months: Annotated[int, Meta(ge=0, le=12)] = 1
    complication: Few = 5  # the roll that brings one
    two_complications: Few = 9
    wounds_a_month: Few = 2

    success: Few = 1  # reputation gained
    breach: Few = 3  # these are reputation lost
    breach_share: Share = 0  # of all that the force has, if that is more
    escape: Few = 1
    debt: Few = 1  # on falling into it, and again for each half year
    escape_below: Share = 67  # of its scale's points, a force may leave by the escape clause

    combat_pay_follows_term: bool = False
    spends_reputation: bool = False
    rolls_complications: bool = False
    repairs_take_time: bool = False
    shares_salvage: bool = False

    def column(self, term: str) -> dict[int, int]:
        figures: dict[int, int] = getattr(self, term)
        return figures

    def terms_at(self, steps: Steps) -> Terms:
        for term, name in TERM_NAMES.items():
            if getattr(steps, term) not in self.column(term):
                raise Refused(f"{name} cannot end on a step that the table leaves blank.")
        return Terms(
            pay=self.pay[steps.pay],
            support=self.support[steps.support],
            battle_loss=self.battle_loss.get(steps.support, 0),
            salvage=self.salvage[steps.salvage],
            exchange=steps.salvage == self.exchange_step,
            transport=self.transport[steps.transport],
            command=COMMAND_RIGHTS[self.command[steps.command]],
            complications=self.command[steps.command],
        )


def _column(first_step: int, *figures: int) -> dict[int, int]:
    return dict(enumerate(figures, first_step))


HINTERLANDS = Book(
    pay=_column(1, 50, 55, 60, 70, 80, 90, 100, 110, 120, 130, 150, 175, 200),
    support=_column(1, 0, 20, 40, 60, 80, *[100] * 8),
    battle_loss=_column(7, 10, 20, 30, 40, 50, 75, 100),
    salvage={1: 0} | _column(3, 25, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100),
    transport=_column(5, 0, 25, 50, 75, 100),
    command={3: 3, 7: 2, 8: 1, 11: 0},
    modifiers=EMPLOYERS | TYPES,
    combat_pay_follows_term=True,
    rolls_complications=True,
    repairs_take_time=True,
    shares_salvage=True,
)
DRACONIS_REACH = structs.replace(
    HINTERLANDS,
    pay=_column(1, 50, 55, *range(60, 201, 10)),
    support=_column(1, 0, 20, 40, 60, 70, 80, 90, *[100] * 8),
    battle_loss=_column(9, 10, 20, 30, 40, 50, 75, 100),
    expedition_months=3,
    breach_share=50,
    combat_pay_follows_term=False,
)


class NamedBook(NamedTuple):
    name: str
    book: Book


BOOKS = {
    "hinterlands": NamedBook("Hinterlands", HINTERLANDS),
    "draconis-reach": NamedBook("Draconis Reach", DRACONIS_REACH),
}


def book_in_use(table: Table) -> Book | None:
    rules = table.campaign.contract_rules
    return msgspec.convert(rules, Book, str_keys=True) if rules else None


def book_of(table: Table) -> Book:
    book = book_in_use(table)
    if book is None:
        raise Refused("This campaign is played without contracts.")
    return book


def in_words(terms: Terms) -> dict[str, str]:
    """By term, as a contract states it."""
    support = f"Straight {terms.support}%" if terms.support else "None"
    salvage = f"{terms.salvage}%" if terms.salvage else "None"
    return {
        "pay": f"{terms.pay}%",
        "support": f"Battle {terms.battle_loss}%" if terms.battle_loss else support,
        "salvage": "Exchange" if terms.exchange else salvage,
        "transport": f"{terms.transport}%",
        "command": terms.command,
    }


def steps_in_words(book: Book, term: str) -> dict[int, str]:
    """Every step of one column that is not a dash."""
    lowest = {each: min(book.column(each)) for each in TERM_NAMES}
    return {step: in_words(book.terms_at(Steps(**lowest | {term: step})))[term] for step in sorted(book.column(term))}
