"""Where a pilot stands in each column, and what the next step costs."""

from collections.abc import Iterator

from rules.campaign.careers.book import Book, ColumnName
from rules.classic.unit import ClassicUnit
from rules.classic.weapons.abilities import weapon_names
from rules.core.pilots.abilities import ABILITIES, POINTS, Held, own_abilities
from rules.core.pilots.state import MOST_ABILITIES, MOST_EDGE
from rules.core.unit import Pilot, Unit

STARTING_TOKENS = 1


def steps_of(pilot: Pilot) -> dict[ColumnName, int]:
    """Counted from a regular with one Edge token."""
    regular = Pilot()
    return {
        "gunnery": regular.gunnery - pilot.gunnery,
        "piloting": regular.piloting - pilot.piloting,
        "tokens": pilot.edge_tokens - STARTING_TOKENS,
        "abilities": pilot.career.abilities if pilot.career else 0,
    }


def next_price(book: Book, pilot: Pilot, column: ColumnName) -> int | None:
    """None if the pilot can get no better at it."""
    room = {
        "gunnery": pilot.gunnery,
        "piloting": pilot.piloting,
        "tokens": MOST_EDGE - pilot.edge_tokens,
        "abilities": MOST_ABILITIES - len(pilot.abilities),
    }
    return book.column(column).price_after(steps_of(pilot)[column]) if room[column] > 0 else None


def skill_price(book: Book, pilot: Pilot) -> int:
    """What it takes to make a regular this good."""
    steps = steps_of(pilot)
    return book.gunnery.total_at(steps["gunnery"]) + book.piloting.total_at(steps["piloting"])


def handicap_of(book: Book, pilot: Pilot) -> int:
    return sum(book.column(column).handicap_at(steps) for column, steps in steps_of(pilot).items())


def learnable(book: Book, unit: Unit, game: str) -> Iterator[Held]:
    """The abilities that its pilot could learn next, once for each choice that one offers."""
    known = {held.key for held in own_abilities(unit.pilot)}
    for key, ability in ABILITIES.items():
        play = ability.play_in(game)
        if play is None or key in known or not (ability.tokens or (book.any_ability and ability.cost_in(game))):
            continue
        if ability.by_the_use:
            yield Held(key, POINTS[0])
        elif play.choice == "weapon":
            yield from (Held(key, name) for name in (weapon_names(unit) if isinstance(unit, ClassicUnit) else ()))
        else:
            yield from (Held(key, choice) for choice in play.choice or ("",))
