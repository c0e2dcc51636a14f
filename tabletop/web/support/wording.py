"""An asset's card in words."""

from rules.classic.support.design import AssetCard

ASSET_TYPES = {
    "vehicle": "Vehicle",
    "infantry": "Conventional infantry",
    "battle-armor": "Battle armour",
    "emplacement": "Emplacement",
}
MODES = {
    "tracked": "Tracked",
    "wheeled": "Wheeled",
    "hover": "Hover",
    "vtol": "VTOL",
    "wige": "WiGE",
    "foot": "Foot",
    "jump": "Jump",
    "motorized": "Motorised",
    "none": "Does not move",
}


def asset_line(card: AssetCard) -> str:
    return f"{ASSET_TYPES[card.asset_type]} · {MODES[card.mode]} · {card.cost} support points"
