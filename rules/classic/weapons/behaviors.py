"""How each kind of weapon fires. The equipment tables name a behaviour, and each here says only what differs."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

from msgspec.structs import replace

from rules.classic.arithmetic import halved_up
from rules.classic.editions.total_warfare.weapons import Weapons
from rules.classic.equipment import Weapon
from rules.classic.hits import LocationEvent, Spot, in_groups
from rules.classic.salvo import Bracket, Landing, Salvo
from rules.classic.unit import ClassicUnit
from rules.classic.weapons.shot import Shot
from rules.classic.weapons.state import Pod
from rules.core.dice import Dice
from rules.core.log import UnitEvent
from rules.core.table import Table

HAG_CLUSTER_MODIFIER = {Bracket.SHORT: 2, Bracket.MEDIUM: 0, Bracket.LONG: -2, Bracket.EXTREME: -2}
M_POD_PELLETS = (15, 10, 5, 2)  # by bracket


class Payload(NamedTuple):
    """What the hits of a salvo do to the target."""

    groups: tuple[int, ...] = ()
    heat: int = 0
    infernos: int = 0


class Direct:
    """One hit for the weapon's damage."""

    keys: ClassVar[tuple[str, ...]] = ("direct", "lbx", "ams", "b-pod")
    marks: ClassVar[bool] = False  # it leaves a mark in place of damage
    one_location: ClassVar[bool] = False

    def modes(self, target: ClassicUnit) -> Mapping[str, str]:
        """The name of each mode by its value, the usual one first."""
        return {}

    def guns(self, attacker: ClassicUnit, mount: int) -> tuple[int, ...]:
        """The mounts that do the firing."""
        return (mount,)

    def rate(self, mode: str, guns: int) -> int:
        """How many times it spends ammunition and makes heat."""
        return 1

    def figures(self, rules: Weapons, weapon: Weapon, mode: str, distance: int | None, bracket: Bracket) -> Weapon:
        """The weapon as it fires in this mode, at this range."""
        column = min(bracket, Bracket.LONG)
        if weapon.damage_by_range:
            weapon = replace(weapon, damage=weapon.damage_by_range[column])
        if weapon.to_hit_by_range:
            weapon = replace(weapon, to_hit=weapon.to_hit_by_range[column])
        if distance is not None and distance <= weapon.min_range:
            return rules.inside_minimum_range(weapon)
        return weapon

    def salvo(self, rules: Weapons, single: Salvo, weapon: Weapon, rate: int, bracket: Bracket) -> Salvo:
        return single

    def payload(self, dice: Dice, shot: Shot, landing: Landing, has_heat_scale: bool) -> Payload:
        if shot.load.munition == "inferno":
            return Payload(infernos=landing.hits)
        return Payload(landing.groups)

    def needs_spots(self, shot: Shot, has_cover: bool) -> bool:
        """Whether each hit is located before anything comes of it, since cover may stop more than its damage."""
        is_stoppable_inferno = shot.load.munition == "inferno" and shot.edition.weapons.cover_stops_infernos
        return has_cover and (shot.weapon.heats or is_stoppable_inferno)

    def mark(self, table: Table, target: ClassicUnit, shot: Shot, spots: Sequence[Spot]) -> None:
        """Leave on the target whatever a hit leaves, besides its payload. `spots` is empty unless it needs them."""


class Cluster(Direct):
    keys = ("cluster",)

    def salvo(self, rules: Weapons, single: Salvo, weapon: Weapon, rate: int, bracket: Bracket) -> Salvo:
        return single.but(size=weapon.rack, group=weapon.group, scatters=True)


class Streak(Direct):
    keys = ("streak",)

    def salvo(self, rules: Weapons, single: Salvo, weapon: Weapon, rate: int, bracket: Bracket) -> Salvo:
        return single.but(size=weapon.rack, group=weapon.group, streak=True)


class Hag(Cluster):
    keys = ("hag",)

    def salvo(self, rules: Weapons, single: Salvo, weapon: Weapon, rate: int, bracket: Bracket) -> Salvo:
        salvo = super().salvo(rules, single, weapon, rate, bracket)
        return salvo.with_cluster_modifier(f"HAG at {bracket.name.lower()} range", HAG_CLUSTER_MODIFIER[bracket])


class MPod(Cluster):
    keys = ("m-pod",)

    def figures(self, rules: Weapons, weapon: Weapon, mode: str, distance: int | None, bracket: Bracket) -> Weapon:
        return replace(weapon, rack=M_POD_PELLETS[bracket])


class Bombast(Direct):
    """The more damage it is set for, the hotter and the less accurate it is."""

    keys = ("bombast",)

    def modes(self, target: ClassicUnit) -> Mapping[str, str]:
        return {str(damage): f"{damage} damage" for damage in target.edition.weapons.bombast_settings}

    def figures(self, rules: Weapons, weapon: Weapon, mode: str, distance: int | None, bracket: Bracket) -> Weapon:
        heat, to_hit = rules.bombast_settings[int(mode)]
        return replace(weapon, damage=int(mode), heat=heat, to_hit=to_hit)


