"""The skills and names of generated pilots."""

import tomllib
from collections.abc import Collection, Iterator
from functools import cache
from importlib.resources import files
from random import Random

import msgspec

from tabletop.catalog.availability.codes import Rating
from tabletop.catalog.availability.unit_types import BATTLE_ARMOR, INFANTRY, MECH, VEHICLE, VTOL, UnitType

Skills = tuple[int, int]  # gunnery, which is Alpha Strike's Skill too, and piloting

# MegaMek's random skills, for the Inner Sphere
TYPICAL_SKILLS = {"green": (5, 6), "regular": (4, 5), "veteran": (3, 4), "elite": (2, 3)}
CLAN_EDGE = {MECH: 1, BATTLE_ARMOR: 1, VEHICLE: -1, VTOL: -1}

# MegaMek's force generator: the skills for a modified roll of 0 to 8 on one die
ROLLED_SKILLS = {
    "green": ((7, 7), (6, 7), (5, 6), (5, 6), (4, 6), (4, 6), (4, 5), (4, 5), (3, 4)),
    "regular": ((5, 6), (4, 6), (4, 6), (4, 5), (4, 5), (3, 4), (3, 4), (2, 3), (2, 3)),
    "veteran": ((4, 6), (4, 5), (4, 5), (3, 4), (3, 4), (2, 3), (2, 3), (1, 2), (1, 2)),
    "elite": ((4, 5), (3, 4), (3, 4), (2, 3), (2, 3), (1, 2), (1, 2), (0, 1), (0, 1)),
}
CLAN_ROLL_MODIFIER = {MECH: 2, BATTLE_ARMOR: 2, VEHICLE: -1, VTOL: -1, INFANTRY: -1}
SECOND_LINE = 2  # ratings above the worst


def typical_skills(level: str, unit_type: UnitType, is_clan: bool) -> Skills:
    gunnery, piloting = TYPICAL_SKILLS[level]
    if is_clan and unit_type is INFANTRY:
        return gunnery + 1, piloting
    edge = CLAN_EDGE.get(unit_type, 0) if is_clan else 0
    return gunnery - edge, piloting - edge


def rolled_skills(level: str, unit_type: UnitType, is_clan: bool, rating: Rating | None, dice: Skills) -> Skills:
    """From a die for each skill."""
    modifier = _rating_modifier(rating, is_clan) + (CLAN_ROLL_MODIFIER.get(unit_type, 0) if is_clan else 0)
    for_gunnery, for_piloting = (ROLLED_SKILLS[level][max(0, min(die + modifier, 8))] for die in dice)
    return for_gunnery[0], for_piloting[1]


def _rating_modifier(rating: Rating | None, is_clan: bool) -> int:
    if rating is None:
        return 0
    if is_clan:
        return rating.above_worst - SECOND_LINE
    if rating.below_best == 0:
        return 1
    return -1 if rating.above_worst == 0 else 0


class _Names(msgspec.Struct):
    given: list[str]
    family: list[str]
    callsigns: list[str]


@cache
def _names() -> _Names:
    text = files("tabletop.catalog.generator").joinpath("names.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), _Names)


def pilot_names(is_clan: bool, taken: Collection[str], chance: Random) -> Iterator[tuple[str, str]]:
    """Names with callsigns, none repeated or already taken. A Clan warrior has only a given name."""
    names = _names()
    shuffled = (chance.sample(words, len(words)) for words in (names.given, names.family, names.callsigns))
    for given, family, callsign in zip(*shuffled, strict=False):
        name = given if is_clan else f"{given} {family}"
        if name not in taken and callsign not in taken:
            yield name, callsign
