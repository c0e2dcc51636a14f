"""Ammunition and equipment that explodes inside a 'Mech, and CASE."""

from rules.classic.design import TORSOS
from rules.classic.hits import Exploded, ExplosionContained
from rules.classic.mech import criticals, damage, warrior
from rules.classic.mech.hit_location import INWARD
from rules.classic.mech.sheet import MechSheet
from rules.core.pilots.abilities import held_by
from rules.core.pilots.rerolls import note
from rules.core.table import Table

MOST_INFERNO_HEAT = 30


def explosion_of(mech: MechSheet, mount: int) -> int:
    """The damage that a critical hit on this item would set off now."""
    design, state = mech.design, mech.state_of(mount)
    if state.exploded or any(index + 1 in mech.locations[code].slots for code, index in design.places_of(mount)):
        return 0
    if mount in design.bins:
        return mech.shots_left(mount) * mech.ammo_in(mount).explosion
    rules = mech.edition.explosions
    for ppc in design.weapons:
        link = design.mounts[ppc].link
        if link is not None and mount in (ppc, link) and mech.charge_of(ppc):
            slots = len(design.places_of(ppc)) + len(design.places_of(link))
            return rules.of_charged_ppc(mech.weapon_in(ppc), design.gear[link], slots)
    if state.charged and design.weapons[mount].behavior == "bombast":
        return rules.of_charged_laser(len(design.places_of(mount)))
    if state.jammed and design.weapons[mount].behavior == "rotary":
        return rules.of_jammed_rotary(mech.weapon_in(mount))
    item = mech.weapon_in(mount) if mount in design.weapons else design.mounts[mount].item
    return 0 if state.spent else rules.of_item(item, len(design.places_of(mount)))


def explode(table: Table, mech: MechSheet, mount: int, code: str, points: int, offer: bool = False) -> None:
    design = mech.design
    ammo = mech.ammo_in(mount) if mount in design.bins else None
    table.log(Exploded(mech.number, code, (ammo or design.mounts[mount].item).name, points))
    _use_up(mech, mount)
    if ammo and ammo.munition == "inferno":
        mech.add_heat(min(points, MOST_INFERNO_HEAT))
    hits = mech.edition.explosions.pilot_hits
    if ammo and hits > 1 and (tough := held_by(mech, "pain_resistance", "iron_man")):
        hits = 1
        note(table, mech, tough, "and takes only one hit")
    warrior.injure(table, mech, hits, "an explosion")
    if ammo and mech.auto_eject and not warrior.why_cannot_eject(mech):
        warrior.eject(table, mech, automatic=True)
    had_center = not mech.locations["CT"].lost
    _spread(table, mech, code, points, offer)
    if had_center and mech.locations["CT"].lost:
        warrior.kill(table, mech)


def _use_up(mech: MechSheet, mount: int) -> None:
    """A capacitor and its PPC go together, so one charge explodes once."""
    mounts = mech.design.mounts
    for other in mech.design.weapons:
        if mount in (other, mounts[other].link) and mech.state_of(other).charged:
            mech.change(other).charged = False
    if mount in mech.design.bins:
        mech.change(mount).exploded = True


def _spread(table: Table, mech: MechSheet, start: str, whole: int, offer: bool) -> None:
    """From structure to structure, until CASE stops it."""
    code: str | None = start
    points = whole
    while code and points:
        case = mech.design.case_at(code)
        if not mech.locations[code].lost:
            points = _blast(table, mech, code, points, whole, offer)
        if case:
            if case == "case-ii" or (points and code in INWARD):
                table.log(ExplosionContained(mech.number, code))
            return
        code = INWARD.get(code)


def _blast(table: Table, mech: MechSheet, code: str, arriving: int, whole: int, offer: bool) -> int:
    """Damage one location, and return what is left."""
    rules = mech.edition.explosions
    blast, rear = rules.blast(mech.design, code, arriving, whole), code in TORSOS
    damage.damage_armor(table, mech, code, rear, blast.armor_first)
    left = damage.damage_structure(table, mech, code, blast.structure)
    if not mech.locations[code].lost:
        damage.damage_armor(table, mech, code, rear, blast.armor_if_it_stands)
    vented = mech.design.case_at(code) == "case-ii"
    modifier = rules.case_ii_check_modifier if vented else 0
    criticals.call_for_check(table, mech, code, blast.structure, modifier, vented=vented, offer=offer)
    return left