class Ultra(Direct):
    keys = ("ultra",)

    def modes(self, target: ClassicUnit) -> Mapping[str, str]:
        rates = target.edition.weapons.jams_on[self.keys[0]]
        return {str(rate): f"{rate} shots" if rate > 1 else "1 shot" for rate in rates}

    def rate(self, mode: str, guns: int) -> int:
        return int(mode)

    def salvo(self, rules: Weapons, single: Salvo, weapon: Weapon, rate: int, bracket: Bracket) -> Salvo:
        return single.but(size=rate, scatters=rate > 1, jams_on=rules.jams_on[self.keys[0]][rate])


class Rotary(Ultra):
    keys = ("rotary",)


class MachineGunArray(Direct):
    keys = ("array",)
    one_location = True

    def guns(self, attacker: ClassicUnit, mount: int) -> tuple[int, ...]:
        return tuple(filter(attacker.works, attacker.design.guns_in(mount)))

    def rate(self, mode: str, guns: int) -> int:
        return guns

    def salvo(self, rules: Weapons, single: Salvo, weapon: Weapon, rate: int, bracket: Bracket) -> Salvo:
        salvo = single.but(size=rate, scatters=rate > 1)
        return salvo.with_cluster_modifier("machine gun array", rules.array_cluster_modifier)


class Flamer(Direct):
    keys = ("flamer",)

    def modes(self, target: ClassicUnit) -> Mapping[str, str]:
        return target.edition.weapons.flamer_modes if target.has_heat_scale else {}

    def payload(self, dice: Dice, shot: Shot, landing: Landing, has_heat_scale: bool) -> Payload:
        if not has_heat_scale:
            extra = shot.weapon.heat_damage * shot.edition.weapons.damage_for_heat
            return Payload(tuple(points + extra for points in landing.groups))
        mode = shot.mode or shot.edition.weapons.usual_flamer_mode
        heat = landing.hits * shot.weapon.heat_damage if mode in ("heat", "both") else 0
        return Payload(() if mode == "heat" else landing.groups, heat)


class PlasmaRifle(Direct):
    """Heat, or extra damage to a unit that has no heat scale."""

    keys: ClassVar[tuple[str, ...]] = ("plasma-rifle",)
    heat_dice: ClassVar[int] = 1

    def payload(self, dice: Dice, shot: Shot, landing: Landing, has_heat_scale: bool) -> Payload:
        if has_heat_scale:
            return Payload(landing.groups, heat=self.roll_heat(dice, shot.salvo.name, landing.hits))
        burnt = [self._with_extra_damage(dice, shot, points) for points in landing.groups]
        return Payload(tuple(group for points in burnt for group in in_groups(points)))

    def roll_heat(self, dice: Dice, name: str, hits: int) -> int:
        roll = dice.roll("damage", f"{name} heat", self.heat_dice * hits, about=dice.parties)
        roll.effect = f"{roll.total} heat"
        return roll.total

    def _with_extra_damage(self, dice: Dice, shot: Shot, points: int) -> int:
        rules, name = shot.edition.weapons, shot.salvo.name
        if rules.damage_for_heat:
            return points + rules.damage_for_heat * self.roll_heat(dice, name, 1)
        roll = dice.roll("damage", f"{name} extra damage", rules.plasma_damage_dice[shot.behavior], about=dice.parties)
        roll.effect = f"{points + roll.total} damage"
        return points + roll.total


class LightPlasmaRifle(PlasmaRifle):
    keys = ("light-plasma-rifle",)

    def roll_heat(self, dice: Dice, name: str, hits: int) -> int:
        """Half a die for each hit, rounded up."""
        roll = dice.roll("damage", f"{name} heat, halved", hits, each=hits > 1, about=dice.parties)
        heat = sum(map(halved_up, roll.faces)) if roll.each else halved_up(roll.total)
        roll.effect = f"{heat} heat"
        return heat


class PlasmaCannon(PlasmaRifle):
    keys = ("plasma-cannon", "heavy-plasma-rifle")
    heat_dice = 2


class Tagged(UnitEvent, tag="Tagged"):
    wording = "{unit} is marked by TAG for this turn"


class Tag(Direct):
    keys = ("tag",)
    marks = True

    def mark(self, table: Table, target: ClassicUnit, shot: Shot, spots: Sequence[Spot]) -> None:
        target.fire_state.tagged = True
        table.log(Tagged(target.number))


class PodAttached(LocationEvent, tag="PodAttached"):
    wording = "A Narc pod sticks to the {place} of {unit}"


class Narc(Direct):
    keys = ("narc", "inarc")
    marks = True

    def needs_spots(self, shot: Shot, has_cover: bool) -> bool:
        return True

    def mark(self, table: Table, target: ClassicUnit, shot: Shot, spots: Sequence[Spot]) -> None:
        location = target.catches_pod(spots[0])
        target.fire_state.new_pods.append(Pod(location, improved=shot.behavior == "inarc"))
        table.log(PodAttached(target.number, location))


_KINDS: list[type[Direct]] = [
    Direct,
    Cluster,
    Streak,
    Hag,
    MPod,
    Bombast,
    Ultra,
    Rotary,
    MachineGunArray,
    Flamer,
    LightPlasmaRifle,
    PlasmaRifle,
    PlasmaCannon,
    Tag,
    Narc,
]
BEHAVIORS = {key: kind() for kind in _KINDS for key in kind.keys}
