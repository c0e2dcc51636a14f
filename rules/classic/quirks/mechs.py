"""The quirks that change what a blow or a hit does to a 'Mech, and which blows it can strike."""

from msgspec.structs import replace

from rules.classic.blow import Blow
from rules.classic.design import ARMS
from rules.classic.hits import Hit, Spot, place_name
from rules.classic.mech import criticals, damage, warrior
from rules.classic.mech.hit_location import first_standing, roll_leg, roll_location
from rules.classic.mech.sheet import MechSheet
from rules.classic.quirks import rolls
from rules.classic.quirks.rows import tell
from rules.classic.quirks.state import COWL
from rules.core.ruleset import Ruleset
from rules.core.table import Table

WEAK_HEADS = {f"weak_head_{points}": points for points in range(1, 6)}


def weaken_head(mech: MechSheet, rules: Ruleset) -> None:
    """Take a weak head's points off the sheet, or put them back. A head that has been stripped gets none back."""
    state, head, full = mech.quirk_state, mech.locations["HD"], mech.design.armor.get("HD", 0)
    weakest = max((WEAK_HEADS.get(quirk.key, 0) for quirk in mech.quirks), default=0)
    points = min(weakest, full) if rules.quirks else 0
    if points == state.head_weakened:
        return
    is_stripped = head.lost or (not head.armor and state.head_weakened < full)
    if not is_stripped:
        head.armor = max(0, head.armor + state.head_weakened - points)
    head.armor_marked = min(head.armor_marked, full - points - head.armor)
    state.head_weakened = points


def as_it_can_strike(mech: MechSheet, blow: Blow) -> Blow:
    needs_arms = blow.limb in ARMS or blow.plain_kind in ("push", "club")
    if needs_arms and mech.has_quirk("no_arms"):
        return replace(blow, impossible="it has the No/Minimal Arms quirk")
    return blow


def take_hit(table: Table, mech: MechSheet, hit: Hit) -> Spot:
    """A cowl comes before the armour, and exposed linkages and weak legs are rolled for after it."""
    if not mech.quirks_in_play:
        return damage.take_hit(table, mech, hit)
    roll = roll_leg if hit.seeks_leg else roll_location
    spot = hit.spot or roll(table, mech, hit.side, hit.chart)
    code = first_standing(mech, spot.location)
    is_stopped = not hit.points or mech.locations[code].lost or (hit.cover and spot.location in mech.design.legs)
    if is_stopped:
        return damage.take_hit(table, mech, replace(hit, spot=spot))
    points = _past_cowl(table, mech, hit) if code == "HD" else hit.points
    damage.take_hit(table, mech, replace(hit, spot=spot, points=points))
    if not points and mech.design.cockpit != "torso":
        warrior.injure(table, mech, 1, "a hit to the head")
    _check_linkages(table, mech, code)
    if hit.is_kick and code in mech.design.legs:
        check_legs(table, mech, (code,), points)
    return spot


def _past_cowl(table: Table, mech: MechSheet, hit: Hit) -> int:
    if not mech.has_quirk("cowl") or (hit.side == "front" and "cowl" in hit.told):
        return hit.points
    state = mech.quirk_state
    taken = min(hit.points, max(0, COWL - state.cowl_lost))
    if taken:
        state.cowl_lost += taken
        tell(table, mech, "cowl", f"is spared {taken} damage to the head ({COWL - state.cowl_lost} left)")
    return hit.points - taken


def _check_linkages(table: Table, mech: MechSheet, code: str) -> None:
    for mount in mech.mounts_with_quirk("exposed_linkage"):
        slots = [index + 1 for place, index in mech.design.places_of(mount) if place == code]
        if slots and not mech.damage_to(mount) and rolls.linkage_breaks(table, mech, mount):
            criticals.hit_slot(table, mech, code, slots[0])


def check_legs(table: Table, mech: MechSheet, legs: tuple[str, ...], points: int) -> None:
    if not mech.has_quirk("weak_legs"):
        return
    for leg in legs:
        if not mech.locations[leg].lost:
            tell(table, mech, "weak_legs", f"risks a critical hit in the {place_name(leg)}")
            criticals.call_for_check(table, mech, leg, points)


def landing_damage(table: Table, mech: MechSheet, points: int) -> int:
    """What its own death from above does to its legs."""
    if not mech.has_quirk("reinforced_legs"):
        return points
    tell(table, mech, "reinforced_legs", f"takes {points // 2} on landing, not {points}")
    return points // 2
