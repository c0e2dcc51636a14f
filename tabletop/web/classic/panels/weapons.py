"""Weapons, ammunition and other equipment."""

from functools import cache

from rules.classic.equipment import Effect, Weapon, munitions_for
from rules.classic.mech.unit import Mech
from rules.classic.orders.weapons import can_be_charged
from rules.classic.unit import ClassicUnit
from rules.classic.weapons.ammunition import label_of
from tabletop.web.classic.panels.open_sheet import AnySheet
from tabletop.web.classic.panels.parts import MARK_CLASSES, Button, Stepper, mark_stepper
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.templating import order

SHOWN_ELSEWHERE: tuple[Effect, ...] = ("heat-sink", "jump-jet")


class Chip(ViewModel):
    text: str
    tone: str = ""


class WeaponRow(ViewModel):
    name: str
    place: str
    state: str
    chips: tuple[Chip, ...]
    buttons: tuple[Button, ...]
    heat: int
    damage: str
    min_range: int
    ranges: tuple[int, ...]


class Bin(Fragment):
    template = "classic/sheet/bin.html"

    unit: int
    mount: int
    name: str
    location: str
    state: str
    left: int
    full: int
    shots: Stepper | None
    half_load: Button | None
    loaded: str
    munitions: tuple[tuple[str, str], ...]  # by key and label, when there is a choice


class Weapons(Fragment):
    template = "classic/sheet/weapons.html"

    shows_heat: bool
    rows: tuple[WeaponRow, ...]
    bins: tuple[Bin, ...]
    gear: tuple[str, ...]
    by_hand: tuple[str, ...]


def weapons_of(sheet: AnySheet) -> Weapons:
    design = sheet.unit.design
    gear = (item.name for item in design.gear.values() if item.effect not in SHOWN_ELSEWHERE and not item.by_hand)
    return Weapons(
        shows_heat=sheet.unit.has_heat_scale and not sheet.unit.is_simplified,
        rows=tuple(_row(sheet, mount, sheet.unit.weapon_in(mount)) for mount in design.weapons),
        bins=tuple(_bin(sheet, mount) for mount in design.bins),
        gear=tuple(dict.fromkeys(gear)),
        by_hand=design.by_hand,
    )


def _row(sheet: AnySheet, mount: int, weapon: Weapon) -> WeaponRow:
    unit = sheet.unit
    placing = unit.design.mounts[mount]
    place = placing.location if len(unit.design.locations) > 1 else ""
    is_on_its_last_hit = isinstance(unit, Mech) and unit.has_outlasted_a_hit(mount)
    chips = (
        Chip("by hand", "warning") if weapon.by_hand else None,
        Chip("hit once, still fires", "warning") if is_on_its_last_hit else None,
        _condition(unit, mount),
    )
    return WeaponRow(
        name=weapon.name,
        place=f"{place} rear" if placing.rear else place,
        state=MARK_CLASSES[unit.damage_to(mount)],
        chips=tuple(chip for chip in chips if chip),
        buttons=tuple(_buttons(unit, mount, weapon)) if sheet.is_playing else (),
        heat=sheet.unit.heat_of_firing(mount, weapon.heat),
        damage=sheet.damage_of(weapon),
        min_range=weapon.min_range,
        ranges=weapon.ranges if weapon.ranges[-1] else (),
    )


def _condition(unit: ClassicUnit, mount: int) -> Chip | None:
    state = unit.state_of(mount)
    if problem := unit.why_cannot_fire(mount):
        return Chip(problem, "bad")
    if unit.damage_to(mount):
        return Chip("hit this phase", "warning")
    if state.jammed:
        return Chip("jammed", "bad")
    if state.spent:
        return Chip("spent")
    return Chip("fired") if state.fired else None


def _buttons(unit: ClassicUnit, mount: int, weapon: Weapon) -> list[Button]:
    state, buttons = unit.state_of(mount), []
    if state.jammed and weapon.jam_can_be_cleared:
        buttons.append(Button("Try to clear it", order("clear_jam", unit=unit.number, mount=mount), "quiet"))
    if can_be_charged(unit, mount):
        charging = order("charge_capacitor", unit=unit.number, mount=mount, charged=not state.charged)
        buttons.append(Button("Drain the capacitor" if state.charged else "Charge the capacitor", charging, "quiet"))
    return buttons


def _bin(sheet: AnySheet, mount: int) -> Bin:
    unit = sheet.unit
    ammo, left, full = unit.ammo_in(mount), unit.shots_left(mount), unit.capacity(mount)
    return Bin(
        unit=unit.number,
        mount=mount,
        name=ammo.name,
        location=unit.design.mounts[mount].location,
        state=MARK_CLASSES[unit.damage_to(mount)],
        left=left,
        full=full,
        shots=mark_stepper(unit, f"shots.{mount}", "Shots left", left, full) if sheet.is_mine else None,
        half_load=_half_load(sheet, mount),
        loaded=ammo.key,
        munitions=_choice_of_munitions(ammo.family) if sheet.is_mine else (),
    )


def _half_load(sheet: AnySheet, mount: int) -> Button | None:
    """Offered for a full bin, until the first turn is over."""
    unit, table = sheet.unit, sheet.visit.table
    full, is_in_time = unit.capacity(mount), table.battle_number is None or table.battle.turn == 1
    if not (sheet.is_mine and is_in_time and unit.edition.weapons.may_start_half_full):
        return None
    half = order("mark", unit=unit.number, **{f"shots.{mount}": full // 2})
    return Button("Start half full", half, "quiet") if unit.shots_left(mount) == full > 1 else None


@cache
def _choice_of_munitions(family: str) -> tuple[tuple[str, str], ...]:
    munitions = munitions_for(family)
    return tuple((ammo.key, label_of(ammo)) for ammo in munitions) if len(munitions) > 1 else ()
