"""What keeps a 'Mech upright, as figures, and the piloting rolls that it can owe."""

from typing import Literal, NamedTuple

from msgspec import Struct

from rules.classic.design import MechDesign, System

Cause = Literal["", "physical", "damage", "terrain", "standing"]

LEG_ACTUATORS: tuple[System, ...] = ("hip", "upper leg", "lower leg", "foot")


class RollDue(Struct, frozen=True, omit_defaults=True):
    reason: str
    modifier: int = 0
    falls: bool = False  # no roll can prevent it
    carries: bool = False  # its modifier counts in the phase's other rolls too
    cause: Cause = ""  # for the influences that ask


class LegHit(NamedTuple):
    leg: str
    actuator: System


class Footing(NamedTuple):
    """The damage to a 'Mech's gyro and legs."""

    design: MechDesign
    gyro_hits: int
    legs_lost: int
    hits: list[LegHit]  # in the legs that it still has, in the order that they came
