"""Equipment is data: a TOML file for each family, typed on load."""

from rules.classic.equipment.items import Ammo, Behavior, Effect, Equipment, Gear, Item, Munition, Sneak, Trait, Weapon
from rules.classic.equipment.lookup import ITEMS, ammo_named, item, item_named, items_named, keys_called, munitions_for

__all__ = [
    "ITEMS",
    "Ammo",
    "Behavior",
    "Effect",
    "Equipment",
    "Gear",
    "Item",
    "Munition",
    "Sneak",
    "Trait",
    "Weapon",
    "ammo_named",
    "item",
    "item_named",
    "items_named",
    "keys_called",
    "munitions_for",
]
