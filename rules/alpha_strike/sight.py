"""The first three steps of a weapon attack: line of sight, firing arc and range. Each refuses what is impossible."""

from bisect import bisect_left

from rules.alpha_strike.declarations import Declaration, WeaponDeclaration
from rules.alpha_strike.design import Family
from rules.alpha_strike.unit import AlphaStrikeUnit
from rules.alpha_strike.values import BRACKETS
from rules.alpha_strike.weapons import Weapon
from rules.core.errors import Refused

RANGE_LIMITS = (6, 24, 42)  # Range table: the last inch of Short, Medium and Long
UNDERWATER_RANGE_LIMITS = (3, 12, 21)
WOODS_THAT_BLOCK_SIGHT = 6


def is_underwater(attacker: AlphaStrikeUnit, weapon: Weapon) -> bool:
    return attacker.is_submerged or weapon.kind == "torpedo"


def check_line_of_sight(
    said: WeaponDeclaration, attacker: AlphaStrikeUnit, target: AlphaStrikeUnit, weapon: Weapon
) -> None:
    if weapon.kind == "torpedo" and not (attacker.is_in_water and target.is_in_water):
        raise Refused("Torpedoes need both units to be in the same water.")
    if target.is_submerged and not is_underwater(attacker, weapon):
        raise Refused(f"{target.name} is submerged: only torpedoes or another submerged unit can attack it.")
    if attacker.is_submerged and (weapon.kind == "indirect" or not target.is_in_water):
        raise Refused(f"{attacker.name} is submerged, and can only fire straight at a unit in the water.")
    if said.adjacent:
        return
    if said.visible == "little":
        raise Refused("There is no line of sight with less than a third of the target visible.")
    if said.woods_inches >= WOODS_THAT_BLOCK_SIGHT:
        raise Refused(f"There is no line of sight through {WOODS_THAT_BLOCK_SIGHT} inches of woods.")


def has_partial_cover(said: Declaration, target: AlphaStrikeUnit, underwater: bool = False) -> bool:
    """Only a 'Mech can have it, from blocking terrain or from the water that it stands in."""
    in_water = target.card.water == "wading" and not underwater
    return target.design.family is Family.MECH and (said.visible != "most" or in_water)


def fires_all_round(attacker: AlphaStrikeUnit) -> bool:
    return attacker.design.family is Family.INFANTRY


def check_firing_arc(said: WeaponDeclaration, attacker: AlphaStrikeUnit, weapon: Weapon) -> None:
    if said.out_of_arc and weapon.kind not in ("turret", "rear") and not fires_all_round(attacker):
        raise Refused(
            "The target is outside the firing arc. Only a turret, rear weapons or another arc can fire on it."
        )


def range_bracket(said: WeaponDeclaration, underwater: bool) -> int:
    """The bracket's place in `BRACKETS`."""
    if said.base_contact:
        raise Refused("Units in base contact can only make physical attacks on each other.")
    if said.inches is not None:
        return bisect_left(UNDERWATER_RANGE_LIMITS if underwater else RANGE_LIMITS, said.inches)
    if said.range is None:
        raise Refused("Give the range, as a bracket or in inches.")
    return BRACKETS.index(said.range)
