"""Firepower, and the Infantry Fire Table (A7)."""

from bisect import bisect_right
from typing import NamedTuple

from rules.asl.situation import Situation
from rules.core.dice import Dice
from rules.core.log import Modifier, total_of

COLUMNS = (1, 2, 4, 6, 8, 12, 16, 20, 24, 30, 36)
SMALLEST_CALIBER = (20, 30, 37, 50, 60, 70, 80, 100, 120, 150, 200)  # whose HE fires on each column
FULL_AP_CALIBER = 37
NO_EFFECT = "-"

# A row for each Final DR, from 0 or less to 15 or more.
_TABLE = [
    row.split()
    for row in """
    1KIA 2KIA 2KIA 3KIA 3KIA 3KIA 4KIA 4KIA 5KIA 6KIA 7KIA
    K/1  1KIA 1KIA 2KIA 2KIA 2KIA 3KIA 3KIA 4KIA 5KIA 6KIA
    1MC  K/1  K/2  1KIA 1KIA 1KIA 2KIA 2KIA 3KIA 4KIA 5KIA
    1MC  1MC  2MC  K/2  K/2  K/3  1KIA 1KIA 2KIA 3KIA 4KIA
    NMC  1MC  1MC  2MC  2MC  3MC  K/3  K/4  1KIA 2KIA 3KIA
    PTC  NMC  1MC  1MC  2MC  2MC  3MC  4MC  K/4  1KIA 2KIA
    -    PTC  NMC  1MC  1MC  2MC  2MC  3MC  4MC  K/4  1KIA
    -    -    PTC  NMC  1MC  1MC  2MC  2MC  3MC  4MC  K/4
    -    -    -    PTC  NMC  1MC  1MC  2MC  2MC  3MC  4MC
    -    -    -    -    PTC  NMC  1MC  1MC  2MC  2MC  3MC
    -    -    -    -    -    PTC  NMC  1MC  1MC  2MC  2MC
    -    -    -    -    -    -    PTC  NMC  1MC  1MC  2MC
    -    -    -    -    -    -    -    PTC  NMC  1MC  1MC
    -    -    -    -    -    -    -    -    PTC  NMC  1MC
    -    -    -    -    -    -    -    -    -    PTC  NMC
    -    -    -    -    -    -    -    -    -    -    PTC
    """.strip().splitlines()
]

# Every result in plain words, the worst first.
MEANINGS = {
    **{f"{dead}KIA": f"{dead} units are killed and the rest break" for dead in range(7, 1, -1)},
    "1KIA": "one unit is killed and the rest break",
    **{f"K/{n}": f"one unit takes casualty reduction, and all survivors check morale at +{n}" for n in (4, 3, 2, 1)},
    **{f"{n}MC": f"a morale check at +{n}" for n in (4, 3, 2, 1)},
    "NMC": "a normal morale check",
    "PTC": "a pin check",
    NO_EFFECT: "no effect",
}


class Attack(NamedTuple):
    """A hit as it reaches the fire table."""

    firepower: int
    modifiers: tuple[Modifier, ...] = ()

    @property
    def column(self) -> int:
        return column_for(self.firepower)

    @property
    def drm(self) -> int:
        return total_of(self.modifiers)

    def result(self, original: int) -> str:
        if not self.column:
            return NO_EFFECT
        return _TABLE[min(max(original + self.drm, 0), len(_TABLE) - 1)][COLUMNS.index(self.column)]


def column_for(firepower: int, shifted_left: int = 0) -> int:
    """The highest column that is not above the firepower, or 0 off the table's left edge."""
    position = bisect_right(COLUMNS, firepower) - 1 - shifted_left
    return COLUMNS[position] if position >= 0 else 0


def full_firepower(shot: Situation) -> int:
    high_explosive = (0, *COLUMNS)[bisect_right(SMALLEST_CALIBER, shot.caliber)]
    return {
        "he": high_explosive,
        "heat": column_for(high_explosive, shifted_left=1),
        "ap": 2 if shot.caliber >= FULL_AP_CALIBER else 1,
        "apcr": 1,
        "smoke": 0,
    }[shot.ammo]


def uses_fire_table(shot: Situation) -> bool:
    return shot.target_type != "vehicle" and shot.ammo != "smoke"


def attack_of(shot: Situation, *, critical: bool) -> Attack:
    full = full_firepower(shot)
    if critical:
        terrain = Modifier("TEM, reversed", -shot.tem) if shot.tem > 0 else Modifier("TEM", shot.tem)
        return Attack(2 * full, (terrain,) if shot.tem else ())
    if shot.target_type == "area":
        return Attack(full // 2, (Modifier("TEM", shot.tem),) if shot.tem else ())
    return Attack(full)  # the TEM was spent on the To Hit roll


def roll_for_effect(dice: Dice, attack: Attack, *, twice: bool) -> int:
    """The Original DR that counts."""
    purposes = ("IFT DR", "second IFT DR, for Multiple Hits") if twice else ("IFT DR",)
    rolls = [dice.roll("effect", purpose, modifiers=attack.modifiers, about=()) for purpose in purposes]
    kept = min(rolls, key=lambda roll: roll.total)
    for roll in rolls:
        roll.effect = f"Original DR {roll.total}, Final DR {roll.total + attack.drm}" if roll is kept else "not kept"
    return kept.total


def casualties_in(result: str) -> int:
    """How many units a result kills or reduces."""
    if result.endswith("KIA"):
        return int(result.removesuffix("KIA"))
    return 1 if result.startswith("K/") else 0


def select_at_random(dice: Dice, purpose: str, units: tuple[int, ...], wanted: int = 1) -> tuple[int, ...]:
    """Random Selection (A.9): a die for each unit. The highest are chosen, and so is any that ties with them."""
    if len(units) <= wanted:
        return units
    roll = dice.roll("selection", f"Random Selection {purpose}", len(units), each=True, about=())
    lowest_chosen = sorted(roll.faces)[-wanted]
    roll.picked = tuple(position for position, face in enumerate(roll.faces) if face >= lowest_chosen)
    return tuple(units[position] for position in roll.picked)
