"""Infantry weapons: each trooper who hits does a fraction of a point, and the total lands in small groups."""

from fractions import Fraction

from rules.classic.equipment import Weapon
from rules.classic.salvo import RANGE_MODIFIER, Reach, Salvo
from rules.core.log import Modifier

GROUP = 2

# TechManual, Conventional Infantry Range Modifier Table, at range 0
POINT_BLANK = Modifier("point-blank weapon", 1)
UNWIELDY = Modifier("crewed or encumbering weapon, in the same hex", 1)
HEAVY_BURST_IN_SAME_HEX = Modifier("heavy burst, in the same hex", -1)

# TechManual, Conventional Infantry Range Modifier Table: by the weapon's short range, the modifier at each hex from 0
RANGE_MODIFIERS = {
    0: (0,),
    1: (-2, 0, 2, 4),
    2: (-2, 0, 0, 2, 2, 4, 4),
    3: (-2, 0, 0, 0, 2, 2, 2, 4, 4, 4),
    4: (-2, 0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4),
    5: (-1, 0, 0, 0, 0, 0, 1, 1, 2, 2, 2, 3, 3, 4, 4, 4),
    6: (-1, 0, 0, 0, 0, 0, 0, 1, 1, 1, 2, 2, 2, 4, 4, 4, 5, 5, 5),
    7: (-1, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 2, 2, 2, 2, 4, 4, 4, 6, 6, 6, 6),
}


def damage_of(small_arm: Weapon) -> Fraction:
    """That of one trooper, exactly, so that a half rounds the same way every time."""
    return Fraction(str(small_arm.trooper_damage))


def fired_by(troopers: int, damage: Fraction, salvo: Salvo) -> Salvo:
    return salvo.but(size=max(1, troopers), damage=damage, group=GROUP)


def same_hex_modifiers(arms: list[Weapon], has_heavy_burst: bool) -> list[Modifier]:
    applying = {
        POINT_BLANK: any("point-blank" in arm.traits for arm in arms),
        UNWIELDY: any("unwieldy" in arm.traits for arm in arms),
        HEAVY_BURST_IN_SAME_HEX: has_heavy_burst,
    }
    return [modifier for modifier, applies in applying.items() if applies]


def range_modifier(weapon: Weapon, distance: int | None) -> Modifier:
    """Where the table for small arms differs from the usual three brackets."""
    by_hex = RANGE_MODIFIERS[weapon.ranges[0]]
    bracket = None if distance is None else Reach(limits=weapon.ranges).bracket(distance)
    if distance is None or bracket is None:
        return Modifier("small arms", 0)
    return Modifier("small arms at this range" if distance else "same hex", by_hex[distance] - RANGE_MODIFIER[bracket])
