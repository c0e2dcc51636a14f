"""Rolling an offer: its employer, its type, its terms and its calendar. The tables are those of Hot Spots."""

from collections.abc import Mapping
from typing import TypeVar

from rules.campaign.contracts.book import TERM_NAMES, Book, Modifiers, steps_in_words
from rules.core.contracts import Offer, Steps
from rules.core.dice import Dice
from rules.core.wording import counted

Result = TypeVar("Result")

MIDDLE_STEP = 7


# A 2D6 table gives each result under the least roll that has it.
EMPLOYER_ROLL = {
    2: "civilians",
    3: "a planet's government",
    4: "other mercenaries",
    5: "a corporation",
    6: "a Great House",
    8: "a noble",
    9: "a corporation",
    10: "a planet's government",
    11: "a Great House",
    12: "other mercenaries",
}
TYPE_ROLL = {2: "Expedition", 5: "Garrison", 7: "Raid", 10: "Invasion"}
VARIETIES = {
    "Expedition": {2: "Expedition", 9: "Pirate hunt", 12: "Guerrilla operation"},
    "Garrison": {2: "Cadre duty", 6: "Garrison"},
}
BY_HAND = {
    "Guerrilla operation": "Costs are doubled, and so is support, which is paid only at the end.",
    "Cadre duty": "Damage in its tracks is only simulated.",
}
DEFENDERS = ("Garrison", "Cadre duty")
OPPOSING_TYPE = {
    "Expedition": {2: "Garrison", 9: "Raid"},
    "Garrison": {2: "Expedition", 5: "Raid", 9: "Invasion"},
    "Raid": {2: "Expedition", 8: "Garrison", 11: "Raid", 12: "Invasion"},
    "Invasion": {2: "Expedition", 5: "Garrison", 9: "Raid", 10: "Invasion"},
}
STEP_ROLLS = {
    "pay": {2: 3, 4: 4, 6: 5, 8: 6, 10: 7, 12: 8},
    "support": {2: 3, 6: 4, 8: 5, 10: 6, 12: 7},
    "salvage": {2: 3, 6: 4, 8: 5, 10: 6, 12: 7},
    "transport": {2: 5, 6: 6, 8: 7, 10: 8, 12: 9},
    "command": {2: 3, 6: 7, 8: 8, 10: 11},
}
INTENSITY = {
    "Expedition": {2: 1, 9: 2, 12: 3},
    "Garrison": {2: 0, 5: 1, 7: 2, 9: 3, 10: 4, 12: 5},
    "Raid": {2: 1, 9: 2, 12: 3},
    "Invasion": {2: 2, 6: 3, 8: 4, 10: 5, 12: 6},
}
# By months and tracks, for each face of 1D6. A digit is one month's tracks.
CALENDARS = {
    (3, 1): ("010", "010", "010", "001", "001", "100"),
    (3, 2): ("011", "011", "011", "101", "002", "020"),
    (3, 3): ("012", "111", "111", "021", "201", "210"),
    (6, 1): ("001000", "000010", "010000", "100000", "000001", "000100"),
    (6, 2): ("010100", "001010", "001001", "011000", "000110", "002000"),
    (6, 3): ("010101", "010110", "011100", "000111", "020100", "000210"),
    (6, 4): ("010111", "011110", "001111", "020101", "002011", "021010"),
    (6, 5): ("011111", "011102", "020201", "021011", "022100", "000221"),
    (6, 6): ("111111", "021111", "002112", "011211", "011202", "012210"),
}


def roll_offer(dice: Dice, book: Book, number: int) -> Offer:
    kind = _roll_on(dice, "Type of contract", TYPE_ROLL)
    return _offer(dice, book, number, kind, _roll_calendar(dice, book, kind))


def roll_opposing_offer(dice: Dice, book: Book, first: Offer) -> Offer:
    """It shares the calendar of the first, so that the two forces meet in every track."""
    firsts = next((kind for kind, names in VARIETIES.items() if first.kind in names.values()), first.kind)
    kind = _roll_on(dice, "Opposing type of contract", OPPOSING_TYPE[firsts])
    return _offer(dice, book, first.number, kind, list(first.calendar), " of the opposing offer")


def _offer(dice: Dice, book: Book, number: int, kind: str, calendar: list[int], whose: str = "") -> Offer:
    name = _roll_on(dice, f"Sort of {kind.lower()}{whose}", VARIETIES[kind]) if kind in VARIETIES else kind
    employer = _roll_on(dice, f"Employer{whose}", EMPLOYER_ROLL)
    steps = {}
    for term, label in TERM_NAMES.items():
        roll = dice.roll("contract", f"{label}{whose}", about=())
        rolled = _look_up(STEP_ROLLS[term], roll.total)
        modifier = sum(getattr(book.modifiers.get(each, Modifiers()), term) for each in (employer, kind))
        steps[term] = off_the_dashes(book, term, rolled + modifier)
        roll.effect = f"step {rolled}, {modifier:+} for employer and type: {steps_in_words(book, term)[steps[term]]}"
    return Offer(number=number, employer=employer, kind=name, steps=Steps(**steps), calendar=calendar)


def off_the_dashes(book: Book, term: str, step: int) -> int:
    """A dash resolves toward the middle of the table."""
    column = sorted(book.column(term))
    on_the_way = [each for each in column if min(step, MIDDLE_STEP) <= each <= max(step, MIDDLE_STEP)]
    return min(on_the_way or column, key=lambda each: abs(each - step))


def _roll_calendar(dice: Dice, book: Book, kind: str) -> list[int]:
    months = {"Expedition": book.expedition_months, "Raid": 3}.get(kind, 6)
    intensity = dice.roll("contract", "Intensity", about=())
    tracks = _look_up(INTENSITY[kind], intensity.total)
    intensity.effect = f"{counted(tracks, 'track')} in {months} months"
    if not tracks:
        return [0] * months
    spread = dice.roll("contract", "Calendar", count=1, about=())
    digits = CALENDARS[months, tracks][spread.total - 1]
    spread.effect = "-".join(digits)
    return [int(digit) for digit in digits]


def _roll_on(dice: Dice, purpose: str, results: Mapping[int, str]) -> str:
    roll = dice.roll("contract", purpose, about=())
    roll.effect = _look_up(results, roll.total)
    return roll.effect


def _look_up(results: Mapping[int, Result], total: int) -> Result:
    return results[max(least for least in results if least <= total)]
