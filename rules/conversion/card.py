"""What a converter works out, and how a card prints it."""

from collections import defaultdict
from math import floor
from typing import NamedTuple

from rules.alpha_strike.design import LONGEST_ABILITIES, MOST_PIPS, CardDesign
from rules.alpha_strike.values import LONGEST_MOVE, Move, Profile, moves_text, nearest, profile_text
from rules.classic.arithmetic import first_that_applies
from rules.classic.design import ClassicDesign
from rules.core.errors import Refused

# Abilities that are printed with their figure, and those that leave out a figure of 1
NUMBERED = frozenset(
    {"AT", "BOMB", "BTAS", "CAR", "CK", "CT", "DCC", "FUEL", "IT", "JMPS", "JMPW", "MASH", "MDS", "MHQ", "MT"}
    | {"MTAS", "PT", "RSD", "ST", "SUBS", "SUBW", "TSEMP", "TSEMP-O", "VTH", "VTM"}
)
COUNTED = frozenset({"C3BSM", "C3M", "CNARC", "INARC", "SNARC"})
KILOTON = 1000  # more cargo than this is counted in thousands of tons
REPLACES = {"ENE": ("CASE", "CASEII", "CASEP"), "CASEII": ("CASE",), "AECM": ("ECM",), "XMEC": ("MEC",)}


class Abilities(defaultdict[str, float]):
    """How much a unit has of each ability. One with damage values goes under its whole text: "LRM1/1/1"."""

    def __init__(self) -> None:
        super().__init__(float)

    def add(self, *names: str) -> None:
        for name in names:
            self[name] += 1

    def add_all(self, amounts: dict[str, float]) -> None:
        for name, amount in amounts.items():
            self[name] += amount

    def texts(self) -> list[str]:
        """As the card lists them."""
        replaced = {lesser for name in REPLACES if name in self for lesser in REPLACES[name]}
        amounts = {name: round(amount, 3) for name, amount in self.items() if name not in replaced}  # to the kilogram
        amounts["MHQ"] = floor(amounts.get("MHQ", 0))
        if amounts.get("CT", 0) > KILOTON:
            amounts["CK"] = nearest(amounts.pop("CT") / KILOTON)
        return sorted(_text(name, amount) for name, amount in amounts.items() if amount)


def _text(name: str, amount: float) -> str:
    if name.startswith("ART"):
        return f"{name}-{amount:g}"
    if name in NUMBERED or (name in COUNTED and amount > 1):
        return f"{name}{amount:.12g}"
    return name


class Figures(NamedTuple):
    unit_type: str
    size: int
    moves: tuple[Move, ...]
    armor: int
    structure: int
    damage: Profile
    abilities: Abilities
    overheat: int = 0


def printed(design: ClassicDesign, figures: Figures) -> CardDesign:
    """The card, as yet without a Point Value."""
    specials = ",".join(figures.abilities.texts())
    too_much = {
        "Move": max(move.inches for move in figures.moves) > LONGEST_MOVE,
        "armour": figures.armor > MOST_PIPS,
        "damage": max(figures.damage) > MOST_PIPS,
        "abilities": len(specials) > LONGEST_ABILITIES,
    }
    if excess := first_that_applies(too_much):
        raise Refused(f"It has more {excess} than a card can hold.")
    suits = len(design.locations) if figures.unit_type == "BA" else 1  # its card gives the weight of one
    return CardDesign(
        chassis=design.chassis,
        model=design.model,
        clan_name=design.clan_name,
        tons=design.tons / suits,
        tech=design.tech,
        year=design.year,
        role=design.role,
        mul_id=design.mul_id,
        unit_type=figures.unit_type,
        size=figures.size,
        move=moves_text(figures.moves),
        damage=profile_text((*figures.damage, 0)),
        overheat=figures.overheat,
        armor=figures.armor,
        structure=figures.structure,
        specials=specials,
    )
