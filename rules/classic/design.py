"""Classic designs: what every kind of unit has, and what a 'Mech adds."""

from collections.abc import Iterable
from functools import cached_property
from typing import Literal, TypeVar

from msgspec import Struct

from rules.classic.equipment import Ammo, Effect, Equipment, Gear, Weapon, item
from rules.core.unit import Design

GAME = "classic"

AnyItem = TypeVar("AnyItem", Weapon, Ammo, Gear)

ArmorType = Literal[
    "standard",  # and every armour that differs only in weight, such as ferro-fibrous
    "hardened",
    "ferro-lamellor",
    "reflective",
    "reactive",
    "ballistic-reinforced",
    "stealth",
    "commercial",  # BAR 5
    "impact-resistant",
    "anti-penetrative",
    "heat-dissipating",
]
StructureType = Literal["standard", "reinforced", "composite", "industrial"]
# What is played as standard armour or structure, and differs in weight and bulk
ArmorMaterial = Literal[
    "", "ferro-fibrous", "light ferro-fibrous", "heavy ferro-fibrous", "primitive", "industrial", "heavy industrial"
]
StructureMaterial = Literal["", "endo steel", "endo-composite"]
EngineType = Literal["standard", "xl", "light", "xxl", "compact", "ice", "fuel-cell", "fission", "none"]
GyroType = Literal["standard", "xl", "compact", "heavy-duty", "superheavy", "none"]
CockpitType = Literal[
    "standard", "small", "torso", "industrial", "primitive", "command-console", "interface", "tripod", "superheavy"
]
MyomerType = Literal["standard", "tsm", "industrial-tsm"]
Config = Literal["biped", "quad", "tripod"]
Conversion = Literal["", "LAM", "QuadVee"]
System = Literal[
    "",
    "engine",
    "gyro",
    "cockpit",
    "sensors",
    "life support",
    "shoulder",
    "upper arm",
    "lower arm",
    "hand",
    "hip",
    "upper leg",
    "lower leg",
    "foot",
    "reactive armor",
    "avionics",
    "landing gear",
    "conversion gear",
]

LOCATIONS: dict[Config, tuple[str, ...]] = {
    "biped": ("HD", "CT", "RT", "LT", "RA", "LA", "RL", "LL"),
    "quad": ("HD", "CT", "RT", "LT", "FRL", "FLL", "RRL", "RLL"),
    "tripod": ("HD", "CT", "RT", "LT", "RA", "LA", "RL", "LL", "CL"),
}
LOCATION_NAMES = {
    "HD": "head",
    "CT": "centre torso",
    "RT": "right torso",
    "LT": "left torso",
    "RA": "right arm",
    "LA": "left arm",
    "RL": "right leg",
    "LL": "left leg",
    "CL": "centre leg",
    "FRL": "front right leg",
    "FLL": "front left leg",
    "RRL": "rear right leg",
    "RLL": "rear left leg",
    "FR": "front",
    "RS": "right side",
    "LS": "left side",
    "RR": "rear",
    "TU": "turret",
    "FT": "front turret",
    "RO": "rotor",
    "BD": "body",
    **{
        f"T{number}": f"{rank} trooper"
        for number, rank in enumerate(["first", "second", "third", "fourth", "fifth", "sixth"], 1)
    },
    "SQ": "squad",
    "PL": "platoon",
    "FG": "field guns",
    "DC": "card",
}
TORSOS = ("CT", "RT", "LT")
ARMS = ("RA", "LA")
MOST_QUIRKS = 200


def slot_count(location: str) -> int:
    return 12 if location in TORSOS or location in ARMS else 6


class Mount(Struct, frozen=True, omit_defaults=True, gc=False):
    """One item on a unit. State and orders name it by its index in `ClassicDesign.mounts`."""

    key: str
    location: str  # of an item that is split, the one whose arc it fires in
    rear: bool = False
    turret: bool = False
    link: int | None = None  # a weapon's Artemis, Apollo or capacitor
    array: int | None = None  # the array that a machine gun belongs to
    shots: int = 0  # in a full bin
    size: float = 0  # of what comes in sizes: tons of cargo or communications gear, theatres, drones, a booster's MP

    @property
    def item(self) -> Equipment:
        return item(self.key)


class Quirk(Struct, frozen=True, omit_defaults=True, gc=False):
    """A quirk of a unit or of one of its weapons. `rules.classic.quirks` says what each does."""

    key: str  # MegaMek's, in lower case
    value: str = ""  # such as the year that it became obsolete
    mount: int | None = None  # of the weapon


