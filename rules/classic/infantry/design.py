"""A battle armour squad and a conventional platoon, at full strength."""

from fractions import Fraction
from functools import cached_property
from typing import Literal

from rules.classic.design import ARMS, ClassicDesign
from rules.classic.equipment import Effect, Sneak, Weapon, item
from rules.classic.weapons.small_arms import damage_of

WeightClass = Literal["exoskeleton", "light", "medium", "heavy", "assault"]
Coating = Literal["", "basic stealth", "standard stealth", "improved stealth", "mimetic", "fire-resistant"]
Transport = Literal["foot", "jump", "motorized", "tracked", "wheeled", "hover", "vtol", "submarine", "beast"]
Specialty = Literal[
    "bridge", "demolition", "fire", "mine", "sensor", "trench",
    "marine", "mountain", "paramedic", "paratroop", "tag", "xct", "scuba",
]  # fmt: skip

TROOPERS = ("T1", "T2", "T3", "T4", "T5", "T6")
SQUAD = "SQ"  # carried by every trooper, nowhere in particular
PLATOON = "PL"
FIELD_GUNS = "FG"

MECHANIZED = ("tracked", "wheeled", "hover", "vtol", "submarine")
ENGINEERS: tuple[Specialty, ...] = ("bridge", "demolition", "fire", "mine", "sensor", "trench")
CLAWS: tuple[Effect, ...] = ("battle-claw", "vibro-claw", "magnetic-claw")
HARDEST_HITTING_PRIMARY = Fraction("0.6")  # TechManual: a primary weapon that does more is a heavy burst weapon


class BattleArmorDesign(ClassicDesign, frozen=True, kw_only=True, tag="battle-armor"):
    """Each trooper is a location. A mount in one of them is that trooper's alone; every trooper has the others."""

    weight_class: WeightClass = "medium"
    clan_built: bool = False
    quad: bool = False
    coating: Coating = ""
    packs: tuple[int, ...] = ()  # the mounts in detachable weapon packs
    squad_support: tuple[int, ...] = ()  # the mounts of the squad support weapon, which the first trooper carries
    lines_before: tuple[tuple[int, int], ...] = ()  # a bin, and the lines above it in its file that are no mounts
    flies: bool = False  # its `jump` is VTOL MP
    umu: int = 0  # MP under water

    @property
    def type_name(self) -> str:
        return "Battle armour"

    @cached_property
    def locations(self) -> tuple[str, ...]:
        return TROOPERS[: len(self.structure)]

    @property
    def is_heavy(self) -> bool:
        return self.weight_class in ("heavy", "assault")

    @cached_property
    def burden(self) -> tuple[int, ...]:
        """The launchers on the back of an Inner Sphere suit, which cannot jump until it drops them."""
        if self.clan_built or not self.jump:
            return ()
        launchers = (mount for mount, weapon in self.weapons.items() if weapon.category == "missile")
        return tuple(mount for mount in launchers if self.mounts[mount].location == "BD")

    @property
    def can_climb(self) -> bool:
        """TechManual: leg and swarm attacks need a claw, or two hands."""
        hands = len(self.mounts_with("manipulator"))
        gloves = len(self.mounts_with("glove")) if self.weight_class != "medium" else 0
        return not (self.quad or self.is_heavy) and (hands + gloves >= 2 or any(map(self.mounts_with, CLAWS)))

    @property
    def arm_weapons(self) -> dict[int, Weapon]:
        return {mount: weapon for mount, weapon in self.weapons.items() if self.mounts[mount].location in ARMS}


class PlatoonDesign(ClassicDesign, frozen=True, kw_only=True, tag="platoon"):
    """Its troopers are the structure of its one location. Its first mount is the weapon that sets its range."""

    transport: Transport = "foot"
    squad_size: int = 7
    primary: str = ""  # the keys of its small arms
    secondary: str = ""
    secondaries: int = 0  # in each squad
    anti_mech_kit: bool = False
    umu: int = 0  # MP under water
    motorized_scuba: bool = False
    microlite: bool = False  # the lighter and faster kind of VTOL platoon
    specialties: tuple[Specialty, ...] = ()
    augmentations: tuple[str, ...] = ()  # as unit files name them: "dermal_armor", "tsm_implant"
    # What its armour does, whether that is a kit among its mounts or made to measure
    armor_divisor: float = 1
    encumbered: bool = False
    sneak: tuple[Sneak, ...] = ()

    @property
    def type_name(self) -> str:
        return "Infantry"

    @property
    def locations(self) -> tuple[str, ...]:
        return (PLATOON,)

    @property
    def troopers(self) -> int:
        return self.structure[PLATOON]

    @property
    def is_mechanized(self) -> bool:
        return self.transport in MECHANIZED

    @property
    def is_engineers(self) -> bool:
        return any(specialty in ENGINEERS for specialty in self.specialties)

    @property
    def field_guns(self) -> dict[int, Weapon]:
        return {mount: gun for mount, gun in self.weapons.items() if self.mounts[mount].location == FIELD_GUNS}

    @property
    def can_attack_mechs(self) -> bool:
        return not (self.is_mechanized or self.encumbered or self.field_guns)

    @property
    def damage_divisor(self) -> float:
        """Tactical Operations: that of its armour, with what implants do to it."""
        divisor = self.armor_divisor
        if "tsm_implant" in self.augmentations and divisor == 1 and not self.mounts_with("armor-kit"):
            divisor = 0.5
        return divisor + 1 if "dermal_armor" in self.augmentations else divisor

    @cached_property
    def small_arms(self) -> list[tuple[Weapon, int]]:
        """Each weapon, and how many a squad has."""
        counts = (self.primary, self.squad_size - self.secondaries), (self.secondary, self.secondaries)
        return [(arm, count) for key, count in counts if count and isinstance(arm := item(key), Weapon)]

    @cached_property
    def trooper_damage(self) -> Fraction:
        """The average over a squad."""

        def damage(arm: Weapon) -> Fraction:
            return min(damage_of(arm), HARDEST_HITTING_PRIMARY) if arm.key == self.primary else damage_of(arm)

        return Fraction(sum(damage(arm) * count for arm, count in self.small_arms), self.squad_size)

    @property
    def has_heavy_burst(self) -> bool:
        return any(
            "heavy-burst" in arm.traits or (arm.key == self.primary and damage_of(arm) > HARDEST_HITTING_PRIMARY)
            for arm, _ in self.small_arms
        )
