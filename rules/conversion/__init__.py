"""The Alpha Strike card of a Classic design, by the conversion rules of the Alpha Strike Companion."""

from collections.abc import Callable
from typing import Any

from msgspec import structs

from rules.alpha_strike.design import CardDesign
from rules.alpha_strike.point_value import point_value
from rules.classic.battle_value.obstacles import obstacle_in
from rules.classic.design import ClassicDesign, MechDesign
from rules.classic.infantry.design import BattleArmorDesign, PlatoonDesign
from rules.classic.vehicle.design import VehicleDesign
from rules.conversion.battle_armor import convert_battle_armor
from rules.conversion.card import Figures, printed
from rules.conversion.mech import convert_mech
from rules.conversion.platoon import convert_platoon
from rules.conversion.vehicle import convert_vehicle
from rules.core.errors import Refused

CONVERTERS: dict[type[ClassicDesign], Callable[[Any], Figures]] = {
    MechDesign: convert_mech,
    VehicleDesign: convert_vehicle,
    BattleArmorDesign: convert_battle_armor,
    PlatoonDesign: convert_platoon,
}


def card_of(design: ClassicDesign) -> CardDesign:
    """The card, with its Point Value. Raises `Refused`, naming what is in the way."""
    if type(design) not in CONVERTERS:
        raise Refused("The card of this type of unit is not worked out.")
    if obstacle := obstacle_in(design, "Alpha Strike value"):
        raise Refused(obstacle)
    card = printed(design, CONVERTERS[type(design)](design))
    return structs.replace(card, points=point_value(card))
