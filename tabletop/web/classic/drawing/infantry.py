"""The shapes of infantry: a suit for each battle armour trooper, and a platoon drawn up in its squads."""

from functools import cache
from math import ceil

from rules.classic.infantry.design import PLATOON, TROOPERS, BattleArmorDesign, PlatoonDesign
from tabletop.web.classic.drawing.shapes import Figure, Shape

WIDTH = 360
TOP = 22  # room for the unit's conditions

# The right half of a suit, from the crown to between the legs: helmet, shoulder, arm, claw, hip and foot.
HALF_A_SUIT = (
    (8, 0), (16, 7), (18, 18), (24, 18), (24, 10), (42, 10), (54, 24), (54, 48), (57, 52), (57, 84), (51, 96),
    (48, 86), (43, 94), (39, 84), (39, 52), (35, 48), (33, 88), (36, 108), (33, 126), (41, 134), (41, 140), (10, 140),
    (10, 112), (5, 98),
)  # fmt: skip
SUIT_WIDTH, SUIT_HEIGHT = 120, 145
RANKS = {1: (1,), 2: (2,), 3: (3,), 4: (2, 2), 5: (3, 2), 6: (3, 3)}

# A helmet, then a body with a rifle at its shoulder, drawn from the middle of the top.
SOLDIER = (
    "m-6 9a6 6.5 0 0 1 12 0h-2a4 4.5 0 0 1-8 0z"
    "m0 6h12l3 3v-15h2.5v27h-4l-1.5-8-1 9v15h-4.2l-.8-13-.8 13h-4.2v-15l-1-9-1.5 9h-3l.5-13z"
)
SOLDIER_HEIGHT = 52
FEWEST_ABREAST, MOST_ABREAST = 5, 10


def _suit(code: str, middle: int, top: int) -> Shape:
    corners = *HALF_A_SUIT, *((-x, y) for x, y in reversed(HALF_A_SUIT))
    outline = " ".join(f"{middle + x},{top + y}" for x, y in corners)
    return Shape(code, outline, (middle - 29, top + 22, 58, 70), label=code[1:])


@cache
def _squad(troopers: int) -> Figure:
    places = [
        (WIDTH // 2 + (2 * file + 1 - abreast) * SUIT_WIDTH // 2, TOP + rank * SUIT_HEIGHT)
        for rank, abreast in enumerate(RANKS[troopers])
        for file in range(abreast)
    ]
    suits = (_suit(code, *place) for code, place in zip(TROOPERS, places, strict=False))
    return Figure(TOP + len(RANKS[troopers]) * SUIT_HEIGHT, tuple(suits))


@cache
def _platoon(troopers: int, squad_size: int) -> Figure:
    abreast = squad_size if FEWEST_ABREAST <= squad_size <= MOST_ABREAST else MOST_ABREAST
    step, first_rank = 320 // abreast, TOP + 28
    bottom = first_rank + ceil(troopers / abreast) * SOLDIER_HEIGHT + 4
    soldiers = tuple(
        f"M{20 + step // 2 + index % abreast * step} {first_rank + index // abreast * SOLDIER_HEIGHT}{SOLDIER}"
        for index in range(troopers)
    )
    corners = (
        f"2,{TOP + 10} 12,{TOP} 348,{TOP} 358,{TOP + 10} 358,{bottom - 10} 348,{bottom} 12,{bottom} 2,{bottom - 10}"
    )
    box = 16, TOP + 6, 328, bottom - TOP - 12
    return Figure(bottom + 2, (Shape(PLATOON, corners, box, label="troopers", troopers=soldiers),))


def battle_armor_figure(design: BattleArmorDesign) -> Figure:
    return _squad(len(design.locations))


def platoon_figure(design: PlatoonDesign) -> Figure:
    return _platoon(design.troopers, design.squad_size)
