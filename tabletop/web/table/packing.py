"""How to lay tiles out so that they fill a wide screen, whatever their number."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

MOST_ABREAST = 4  # forces
MOST_SPANNED = 24  # columns or rows; the stylesheet has a class for each number

# In any one unit of length. A laptop's field of play and a television's are of much the same shape.
FIELD_WIDTH, FIELD_HEIGHT, HEADER_HEIGHT = 1100, 740, 55
TILE_SHAPE = 0.85  # its width to its height


class Packing(NamedTuple):
    abreast: int  # forces
    columns: int  # of tiles, in each force
    rows: tuple[int, ...]  # by force; those that stand abreast have the same


def pack(sizes: Sequence[int]) -> Packing:
    """The layout with the largest tiles, for forces of these sizes."""
    largest = max(sizes, default=1)
    layouts = [
        _laid_out(sizes, abreast, columns)
        for abreast in range(1, min(max(len(sizes), 1), MOST_ABREAST) + 1)
        for columns in range(1, min(largest, MOST_SPANNED // abreast) + 1)
    ]
    best = max(layouts, key=lambda layout: (_tile_height(layout), layout.abreast, -layout.columns))
    return best._replace(rows=tuple(min(rows, MOST_SPANNED) for rows in best.rows))


def _laid_out(sizes: Sequence[int], abreast: int, columns: int) -> Packing:
    rows: list[int] = []
    for first in range(0, len(sizes), abreast):
        band = sizes[first : first + abreast]
        rows += [ceil(max(band) / columns)] * len(band)
    return Packing(abreast, columns, tuple(rows))


def _tile_height(layout: Packing) -> float:
    """Of the largest tile of the right shape that fits."""
    bands = layout.rows[:: layout.abreast]
    height = max(FIELD_HEIGHT - HEADER_HEIGHT * len(bands), 1) / max(sum(bands), 1)
    return min(height, FIELD_WIDTH / (layout.abreast * layout.columns) / TILE_SHAPE)
