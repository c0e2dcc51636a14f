"""What a converter works out, and how a card prints it."""

from bisect import bisect_right
from collections import defaultdict
from math import floor
from typing import NamedTuple

from rules.alpha_strike.design import LONGEST_ABILITIES, MOST_PIPS, CardDesign
from rules.alpha_strike.values import Move, Profile, moves_text, profile_text
from rules.classic.design import ClassicDesign
from rules.core.errors import Refused

SIZE_STEPS = (40, 60, 80)  # the tonnage at which sizes 2, 3 and 4 begin

# Abilities that are printed with their figure, and those that leave out a figure of 1
NUMBERED = frozenset(
    {"AT", "BOMB", "BTAS", "CAR", "CT", "DCC", "FUEL", "IT", "JMPS", "JMPW", "MASH", "MDS", "MHQ", "MT", "MTAS"}
    | {"PT", "RSD", "ST", "SUBS", "SUBW", "TSEMP", "TSEMP-O", "VTH", "VTM"}
)
COUNTED = frozenset({"C3BSM", "C3M", "CNARC", "INARC", "SNARC"})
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
        return sorted(_text(name, amount) for name, amount in self.items() if amount and name not in replaced)


def _text(name: str, amount: float) -> str:
    if name == "MHQ":
        amount = floor(amount)
    if name.startswith("ART"):
        return f"{name}-{amount:g}"
    if name in NUMBERED or (name in COUNTED and amount > 1):
        return f"{name}{amount:g}"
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


def size_of(tons: float) -> int:
    return 1 + bisect_right(SIZE_STEPS, tons)


def printed(design: ClassicDesign, figures: Figures) -> CardDesign:
    """The card, as yet without a Point Value."""
    specials = ",".join(figures.abilities.texts())
    if len(specials) > LONGEST_ABILITIES or max(figures.armor, *figures.damage) > MOST_PIPS:
        raise Refused("It has more armour, damage or abilities than a card can hold.")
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
