"""The Modified To Hit number: the Basic number (C3), changed for gun and ammunition (C4) and never by a DRM."""

from collections.abc import Iterator

from rules.asl.situation import AMMO, BARRELS, TARGET_TYPES, Situation
from rules.core.log import Modifier

# C3 To Hit Table. Each column is six hexes: 0-6, 7-12, and so on to 55 or more.
_AREA = (7, 7, 8, 8, 7, 7, 6, 6, 5, 5)
BASIC_TO_HIT = {
    ("vehicle", "black"): (10, 9, 8, 7, 6, 6, 5, 4, 3, 2),
    ("vehicle", "red"): (10, 8, 7, 6, 5, 4, 3, 2, 1, 0),
    ("infantry", "black"): (8, 7, 6, 5, 4, 3, 2, 1, 0, -1),
    ("infantry", "red"): (8, 6, 5, 4, 3, 2, 1, 0, -1, -2),
    ("area", "black"): _AREA,
    ("area", "red"): _AREA,
}

# C4 Gun and Ammunition Modifications. Each column is twelve hexes: 0-12, 13-24, and so on to 49 or more.
BARREL_CHANGE = {"short": (0, -1, -1, -1, -1), "long": (0, 1, 1, 1, 1), "extra-long": (0, 1, 2, 2, 2)}
SMALL_CALIBER_CHANGE = {57: (0, -1, -2, -3, -4), 40: (0, -1, -1, -1, -1)}
AMMO_CHANGE = {"apcr": (0, -1, -2, -3, -4), "smoke": (2, 0, 0, 0, 0)}


def to_hit_working(shot: Situation) -> list[Modifier]:
    """The lines that add up to the Modified To Hit number."""
    if shot.modified_to_hit is not None:
        return [Modifier("as typed", shot.modified_to_hit)]
    basic = _at_range(BASIC_TO_HIT[shot.target_type, shot.numbers], shot.range, hexes_per_column=6)
    hexes = f"{shot.range} hex" if shot.range == 1 else f"{shot.range} hexes"
    changes = (Modifier(name, _at_range(row, shot.range, hexes_per_column=12)) for name, row in _changes(shot))
    return [
        Modifier(f"Basic TH# at {hexes} ({TARGET_TYPES[shot.target_type]}, {shot.numbers})", basic),
        *(change for change in changes if change.value),
    ]


def _changes(shot: Situation) -> Iterator[tuple[str, tuple[int, ...]]]:
    if shot.barrel in BARREL_CHANGE:
        yield f"{BARRELS[shot.barrel]} barrel", BARREL_CHANGE[shot.barrel]
    for caliber, row in SMALL_CALIBER_CHANGE.items():
        if shot.caliber <= caliber:
            yield f"{caliber}mm or less", row
    if shot.ammo in AMMO_CHANGE:
        yield AMMO[shot.ammo], AMMO_CHANGE[shot.ammo]


def _at_range(row: tuple[int, ...], hexes: int, hexes_per_column: int) -> int:
    return row[min(max(hexes - 1, 0) // hexes_per_column, len(row) - 1)]
