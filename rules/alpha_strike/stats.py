"""What a card's printed values come to after critical hits and heat."""

from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from rules.alpha_strike.design import CardDesign, Family
from rules.alpha_strike.editions import COMMANDERS_EDITION
from rules.alpha_strike.editions.commanders_edition import CommandersEdition
from rules.alpha_strike.values import JUMP, Move, Profile, read_profile, tmm_for

SHUTDOWN = 4  # the S at the top of the heat scale
INCHES_LOST_TO_HEAT = (0, 2, 4, 6)
INCHES_LOST_TO_HEAT_WITH_TSM = (0, -2, 2, 4)


class Critical(StrEnum):
    """Motive damage is listed with the critical hits because their order matters: some halve, and some subtract."""

    ENGINE = "engine"
    FIRE_CONTROL = "fire-control"
    MP = "mp"
    WEAPON = "weapon"
    THRUSTER = "thruster"
    CREW = "crew"
    CREW_STUNNED = "crew-stunned"
    DOOR = "door"
    DOCKING_COLLAR = "docking-collar"
    KF_BOOM = "kf-boom"
    AMMO = "ammo"
    FUEL = "fuel"
    CREW_KILLED = "crew-killed"
    DESTROYED = "destroyed"
    MOTIVE_SLOWED = "motive-slowed"
    MOTIVE_HALVED = "motive-halved"
    MOTIVE_LOST = "motive-lost"

    @property
    def is_motive(self) -> bool:
        return self.startswith("motive")

    @property
    def label(self) -> str:
        return _LABELS.get(self) or self.replace("-", " ").title()


_LABELS = {
    Critical.MP: "MP",
    Critical.KF_BOOM: "KF Boom",
    Critical.MOTIVE_SLOWED: "Motive −2″",
    Critical.MOTIVE_HALVED: "Motive ½",
    Critical.MOTIVE_LOST: "Immobilised",
}


class Stats(NamedTuple):
    moves: tuple[Move, ...]
    tmm: int
    jump_tmm: int
    stranded: bool  # damage has left it no Move, or it never had any
    damage: Profile
    batteries: tuple[Profile, ...]
    weapon_wear: tuple[Critical, ...]  # the hits that lower damage values, in order
    edition: CommandersEdition
    further_sprint: int = 0

    @property
    def move(self) -> int:
        return self.moves[0].inches

    @property
    def jump(self) -> int:
        return next((move.inches for move in self.moves if move.letter == JUMP), 0)

    @property
    def sprint(self) -> int:
        return ceil(self.move * 1.5) + self.further_sprint

    def quickened(self, is_aerospace: bool) -> "Stats":
        """A Speed Demon's: 2 inches more, which makes a sprint 3 longer, and 1 more to sprint. The TMM stays."""
        if not self.move:
            return self
        faster = self.moves[0]._replace(inches=self.move + (1 if is_aerospace else 2))
        return self._replace(moves=(faster, *self.moves[1:]), further_sprint=0 if is_aerospace else 1)

    def worn(self, printed: Profile) -> Profile:
        """The current values of an ability such as LRM or TUR."""
        return _worn(printed, self.weapon_wear, self.edition)


@lru_cache(maxsize=4096)
def stats_of(
    design: CardDesign,
    criticals: tuple[Critical, ...] = (),
    battery_hits: tuple[int, ...] = (),
    heat: int = 0,
    edition: CommandersEdition = COMMANDERS_EDITION,
) -> Stats:
    """`battery_hits` holds the battery that each Weapon hit fell on, for a unit that has arcs."""
    moves, tmm, jump_bonus = _damaged_movement(design, criticals)
    stranded = not any(move.inches for move in moves)
    jump_tmm = max(0, tmm + 1 + jump_bonus)
    if heat >= SHUTDOWN:
        moves, tmm, jump_tmm = [move._replace(inches=0) for move in moves], 0, 0
    elif heat and moves[0].inches and not design.is_aerospace:
        lost = (INCHES_LOST_TO_HEAT_WITH_TSM if design.has("TSM") else INCHES_LOST_TO_HEAT)[heat]
        moves[0] = moves[0]._replace(inches=max(0, moves[0].inches - lost))
        tmm = max(0, tmm - (heat >= 2))
    tmm, jump_tmm = edition.tmms(moves, tmm, jump_tmm)

    wearing = {Critical.WEAPON, Critical.ENGINE} if design.family in _ENGINE_POWERS_WEAPONS else {Critical.WEAPON}
    wear = tuple(hit for hit in criticals if hit in wearing and not (hit is Critical.WEAPON and design.batteries))
    batteries = tuple(
        _worn(_quarters_off(read_profile(battery.damage), battery_hits.count(index)), wear, edition)
        for index, battery in enumerate(design.batteries)
    )
    return Stats(
        moves=tuple(moves),
        tmm=0 if design.is_aerospace else tmm,
        jump_tmm=jump_tmm,
        stranded=stranded,
        damage=_worn(design.profile, wear, edition),
        batteries=batteries,
        weapon_wear=wear,
        edition=edition,
    )


_ENGINE_POWERS_WEAPONS = (Family.VEHICLE, Family.STRUCTURE)


def _damaged_movement(design: CardDesign, criticals: Sequence[Critical]) -> tuple[list[Move], int, int]:
    """Its Moves, its TMM, and what strong or weak jump jets add to that."""
    if design.is_aerospace:
        return [move._replace(inches=_thrust(design, move.inches, criticals)) for move in design.moves], 0, 0
    inches = [move.inches for move in design.moves]
    tmm, strong_jets = tmm_for(inches[0]), design.rating("JMPS")
    for hit in criticals:
        if hit in (Critical.MP, Critical.MOTIVE_HALVED):
            inches, tmm, strong_jets = [min(each // 2, each - 2) for each in inches], tmm // 2, strong_jets - 1
        elif hit is Critical.ENGINE and design.family in _ENGINE_POWERS_WEAPONS:
            inches, tmm, strong_jets = [each // 2 for each in inches], tmm // 2, strong_jets - 1
        elif hit is Critical.MOTIVE_SLOWED:
            inches, tmm = [each - 2 for each in inches], tmm - 1
        elif hit is Critical.MOTIVE_LOST:
            inches = [0] * len(inches)
    moves = [Move(max(0, left), move.letter) for left, move in zip(inches, design.moves, strict=True)]
    return moves, max(0, tmm) if moves[0].inches else 0, max(0, strong_jets) - design.rating("JMPW")


def _thrust(design: CardDesign, printed: int, criticals: Sequence[Critical]) -> int:
    engine_hits = criticals.count(Critical.ENGINE)
    if design.family is Family.FIGHTER:
        return (printed, printed // 2, 0)[min(engine_hits, 2)]
    lost = (0, max(1, printed // 4), max(1, printed // 2), printed)[min(engine_hits, 3)]
    return max(0, printed - lost - (Critical.THRUSTER in criticals))


def _worn(profile: Profile, wear: Sequence[Critical], edition: CommandersEdition) -> Profile:
    for hit in wear:
        if hit is Critical.ENGINE:
            profile = tuple(value // 2 for value in profile)
        else:
            profile = tuple(edition.after_weapon_hit(value) for value in profile)
    return profile


def _quarters_off(profile: Profile, hits: int) -> Profile:
    return tuple(value * max(0, 4 - hits) // 4 for value in profile) if hits else profile