class ClassicDesign(Design, frozen=True, kw_only=True):
    game = GAME

    complete: bool = False  # False in a design stored by release 0.1, which kept too little to be valued or converted
    walk: int = 0  # before myomer, MASC and armour change it
    jump: int = 0
    armor: dict[str, int] = {}  # by location; a 'Mech's rear armour is under CTR, RTR and LTR
    structure: dict[str, int] = {}
    armor_type: ArmorType = "standard"
    armor_material: ArmorMaterial = ""
    patchwork: dict[str, ArmorType] = {}  # by location, in place of `armor_type`
    mounts: tuple[Mount, ...] = ()  # in sheet order
    unautomated: tuple[str, ...] = ()  # what is left to the players, other than mounted items
    unlisted: tuple[str, ...] = ()  # those of them that the tables lack: a strange armour, cockpit or small arm
    quirks: tuple[Quirk, ...] = ()

    @property
    def locations(self) -> tuple[str, ...]:
        """In sheet order."""
        raise NotImplementedError

    def armor_type_at(self, location: str) -> ArmorType:
        return self.patchwork.get(location, self.armor_type)

    @cached_property
    def weapons(self) -> dict[int, Weapon]:
        """By mount, in sheet order, as are `bins` and `gear`."""
        return self._mounted(Weapon)

    @cached_property
    def bins(self) -> dict[int, Ammo]:
        return self._mounted(Ammo)

    @cached_property
    def gear(self) -> dict[int, Gear]:
        return self._mounted(Gear)

    def _mounted(self, kind: type[AnyItem]) -> dict[int, AnyItem]:
        return {index: found for index, mount in enumerate(self.mounts) if isinstance(found := mount.item, kind)}

    @cached_property
    def _by_effect(self) -> dict[Effect, tuple[int, ...]]:
        return _grouped((gear.effect, index) for index, gear in self.gear.items())

    def mounts_with(self, effect: Effect) -> tuple[int, ...]:
        return self._by_effect.get(effect, ())

    @cached_property
    def _by_family(self) -> dict[str, tuple[int, ...]]:
        return _grouped((ammo.family, index) for index, ammo in self.bins.items())

    def bins_for(self, weapon: Weapon) -> tuple[int, ...]:
        return self._by_family.get(weapon.ammo, ())

    def guns_in(self, array: int) -> tuple[int, ...]:
        return tuple(index for index in self.weapons if self.mounts[index].array == array)

    @cached_property
    def by_hand(self) -> tuple[str, ...]:
        """The name of everything whose rule the players must apply themselves."""
        items = (found.name for mount in self.mounts if (found := mount.item).by_hand)
        return tuple(dict.fromkeys((*self.unautomated, *items)))


Key = TypeVar("Key")
Value = TypeVar("Value")


def _grouped(pairs: Iterable[tuple[Key, Value]]) -> dict[Key, tuple[Value, ...]]:
    groups: dict[Key, tuple[Value, ...]] = {}
    for key, value in pairs:
        groups[key] = (*groups.get(key, ()), value)
    return groups


class Slot(Struct, frozen=True, omit_defaults=True, gc=False):
    """A critical slot. It holds a system, or mounts, or something that cannot be hit, or nothing."""

    system: System = ""
    mounts: tuple[int, ...] = ()  # two only on a superheavy
    filler: str = ""  # the name of what cannot be hit: endo steel, CASE
    armored: bool = False

    @property
    def is_hittable(self) -> bool:
        return bool(self.system or self.mounts)


Place = tuple[str, int]  # a location, and a slot in it counting from 0


class MechDesign(ClassicDesign, frozen=True, kw_only=True, tag="mech"):
    config: Config = "biped"
    converts: Conversion = ""
    bimodal: bool = False  # a LAM with no AirMech mode
    wheeled: bool = False  # a QuadVee that has wheels in place of tracks
    omni: bool = False
    engine: EngineType = "standard"
    engine_rating: int = 0
    gyro: GyroType = "standard"
    cockpit: CockpitType = "standard"  # "industrial" is one without advanced fire control
    primitive_controls: bool = False  # its industrial cockpit is a primitive one
    small_console: bool = False  # its command console is in a small cockpit
    myomer: MyomerType = "standard"
    structure_type: StructureType = "standard"
    structure_material: StructureMaterial = ""
    heat_sinks: int = 10  # all of them; those outside the engine are mounts too
    double_sinks: bool = False
    laser_sinks: bool = False
    clan_case: bool = False  # built into every location
    fittings: tuple[str, ...] = ()  # the keys of gear that fills no slot, such as a robotic control system
    slots: dict[str, tuple[Slot, ...]] = {}  # 6 in a head or leg, 12 elsewhere

    @property
    def type_name(self) -> str:
        return "IndustrialMech" if self.structure_type == "industrial" else "BattleMech"

    @property
    def locations(self) -> tuple[str, ...]:
        return LOCATIONS[self.config]

    @cached_property
    def legs(self) -> tuple[str, ...]:
        return tuple(location for location in self.locations[4:] if location not in ARMS)

    @property
    def arms(self) -> tuple[str, ...]:
        return () if self.config == "quad" else ARMS

    @cached_property
    def by_hand(self) -> tuple[str, ...]:
        return (*super().by_hand, *(fitting.name for fitting in map(item, self.fittings) if fitting.by_hand))

    @property
    def is_superheavy(self) -> bool:
        return self.tons > 100

    @cached_property
    def cooling(self) -> int:
        """The heat shed each turn when nothing is damaged."""
        outside = [self.gear[index] for index in self.mounts_with("heat-sink")]
        counted = sum(sink.value if sink.slots == 1 else 1 for sink in outside)  # compact sinks come two to a slot
        inside = max(0, self.heat_sinks - counted)
        return sum(sink.value for sink in outside) + inside * (2 if self.double_sinks else 1)

    @cached_property
    def _places(self) -> dict[int | str, tuple[Place, ...]]:
        return _grouped(
            (content, (location, index))
            for location in self.locations
            for index, slot in enumerate(self.slots[location])
            for content in slot.mounts or (slot.system,)
        )

    def places_of(self, content: int | System) -> tuple[Place, ...]:
        """The slots of a mount, or of a system such as "engine"."""
        return self._places.get(content, ())

    def case_at(self, location: str) -> Literal["", "case", "case-ii"]:
        for effect in ("case-ii", "case"):
            if any(self.mounts[index].location == location for index in self.mounts_with(effect)):
                return effect
        return "case" if self.clan_case else ""

    def slot_name(self, slot: Slot) -> str:
        """Empty for an empty slot."""
        names = [self.mounts[index].item.name for index in slot.mounts]
        return " + ".join(names) or slot.filler or slot.system.replace("armor", "armour").capitalize()
