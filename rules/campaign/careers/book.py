"""The figures that careers are played by. A preset is only where the GM starts."""

from itertools import pairwise
from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct, structs

from rules.alpha_strike.game import ALPHA_STRIKE
from rules.core.errors import Refused
from rules.core.game import Game
from rules.core.table import Table

ColumnName = Literal["gunnery", "piloting", "tokens", "abilities"]
Figure = Annotated[int, Meta(ge=0, le=10_000)]
Figures = Annotated[tuple[Figure, ...], Meta(max_length=12)]


class Column(Struct, frozen=True, forbid_unknown_fields=True):
    """Each step's running total, and the handicap of a pilot who has come so far."""

    totals: Figures = ()
    handicaps: Figures = ()

    def __post_init__(self) -> None:
        if any(later < earlier for earlier, later in pairwise(self.totals)):
            raise ValueError("A running total cannot be less than the one before it")

    def total_at(self, steps: int) -> int:
        """A pilot who is past the end of the column is charged as at its end."""
        return _at(self.totals, steps)

    def handicap_at(self, steps: int) -> int:
        return _at(self.handicaps, steps)

    def price_after(self, steps: int) -> int | None:
        """Of the next step, if there is one. A pilot who is short of the start pays for each as for the first."""
        steps = max(0, steps)
        return self.totals[steps] - self.total_at(steps) if steps < len(self.totals) else None


def _at(figures: tuple[int, ...], steps: int) -> int:
    return figures[:steps][-1] if figures and steps > 0 else 0


class Book(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    most: Figure = 4  # pilots with a career, in one force
    free: Figure = 2  # careers that a force begins for nothing
    price: Figure = 150  # of any other
    starting_points: Figure = 150

    most_in_all: Figure = 200  # after a battle, times the force's scale; 0 for no limit
    most_each: Figure = 100
    absent_percent: Annotated[int, Meta(ge=0, le=100)] = 0  # of a share, for one who sat the battle out
    best_pilot: Figure = 20  # which costs the force nothing
    from_profit: bool = False  # shares come out of what the bill leaves, and not out of the combat pay
    any_ability: bool = False  # and not only those that are paid for with Edge tokens

    gunnery: Column = Column()
    piloting: Column = Column()
    tokens: Column = Column()
    abilities: Column = Column()

    def column(self, name: ColumnName) -> Column:
        column: Column = getattr(self, name)
        return column


class Preset(NamedTuple):
    name: str
    book: Book


# Hot Spots: Hinterlands and Draconis Reach
_SHEETS = Book(
    gunnery=Column((300, 700, 1200, 2200), (12, 28, 48, 88)),
    piloting=Column((100, 200, 700, 1200), (4, 8, 28, 48)),
    tokens=Column((60, 120, 200, 300, 420, 560, 720, 900, 1100), (2, 5, 8, 12, 17, 22, 29, 36, 44)),
    abilities=Column((60, 180, 360, 600, 900), (2, 8, 14, 24, 36)),
)
_CARDS = structs.replace(
    _SHEETS, gunnery=Column((400, 900, 1900, 3400), (16, 36, 76, 136)), piloting=Column(), any_ability=True
)
_ACES = Book(
    most=6,
    free=6,
    most_in_all=0,
    absent_percent=50,
    from_profit=True,
    any_ability=True,
    gunnery=Column(_CARDS.gunnery.totals),
    tokens=Column(_CARDS.tokens.totals),
    abilities=Column(_CARDS.abilities.totals),
)
USUAL = "hinterlands"
PRESETS = {USUAL: Preset("Hot Spots", _SHEETS)}
CARD_PRESETS = {USUAL: Preset("Hot Spots", _CARDS), "aces": Preset("Aces", _ACES)}


def presets_for(game: Game) -> dict[str, Preset]:
    return CARD_PRESETS if game is ALPHA_STRIKE else PRESETS


def careers_of(table: Table, force: int | None = None) -> Book | None:
    """None while the campaign is played without careers, and for a force that is the GM's."""
    if not table.campaign.career_rules or (force is not None and table.force(force).gms):
        return None
    return msgspec.convert(table.campaign.career_rules, Book)


def careers_in_use(table: Table, force: int) -> Book:
    book = careers_of(table, force)
    if book is None:
        raise Refused(f"The pilots of {table.force(force).name} have no careers.")
    return book
