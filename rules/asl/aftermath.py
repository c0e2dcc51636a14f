"""What a shot leaves behind: rate of fire, breakdown, acquisition and Residual FP, and the shots that may follow."""

from typing import Literal, NamedTuple

from msgspec import Struct, structs

from rules.asl.cases import ACQUIRED, CASES, MOVED, case_modifiers, doubles_lower_die, drm_from_outside
from rules.asl.fire_table import attack_of, column_for
from rules.asl.hits import ToHit
from rules.asl.situation import Situation
from rules.core.log import total_of

MOST_RESIDUAL = 12
_UNFAMILIAR = ("H", "H-crew")
_NO_FURTHER_SHOT = ("B", "D", "F")
_ONLY_IN_FIRST_FIRE = ("J1", "J2", "J3", "J4")


class Aftermath(Struct, frozen=True):
    condition: Literal["working", "malfunctioned", "disabled"]
    keeps_rate: bool
    acquisition: int  # as a DRM: 0, -1 or -2
    concealed: bool
    residual: int


class NextShot(NamedTuple):
    name: str
    situation: Situation


def breakdown_number(shot: Situation) -> int:
    return shot.breakdown - 2 * sum(shot.has(case) for case in ("F", *_UNFAMILIAR))


def rate_of_fire(shot: Situation) -> int:
    """The highest coloured die that keeps the gun firing."""
    if shot.has(*_NO_FURTHER_SHOT) or (shot.target_type == "area" and shot.mount != "mortar"):
        return 0
    turned_by_hand = shot.mount == "carriage" and shot.hexspines > 0
    return max(shot.rate_of_fire - turned_by_hand - sum(shot.has(case) for case in _UNFAMILIAR), 0)


def aftermath_of(shot: Situation, hit: ToHit, *, revealed: bool) -> Aftermath:
    """`revealed` says that the shot did enough to strip concealment."""
    concealed = shot.has("K") and not revealed
    if hit.original >= breakdown_number(shot):
        for_good = breakdown_number(shot) < shot.breakdown <= hit.original
        return Aftermath("disabled" if for_good else "malfunctioned", False, 0, concealed, 0)
    residual = 0 if hit.outcome == "miss" else _residual(shot)
    return Aftermath("working", hit.colored <= rate_of_fire(shot), _acquisition(shot, concealed), concealed, residual)


def _acquisition(shot: Situation, concealed: bool) -> int:
    if doubles_lower_die(shot):  # the firer is still moving
        return 0
    held = sum(CASES[case].drm for case in ACQUIRED if shot.has(case))
    if shot.ammo == "smoke" or (concealed and shot.target_type != "area"):
        return held
    return max(held - 1, -len(ACQUIRED))


def _residual(shot: Situation) -> int:
    """Half of a normal hit's column, even after a critical hit."""
    if not (shot.first_fire or shot.has(*_ONLY_IN_FIRST_FIRE)) or shot.has("F") or shot.ammo not in ("he", "heat"):
        return 0
    half = min(attack_of(shot, critical=False).column // 2, MOST_RESIDUAL)
    return column_for(half, shifted_left=drm_from_outside(shot))


def next_shots(shot: Situation, after: Aftermath) -> list[NextShot]:
    """The same gun at the same target, with what this shot changed carried over."""
    if after.condition != "working":
        return []
    cases = set(shot.cases) - set(ACQUIRED) - (set() if after.concealed else {"K"})
    if after.acquisition and not shot.has("M"):  # bore sighting is never the worse of the two
        cases.add(ACQUIRED[-after.acquisition - 1])

    shots = []
    if after.keeps_rate:
        shots.append(NextShot("Fire again", _carried_over(shot, cases, shot.first_fire)))
    elif not shot.has(*_NO_FURTHER_SHOT):
        shots.append(NextShot("Fire again with Intensive Fire", _carried_over(shot, cases | {"F"}, shot.first_fire)))
    later = cases - {*_NO_FURTHER_SHOT, *_ONLY_IN_FIRST_FIRE, *MOVED} | cases & {"C4"}
    return [*shots, NextShot("Fire in a later phase", _carried_over(shot, later, first_fire=False))]


def _carried_over(shot: Situation, cases: set[str], first_fire: bool) -> Situation:
    ticked = tuple(case for case in CASES if case in cases)
    following = structs.replace(shot, cases=ticked, first_fire=first_fire, hexspines=0, hull_turned=False)
    if shot.drm is not None:
        following.drm = shot.drm + total_of(case_modifiers(following)) - total_of(case_modifiers(shot))
    return following
