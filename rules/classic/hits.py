"""One group of damage on its way to a unit, and the events that say where it went."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec import Struct, structs

from rules.classic.design import LOCATION_NAMES
from rules.classic.equipment import Weapon
from rules.core.log import Damage, Modifier, Names, UnitEvent, Weight

Side = Literal["front", "left", "right", "rear"]
Chart = Literal["normal", "punch", "kick", "swarm"]  # which hit location table
DamageType = Literal["", "energy", "ballistic", "missile", "physical", "fall", "area"]

GROUP = 5  # falls, charges and area damage land in groups of this size
PARTIAL_COVER = Modifier("partial cover", 1)  # to hit
TARGET_IMMOBILE = Modifier("target immobile", -4)

# Total Warfare, Determining Critical Hits Table: the lowest roll for one, two and three hits
CRITICALS_FROM = (8, 10, 12)

# Total Warfare, Facing After a Fall Table: by 1d6, the side that hits the ground
SIDE_AFTER_FALL: tuple[Side, ...] = ("front", "right", "right", "rear", "left", "left")


class Spot(NamedTuple):
    """Where a hit lands."""

    location: str
    rear: bool = False
    through_armor: bool = False
    roll: int = 0  # the total that chose it, for tables whose rows say more than a location


class Hit(Struct, gc=False):
    """One damage group. With no `spot`, the unit that takes it rolls one for `side` on `chart`."""

    points: int
    spot: Spot | None = None
    side: Side = "front"
    chart: Chart = "normal"
    damage_type: DamageType = ""
    weapon: Weapon | None = None
    critical_modifier: int = 0
    piercing: int | None = None  # the modifier of the check that this hit earns even when the armour holds
    seeks_leg: bool = False  # a roll of a leg that is gone finds another
    forces_check: bool = False  # a critical check beside any for structure, as after a location roll of 2
    cover: bool = False  # partial cover, which takes the hits that land on a leg
    offer_checks: bool = False  # leave critical checks to the players
    is_kick: bool = False
    told: tuple[str, ...] = ()  # the keys of the influences whose questions the attacker answered with yes

    @property
    def is_acid(self) -> bool:
        return self.weapon is not None and "acid" in self.weapon.traits


def criticals_on(total: int) -> int:
    return sum(total >= lowest for lowest in CRITICALS_FROM)


def in_groups(points: int, size: int = GROUP) -> Iterator[int]:
    """Full groups, and then what is left."""
    return (min(size, left) for left in range(points, 0, -size))


def place_name(location: str, rear: bool = False) -> str:
    name = LOCATION_NAMES.get(location, location)
    return f"rear {name}" if rear else name


def _worded(event: UnitEvent, place: str, names: Names) -> str:
    return event.wording.format_map(structs.asdict(event) | {"unit": names.get(event.unit, "a unit"), "place": place})


class LocationEvent(UnitEvent):
    """Its wording may use `place`, the location's name."""

    location: str

    def sentence(self, names: Names) -> str:
        return _worded(self, place_name(self.location), names)


class LocationDamage(Damage):
    location: str
    left: int
    rear: bool = False

    @property
    def place(self) -> str:
        return place_name(self.location, self.rear)

    def sentence(self, names: Names) -> str:
        return _worded(self, self.place, names)


class ArmorLost(LocationDamage, tag="ArmorLost"):
    wording = "{unit} loses {points} armour from the {place} ({left} left)"


class StructureLost(LocationDamage, tag="StructureLost"):
    tone = "warning"
    wording = "{unit} loses {points} structure from the {place} ({left} left)"


class LocationDestroyed(LocationEvent, tag="LocationDestroyed"):
    tone = "bad"
    wording = "{unit} loses its {place}"


class HitShruggedOff(LocationEvent, tag="HitShruggedOff"):
    weight = Weight.DETAIL
    wording = "{unit} loses no whole point from the {place}"


class CheckLapsed(LocationEvent, tag="CheckLapsed"):
    tone = "warning"
    wording = "The critical check on the {place} of {unit} was not entered, and lapses"


class Exploded(LocationEvent, tag="Exploded"):
    tone = "bad"
    wording = "{item} explodes in the {place} of {unit} for {points} damage"

    item: str
    points: int


class ExplosionContained(LocationEvent, tag="ExplosionContained"):
    tone = "good"
    wording = "CASE in the {place} of {unit} contains the explosion"
