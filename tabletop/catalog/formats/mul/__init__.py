"""MegaMek's force lists. One names stock designs, and holds only how each unit differs from its design."""

from tabletop.catalog.formats.mul.damage import mark_damage
from tabletop.catalog.formats.mul.extras import lost_on_megamek
from tabletop.catalog.formats.mul.kinds import can_be_listed
from tabletop.catalog.formats.mul.lists import SECTIONS, Entity, read_mul, write_mul

__all__ = ["SECTIONS", "Entity", "can_be_listed", "lost_on_megamek", "mark_damage", "read_mul", "write_mul"]
