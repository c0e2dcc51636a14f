"""A hit, from the target's special armour through its pips to the critical and motive rolls."""

from collections.abc import Callable, Iterator
from math import ceil
from typing import Literal, NamedTuple

from rules.alpha_strike.combat import tell
from rules.alpha_strike.criticals import lose_pips, roll_critical, roll_motive_damage
from rules.alpha_strike.design import CardDesign
from rules.alpha_strike.heat import receive_heat
from rules.alpha_strike.transport import rider_of
from rules.alpha_strike.unit import AlphaStrikeUnit
from rules.alpha_strike.values import MINIMAL
from rules.core.log import Modifier, UnitEvent, total_of
from rules.core.table import Table

MISSILES = frozenset({"IF", "LRM", "SRM"})
BALLISTIC = MISSILES | {"AC", "IATM"}
RIDERS_ARE_HIT_ON = 5
MINIMAL_DAMAGE_ON = 4


class Hit(NamedTuple):
    points: int
    kind: Literal["weapon", "indirect", "physical", "area", "plain"]  # no special armour works on plain damage
    rear: bool = False  # its extra point is already among the `points`
    traits: frozenset[str] = frozenset()  # the attacker's abilities that took part
    missile_points: int = 0  # the attacker's LRM or SRM value at this range
    heat: int = 0
    extra_criticals: tuple[str, ...] = ()  # a reason for each roll that it brings, beyond the usual ones


class DamageAltered(UnitEvent, tag="DamageAltered"):
    wording = "{reason}: {change:+} damage to {unit}"

    reason: str
    change: int


def roll_minimal_damage(table: Table, needed: int = MINIMAL_DAMAGE_ON) -> int:
    roll = table.dice.roll("damage", "minimal damage", 1, target=needed, about=table.dice.parties)
    tell(table, roll, "1 damage" if roll.succeeded else "no damage")
    return int(roll.succeeded)


def damage_text(target: AlphaStrikeUnit, hit: Hit, value: float) -> str:
    """What the hit would take off the target. A star is one more point, if a die allows it."""
    points = hit.points + total_of(defenses(target.design, hit))
    return f"{points}*" if value == MINIMAL else str(points)


def defenses(design: CardDesign, hit: Hit) -> list[Modifier]:
    """What the target's abilities do to the damage, each in turn, and then any heat that it takes as damage."""
    working, points = [], hit.points
    for name, (reason, alter) in _DEFENSES.items():
        if points and hit.kind != "plain" and name in design.abilities:
            altered = alter(design, hit, points)
            if altered != points:
                working.append(Modifier(reason, altered - points))
            points = altered
    if not design.tracks_heat and (heat := heat_through(design, hit)):
        working.append(Modifier("heat weapons", heat))
    return working


def heat_through(design: CardDesign, hit: Hit) -> int:
    if not hit.heat or design.has("FR"):
        return 0
    return max(1, hit.heat // 2) if design.has("RFA") else hit.heat


def _anti_missile(design: CardDesign, hit: Hit, points: int) -> int:
    covered = not hit.rear or any(inner.name == "AMS" for turret in design.turrets for inner in turret.inside)
    return max(1, points - 1) if covered and hit.traits & MISSILES else points


def _reactive(design: CardDesign, hit: Hit, points: int) -> int:
    if hit.kind == "area" or "MSL" in hit.traits or hit.traits == {"FLK"}:
        return max(1, points // 2)
    return max(1, points - ceil(hit.missile_points / 2))


def _ballistic_reinforced(design: CardDesign, hit: Hit, points: int) -> int:
    return points // 2 if hit.traits & BALLISTIC else points


def _reflective(design: CardDesign, hit: Hit, points: int) -> int:
    if hit.kind in ("physical", "area") or "MSL" in hit.traits:
        return points * 2
    return max(1, points // 2 if "ENE" in hit.traits else points - 1)


def _impact_resistant(design: CardDesign, hit: Hit, points: int) -> int:
    return max(1, points - 1) if hit.kind == "physical" else points


def _shield(design: CardDesign, hit: Hit, points: int) -> int:
    return points if hit.kind in ("indirect", "area") else points - 1


_DEFENSES: dict[str, tuple[str, Callable[[CardDesign, Hit, int], int]]] = {
    "AMS": ("anti-missile system", _anti_missile),
    "RCA": ("reactive armour", _reactive),
    "BRA": ("ballistic-reinforced armour", _ballistic_reinforced),
    "RFA": ("reflective armour", _reflective),
    "IRA": ("impact-resistant armour", _impact_resistant),
    "SHLD": ("shield", _shield),
}


def take_hit(table: Table, unit: AlphaStrikeUnit, hit: Hit) -> None:
    """Battle armour on the outside may take a hit from the front. Only what it cannot absorb goes on."""
    rider = rider_of(table, unit) if hit.points and not hit.rear and hit.kind not in ("area", "plain") else None
    if rider:
        roll = table.dice.roll(
            "location", "riders or carrier", 1, target=RIDERS_ARE_HIT_ON, about=(unit.number, rider.number)
        )
        tell(table, roll, "the riders" if roll.succeeded else "the carrier")
        if roll.succeeded:
            absorbs = rider.card.armor + rider.card.structure
            excess = _suffer(table, rider, hit) - absorbs
            if excess <= 0:
                return
            hit = hit._replace(points=excess, heat=0)
    _suffer(table, unit, hit)


def take_area_damage(table: Table, unit: AlphaStrikeUnit, points: int) -> None:
    take_hit(table, unit, Hit(points, "area"))


def _suffer(table: Table, unit: AlphaStrikeUnit, hit: Hit) -> int:
    """Returns the points that got past its abilities."""
    design = unit.design
    working = defenses(design, hit)
    for reason, change in working:
        table.log(DamageAltered(unit.number, reason.capitalize(), change))
    points = hit.points + total_of(working)
    if points:
        lost_structure = lose_pips(table, unit, points)
        for reason in (*_critical_chances(unit, points, lost_structure), *hit.extra_criticals):
            roll_critical(table, unit, reason)
        roll_motive_damage(table, unit)
    if design.tracks_heat and not unit.is_destroyed:
        receive_heat(table, unit, heat_through(design, hit))
    return points


def _critical_chances(unit: AlphaStrikeUnit, points: int, lost_structure: bool) -> Iterator[str]:
    design = unit.design
    if lost_structure:
        yield "structure damage"
        if design.unit_type == "IM":
            yield "IndustrialMech"
    elif design.threshold is not None and points > design.threshold:
        yield "over its threshold"
    if design.has("BAR"):
        yield "barrier armour"
    if unit.is_submerged and not design.has("BHJ", "BHJ2", "BHJ3"):
        yield "hull breach"
