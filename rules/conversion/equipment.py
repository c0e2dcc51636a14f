"""The armour value, and the abilities that come from armour, engines and equipment."""

from collections.abc import Iterable

from rules.alpha_strike.values import Move, nearest, tmm_for
from rules.classic.design import ArmorType, ClassicDesign, EngineType, Mount
from rules.conversion.card import Abilities
from rules.conversion.items import TABLE

POINTS_TO_A_PIP = 30
ARMOR_WEIGHT: dict[ArmorType, float] = {"hardened": 2, "ferro-lamellor": 1.2, "commercial": 0.5}
MODULAR_ARMOR = 10
ARMOR_ABILITY: dict[ArmorType, str] = {
    "hardened": "CR",
    "ferro-lamellor": "CR",
    "reactive": "RCA",
    "reflective": "RFA",
    "ballistic-reinforced": "BRA",
    "anti-penetrative": "ABA",
    "impact-resistant": "IRA",
    "heat-dissipating": "FR",
    "stealth": "STL",
    "commercial": "BAR",
}
ENGINE_ABILITY: dict[EngineType, str] = {"ice": "EE", "fuel-cell": "FC"}
BOOSTED_MOVE = (1, 1.25, 1.5)  # with no booster, with one, and with MASC and a supercharger
RECON_SHARE = 0.05  # of its weight in communications equipment


def armor_of(design: ClassicDesign) -> int:
    points: float = MODULAR_ARMOR * len(design.mounts_with("modular-armor"))
    for location in design.locations:
        front_and_rear = design.armor.get(location, 0) + design.armor.get(f"{location}R", 0)
        points += front_and_rear * ARMOR_WEIGHT.get(design.armor_type_at(location), 1)
    return nearest(points / POINTS_TO_A_PIP)


def ground_mp(design: ClassicDesign) -> int:
    """Walking or cruising MP, with what boosters add and modular armour takes."""
    boosters = sum(bool(design.mounts_with(effect)) for effect in ("masc", "supercharger", "jet-booster"))
    mp = nearest(design.walk * BOOSTED_MOVE[min(boosters, 2)])
    return max(0, mp - 1) if design.mounts_with("modular-armor") else mp


def item_abilities(design: ClassicDesign, mounts: Iterable[Mount]) -> Abilities:
    """What its weapons, gear and armour give, whatever kind of unit it is."""
    abilities = Abilities()
    for mount in mounts:
        if mount.key in TABLE.abilities:
            abilities.add_all(TABLE.abilities[mount.key])
        elif mount.key in TABLE.abilities_by_size:
            name, size = TABLE.abilities_by_size[mount.key], mount.size or 1
            abilities[name] += size
            if name == "MHQ" and size >= design.tons * RECON_SHARE:
                abilities.add("RCN")
    if design.armor_type in ARMOR_ABILITY and not design.patchwork:
        abilities.add(ARMOR_ABILITY[design.armor_type])
    return abilities


def add_machine_abilities(abilities: Abilities, design: ClassicDesign, engine: EngineType) -> None:
    """Those that 'Mechs and vehicles share."""
    items = (*design.bins.values(), *design.weapons.values(), *design.gear.values())
    if not any(TABLE.explosive.get(item.key, item.explosion) for item in items):
        abilities.add("ENE")
    if engine in ENGINE_ABILITY:
        abilities.add(ENGINE_ABILITY[engine])
    if "BAR" in abilities and not armor_of(design):
        del abilities["BAR"]


def add_move_abilities(abilities: Abilities, moves: tuple[Move, ...]) -> None:
    """A jump or an underwater Move that earns a stronger or weaker TMM than the first."""
    for move in moves[1:]:
        difference = tmm_for(move.inches) - tmm_for(moves[0].inches)
        if difference:
            name = "JMP" if move.letter == "j" else "SUB"
            abilities[name + ("S" if difference > 0 else "W")] = abs(difference)
