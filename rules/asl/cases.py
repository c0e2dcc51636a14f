"""The lettered cases (C5 for the firer, C6 for the target). They modify the roll, never the To Hit number."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from rules.asl.situation import Situation
from rules.core.log import Modifier


class Case(NamedTuple):
    letter: str
    name: str
    drm: int

    @property
    def title(self) -> str:
        return f"{self.letter}: {self.name}" if self.letter else self.name


FIRER_CASES = {
    "B": Case("B", "Advancing Fire Phase", 2),
    "C": Case("C", "vehicle has moved", 2),
    "C1": Case("C1", "has moved, target seen for 3 MP or less", 1),
    "C2": Case("C2", "has moved, target seen for 1 MP or less", 2),
    "C3": Case("C3", "light anti-tank weapon, advancing fire", 2),
    "C3-backblast": Case("C3", "light anti-tank weapon, backblast", 2),
    "C4": Case("C4", "in Motion or not stopped", 0),
    "D": Case("D", "pinned", 2),
    "F": Case("F", "Intensive Fire", 2),
    "G": Case("G", "deliberate immobilisation", 5),
    "H": Case("H", "captured gun", 2),
    "H-crew": Case("H", "non-qualified crew", 2),
    "I": Case("I", "buttoned up", 1),
    "CX": Case("", "CX crew", 1),
}
TARGET_CASES = {
    "J": Case("J", "moving vehicle or dashing infantry", 2),
    "J1": Case("J1", "moving, in sight for 3 MP or less", 3),
    "J2": Case("J2", "moving, in sight for 1 MP or less", 4),
    "J3": Case("J3", "non-assault movement (FFNAM)", -1),
    "J4": Case("J4", "moving in the open (FFMO)", -1),
    "K": Case("K", "concealed", 2),
    "M": Case("M", "bore sighted", -2),
    "N1": Case("N", "acquired once", -1),
    "N2": Case("N", "acquired twice", -2),
    "O": Case("O", "hazardous movement", -2),
}
CASES = FIRER_CASES | TARGET_CASES

MOVED = ("C", "C1", "C2", "C4")
MOVING_TARGET = ("J", "J1", "J2")
ACQUIRED = ("N1", "N2")
_AT_MOST_ONE_OF = (("C", "C1", "C2"), (*MOVING_TARGET, "O"), ("J3", "O"), ("J4", "O"), ("M", *ACQUIRED))

FIRST_HEXSPINE = {"fast-turret": 1, "all-round": 1, "slow-turret": 2}  # Case A; anything else is NT, at +3
POINT_BLANK = {1: -2, 2: -1}  # Case L, by hexes


def excluded_by(case: str) -> list[str]:
    return sorted({other for group in _AT_MOST_ONE_OF if case in group for other in group} - {case})


def problems(shot: Situation) -> Iterator[tuple[str, str]]:
    """What makes the shot impossible, each with the field to mend."""
    for case in shot.cases:
        if case not in CASES:
            yield "cases", f"There is no Case {case}."
    for one, other in combinations(CASES, 2):
        if shot.has(one) and shot.has(other) and other in excluded_by(one):
            yield "cases", f"“{CASES[one].title}” cannot go with “{CASES[other].title}”."
    if shot.target_type != "area" and (shot.mount == "mortar" or shot.ammo == "smoke"):
        yield "target_type", "Mortars and SMOKE must use the Area target type."
    if shot.target_type == "area" and shot.range == 0:
        yield "range", "The Area target type cannot be used in the firer's own hex."


def drm_working(shot: Situation) -> list[Modifier]:
    """The lines that add up to the DRM."""
    return case_modifiers(shot) if shot.drm is None else [Modifier("as typed", shot.drm)]


def case_modifiers(shot: Situation) -> list[Modifier]:
    return [line for line in (*_firer(shot), *_range(shot), *_target(shot), _hindrance(shot)) if line.value]


def drm_from_outside(shot: Situation) -> int:
    """The positive DRM that arises outside the target's hex, which weakens Residual FP."""
    return sum(max(line.value, 0) for line in (*_firer(shot), _hindrance(shot)))


def doubles_lower_die(shot: Situation) -> bool:
    """Case C4."""
    return shot.has("C4") and not shot.stabilized


def case_drm(shot: Situation, case: str) -> int:
    """What a case is worth for this firer, apart from any case that it brings with it."""
    if case == "B" and shot.in_cover:
        return 3
    if case == "C":
        return 1 if shot.stabilized else 2 if shot.mount in ("fast-turret", "slow-turret") else 3
    if case == "C4" and shot.stabilized:
        return 1
    return CASES[case].drm


def _firer(shot: Situation) -> Iterator[Modifier]:
    cover = 2 if shot.in_cover else 1
    if shot.hexspines:
        first = 3 if shot.hull_turned else FIRST_HEXSPINE.get(shot.mount, 3)
        yield Modifier("A: turning to fire", (first + shot.hexspines - 1) * cover)
    brought = ("B", "C") if shot.has(*MOVED) else ()
    for key, case in FIRER_CASES.items():
        if shot.has(key):
            yield Modifier(case.title, case_drm(shot, key))
        elif key in brought:
            yield Modifier("B: goes with Case C" if key == "B" else case.title, case_drm(shot, key))
    yield Modifier("leadership", shot.leadership)


def _range(shot: Situation) -> Iterator[Modifier]:
    moving_vehicle = shot.target_type == "vehicle" and shot.has(*MOVING_TARGET)
    if shot.range == 0:
        yield Modifier("E: own hex", 4 if shot.in_cover else 2)
    elif not (shot.target_type == "area" or shot.has("C4") or moving_vehicle):
        yield Modifier("L: point blank", POINT_BLANK.get(shot.range, 0))


def _target(shot: Situation) -> Iterator[Modifier]:
    yield from (Modifier(case.title, case.drm) for key, case in TARGET_CASES.items() if shot.has(key))
    yield Modifier("P: target size", shot.size)
    if shot.target_type != "area":  # there the TEM goes on the roll for effect
        yield Modifier("Q: terrain (TEM)", shot.tem)


def _hindrance(shot: Situation) -> Modifier:
    return Modifier("R: hindrance", shot.hindrance)
