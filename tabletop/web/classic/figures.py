"""Figures that a record sheet words alike on a screen and on paper."""

from rules.classic.equipment import Weapon
from rules.classic.hits import Side

TOTALS = range(2, 13)  # of two dice
VEHICLE_SIDES: tuple[Side, ...] = ("left", "front", "right", "rear")  # in the order of its hit location table


def damage_text(weapon: Weapon) -> str:
    """An LB-X cannon's rack is the pellets that its damage is split into, and does not multiply it."""
    if weapon.damage_by_range:
        return "/".join(str(damage) for damage in weapon.damage_by_range)
    if weapon.rack > 1 and weapon.behavior != "lbx":
        return f"{weapon.damage}×{weapon.rack}"
    return str(weapon.damage or "–")
