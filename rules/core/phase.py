from enum import StrEnum


class Phase(StrEnum):
    """A part of the turn. Its value is what is stored, and what players read unless their edition renames it."""

    NONE = ""  # of a game that has no turns
    INITIATIVE = "Initiative"
    MOVEMENT = "Movement"
    WEAPON_ATTACK = "Weapon Attack"
    PHYSICAL_ATTACK = "Physical Attack"
    HEAT = "Heat"
    COMBAT = "Combat"
    END = "End"
