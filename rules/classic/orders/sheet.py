"""Marking a Classic sheet by hand, and the damage bar."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from rules.classic.design import GAME, TORSOS
from rules.classic.hits import Chart, DamageType, Hit, LocationEvent, Side, Spot, place_name
from rules.classic.infantry.platoon import Platoon
from rules.classic.mech import corrections, criticals, targeting
from rules.classic.mech.unit import Mech
from rules.classic.unit import ClassicUnit
from rules.core.errors import Refused
from rules.core.influences import Told
from rules.core.log import UnitEvent
from rules.core.order import UnitOrder
from rules.core.table import Table
from rules.core.unit import Mark

Key = Annotated[str, Meta(max_length=20)]
Points = Annotated[int, Meta(ge=0, le=1000)]
PointsByKey = Annotated[dict[Key, Points], Meta(max_length=200)]
SwitchesByKey = Annotated[dict[Key, bool], Meta(max_length=200)]

# The fields of `MarkSheet` that only a 'Mech has, with the words for those that are simply copied to it
MECH_FIGURES = {"heat": "heat", "heat_built": "heat this turn", "depth": "water depth"}
MECH_SWITCHES = {"prone": "prone", "shut_down": "shut down", "ejected": "ejected", "auto_eject": "set to eject"}
MECH_FIELDS = (*MECH_FIGURES, *MECH_SWITCHES, "pilot_hits", "unconscious", "propped_on")


class SheetMarked(UnitEvent, tag="SheetMarked"):
    wording = "{unit} is marked by hand: {changes}"

    changes: str


class DamageApplied(UnitEvent, tag="DamageApplied"):
    wording = "{unit} takes {points} damage {where}"

    points: int
    where: str


class SlotStruck(LocationEvent, tag="SlotStruck"):
    wording = "{unit} takes a critical hit in the {place}"


class ChecksSettled(UnitEvent, tag="ChecksSettled"):
    wording = "{unit} {verb} its critical checks"

    verb: str


class MarkSheet(UnitOrder, kw_only=True, tag="mark"):
    """Sets the sheet, with no rolls, explosions or wounds. What is rubbed out takes its consequences with it."""

    game = GAME

    repair: Annotated[list[Key], Meta(max_length=20)] = []  # locations to make as new
    structure: PointsByKey = {}  # points left
    armor: PointsByKey = {}  # points left; rear armour is "CTR"
    shots: PointsByKey = {}  # left, by the bin's slot, "RT:11", or its mount, "14"
    jammed: SwitchesByKey = {}  # by the weapon's slot or mount
    destroyed: bool | None = None

    # These are for 'Mechs.
    slots: SwitchesByKey = {}  # hit or not, by "RT:11"
    heat: Annotated[int, Meta(ge=0, le=200)] | None = None
    heat_built: Annotated[int, Meta(ge=0, le=200)] | None = None  # this turn
    pilot_hits: Annotated[int, Meta(ge=0, le=6)] | None = None
    depth: Annotated[int, Meta(ge=0, le=20)] | None = None
    prone: bool | None = None
    propped_on: Key | None = None
    shut_down: bool | None = None
    unconscious: bool | None = None
    ejected: bool | None = None
    auto_eject: bool | None = None

    def resolve(self, table: Table) -> None:
        unit = table.unit(self.unit, ClassicUnit)
        before = unit.copy()
        if isinstance(unit, Mech):
            self._take_back_criticals(unit)
        changes = [*self._mark_points(unit), *self._mark_mounts(table, unit)]
        if self.slots or any(getattr(self, field) is not None for field in MECH_FIELDS):
            changes += self._mark_mech(table, table.unit(self.unit, Mech))
        if self.destroyed is not None:
            changes.append("destroyed" if self.destroyed else "not destroyed")
        if not changes:
            raise Refused("There is nothing to mark.")
        table.log(SheetMarked(unit.number, ", ".join(changes)))
        if isinstance(before, Mech) and isinstance(unit, Mech):
            corrections.revive_pilot(unit)
            corrections.withdraw_rolls(before, unit, phased=table.battle_number is not None and table.battle.phased)
        settle_destruction(table, unit, before.cause_of_destruction(), self.destroyed)

    def _take_back_criticals(self, mech: Mech) -> None:
        """Those in a slot that is rubbed out or a location that is made as new, and the loss of one that is back."""
        repaired = {_location(mech, code) for code in self.repair}
        keys = {_location(mech, code) for code, points in self.structure.items() if points}
        keys |= {"{}:{}".format(*_slot(mech, key)) for key, is_hit in self.slots.items() if not is_hit}
        keys |= {key for key in mech.entered_criticals if key.partition(":")[0] in repaired}
        for key in sorted(keys):
            corrections.take_back(mech, key)

    def _mark_points(self, unit: ClassicUnit) -> Iterator[str]:
        """In sheet order, so that a torso comes back before its arm."""
        design = unit.design
        for code in sorted({_location(unit, code) for code in self.repair}, key=design.locations.index):
            unit.repair(code)
            yield f"{place_name(code)} repaired"
        structure = {_location(unit, code): points for code, points in self.structure.items()}
        for code in sorted(structure, key=design.locations.index):
            what = f"{place_name(code)} structure"
            unit.mark_structure(code, _at_most(structure[code], design.structure.get(code, 0), what))
            yield f"{what} {structure[code]}"
        for key, points in self.armor.items():
            code, rear = _facing(unit, key)
            what = f"{place_name(code, rear)} armour"
            if points and unit.locations[code].lost:
                raise Refused(f"The {place_name(code)} is gone. Give it structure before armour.")
            unit.mark_armor(code, rear, _at_most(points, unit.fresh_location(code).armor_on(rear), what))
            yield f"{what} {points}"

    def _mark_mounts(self, table: Table, unit: ClassicUnit) -> Iterator[str]:
        for key, shots in self.shots.items():
            bin = _bin(table, unit, key)
            name, state = unit.ammo_in(bin).name, unit.change(bin)
            state.spent, state.exploded = unit.capacity(bin) - _at_most(shots, unit.capacity(bin), name), False
            yield f"{name} {shots} left"
        for key, jammed in self.jammed.items():
            weapons = [mount for mount in _mounts(table, unit, key) if mount in unit.design.weapons]
            if not weapons:
                raise Refused(f"{unit.name} has no weapon at {key}.")
            unit.change(weapons[0]).jammed = jammed
            yield f"{unit.design.weapons[weapons[0]].name} {'jammed' if jammed else 'not jammed'}"

    def _mark_mech(self, table: Table, mech: Mech) -> Iterator[str]:
        for key, is_hit in self.slots.items():
            code, number = _slot(mech, key)
            if is_hit:
                mech.mark_slot(code, number)
            else:
                mech.locations[code].slots.pop(number, None)
                mech.unplated.discard(f"{code}:{number}")
                mech.grazed.discard(f"{code}:{number}")
            name = mech.design.slot_name(mech.design.slots[code][number - 1])
            yield f"{name} ({place_name(code)}) {'hit' if is_hit else 'repaired'}"
        for field, label in MECH_FIGURES.items():
            if (value := getattr(self, field)) is not None:
                setattr(mech, field, value)
                yield f"{label} {value}"
        for field, label in MECH_SWITCHES.items():
            if (value := getattr(self, field)) is not None:
                setattr(mech, field, value)
                yield label if value else f"not {label}"
        if self.shut_down is not None:
            mech.stays_down, mech.stalled_since = False, None
        if self.pilot_hits is not None:
            mech.pilot.hits, mech.wounds_due, mech.hits_before_death = self.pilot_hits, 0, None
            yield f"pilot hits {self.pilot_hits}"
        if self.unconscious is not None:
            turn = 0 if table.battle_number is None else table.battle.turn
            mech.unconscious_since = turn if self.unconscious else None
            yield "pilot unconscious" if self.unconscious else "pilot conscious"
        if self.propped_on is not None:
            if self.propped_on.upper() not in targeting.forelimbs(mech):
                raise Refused("A prone ’Mech leans on one of its arms, or a quad on a front leg.")
            mech.propped_on = self.propped_on.upper()
            yield f"leaning on its {place_name(mech.propped_on)}"


class ApplyDamage(UnitOrder, kw_only=True, tag="damage"):
    """One group, with all its consequences, to `location` or to wherever the dice say for `side`."""

    game = GAME

    amount: Annotated[int, Meta(ge=1, le=1000)]
    location: Key = ""
    rear: bool = False
    through_armor: bool = False
    side: Side = "front"
    chart: Chart = "normal"
    damage_type: DamageType = ""
    offer_checks: bool = False  # leave critical checks on the sheet, for `critical_checks` or `critical`
    troopers: bool = False  # the amount is a platoon's losses, already worked out
    told: Told = ()

    def resolve(self, table: Table) -> None:
        unit = table.unit(self.unit, ClassicUnit)
        if self.troopers:
            table.log(DamageApplied(unit.number, self.amount, "in troopers"))
            table.unit(self.unit, Platoon).lose_troopers(table, self.amount)
            return
        code, rear = _facing(unit, self.location) if self.location else ("", False)
        rear = rear or self.rear or self.side == "rear"
        spot = Spot(code, rear, self.through_armor) if code else None
        side = "rear" if rear else self.side
        where = f"to the {place_name(spot.location, rear and spot.location in TORSOS)}" if spot else f"from the {side}"
        table.log(DamageApplied(unit.number, self.amount, where))
        hit = Hit(self.amount, spot, side, self.chart, self.damage_type, offer_checks=self.offer_checks, told=self.told)
        unit.take_hit(table, hit)


class Critical(UnitOrder, kw_only=True, tag="critical"):
    """A critical hit that the players rolled, with its consequences. It settles a check offered for that location."""

    game = GAME

    location: Key
    slot: Annotated[int, Meta(ge=1, le=12)] | None = None  # None blows the head or limb off

    def carry_out(self, table: Table) -> None:
        """Keep what came of it, with any fall that follows at once, in case the mark is rubbed out."""
        mech = table.unit(self.unit, Mech)
        before, code = mech.copy(), _location(mech, self.location)
        super().carry_out(table)
        key = code if self.slot is None else f"{code}:{self.slot}"
        mech.entered_criticals[key] = corrections.aftermath_of(before, mech)

    def resolve(self, table: Table) -> None:
        mech = table.unit(self.unit, Mech)
        code = _location(mech, self.location)
        table.log(SlotStruck(mech.number, code))
        if settled := next((check for check in mech.checks_offered if check.location == code), None):
            mech.checks_offered.remove(settled)
        if self.slot is None:
            if code in TORSOS or mech.locations[code].lost:
                raise Refused("Only a head or a limb that is still there can be blown off.")
            criticals.blow_off(table, mech, code)
        elif _slot(mech, f"{code}:{self.slot}")[1] in mech.locations[code].slots:
            raise Refused("That slot is already hit. Roll again.")
        elif mech.locations[code].lost is Mark.IN_EFFECT and not settled:
            raise Refused(f"The {place_name(code)} is already gone.")
        else:
            criticals.hit_slot(table, mech, code, self.slot, offer=True)


class CriticalChecks(UnitOrder, kw_only=True, tag="critical_checks"):
    """Roll or waive the checks that the damage bar offered. With `location`, only those there."""

    game = GAME

    location: Key = ""
    waive: bool = False

    def resolve(self, table: Table) -> None:
        mech = table.unit(self.unit, Mech)
        checks = [check for check in mech.checks_offered if self.location.upper() in ("", check.location)]
        if not checks:
            raise Refused(f"{mech.name} has no critical check to make.")
        table.log(ChecksSettled(mech.number, "waives" if self.waive else "rolls"))
        mech.checks_offered = [check for check in mech.checks_offered if check not in checks]
        if not self.waive:
            for check in checks:
                criticals.make_check(table, mech, check)


def settle_destruction(table: Table, unit: ClassicUnit, old_cause: str, destroyed: bool | None = None) -> None:
    """After marks by hand, the unit is destroyed if its sheet says so, and otherwise as the player says."""
    cause = unit.cause_of_destruction()
    if cause and destroyed is False:
        raise Refused(f"{unit.name} stays destroyed while its sheet shows this: {cause}.")
    if cause or destroyed:
        table.destroy(unit, cause or "marked by hand")
    elif old_cause or destroyed is False:
        unit.destruction = Mark.CLEAR
    if unit.battle is None:
        unit.take_effect()


def _location(unit: ClassicUnit, code: str) -> str:
    found = next((known for known in unit.locations if known.upper() == code.upper()), None)
    if found is None:
        raise Refused(f"{unit.name} has no location “{code}”. It has {', '.join(unit.design.locations)}.")
    return found


def _facing(unit: ClassicUnit, key: str) -> tuple[str, bool]:
    """The location, and whether the key names its rear armour, as "CTR" does."""
    rear = key.upper() in unit.design.armor and key.upper() not in unit.locations
    return _location(unit, key[:-1] if rear else key), rear


def _at_most(points: int, most: int, what: str) -> int:
    if points > most:
        raise Refused(f"The most for {what} is {most}.")
    return points


def _slot(mech: Mech, key: str) -> tuple[str, int]:
    location, _, number = key.partition(":")
    code = _location(mech, location)
    slots = mech.design.slots[code]
    if not (number.isdecimal() and 1 <= int(number) <= len(slots)):
        raise Refused(f"The {place_name(code)} has slots 1 to {len(slots)}.")
    if not slots[int(number) - 1].is_hittable:
        raise Refused(f"Slot {number} of the {place_name(code)} holds nothing that can be hit.")
    return code, int(number)


def _mounts(table: Table, unit: ClassicUnit, key: str) -> tuple[int, ...]:
    if key.isdecimal():
        return (int(key),)
    mech = table.unit(unit.number, Mech)
    code, number = _slot(mech, key)
    return mech.design.slots[code][number - 1].mounts


def _bin(table: Table, unit: ClassicUnit, key: str) -> int:
    for mount in _mounts(table, unit, key):
        if mount in unit.design.bins:
            return mount
    raise Refused(f"{unit.name} has no ammunition at {key}.")
