"""Checks that state which came from outside is state that play could have reached.

Types say what each value is. These checks say that the values fit each other: a unit has the locations of its design,
a bin is a bin, a force exists.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from rules.campaign.prices import prices_of
from rules.classic.design import ClassicDesign, MechDesign, slot_count
from rules.classic.equipment import Ammo, item
from rules.classic.infantry.design import BattleArmorDesign, PlatoonDesign
from rules.classic.mech.unit import Mech
from rules.classic.unit import ClassicUnit
from rules.classic.vehicle.design import BODY, HULL, ROTOR, VehicleDesign
from rules.classic.vehicle.unit import Vehicle
from rules.core.documents import document_of
from rules.core.errors import Refused, Unreadable
from rules.core.table import Battle, Table
from rules.core.unit import Design, Unit

LARGEST_FIGURE = 100_000  # of a sheet or a design, other than its weight, its points and its ids
LARGEST_NUMBER = 999_999_999  # fits an address and a database's integer
MOST_MP = 100
MOST_POINTS = 1000  # in one location; and of tons, of shots in a bin, and of items on a unit
MOST_TROOPERS = 100
LONGEST_TEXT = 100_000
UNBOUNDED = ("tons", "points", "battle_value", "mul_id", "number", "force", "battle")

# What reading or questioning a struct raises when its values do not fit together.
FAULTS = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError, msgspec.MsgspecError)


def require(holds: object, fault: str) -> None:
    if not holds:
        raise Unreadable(fault)


def check_figures(value: Any, largest: int = LARGEST_FIGURE, least: int = 0) -> None:
    """Every number in a document is one that a sheet could show, and every text one that a database can keep."""
    if isinstance(value, dict):
        for key, inner in value.items():
            check_figures(key)
            check_figures(inner, LARGEST_NUMBER if key in UNBOUNDED else largest, least)
    elif isinstance(value, list):
        for inner in value:
            check_figures(inner, largest, least)
    elif isinstance(value, str):
        require("\0" not in value and len(value) <= LONGEST_TEXT, "it holds something that is not text")
    elif value is not None:
        require(least <= value <= largest, f"{value:,} is not a figure that it could have")


def check_design(design: Design, game: str = "") -> None:  # TEMPORARY: `game` is unused
    check_figures(document_of(design))
    if isinstance(design, ClassicDesign):
        _check_classic_design(design)


def _check_classic_design(design: ClassicDesign) -> None:
    mounts = range(len(design.mounts))
    check_figures([design.walk, design.jump], MOST_MP)
    shots = [mount.shots for mount in design.mounts]
    check_figures([design.tons, design.armor, design.structure, len(mounts), shots], MOST_POINTS)
    for mount in design.mounts:
        require({mount.link, mount.array} <= {None, *mounts}, "an item is linked to one that is not there")
    locations = set(design.locations)
    require(locations and locations == design.structure.keys(), "it has the wrong locations")
    require(all(design.structure.values()), "a location has no structure")
    if isinstance(design, VehicleDesign):
        require(design.tons >= 1 and set(HULL) <= locations == design.armor.keys(), "it lacks weight, or a side")
        require(design.flies == (ROTOR in locations), "only a VTOL has a rotor, and it must")
        require({mount.location for mount in design.mounts} <= {BODY, *locations}, "an item is in no location")
    if isinstance(design, BattleArmorDesign):
        require(set(design.structure.values()) == {1}, "a suit holds one trooper")
    if isinstance(design, PlatoonDesign):
        check_figures([design.troopers, design.squad_size], MOST_TROOPERS)
        require(0 <= design.secondaries <= design.squad_size > 0 and design.small_arms, "its squads are not armed")
    if isinstance(design, MechDesign):
        require(design.tons >= 1, "it weighs nothing")
        require(locations == design.slots.keys(), "it has the wrong locations")
        require(locations | {"CTR", "RTR", "LTR"} == design.armor.keys(), "it has armour on the wrong locations")
        require(all(mount.location in locations for mount in design.mounts), "an item is in no location")
        for code, slots in design.slots.items():
            require(len(slots) == slot_count(code), "a location has the wrong number of slots")
            require(all(mount in mounts for slot in slots for mount in slot.mounts), "a slot holds a missing item")


def check_unit(unit: Unit, game: str = "") -> None:  # TEMPORARY: `game` is unused
    check_design(unit.design)
    check_figures(document_of(unit), least=-LARGEST_FIGURE)
    require(unit.number > 0 and unit.force > 0 and (unit.battle or 0) >= 0, "its numbers must be positive")
    require(not unit.retired or unit.battle is None, "it would be both retired and in a battle")
    require(unit.pilot.kills >= 0, "its pilot has fewer than no kills")
    if isinstance(unit, ClassicUnit):
        _check_sheet(unit)
    require(0 <= unit.health <= 1, "it has more armour than its design, or less than none")
    _ = unit.conditions(), unit.report(), unit.points


def _check_sheet(unit: ClassicUnit) -> None:
    design, new = unit.design, unit.copy()
    new.restore()
    require(unit.locations.keys() == new.locations.keys(), "it does not have the locations of its design")
    for code, place in unit.locations.items():
        for points in "armor", "rear", "structure":
            left, marked = getattr(place, points), getattr(place, f"{points}_marked")
            require(0 <= left <= left + marked <= getattr(new.locations[code], points), f"{code} has impossible damage")
        require(all(1 <= number <= slot_count(code) for number in place.slots), f"{code} has no such slot")
    for mount, state in unit.mounts.items():
        require(0 <= mount < len(design.mounts) and state.spent >= 0, "it has used an item that it does not carry")
        if state.munition:
            load = item(state.munition)
            fits = mount in design.bins and isinstance(load, Ammo) and load.family == design.bins[mount].family
            require(fits, "a bin holds something that it cannot")
    if isinstance(unit, Vehicle):
        for hit in unit.hits:
            require(
                hit.location in ("", *unit.locations) and hit.mount in (None, *design.weapons), "a hit is on nothing"
            )
    if isinstance(unit, Mech | Vehicle):
        require(all(check.location in unit.locations for check in unit.checks_offered), "a check is due on nothing")
    _ = unit.speed, unit.heat_forecast(), unit.target_modifiers(None), unit.moved.target_modifiers()


def check_battle(battle: Battle, table: Table) -> None:
    check_figures({**document_of(battle), "rules": None, "final_units": None}, LARGEST_NUMBER)
    require(battle.phase in table.game.phases, f"there is no phase called “{battle.phase[:30]}”")
    require(battle.number > 0 and battle.turn > 0, "its number and its turn must be positive")
    units = [table.game.read_unit(document) for document in battle.final_units]
    for unit, document in zip(units, battle.final_units, strict=True):
        check_unit(unit)
        require(unit.force in table.forces and unit.battle == battle.number, f"{unit.name} was not in it")
        require("hidden" in document, f"the sheet of {unit.name} is incomplete")
    require(battle.winner is None or battle.winner in table.forces, "its winner is not one of the forces")


@contextmanager
def naming(place: str) -> Iterator[None]:
    """Any fault inside becomes an `Unreadable` that says where it is."""
    try:
        yield
    except (Unreadable, Refused, msgspec.MsgspecError) as error:
        raise Unreadable(f"{place}: {error}") from error
    except FAULTS as error:
        raise Unreadable(f"{place}: its parts do not fit together") from error


def check_table(table: Table) -> None:
    """Check everything that has been opened or changed. Raises `Unreadable`."""
    with naming("the campaign"):
        require(list(table.campaigns) == [0], "there must be one")
        check_figures(document_of(table.campaign), largest=2**40)
        prices_of(table)
    for number, force in table.forces.opened.items():
        with naming(f"force {number}"):
            require(force.number == number > 0, "it has the wrong number")
            check_figures(document_of(force), LARGEST_NUMBER, -LARGEST_NUMBER)
    for number, battle in table.battles.opened.items():
        with naming(f"battle {number}"):
            require(battle.number == number, "it has the wrong number")
            check_battle(battle, table)
    for number, unit in table.units.opened.items():
        with naming(f"unit {number}"):
            require(unit.number == number, "it has the wrong number")
            require(table.game.has_kind(unit.kind), f"{unit.design.name} is a unit of another game")
            check_unit(unit)


@contextmanager
def soundly(table: Table) -> Iterator[None]:
    """Refuse changes that leave the table unsound. Those of an imported log were not made by our own rules."""
    try:
        with naming("the action"):
            yield
        check_table(table)
    except Unreadable as error:
        raise Refused(f"That would damage the game ({error}).") from error
    _check_no_paid_battle_reopens(table)


def _check_no_paid_battle_reopens(table: Table) -> None:
    was_over = {number for number, battle in table.battles.stored.items() if battle["over"]}
    reopened = {number for number, battle in table.battles.opened.items() if number in was_over and not battle.over}
    for unit in table.units.opened.values():
        force = table.forces.get(unit.force)
        if force and unit.battle in reopened and force.paid_for >= unit.battle:
            raise Refused(f"{force.name} has settled up since that battle. Undo that first.")
