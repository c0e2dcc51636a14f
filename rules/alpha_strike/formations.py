"""A card as a formation's requirements see it."""

from rules.alpha_strike.design import CardDesign
from rules.alpha_strike.values import JUMP
from rules.core.formations.members import Family, Gear, Member

FAMILIES: dict[str, Family] = {
    "BM": "mech",
    "IM": "mech",
    "PM": "protomech",
    "CV": "vehicle",
    "SV": "vehicle",
    "BA": "battle armour",
    "CI": "infantry",
}
GEAR: dict[Gear, tuple[str, ...]] = {
    "autocannon": ("AC", "FLK"),
    "anti-air": ("AC", "FLK", "ART"),
    "artillery": ("ART",),
    "indirect": ("IF",),
    "missiles": ("LRM", "SRM"),
    "electronics": ("AECM", "BH", "ECM", "LECM", "LPRB", "LTAG", "NOVA", "PRB", "TAG", "WAT"),
}
ROLES_SPELT_OTHERWISE = {"Attack Fighter": "Attack", "Fire-Support": "Fire Support"}


def member_of(card: CardDesign, skill: int) -> Member:
    return Member(
        name=card.name,
        chassis=card.chassis,
        role=ROLES_SPELT_OTHERWISE.get(card.role, card.role),
        family=_family(card),
        weight=max(card.size, 1),
        move=max(move.inches for move in card.moves if move.letter != JUMP),
        jump=max((move.inches for move in card.moves if move.letter == JUMP), default=0),
        armor=card.armor,
        damage=card.profile,
        gear=frozenset(gear for gear, abilities in GEAR.items() if card.has(*abilities)),
        gunnery=skill,
        summary=f"Size {card.size} · {card.move} · {card.damage}",
    )


def _family(card: CardDesign) -> Family:
    if card.is_aerospace:
        return "fighter" if card.unit_type in ("AF", "CF") else "craft"
    return "vtol" if card.type_name == "VTOL" else FAMILIES.get(card.unit_type, "other")
