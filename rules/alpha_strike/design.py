"""A card as it is printed."""

from enum import Enum
from functools import cached_property
from math import ceil
from typing import Annotated, Literal, NamedTuple, get_args

from msgspec import Meta, Struct

from rules.alpha_strike.abilities import Ability, by_name, read_abilities
from rules.alpha_strike.values import THRUST_LETTERS, Move, Profile, read_moves, read_profile
from rules.core.errors import Unreadable
from rules.core.unit import Design

GAME = "alpha-strike"
LARGEST_SIZE = 5
MOST_PIPS = 999
MOST_OVERHEAT = 4
LONGEST_ABILITIES = 500

Figures = Annotated[str, Meta(max_length=40)]
Arc = Literal["front", "left", "right", "rear"]
WeaponClass = Literal["STD", "CAP", "SCAP", "MSL"]
ARCS: tuple[Arc, ...] = get_args(Arc)
WEAPON_CLASSES: tuple[WeaponClass, ...] = get_args(WeaponClass)


class Family(Enum):
    """Units that take damage alike."""

    MECH = "mech"
    PROTOMECH = "protomech"
    VEHICLE = "vehicle"
    STRUCTURE = "structure"
    INFANTRY = "infantry"
    FIGHTER = "fighter"
    LARGE_CRAFT = "large-craft"


class UnitType(NamedTuple):
    name: str
    family: Family


UNIT_TYPES = {
    "BM": UnitType("BattleMech", Family.MECH),
    "IM": UnitType("IndustrialMech", Family.MECH),
    "PM": UnitType("ProtoMech", Family.PROTOMECH),
    "CV": UnitType("Combat vehicle", Family.VEHICLE),
    "SV": UnitType("Support vehicle", Family.VEHICLE),
    "BA": UnitType("Battle armour", Family.INFANTRY),
    "CI": UnitType("Infantry", Family.INFANTRY),
    "AF": UnitType("Aerospace fighter", Family.FIGHTER),
    "CF": UnitType("Conventional fighter", Family.FIGHTER),
    "SC": UnitType("Small craft", Family.LARGE_CRAFT),
    "DS": UnitType("Spheroid DropShip", Family.LARGE_CRAFT),
    "DA": UnitType("Aerodyne DropShip", Family.LARGE_CRAFT),
    "JS": UnitType("JumpShip", Family.LARGE_CRAFT),
    "WS": UnitType("WarShip", Family.LARGE_CRAFT),
    "SS": UnitType("Space station", Family.LARGE_CRAFT),
    "BD": UnitType("Building", Family.STRUCTURE),
    "MS": UnitType("Mobile structure", Family.STRUCTURE),
}


class Battery(Struct, frozen=True):
    """The weapons of one class in one firing arc of a DropShip or a large structure."""

    arc: Arc
    weapon_class: WeaponClass
    damage: Figures

    @property
    def name(self) -> str:
        return f"{self.arc} arc" if self.weapon_class == "STD" else f"{self.arc} arc {self.weapon_class}"


class CardDesign(Design, frozen=True, kw_only=True, tag="card"):
    """Move, damage and abilities are kept as the card writes them, so that any card can be typed in and shown."""

    game = GAME

    unit_type: str = "BM"
    size: Annotated[int, Meta(ge=0, le=LARGEST_SIZE)] = 1
    move: Figures = '0"'
    damage: Figures = "0/0/0"
    overheat: Annotated[int, Meta(ge=0, le=MOST_OVERHEAT)] = 0
    armor: Annotated[int, Meta(ge=0, le=MOST_PIPS)] = 0
    structure: Annotated[int, Meta(ge=1, le=MOST_PIPS)] = 1
    printed_threshold: Annotated[int, Meta(ge=0, le=MOST_PIPS)] = 0  # 0 to work it out from the armour
    specials: Annotated[str, Meta(max_length=LONGEST_ABILITIES)] = ""
    batteries: Annotated[tuple[Battery, ...], Meta(max_length=len(ARCS) * len(WEAPON_CLASSES))] = ()
    battle_value: Annotated[int, Meta(ge=0, le=10_000_000)] | None = None  # of the same design in Classic
    objective: bool = False  # it has only hit points, which are its structure, and takes no critical hits

    def __post_init__(self) -> None:
        if self.unit_type not in UNIT_TYPES:
            raise Unreadable(f"“{self.unit_type}” is not a type of unit, such as BM, CV or BA.")
        read_moves(self.move)
        for damage in (self.damage, *(battery.damage for battery in self.batteries)):
            read_profile(damage)

    @property
    def type_name(self) -> str:
        return "VTOL" if self.family is Family.VEHICLE and self.motive == "v" else UNIT_TYPES[self.unit_type].name

    @property
    def is_objective(self) -> bool:
        return self.objective

    @cached_property
    def family(self) -> Family:
        if self.unit_type == "SV" and self.motive in THRUST_LETTERS:
            return Family.FIGHTER
        return UNIT_TYPES[self.unit_type].family

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        return read_moves(self.move)

    @property
    def motive(self) -> str:
        """The letter of its first Move: t for tracked, h for hover and so on."""
        return self.moves[0].letter[:1]

    @cached_property
    def profile(self) -> Profile:
        return read_profile(self.damage)

    @cached_property
    def printed_abilities(self) -> tuple[Ability, ...]:
        return read_abilities(self.specials)

    @cached_property
    def abilities(self) -> dict[str, Ability]:
        return by_name(self.printed_abilities)

    @cached_property
    def turrets(self) -> list[Ability]:
        return [ability for ability in self.printed_abilities if ability.name == "TUR"]

    def has(self, *names: str) -> bool:
        """It has at least one of these abilities."""
        return not self.abilities.keys().isdisjoint(names)

    def rating(self, name: str) -> int:
        return self.abilities[name].rating if name in self.abilities else 0

    @property
    def is_aerospace(self) -> bool:
        return self.family in (Family.FIGHTER, Family.LARGE_CRAFT)

    @property
    def is_dropship(self) -> bool:
        return self.unit_type in ("DS", "DA")

    @property
    def can_fly(self) -> bool:
        return self.is_aerospace or (self.family is Family.VEHICLE and self.motive in ("v", "g"))

    @property
    def tracks_heat(self) -> bool:
        return self.family is Family.MECH or self.unit_type == "AF" or self.overheat > 0

    @property
    def threshold(self) -> int | None:
        """An attack that does more than this to an aerospace unit rolls for a critical hit."""
        if not self.is_aerospace:
            return None
        return self.printed_threshold or ceil(self.armor / (3 if self.family is Family.FIGHTER else 12))


def points_at_skill(printed: int, skill: int) -> int:
    """Cards are priced at Skill 4. Commander's Edition, the Point Value increase and decrease tables."""
    step = 1 + max(0, (printed - 3) // 5 if skill < 4 else (printed - 5) // 10)
    return max(1, printed + (4 - skill) * step)
