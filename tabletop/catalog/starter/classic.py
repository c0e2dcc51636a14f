"""The Classic starter units, with the Battle Values that follow from their designs."""

from functools import cache

from msgspec import structs

from rules.classic.design import ClassicDesign
from rules.registry import valuation
from tabletop.catalog.starter.arms import starter_arms
from tabletop.catalog.starter.mechs import starter_mechs


@cache
def classic_starters() -> list[ClassicDesign]:
    designs = [*starter_mechs(), *starter_arms()]
    return [structs.replace(design, points=valuation(design).points, points_source="computed") for design in designs]
