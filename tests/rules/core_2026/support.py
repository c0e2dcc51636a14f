"""Ways to play one moment under each edition of Classic."""

from rules.classic.hits import LocationDamage
from tabletop.catalog.starter import starter
from tests.rules.mech.support import ATLAS, Scene, refit

CORE, TOTAL_WARFARE = "core-2026", "total-warfare"


def both(play):
    """What comes of it under the Core Rulebook, and under Total Warfare."""
    return play(CORE), play(TOTAL_WARFARE)


def scene(edition, design=ATLAS, **more):
    return Scene(design, rules={"classic": edition}, **more)


def built(fitted=None, structure=None, armor=None, **figures):
    """An Atlas that carries only what is `fitted`, with other points in some locations."""
    atlas = starter(ATLAS)
    points = {"structure": atlas.structure | (structure or {}), "armor": atlas.armor | (armor or {})}
    return refit(ATLAS, fitted or {}, **points, **figures)


def groups_in(played):
    """The damage of the last order, group by group."""
    return [entry.points for entry in played.table.dice.log if isinstance(entry, LocationDamage)]


def pace(played):
    return played.mech.speed.walk, played.mech.speed.run
