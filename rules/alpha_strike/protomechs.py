"""ProtoMechs have a card each, and are fielded in points."""

from rules.alpha_strike.design import Family
from rules.alpha_strike.game import units_of
from rules.alpha_strike.unit import AlphaStrikeUnit
from rules.core.table import Table

PROTOMECHS_IN_A_POINT = 5


def point_of(table: Table, unit: AlphaStrikeUnit) -> list[AlphaStrikeUnit]:
    """The ProtoMechs that are shown together with this one, itself among them."""
    others = units_of(table, unit.force)
    together = [other for other in others if other.design.family is Family.PROTOMECH and other.group == unit.group]
    return together if unit.group else [unit]
