"""A campaign has forces, and a force has units. A battle fields some of them, and each action in it owns its rolls.

Read these rows freely. Change them by giving an order to `tabletop.play.door`, which keeps the log and tells the pages.
"""

from tabletop.models.actions import Action, LedgerLine, PendingOrder
from tabletop.models.base import NumberedRow, StateRow
from tabletop.models.campaigns import Battle, Campaign, Force, Link, Presence
from tabletop.models.catalog import AvailabilityTable, CatalogEntry
from tabletop.models.rolls import Roll, RollSubject
from tabletop.models.units import AlphaStrikeCard, CriticalSlot, Location, Pilot, Unit

__all__ = [
    "Action",
    "AlphaStrikeCard",
    "AvailabilityTable",
    "Battle",
    "Campaign",
    "CatalogEntry",
    "CriticalSlot",
    "Force",
    "LedgerLine",
    "Link",
    "Location",
    "NumberedRow",
    "PendingOrder",
    "Pilot",
    "Presence",
    "Roll",
    "RollSubject",
    "StateRow",
    "Unit",
]
